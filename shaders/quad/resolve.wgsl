// Draws a whole batch of opaque faces as one rectangle. Each pixel finds its face through the id buffer,
// and works out what that face's vertices would have given it. `gpu/quads/resolve.rs` says when.

struct Resolve {
    @builtin(position) position: vec4f,
    // The address of the table, its first plane, its length, and the record for a pixel that is not in it.
    @location(0) @interpolate(flat, either) table: vec4u,
}

@vertex
fn resolve_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Resolve {
    return Resolve(clip_from_texel(corner_of(vertex) * draw.target_size), data(first));
}

@fragment
fn resolve_fragment(in: Resolve) -> Fragment {
    let entry = ids_at(in.position.xy).x - in.table.y;
    var face = general_corner(select(in.table.w, data(in.table.x + entry).x, entry < in.table.z), 0);
    face.position = in.position;
    return general_pixel(face);
}
