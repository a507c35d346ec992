//! Fonts, and the layout of text in them. Nothing here knows a scene or a GPU.
//!
//! A text becomes quads in four steps: `markup` strips its tags, `shaping` turns characters into
//! clusters of glyphs, `lines` wraps and places those, and `quads` applies colours, typing and the
//! wave. `layout` runs the first three. `cache` keeps the results for as long as they hold.

mod bitmap_font;
mod cache;
mod characters;
mod cluster;
#[cfg(feature = "outline-fonts")]
mod embedded;
mod font;
mod glyph;
mod layout;
mod lines;
mod markup;
#[cfg(feature = "outline-fonts")]
mod outline_font;
mod overlap;
mod problem;
mod quads;
#[cfg(feature = "outline-fonts")]
mod raster;
mod shaping;

pub(crate) use cache::TextCache;
pub use font::Font;
pub(crate) use glyph::Glyph;
pub(crate) use layout::{LayoutInput, TextLayout};
pub use lines::Align;
pub(crate) use problem::FONT_SIZES;
pub(crate) use quads::{Appearance, TextQuad};
pub(crate) use shaping::FontChain;
