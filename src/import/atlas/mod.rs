//! Sprite atlases: Aseprite's and TexturePacker's JSON, and libGDX's text.
//!
//! `json` and `gdx` read a file into one `Description`. `frames` restores each region to its full size and upright, and
//! clips come from Aseprite's `tags` or else from the regions' `names`.

mod build;
mod description;
mod frames;
mod gdx;
mod json;
mod names;
mod tags;

pub(super) use build::load;
