// Quads that are their frame as it is, but for flips and colour. Each is one texel of data.

struct SmallQuad {
    at: vec2f,
    // The frame's origin in the page, 11 bits for each axis; two flips; and the style's low 8 bits.
    origin: u32,
    // The frame's size less one, likewise; and the style's high 10 bits.
    size: u32,
}

const PAGE_SIDE = 2048.0;

fn pair(bits: u32) -> vec2f {
    return vec2f(vec2(bits, bits >> 11) & vec2(2047u));
}

fn small_quad(vertex: u32, first: u32) -> SmallQuad {
    let texel = data(first + vertex / 4);
    return SmallQuad(bitcast<vec2f>(texel.xy), texel.z, texel.w);
}

struct Plain {
    @builtin(position) position: vec4f,
    // Pixels fall on the centres of texels, so nothing bleeds in from a neighbouring frame.
    @location(0) uv: vec2f,
}

fn placed(quad: SmallQuad, vertex: u32) -> Plain {
    let size = pair(quad.size) + 1.0;
    let flipped = corner_of(vertex ^ (quad.origin >> 22));
    let position = clip_from_texel(draw.origin + snap(quad.at) + corner_of(vertex) * size);
    return Plain(position, (pair(quad.origin) + flipped * size) / PAGE_SIDE);
}

fn art_at(uv: vec2f) -> vec4f {
    let color = textureSampleLevel(art, nearest, uv, 0.0);
    if uses(CUTOUT) && color.a < 0.5 {
        discard;
    }
    return vec4(color.rgb, select(color.a, 1.0, uses(CUTOUT)));
}

// `style_flags` has 8 bits of glow above its two flags.
fn finish_small(color: vec4f, style_flags: u32, position: vec2f) -> Fragment {
    return finish(Shaded(color, vec3(0.0), f32(style_flags >> 2) / 255.0, light_on_ground(position), style_flags, 0, position - draw.dither_corner), position);
}

@vertex
fn plain_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Plain {
    return placed(small_quad(vertex, first), vertex);
}

@fragment
fn plain_fragment(in: Plain) -> Fragment {
    quad_features = draw.features;
    return finish_small(art_at(in.uv), 0, in.position.xy);
}

// The varyings of a batch in which any quad has a style. Tint and flash together are a multiply and an add.
struct Tinted {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    // These are the same at every corner, but `flat` would keep a software driver from filling rectangles.
    @location(1) factor: vec4f,
    @location(2) term_and_flags: vec4f,
}

@vertex
fn tinted_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Tinted {
    let quad = small_quad(vertex, first);
    let plain = placed(quad, vertex);
    let index = draw.first_style + 2 * ((quad.origin >> 24) | ((quad.size >> 22) << 8));
    let tint = floats(index);
    let style = data(index + 1);
    let flash = unpacked_color(style.x);
    return Tinted(plain.position, plain.uv, vec4(tint.rgb * (1.0 - flash.a), tint.a), vec4(flash.rgb * flash.a, f32((style.y & 3) | ((style.w >> 24) << 2))));
}

@fragment
fn tinted_fragment(in: Tinted) -> Fragment {
    quad_features = draw.features;
    let color = art_at(in.uv) * in.factor + vec4(in.term_and_flags.rgb, 0.0);
    return finish_small(color, u32(in.term_and_flags.a + 0.5), in.position.xy);
}
