// Quads of any shape: turned, scaled, tiled, in perspective, lit pixel by pixel or with a user's shader.

// A quad's data. Its point p lands on snap(at) + shift + axes * p.
struct GeneralQuad {
    at: vec2f,
    shift: vec2f,
    axes: vec4f,
    // The origin and size of its frame in `art`, and the edges of that frame that do not tile.
    cel: vec4f,
    slices: vec4f,
    // The area that the frame is tiled over.
    size: vec2f,
    height: f32,
    margin: f32,
    // The world position of its point zero, and the id of the casters that do not shadow it.
    world: vec3f,
    caster: f32,
    world_axes: vec4f,
    style: u32,
    flags: u32,
    // The colour of a solid or a glyph, with the blend mode in its top byte.
    base_and_blend: u32,
    features: u32,
}

const GENERAL_TEXELS = 8u;
// Art is sampled slightly off the pixel's centre, so that no ordinary scale or angle hits a texel's edge.
const SAMPLE_BIAS = vec2(1.0 / 512.0, 1.0 / 768.0);

fn general_quad(index: u32) -> GeneralQuad {
    let place = floats(index);
    let size = floats(index + 4);
    let world = floats(index + 5);
    let style = data(index + 7);
    return GeneralQuad(
        place.xy, place.zw, floats(index + 1), floats(index + 2), floats(index + 3), size.xy, size.z, size.w,
        world.xyz, world.w, floats(index + 6), style.x, style.y, style.z, style.w,
    );
}

// The size of the filter's box in texels, from the steps in the art for a pixel across and a pixel down.
fn footprint(across: vec2f, down: vec2f) -> vec2f {
    var size = sqrt(across * across + down * down);
    if uses(CRISP) {
        size = clamp(2.0 * (size - 1.0), vec2(0.0), size);
    }
    return max(size, vec2(select(1e-3, 1.0, uses(SMOOTH))));
}

@vertex
fn general_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> General {
    let in = general_quad(first + vertex / 4 * GENERAL_TEXELS);
    quad_features = in.features;
    let style = draw.first_style + 2 * in.style;
    let words = data(style + 1);
    var out = General(
        vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), in.cel, in.slices, floats(style), vec4(in.features, words.y | in.flags, words.z | ((in.base_and_blend >> 24) << 28), words.w),
        vec4(in.size, in.margin, f32(in.base_and_blend & 0xffffff)), vec4(in.world, in.caster), in.world_axes,
        vec4(draw.dither_corner, 1.0 / draw.scale), unpacked_color(words.x),
        vec4(0.0, 0.0, 1.0 / middle_size(in.cel, in.slices)),
    );

    if uses(PERSPECTIVE) {
        out.local = corner_of(vertex) * (in.size + 2.0 * in.margin) - in.margin;
        let ground = snap(in.at) + in.shift + mat2x2(in.axes.xy, in.axes.zw) * out.local;
        out.position = draw.clip_from_ground * vec4(ground, in.height, 1.0);
        return out;
    }

    let pivot = draw.origin + draw.scale * snap(in.at);
    let shift = draw.scale * in.shift;
    let across = draw.scale * in.axes.xy;
    let down = draw.scale * in.axes.zw;
    out.pivot_and_shift = vec4(pivot, shift);
    out.dither = select(out.dither, vec4(pivot, out.dither.zw), has(draw.flags, DITHERS_BY_QUAD));
    out.inverse_axes = vec4(down.y, -across.y, -down.x, across.x) / (across.x * down.y - across.y * down.x);
    out.footprint_and_per_middle = vec4(footprint(out.inverse_axes.xy, out.inverse_axes.zw), out.footprint_and_per_middle.zw);

    // The vertices make a box around the quad and its filter. The fragment stage finds the true edge.
    let half = (abs(across) * (in.size.x + 2.0 * in.margin) + abs(down) * (in.size.y + 2.0 * in.margin)) / 2.0;
    let centre = pivot + shift + (across * in.size.x + down * in.size.y) / 2.0;
    let filter_reach = select(vec2(0.25), 1.0 + abs(across) + abs(down), uses(FILTERED));
    let texel = centre + (2.0 * corner_of(vertex) - 1.0) * (half + filter_reach);
    out.position = clip_from_texel(clamp(texel, vec2(0.0), draw.target_size));
    return out;
}

