//! naga validates each shader, and its structs are checked against their twins in Rust.

use std::mem::offset_of;

use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{sprite, upscale};

fn validated(source: &str) -> naga::Module {
    let module =
        naga::front::wgsl::parse_str(source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    module
}

fn layout<'a>(module: &'a naga::Module, name: &str) -> (Vec<(&'a str, usize)>, usize) {
    let (_, ty) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &ty.inner else { panic!("{name} is no struct") };
    (members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect(), *span as usize)
}

macro_rules! assert_twins {
    ($module:expr, $pass:ident::$name:ident { $($field:ident),* }) => {
        let fields = vec![$((stringify!($field), offset_of!($pass::$name, $field))),*];
        assert_eq!(layout(&$module, stringify!($name)), (fields, size_of::<$pass::$name>()));
    };
}

#[test]
fn the_sprite_shader_is_valid_and_reads_what_rust_writes() {
    let module = validated(sprite::SHADER);
    assert_twins!(
        module,
        sprite::Canvas { clip_from_ground, scale, origin, texture_size, overlay_origin, reflection, backdrop, unused }
    );
    assert_twins!(module, sprite::PlainQuad { at, cel_origin, cel_size });
    assert_twins!(module, sprite::StyledQuad { at, shift, axes, cel, slices, tint, flash, size, height, flags });
}

#[test]
fn the_upscale_shader_is_valid_and_reads_what_rust_writes() {
    let module = validated(upscale::SHADER);
    assert_twins!(module, upscale::Plane { origin, step, reach, first, last, to_tint, per_box, unused });
    assert_twins!(
        module,
        upscale::Pane {
            viewport,
            fill,
            site_x,
            site_y,
            divider_widths,
            corner,
            divider_alpha,
            view_planes,
            all_planes,
            unused,
            texel_size,
            planes
        }
    );
}
