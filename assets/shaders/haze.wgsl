// A world effect: hot air shimmers as it rises. Give the shader a `margin` of `reach`.
struct Params {
    reach: f32,    // pixels by which the picture moves each way
    center: vec2f, // the world point where it is hottest
    radius: f32,   // the distance at which it has faded, or 0 for everywhere
}

fn shade(pixel: Pixel) -> vec4f {
    let at = pixel.world.xy;
    var heat = 1.0;
    if params.radius > 0.0 {
        heat = 1.0 - smoothstep(0.5, 1.0, distance(at, params.center) / params.radius);
    }
    // Two waves of unrelated lengths do not repeat in a way that shows.
    let wave = sin(0.9 * at.y + 7.0 * pixel.time + sin(0.2 * at.x)) + sin(0.37 * at.y + 0.11 * at.x + 4.0 * pixel.time);
    return source(pixel.at + vec2f(round(0.5 * params.reach * heat * wave), 0.0));
}
