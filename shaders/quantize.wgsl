// Takes each texel of a picture to a colour of the palette. `common/palette.wgsl` has the technique.

struct QuantizeDraw {
    viewport: vec4f,
}

@group(0) @binding(0) var<uniform> draw: QuantizeDraw;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var thresholds: texture_2d<f32>;
@group(1) @binding(2) var palette_tables: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) first: u32) -> @builtin(position) vec4f {
    return clip_from_pixel(rect_corner(floats(first), index), draw.viewport);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = decoded(textureLoad(picture, vec2i(position.xy), 0));
    var threshold = 0.5;
    if MIXES {
        let texel = textureLoad(thresholds, vec2i(position.xy), 0);
        threshold = select(0.5, texel.r, texel.a > 0.5);
    }
    return encoded(vec4(quantize(color.rgb, threshold), color.a));
}
