// Reads a quad's art: tiling, recolouring, the user's shader, and filtering. Texels come only from the
// quad's own frame, so nothing bleeds in from its neighbours in the atlas.

// One over the most taps along each axis. A larger footprint reads every n-th texel.
const PER_TAP = 0.125;

// A quad's own flags, which share a word with its style's. A soft quad's outline is antialiased, and a solid
// quad is a flat colour.
const SOFT = 4u;
const SOLID = 8u;

@group(3) @binding(2) var material_0: texture_2d<f32>;
@group(3) @binding(3) var material_1: texture_2d<f32>;
@group(3) @binding(4) var material_2: texture_2d<f32>;
@group(3) @binding(5) var material_3: texture_2d<f32>;

struct General {
    @builtin(position) position: vec4f,
    // In perspective, the point of the art. Elsewhere that is worked out from the pixel's own
    // position, which no rasteriser rounds, so moving the camera changes nothing inside a sprite.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) pivot_and_shift: vec4f,
    @location(2) @interpolate(flat, either) inverse_axes: vec4f,
    // The frame's origin and size in `art`.
    @location(3) @interpolate(flat, either) cel: vec4f,
    // The left, top, right and bottom edges that do not tile.
    @location(4) @interpolate(flat, either) slices: vec4f,
    @location(5) @interpolate(flat, either) tint: vec4f,
    // The features; flags, 12 bits of colours to swap and 16 of shader; the first swap, under 4 bits of
    // blend mode; the first parameter, under 8 bits of glow.
    @location(6) @interpolate(flat, either) style: vec4u,
    // The quad's size, its shader's margin, and the 24 bits of a solid's or a glyph's own colour.
    @location(7) @interpolate(flat, either) size_margin_base: vec4f,
    // A face has the rectangle of its points here instead, since its plane gives it its world points.
    @location(8) @interpolate(flat, either) world_and_caster: vec4f,
    @location(9) @interpolate(flat, either) world_axes: vec4f,
    // The corner of its dither pattern in the target, and the pixels of the grid for each texel.
    @location(10) @interpolate(flat, either) dither: vec4f,
    @location(11) @interpolate(flat, either) flash: vec4f,
    // The filter's box, except in perspective; and one over the size of the part that tiles.
    @location(12) @interpolate(flat, either) footprint_and_per_middle: vec4f,
    // In a space that has solids. `depth.wgsl` says what it holds.
    @location(13) @interpolate(flat, either) depth: vec4u,
}

// The fragment's input is global, because a user's `source(at)` has no other way to reach it.
var<private> quad: General;
// A scale and an offset from the frame to `art`, worked out once for all taps.
var<private> uv_from_pixel: vec4f;
// The point of a face under the pixel, from `draw.world_origin`.
var<private> face_point: vec3f;

// The quad's points, with its margin: left, top, right and bottom.
fn extent() -> vec4f {
    let margin = select(0.0, quad.size_margin_base.z, SHADED);
    return select(vec4(vec2(-margin), quad.size_margin_base.xy + margin), quad.world_and_caster, uses(FACE));
}

// A face may be one part of its frame, so it must not read past its own edges.
fn within_face(local: vec2f) -> vec2f {
    return select(local, clamp(local, extent().xy + 1e-3, extent().zw - 1e-3), uses(FACE));
}

// The world position of a point of the quad, measured from `draw.world_origin`.
fn world_at(local: vec2f) -> vec3f {
    if uses(FACE) {
        return face_point;
    }
    let offset = mat2x2(quad.world_axes.xy, quad.world_axes.zw) * local;
    return quad.world_and_caster.xyz + select(vec3(offset, 0.0), vec3(offset.x * draw.right, -offset.y), has(draw.flags, UPRIGHT));
}

fn middle_size(cel: vec4f, slices: vec4f) -> vec2f {
    return max(cel.zw - slices.xy - slices.zw, vec2(1.0));
}

