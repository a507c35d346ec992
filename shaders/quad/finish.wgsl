// What all quads share: their bindings, and the steps from a sampled colour to a blended one.
//
// The vertex stages snap each quad's pivot, never its corners, so a sprite moves as a whole.

// What a draw needs if it is part of a space that has solids.
struct SpaceDraw {
    // The pixel at `anchor + q` shows the points `ray_start * (q, 1) + depth * ray_step * (q, 1)`.
    ray_start: mat3x3f,
    ray_step: mat3x3f,
    anchor: vec2f,
    // From a pixel to its texel of the id buffer.
    id_offset: vec2f,
    // Premultiplied, in the blending space.
    sun_color: vec4f,
    // The direction along the ground towards the camera.
    near: vec2f,
    sun_direction: vec2f,
    // The grid of cells that list the sun's casters.
    sun_origin: vec2f,
    sun_size: vec2f,
    sun_cells_per_unit: f32,
    sun_first_cell: u32,
    first_plane: u32,
    unused: u32,
}

struct QuadDraw {
    clip_from_ground: mat4x4f,
    // A grid point is at `origin + scale * point` in the target.
    scale: vec2f,
    origin: vec2f,
    target_size: vec2f,
    // The point of the target where the dither pattern starts.
    dither_corner: vec2f,
    // World positions count from here.
    world_origin: vec3f,
    time: f32,
    output_scale: f32,
    reflection: f32,
    dither_side: f32,
    first_style: u32,
    flags: u32,
    // The features of all its quads. A general quad adds those of its own that are among `allowed_features`.
    features: u32,
    // The step along the ground for one pixel to the right on a quad that stands.
    right: vec2f,
    // The start and the end of the records of its masks.
    masks: vec2u,
    // Unless this is zero, the mirror image is upside down: its row for `y` is this less `y`.
    mirror_flip: f32,
    allowed_features: u32,
    space: SpaceDraw,
}

// The bits of `draw.flags`.
const UPRIGHT = 1u;
const SHADOWS_ONLY = 2u;
const AMBIENT_ONLY = 4u;
const DITHERS_BY_QUAD = 8u;
const LIGHTS_BY_GRID = 16u;
const BEHIND_TRANSLUCENT = 1024u;

// A style's flags. A style is two texels: its tint; then its flash, flags, first colour swap, and first
// parameter under 8 bits of glow.
const ADDS = 1u;
const UNLIT = 2u;

@group(0) @binding(0) var<uniform> draw: QuadDraw;
// The results of earlier passes, each with the same layout as the target.
@group(1) @binding(0) var sun_shadows: texture_2d<f32>;
@group(1) @binding(1) var mirrored: texture_2d<f32>;
@group(1) @binding(6) var ground_light: texture_2d<u32>;
// A copy of what is already in the target, for blend modes.
@group(1) @binding(2) var backdrop: texture_2d<f32>;
// An atlas page, or a bake.
@group(2) @binding(0) var art: texture_2d<f32>;
@group(2) @binding(1) var normal_map: texture_2d<f32>;
@group(2) @binding(2) var emission_map: texture_2d<f32>;
@group(2) @binding(7) var nearest: sampler;

// What `uses` tests, unless the features are compiled in. Each entry point sets it first.
var<private> quad_features: u32;

fn snap(point: vec2f) -> vec2f {
    return floor(point + 0.5);
}

fn clip_from_texel(texel: vec2f) -> vec4f {
    return clip_from_pixel(texel, vec4(vec2(0.0), draw.target_size));
}

fn has(flags: u32, flag: u32) -> bool {
    return (flags & flag) != 0;
}

// An input that a draw lacks is one transparent texel.
fn input_at(input: texture_2d<f32>, position: vec2f) -> vec4f {
    return textureSampleLevel(input, nearest, position * (1.0 / vec2f(textureDimensions(input))), 0.0);
}

// The direct light and the fog on the ground under a pixel.
fn light_on_ground(position: vec2f) -> vec4f {
    if !uses(GROUND_LIT) {
        return vec4(0.0);
    }
    let light = unpacked_light(textureLoad(ground_light, vec2i(position), 0));
    return vec4(select(light.rgb, vec3(0.0), has(draw.flags, AMBIENT_ONLY)), select(0.0, light.a, lighting_has(FOG)));
}

// Applies light, emission and fog to a colour. All are in linear light.
fn illuminated(color: vec3f, emission: vec3f, light: vec4f) -> vec3f {
    let lit = min(color * light.rgb + emission, vec3(1.0));
    return select(lit, mix(lit, lighting.fog_color.rgb, light.a), lighting_has(FOG));
}

// A Bayer matrix, by interleaving the reversed bits of `x ^ y` and `y`.
fn bayer_index(point: vec2f) -> u32 {
    let cell = vec2u(vec2i(floor(point)) & vec2(7));
    let x = cell.x ^ cell.y;
    let y = cell.y;
    return ((x & 1) << 5) | ((y & 1) << 4) | ((x & 2) << 2) | ((y & 2) << 1) | ((x & 4) >> 1) | ((y & 4) >> 2);
}

