//! One file for each pass, and two for what passes share: `sheet` and `framing`.

pub(super) mod bake;
pub(super) mod color;
pub(super) mod composite;
pub(super) mod effect;
pub(super) mod framing;
pub(super) mod ground_effects;
pub(super) mod ground_light;
pub(super) mod quantize;
pub(super) mod sheet;
pub(super) mod upscale;
