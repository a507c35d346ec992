//! naga validates every shader variant and writes it in each platform's language, and the shaders'
//! structs are checked against their twins in Rust.

use std::mem::offset_of;

use naga::back::{glsl, hlsl, msl};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::gpu::passes::{effect, glow, ground_light, quantize, upscale};
use crate::gpu::pipelines::{
    Attachments, BlendMode, LightFeatures, PipelineKey, ProgramKey, QuadFeatures, QuadKey, QuadKind, UpscaleFeatures,
    UpscaleKey,
};
use crate::gpu::quads;
use crate::gpu::resources::Tuning;
use crate::scene::Blending;
use crate::shader::Shader;

/// A key for each program and pair of entry points. Features remove no code, so these cover every line.
fn keys(tuning: Tuning, user: &Shader) -> Vec<PipelineKey> {
    let to = Attachments { thresholds: true, ..Attachments::colors(Blending::Srgb, BlendMode::Over) };
    let quads = |kind| QuadKey::new(tuning, kind, QuadFeatures::all(), LightFeatures::all());
    let shaded = quads(QuadKind::General).with_shader(Some(user.into()));
    let kinds =
        [QuadKind::Plain, QuadKind::Tinted, QuadKind::General, QuadKind::Ids, QuadKind::PlainFaces, QuadKind::Resolve];
    let quads = kinds.map(quads).into_iter().chain([shaded]);
    let others = [
        to.key(ProgramKey::Upscale(UpscaleKey(tuning.compiled(UpscaleFeatures::all())))),
        ground_light::key(tuning, LightFeatures::all()),
        effect::world_key(user, Blending::Linear, true),
        quantize::key(Blending::Srgb, true),
    ];
    quads.map(|key| to.key(ProgramKey::Quads(key))).chain(others).chain(glow::keys(Blending::Srgb, true)).collect()
}

fn outline() -> Shader {
    Shader::new(include_str!("../../../assets/shaders/outline.wgsl")).unwrap()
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
        [naga::ShaderStage::Vertex, naga::ShaderStage::Fragment].into_iter().zip(key.program.get().entry_points())
    {
        let options =
            glsl::Options { version: glsl::Version::Embedded { version: 300, is_webgl: true }, ..Default::default() };
        let stage = glsl::PipelineOptions { shader_stage, entry_point: name.into(), multiview: None };
        let mut text = String::new();
        glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default()).unwrap().write().unwrap();
        assert!(text.starts_with("#version 300 es"), "{key:?}");
    }
}

#[test]
fn every_program_is_valid_and_has_hlsl_msl_and_glsl_es() {
    let user = outline();
    [Tuning::Gpu, Tuning::Cpu].iter().flat_map(|tuning| keys(*tuning, &user)).for_each(|key| assert_portable(&key));
}

/// The name and offset of each member of a struct, and its size.
fn layout<'a>(modules: &'a [naga::Module], name: &str) -> (Vec<(&'a str, usize)>, usize) {
    let mut types = modules.iter().flat_map(|module| module.types.iter());
    let (_, ty) = types.find(|(_, ty)| ty.name.as_deref() == Some(name)).expect(name);
    let naga::TypeInner::Struct { members, span } = &ty.inner else { panic!("{name} is no struct") };
    (members.iter().map(|member| (member.name.as_deref().unwrap(), member.offset as usize)).collect(), *span as usize)
}

#[test]
fn shaders_read_what_rust_writes() {
    let user = outline();
    let modules: Vec<_> = keys(Tuning::Gpu, &user).iter().map(|key| validated(key).0).collect();
    macro_rules! assert_twins {
        ($module:ident::$name:ident, $($field:ident)*) => {
            let fields = vec![$((stringify!($field), offset_of!($module::$name, $field))),*];
            assert_eq!(layout(&modules, stringify!($name)), (fields, size_of::<$module::$name>()));
        };
    }
    assert_twins!(quads::SmallQuad, at origin size);
    assert_twins!(quads::GeneralQuad, at shift axes cel slices size height margin world caster world_axes style flags base_and_blend features depth);
    assert_twins!(quads::QuadDraw, clip_from_ground scale origin target_size dither_corner world_origin time
        output_scale reflection dither_side first_style flags features right masks mirror_flip allowed_features space);
    assert_twins!(quads::Lighting, ambient steps fog_color observer_x observer_y fog_start fog_rate behind emits
        grid_origin grid_size cells_per_unit first_cell features no_sectors);
    assert_twins!(quads::SpaceDraw, ray_start ray_step anchor id_offset sun_color near sun_direction sun_origin sun_size
        sun_cells_per_unit sun_first_cell first_plane unused);
    assert_twins!(ground_light::GroundLightDraw, ground_from_grid origin target_size scale by_grid unused);
    assert_twins!(effect::EffectDraw, ground_from_at viewport bounds behind target_origin source_origin size
        material density time output_scale unused);
    assert_twins!(glow::GlowDraw, bounds origin target_size step reach falloff gain);
    assert_twins!(upscale::Plane, origin step reach first last to_transmittance per_box blend);
    assert_twins!(upscale::UpscaleDraw, viewport fill site_x site_y divider_widths corner texel_size divider_planes
        divider_alpha unused);
}
