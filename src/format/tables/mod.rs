//! Every key of the scene format, declared once: see [`tables!`](super::value::tables) for the notation.
//!
//! The reader, the schema and tracks all come from these declarations. Editors show their doc comments.

mod block;
mod color;
mod glow;
mod image;
mod layer;
mod light;
mod piece;
mod prelude;
mod root;
mod shader;
mod sprite;
mod text;
mod tilemap;
mod view;

pub(super) use {
    block::*, color::*, glow::*, image::*, layer::*, light::*, piece::*, root::*, shader::*, sprite::*, text::*,
    tilemap::*, view::*,
};
