// What every pass shares. The upper-case constants that no file declares, and the functions `uses` and
// `lighting_has` that test them, are generated from the pipeline's key. `src/gpu/pipelines` explains each.
//
// There are no vertex buffers. The vertex stage reads records from `frame_data`, which stands in
// for the storage buffer that WebGL2 lacks. The instance index is a draw's first record.
//
// Hot loops test at their end. A software driver runs the body of a `for` once more with every lane off.
// No loop ends on a uniform, for which Mesa's software driver would compile the shader again in every frame.

@group(0) @binding(2) var frame_data: texture_2d<u32>;

const DATA_WIDTH = 2048u;

fn data(index: u32) -> vec4u {
    return textureLoad(frame_data, vec2(index % DATA_WIDTH, index / DATA_WIDTH), 0);
}

fn floats(index: u32) -> vec4f {
    return bitcast<vec4f>(data(index));
}

// Added to a point before it is floored, in texels. It is `Plane::TIE_BREAK`, which says why.
const TIE_BREAK = 1.0 / 4096.0;

// floor(x / divisor), from a quotient that may be a little off. A graphics card may divide 2.5 ULP off, which
// is enough to floor a tie the wrong way, but it rounds a product exactly.
fn floor_of_quotient(quotient: vec2f, x: vec2f, divisor: vec2f) -> vec2f {
    let nearest = floor(quotient + 0.5);
    return nearest - select(vec2(0.0), vec2(1.0), nearest * divisor > x);
}

fn floor_div(x: vec2f, divisor: vec2f) -> vec2f {
    return floor_of_quotient(x / divisor, x, divisor);
}

// The pixel of a grid that holds a point, where each pixel is `side` wide. It breaks ties as the upscale does.
fn grid_pixel(point: vec2f, side: vec2f) -> vec2f {
    return floor_div(point + TIE_BREAK * side, side);
}

// Corners are numbered 0 to 3, along rows.
fn corner_of(number: u32) -> vec2f {
    return vec2f(vec2(number, number >> 1) & vec2(1u));
}

// A corner of a rectangle, `(left, top, right, bottom)`, that is drawn as six vertices.
fn rect_corner(rect: vec4f, vertex: u32) -> vec2f {
    return select(rect.xy, rect.zw, corner_of(0x312210u >> (4 * (vertex % 6))) > vec2(0.0));
}

// `viewport` is an origin and a size.
fn clip_from_pixel(pixel: vec2f, viewport: vec4f) -> vec4f {
    return vec4(((pixel - viewport.xy) / viewport.zw - 0.5) * vec2(2.0, -2.0), 0.0, 1.0);
}

struct Fragment {
    @location(0) color: vec4f,
    // Only with DITHER: red is the pattern's threshold, premultiplied by an alpha of 0 or 1.
    @location(1) threshold: vec4f,
}
