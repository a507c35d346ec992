// Reduces a colour to the palette, by the tables that `palette_tables.rs` builds and describes.

const PALETTE_HASH_SLOTS = 65536u;

// Björn Ottosson's Oklab is these two matrices, with a cube root between them.
const LMS_FROM_LINEAR = mat3x3f(
    0.41222147, 0.21190350, 0.08830246,
    0.53633254, 0.68069955, 0.28171884,
    0.05144599, 0.10739696, 0.62997870,
);
const OKLAB_FROM_LMS = mat3x3f(
    0.21045426, 1.97799850, 0.02590404,
    0.79361779, -2.42859221, 0.78277177,
    -0.00407205, 0.45059371, -0.80867577,
);

// Their product, with chroma scaled by 1/3: the space in which dither patterns are mixed.
const MIXING_FROM_LINEAR = mat3x3f(
    0.254565, 0.113512, 0.035047,
    0.651942, -0.155112, 0.106302,
    0.093494, 0.041600, -0.141350,
);

fn palette_texel(index: u32) -> vec4f {
    return textureLoad(palette_tables, vec2(index & 1023u, index >> 10u), 0);
}

// `threshold`, between 0 and 1, is the pixel's place in the dither pattern.
fn quantize(srgb: vec3f, threshold: f32) -> vec3f {
    let color = saturate(srgb);
    var found: vec4f;
    if MIXES {
        found = palette_dithered(color, threshold);
    } else {
        found = palette_nearest(color);
    }

    // A cell may hold several palette colours, so a perfect hash finds those. Its seed is in alpha.
    let levels = vec4u(vec4(color, found.a) * 255.0 + 0.5);
    let key = levels.r | (levels.g << 8u) | (levels.b << 16u);
    let exact = palette_texel((key * 0x9e3779b1u * (2u * levels.a + 1u)) >> 16u).rgb;
    return select(found.rgb, exact, all(vec3u(exact * 255.0 + 0.5) == levels.rgb));
}

fn palette_nearest(srgb: vec3f) -> vec4f {
    let lms = max(LMS_FROM_LINEAR * srgb_to_linear(srgb), vec3(1e-12));
    let lab = OKLAB_FROM_LMS * pow(lms, vec3(1.0 / 3.0));
    let cell = vec3u(lab * 100.0 + vec3(0.5, 24.5, 32.5));
    return palette_texel(PALETTE_HASH_SLOTS + cell.x + 101u * (cell.y + 53u * cell.z));
}

// The cell has four colours, dark to light, and the weights that mix to its centre. Coordinate descent
// corrects the weights to this very colour, so a gradient has no steps where cells meet.
fn palette_dithered(srgb: vec3f, threshold: f32) -> vec4f {
    let cell = vec3u((srgb + sqrt(srgb)) * (47.0 / 2.0) + 0.5);
    let first = PALETTE_HASH_SLOTS + 4u * (cell.x + 48u * (cell.y + 48u * cell.z));
    let a = palette_texel(first);
    let b = palette_texel(first + 1u);
    let c = palette_texel(first + 2u);
    let d = palette_texel(first + 3u);

    let points = mat4x3f(palette_point(a.rgb), palette_point(b.rgb), palette_point(c.rgb), palette_point(d.rgb));
    let weights = vec4(a.a, b.a, c.a, max(1.0 - a.a - b.a - c.a, 0.0));
    var blend = PaletteBlend(weights, palette_point(srgb) - points * weights);
    palette_sweep(&blend, points);
    palette_sweep(&blend, points);

    let w = blend.weights;
    let darker = select(b.rgb, a.rgb, threshold < w.x);
    let lighter = select(d.rgb, c.rgb, threshold < w.x + w.y + w.z);
    return vec4(select(lighter, darker, threshold < w.x + w.y), d.a);
}

fn palette_point(srgb: vec3f) -> vec3f {
    return MIXING_FROM_LINEAR * srgb_to_linear(srgb);
}

struct PaletteBlend {
    weights: vec4f,
    // From the weighted mean to the colour that is wanted.
    error: vec3f,
}

// One step along each edge of the tetrahedron.
fn palette_sweep(blend: ptr<function, PaletteBlend>, points: mat4x3f) {
    palette_shift(blend, points[1] - points[0], vec4(-1.0, 1.0, 0.0, 0.0), (*blend).weights.xy);
    palette_shift(blend, points[3] - points[2], vec4(0.0, 0.0, -1.0, 1.0), (*blend).weights.zw);
    palette_shift(blend, points[2] - points[0], vec4(-1.0, 0.0, 1.0, 0.0), (*blend).weights.xz);
    palette_shift(blend, points[3] - points[1], vec4(0.0, -1.0, 0.0, 1.0), (*blend).weights.yw);
    palette_shift(blend, points[3] - points[0], vec4(-1.0, 0.0, 0.0, 1.0), (*blend).weights.xw);
    palette_shift(blend, points[2] - points[1], vec4(0.0, -1.0, 1.0, 0.0), (*blend).weights.yz);
}

// Moves weight between the ends of `edge`, which now have `ends`, as far as that lessens the error.
fn palette_shift(blend: ptr<function, PaletteBlend>, edge: vec3f, change: vec4f, ends: vec2f) {
    let amount = min(max(dot((*blend).error, edge * (1.0 / (dot(edge, edge) + 1e-12))), -ends.y), ends.x);
    (*blend).weights += amount * change;
    (*blend).error -= amount * edge;
}
