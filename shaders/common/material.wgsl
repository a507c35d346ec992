// What a user's shader may use. The file that comes with it defines `source` and `material_0` to `material_3`.

struct Pixel {
    color: vec4f,
    at: vec2f,
    size: vec2f,
    world: vec3f,
    time: f32,
    scale: f32,
}

// The shader's index in the frame, and the first texel of this item's values.
var<private> material: vec2u;

fn shader_param(index: u32) -> vec4u {
    return data(material.y + index);
}

// The frame's data starts with four rectangles for each shader: where its textures are in the atlas.
fn shader_texture(slot: u32, at: vec2f) -> vec4f {
    let rect = floats(4 * material.x + slot);
    let texel = vec2i(rect.xy + clamp(floor(at) - rect.zw * floor_div(floor(at), rect.zw), vec2(0.0), rect.zw - 1.0));
    switch slot {
        case 0u: { return textureLoad(material_0, texel, 0); }
        case 1u: { return textureLoad(material_1, texel, 0); }
        case 2u: { return textureLoad(material_2, texel, 0); }
        default: { return textureLoad(material_3, texel, 0); }
    }
}
