// Lays a view's planes over each other at the output's resolution, for the upscale and the composite.
//
// Every filter is a box around the pixel's centre: one output pixel wide for `sharp`, one texel for
// `smooth` and a point for `nearest`. Each texel under the box is laid over what is behind it in the
// blending space, and the results are averaged in linear light. Fixed-function blending would mix a
// plane's edges in whatever space the target has, and leave a dark outline.
//
// The output is covered with rectangles, and each lists only the planes that it touches.

struct Plane {
    // The point of the texture at `draw.corner`.
    origin: vec2f,
    // Texels for each output pixel.
    step: f32,
    // Half the width of the filter's box, in texels.
    reach: f32,
    // The first and last texels of the picture. No tap goes beyond them, into the border.
    first: vec2f,
    last: vec2f,
    // From a texel to its transmittance, or zero if the plane has none.
    to_transmittance: vec2f,
    // One over the box's width.
    per_box: f32,
    // The value of its `Blend`.
    blend: f32,
}

const PLANE_TEXELS = 3u;

struct UpscaleDraw {
    // The origin and size of the pass's viewport.
    viewport: vec4f,
    // Premultiplied, in the blending space: the border's colour, or the divider's.
    fill: vec4f,
    // Where each followed sprite is shown. These sites divide the screen. One that is absent is very far away.
    site_x: vec4f,
    site_y: vec4f,
    divider_widths: array<vec4f, 4>,
    // The point of the target from which sites and planes count.
    corner: vec2f,
    // One over the size of `picture`.
    texel_size: vec2f,
    // The first texel and the end of the planes that show over a divider.
    divider_planes: vec2u,
    divider_alpha: f32,
    unused: f32,
}

@group(0) @binding(0) var<uniform> draw: UpscaleDraw;
// For ONE_TAP it reads as linear light, and its sampler is bilinear.
@group(1) @binding(0) var picture: texture_2d<f32>;
// The picture over the divider or, with DITHER, the thresholds of `picture`.
@group(1) @binding(1) var second: texture_2d<f32>;
@group(1) @binding(7) var picture_sampler: sampler;

// What `uses` tests, unless the features are compiled in. Each entry point sets it first.
var<private> rect_features: u32;

fn plane_at(index: u32) -> Plane {
    let head = floats(index);
    let bounds = floats(index + 1);
    let tail = floats(index + 2);
    return Plane(head.xy, head.z, head.w, bounds.xy, bounds.zw, tail.xy, tail.z, tail.w);
}

// What is constant over a rectangle is cheaper to pass on than to read for each pixel.
struct Corner {
    @builtin(position) position: vec4f,
    // With UNFILTERED, texture coordinates in four planes.
    @location(0) points: vec4f,
    @location(1) more_points: vec4f,
    @location(2) @interpolate(flat, either) first_and_last: vec4f,
    @location(3) @interpolate(flat, either) texel_size_per_box_step: vec4f,
    // The first texel and the end of its planes, the site whose pixels a masked rectangle keeps, and its features.
    @location(4) @interpolate(flat, either) record: vec4u,
    @location(5) @interpolate(flat, either) site_x: vec4f,
    @location(6) @interpolate(flat, either) site_y: vec4f,
    // For each site: what turns a difference of squared distances into pixels from the divider.
    @location(7) @interpolate(flat, either) per_difference: vec4f,
    @location(8) @interpolate(flat, either) half_widths: vec4f,
    @location(9) @interpolate(flat, either) fill: vec4f,
    // The far edge of the box in the first plane, in texels, at `draw.corner`; and that corner.
    @location(10) @interpolate(flat, either) far_edge_and_corner: vec4f,
}

fn point_in(plane: Plane, corner: vec2f) -> vec2f {
    return plane.origin + plane.step * (corner - draw.corner);
}

