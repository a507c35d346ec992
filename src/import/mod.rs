//! One module for each outside format, each giving scene data.
//!
//! `load` tells a file's `kind` by its content and calls the importer. Every importer reads through [`Files`], which
//! holds the load's budget, its warnings and the pictures decoded so far. What an editor would open, an importer opens:
//! a stale reference costs one thing and gives one warning.

mod aseprite;
mod atlas;
mod bmfont;
mod budget;
mod fault;
mod file_kind;
mod files;
mod json;
mod kind;
mod ldtk;
pub(crate) mod load;
pub(crate) mod models;
mod pack;
pub(crate) mod palette;
mod paths;
pub(crate) mod picture;
mod raster;
mod reader;
mod tiled;
mod vox;
mod world;
mod xml;

pub(crate) use fault::Fault;
pub use file_kind::FileKind;
pub(crate) use files::{Files, Reader};
pub(crate) use kind::Kind;
