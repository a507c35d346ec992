//! MagicaVoxel's files.
//!
//! `parse` reads the chunks into a `Document`, `graph` works out where its scene graph puts each part in each frame, and
//! `assemble` merges those into one model for each frame. The `dot_vox` crate is not used, because it drops damaged
//! chunks in silence and panics on a bad rotation.

mod assemble;
mod document;
mod graph;
mod parse;

pub(super) use assemble::decode;
