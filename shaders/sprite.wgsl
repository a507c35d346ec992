// Draws quads on a plane. The vertex stage snaps each quad's pivot, never its corners, so a sprite
// moves as a whole. Texels come only from the quad's own cel, so nothing
// bleeds in from its neighbours in the atlas.
//
// There is no vertex buffer. An instance is a batch of quads: its index is the batch's first record
// in `records`, and every four vertices move on by one quad.

// How art is read. The values are those of `Sampling`.
override SAMPLING: u32 = 0;
const NEAREST = 0u;
const CRISP = 1u;
const SMOOTH = 3u;
// Whether the quads lie on the ground in perspective, rather than on the grid.
override PERSPECTIVE: bool = false;
// Whether `art` is a baked piece of ground, premultiplied and in the blending space.
override BAKED: bool = false;
// Whether shadows and reflections fall on the quads.
override RECEIVES: bool = false;
// Whether every texel is opaque or empty, so that nothing needs blending.
override CUTOUT: bool = false;
// Whether a styled quad is just its tint, up to the scissor.
override FILLS: bool = false;

struct Canvas {
    clip_from_ground: mat4x4f,
    // A grid point is at `origin + scale * point` in the texture.
    scale: vec2f,
    origin: vec2f,
    texture_size: vec2f,
    // Where the top left texel of `shadows` and `mirrored` lies in the texture.
    overlay_origin: vec2f,
    reflection: f32,
    // 1 to draw the shadows alone.
    backdrop: f32,
    unused: vec2f,
}

// The record of a quad that is only moved. Each pair of whole numbers is packed as x + 4096 y.
struct PlainQuad {
    at: vec2f,
    cel_origin: f32,
    cel_size: f32,
}

// The record of any other quad. Its point p lands on snap(at) + shift + axes * p.
struct StyledQuad {
    at: vec2f,
    shift: vec2f,
    axes: vec4f,
    // Origin and size.
    cel: vec4f,
    // Left, top, right and bottom.
    slices: vec4f,
    tint: vec4f,
    flash: vec4f,
    size: vec2f,
    height: f32,
    flags: f32,
}

const STYLED_RECORDS = 7u;
const SOFT = 1u;
const ADDS = 2u;

const RECORDS_PER_ROW = 2048u;
const PAGE_SIDE = 2048.0;
// Off the pixel's centre by a hair, so that no ordinary scale or angle samples a texel's edge.
const SAMPLE_BIAS = vec2(1.0 / 512.0, 1.0 / 768.0);
// Along each axis. A larger footprint reads every n-th texel.
const MOST_TAPS = 8.0;

@group(0) @binding(0) var<uniform> canvas: Canvas;
@group(0) @binding(1) var records: texture_2d<f32>;
@group(1) @binding(0) var art: texture_2d<f32>;
@group(1) @binding(1) var nearest: sampler;
@group(2) @binding(0) var shadows: texture_2d<f32>;
@group(3) @binding(0) var mirrored: texture_2d<f32>;

fn snap(point: vec2f) -> vec2f {
    return floor(point + 0.5);
}

fn record(index: u32) -> vec4f {
    return textureLoad(records, vec2(index % RECORDS_PER_ROW, index / RECORDS_PER_ROW), 0);
}

fn corner_of(vertex: u32) -> vec2f {
    return vec2f(vec2(vertex, vertex >> 1) & vec2(1u));
}