fn dither_threshold(point: vec2f) -> f32 {
    let levels = draw.dither_side * draw.dither_side;
    return (floor(f32(bayer_index(point)) * (levels / 64.0)) + 0.5) * (1.0 / levels);
}

struct Shaded {
    // The colour, as straight sRGB.
    color: vec4f,
    emission: vec3f,
    // The share of its light that glows.
    glow: f32,
    // Direct light and fog.
    light: vec4f,
    style_flags: u32,
    // The value of its `Blend`, if it reads the backdrop.
    blend: u32,
    // The fragment's place in the dither pattern, in pixels of the grid.
    dither_point: vec2f,
}

// Whether a solid keeps the sun from this pixel of a face or a card. The ground reads a texture of shadows instead.
var<private> is_in_shade: bool;

// Applies light and fog, then any mirror image and sun's shadow, then the blend mode, and premultiplies.
fn finish(in: Shaded, position: vec2f) -> Fragment {
    if uses(MASKED) && !passes_masks(position) {
        return Fragment();
    }
    let adds = has(in.style_flags, ADDS) && !uses(BLENDS | UNDERLAY);
    var color = in.color.rgb;
    var alpha = select(in.color.a, ceil(in.color.a), uses(UNDERLAY));
    var light = vec4(1.0, 1.0, 1.0, 0.0);
    var emission = vec3(0.0);
    if uses(GROUND_LIT | PIXEL_LIT) {
        let unlit = has(in.style_flags, UNLIT);
        light = select(vec4(lighting.ambient + in.light.rgb, in.light.a), light, unlit);
        // What is behind a quad with a blend mode already has the fog's colour, so the quad fades out instead.
        if lighting_has(FOG) && (adds || uses(BLENDS)) {
            alpha *= 1.0 - light.a;
            light.a = 0.0;
        }
        emission = select(vec3(0.0), in.emission * lighting.emits, uses(MAPS) && !unlit);
        color = illuminated(srgb_to_linear(color), emission, light);
        if !LINEAR {
            color = linear_to_srgb(color);
        }
    } else if LINEAR {
        color = srgb_to_linear(color);
    }
    if uses(RECEIVES | SUNLIT) {
        var shadow = select(vec4(0.0), draw.space.sun_color, is_in_shade);
        if uses(RECEIVES) {
            shadow = input_at(sun_shadows, position);
        }
        // What a blend mode mixes with already has its shadows, and added light takes none.
        shadow = select(shadow, vec4(0.0), uses(BLENDS) || (adds && uses(SUNLIT)));
        if uses(GROUND_LIT | PIXEL_LIT) {
            // A solid's shadow does not dim what shines by itself.
            let lit = illuminated(srgb_to_linear(decoded(shadow).rgb), select(vec3(0.0), emission, uses(SUNLIT)), light);
            shadow = vec4(select(linear_to_srgb(lit), lit, LINEAR) * shadow.a, shadow.a);
        }
        if has(draw.flags, SHADOWS_ONLY) {
            return Fragment(shadow, vec4(0.0));
        }
        var image = vec4(0.0);
        if uses(RECEIVES) {
            image = input_at(mirrored, vec2(position.x, select(position.y, draw.mirror_flip - position.y, draw.mirror_flip > 0.0))) * draw.reflection;
        }
        color = shadow.rgb + (1.0 - shadow.a) * (image.rgb + (1.0 - image.a) * color);
    }
    // Art that darkens the picture darkens the glow behind it in the same way.
    let darkens = uses(BLENDS) && in.glow == 0.0 && (in.blend == MULTIPLY || uses(READS_BACKDROP));
    if uses(GLOWS) && !darkens {
        // Emission always glows. What does not glow is black, and hides what is behind it unless it blends.
        let glowing = mix(emission * (1.0 - light.a), select(srgb_to_linear(color), color, LINEAR), in.glow);
        return Fragment(vec4(select(linear_to_srgb(glowing), glowing, LINEAR) * alpha, select(alpha, 0.0, adds || uses(BLENDS))), vec4(0.0));
    }
    var out = vec4(color * alpha, select(alpha, 0.0, adds));
    if uses(READS_BACKDROP) {
        let behind = input_at(backdrop, position);
        out = blended(in.blend, out, vec4(behind.rgb, select(behind.a, 1.0, uses(GLOWS))));
    }
    var threshold = vec4(0.0);
    // A pixel sets the pattern if it is at least half opaque, allowing for rounding in an interpolated tint.
    if DITHER && !uses(BLENDS) && !adds && alpha > 0.4999 {
        threshold = vec4(dither_threshold(in.dither_point), 0.0, 0.0, 1.0);
    }
    return Fragment(out, threshold);
}
