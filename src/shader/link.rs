//! Writes a checked module back as WGSL that a pass can append to its own.
//!
//! Every name is replaced by a generated one, so none of the user's can collide with the pass's or
//! shadow a built-in function that the pass calls.

use std::fmt::Write;

use naga::back::wgsl::{self, WriterFlags};
use naga::valid::ModuleInfo;
use naga::{Block, Expression, Function, Module, Range, Statement, Type, TypeInner};

use super::reflect::ParamLayout;

pub(super) const PIXEL: &str =
    "struct Pixel { color: vec4f, at: vec2f, size: vec2f, world: vec3f, time: f32, scale: f32 }";
/// The index of `time` among its members.
pub(super) const PIXEL_TIME: u32 = 4;

/// Stands in for all that linked code may use of the pass.
pub(super) const PASS_STUBS: &str = "
    fn source(at: vec2f) -> vec4f { return vec4f(); }
    fn shader_param(index: u32) -> vec4u { return vec4u(); }
    fn shader_texture(slot: u32, at: vec2f) -> vec4f { return vec4f(); }";

/// naga would add a suffix to a name that ends in a digit.
const TEXTURE_NAMES: [&str; 4] = ["user_texture_a", "user_texture_b", "user_texture_c", "user_texture_d"];

/// WGSL that defines `user_shade` and `user_load_params`.
pub(super) fn write(
    mut module: Module,
    info: &ModuleInfo,
    textures: &[&str],
    layout: &ParamLayout,
) -> Result<String, wgsl::Error> {
    let has_params = !layout.members.is_empty();
    rename_globals(&mut module, textures, has_params);
    for (_, function) in module.functions.iter_mut() {
        rename_locals(function);
    }
    let mut code = wgsl::write_string(&module, info, WriterFlags::empty())?;

    remove_declaration(&mut code, "struct Pixel {");
    remove_declaration(&mut code, "fn source(");
    for (slot, name) in TEXTURE_NAMES.iter().enumerate().take(textures.len()) {
        remove_declaration(&mut code, &format!("fn {name}("));
        writeln!(code, "fn {name}(at: vec2f) -> vec4f {{ return shader_texture({slot}u, at); }}")?;
    }

    code += "fn user_load_params() {\n";
    for texel in 0..layout.texel_count() {
        writeln!(code, "    let texel_{texel} = shader_param({texel}u);")?;
    }
    for (index, member) in layout.members.iter().enumerate() {
        let (scalar, texel) = (member.scalar.wgsl(), member.texel);
        let components = &"xyzw"[member.component..][..member.length];
        writeln!(
            code,
            "    user_params.{} = bitcast<vec4<{scalar}>>(texel_{texel}).{components};",
            member_name(index)
        )?;
    }
    Ok(code + "}\n")
}

fn member_name(index: usize) -> String {
    format!("m{index}m")
}

/// naga adds a number to each name that comes again.
fn rename_globals(module: &mut Module, textures: &[&str], has_params: bool) {
    let is_own = |handle| module.special_types.predeclared_types.values().all(|built_in| *built_in != handle);
    let types = module
        .types
        .iter()
        .filter(|(handle, ty)| is_own(*handle) && ty.name.as_ref().is_some_and(|name| name != "Pixel"));
    let types: Vec<_> = types.map(|(handle, ty)| (handle, ty.inner.clone())).collect();
    for (handle, mut inner) in types {
        if let TypeInner::Struct { members, .. } = &mut inner {
            members.iter_mut().enumerate().for_each(|(index, member)| member.name = Some(member_name(index)));
        }
        // Types must stay distinct. No user's name has a colon, which naga writes as an underscore.
        module.types.replace(handle, Type { name: Some(format!("user:type{}", handle.index())), inner });
    }
    for (_, constant) in module.constants.iter_mut() {
        constant.name = Some("user_constant".into());
    }
    for (_, variable) in module.global_variables.iter_mut() {
        let is_params = has_params && variable.name.as_deref() == Some("params");
        variable.name = Some(if is_params { "user_params" } else { "user_variable" }.into());
    }
    for (_, function) in module.functions.iter_mut() {
        let name = match function.name.as_deref().unwrap_or_default() {
            "source" => "source",
            "shade" => "user_shade",
            name => {
                textures.iter().position(|texture| *texture == name).map_or("user_function", |slot| TEXTURE_NAMES[slot])
            }
        };
        function.name = Some(name.into());
    }
}

fn rename_locals(function: &mut Function) {
    function.arguments.iter_mut().for_each(|argument| argument.name = None);
    function.local_variables.iter_mut().for_each(|(_, variable)| variable.name = None);
    function.named_expressions.values_mut().for_each(|name| *name = "value".into());
    // naga would write a `let` of a literal in place, and so turn the arithmetic on it into a constant
    // expression, which may not overflow.
    let literals = function.named_expressions.keys().filter(|handle| {
        matches!(
            function.expressions[**handle],
            Expression::Literal(_) | Expression::Constant(_) | Expression::ZeroValue(_)
        )
    });
    let lets = literals.map(|handle| Statement::Emit(Range::new_from_bounds(*handle, *handle)));
    function.body.splice(0..0, Block::from_vec(lets.collect()));
    // naga puts brackets around each operator. A `let` for each keeps a long sum from nesting deeply.
    for (handle, expression) in function.expressions.iter() {
        if matches!(expression, Expression::Binary { .. } | Expression::Unary { .. }) {
            function.named_expressions.insert(handle, "value".into());
        }
    }
}

/// naga ends each struct and function with a brace on a line of its own, and indents all within.
fn remove_declaration(code: &mut String, opening: &str) {
    const CLOSING: &str = "\n}\n";
    if let Some(start) = code.find(opening)
        && let Some(length) = code[start..].find(CLOSING)
    {
        code.replace_range(start..start + length + CLOSING.len(), "");
    }
}