fn clip_from_texel(texel: vec2f) -> vec4f {
    return vec4((texel / canvas.texture_size - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}

// Takes a straight sRGB colour to what is blended: premultiplied, with any shadow and reflection on it.
fn finish(srgb: vec4f, position: vec2f) -> vec4f {
    var color = srgb.rgb;
    if LINEAR {
        color = to_light(color);
    }
    if RECEIVES {
        let texel = vec2i(position - canvas.overlay_origin);
        let last = vec2i(textureDimensions(mirrored)) - 1;
        let image = textureLoad(mirrored, min(texel, last), 0) * canvas.reflection;
        let shadow = textureLoad(shadows, min(texel, vec2i(textureDimensions(shadows)) - 1), 0);
        if canvas.backdrop > 0.0 {
            return shadow;
        }
        color = shadow.rgb + (1.0 - shadow.a) * (image.rgb + (1.0 - image.a) * color);
    }
    return premultiplied(vec4(color, srgb.a));
}

struct Plain {
    @builtin(position) position: vec4f,
    // Pixels fall on the centres of texels, half a texel from any that is not the cel's.
    @location(0) uv: vec2f,
}

fn unpacked(pair: f32) -> vec2f {
    return vec2f(vec2(u32(pair) % 4096, u32(pair) / 4096));
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Plain {
    let packed = record(first + vertex / 4);
    let quad = PlainQuad(packed.xy, packed.z, packed.w);
    let corner = corner_of(vertex) * unpacked(quad.cel_size);
    return Plain(clip_from_texel(canvas.origin + snap(quad.at) + corner), (unpacked(quad.cel_origin) + corner) / PAGE_SIDE);
}

@fragment
fn plain_fragment(in: Plain) -> @location(0) vec4f {
    let color = textureSampleLevel(art, nearest, in.uv, 0.0);
    if CUTOUT && color.a < 0.5 {
        discard;
    }
    return finish(vec4(color.rgb, select(color.a, 1.0, CUTOUT)), in.position.xy);
}

struct Styled {
    @builtin(position) position: vec4f,
    // In perspective, the point of the art. Elsewhere that is worked out from the pixel's own
    // position, which no rasteriser rounds, so the camera moves the picture and changes nothing in it.
    @location(0) local: vec2f,
    @location(1) @interpolate(flat, either) pivot_and_shift: vec4f,
    @location(2) @interpolate(flat, either) inverse_axes: vec4f,
    @location(3) @interpolate(flat, either) cel: vec4f,
    @location(4) @interpolate(flat, either) slices: vec4f,
    @location(5) @interpolate(flat, either) tint: vec4f,
    @location(6) @interpolate(flat, either) flash: vec4f,
    @location(7) @interpolate(flat, either) size_and_flags: vec3f,
}

@vertex
fn styled_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Styled {
    let index = first + vertex / 4 * STYLED_RECORDS;
    let head = record(index);
    let tail = record(index + 6);
    let quad = StyledQuad(
        head.xy, head.zw, record(index + 1), record(index + 2), record(index + 3), record(index + 4), record(index + 5),
        tail.xy, tail.z, tail.w,
    );
    var out = Styled(vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), quad.cel, quad.slices, quad.tint, quad.flash, vec3(quad.size, quad.flags));

    if PERSPECTIVE {
        out.local = corner_of(vertex) * quad.size;
        let ground = snap(quad.at) + quad.shift + mat2x2(quad.axes.xy, quad.axes.zw) * out.local;
        out.position = canvas.clip_from_ground * vec4(ground, quad.height, 1.0);
        return out;
    }

    let pivot = canvas.origin + canvas.scale * snap(quad.at);
    let shift = canvas.scale * quad.shift;
    let across = canvas.scale * quad.axes.xy;
    let down = canvas.scale * quad.axes.zw;
    out.pivot_and_shift = vec4(pivot, shift);
    out.inverse_axes = vec4(down.y, -across.y, -down.x, across.x) / (across.x * down.y - across.y * down.x);

    // A box around the quad and its filter. The fragment stage finds the true edge.
    let half = (abs(across) * quad.size.x + abs(down) * quad.size.y) / 2.0;
    let centre = pivot + shift + (across * quad.size.x + down * quad.size.y) / 2.0;
    let filter_reach = select(vec2(0.25), 1.0 + abs(across) + abs(down), SAMPLING > CRISP);
    let texel = centre + (2.0 * corner_of(vertex) - 1.0) * (half + filter_reach);
    out.position = clip_from_texel(clamp(texel, vec2(0.0), canvas.texture_size));
    return out;
}

// The texel of `art` at a whole point of the quad. Sliced edges keep their size, and the middle tiles.
fn texel_at(in: Styled, point: vec2f) -> vec2i {
    let at = clamp(point, vec2(0.0), in.size_and_flags.xy - 1.0);
    let head = in.slices.xy;
    let middle = max(in.cel.zw - head - in.slices.zw, vec2(1.0));
    let tiled = min(at - middle * floor((at - head + 0.5) / middle), in.cel.zw - 1.0);
    let from_end = in.size_and_flags.xy - at;
    return vec2i(in.cel.xy + select(select(tiled, in.cel.zw - from_end, from_end <= in.slices.zw), at, at < head));
}

// Straight sRGB.
fn fetch(texel: vec2i) -> vec4f {
    let color = textureLoad(art, clamp(texel, vec2(0), vec2i(textureDimensions(art)) - 1), 0);
    if !BAKED {
        return color;
    }
    let baked = straight(color);
    return vec4(select(baked.rgb, to_srgb(baked.rgb), LINEAR), baked.a);
}

// The average in linear light over a box of the art, as straight sRGB, and the alpha of its most
// opaque texel. Beyond a soft quad's edge is nothing. A hard quad's box stops at the edge.
struct Average {
    color: vec4f,
    peak_alpha: f32,
}

fn average(in: Styled, local: vec2f, footprint: vec2f, soft: bool) -> Average {
    let low = clamp(local - footprint / 2.0, vec2(0.0), in.size_and_flags.xy);
    let high = clamp(local + footprint / 2.0, vec2(0.0), in.size_and_flags.xy);
    // Odd, so that a dither keeps both its colours, and fixed in the art, so that nothing sparkles.
    let stride = 2.0 * floor(ceil((high - low) / MOST_TAPS) / 2.0) + 1.0;
    let first = floor(low / stride) * stride;
    var sum = vec4(0.0);
    var area = 0.0;
    var peak_alpha = 0.0;
    for (var y = first.y; y < high.y; y += stride.y) {
        for (var x = first.x; x < high.x; x += stride.x) {
            let share = min(vec2(x, y) + stride, high) - max(vec2(x, y), low);
            let color = fetch(texel_at(in, vec2(x, y) + floor(stride / 2.0)));
            sum += share.x * share.y * premultiplied(vec4(to_light(color.rgb), color.a));
            area += share.x * share.y;
            peak_alpha = max(peak_alpha, color.a);
        }
    }
    if area == 0.0 && !soft {
        return Average(fetch(texel_at(in, floor(local))), 0.0);
    }
    let alpha = sum.a / select(area, footprint.x * footprint.y, soft);
    return Average(vec4(to_srgb(sum.rgb / max(sum.a, 1e-20)), min(alpha, peak_alpha)), peak_alpha);
}

// An antialiased edge that is blended in sRGB would be a dark outline. This bends its coverage so
// that white on black and black on white both come out as they would in linear light.
fn as_if_in_light(coverage: f32, color: vec3f) -> f32 {
    let bent = to_srgb(vec3(coverage, 1.0 - coverage, 0.0));
    return mix(1.0 - bent.y, bent.x, dot(color, vec3(0.2126, 0.7152, 0.0722)));
}

@fragment
fn styled_fragment(in: Styled) -> @location(0) vec4f {
    if FILLS {
        return finish(in.tint, in.position.xy);
    }
    var local = in.local;
    var per_pixel = mat2x2(dpdx(in.local), dpdy(in.local));
    var inside = true;
    if !PERSPECTIVE {
        let bias = select(vec2(0.0), SAMPLE_BIAS, SAMPLING <= CRISP);
        per_pixel = mat2x2(in.inverse_axes.xy, in.inverse_axes.zw);
        local = per_pixel * (in.position.xy - in.pivot_and_shift.xy - in.pivot_and_shift.zw + SAMPLE_BIAS);
        // Neighbours overlap by a rounding error, rather than part by one.
        inside = all(local >= vec2(-1e-4)) && all(local < in.size_and_flags.xy + 1e-4);
        local -= per_pixel * (SAMPLE_BIAS - bias);
    }
    let flags = u32(in.size_and_flags.z);
    let soft = SAMPLING > CRISP && !PERSPECTIVE && (flags & SOFT) != 0;

    // An image too large for one texture is drawn once for each piece, and each keeps to its own texels.
    let texel = texel_at(in, floor(local));
    if !(inside || soft) || any(texel < vec2(0)) || any(texel >= vec2i(textureDimensions(art))) {
        return vec4(0.0);
    }

    var sampled = Average(vec4(0.0), 0.0);
    if SAMPLING == NEAREST {
        sampled.color = fetch(texel);
    } else {
        var footprint = sqrt(per_pixel[0] * per_pixel[0] + per_pixel[1] * per_pixel[1]);
        if SAMPLING == CRISP {
            footprint = clamp(2.0 * (footprint - 1.0), vec2(0.0), footprint);
        } else if SAMPLING == SMOOTH {
            footprint = max(footprint, vec2(1.0));
        }
        sampled = average(in, local, max(footprint, vec2(1e-3)), soft);
    }

    var color = sampled.color;
    color = vec4(mix(color.rgb * in.tint.rgb, in.flash.rgb, in.flash.a), color.a);
    if !LINEAR && color.a < sampled.peak_alpha {
        color.a = sampled.peak_alpha * as_if_in_light(color.a / sampled.peak_alpha, color.rgb);
    }
    let blended = finish(vec4(color.rgb, color.a * in.tint.a), in.position.xy);
    return vec4(blended.rgb, select(blended.a, 0.0, (flags & ADDS) != 0));
}