// The frame's pixel at a whole point of the quad. Sliced edges keep their size, and the middle tiles.
fn frame_pixel(point: vec2f) -> vec2f {
    let at = clamp(point, vec2(0.0), quad.size_margin_base.xy - 1.0);
    if uses(BAKED) {
        return at;
    }
    let head = quad.slices.xy;
    let middle = middle_size(quad.cel, quad.slices);
    let repeats = max(floor_of_quotient((at - head) * quad.footprint_and_per_middle.zw, at - head, middle), vec2(0.0));
    let is_tail = at >= max(quad.size_margin_base.xy - quad.slices.zw, head);
    return min(at - select(repeats * middle, quad.size_margin_base.xy - quad.cel.zw, is_tail), quad.cel.zw - 1.0);
}

fn load(page: texture_2d<f32>, pixel: vec2f) -> vec4f {
    return textureLoad(page, clamp(vec2i(quad.cel.xy + pixel), vec2(0), vec2i(textureDimensions(page)) - 1), 0);
}

// One pixel of the frame, recoloured, as straight sRGB.
fn fetch(pixel: vec2f) -> vec4f {
    var color = textureSampleLevel(art, nearest, pixel * uv_from_pixel.xy + uv_from_pixel.zw, 0.0);
    if uses(BAKED) {
        return decoded(color);
    }
    if uses(RECOLORS) || SHADED {
        color *= vec4(unpacked_color(u32(quad.size_margin_base.w)).rgb, 1.0);
    }
    if uses(RECOLORS) {
        let levels = vec3u(color.rgb * 255.0 + 0.5);
        let key = levels.r | (levels.g << 8) | (levels.b << 16);
        for (var index = 0u; index < ((quad.style.y >> 4) & 4095); index++) {
            let swap = data((quad.style.z & 0xfffffff) + index);
            if swap.x == key {
                return vec4(unpacked_color(swap.y).rgb, color.a);
            }
        }
    }
    return color;
}

// A solid rectangle is one white texel, but to a shader it is a frame of its own size.
fn frame_size() -> vec2f {
    return select(quad.cel.zw, quad.size_margin_base.xy, has(quad.style.y, SOLID));
}

fn source(at: vec2f) -> vec4f {
    let color = fetch(clamp(floor(at), vec2(0.0), quad.cel.zw - 1.0));
    return select(vec4(0.0), color, color.a > 0.0 && all(at >= vec2(0.0)) && all(at < frame_size()));
}

// The colour at a point of the quad, as straight sRGB.
fn color_at(local: vec2f) -> vec4f {
    let point = floor(local);
    if !SHADED {
        return fetch(frame_pixel(point));
    }
    let beyond = point - clamp(point, vec2(0.0), quad.size_margin_base.xy - 1.0);
    let at = select(frame_pixel(point) + beyond, point, has(quad.style.y, SOLID)) + 0.5;
    let world = draw.world_origin + world_at(local);
    return saturate(user_shade(Pixel(source(at), at, frame_size(), world, draw.time, draw.output_scale)));
}

// The emission in linear light. A baked map is premultiplied by the art's alpha, and has its own alpha applied.
fn emission_at(local: vec2f) -> vec3f {
    let texel = load(emission_map, frame_pixel(floor(local)));
    if uses(BAKED) {
        return srgb_to_linear(straight(texel).rgb);
    }
    return srgb_to_linear(texel.rgb) * texel.a;
}

// The normal after flips and rotation, along right, down and towards the viewer. It is zero where there is none.
fn normal_at(local: vec2f) -> vec3f {
    let texel = load(normal_map, frame_pixel(floor(local)));
    let normal = 2.0 * select(texel.rgb, straight(texel).rgb, uses(BAKED)) - 1.0;
    let turned = mat2x2(normalize(quad.world_axes.xy), normalize(quad.world_axes.zw)) * vec2(normal.x, -normal.y);
    return select(vec3(0.0), normalize(vec3(turned, normal.z + 1e-6)), texel.a > 0.0 && any(texel.rgb > vec3(0.0)));
}

