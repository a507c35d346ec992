//! Every integration test, in one binary so that wgpu is linked once.

mod art;
mod aseprite;
mod blending;
#[cfg(feature = "cli")]
mod cli;
mod combinations;
mod editor;
mod embedding;
#[cfg(feature = "cli")]
mod export;
mod eye;
mod files;
mod following;
mod format;
mod game;
mod grid;
mod height;
mod items;
mod layout;
mod light;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod limits;
mod package;
mod palette_files;
mod pieces;
mod platformer;
mod polish;
mod projection;
mod scaling;
mod shader_files;
mod split;
mod sprites;
mod standing;
mod steady;
mod support;
mod tactics;
mod text;
mod tiled;
mod turning;
#[cfg(feature = "cli")]
mod tutorial;
#[cfg(all(feature = "cli", target_os = "linux"))]
mod window;
