//! Lists the pipelines that a scene can need, wherever its cameras and sprites go.
//!
//! It goes through every set of features that a draw can have. For a graphics card most of those share a key.

use std::ops::BitOr;

use rustc_hash::FxHashSet;

use super::passes::destination::Destination;
use super::passes::{effect, glow, ground_light, quantize, upscale};
use super::pipelines::{
    Attachments, BlendMode, LightFeatures, PipelineKey, ProgramKey, QuadFeatures, QuadKey, QuadKind, UpscaleFeatures,
    when,
};
use super::quads::Contents;
use super::resources::{Gpu, Target, Tuning};
use crate::frame::Features;
use crate::frame::draw::{BlendMethod, Sampling};
use crate::scene::{Blending, Scene};

/// The most pipelines that are built ahead on a software driver, where each takes about a tenth of a second.
pub(super) const MOST_ON_A_CPU: usize = 256;

pub(super) fn keys(gpu: &Gpu, scene: &Scene, host: &Destination) -> FxHashSet<PipelineKey> {
    let scene = Features::of(scene);
    let lights = [
        LightFeatures::empty(),
        LightFeatures::SHAPED_LIGHTS,
        LightFeatures::SHAPED_LIGHTS | when(scene.solids, LightFeatures::SOLID_CASTERS),
    ]
    .map(|it| it | when(scene.fog, LightFeatures::FOG));
    let mut keys: FxHashSet<_> =
        lights.iter().flat_map(|lights| quad_keys(gpu.tuning, &scene, host, *lights)).collect();
    keys.extend(lights.iter().filter(|_| scene.lit).map(|lights| ground_light::key(gpu.tuning, *lights)));
    keys.extend(glow::keys(scene.params.blending, scene.dithers).into_iter().filter(|_| scene.glows));
    keys.extend(picture_keys(gpu, &scene, host));
    keys
}

/// Whether glow or any blend mode may need more than a plane's own colours.
fn has_blends(scene: &Features) -> bool {
    let opaque = scene.params.background.a == 255;
    scene.glows || scene.blends.iter().any(|blend| BlendMethod::new(*blend, opaque) != BlendMethod::Over)
}

/// Every union of one entry from each of two lists.
fn product<F: Copy + BitOr<Output = F>>(left: &[F], right: &[F]) -> Vec<F> {
    left.iter().flat_map(|left| right.iter().map(|right| *left | *right)).collect()
}

