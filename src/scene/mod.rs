//! Plain data that a game edits. Nothing here knows a viewport or a GPU.
#![allow(dead_code)]

mod animated;
mod camera;
mod canvas;
mod clip;
mod clock;
mod color;
mod emitter;
mod follow;
mod hierarchy;
mod id;
mod image;
mod items;
mod layer;
mod light;
mod map;
mod material;
mod nearby;
#[cfg(test)]
mod nearby_tests;
mod noise;
mod palette;
mod particles;
#[cfg(test)]
mod particles_tests;
mod path;
mod placed_light;
mod placement;
mod play;
mod playback;
mod pool;
mod primitive;
mod raster;
mod root;
mod spatial_index;
mod sprite;
mod store;
mod temporary;
mod text;
mod tiles;
mod trail;
mod warnings;

pub use camera::{Camera, Inset, InsetUnit, Scroll, Shadow, Split, SplitMode};
pub use canvas::{Blending, Canvas, Filter};
pub use clip::{Clip, Repeat};
pub use color::Color;
pub use emitter::Emitter;
pub(crate) use follow::*;
pub use id::Id;
pub use image::*;
pub use items::Item;
pub use layer::{Layer, LayerKind, Sort};
pub use light::{Fog, Light, Lighting, Wall};
pub use map::*;
pub use material::{Effect, EffectSource, Material};
pub use palette::*;
pub use path::Path;
pub use placement::{Anchor, Pivot, Side};
pub use playback::{Idle, Playback, Walk};
#[allow(unused_imports)]
pub(crate) use pool::VecPool;
pub use primitive::{Geometry, Primitive};
pub use root::Scene;
pub use sprite::{Blend, Control, Keys, Sprite};
pub use text::*;
pub use tiles::*;
pub use warnings::SceneWarning;
#[allow(unused_imports)]
pub(crate) use {
    hierarchy::Lineage,
    particles::{Particle, Particles},
    placed_light::PlacedLight,
};
