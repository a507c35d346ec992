//! Compiles a user's text, and maps each of naga's errors back to a line of it.

use std::sync::Arc;
use std::thread;

use naga::front::wgsl::parse_str;
use naga::proc::TypeResolution;
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{ArraySize, Expression, Function, Module, Scalar, Span, TypeInner, VectorSize};

use super::error::{Refusal, ShaderError, refuse};
use super::precheck::{self, Token};
use super::reflect::ParamLayout;
use super::{explain, link, locate, portable, work};

const SIGNATURE: &str = "fn shade(pixel: Pixel) -> vec4f";
/// Enough for an unoptimised naga at the limits of [`precheck`].
const STACK_BYTES: usize = 32 << 20;
/// The most entries in a table that a shader may index by a variable with no warning.
const MAX_QUICK_TABLE: u32 = 64;

#[derive(Debug)]
pub(super) struct Program {
    pub(super) code: Arc<str>,
    pub(super) layout: ParamLayout,
    pub(super) reads_time: bool,
    pub(super) warning: Option<ShaderError>,
}

impl Program {
    /// Runs on a thread with a large stack where there are threads, since the caller's may be small.
    pub(super) fn compile(text: &str, textures: &[&str]) -> Result<Self, ShaderError> {
        let compile = || Self::compile_here(text.trim_start_matches('\u{feff}'), textures);
        thread::scope(|scope| match thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, compile) {
            Ok(thread) => thread.join().unwrap_or_else(|_| Err(ShaderError::new("the WGSL compiler failed on it"))),
            Err(_) => compile(),
        })
    }

    fn compile_here(text: &str, textures: &[&str]) -> Result<Self, ShaderError> {
        let tokens = precheck::check(text)?;
        let has_params = tokens.windows(2).any(|pair| pair[0].text == "struct" && pair[1].text == "Params");
        check_names(text, &tokens, textures, has_params)?;

        let source = Source::new(text, textures, has_params);
        let mut module = source.parse(&tokens)?;
        let info = source.validate(&module)?;
        let placed = |refusal: Refusal| source.error(source.offset([refusal.span]), refusal.message);
        let is_read = |function: &Function| {
            function.name.as_deref().is_some_and(|name| name == "source" || textures.contains(&name))
        };
        let params = module.global_variables.iter().find(|(_, it)| has_params && it.name.as_deref() == Some("params"));
        let layout = params.map_or_else(|| Ok(ParamLayout::default()), |(_, it)| ParamLayout::of(&module, it.ty));
        let layout = check_shade(&module).and_then(|()| portable::check(&module, &info)).and(layout).map_err(placed)?;
        let (reads_time, warning) = (reads_time(&module, &info), large_table(&module, &info).map(placed));
        work::bound(&mut module, &info, is_read).map_err(placed)?;

        // The written code is checked again, so that wgpu is never the first to find a mistake.
        let unwritable = |cause: String| ShaderError::new(format!("it cannot be translated: {cause}"));
        let info = source.validate(&module)?;
        let code = link::write(module, &info, textures, &layout).map_err(|error| unwritable(error.to_string()))?;
        let linked = Source { joined: format!("{}{}{code}", link::PIXEL, link::PASS_STUBS), start: 0 };
        linked.parse(&[]).and_then(|module| linked.validate(&module)).map_err(|error| unwritable(error.message))?;
        Ok(Self { code: code.into(), layout, reads_time, warning })
    }
}

/// The user's text behind stubs of what Pixloom supplies.
struct Source {
    joined: String,
    /// Where the user's text starts.
    start: usize,
}

impl Source {
    fn new(text: &str, textures: &[&str], has_params: bool) -> Self {
        let mut stubs = link::PIXEL.to_owned();
        for name in ["source"].iter().chain(textures) {
            stubs += &stub(name);
        }
        if has_params {
            stubs += "var<private> params: Params;\n";
        }
        Self { start: stubs.len(), joined: stubs + text }
    }

    fn parse(&self, tokens: &[Token]) -> Result<Module, ShaderError> {
        parse_str(&self.joined).map_err(|error| {
            // Where notes list the types that would do, the second label has the type that was given.
            let given = error.labels().nth(1).filter(|_| error.notes().len() > 0).map(|(_, label)| label);
            let mut message =
                [error.message()].into_iter().chain(given).chain(error.notes()).collect::<Vec<_>>().join("; ");
            let Some(offset) = self.offset(error.labels().map(|(span, _)| span)) else {
                // Parsing stops at the first mistake, so the shortest text that has this one ends at it.
                let has_it = |part: &str| {
                    parse_str(&(self.joined[..self.start].to_owned() + part))
                        .is_err_and(|it| it.message() == error.message())
                };
                return self
                    .error(locate::first_failing_statement(&self.joined[self.start..], tokens, has_it), message);
            };
            if let Some(name) =
                locate::callee(tokens, offset).filter(|name| self.joined.contains(&format!("fn {name}(")))
            {
                message = format!("in the call to `{name}`: {message}");
            }
            self.error(Some(offset), message)
        })
    }

