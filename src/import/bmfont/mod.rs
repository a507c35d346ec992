//! BMFont files, as text, XML, JSON or binary, and FontBuilder's XML, with their pages.

mod glyphs;
mod records;

pub(super) use glyphs::load;
