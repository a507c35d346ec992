// Clean turns: chooses the texel that a point shows if stair-stepped lines and edges are taken to be straight.
//
// A point lies between the centres of four texels, and is nearest to one. If the two that share a side with
// that one belong together, they make a diagonal that cuts off its corner. How deep it cuts depends on which
// of them is a thin line. A line is widened to a whole pixel, so that it has no gaps at any angle, and
// is never cut to less. An outline comes first, and then a border between two other colours. No colour is preferred to another.

// What a texel is part of, from the first to give way to the last.
const AREA = 0u;
const LINE = 1u;
const BORDER = 2u;
const OUTLINE = 3u;

// The distance from the nearest centre, across plus down, beyond which the diagonal shows: where it is a whole
// pixel wide, where the two meet halfway, and where the corner is left a whole pixel wide.
const DEEP_CUT = 0.2929;
const EVEN_CUT = 0.5;
const SHALLOW_CUT = 0.7071;

// A texel's colour as one number. It is zero if the texel is transparent or outside the quad.
fn color_key(point: vec2f) -> u32 {
    let levels = vec4u(load(art, frame_pixel(point)) * 255.0 + 0.5);
    let is_inside = all(point >= vec2(0.0)) && all(point < quad.size_margin_base.xy);
    return select(0u, levels.r | (levels.g << 8) | (levels.b << 16) | (levels.a << 24), is_inside && levels.a > 0);
}

// `above`, `row` and `below` are the keys of the 3 x 3 texels around one. It is thin if no 2 x 2 block has its colour.
fn rank_of(above: vec3u, row: vec3u, below: vec3u) -> u32 {
    let own = row.y;
    let beside = row.xz == vec2(own);
    let blocks = (beside & (above.xz == vec2(own)) & vec2(above.y == own)) | (beside & (below.xz == vec2(own)) & vec2(below.y == own));
    let sides = vec4(above.y, row.xz, below.y);
    let is_at_edge = any(sides == vec4(0u));
    let others = sides * vec4u(sides != vec4(own));
    let separates = any((sides != vec4(own)) & (sides != vec4(max(max(others.x, others.y), max(others.z, others.w)))));
    let line = select(select(LINE, BORDER, separates), OUTLINE, is_at_edge);
    // A line thickens at a sharp tip. It still lies between two other colours there, and must not open.
    return select(line, AREA, own == 0 || (any(blocks) && !separates));
}

fn row_keys(first: vec2f, across: vec2f) -> vec4u {
    return vec4(color_key(first), color_key(first + across), color_key(first + 2.0 * across), color_key(first + 3.0 * across));
}

// Whether a diagonal cuts a point off a texel's corner. `corner` is 1 or -1 along each axis, and `depth` is the
// point's distance from the texel's centre towards it.
fn is_cut_off(nearest_texel: vec2f, corner: vec2f, depth: f32) -> bool {
    let across = vec2(corner.x, 0.0);
    let down = vec2(0.0, corner.y);
    let own = color_key(nearest_texel);
    let beside = color_key(nearest_texel + across);
    let under = color_key(nearest_texel + down);
    if beside == own || under == own {
        return false;
    }

    // The 4 x 4 texels around the corner, flipped so that the nearest is the second of the second row.
    var rows: array<vec4u, 4>;
    for (var index = 0; index < 4; index++) {
        rows[index] = row_keys(nearest_texel - across + f32(index - 1) * down, across);
    }
    let own_rank = rank_of(rows[0].xyz, rows[1].xyz, rows[2].xyz);
    let diagonal_rank = min(rank_of(rows[0].yzw, rows[1].yzw, rows[2].yzw), rank_of(rows[1].xyz, rows[2].xyz, rows[3].xyz));
    // An outline may change its colour along the way.
    let is_diagonal = beside == under || (diagonal_rank == OUTLINE && own_rank != OUTLINE);
    let is_crossed = rows[2].z == own && own_rank >= diagonal_rank;
    let is_dot = own != 0 && all(rows[0].xyz != vec3(own)) && all(rows[1].xz != vec2(own)) && all(rows[2].xyz != vec3(own));
    let cut = select(select(EVEN_CUT, SHALLOW_CUT, own_rank > diagonal_rank), DEEP_CUT, own_rank < diagonal_rank);
    return is_diagonal && !is_crossed && !(is_dot && own_rank >= diagonal_rank) && depth > cut;
}

// A point inside the texel that is shown at `local`. It may be outside the quad, where nothing is shown.
fn clean_point(local: vec2f) -> vec2f {
    let offset = fract(local) - 0.5;
    let is_sideways = abs(offset.x) >= abs(offset.y);
    var corner = select(vec2(-1.0), vec2(1.0), offset >= vec2(0.0));
    // A deep cut reaches past the middle of a side, so both corners of the nearest side are tried.
    for (var tried = 0; tried < 2 && dot(offset, corner) > DEEP_CUT; tried++) {
        if is_cut_off(floor(local), corner, dot(offset, corner)) {
            return floor(local) + 0.5 + select(vec2(0.0), corner, vec2(is_sideways, !is_sideways));
        }
        corner = select(corner, -corner, vec2(!is_sideways, is_sideways));
    }
    return local;
}

// The art at a point, or with a filter the average of four points spread over the pixel.
fn clean_sample(local: vec2f, per_pixel: mat2x2f, soft: bool) -> Sample {
    let count = select(1u, 4u, uses(FILTERED));
    var sum = Taps();
    var tap: Sample;
    for (var index = 0u; index < count; index++) {
        // A rotated grid gives four levels along edges that are nearly level or upright.
        let spread = mat2x2(0.5, 0.25, -0.25, 0.5) * (corner_of(index) - 0.5);
        var point = local + select(vec2(0.0), per_pixel * spread, uses(FILTERED));
        point = clean_point(select(clamp(point, extent().xy, extent().zw - 1e-3), point, soft));
        tap = nearest_sample(point);
        tap.color.a *= f32(all(point >= extent().xy) && all(point < extent().zw));
        sum = with_tap(sum, tap, 0.25);
    }
    if !uses(FILTERED) {
        return tap;
    }
    let per_weight = 1.0 / max(sum.color.a, 1e-20);
    return Sample(vec4(linear_to_srgb(sum.color.rgb * per_weight), sum.color.a), sum.emission * per_weight, sum.peak_alpha);
}