// An antialiased edge that is blended in sRGB would be a dark outline. This adjusts its coverage so
// that white on black and black on white both come out as they would in linear light.
fn gamma_corrected(coverage: f32, color: vec3f) -> f32 {
    let curved = linear_to_srgb(vec3(coverage, 1.0 - coverage, 0.0));
    return mix(1.0 - curved.y, curved.x, dot(color, vec3(0.2126, 0.7152, 0.0722)));
}

// The direct light and the fog at a point of the quad.
fn light_at(local: vec2f) -> vec4f {
    let upright = has(draw.flags, UPRIGHT);
    var normal = vec3(0.0);
    if uses(MAPS) {
        normal = normal_at(local);
        normal = select(normal, vec3(normal.x, normal.z, -normal.y), upright);
    }
    let own = u32(quad.world_and_caster.w);
    let point = world_at(local);
    return vec4(direct_light(Surface(point, normal, upright, own)), fog_at(point.xy));
}

@fragment
fn general_fragment(in: General) -> Fragment {
    // Derivatives must be taken before any branch on the quad's data.
    var per_pixel = mat2x2(dpdx(in.local), dpdy(in.local));
    quad = in;
    quad_features = in.style.x;
    uv_from_pixel = vec4(1.0, 1.0, in.cel.xy + 0.5) * (1.0 / vec2f(textureDimensions(art))).xyxy;
    let position = in.position.xy;
    let dither_point = (position - in.dither.xy) * in.dither.zw + SAMPLE_BIAS.x;
    var out = Shaded(in.tint, vec3(0.0), light_on_ground(position), in.style.y, in.style.z >> 28, dither_point);
    if uses(FILLS) {
        return finish(out, position);
    }

    // `centre` is the point at which it is lit, and `local` the one at which it is sampled.
    var local = in.local;
    var centre = in.local;
    var inside = true;
    if !uses(PERSPECTIVE) {
        per_pixel = mat2x2(in.inverse_axes.xy, in.inverse_axes.zw);
        local = per_pixel * (position - in.pivot_and_shift.xy - in.pivot_and_shift.zw + SAMPLE_BIAS);
        // Neighbours overlap by a rounding error, rather than part by one.
        inside = all(local >= extent().xy - 1e-4) && all(local < extent().zw + 1e-4);
        if uses(FILTERED) {
            local -= per_pixel * SAMPLE_BIAS;
        }
        let on_grid = draw.origin + draw.scale * (grid_pixel(position - draw.origin, draw.scale) + 0.5);
        centre = per_pixel * (select(position, on_grid, has(draw.flags, LIGHTS_BY_GRID)) - in.pivot_and_shift.xy - in.pivot_and_shift.zw);
    }
    let soft = uses(FILTERED) && !uses(PERSPECTIVE) && has(in.style.y, SOFT);

    // An image too large for one texture is drawn once for each piece, and each keeps to its own texels.
    let texel = in.cel.xy + frame_pixel(floor(local));
    let is_in_other_piece = !uses(MAGNIFIED) && (any(texel < vec2(0.0)) || any(texel >= vec2f(textureDimensions(art))));
    if !(uses(OPAQUE) || inside || soft) || is_in_other_piece {
        return Fragment(vec4(0.0), vec4(0.0));
    }

    if SHADED {
        material = vec2(in.style.y >> 16, in.style.w);
        user_load_params();
    }
    var sampled: Sample;
    if !uses(CRISP | FILTERED) {
        sampled = nearest_sample(local);
    } else {
        sampled = average(local, select(in.footprint_and_per_middle.xy, footprint(per_pixel[0], per_pixel[1]), uses(PERSPECTIVE)), soft);
    }

    var color = vec4(mix(sampled.color.rgb * in.tint.rgb, in.flash.rgb, in.flash.a), sampled.color.a);
    if !LINEAR && color.a < sampled.peak_alpha {
        color.a = sampled.peak_alpha * gamma_corrected(color.a / sampled.peak_alpha, color.rgb);
    }
    out.color = vec4(color.rgb, color.a * in.tint.a);
    out.emission = sampled.emission;

    if uses(BAKES_NORMALS) {
        let normal = normal_at(local);
        out.color = vec4(select(vec3(0.0), normal * vec3(0.5, -0.5, 0.5) + 0.5, any(normal != vec3(0.0))), out.color.a);
    } else if uses(BAKES_EMISSION) {
        out.color = vec4(linear_to_srgb(sampled.emission), out.color.a);
    } else if uses(PIXEL_LIT) && out.color.a > 0.0 {
        out.light = light_at(centre);
    }
    return finish(out, position);
}
