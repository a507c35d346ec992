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
    depth: vec4u,
}

const GENERAL_TEXELS = 9u;
// Art is sampled slightly off the pixel's centre, so that no ordinary scale or angle hits a texel's edge.
const SAMPLE_BIAS = vec2(1.0 / 512.0, 1.0 / 768.0);

fn general_quad(index: u32) -> GeneralQuad {
    let place = floats(index);
    let size = floats(index + 4);
    let world = floats(index + 5);
    let style = data(index + 7);
    return GeneralQuad(
        place.xy, place.zw, floats(index + 1), floats(index + 2), floats(index + 3), size.xy, size.z, size.w,
        world.xyz, world.w, floats(index + 6), style.x, style.y, style.z, style.w, data(index + 8),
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

// The columns of a matrix's inverse.
fn inverted(axes: mat2x2f) -> vec4f {
    return vec4(axes[1].y, -axes[0].y, -axes[1].x, axes[0].x) / (axes[0].x * axes[1].y - axes[0].y * axes[1].x);
}

// The point of a quad at which a pixel samples it.
fn local_point(position: vec2f, pivot_and_shift: vec4f, inverse_axes: vec4f) -> vec2f {
    return mat2x2(inverse_axes.xy, inverse_axes.zw) * (position - pivot_and_shift.xy - pivot_and_shift.zw + SAMPLE_BIAS);
}

// Neighbours overlap by a rounding error, rather than part by one.
fn is_in_rect(local: vec2f, rect: vec4f) -> bool {
    return all(local >= rect.xy - 1e-4) && all(local < rect.zw + 1e-4);
}

@vertex
fn general_vertex(@builtin(vertex_index) vertex: u32, @builtin(instance_index) first: u32) -> General {
    return general_corner(general_quad(first + vertex / 4 * GENERAL_TEXELS), vertex);
}

fn general_corner(in: GeneralQuad, vertex: u32) -> General {
    // A general quad says for itself whether it takes the light of the ground.
    quad_features = (draw.features & ~GROUND_LIT) | (in.features & draw.allowed_features);
    let style = draw.first_style + 2 * in.style;
    let words = data(style + 1);
    var out = General(
        vec4(0.0), vec2(0.0), vec4(0.0), vec4(0.0), in.cel, in.slices, floats(style), vec4(quad_features, words.y | in.flags, words.z | ((in.base_and_blend >> 24) << 28), words.w),
        vec4(in.size, in.margin, f32(in.base_and_blend & 0xffffff)), vec4(in.world, in.caster), in.world_axes,
        vec4(draw.dither_corner, 1.0 / draw.scale), unpacked_color(words.x),
        vec4(0.0, 0.0, 1.0 / middle_size(in.cel, in.slices)), in.depth,
    );
    let rect = select(vec4(vec2(-in.margin), in.size + in.margin), out.world_and_caster, uses(FACE));
    let side = 2.0 * corner_of(vertex) - 1.0;
    let corner = select(rect.xy, rect.zw, side > vec2(0.0));

    if uses(PERSPECTIVE) {
        out.local = corner;
        var height = in.height;
        if uses(FACE) {
            // Faces overlap a little, so that none part. One that has won covers all that it covered in the id buffer.
            out.local += side * select(0.004, 0.02, uses(WON_FACE));
            height += dot(floats(in.depth.x + 1).xy, out.local);
        }
        let ground = snap(in.at) + in.shift + mat2x2(in.axes.xy, in.axes.zw) * out.local;
        out.position = draw.clip_from_ground * vec4(ground, height, 1.0);
        return out;
    }

    let pivot = draw.origin + draw.scale * snap(in.at);
    let shift = draw.scale * in.shift;
    let across = draw.scale * in.axes.xy;
    let down = draw.scale * in.axes.zw;
    out.pivot_and_shift = vec4(pivot, shift);
    out.dither = select(out.dither, vec4(pivot, out.dither.zw), has(draw.flags, DITHERS_BY_QUAD));
    out.inverse_axes = inverted(mat2x2(across, down));
    out.footprint_and_per_middle = vec4(footprint(out.inverse_axes.xy, out.inverse_axes.zw), out.footprint_and_per_middle.zw);

    // The vertices need only enclose the quad and its filter, since the fragment stage finds the true edge. They
    // make a box, or the quad's own shape where that has fewer pixels.
    let size = rect.zw - rect.xy;
    let middle = pivot + shift + mat2x2(across, down) * (rect.xy + size / 2.0);
    let reach = select(vec2(0.25), 1.0 + abs(across) + abs(down), uses(FILTERED));
    let half = (abs(across) * size.x + abs(down) * size.y) / 2.0 + reach;
    let low = clamp(middle - half, vec2(0.0), draw.target_size);
    let high = clamp(middle + half, vec2(0.0), draw.target_size);
    let grown = size + 2.0 * (abs(out.inverse_axes.xy) * reach.x + abs(out.inverse_axes.zw) * reach.y);
    let is_slanted = grown.x * grown.y * abs(determinant(mat2x2(across, down))) < 0.8 * (high.x - low.x) * (high.y - low.y);
    let slanted = middle + mat2x2(across, down) * (side * grown / 2.0);
    out.position = clip_from_texel(select(select(low, high, side > vec2(0.0)), slanted, is_slanted));
    return out;
}

// An antialiased edge that is blended in sRGB would be a dark outline. This adjusts its coverage so
// that white on black and black on white both come out as they would in linear light.
fn gamma_corrected(coverage: f32, color: vec3f) -> f32 {
    let curved = linear_to_srgb(vec3(coverage, 1.0 - coverage, 0.0));
    return mix(1.0 - curved.y, curved.x, dot(color, vec3(0.2126, 0.7152, 0.0722)));
}

// The point at which a pixel of a card meets the shadows of solids: straight above its pivot.
fn above_pivot(point: vec3f) -> vec3f {
    let pivot = floats(quad.depth.x).xyz;
    return vec3(pivot.xy, max(point.z, pivot.z + 0.05));
}

// The direct light and the fog at a point of the quad. `plane` is the normal of a face.
fn light_at(local: vec2f, plane: vec3f) -> vec4f {
    let right = normalize(draw.right);
    let to_camera = select(vec3(0.0), vec3(-right.y, right.x, 0.0), has(draw.flags, UPRIGHT));
    let point = world_at(local);
    var surface = Surface(point, vec3(0.0), to_camera, u32(quad.world_and_caster.w), point);
    if uses(FACE) {
        surface.facing = plane;
        surface.own = select(0u, SOLID_CASTER, has(quad.depth.z, IS_CLOSED));
    } else if uses(CARD_IN_SPACE) {
        surface.among_solids = above_pivot(point);
    }
    if uses(MAPS) {
        let mapped = normal_at(local);
        let facing = select(surface.facing, to_camera, uses(DRAWN_SOLID));
        surface.normal = select(mapped, face_normal(facing, mapped), any(facing != vec3(0.0)));
    }
    return vec4(direct_light(surface), fog_at(point.xy));
}

// Where a pixel is on its quad.
struct QuadPoint {
    // The point at which it is sampled, and the one at which it is lit.
    local: vec2f,
    centre: vec2f,
    // The steps in the art for a pixel across and a pixel down.
    per_pixel: mat2x2f,
    dither_point: vec2f,
    is_soft: bool,
    is_inside: bool,
}

// Sets what the rest of a fragment reads. It takes derivatives, so no branch on the quad's data may come before it.
fn enter_quad(in: General) -> QuadPoint {
    let position = in.position.xy;
    let dither_point = (position - in.dither.xy) * in.dither.zw + SAMPLE_BIAS.x;
    var at = QuadPoint(in.local, in.local, mat2x2(dpdx(in.local), dpdy(in.local)), dither_point, false, true);
    quad = in;
    quad_features = in.style.x;
    uv_from_pixel = vec4(1.0, 1.0, in.cel.xy + 0.5) * (1.0 / vec2f(textureDimensions(art))).xyxy;
    if !uses(PERSPECTIVE) {
        at.per_pixel = mat2x2(in.inverse_axes.xy, in.inverse_axes.zw);
        at.local = local_point(position, in.pivot_and_shift, in.inverse_axes);
        at.is_soft = uses(FILTERED) && has(in.style.y, SOFT);
        // The id buffer has the edges of a face that won.
        at.is_inside = is_in_rect(at.local, extent()) || at.is_soft || uses(WON_FACE);
        let on_grid = draw.origin + draw.scale * (grid_pixel(position - draw.origin, draw.scale) + 0.5);
        at.centre = at.per_pixel * (select(position, on_grid, has(draw.flags, LIGHTS_BY_GRID)) - in.pivot_and_shift.xy - in.pivot_and_shift.zw);
    }
    // An image too large for one texture is drawn once for each piece, and each keeps to its own texels.
    let texel = in.cel.xy + frame_pixel(floor(at.local));
    at.is_inside = at.is_inside && (uses(MAGNIFIED | OPAQUE_ART) || (all(texel >= vec2(0.0)) && all(texel < vec2f(textureDimensions(art)))));
    if SHADED {
        material = vec2(in.style.y >> 16, in.style.w & 0xffffff);
        user_load_params();
    }
    return at;
}

@fragment
fn general_fragment(in: General) -> Fragment {
    return general_pixel(in);
}

fn general_pixel(in: General) -> Fragment {
    let at = enter_quad(in);
    let position = in.position.xy;
    var out = Shaded(in.tint, vec3(0.0), f32(in.style.w >> 24) / 255.0, light_on_ground(position), in.style.y, in.style.z >> 28, at.dither_point);
    if uses(FILLS) {
        return finish(out, position);
    }

    var is_drawn = at.is_inside;
    var hit = Hit();
    if uses(WON_FACE | TRANSLUCENT_FACE) {
        hit = own_hit(ray_at(position));
        face_point = hit.point;
    }
    if uses(WON_FACE) {
        is_drawn = is_drawn && is_own_plane(ids_at(position).x);
    } else if uses(SILHOUETTE) {
        let shown = ids_at(position);
        is_drawn = is_drawn && shown.x != in.depth.w && (!uses(FACE) || is_own_plane(shown.y));
    } else if uses(FACE) {
        is_drawn = is_drawn && is_on_face(at.local, at.dither_point) && (!uses(TRANSLUCENT_FACE) || is_before_opaque(hit, position));
    } else if uses(CARD_IN_SPACE) {
        is_drawn = is_drawn && is_card_drawn(position);
    }
    if !is_drawn {
        return Fragment();
    }

    let local = within_face(at.local - select(vec2(0.0), at.per_pixel * SAMPLE_BIAS, uses(FILTERED) && !uses(PERSPECTIVE)));
    var sampled: Sample;
    let box = select(in.footprint_and_per_middle.xy, footprint(at.per_pixel[0], at.per_pixel[1]), uses(PERSPECTIVE));
    // Art that a filter shrinks has no stair steps to straighten.
    if uses(CLEAN) && (!uses(CRISP | FILTERED) || all(box < vec2(1.01))) {
        sampled = clean_sample(local, at.per_pixel, at.is_soft);
    } else if !uses(CRISP | FILTERED) {
        sampled = nearest_sample(local);
    } else {
        sampled = average(local, box, at.is_soft);
    }

    // The id buffer has no soft edges.
    if uses(WON_FACE | SILHOUETTE) {
        sampled.color.a = select(1.0, 0.0, uses(SILHOUETTE) && sampled.color.a < 0.5);
    }
    if uses(SUNLIT) && uses(FACE) {
        is_in_shade = dot(hit.plane.xyz, vec3(-draw.space.sun_direction, 1.0)) <= 1e-6 || is_shaded_from_sun(hit.point, false);
    } else if uses(SUNLIT) && sampled.color.a > 0.0 {
        is_in_shade = is_shaded_from_sun(above_pivot(world_at(at.centre)), true);
    }

    let shade = select(1.0, shading(hit.plane.xyz), uses(FACE));
    var color = vec4(mix(sampled.color.rgb * in.tint.rgb * shade, in.flash.rgb, in.flash.a), sampled.color.a);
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
        out.light = light_at(select(at.centre, local, uses(FACE)), hit.plane.xyz);
    }
    return finish(out, position);
}
