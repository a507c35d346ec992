// The colour maths that both passes share. It is put in front of each of them.

// Whether sprites mix in linear light. Their textures are then sRGB formats, and read as light.
override LINEAR: bool = false;

fn to_light(srgb: vec3f) -> vec3f {
    return select(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, srgb <= vec3(0.04045));
}

fn to_srgb(light: vec3f) -> vec3f {
    return select(1.055 * pow(max(light, vec3(1e-9)), vec3(1.0 / 2.4)) - 0.055, light * 12.92, light <= vec3(0.0031308));
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, color.a);
}

// Added light has colour without alpha, so it is given the least alpha that can carry it.
fn straight(color: vec4f) -> vec4f {
    let alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4(min(color.rgb / max(alpha, 1e-9), vec3(1.0)), min(alpha, 1.0));
}
