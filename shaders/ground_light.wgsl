// The direct light and the fog on the ground under each texel of a plane. All that lies flat on the
// ground reads this, so its lights are summed once however many layers cover it.

struct GroundLightDraw {
    // A homography, to the ground measured from the view's world origin.
    ground_from_grid: mat3x3f,
    // A grid point is at `origin + scale * point` in the target.
    origin: vec2f,
    target_size: vec2f,
    scale: f32,
    // 1 to light whole grid pixels, on a plane that is finer than the grid.
    by_grid: f32,
    unused: vec2f,
}

@group(0) @binding(0) var<uniform> draw: GroundLightDraw;

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) first: u32) -> @builtin(position) vec4f {
    return clip_from_pixel(rect_corner(floats(first), index), vec4(vec2(0.0), draw.target_size));
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4u {
    let grid = (position.xy - draw.origin) / draw.scale;
    let centre = grid_pixel(position.xy - draw.origin, vec2(draw.scale)) + 0.5;
    let ground = draw.ground_from_grid * vec3(select(grid, centre, draw.by_grid > 0.0), 1.0);
    // Above the horizon is as good as endlessly far.
    let point = select(vec2(1e9), ground.xy / ground.z, ground.z > 1e-9);
    return packed_light(direct_light(Surface(vec3(point, 0.0), vec3(0.0), vec3(0.0), 0, vec3(point, 0.0))), fog_at(point));
}
