//! Texts, fonts and line layout.

mod font;
mod item;
mod layout;

pub use font::Font;
pub(crate) use font::Glyph;
pub use item::{Align, Text};