struct Sample {
    // Straight sRGB.
    color: vec4f,
    emission: vec3f,
    // The alpha of the most opaque texel that was averaged.
    peak_alpha: f32,
}

fn nearest_sample(local: vec2f) -> Sample {
    var emission = vec3(0.0);
    if uses(MAPS) {
        emission = emission_at(local);
    }
    return Sample(color_at(local), emission, 0.0);
}

// A sum of taps, each weighed by its share of a box's area.
struct Taps {
    // Premultiplied linear light.
    color: vec4f,
    emission: vec3f,
    area: f32,
    peak_alpha: f32,
}

fn with_tap(sum: Taps, tap: Sample, share: f32) -> Taps {
    let weight = share * tap.color.a;
    let color = sum.color + weight * vec4(srgb_to_linear(tap.color.rgb), 1.0);
    return Taps(color, sum.emission + weight * tap.emission, sum.area + share, max(sum.peak_alpha, tap.color.a));
}

// Sums a box that is no wider than a texel. With no loop, the four reads can overlap.
fn four_taps(low: vec2f, high: vec2f, least_share: f32) -> Taps {
    let first = floor(low);
    let second = select(first, first + 1.0, first + 1.0 < high);
    let edge = min(first + 1.0, high);
    let before = edge - low;
    let after = high - edge;
    let top_left = nearest_sample(first);
    let top_right = nearest_sample(vec2(second.x, first.y));
    let bottom_left = nearest_sample(vec2(first.x, second.y));
    let bottom_right = nearest_sample(second);
    var sum = with_tap(Taps(), top_left, max(before.x * before.y, least_share));
    sum = with_tap(sum, top_right, after.x * before.y);
    sum = with_tap(sum, bottom_left, before.x * after.y);
    return with_tap(sum, bottom_right, after.x * after.y);
}

fn many_taps(low: vec2f, high: vec2f, least_share: f32) -> Taps {
    // The stride is odd, so that a dither keeps both its colours, and fixed in the art, so that nothing sparkles.
    let stride = 2.0 * floor(0.5 * ceil((high - low) * PER_TAP)) + 1.0;
    let first = floor_div(low, stride) * stride;
    var sum = Taps();
    var corner = first;
    loop {
        let sides = max(min(corner + stride, high) - max(corner, low), vec2(0.0));
        // Without a shader, `frame_pixel` does the clamping.
        let centre = corner + stride / 2.0;
        let local = select(centre, clamp(centre, extent().xy + 0.5, extent().zw - 0.5), SHADED);
        sum = with_tap(sum, nearest_sample(local), max(sides.x * sides.y, least_share));
        continuing {
            corner.x += stride.x;
            corner = select(corner, vec2(first.x, corner.y + stride.y), corner.x >= high.x);
            break if !(corner.y < high.y);
        }
    }
    return sum;
}

// The average in linear light over a box of the art. Beyond a soft quad's edge is nothing. A hard
// quad's box stops at the edge.
fn average(local: vec2f, footprint: vec2f, soft: bool) -> Sample {
    let box = vec4(local - footprint / 2.0, local + footprint / 2.0);
    let low = clamp(box.xy, extent().xy, extent().zw);
    let high = clamp(box.zw, extent().xy, extent().zw);
    // A box with no area still has its one tap, with a weight of next to nothing.
    let least_share = select(1e-15, 0.0, soft);
    var sum: Taps;
    if uses(MAGNIFIED) {
        sum = four_taps(low, high, least_share);
    } else {
        sum = many_taps(low, high, least_share);
    }
    // The box is rounded as the shares were, so opaque art has an alpha of exactly 1.
    let alpha = sum.color.a / select(sum.area, max((box.z - box.x) * (box.w - box.y), 1e-20), soft);
    let per_weight = 1.0 / max(sum.color.a, 1e-20);
    let color = vec4(linear_to_srgb(sum.color.rgb * per_weight), min(alpha, sum.peak_alpha));
    return Sample(color, sum.emission * per_weight, sum.peak_alpha);
}
