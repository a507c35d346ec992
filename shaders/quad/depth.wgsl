// Decides, for each pixel, whether a face or a card is in front. `frame/draw/depth.rs` has the technique,
// and `gpu/quads/depth.rs` writes the records.
//
// The id buffer holds the number of a plane, from 1: in red that of the nearest opaque face, and in green
// that of any translucent face in front of it. For silhouettes, a second buffer holds in red the family of the
// sprite that shows, and in green the plane that draws a solid's silhouette.

@group(1) @binding(8) var id_buffer: texture_2d<u32>;

// `quad.depth` holds a record's address, the first of its planes or leans, a word of these fields, and a sprite's family.
const COUNT_BITS = 0x7fffu;
const IS_CLOSED = 0x8000u;
const HAS_SILHOUETTE = 0x8000u;
const DISSOLVED_SHIFT = 17u;
const SHADE_SHIFT = 24u;

struct Ray {
    start: vec3f,
    step: vec3f,
}

// Where a ray meets a plane.
struct Hit {
    id: u32,
    plane: vec4f,
    depth: f32,
    point: vec3f,
}

fn ray_at(position: vec2f) -> Ray {
    let q = vec3(position - draw.space.anchor, 1.0);
    return Ray(draw.space.ray_start * q, draw.space.ray_step * q);
}

fn plane_of(id: u32) -> vec4f {
    return floats(draw.space.first_plane + max(id, 1u) - 1u);
}

fn meet(ray: Ray, id: u32) -> Hit {
    let plane = plane_of(id);
    let depth = (plane.w - dot(plane.xyz, ray.start)) / dot(plane.xyz, ray.step);
    return Hit(id, plane, depth, ray.start + depth * ray.step);
}

fn ids_at(position: vec2f) -> vec2u {
    let texel = vec2i(floor(position + draw.space.id_offset));
    return textureLoad(id_buffer, clamp(texel, vec2(0), vec2i(textureDimensions(id_buffer)) - 1), 0).xy;
}

fn is_own_plane(id: u32) -> bool {
    return id - quad.depth.y < (quad.depth.z & COUNT_BITS);
}

// Where the ray meets this face. Drawn art has the planes of a prism, which a ray enters through the farthest.
fn own_hit(ray: Ray) -> Hit {
    var hit = meet(ray, quad.depth.y);
    if uses(DRAWN_SOLID) {
        for (var id = quad.depth.y + 1; is_own_plane(id); id++) {
            let other = meet(ray, id);
            if other.depth < hit.depth {
                hit = other;
            }
        }
    }
    return hit;
}

// Whether a point of a face's rectangle has been neither cut off nor dissolved.
fn is_on_face(local: vec2f, dither_point: vec2f) -> bool {
    let is_in_cut = dot(floats(quad.depth.x).xyz, vec3(local, 1.0)) >= -1e-4;
    return is_in_cut && bayer_index(dither_point) >= ((quad.depth.z >> DISSOLVED_SHIFT) & 127);
}

// Whether the face with this id hides this card.
fn hides_card(ray: Ray, id: u32) -> bool {
    let pivot = floats(quad.depth.x).xyz;
    let hit = meet(ray, id);
    var hides = id != 0 && dot(hit.point.xy - pivot.xy, draw.space.near) > 0.0 && hit.plane.w - dot(hit.plane.xyz, pivot) > 0.0625;
    for (var lean = 0u; hides && lean < (quad.depth.z & COUNT_BITS); lean++) {
        let ids = data(quad.depth.y + lean);
        hides = id < ids.x || id >= ids.y;
    }
    return hides;
}

// Whether this draw has this pixel of a card. One that a translucent face would hide is drawn before that face.
fn is_card_drawn(position: vec2f) -> bool {
    let ids = ids_at(position);
    let ray = ray_at(position);
    let is_behind_translucent = uses(AMID_TRANSLUCENT) && hides_card(ray, ids.y);
    return !hides_card(ray, ids.x) && is_behind_translucent == has(draw.flags, BEHIND_TRANSLUCENT);
}

// Whether a translucent face is in front of the opaque one at its pixel. Of two in one plane, the later is.
fn is_before_opaque(own: Hit, position: vec2f) -> bool {
    let ids = ids_at(position);
    let opaque = meet(ray_at(position), ids.x);
    // An outline keeps off its solid. Its faces overlap, so of a translucent one only the nearest is drawn.
    let outlined = u32(floats(quad.depth.x).w);
    if outlined != 0 && (ids.x - outlined < own.id - outlined || (quad.tint.a < 1.0 && ids.y != own.id)) {
        return false;
    }
    return opaque.id == 0 || (!is_own_plane(opaque.id) && (own.depth > opaque.depth || (own.depth == opaque.depth && own.id > opaque.id)));
}

