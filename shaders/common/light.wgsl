// The light that reaches one world point. `light_grid.rs` writes the data.
//
// How it works: the ground is cut into square cells, and each lists the lights that reach it. Shadows
// are traced, not mapped. Around each light, the directions on the ground are cut into sectors, and
// each lists the casters in it, nearest first. A caster is a flat shape with a bit mask, so the
// ray from the light meets it at one point, and one bit says whether it is blocked. That is exact at
// any distance, for the ground and for upright art, and needs no bias.

struct Lighting {
    ambient: vec3f,
    steps: f32,
    fog_color: vec4f,
    // Where each observer stands. One that is absent repeats another.
    observer_x: vec4f,
    observer_y: vec4f,
    fog_start: f32,
    // One over the distance in which the fog thickens.
    fog_rate: f32,
    behind: f32,
    // 1 if emission maps shine.
    emits: f32,
    grid_origin: vec2f,
    grid_size: vec2f,
    cells_per_unit: f32,
    first_cell: u32,
    features: u32,
    // The sectors of a light that has no casters.
    no_sectors: u32,
}

@group(0) @binding(1) var<uniform> lighting: Lighting;

const SECTORS = 64.0;
const CASTER_TEXELS = 5u;
// The id of the casters that are faces of solids.
const SOLID_CASTER = 3u;
const TURN = 6.2831853;
// A shadow ray is aimed slightly off its point. Lights and casters stand on whole pixels, so an exact ray would
// often meet the edge of a mask's texel, and the rounding of a division would decide which side.
const RAY_BIAS = vec3(1.0 / 512.0, 1.0 / 1371.0, 1.0 / 733.0);

struct Surface {
    point: vec3f,
    // The normal is zero where there is no normal map.
    normal: vec3f,
    // The way that upright art or a face is turned, or zero for the ground.
    facing: vec3f,
    // The id of the casters that do not shadow it.
    // `SOLID_CASTER` instead says that it is a face of a closed shape, which shadows itself.
    own: u32,
    // The point at which it meets the shadows of solids.
    among_solids: vec3f,
}

// Whether the caster at `index` has a set bit at a point of its plane. `caster` is its first texel.
fn caster_covers(index: u32, caster: vec4u, point: vec3f, may_be_cut: bool) -> bool {
    let size = vec2(caster.x & 0xffff, caster.x >> 16);
    let at = vec2(dot(floats(index + 2), vec4(point, 1.0)), dot(floats(index + 3), vec4(point, 1.0)));
    var covers = all(at >= vec2(0.0)) && all(at < vec2f(size));
    if covers {
        let bit = u32(at.y) * size.x + u32(at.x);
        covers = ((data(caster.y + bit / 128)[bit / 32 % 4] >> (bit % 32)) & 1) != 0;
        if may_be_cut {
            covers = covers && dot(floats(index + 4).xyz, vec3(at, 1.0)) >= 0.0;
        }
    }
    return covers;
}

// The turns from east to a direction along the ground.
fn bearing_of(ray: vec3f) -> f32 {
    return fract(atan2(ray.y, ray.x + 1e-6) / TURN);
}

// Whether a caster lies between a light at `height` and the point `ray` away from it. `kinds` says whether
// the faces of solids count, and whether all other casters do.
fn is_blocked(sectors: u32, bearing: f32, height: f32, ray: vec3f, own: u32, kinds: vec2<bool>) -> bool {
    let range = data(sectors + u32(min(bearing * SECTORS, SECTORS - 1.0))).xy;
    let reach = length(ray.xy);
    var index = range.x;
    var blocked = false;
    // An empty sector reads whatever follows it, and ignores that.
    loop {
        // The mask's size and first texel, and the caster's id and distance.
        let caster = data(index);
        let plane = floats(index + 1);
        let is_near = index < range.y && bitcast<f32>(caster.w) < reach;
        let along = dot(ray, plane.xyz);
        let hit = ray * (plane.w / max(along, 1e-6));
        // A ray along the ground, or along any floor, meets the lowest row of what stands there.
        let z = select(max(height + hit.z, 0.01), height + hit.z + 0.01, lighting_has(SOLID_CASTERS));
        let counts = select(kinds.y && own != caster.z, kinds.x, lighting_has(SOLID_CASTERS) && caster.z == SOLID_CASTER);
        // The margin keeps a row of tiles from shadowing itself.
        if is_near && counts && along > plane.w + 0.02 {
            blocked = caster_covers(index, caster, vec3(hit.xy, z), lighting_has(SOLID_CASTERS));
        }
        continuing {
            index += CASTER_TEXELS;
            break if blocked || !is_near || index >= range.y;
        }
    }
    return blocked;
}

