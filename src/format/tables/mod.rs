//! The one description of the scene format. Editors show these doc comments through the schema.

pub(super) mod color;
mod declare;
mod image;
mod layer;
mod light;
mod piece;
mod root;
pub(super) mod shader;
mod sprite;
pub(super) mod text;
mod view;

pub(super) use image::*;
pub(super) use layer::*;
pub(super) use light::*;
pub(super) use piece::*;
pub(super) use root::*;
pub(super) use sprite::*;
pub(super) use view::*;