// A rectangle is two texels of data: its edges, then `record`.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) first: u32) -> Corner {
    let corner = rect_corner(floats(first + index / 6 * 2), index);
    let list = data(first + index / 6 * 2 + 1);
    rect_features = list.w;
    let plane = plane_at(list.x);
    var points = vec4(0.0);
    var more_points = vec4(0.0);
    if uses(UNFILTERED) {
        let later = min(list.xxx + vec3(1, 2, 3) * PLANE_TEXELS, list.yyy - PLANE_TEXELS);
        points = vec4(point_in(plane, corner) + plane.reach, point_in(plane_at(later.x), corner)) * draw.texel_size.xyxy;
        more_points = vec4(point_in(plane_at(later.y), corner), point_in(plane_at(later.z), corner)) * draw.texel_size.xyxy;
    }
    let apart = squared_distances(draw.site_x, draw.site_y, vec2(draw.site_x[list.z], draw.site_y[list.z]));
    return Corner(
        clip_from_pixel(corner, draw.viewport),
        points,
        more_points,
        vec4(plane.first, plane.last),
        vec4(draw.texel_size, plane.per_box, plane.step),
        list,
        draw.site_x,
        draw.site_y,
        0.5 * inverseSqrt(max(apart, vec4(1e-12))),
        draw.divider_widths[list.z] / 2.0,
        draw.fill,
        vec4(plane.origin + plane.reach, draw.corner),
    );
}

// These two convert between the blending space and linear light, both premultiplied.
fn to_linear(color: vec4f) -> vec4f {
    if LINEAR {
        return color;
    }
    if uses(OPAQUE) {
        return vec4(srgb_to_linear(min(color.rgb, vec3(1.0))), 1.0);
    }
    let srgb = straight(color);
    return premultiplied(vec4(srgb_to_linear(srgb.rgb), srgb.a));
}

fn from_linear(linear: vec4f) -> vec4f {
    if LINEAR {
        return linear;
    }
    if uses(OPAQUE) {
        return vec4(linear_to_srgb(linear.rgb), 1.0);
    }
    let color = straight(linear);
    return premultiplied(vec4(linear_to_srgb(color.rgb), color.a));
}

fn over(color: vec4f, behind: vec4f) -> vec4f {
    return min(color + (1.0 - color.a) * behind, vec4(1.0));
}

fn texel_over(planes: texture_2d<f32>, plane: Plane, point: vec2f, behind: vec4f) -> vec4f {
    let at = clamp(point, plane.first, plane.last);
    let color = textureLoad(planes, vec2i(at), 0);
    if uses(BLENDS) && any(plane.to_transmittance != vec2(0.0)) {
        let through = vec4(textureLoad(planes, vec2i(at + plane.to_transmittance), 0).rgb, 1.0 - color.a);
        return min(color + through * behind, vec4(1.0));
    }
    if uses(BLENDS) && plane.blend != 0.0 {
        return over(blended(u32(plane.blend), color, behind), behind);
    }
    return over(color, behind);
}

// For a box no wider than a texel: the first texel under it, plus the share of the next one.
fn straddled(far_edge: vec2f, per_box: f32) -> vec2f {
    let next = floor(far_edge);
    return next - 1.0 + min((far_edge - next) * per_box, vec2(1.0));
}

fn four_taps(planes: texture_2d<f32>, plane: Plane, between: vec2f, behind: vec4f) -> vec4f {
    let first = floor(between);
    let share = between - first;
    let top_left = to_linear(texel_over(planes, plane, first, behind));
    let top_right = to_linear(texel_over(planes, plane, first + vec2(1.0, 0.0), behind));
    let bottom_left = to_linear(texel_over(planes, plane, first + vec2(0.0, 1.0), behind));
    let bottom_right = to_linear(texel_over(planes, plane, first + 1.0, behind));
    return from_linear(mix(mix(top_left, top_right, share.x), mix(bottom_left, bottom_right, share.x), share.y));
}

fn plane_over(planes: texture_2d<f32>, plane: Plane, pixel: vec2f, behind: vec4f) -> vec4f {
    let centre = plane.origin + plane.step * pixel;
    if plane.reach == 0.0 {
        return texel_over(planes, plane, floor(centre), behind);
    }
    if !uses(SHRINKS) {
        return four_taps(planes, plane, straddled(centre + plane.reach, plane.per_box), behind);
    }
    let low = centre - plane.reach;
    let high = centre + plane.reach;
    var sum = vec4(0.0);
    for (var y = floor(low.y); y < high.y; y += 1.0) {
        for (var x = floor(low.x); x < high.x; x += 1.0) {
            let share = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            sum += share.x * share.y * to_linear(texel_over(planes, plane, vec2(x, y), behind));
        }
    }
    return from_linear(sum / ((high.x - low.x) * (high.y - low.y)));
}

