// Sways a plant from side to side while its foot stays still. Give the shader a `margin` of `reach`.
struct Params {
    reach: f32, // pixels by which the top moves each way
    speed: f32, // sways a second
}

const TAU = 6.2831853;

fn shade(pixel: Pixel) -> vec4f {
    let height = saturate(1.0 - pixel.at.y / pixel.size.y);
    // The phase comes from the art's left edge, so that a row moves as one and neighbours differ.
    let left = pixel.world.x - pixel.at.x;
    let sway = sin(TAU * params.speed * pixel.time - left / 24.0);
    return source(pixel.at - vec2f(round(params.reach * height * height * sway), 0.0));
}
