//! Compiles a user's text, and maps each of naga's errors back to a line of it.

use std::error::Error;
use std::sync::Arc;
use std::thread;

use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Expression, Function, Module, Scalar, Span, TypeInner, VectorSize};

use super::error::{Refusal, ShaderError, refuse};
use super::precheck::{self, Token};
use super::reflect::ParamLayout;
use super::{link, portable};

const SIGNATURE: &str = "fn shade(pixel: Pixel) -> vec4f";
/// Enough for an unoptimised naga at the limits of [`precheck`].
const STACK_BYTES: usize = 32 << 20;

#[derive(Debug)]
pub(super) struct Program {
    pub(super) code: Arc<str>,
    pub(super) layout: ParamLayout,
    pub(super) reads_time: bool,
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
        let (module, info) = source.validate()?;
        let is_read = |function: &Function| {
            function.name.as_deref().is_some_and(|name| name == "source" || textures.contains(&name))
        };
        let params = module.global_variables.iter().find(|(_, it)| has_params && it.name.as_deref() == Some("params"));
        let layout = params.map_or_else(|| Ok(ParamLayout::default()), |(_, it)| ParamLayout::of(&module, it.ty));
        let checked = check_shade(&module).and_then(|()| portable::check(&module, &info, is_read)).and(layout);
        let layout = checked.map_err(|refusal| source.error([refusal.span], refusal.message))?;
        let reads_time = reads_time(&module, &info);

        // The written code is checked again, so that wgpu is never the first to find a mistake.
        let unwritable = |cause: String| ShaderError::new(format!("it cannot be translated: {cause}"));
        let code = link::write(module, &info, textures, &layout).map_err(|error| unwritable(error.to_string()))?;
        let linked = Source { joined: format!("{}{}{code}", link::PIXEL, link::PASS_STUBS), start: 0 };
        linked.validate().map_err(|error| unwritable(error.message))?;
        Ok(Self { code: code.into(), layout, reads_time })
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

    fn validate(&self) -> Result<(Module, ModuleInfo), ShaderError> {
        let module = naga::front::wgsl::parse_str(&self.joined).map_err(|error| {
            let message = [error.message()].into_iter().chain(error.notes()).collect::<Vec<_>>().join("; ");
            self.error(error.labels().map(|(span, _)| span), message)
        })?;
        let info =
            Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).map_err(|error| {
                // Spans and causes both run from the whole function to the exact fault.
                let spans: Vec<Span> = error.spans().map(|(span, _)| *span).collect();
                let causes = std::iter::successors(Some(error.as_inner() as &dyn Error), |cause| (*cause).source());
                self.error(
                    spans.into_iter().rev(),
                    in_wgsl_terms(causes.last().map(ToString::to_string).unwrap_or_default()),
                )
            })?;
        Ok((module, info))
    }

    /// A mistake at the first of `spans` that is in the user's text.
    fn error(&self, spans: impl IntoIterator<Item = Span>, message: String) -> ShaderError {
        let text = self.joined[self.start..].trim_end();
        match spans.into_iter().find_map(|span| span.to_range()?.start.checked_sub(self.start)) {
            Some(offset) => ShaderError::at(text, offset, message),
            None => ShaderError::new(message),
        }
    }
}

/// naga's validator names types as its Rust values, and expressions by their index.
fn in_wgsl_terms(mut message: String) -> String {
    for (kind, scalar) in [("Float", "f32"), ("Sint", "i32"), ("Uint", "u32"), ("Bool", "bool")] {
        let debug = format!("Scalar {{ kind: {kind}, width: {} }}", if scalar == "bool" { 1 } else { 4 });
        for (size, length) in [("Bi", 2), ("Tri", 3), ("Quad", 4)] {
            message = message
                .replace(&format!("Vector {{ size: {size}, scalar: {debug} }}"), &format!("vec{length}<{scalar}>"));
        }
        message = message.replace(&format!("Scalar({debug})"), scalar);
    }
    let index = regex_lite::Regex::new(r" \[\d+\] \(of type( [^)]*)\)| (?:Some\(\[\d+\]\)|None|\[\d+\])");
    index.map_or(message.clone(), |index| index.replace_all(&message, "$1").into_owned())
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
        if !name.chars().all(precheck::is_word) || naga::front::wgsl::parse_str(&stub(name)).is_err() {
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
    module.functions.iter().any(|(handle, function)| {
        function.expressions.iter().any(|(_, expression)| {
            let Expression::AccessIndex { base, index } = *expression else { return false };
            let ty = match info[handle][base].ty.inner_with(&module.types) {
                TypeInner::Pointer { base, .. } => &module.types[*base].inner,
                ty => ty,
            };
            matches!(ty, TypeInner::Struct { members, .. } if members[index as usize].name.as_deref() == Some("time"))
                && Some(ty)
                    == module.types.iter().find(|(_, it)| it.name.as_deref() == Some("Pixel")).map(|(_, it)| &it.inner)
        })
    })
}
