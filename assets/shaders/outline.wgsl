// Draws a line around the art. Give the shader a `margin` of at least `width`.
struct Params {
    color: vec4f,
    width: i32, // pixels, from 1 to 4
}

fn shade(pixel: Pixel) -> vec4f {
    if pixel.color.a > 0.0 {
        return pixel.color;
    }
    // Look for art within `width` steps along the axes, which leaves the corners round.
    let width = clamp(params.width, 1, 4);
    var near = 0.0;
    for (var y = -width; y <= width; y++) {
        for (var x = abs(y) - width; x <= width - abs(y); x++) {
            near = max(near, source(pixel.at + vec2f(f32(x), f32(y))).a);
        }
    }
    return vec4f(params.color.rgb, params.color.a * near);
}
