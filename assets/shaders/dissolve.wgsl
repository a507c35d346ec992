// Burns the art away in patches, with a glowing edge.
struct Params {
    amount: f32, // 0 is whole and 1 is gone
    period: f32, // seconds in which it goes and comes back by itself, or 0 to use `amount`
    edge: vec4f, // the colour of the edge
}

// An integer hash gives the same pattern on every GPU, which `fract(sin(x))` does not.
fn random(cell: vec2f) -> f32 {
    let at = vec2u(vec2i(floor(cell)));
    var bits = (at.x * 0x9e3779b1u) ^ (at.y * 0x85ebca77u) ^ 0x5bd1e995u;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    return f32(bits >> 16u) / 65536.0;
}

fn shade(pixel: Pixel) -> vec4f {
    var amount = params.amount;
    if params.period > 0.0 {
        amount = 1.0 - abs(2.0 * fract(pixel.time / params.period) - 1.0);
    }
    let fuel = 0.7 * random(pixel.at / 3.0) + 0.3 * random(pixel.at);
    let left = fuel + 0.1 - 1.1 * amount;
    if left < 0.0 {
        return vec4f(0.0);
    }
    let glow = select(0.0, params.edge.a, left < 0.1);
    return vec4f(mix(pixel.color.rgb, params.edge.rgb, glow), pixel.color.a);
}