fn quad_keys(tuning: Tuning, scene: &Features, host: &Destination, lights: LightFeatures) -> Vec<PipelineKey> {
    use QuadFeatures as F;
    let &Features { ref params, lit, sun, reflects, maps, recolors, .. } = scene;
    let (none, perspective) = (F::empty(), params.projection.perspective.is_some());
    let (bakes, is_cpu) = (perspective || params.native, tuning == Tuning::Cpu);
    let either = |possible, features| [none, when(possible, features)];

    let ground_lit = either(lit, F::GROUND_LIT);
    let mut lightings = product(&[F::GROUND_LIT, F::PIXEL_LIT], &either(maps, F::MAPS));
    lightings.retain(|_| lit);
    lightings.push(none);
    let mut geometries = vec![none];
    for (native, lies) in [(false, false), (false, perspective), (params.native, false), (params.native, perspective)] {
        let geometry = F::sampling(Sampling::new(params, native, lies)) | when(lies, F::PERSPECTIVE);
        geometries.extend([none, when(recolors, F::RECOLORS), when(lies || native, F::BAKED)].map(|it| it | geometry));
    }
    let masked = either(scene.masks, F::MASKED);
    let mut geometries = product(&geometries, &product(&masked, &either(scene.clean_turns, F::CLEAN)));
    let receives = either(sun || reflects, F::RECEIVES);
    let faces = either(scene.drawn_solids, F::DRAWN_SOLID).map(|it| it | F::FACE);
    let mut roles = product(&faces, &[F::WON_FACE, F::TRANSLUCENT_FACE]);
    roles.extend([F::CARD_IN_SPACE, F::CARD_IN_SPACE | F::AMID_TRANSLUCENT]);
    let in_spaces = product(&product(&geometries, &lightings), &product(&roles, &either(sun, F::SUNLIT)));
    let in_spaces = in_spaces.into_iter().filter(|it| !it.contains(F::BAKED));
    let silhouettes = product(&product(&geometries, &[none, faces[0], faces[1]]), &[F::SILHOUETTE]);
    let silhouettes = silhouettes.into_iter().filter(|it| !it.contains(F::BAKED));
    let in_spaces: Vec<_> = in_spaces.chain(silhouettes).filter(|_| scene.solids).collect();
    let general = product(&geometries, &lightings);

    let mut keys = Vec::new();
    // Adds the keys for a pass whose small and general quads can have these features.
    let mut add = |to: Attachments, small: &[F], general: &[F]| {
        let key = |kind, features| QuadKey::new(tuning, kind, features, lights);
        for (kind, &features) in small.iter().flat_map(|it| [(QuadKind::Plain, it), (QuadKind::Tinted, it)]) {
            keys.push(to.key(ProgramKey::Quads(key(kind, features))));
            if is_cpu && to.blend == BlendMode::Over {
                let cutout = ProgramKey::Quads(key(kind, features | F::CUTOUT));
                keys.push(Attachments { blend: BlendMode::Replace, ..to }.key(cutout));
            }
        }
        for &features in general {
            let is_ids = matches!(to.blend, BlendMode::Nearest { .. });
            let plain = key(if is_ids { QuadKind::Ids } else { QuadKind::General }, features);
            let shortcuts = plain.magnified().filter(|_| params.native).into_iter().chain(plain.resolved());
            keys.extend(shortcuts.map(|key| to.key(ProgramKey::Quads(key))));
            let shaders = scene.item_shaders.iter().filter(|_| !features.intersects(F::BAKED | F::FILLS));
            let shaders = shaders.map(|shader| Some((*shader).into())).chain([None]);
            keys.extend(shaders.map(|user| to.key(ProgramKey::Quads(plain.clone().with_shader(user)))));
        }
    };
    let offscreen = |blend| Attachments::colors(params.blending, blend);
    let color = |blend| Attachments { thresholds: scene.dithers, ..offscreen(blend) };

    let fills = product(&product(&[F::FILLS], &ground_lit), &either(sun, F::RECEIVES));
    add(color(if is_cpu { BlendMode::Replace } else { BlendMode::Over }), &[], &fills);
    let opaque = params.background.a == 255;
    // A frame of screen layers alone is transparent, whatever the background.
    let mut planes =
        vec![Contents::of_planes(opaque, host.target.alpha), Contents::of_planes(false, host.target.alpha)];
    planes.extend([Contents::Group].into_iter().chain(has_blends(scene).then_some(Contents::Transmittance)));
    let states = |all: &[Contents]| -> FxHashSet<_> {
        all.iter().flat_map(|contents| scene.blends.iter().map(|blend| contents.state(*blend))).collect()
    };
    for (blend, extra) in states(&planes) {
        let small = if extra.is_empty() { product(&ground_lit, &receives) } else { Vec::new() };
        add(color(blend), &small, &product(&general, &receives.map(|it| it | extra)));
        add(color(blend), &[], &product(&in_spaces, &[extra]));
        add(color(blend), &[], if sun && extra.is_empty() { &fills } else { &[] });
    }
    let underlay = either(reflects && has_blends(scene), F::UNDERLAY);
    for (blend, extra) in states(&[Contents::Opaque, Contents::Group]).into_iter().filter(|_| reflects || bakes) {
        let small = if extra.is_empty() { product(&ground_lit, &underlay) } else { Vec::new() };
        add(offscreen(blend), &small, &product(&general, &underlay.map(|it| it | extra)));
        add(offscreen(blend), &[], &product(&in_spaces, &Vec::from_iter(reflects.then_some(extra))));
    }
    // Masks and what waterlines mirror are drawn with no dither thresholds, and so is what glows.
    let mirrored = states(&[Contents::Overlay]).into_iter().filter(|_| scene.waterlines || scene.masks);
    let glowing = states(&[Contents::Group, Contents::Glow]).into_iter().filter(|_| scene.glows);
    let glowing = glowing.map(|(blend, it)| (blend, it, either(sun, F::RECEIVES).map(|it| it | F::GLOWS)));
    for (blend, extra, added) in mirrored.map(|(blend, it)| (blend, it, receives)).chain(glowing) {
        let small = if extra.is_empty() { product(&ground_lit, &added) } else { Vec::new() };
        add(offscreen(blend), &small, &product(&[&general[..], &in_spaces].concat(), &added.map(|it| it | extra)));
    }
    if sun {
        geometries.retain(|it| !it.contains(F::BAKED));
        add(offscreen(BlendMode::Max), &[none], &product(&geometries, &either(scene.solids, F::FACE)));
    }
    if scene.solids {
        let any = product(&either(recolors, F::RECOLORS), &masked);
        let faces =
            product(&product(&faces, &any), &product(&either(perspective, F::PERSPECTIVE), &[none, F::OPAQUE_ART]));
        add(Attachments::ids(false), &[], &[product(&faces, &[none, F::SILHOUETTE | F::WON_FACE]), any].concat());
        add(Attachments::ids(true), &[], &product(&faces, &[F::TRANSLUCENT_FACE, F::SILHOUETTE]));
    }
    if lit && maps && bakes {
        let outputs = product(&[F::BAKES_NORMALS, F::BAKES_EMISSION], &[none, F::MAPS]);
        add(
            Attachments::colors(Blending::Srgb, BlendMode::Over),
            &[],
            &product(&outputs, &either(recolors, F::RECOLORS)),
        );
    }
    let plain_faces = ProgramKey::Quads(QuadKey::new(tuning, QuadKind::PlainFaces, none, lights));
    keys.extend((scene.solids && is_cpu && !perspective).then(|| Attachments::ids(false).key(plain_faces)));
    keys
}

