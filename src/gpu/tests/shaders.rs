//! naga validates every shader variant and writes it in each platform's language, and the shaders'
//! structs are checked against their twins in Rust.

use std::mem::offset_of;

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use wgpu::TextureFormat;

use crate::frame::draw::Sampling;
use crate::gpu::passes::{effect, ground_light, upscale};
use crate::gpu::quads;
use crate::gpu::resources::{BlendMode, PipelineKey, Program, Reading, Switches};
use crate::shader::Shader;

fn key(program: Program, switches: Switches) -> PipelineKey {
    PipelineKey::new(program, switches, BlendMode::Over, TextureFormat::Rgba8Unorm)
}

fn validated(key: &PipelineKey) -> (naga::Module, ModuleInfo) {
    let source = key.source();
    let module =
        naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty()).validate(&module);
    let info = info.unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
    (module, info)
}

fn assert_portable(key: &PipelineKey) {
    let (module, info) = validated(key);
    assert!(module.overrides.is_empty());
    hlsl::Writer::new(&mut String::new(), &Default::default(), &Default::default())
        .write(&module, &info, None)
        .unwrap();
    let options = msl::Options { lang_version: (2, 1), ..Default::default() };
    msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    for (shader_stage, name) in
        [naga::ShaderStage::Vertex, naga::ShaderStage::Fragment].into_iter().zip(key.entry_points())
    {
        let options =
            glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
        let stage = glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default()).unwrap().write().unwrap();
        assert!(text.starts_with("#version 300 es"), "{key:?}");
    }
}

/// Switches are constants that remove no code, so all off and all on cover every line.
#[test]
fn every_program_is_valid_and_has_hlsl_msl_and_glsl_es() {
    let user = Shader::new(include_str!("../../../assets/shaders/outline.wgsl")).unwrap();
    let general = [Sampling::Nearest, Sampling::Crisp, Sampling::Sharp, Sampling::Smooth].map(Program::GeneralQuads);
    let readings =
        [Reading::Stack, Reading::FourTaps, Reading::OneTap, Reading::Fill, Reading::Blocks(1), Reading::Blocks(4)];
    let others = [Program::PlainQuads, Program::TintedQuads, Program::GroundLight, Program::Effect, Program::Quantize];
    for program in general.into_iter().chain(readings.map(Program::Upscale)).chain(others) {
        assert_portable(&key(program, Switches::empty()));
        assert_portable(&PipelineKey { user: Some((&user).into()), ..key(program, Switches::all()) });
    }
}

fn layout<'a>(module: &'a naga::Module, name: &str) -> (Vec<(&'a str, usize)>, usize) {
    let (_, ty) = module.types.iter().find(|(_, ty)| ty.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &ty.inner else { panic!("{name} is no struct") };
    (members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect(), *span as usize)
}

macro_rules! assert_twins {
    ($program:expr, $module:ident::$name:ident, $($field:ident)*) => {
        let fields = vec![$((stringify!($field), offset_of!($module::$name, $field))),*];
        assert_eq!(layout(&validated(&key($program, Switches::empty())).0, stringify!($name)), (fields, size_of::<$module::$name>()));
    };
}

#[test]
fn shaders_read_what_rust_writes() {
    let (general, stack) = (Program::GeneralQuads(Sampling::Nearest), Program::Upscale(Reading::Stack));
    assert_twins!(Program::PlainQuads, quads::SmallQuad, at origin size);
    assert_twins!(general, quads::GeneralQuad, at shift axes cel slices size height margin world caster world_axes style flags base unused);
    assert_twins!(general, quads::QuadDraw, clip_from_ground scale origin target_size dither_corner world_origin time
        output_scale reflection dither_side first_style flags unused unused_pair);
    assert_twins!(general, quads::Lighting, ambient steps fog_color observer_x observer_y fog_start fog_rate behind emits
        grid_origin grid_size cells_per_unit first_cell unused);
    assert_twins!(Program::GroundLight, ground_light::GroundLightDraw, ground_from_grid origin target_size scale by_grid unused);
    assert_twins!(Program::Effect, effect::EffectDraw, ground_from_at viewport bounds behind target_origin source_origin size
        material density time output_scale unused);
    assert_twins!(stack, upscale::Plane, origin step reach first last to_transmittance per_box unused);
    assert_twins!(stack, upscale::UpscaleDraw, viewport fill site_x site_y divider_widths corner texel_size divider_planes
        divider_alpha unused);
}