// Form with no light: the factor by which `shade` darkens a face.
fn shading(normal: vec3f) -> f32 {
    return 1.0 - f32(quad.depth.z >> SHADE_SHIFT) / 255.0 * dot(normal.xy * normal.xy, vec2(1.0, 0.5));
}

// A normal map's right, down and out, as a world direction on a face with this normal.
fn face_normal(normal: vec3f, mapped: vec3f) -> vec3f {
    let across = vec3(select(vec2(1.0, 0.0), normalize(vec2(normal.y, -normal.x)), any(normal.xy != vec2(0.0))), 0.0);
    return mat3x3(across, cross(normal, across), normal) * mapped;
}

// Whether a caster lies between a point and the sun. Each cell of the ground lists the casters whose shadows
// fall on it, highest first. The trace is exact, so a lit face has no specks and needs no bias.
fn is_shaded_from_sun(point: vec3f, solids_only: bool) -> bool {
    let sun = draw.space.sun_direction;
    let to_sun = vec3(-sun, 1.0);
    // The bias keeps ordinary directions off the edges of a mask's pixels.
    let start = point + vec3(SAMPLE_BIAS, 0.0);
    let cell = floor((start.xy + start.z * sun - draw.space.sun_origin) * draw.space.sun_cells_per_unit);
    let clamped = clamp(cell, vec2(0.0), draw.space.sun_size - 1.0);
    let range = data(draw.space.sun_first_cell + u32(clamped.y * draw.space.sun_size.x + clamped.x)).xy;
    var index = range.x;
    // An empty cell reads whatever follows it, and ignores that.
    var caster = data(index);
    var blocked = false;
    loop {
        let plane = floats(index + 1);
        let gap = plane.w - dot(plane.xyz, start);
        let is_between = index < range.y && gap > 0.02 && (caster.z == SOLID_CASTER || !solids_only);
        blocked = is_between && caster_covers(index, caster, start + to_sun * (gap / dot(plane.xyz, to_sun)), true);
        continuing {
            index += CASTER_TEXELS;
            caster = data(index);
            break if blocked || index >= range.y || bitcast<f32>(caster.w) >= -start.z;
        }
    }
    return blocked;
}

struct Ids {
    @location(0) ids: vec4u,
    @builtin(frag_depth) depth: f32,
}

// At the pixel `anchor + q`, a plane's depth is the first column times `(q, 1)` over the second times `(q, 1)`.
fn depth_fraction(plane: vec4f) -> mat2x3f {
    return mat2x3(vec3(0.0, 0.0, plane.w) - plane.xyz * draw.space.ray_start, plane.xyz * draw.space.ray_step);
}

// `depths` are the least and the greatest that the face can have.
fn face_ids(id: u32, fraction: mat2x3f, q: vec2f, depths: vec2f) -> Ids {
    let terms = vec3(q, 1.0) * fraction;
    let depth = clamp(terms.x / terms.y, depths.x, depths.y);
    // This curve has no end, and is finest near the ground.
    return Ids(vec4(id), 0.5 - 0.5 * depth / (abs(depth) + 1024.0));
}

// Writes a face's plane, or a card's family, to an id buffer.
@fragment
fn id_fragment(in: General) -> Ids {
    let at = enter_quad(in);
    let position = in.position.xy;
    var out = Ids(vec4(in.depth.w), 1.0);
    var alpha = select(in.tint.a, 1.0, uses(SILHOUETTE | OPAQUE_ART));
    var is_written = at.is_inside && (!uses(MASKED) || passes_masks(position));
    if uses(FACE) {
        let hit = own_hit(ray_at(position));
        face_point = hit.point;
        out = face_ids(hit.id, depth_fraction(hit.plane), position - draw.space.anchor, floats(in.depth.x + 1).zw);
        is_written = is_written && is_on_face(at.local, at.dither_point);
        if uses(SILHOUETTE) {
            out = Ids(vec4(in.depth.w, hit.id, 0, 0), 1.0);
            is_written = is_written && (!uses(WON_FACE) || is_own_plane(ids_at(position).x));
        }
    }
    if !uses(OPAQUE_ART) {
        alpha = select(alpha, 1.0, !uses(FACE) && has(in.depth.z, HAS_SILHOUETTE)) * color_at(within_face(at.local)).a;
    }
    if uses(FACE) {
        is_written = is_written && alpha > select(0.998, 0.0, uses(TRANSLUCENT_FACE));
    } else {
        is_written = is_written && alpha >= 0.5 && !has(in.style.y, ADDS) && !hides_card(ray_at(position), ids_at(position).x);
    }
    if !is_written {
        discard;
    }
    return out;
}
