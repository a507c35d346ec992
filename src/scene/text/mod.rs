//! Texts and fonts.
//!
//! A text becomes quads in four steps: `markup` strips its tags, `shaping` turns characters into
//! clusters of glyphs, `lines` wraps and places those, and `quads` applies colours, typing and the
//! wave. `layout` runs the first three. Each text caches the results, and checks them as they are used.

mod bitmap_font;
mod cache;
mod characters;
mod cluster;
#[cfg(feature = "outline-fonts")]
mod embedded;
mod font;
mod glyph;
mod item;
mod layout;
mod lines;
mod markup;
#[cfg(feature = "outline-fonts")]
mod outline_font;
mod overlap;
mod problem;
mod quads;
mod queries;
#[cfg(feature = "outline-fonts")]
mod raster;
mod shaping;
#[cfg(test)]
mod tests;

pub use font::Font;
pub(crate) use glyph::Glyph;
pub use item::Text;
pub use lines::Align;
pub(crate) use problem::FONT_SIZES;
pub(crate) use quads::TextQuad;
