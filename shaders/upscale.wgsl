// Takes a view's planes to the output, in the host's pass.
//
// Every filter is a box around the pixel's centre: one output pixel wide for `sharp`, one texel for
// `smooth` and a point for `nearest`. Each texel under the box is laid over what is behind it in the
// blending space, and the results are averaged in linear light. Fixed-function blending would mix a
// plane's edges in whatever space the target has, and leave a dark outline.

// The cheapest way that gives the view's picture. The values are those of `Reading`.
override READING: u32 = 0;
const STACK = 0u;
const LONE_PLANE = 1u;
const BLOCKS = 2u;
const ONE_TAP = 3u;
const FILL = 4u;
// Whether any plane's box is more than a point, and whether any is wider than a texel.
override FILTERED: bool = false;
override SHRINKS: bool = false;
// Whether any plane has a `to_tint`.
override TINTS: bool = false;
// Whether the patch may hold a divider, or pixels of another view.
override MASKED: bool = false;
// Whether screen layers lie over the divider.
override COVERED_DIVIDER: bool = false;
// Whether every pixel of the picture is opaque.
override OPAQUE: bool = false;
// Whether the target takes linear light, as sRGB and float formats do.
override TARGET_LINEAR: bool = false;
// Whether the target takes straight alpha, as an image file does.
override TARGET_STRAIGHT: bool = false;

struct Plane {
    // The point of `sheet` at the pane's corner.
    origin: vec2f,
    // Texels for each output pixel.
    step: f32,
    // Half the width of the filter's box, in texels.
    reach: f32,
    // The first and last texels of the picture. No tap goes beyond them, into the border.
    first: vec2f,
    last: vec2f,
    // From a texel to the colour by which it multiplies what is behind it. Zero if alpha says that.
    to_tint: vec2f,
    // One over the box's width.
    per_box: f32,
    unused: f32,
}

struct Pane {
    // In the target: the origin and size of the viewport that is set.
    viewport: vec4f,
    // Premultiplied, in the blending space: the border's colour, or the divider's.
    fill: vec4f,
    // For each target, where it is shown. One that is absent is very far away.
    site_x: vec4f,
    site_y: vec4f,
    divider_widths: array<vec4f, 4>,
    // The point of the target from which sites and planes count.
    corner: vec2f,
    divider_alpha: f32,
    // The view's planes come first, then the divider's.
    view_planes: u32,
    all_planes: u32,
    unused: u32,
    // One over the size of `sheet`.
    texel_size: vec2f,
    planes: array<Plane, 128>,
}

@group(0) @binding(0) var<uniform> pane: Pane;
// For `ONE_TAP`, it reads as linear light, and its sampler is bilinear.
@group(1) @binding(0) var sheet: texture_2d<f32>;
@group(1) @binding(1) var sheet_sampler: sampler;

// What is the same over a whole patch is cheaper to pass on than to read for each pixel.
struct Corner {
    @builtin(position) position: vec4f,
    // Of the first plane: for `BLOCKS` a texture coordinate, and otherwise the far edge of the box in texels.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat, either) first_and_last: vec4f,
    @location(2) @interpolate(flat, either) texel_size_and_per_box: vec3f,
    @location(3) @interpolate(flat, either) corner_and_site: vec3f,
    @location(4) @interpolate(flat, either) site_x: vec4f,
    @location(5) @interpolate(flat, either) site_y: vec4f,
    // For each site: what turns a difference of squared distances into pixels from the divider.
    @location(6) @interpolate(flat, either) per_difference: vec4f,
    @location(7) @interpolate(flat, either) half_widths: vec4f,
    @location(8) @interpolate(flat, either) fill: vec4f,
}

// A masked patch keeps the pixels that are nearest to its `site`.
@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) rect: vec4f, @location(1) site: u32) -> Corner {
    let corner = select(rect.xy, rect.zw, (vec2(index, index >> 1) & vec2(1u)) != vec2(0u));
    let clip = ((corner - pane.viewport.xy) / pane.viewport.zw - 0.5) * vec2(2.0, -2.0);
    let plane = pane.planes[0];
    let point = plane.origin + plane.step * (corner - pane.corner);
    let apart = squared_distances(pane.site_x, pane.site_y, vec2(pane.site_x[site], pane.site_y[site]));
    return Corner(
        vec4(clip, 0.0, 1.0),
        select(point + plane.reach, point * pane.texel_size, READING == BLOCKS),
        vec4(plane.first, plane.last),
        vec3(pane.texel_size, plane.per_box),
        vec3(pane.corner, f32(site)),
        pane.site_x,
        pane.site_y,
        0.5 * inverseSqrt(max(apart, vec4(1e-12))),
        pane.divider_widths[site] / 2.0,
        pane.fill,
    );
}

// Between the blending space and linear light, both premultiplied.
fn light_of(color: vec4f) -> vec4f {
    if LINEAR {
        return color;
    }
    if OPAQUE {
        return vec4(to_light(min(color.rgb, vec3(1.0))), 1.0);
    }
    let srgb = straight(color);
    return premultiplied(vec4(to_light(srgb.rgb), srgb.a));
}