/// The keys of the passes that read a whole picture.
fn picture_keys(gpu: &Gpu, scene: &Features, host: &Destination) -> Vec<PipelineKey> {
    use UpscaleFeatures as F;
    let (blending, none) = (scene.params.blending, F::empty());
    let mut whole: Vec<_> = (1..=4).map(F::unfiltered).chain([F::FOUR_TAPS]).collect();
    let stacks = product(&[F::STACK, F::STACK | F::SHRINKS], &[none, when(has_blends(scene), F::BLENDS)]);
    whole.extend(&stacks);
    let mut masked = product(&stacks, &[F::MASKED, F::MASKED | F::COVERED_DIVIDER]);
    masked.extend([F::UNFILTERED | F::MASKED, F::FOUR_TAPS | F::MASKED]);

    let opaque = when(scene.params.background.a == 255, F::OPAQUE);
    let rects = [whole.clone(), masked].concat();
    // A frame of screen layers alone is transparent, whatever the background, and so is its border.
    let on_host = [&rects[..], &[none]].concat();
    let mut finals = product(&rects, &[opaque]);
    finals.extend([when(scene.params.border.a == 255, F::OPAQUE), when(opaque == F::OPAQUE, F::ONE_TAP | F::OPAQUE)]);
    let mut composites = product(&whole, &[opaque]);
    composites.extend((opaque == F::OPAQUE && !scene.dithers).then_some(F::ONE_TAP | F::OPAQUE));

    let mut keys = Vec::new();
    let mut add = |to: &Destination, thresholds, all: &[F]| {
        keys.extend(all.iter().map(|features| upscale::key(gpu, to, blending, thresholds, *features)));
    };
    let before_effects = Destination { target: Target::IMAGE, ..*host };
    let finished = [host].into_iter().chain((!scene.output_effects.is_empty()).then_some(&before_effects));
    add(host, false, &on_host);
    finished.clone().for_each(|to| add(to, false, &finals));
    if scene.has_palette || !scene.world_effects.is_empty() {
        let to = Destination { target: Target::offscreen(blending), ..*host };
        add(&to, scene.dithers, &composites);
    }
    keys.extend(scene.has_palette.then(|| quantize::key(blending, scene.dithers)));
    keys.extend(scene.world_effects.iter().map(|shader| effect::world_key(shader, blending, scene.dithers)));
    keys.extend(finished.flat_map(|to| scene.output_effects.iter().map(|shader| effect::output_key(gpu, shader, to))));
    keys
}
