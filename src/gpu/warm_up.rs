//! Lists the pipelines that a scene can need, wherever its cameras and sprites go.

use wgpu::TextureFormat;

use super::passes::framing::{Alpha, Framing};
use super::passes::ground_light;
use super::resources::{
    BlendMode, Gpu, Opacity, PipelineKey, Program, Reading, Switches, Target, UserCode, color_format,
};
use crate::frame::Features;
use crate::frame::draw::Sampling;
use crate::scene::{Blending, Scene};

/// Every way to add some of `options` to `base`, leaving out those that are empty.
fn combinations(base: Switches, options: &[Switches]) -> Vec<Switches> {
    let options = options.iter().filter(|option| !option.is_empty());
    options
        .fold(vec![base], |all, option| all.into_iter().flat_map(|switches| [switches, switches | *option]).collect())
}

pub(super) fn keys(gpu: &Gpu, scene: &Scene, host: &Framing) -> Vec<PipelineKey> {
    let features = Features::of(scene);
    let linear = features.params.blending == Blending::Linear;
    let format = color_format(features.params.blending);
    let mut keys = quad_keys(&features, Switches::LINEAR.when(linear), format);
    keys.extend(picture_keys(gpu, &features, Switches::LINEAR.when(linear), format, host));
    keys
}

fn quad_keys(features: &Features, base: Switches, format: TextureFormat) -> Vec<PipelineKey> {
    let &Features { ref params, lit, sun, reflects, maps, recolors, multiplies, .. } = features;
    let (perspective, dither) = (params.projection.perspective.is_some(), Switches::DITHER.when(features.dithers));
    let receives = Switches::RECEIVES.when(sun || reflects);
    let fog = Switches::FOG.when(features.fog);
    let ground_lit = (Switches::GROUND_LIT | fog).when(lit);
    let mut keys = Vec::new();

    // Each pass that draws quads, with the switches that it always has and may have, and its blend.
    let mut passes = vec![(dither, receives, BlendMode::Over)];
    passes.extend(sun.then_some((Switches::empty(), Switches::empty(), BlendMode::Max)));
    passes.extend((reflects || perspective || params.native).then_some((
        Switches::empty(),
        Switches::empty(),
        BlendMode::Over,
    )));
    passes.extend(multiplies.then_some((dither | Switches::MULTIPLIES, Switches::empty(), BlendMode::Multiply)));
    passes.extend(multiplies.then_some((dither, receives, BlendMode::Occlude)));
    for (always, optional, blend) in passes {
        let (always, lit) = (base | always, lit && blend != BlendMode::Max);
        for switches in
            combinations(always, &[optional, ground_lit.when(lit)]).into_iter().filter(|_| blend != BlendMode::Multiply)
        {
            for program in [Program::PlainQuads, Program::TintedQuads] {
                keys.push(PipelineKey::new(program, switches, blend, format));
                keys.extend(
                    (blend == BlendMode::Over)
                        .then(|| PipelineKey::new(program, switches | Switches::CUTOUT, BlendMode::Replace, format)),
                );
            }
        }
        let mut lightings = vec![Switches::empty()];
        if lit {
            lightings.extend(combinations(ground_lit, &[Switches::MAPS.when(maps)]));
            lightings
                .extend(combinations(Switches::PIXEL_LIT | fog, &[Switches::MAPS.when(maps), Switches::SHAPED_LIGHTS]));
        }
        let mut shapes = vec![(Sampling::Nearest, Switches::empty())];
        for (native, lies) in
            [(false, false), (false, perspective), (params.native, false), (params.native, perspective)]
        {
            let baked = Switches::BAKED.when(blend != BlendMode::Max && (lies || native));
            shapes.extend(
                combinations(Switches::PERSPECTIVE.when(lies), &[baked])
                    .into_iter()
                    .map(|it| (Sampling::new(params, native, lies), it)),
            );
        }
        for ((sampling, shape), lighting) in
            shapes.iter().flat_map(|shape| lightings.iter().map(move |lighting| (shape, lighting)))
        {
            let unbaked = !shape.contains(Switches::BAKED);
            for switches in
                combinations(always | *shape | *lighting, &[optional, Switches::RECOLORS.when(recolors && unbaked)])
            {
                let key = PipelineKey::new(Program::GeneralQuads(*sampling), switches, blend, format);
                let shaded = |user: UserCode| PipelineKey {
                    switches: switches | Switches::SHADED,
                    user: Some(user),
                    ..key.clone()
                };
                keys.extend(features.item_shaders.iter().filter(|_| unbaked).map(|shader| shaded((*shader).into())));
                if params.native && switches.may_be_magnified(*sampling) {
                    keys.extend([Opacity::Mixed, Opacity::Opaque, Opacity::Flat].map(|it| key.magnified(it)));
                }
                keys.push(key);
            }
        }
    }

    // The background, and the shadows on it.
    let fill = |switches, blend| {
        PipelineKey::new(
            Program::GeneralQuads(Sampling::Nearest),
            base | dither | Switches::FILLS | switches,
            blend,
            format,
        )
    };
    keys.extend([fill(Switches::empty(), BlendMode::Replace), fill(ground_lit, BlendMode::Replace)]);
    for blend in [BlendMode::Over, BlendMode::Replace].into_iter().filter(|_| sun) {
        keys.push(fill(ground_lit | Switches::RECEIVES, blend));
    }
    if lit {
        keys.extend([fog, fog | Switches::SHAPED_LIGHTS].map(ground_light::key));
    }
    if lit && maps && (perspective || params.native) {
        let outputs = [Switches::BAKES_NORMALS, Switches::BAKES_EMISSION];
        let switches = outputs
            .into_iter()
            .flat_map(|output| combinations(output, &[Switches::MAPS, Switches::RECOLORS.when(recolors)]));
        keys.extend(switches.map(|it| {
            PipelineKey::new(Program::GeneralQuads(Sampling::Nearest), it, BlendMode::Over, TextureFormat::Rgba8Unorm)
        }));
    }
    keys
}