fn from_light(light: vec4f) -> vec4f {
    if LINEAR {
        return light;
    }
    if OPAQUE {
        return vec4(to_srgb(light.rgb), 1.0);
    }
    let color = straight(light);
    return premultiplied(vec4(to_srgb(color.rgb), color.a));
}

fn texel(at: vec2f) -> vec4f {
    return textureSampleLevel(sheet, sheet_sampler, (at + 0.5) * pane.texel_size, 0.0);
}

fn texel_over(plane: Plane, point: vec2f, behind: vec4f) -> vec4f {
    let at = clamp(point, plane.first, plane.last);
    let color = texel(at);
    var through = vec4(1.0 - color.a);
    if TINTS && any(plane.to_tint != vec2(0.0)) {
        through = vec4(texel(at + plane.to_tint).rgb, through.a);
    }
    return min(color + through * behind, vec4(1.0));
}

// For a box no wider than a texel: the first texel under it, plus the share of the next one.
fn straddled(far_edge: vec2f, per_box: f32) -> vec2f {
    let second = floor(far_edge);
    return second - 1.0 + min((far_edge - second) * per_box, vec2(1.0));
}

fn plane_over(plane: Plane, pixel: vec2f, behind: vec4f) -> vec4f {
    let centre = plane.origin + plane.step * pixel;
    if !FILTERED || plane.reach == 0.0 {
        return texel_over(plane, floor(centre), behind);
    }
    if !SHRINKS {
        let between = straddled(centre + plane.reach, plane.per_box);
        let first = floor(between);
        let share = between - first;
        let above = mix(light_of(texel_over(plane, first, behind)), light_of(texel_over(plane, first + vec2(1.0, 0.0), behind)), share.x);
        let below = mix(light_of(texel_over(plane, first + vec2(0.0, 1.0), behind)), light_of(texel_over(plane, first + 1.0, behind)), share.x);
        return from_light(mix(above, below, share.y));
    }
    let low = centre - plane.reach;
    let high = centre + plane.reach;
    var sum = vec4(0.0);
    for (var y = floor(low.y); y < high.y; y += 1.0) {
        for (var x = floor(low.x); x < high.x; x += 1.0) {
            let share = min(vec2(x, y) + 1.0, high) - max(vec2(x, y), low);
            sum += share.x * share.y * light_of(texel_over(plane, vec2(x, y), behind));
        }
    }
    return from_light(sum / ((high.x - low.x) * (high.y - low.y)));
}

fn stack(first: u32, end: u32, pixel: vec2f) -> vec4f {
    var color = vec4(0.0);
    for (var index = first; index < end; index++) {
        color = plane_over(pane.planes[index], pixel, color);
    }
    return color;
}

fn squared_distances(x: vec4f, y: vec4f, point: vec2f) -> vec4f {
    return (x - point.x) * (x - point.x) + (y - point.y) * (y - point.y);
}

// How much of the pixel the dividers cover, or less than zero if it is not nearest to the patch's site.
fn divider_coverage(in: Corner, pixel: vec2f) -> f32 {
    let distances = squared_distances(in.site_x, in.site_y, pixel);
    let least = min(min(distances.x, distances.y), min(distances.z, distances.w));
    let nearest = select(select(select(3.0, 2.0, distances.z == least), 1.0, distances.y == least), 0.0, distances.x == least);
    let depths = (distances - least) * in.per_difference;
    let covered = max(min(depths + 0.5, in.half_widths) - max(depths - 0.5, -in.half_widths), vec4(0.0));
    return select(-1.0, max(max(covered.x, covered.y), max(covered.z, covered.w)), nearest == in.corner_and_site.z);
}

// `is_light` says which space the colour is in.
fn for_target(blended: vec4f, is_light: bool) -> vec4f {
    var color = vec4(blended.rgb, 1.0);
    if !OPAQUE {
        color = straight(blended);
    }
    if TARGET_LINEAR && !is_light {
        color = vec4(to_light(color.rgb), color.a);
    } else if is_light && !TARGET_LINEAR {
        color = vec4(to_srgb(color.rgb), color.a);
    }
    return select(premultiplied(color), color, TARGET_STRAIGHT);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let pixel = in.position.xy - in.corner_and_site.xy;
    var color: vec4f;
    if READING == ONE_TAP {
        let between = clamp(straddled(in.point, in.texel_size_and_per_box.z), in.first_and_last.xy, in.first_and_last.zw);
        return for_target(textureSampleLevel(sheet, sheet_sampler, (between + 0.5) * in.texel_size_and_per_box.xy, 0.0), true);
    } else if READING == FILL {
        color = in.fill;
    } else if READING == BLOCKS {
        color = textureSampleLevel(sheet, sheet_sampler, in.point, 0.0);
    } else if READING == LONE_PLANE {
        color = plane_over(pane.planes[0], pixel, vec4(0.0));
    } else {
        color = stack(0, pane.view_planes, pixel);
    }
    if MASKED {
        let coverage = divider_coverage(in, pixel);
        if coverage < 0.0 {
            discard;
        }
        if coverage > 0.0 {
            var divider = in.fill;
            if COVERED_DIVIDER {
                divider = stack(pane.view_planes, pane.all_planes, pixel);
            }
            color = from_light(mix(light_of(color), light_of(divider), coverage * pane.divider_alpha));
        }
    }
    return for_target(color, LINEAR);
}