fn stack(planes: texture_2d<f32>, range: vec2u, pixel: vec2f) -> vec4f {
    var color = vec4(0.0);
    var index = range.x;
    loop {
        color = plane_over(planes, plane_at(index), pixel, color);
        continuing {
            index += PLANE_TEXELS;
            break if index >= range.y;
        }
    }
    return color;
}

fn unfiltered(planes: texture_2d<f32>, in: Corner) -> vec4f {
    var color = textureSampleLevel(planes, picture_sampler, in.points.xy, 0.0);
    if uses(SECOND_PLANE) {
        color = over(textureSampleLevel(planes, picture_sampler, in.points.zw, 0.0), color);
    }
    if uses(THIRD_PLANE) {
        color = over(textureSampleLevel(planes, picture_sampler, in.more_points.xy, 0.0), color);
    }
    if uses(FOURTH_PLANE) {
        color = over(textureSampleLevel(planes, picture_sampler, in.more_points.zw, 0.0), color);
    }
    return color;
}

// The dither threshold of the topmost plane that has one here. Thresholds are never filtered.
fn threshold(in: Corner, pixel: vec2f) -> vec4f {
    if uses(UNFILTERED) {
        return unfiltered(second, in);
    }
    var found = vec4(0.0);
    for (var index = in.record.x; index < in.record.y; index += PLANE_TEXELS) {
        let plane = plane_at(index);
        let at = clamp(floor(plane.origin + plane.step * pixel), plane.first, plane.last);
        found = over(textureLoad(second, vec2i(at), 0), found);
    }
    return found;
}

fn squared_distances(x: vec4f, y: vec4f, point: vec2f) -> vec4f {
    return (x - point.x) * (x - point.x) + (y - point.y) * (y - point.y);
}

// How much of the pixel the dividers cover, or less than zero if it is not nearest to the rectangle's site.
fn divider_coverage(in: Corner, pixel: vec2f) -> f32 {
    let distances = squared_distances(in.site_x, in.site_y, pixel);
    let least = min(min(distances.x, distances.y), min(distances.z, distances.w));
    let site = select(select(select(3u, 2u, distances.z == least), 1u, distances.y == least), 0u, distances.x == least);
    let depths = (distances - least) * in.per_difference;
    let covered = max(min(depths + 0.5, in.half_widths) - max(depths - 0.5, -in.half_widths), vec4(0.0));
    return select(-1.0, max(max(covered.x, covered.y), max(covered.z, covered.w)), site == in.record.z);
}

@fragment
fn fragment(in: Corner) -> Fragment {
    rect_features = in.record.w;
    var out = Fragment(in.fill, vec4(0.0));
    let pixel = in.position.xy - in.far_edge_and_corner.zw;
    let far_edge = in.far_edge_and_corner.xy + in.texel_size_per_box_step.w * pixel;
    let between = straddled(far_edge, in.texel_size_per_box_step.z);
    if uses(ONE_TAP) {
        let at = clamp(between, in.first_and_last.xy, in.first_and_last.zw) + 0.5;
        let linear = textureSampleLevel(picture, picture_sampler, at * in.texel_size_per_box_step.xy, 0.0);
        return Fragment(for_target(vec4(linear.rgb, 1.0), true), vec4(0.0));
    }
    if uses(UNFILTERED) {
        out.color = unfiltered(picture, in);
    } else if uses(FOUR_TAPS) {
        let plane = Plane(vec2(0.0), 0.0, 0.0, in.first_and_last.xy, in.first_and_last.zw, vec2(0.0), 0.0, 0.0);
        out.color = four_taps(picture, plane, between, vec4(0.0));
    } else if uses(STACK) {
        out.color = stack(picture, in.record.xy, pixel);
    }
    if DITHER {
        out.threshold = threshold(in, pixel);
    }
    if uses(MASKED) {
        let coverage = divider_coverage(in, pixel);
        if coverage < 0.0 {
            discard;
        }
        if coverage > 0.0 {
            var divider = in.fill;
            if uses(COVERED_DIVIDER) {
                divider = stack(second, draw.divider_planes, pixel);
            }
            out.color = from_linear(mix(to_linear(out.color), to_linear(divider), coverage * draw.divider_alpha));
        }
    }
    out.color = for_target(select(straight(out.color), vec4(out.color.rgb, 1.0), uses(OPAQUE)), LINEAR);
    return out;
}