// Whether a surface is in the shadow of the light at `light`, whose casters are listed from `sectors` on.
fn is_in_shadow(surface: Surface, light: vec3f, sectors: u32, bearing: f32) -> bool {
    let ray = surface.point - light;
    let has_two_points = lighting_has(SOLID_CASTERS) && any(surface.among_solids != surface.point);
    var blocked = is_blocked(sectors, bearing, light.z, ray + RAY_BIAS, surface.own, vec2(!has_two_points, true));
    if has_two_points && !blocked {
        let other = surface.among_solids - light;
        blocked = is_blocked(sectors, bearing_of(other), light.z, other + RAY_BIAS, 0, vec2(true, false));
    }
    // Only the faces that are turned from a light are its casters, so this one has no other face before it.
    let is_turned_away = surface.own == SOLID_CASTER && sectors != lighting.no_sectors && dot(ray, surface.facing) > 0.01;
    return blocked || (lighting_has(SOLID_CASTERS) && is_turned_away);
}

// The sum of all lights, without the ambient.
fn direct_light(surface: Surface) -> vec3f {
    let cell = clamp(floor((surface.point.xy - lighting.grid_origin) * lighting.cells_per_unit), vec2(0.0), lighting.grid_size - 1.0);
    let range = data(lighting.first_cell + u32(cell.y * lighting.grid_size.x + cell.x)).xy;
    let steps = lighting.steps;
    var sum = vec3(0.0);
    var index = range.x;
    loop {
        // The light's position and 1 / radius^2; then its colour, and the index of its cone's record.
        let place = floats(index);
        let color = data(index + 1);
        let ray = surface.point - place.xyz;
        let falloff = 1.0 - min(dot(ray, ray) * place.w, 1.0);
        var strength = select(0.0, falloff * falloff, index < range.y);
        if any(surface.normal != vec3(0.0)) {
            strength *= max(-dot(surface.normal, ray) * inverseSqrt(max(dot(ray, ray), 1e-12)), 0.0);
        } else if any(surface.facing != vec3(0.0)) {
            strength *= mix(lighting.behind, 1.0, saturate(1.0 - dot(ray, surface.facing) / 8.0));
        }
        if lighting_has(SHAPED_LIGHTS) && strength > 0.0 {
            // The cone's heading, half width and 1 / softness, in turns; and the light's first sector.
            let cone = data(color.w);
            let bearing = bearing_of(ray);
            let off_axis = abs(fract(bearing - bitcast<f32>(cone.x) + 0.5) - 0.5);
            strength *= saturate((bitcast<f32>(cone.y) - off_axis) * bitcast<f32>(cone.z));
            if is_in_shadow(surface, place.xyz, cone.w, bearing) {
                strength = 0.0;
            }
            strength = select(strength, floor(strength * steps + 0.5) / steps, steps > 0.0);
        }
        // The select keeps what follows an empty cell from adding a NaN.
        sum += select(vec3(0.0), bitcast<vec3f>(color.xyz) * strength, strength > 0.0);
        continuing {
            index += 2;
            break if index >= range.y;
        }
    }
    return sum;
}

// The share of the fog's colour at a ground point.
fn fog_at(ground: vec2f) -> f32 {
    if !lighting_has(FOG) {
        return 0.0;
    }
    let x = lighting.observer_x - ground.x;
    let y = lighting.observer_y - ground.y;
    let squares = x * x + y * y;
    let nearest = sqrt(min(min(squares.x, squares.y), min(squares.z, squares.w)));
    return lighting.fog_color.a * saturate((nearest - lighting.fog_start) * lighting.fog_rate);
}

// Direct light and fog are stored as 16-bit integers, since WebGL2 cannot always draw to floats. The square root
// keeps the precision for the dark.
const BRIGHTEST = 256.0;

fn packed_light(light: vec3f, fog: f32) -> vec4u {
    return vec4u(sqrt(saturate(vec4(light / BRIGHTEST, fog))) * 65535.0 + 0.5);
}

fn unpacked_light(texel: vec4u) -> vec4f {
    let root = vec4f(texel) / 65535.0;
    return root * root * vec4(vec3(BRIGHTEST), 1.0);
}
