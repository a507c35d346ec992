// Draws a whole batch of opaque faces as one rectangle. Each pixel finds its face through the id buffer,
// and works out what that face's vertices would have given it. `gpu/quads/resolve.rs` says when.

struct Resolve {
    @builtin(position) position: vec4f,
    // The address of the table, its first plane and its length.
    @location(0) @interpolate(flat, either) table: vec3u,
}

@vertex
fn resolve_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> Resolve {
    return Resolve(clip_from_texel(corner_of(vertex) * draw.target_size), data(first).xyz);
}

@fragment
fn resolve_fragment(in: Resolve) -> Fragment {
    // A plane that is not in the table gets a face that has not won there, and so draws nothing.
    let entry = data(in.table.x + min(ids_at(in.position.xy).x - in.table.y, in.table.z - 1));
    // The entry repeats all that most faces need of two of their texels, which saves those reads.
    var record = general_quad(entry.x);
    record.style = entry.y;
    record.depth.y = entry.z;
    record.depth.z = entry.w;
    var face = general_corner(record, 0);
    face.position = in.position;
    return general_pixel(face);
}
