// Conversions between colour spaces. The *blending space* is linear if LINEAR, and otherwise sRGB.

// The two sRGB curves as minimax polynomials, each within a fifteenth of a level. They cost a GPU
// about what `pow` does, and a software driver half as much. Their terms are grouped to be computed side by side.
fn srgb_to_linear(srgb: vec3f) -> vec3f {
    let square = srgb * srgb;
    let upper = (0.5208528 + srgb * 0.6615093) + square * (-0.2987934 + srgb * 0.0829062);
    let curve = (0.0009209 + srgb * 0.0326042) + square * upper;
    return select(curve, srgb * (1.0 / 12.92), srgb <= vec3(0.04045));
}

fn linear_to_srgb(linear: vec3f) -> vec3f {
    let root = sqrt(linear);
    let curve = (-0.0723186 + root * 0.9451025) + sqrt(root) * (0.2595419 - root * 0.1323258);
    return select(curve, linear * 12.92, linear <= vec3(0.0031308));
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, color.a);
}

// Additive blending leaves colour without alpha, so alpha is raised to the largest channel.
fn straight(color: vec4f) -> vec4f {
    let alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(min(color.rgb * (1.0 / max(alpha, 1e-9)), vec3(1.0)), min(alpha, 1.0));
}

// From what a render target holds, premultiplied in the blending space, to straight sRGB.
fn decoded(stored: vec4f) -> vec4f {
    let color = straight(stored);
    return vec4(select(color.rgb, linear_to_srgb(color.rgb), LINEAR), color.a);
}

// From straight sRGB to what a render target holds.
fn encoded(srgb: vec4f) -> vec4f {
    return premultiplied(vec4(select(srgb.rgb, srgb_to_linear(srgb.rgb), LINEAR), srgb.a));
}

// From a straight colour to what the final target takes.
fn for_target(color: vec4f, is_linear: bool) -> vec4f {
    var rgb = color.rgb;
    if TARGET_LINEAR && !is_linear {
        rgb = srgb_to_linear(rgb);
    } else if is_linear && !TARGET_LINEAR {
        rgb = linear_to_srgb(rgb);
    }
    return vec4(rgb * select(color.a, 1.0, TARGET_STRAIGHT), color.a);
}

fn unpacked_color(bytes: u32) -> vec4f {
    return vec4f((vec4(bytes) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
}
