//! What a map editor's file becomes: layers to draw, and objects and properties for the game.

mod auto_layer;
mod int_grid;
mod layer;
mod object;
mod property;
mod root;
mod tile_placer;

pub(crate) use auto_layer::{AutoLayer, LayerKey};
pub(crate) use layer::MapContent;
pub use layer::MapLayer;
pub(crate) use object::ObjectLook;
pub use object::{MapObject, Shape};
pub(crate) use property::properties_bytes;
pub use property::{Properties, Property};
pub(crate) use root::Level;
pub use root::Map;
pub(crate) use tile_placer::TilePlacer;
