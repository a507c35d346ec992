//! Plain data that a game edits. Nothing here knows a viewport or a GPU.

mod animated;
mod camera;
mod canvas;
mod clip;
mod color;
mod follow;
mod id;
mod image;
mod layer;
mod map;
mod palette;
mod path;
mod placement;
mod root;
mod spatial_index;
mod sprite;
mod store;
mod text;
mod tiles;

pub use camera::{Camera, Inset, InsetUnit, Scroll, Shadow, Split, SplitMode};
pub use canvas::{Blending, Canvas, Filter};
pub use clip::{Clip, Repeat};
pub use color::Color;
pub(crate) use follow::*;
pub use id::Id;
pub use image::*;
pub use layer::{Layer, LayerKind, Sort};
pub use map::*;
#[allow(unused_imports)]
pub use palette::*;
pub use path::Path;
pub use placement::{Anchor, Pivot, Side};
pub use root::Scene;
pub use sprite::{Blend, Control, Keys, Playback, Sprite, Walk};
pub use store::Item;
pub use text::*;
pub use tiles::*;
