//! What the passes rely on: the linked code's names, its portability, and the packed values.

use glam::{UVec2, Vec3};
use image::RgbaImage;
use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::{Params, Shader, link};
use crate::scene::{Color, Image};

/// Uses every construct that is allowed, under names that a pass or WGSL itself might have.
const HOSTILE_NAMES: &str = "
    struct Params { mix: f32, source: vec3f, color: i32, size: vec2u }
    struct Quad { at: vec2f, list: array<f32, 3> }
    alias user_shade = vec2f;
    const LINEAR = array(1.0, 2.0, 3.0);
    const turn: mat2x2f = mat2x2f(0.0, 1.0, -1.0, 0.0);
    var<private> palette_tables = 2;
    fn step(source: f32) -> f32 { return source + 1.0; }
    fn shader_param(Pixel: ptr<function, Quad>) { (*Pixel).list[palette_tables] = 4.0; }
    fn user_load_params() -> user_shade { return turn * vec2f(params.size); }
    @must_use fn shade_(größe: f32) -> f32 { return modf(größe).fract; }
    fn main() -> bool { return params.color > 1 && params.mix < 0.5 || palette_tables == 3; }
    fn shade(pixel: Pixel) -> vec4f {
        var quad = Quad(user_load_params(), LINEAR);
        shader_param(&quad);
        for (var i = 0; i < 3; i++) {
            switch i { case 0, 1: { continue; } default: { quad.at -= LINEAR[i]; } }
        }
        loop { quad.at.x += 1.0; continuing { break if !(quad.at.x < 4.0); } }
        if main() { return grain(quad.at); } else if shade_(step(1.5)) > 0.0 { return source(-pixel.at); }
        return vec4f(params.source, quad.list[2]);
    }";

fn hostile() -> Shader {
    Shader::with_textures(HOSTILE_NAMES, &[("grain", &Image::new(RgbaImage::new(2, 2)))]).unwrap()
}

#[test]
fn every_name_that_linked_code_declares_starts_with_user() {
    let shader = hostile();
    let declarations: Vec<&str> = shader.code().lines().filter(|line| line.starts_with(char::is_alphabetic)).collect();
    assert_eq!(declarations.len(), 14, "{declarations:#?}");
    for line in declarations {
        assert!(line.split(' ').nth(1).is_some_and(|name| name.starts_with("user_")), "{line}");
    }
}

#[test]
fn linked_code_translates_for_webgl2_metal_and_directx() {
    let entry = "@fragment fn main() -> @location(0) vec4f { user_load_params(); return user_shade(Pixel()); }";
    let text = [link::PIXEL, link::PASS_STUBS, hostile().code(), entry].concat();
    let module = naga::front::wgsl::parse_str(&text).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module).unwrap();

    let mut out = String::new();
    let webgl2 =
        glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
    let stage = glsl::PipelineOptions {
        shader_stage: naga::ShaderStage::Fragment,
        entry_point: "main".into(),
        multiview: None,
    };
    glsl::Writer::new(&mut out, &module, &info, &webgl2, &stage, Default::default()).unwrap().write().unwrap();
    hlsl::Writer::new(&mut out, &Default::default(), &Default::default()).write(&module, &info, None).unwrap();
    msl::write_string(&module, &info, &Default::default(), &Default::default()).unwrap();
}

#[test]
fn values_are_packed_over_the_defaults_one_by_one() {
    let mut shader = hostile();
    shader.params = Params::new().with("mix", 2).with("source", Color::WHITE).with("color", -3);
    let overrides = Params::new().with("source", Vec3::X).with("size", UVec2::new(7, u32::MAX));
    let unfit = Params::new().with("color", 0.5).with("mix", f32::NAN).with("nothing", 1);

    let mut texels = vec![[9; 4]];
    shader.pack(&overrides, &mut texels);
    shader.pack(&unfit, &mut texels);
    let (one, two, minus_three) = (1.0_f32.to_bits(), 2.0_f32.to_bits(), -3_i32 as u32);
    let packed = [[two, one, 0, 0], [minus_three, 7, u32::MAX, 0], [two, one, one, one], [minus_three, 0, 0, 0]];
    assert_eq!((texels[0], &texels[1..]), ([9; 4], &packed[..]));
}

#[test]
fn only_a_shader_that_reads_the_clock_is_animated() {
    let reads_time = |body: &str| {
        let text = format!("struct Params {{ time: f32 }} fn shade(pixel: Pixel) -> vec4f {{ {body} }}");
        Shader::new(&text).unwrap().reads_time()
    };
    assert!(reads_time("return vec4f(pixel.time);"));
    assert!(reads_time("var copy = pixel; return vec4f(copy.time);"));
    assert!(!reads_time("return pixel.color * params.time * pixel.scale;"));
}
