struct Params { amount: f32 }

fn shade(pixel: Pixel) -> vec4f {
    return mix(pixel.color, grain(pixel.at), params.amount * pixel.color.a);
}
