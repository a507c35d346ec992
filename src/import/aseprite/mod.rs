//! Aseprite's own files.
//!
//! `parse` reads a file into a `Document`, whose layers `flatten` merges as the editor does. `animation` and `slices`
//! turn the tags and slices of a file, or of an exported sheet, into clips and defaults.

mod animation;
mod blend;
mod document;
mod file;
mod flatten;
mod parse;
mod slices;

pub(super) use animation::{Animation, Direction, Tag};
pub(super) use file::{decode, layers, palette};
pub(super) use slices::{Bounds, Slice, SliceKey, guides};
