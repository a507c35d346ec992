// The blend modes that a GPU's fixed blending cannot do, by the formulas of the W3C's Compositing and Blending.

// The values of `Blend`.
const MULTIPLY = 2u;
const OVERLAY = 4u;
const DARKEN = 5u;
const LIGHTEN = 6u;
const COLOR_DODGE = 7u;
const COLOR_BURN = 8u;
const HARD_LIGHT = 9u;
const SOFT_LIGHT = 10u;
const DIFFERENCE = 11u;
const EXCLUSION = 12u;
const ADD_LIGHT = 13u;

fn hard_light(s: vec3f, d: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - s) * (1.0 - d), 2.0 * s * d, s <= vec3(0.5));
}

fn soft_light(s: vec3f, d: vec3f) -> vec3f {
    let lightest = select(sqrt(d), ((16.0 * d - 12.0) * d + 4.0) * d, d <= vec3(0.25));
    return d + (2.0 * s - 1.0) * select(lightest - d, d * (1.0 - d), s <= vec3(0.5));
}

// d / (1 - s), which is 0 if d is and otherwise at most 1. The threshold is far below one level, and keeps
// a rounding error in black from becoming white.
fn dodge(s: vec3f, d: vec3f) -> vec3f {
    return select(min(d / max(1.0 - s, vec3(1e-6)), vec3(1.0)), vec3(0.0), d < vec3(1e-4));
}

// The result for a source colour `s` on an opaque backdrop `d`.
fn blend_function(mode: u32, s: vec3f, d: vec3f) -> vec3f {
    switch mode {
        case MULTIPLY: { return s * d; }
        case OVERLAY: { return hard_light(d, s); }
        case DARKEN: { return min(s, d); }
        case LIGHTEN: { return max(s, d); }
        case COLOR_DODGE: { return dodge(s, d); }
        case COLOR_BURN: { return 1.0 - dodge(1.0 - s, 1.0 - d); }
        case HARD_LIGHT: { return hard_light(s, d); }
        case SOFT_LIGHT: { return soft_light(s, d); }
        case DIFFERENCE: { return abs(s - d); }
        case EXCLUSION: { return s + d - 2.0 * s * d; }
        default: { return s; }
    }
}

// The colour that gives the mode's result when it is laid normally over `under`. All three are premultiplied.
fn blended(mode: u32, color: vec4f, under: vec4f) -> vec4f {
    if mode == ADD_LIGHT {
        let in_srgb = linear_to_srgb(min(srgb_to_linear(color.rgb) + srgb_to_linear(under.rgb), vec3(1.0)));
        let sum = select(in_srgb, min(color.rgb + under.rgb, vec3(1.0)), LINEAR);
        return vec4(max(sum - (1.0 - color.a) * under.rgb, vec3(0.0)), color.a);
    }
    let own = straight(color).rgb;
    let behind = straight(under);
    return vec4(mix(own, blend_function(mode, own, behind.rgb), behind.a) * color.a, color.a);
}