    fn validate(&self, module: &Module) -> Result<ModuleInfo, ShaderError> {
        Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(module).map_err(|error| {
            let (spans, message) = explain::explain(module, &error);
            self.error(self.offset(spans), message)
        })
    }

    /// Where the first of `spans` that is in the user's text starts in it.
    fn offset(&self, spans: impl IntoIterator<Item = Span>) -> Option<usize> {
        spans.into_iter().find_map(|span| span.to_range()?.start.checked_sub(self.start))
    }

    fn error(&self, offset: Option<usize>, message: String) -> ShaderError {
        let text = self.joined[self.start..].trim_end();
        match offset {
            Some(offset) => ShaderError::at(text, offset, message),
            None => ShaderError::new(message),
        }
    }
}

fn stub(name: &str) -> String {
    format!("fn {name}(at: vec2f) -> vec4f {{ return vec4f(); }}\n")
}

/// Checks that each supplied name is a WGSL identifier, and that the text does not declare it too.
fn check_names(text: &str, tokens: &[Token], textures: &[&str], has_params: bool) -> Result<(), ShaderError> {
    for (slot, name) in textures.iter().enumerate() {
        let is_taken = textures[..slot].contains(name)
            || ["Pixel", "Params", "params", "source", "shade"].contains(name)
            || naga::keywords::wgsl::BUILTIN_IDENTIFIERS.contains(name);
        if is_taken {
            return Err(ShaderError::new(format!("`{name}` cannot name a texture, since it already has a meaning")));
        }
        if !name.chars().all(precheck::is_word) || parse_str(&stub(name)).is_err() {
            let rule = "use letters, digits and underscores, and no keyword of WGSL";
            return Err(ShaderError::new(format!("`{name}` cannot name a texture: {rule}")));
        }
    }
    let mut depth = 0;
    for pair in tokens.windows(2) {
        let (before, name) = (pair[0].text, pair[1].text);
        depth += i32::from(before == "{") - i32::from(before == "}");
        let is_supplied =
            ["Pixel", "source"].contains(&name) || textures.contains(&name) || (has_params && name == "params");
        if is_supplied && depth == 0 && ["fn", "struct", "alias", "const", "var"].contains(&before) {
            let message = format!("`{name}` is supplied by Pixloom: remove this, or give it another name");
            return Err(ShaderError::at(text, pair[1].offset, message));
        }
    }
    Ok(())
}

fn check_shade(module: &Module) -> Result<(), Refusal> {
    let Some((handle, shade)) = module.functions.iter().find(|(_, it)| it.name.as_deref() == Some("shade")) else {
        return refuse(Span::UNDEFINED, format!("there is no function `shade`: write `{SIGNATURE}`"));
    };
    let color = TypeInner::Vector { size: VectorSize::Quad, scalar: Scalar::F32 };
    let takes_pixel = matches!(&shade.arguments[..], [only] if module.types[only.ty].name.as_deref() == Some("Pixel"));
    if !takes_pixel || shade.result.as_ref().is_none_or(|result| module.types[result.ty].inner != color) {
        return refuse(module.functions.get_span(handle), format!("`shade` must be `{SIGNATURE}`"));
    }
    Ok(())
}

fn reads_time(module: &Module, info: &ModuleInfo) -> bool {
    let pixel = module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Pixel")).map(|(_, it)| &it.inner);
    module.functions.iter().any(|(handle, function)| {
        function.expressions.iter().any(|(_, expression)| {
            matches!(*expression, Expression::AccessIndex { base, index: link::PIXEL_TIME }
                if Some(pointee(module, &info[handle][base].ty)) == pixel)
        })
    })
}

/// Mesa's software Vulkan driver compiles a lookup into a branch for each entry, which takes many seconds.
fn large_table(module: &Module, info: &ModuleInfo) -> Option<Refusal> {
    module.functions.iter().find_map(|(handle, function)| {
        function.expressions.iter().find_map(|(lookup, expression)| {
            let Expression::Access { base, .. } = *expression else { return None };
            let TypeInner::Array { size: ArraySize::Constant(length), .. } = *pointee(module, &info[handle][base].ty)
            else {
                return None;
            };
            let message = format!(
                "some drivers take many seconds to compile a lookup in a table of {length} entries: \
                 save the table as an image, and name that in `textures`"
            );
            (length.get() > MAX_QUICK_TABLE).then(|| Refusal { span: function.expressions.get_span(lookup), message })
        })
    })
}

/// A value's type, or the type that it points to.
fn pointee<'a>(module: &'a Module, ty: &'a TypeResolution) -> &'a TypeInner {
    match ty.inner_with(&module.types) {
        TypeInner::Pointer { base, .. } => &module.types[*base].inner,
        ty => ty,
    }
}
