// A separable Gaussian blur of what glows. The first pass blurs across, into 16 bits of linear light. The
// second blurs down, and adds the result to the picture.
//
// Every texel of the grid is read, with no smaller copy of the picture, so the glow is the same wherever
// the camera is. It is cheap because only the rectangles near something that glows are drawn.

struct GlowDraw {
    // The left, top, right and bottom of what is read. A tap beyond them reads the edge, which is dark or out of reach.
    bounds: vec4f,
    // The blur's texel `t` is at `origin + step * t`: in `glowing` for the first pass, and in the target for the second.
    origin: vec2f,
    target_size: vec2f,
    step: f32,
    // The number of taps to each side.
    reach: f32,
    // The tap at a distance of n weighs `gain * falloff^(n^2)`.
    falloff: f32,
    gain: f32,
}

@group(0) @binding(0) var<uniform> draw: GlowDraw;
@group(1) @binding(0) var glowing: texture_2d<f32>;
// A copy of the picture, or one transparent texel if the glow has a plane of its own.
@group(1) @binding(2) var backdrop: texture_2d<f32>;
@group(1) @binding(6) var blurred_across: texture_2d<u32>;

struct Blur {
    @builtin(position) position: vec4f,
    // This ends a loop, so it is not read as a uniform. `common/frame.wgsl` says why.
    @location(0) reach: f32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) first: u32) -> Blur {
    let rect = floats(first + index / 4);
    let corner = select(rect.xy, rect.zw, corner_of(index) > vec2(0.0));
    return Blur(clip_from_pixel(corner, vec4(vec2(0.0), draw.target_size)), draw.reach);
}

// The linear light at a point of whichever texture this pass reads.
fn tap(at: vec2f) -> vec3f {
    let texel = vec2i(clamp(at, draw.bounds.xy, draw.bounds.zw - 0.5));
    if DOWN {
        return vec3f(textureLoad(blurred_across, texel, 0).rgb) * (1.0 / 65535.0);
    }
    let color = textureLoad(glowing, texel, 0).rgb;
    return select(srgb_to_linear(color), color, LINEAR);
}

fn blurred(centre: vec2f, stride: vec2f, reach: f32) -> vec3f {
    var sum = tap(centre);
    // Each weight is the last one times `ratio`, since (n + 1)^2 = n^2 + 2 n + 1.
    var weight = 1.0;
    var ratio = draw.falloff;
    var distance = 1.0;
    loop {
        weight *= ratio;
        sum += weight * (tap(centre - distance * stride) + tap(centre + distance * stride));
        continuing {
            ratio *= draw.falloff * draw.falloff;
            distance += 1.0;
            break if distance > reach + 0.5;
        }
    }
    return sum * draw.gain;
}

@fragment
fn across(in: Blur) -> @location(0) vec4u {
    let light = blurred(draw.origin + draw.step * in.position.xy, vec2(draw.step, 0.0), in.reach);
    return vec4(vec3u(saturate(light) * 65535.0 + 0.5), 0);
}

@fragment
fn down(in: Blur) -> Fragment {
    let light = saturate(blurred(grid_pixel(in.position.xy - draw.origin, vec2(draw.step)) + 0.5, vec2(0.0, 1.0), in.reach));
    let color = select(linear_to_srgb(light), light, LINEAR);
    let under = textureLoad(backdrop, min(vec2u(in.position.xy), textureDimensions(backdrop) - 1), 0);
    return Fragment(blended(ADD_LIGHT, vec4(color, max(max(color.r, color.g), color.b)), under), vec4(0.0));
}
