//! A wgpu renderer for pixel-art games: even pixels at any window size, tilted worlds with upright
//! sprites, and a split screen that merges without a jump.
//!
//! A [`Scene`] is plain data, loaded from a file or built in code. [`Scene::plan`] turns it into a
//! [`Frame`], which answers what is under the pointer. A [`Renderer`] draws that frame in your own
//! render pass, and [`Headless`] draws it to an image.
//!
//! ```
//! use pixloom::{Scene, glam::DVec2};
//!
//! let mut scene = Scene::load("scenes/two-players.toml")?;
//! let ana = scene.find::<pixloom::Sprite>("ana").ok_or("no such sprite")?;
//!
//! scene[ana].step(DVec2::X);
//! scene.advance(1.0 / 60.0);
//! assert_eq!(scene.to_image(1280, 720)?.dimensions(), (1280, 720));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One world unit is one art pixel: x runs east, y south and z up. Angles are degrees, clockwise on
//! screen, and times are seconds. Without the default `cli` feature, nothing here needs a window.

mod autotile;
pub mod edit;
mod error;
mod format;
mod frame;
mod gpu;
mod import;
mod limits;
pub mod projection;
mod scene;
mod shader;
mod solid;
mod text;

pub use {glam, image, wgpu};

pub use autotile::SheetLayout;
pub use edit::Document;
pub use error::{DataError, RenderError};
pub use format::{Diagnostic, LoadError, Loader, scene_schema};
pub use frame::{Frame, Pick, PlanOptions, View, Viewport};
pub use gpu::{Alpha, DrawStats, FloatValues, Headless, Output, Renderer, Target};
pub use import::FileKind;
pub use projection::{Fit, Projection};
pub use scene::*;
pub use shader::{Param, ParamError, Params, Shader, ShaderError};
pub use solid::{Compass, Footprint};

/// Runs the manual's code samples.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/embedding.md")]
#[doc = include_str!("../docs/height.md")]
#[doc = include_str!("../docs/how-to.md")]
#[doc = include_str!("../docs/ldtk.md")]
#[doc = include_str!("../docs/models.md")]
#[doc = include_str!("../docs/palettes.md")]
#[doc = include_str!("../docs/shaders.md")]
#[doc = include_str!("../docs/tiled.md")]
#[doc = include_str!("../docs/tiles.md")]
#[doc = include_str!("../docs/tracks.md")]
mod manual {}
