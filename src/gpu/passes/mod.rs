//! One file for each pass, and two for what passes share: `packing` and `destination`.

pub(super) mod bake;
pub(super) mod color;
pub(super) mod composite;
pub(super) mod destination;
pub(super) mod effect;
pub(super) mod glow;
pub(super) mod ground_effects;
pub(super) mod ground_light;
pub(super) mod ids;
pub(super) mod masks;
pub(super) mod packing;
pub(super) mod planes;
pub(super) mod quantize;
pub(super) mod upscale;
pub(super) mod waterline;
