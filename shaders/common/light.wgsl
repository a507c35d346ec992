// The light that reaches one world point. `light_grid.rs` writes the data.
//
// How it works: the ground is cut into square cells, and each lists the lights that reach it. Shadows
// are traced, not mapped. Around each light, the directions on the ground are cut into sectors, and
// each lists the casters in it, nearest first. A caster is a vertical rectangle with a bit mask, so the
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
    unused: u32,
}

@group(0) @binding(1) var<uniform> lighting: Lighting;

const SECTORS = 64.0;
const TURN = 6.2831853;
// A shadow ray is aimed slightly off its point. Lights and casters stand on whole pixels, so an exact ray would
// often meet the edge of a mask's texel, and the rounding of a division would decide which side.
const RAY_BIAS = vec3(1.0 / 512.0, 1.0 / 1371.0, 1.0 / 733.0);

struct Surface {
    point: vec3f,
    // The normal is zero where there is no normal map.
    normal: vec3f,
    upright: bool,
    // The id of the casters that do not shadow it.
    own: u32,
}

// Whether a caster lies between a light at `height` and the point `ray` away from it.
fn is_blocked(sector: u32, height: f32, ray: vec3f, own: u32) -> bool {
    let range = data(sector).xy;
    let reach = length(ray.xy);
    var index = range.x;
    var blocked = false;
    // An empty sector reads whatever follows it, and ignores that.
    loop {
        // The mask's width, height and first texel, and the caster's distance.
        let mask = data(index);
        // The plane's normal and distance, and the caster's id.
        let plane = data(index + 1);
        let is_near = index < range.y && bitcast<f32>(mask.w) < reach;
        let along = dot(ray.xy, bitcast<vec2f>(plane.xy));
        let hit = ray * (bitcast<f32>(plane.z) / max(along, 1e-6));
        // A ray along the ground meets the lowest row.
        let point = vec4(hit.xy, max(height + hit.z, 0.01), 1.0);
        let at = vec2(dot(floats(index + 2), point), dot(floats(index + 3), point));
        // The margin keeps a row of tiles from shadowing itself.
        let is_between = along > bitcast<f32>(plane.z) + 0.02 && own != plane.w;
        if is_near && is_between && all(at >= vec2(0.0)) && all(at < vec2f(mask.xy)) {
            let bit = u32(at.y) * mask.x + u32(at.x);
            blocked = ((data(mask.z + bit / 128)[bit / 32 % 4] >> (bit % 32)) & 1) != 0;
        }
        continuing {
            index += 4;
            break if blocked || !is_near || index >= range.y;
        }
    }
    return blocked;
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
        } else if surface.upright {
            strength *= mix(lighting.behind, 1.0, saturate(1.0 - ray.y / 8.0));
        }
        if lighting_has(SHAPED_LIGHTS) && strength > 0.0 {
            // The cone's heading, half width and 1 / softness, in turns; and the light's first sector.
            let cone = data(color.w);
            let bearing = fract(atan2(ray.y, ray.x + 1e-6) / TURN);
            let off_axis = abs(fract(bearing - bitcast<f32>(cone.x) + 0.5) - 0.5);
            strength *= saturate((bitcast<f32>(cone.y) - off_axis) * bitcast<f32>(cone.z));
            if is_blocked(cone.w + u32(min(bearing * SECTORS, SECTORS - 1.0)), place.z, ray + RAY_BIAS, surface.own) {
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
