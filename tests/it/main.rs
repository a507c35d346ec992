//! Every integration test, in one binary so that wgpu is linked once.

mod art;
mod aseprite;
#[cfg(feature = "cli")]
mod cli;
mod embedding;
#[cfg(feature = "cli")]
mod export;
mod following;
mod format;
mod grid;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod limits;
mod projection;
mod scaling;
mod split;
mod sprites;
mod support;
mod text;
mod tiled;
#[cfg(feature = "cli")]
mod tutorial;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod window;
