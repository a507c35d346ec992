//! Aseprite's own files.
//!
//! `parse` reads a file into a `Document`, whose layers `flatten` merges as the editor does. `animation` turns the tags
//! and slices of a file, or of an exported sheet, into clips and defaults.

mod animation;
mod blend;
mod document;
mod file;
mod flatten;
mod parse;
mod reader;

pub(super) use animation::{Animation, Bounds, Direction, Slice, SliceKey, Tag};
pub(super) use file::{decode, palette};
