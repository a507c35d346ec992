//! BMFont files, as text, XML, JSON or binary, with their pages.

mod glyphs;
mod records;

pub(super) use glyphs::load;
