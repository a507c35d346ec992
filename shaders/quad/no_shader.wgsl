// Stands in for a user's shader.

fn user_load_params() {}

fn user_shade(pixel: Pixel) -> vec4f {
    return pixel.color;
}
