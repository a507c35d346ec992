// Draws plain faces to an id buffer, as `id_fragment` would, but with no read for each pixel and as few triangles
// as will do. Only a software driver uses it.

// A face that is narrower than this many pixels is drawn as one triangle.
const THIN = 6.0;

struct PlainFace {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) pivot_and_shift: vec4f,
    @location(1) @interpolate(flat, either) inverse_axes: vec4f,
    @location(2) @interpolate(flat, either) rect: vec4f,
    // Without perspective, the denominator of its `depth_fraction` is one number.
    @location(3) @interpolate(flat, either) fraction: vec4f,
    // A software driver reads a varying several times faster than a uniform.
    @location(4) @interpolate(flat, either) anchor_and_depths: vec4f,
    @location(5) @interpolate(flat, either) id: u32,
}

@vertex
fn plain_face_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> PlainFace {
    let face = general_quad(first + vertex / 4 * GENERAL_TEXELS);
    let rect = vec4(face.world, face.caster);
    let pivot = draw.origin + draw.scale * snap(face.at);
    let shift = draw.scale * face.shift;
    let axes = mat2x2(draw.scale * face.axes.xy, draw.scale * face.axes.zw);
    let inverse_axes = inverted(axes);

    // The quad's own shape, grown so that it holds every pixel of the face.
    let margin = (abs(inverse_axes.xy) + abs(inverse_axes.zw)) / 32.0;
    let size = rect.zw - rect.xy + 2.0 * margin;
    let widths = size * inverseSqrt(inverse_axes.xy * inverse_axes.xy + inverse_axes.zw * inverse_axes.zw);
    var corner = corner_of(vertex);
    // A triangle holds the unit square if the inverses of its legs sum to 1. The fourth vertex repeats the third.
    if min(widths.x, widths.y) < THIN {
        corner = corner_of(min(vertex % 4, 2u)) * select(vec2(1.5, 3.0), vec2(3.0, 1.5), widths.x < widths.y);
    }
    let position = clip_from_texel(pivot + shift + axes * (rect.xy - margin + corner * size));
    let fraction = depth_fraction(plane_of(face.depth.y));
    let anchor_and_depths = vec4(draw.space.anchor, floats(face.depth.x + 1).zw);
    return PlainFace(position, vec4(pivot, shift), inverse_axes, rect, vec4(fraction[0], fraction[1].z), anchor_and_depths, face.depth.y);
}

@fragment
fn plain_face_fragment(in: PlainFace) -> Ids {
    if !is_in_rect(local_point(in.position.xy, in.pivot_and_shift, in.inverse_axes), in.rect) {
        discard;
    }
    let fraction = mat2x3(in.fraction.xyz, vec3(0.0, 0.0, in.fraction.w));
    return face_ids(in.id, fraction, in.position.xy - in.anchor_and_depths.xy, in.anchor_and_depths.zw);
}
