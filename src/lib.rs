//! A wgpu renderer for pixel-art games.

mod error;
mod format;
mod frame;
mod gpu;
mod import;
mod limits;
pub mod projection;
mod scene;

pub use {glam, image, wgpu};

pub use error::{DataError, RenderError};
pub use format::{Diagnostic, LoadError, Loader, scene_schema};
pub use frame::{Frame, Pick, PlanOptions, View, Viewport};
pub use gpu::{Headless, Output, Renderer, Target};
pub use projection::{Fit, Projection};
pub use scene::{
    Align, Anchor, Blend, Blending, Camera, Canvas, Clip, Color, Control, Filter, Font, Id, Image, Inset, InsetUnit, Item,
    Keys, Layer, LayerKind, Map, MapLayer, MapObject, Path, Pivot, Playback, Properties, Property, Repeat, Scene, Scroll, Shadow,
    Shape, Side, Sort, Split, SplitMode, Sprite, Text, Tile, TileGrid, TileKind, Tilemap, Tileset, Walk,
};
