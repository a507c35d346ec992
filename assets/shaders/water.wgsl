// Ripples rows from side to side. As a world effect, it is a pool below a line or a view under water.
struct Params {
    reach: f32,      // pixels by which a row moves each way
    wavelength: f32, // rows from one crest to the next
    speed: f32,      // crests a second
    surface: f32,    // the world's y at which the water starts
    tint: vec4f,     // the water's colour, mixed in by its alpha
}

const TAU = 6.2831853;

fn shade(pixel: Pixel) -> vec4f {
    let depth = pixel.world.y - params.surface;
    if depth < 0.0 {
        return pixel.color;
    }
    // The waves go by the world's y, so they stay in place as the camera moves.
    let wave = sin(TAU * (depth / max(params.wavelength, 1.0) - params.speed * pixel.time));
    let color = source(pixel.at + vec2f(round(params.reach * wave), 0.0));
    return vec4f(mix(color.rgb, params.tint.rgb, params.tint.a), color.a);
}
