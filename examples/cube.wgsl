// A cube with one picture on every face. Its 36 vertices are worked out from their numbers.

@group(0) @binding(0) var<uniform> clip_from_cube: mat4x4f;
@group(0) @binding(1) var picture: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

struct Point {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) light: f32,
}

const X = vec3f(1.0, 0.0, 0.0);
const Y = vec3f(0.0, 1.0, 0.0);
const Z = vec3f(0.0, 0.0, 1.0);

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Point {
    var corners = array<vec2f, 6>(vec2(0, 0), vec2(0, 1), vec2(1, 0), vec2(1, 0), vec2(0, 1), vec2(1, 1));
    var normals = array(Z, X, -Z, -X, Y, -Y);
    var rights = array(X, -Z, -X, Z, X, X);
    var lights = array<f32, 6>(1.0, 0.55, 1.0, 0.55, 0.8, 0.3);
    let face = index / 6;
    let uv = corners[index % 6];
    let down = cross(rights[face], normals[face]);
    let point = normals[face] + rights[face] * (2.0 * uv.x - 1.0) + down * (2.0 * uv.y - 1.0);
    return Point(clip_from_cube * vec4(point, 1.0), uv, lights[face]);
}

@fragment
fn fragment(point: Point) -> @location(0) vec4f {
    return vec4(textureSample(picture, bilinear, point.uv).rgb * point.light, 1.0);
}
