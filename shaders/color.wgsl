// The colour maths that both passes share. It is put in front of each of them.

// Whether sprites mix in linear light. Their textures are then sRGB formats, and read as light.
override LINEAR: bool = false;

// The two sRGB curves as minimax polynomials, each within a fifteenth of a level. They cost a GPU
// about what `pow` does, and a software driver half as much.
fn to_light(srgb: vec3f) -> vec3f {
    let s = srgb;
    let curve = 0.0009209 + s * (0.0326042 + s * (0.5208528 + s * (0.6615093 + s * (-0.2987934 + s * 0.0829062))));
    return select(curve, srgb * (1.0 / 12.92), srgb <= vec3(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    let root = sqrt(sqrt(light));
    let curve = -0.0723186 + root * (0.2595419 + root * (0.9451025 - root * 0.1323258));
    return select(curve, light * 12.92, light <= vec3(0.0031308));
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, color.a);
}

// Added light has colour without alpha, so it is given the least alpha that can carry it.
fn straight(color: vec4f) -> vec4f {
    let alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(min(color.rgb / max(alpha, 1e-9), vec3(1.0)), min(alpha, 1.0));
}