fn picture_keys(
    gpu: &Gpu,
    features: &Features,
    base: Switches,
    format: TextureFormat,
    host: &Framing,
) -> Vec<PipelineKey> {
    let (params, dither) = (&features.params, Switches::DITHER.when(features.dithers));
    let offscreen = Framing { target: Target::new(TextureFormat::Rgba8Unorm), alpha: Alpha::Straight, ..*host };
    let composite = Framing { target: Target::new(format), alpha: Alpha::Premultiplied, ..*host };
    let (has_world, has_output) = (!features.world_effects.is_empty(), !features.output_effects.is_empty());

    let multiplies = Switches::MULTIPLIES.when(features.multiplies);
    let readings = [Reading::Stack, Reading::FourTaps, Reading::OneTap].into_iter().chain((1..=4).map(Reading::Blocks));
    let mut whole: Vec<_> = readings.map(|reading| (reading, Switches::empty())).collect();
    whole.extend([multiplies, Switches::SHRINKS].map(|switches| (Reading::Stack, switches)));
    let mut masked: Vec<_> = [Reading::Blocks(1), Reading::FourTaps].map(|reading| (reading, Switches::MASKED)).into();
    masked.extend(
        combinations(Switches::MASKED, &[Switches::COVERED_DIVIDER, Switches::SHRINKS, multiplies])
            .into_iter()
            .map(|it| (Reading::Stack, it)),
    );

    let mut keys = Vec::new();
    let mut upscale = |framing: &Framing, extra: Switches, variants: &[(Reading, Switches)]| {
        let always = base | extra | Switches::OPAQUE.when(params.background.a == 255);
        keys.extend(variants.iter().map(|(reading, it)| framing.key(gpu, Program::Upscale(*reading), always | *it)));
    };
    let finals = [host].into_iter().chain(has_output.then_some(&offscreen));
    finals.clone().for_each(|framing| upscale(framing, Switches::empty(), &[&whole[..], &masked].concat()));
    if has_world || features.has_palette {
        upscale(&composite, dither, &whole);
    }
    let border_only = (Reading::Fill, Switches::empty());
    // A frame of screen layers alone is transparent, whatever the background.
    let overlaid = whole.iter().chain(&masked).filter(|(reading, _)| *reading != Reading::OneTap).chain([&border_only]);
    keys.extend(overlaid.map(|(reading, switches)| host.key(gpu, Program::Upscale(*reading), base | *switches)));
    let border = base | Switches::OPAQUE.when(params.border.a == 255);
    keys.extend(finals.clone().map(|framing| framing.key(gpu, Program::Upscale(Reading::Fill), border)));

    keys.extend(
        features.has_palette.then(|| PipelineKey::new(Program::Quantize, base | dither, BlendMode::Replace, format)),
    );
    let world = PipelineKey::new(Program::Effect, base | dither, BlendMode::Replace, format);
    keys.extend(
        features.world_effects.iter().map(|shader| PipelineKey { user: Some((*shader).into()), ..world.clone() }),
    );
    for output in finals.map(|framing| framing.key(gpu, Program::Effect, Switches::OUTPUT_EFFECT)) {
        keys.extend(
            features.output_effects.iter().map(|shader| PipelineKey { user: Some((*shader).into()), ..output.clone() }),
        );
    }
    keys
}
