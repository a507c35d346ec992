//! Every integration test, in one binary so that wgpu is linked once.

mod embedding;
mod format;
mod support;
mod tiled;
mod art;
mod aseprite;
mod text;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod export;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod window;
#[cfg(feature = "cli")]
mod tutorial;
mod following;
mod grid;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod limits;
mod projection;
mod scaling;
mod sprites;
mod split;
