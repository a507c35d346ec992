// Runs a user's shader over a picture: a view's world, or with OUTPUT_EFFECT the whole output.

struct EffectDraw {
    // A homography from `at` to the world.
    ground_from_at: mat3x3f,
    // The origin and size of the pass's viewport.
    viewport: vec4f,
    // The first and last texels of the source.
    bounds: vec4f,
    // The background, if it is opaque. It shows where a world effect gives a translucent colour.
    behind: vec4f,
    // Where `at` is zero, in the target and in the source.
    target_origin: vec2f,
    source_origin: vec2f,
    size: vec2f,
    material: vec2u,
    // Texels for each unit of `at`.
    density: f32,
    time: f32,
    output_scale: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> draw: EffectDraw;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var thresholds: texture_2d<f32>;
@group(1) @binding(2) var material_0: texture_2d<f32>;
@group(1) @binding(3) var material_1: texture_2d<f32>;
@group(1) @binding(4) var material_2: texture_2d<f32>;
@group(1) @binding(5) var material_3: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) first: u32) -> @builtin(position) vec4f {
    return clip_from_pixel(rect_corner(floats(first), index), draw.viewport);
}

fn texel_at(at: vec2f) -> vec2i {
    return vec2i(clamp(floor(draw.source_origin + at * draw.density), draw.bounds.xy, draw.bounds.zw));
}

fn source(at: vec2f) -> vec4f {
    let color = textureLoad(picture, texel_at(at), 0);
    return select(decoded(color), color, OUTPUT_EFFECT);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> Fragment {
    material = draw.material;
    user_load_params();
    let offset = position.xy - draw.target_origin;
    // A user's shader may floor `at`, so at a tie it must not fall short of the design pixel's edge.
    let at = max(offset / draw.density, grid_pixel(offset, vec2(draw.density)));
    let ground = draw.ground_from_at * vec3(at, 1.0);
    let world = vec3(ground.xy / max(ground.z, 1e-9), 0.0);
    let color = saturate(user_shade(Pixel(source(at), at, draw.size, world, draw.time, draw.output_scale)));
    if OUTPUT_EFFECT {
        return Fragment(for_target(color, false), vec4(0.0));
    }
    var out = Fragment(encoded(color) + (1.0 - color.a) * draw.behind, vec4(0.0));
    if DITHER {
        out.threshold = textureLoad(thresholds, texel_at(at), 0);
    }
    return out;
}
