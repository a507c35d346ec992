// An output effect: diamonds grow from left to right until they cover the picture.
struct Params {
    amount: f32, // 0 shows all of the picture and 1 hides it
    period: f32, // it closes and opens by itself at the end of this many seconds; 0 uses `amount`
    color: vec3f,
}

const DIAMOND = 16.0;

fn shade(pixel: Pixel) -> vec4f {
    var amount = params.amount;
    if params.period > 0.0 {
        amount = 1.0 - abs(pixel.time % params.period - (params.period - 1.0));
    }
    // `at` is in output pixels, and the edges should be on the grid of design pixels.
    let at = floor(pixel.at / pixel.scale) + 0.5;
    let from_center = abs(fract(at / DIAMOND) - 0.5);
    let turn = 0.5 * (from_center.x + from_center.y + min(at.x * pixel.scale / pixel.size.x, 1.0));
    return select(pixel.color, vec4f(params.color, 1.0), turn < amount);
}
