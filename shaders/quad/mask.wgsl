// Cuts a quad by its masks. All of a view's masks are drawn into one texture, each on its own grid.

@group(1) @binding(3) var mask_planes: texture_2d<f32>;

// A record is two texels: the origin and scale from the target to `mask_planes`, with these flags; and
// the mask's rectangle there. A mask that is cut by another comes after that other.
const INVERTED = 1u;
const ENDS_CHAIN = 2u;

fn passes_masks(position: vec2f) -> bool {
    var passes_all = true;
    var passes = true;
    for (var index = draw.masks.x; index < draw.masks.y; index += 2) {
        let record = data(index);
        let rect = floats(index + 1);
        let at = bitcast<vec2f>(record.xy) + bitcast<f32>(record.z) * position + TIE_BREAK;
        let alpha = textureLoad(mask_planes, vec2i(max(min(at, rect.zw - 1.0), rect.xy)), 0).a;
        let is_inside = all(at >= rect.xy) && all(at < rect.zw) && alpha >= 0.5;
        passes = (is_inside && passes) != has(record.w, INVERTED);
        if has(record.w, ENDS_CHAIN) {
            passes_all = passes_all && passes;
            passes = true;
        }
    }
    return passes_all;
}
