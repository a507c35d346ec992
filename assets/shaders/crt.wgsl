// An output effect: the scan lines, phosphor stripes and curved glass of a cathode-ray tube.
struct Params {
    lines: f32, // how dark the gaps between scan lines are, from 0 to 1
    mask: f32,  // how strong the red, green and blue stripes are, from 0 to 1
    curve: f32, // how far the corners bend in: 0 is flat, and 0.05 is much
}

const TAU = 6.2831853;

fn shade(pixel: Pixel) -> vec4f {
    let from_center = 2.0 * pixel.at / pixel.size - 1.0;
    let bent = from_center * (1.0 + params.curve * from_center.yx * from_center.yx);
    if any(abs(bent) > vec2f(1.0)) {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    let color = source(pixel.at + 0.5 * (bent - from_center) * pixel.size);

    // One line for each row of design pixels. They stay straight, since bent ones would show moire.
    let gap = 0.5 + 0.5 * cos(TAU * (pixel.at.y - 0.5) / max(round(pixel.scale), 2.0));
    var stripe = vec3f(1.0 - params.mask / 3.0);
    stripe[u32(pixel.at.x) % 3u] += params.mask;
    return vec4f(color.rgb * stripe * (1.0 + params.lines * (0.25 - gap)), color.a);
}
