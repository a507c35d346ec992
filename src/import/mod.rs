//! One module for each outside format, each giving scene data.

pub(crate) mod aseprite;
pub(crate) mod bmfont;
mod files;
pub(crate) mod palette;
pub(crate) mod png;
pub(crate) mod tiled;

pub(crate) use files::{Fault, Files, Reader};
