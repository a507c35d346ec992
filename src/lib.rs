//! A wgpu renderer for pixel-art games. It gives 2D art true height, shadows and a camera that
//! turns, and keeps every pixel on its grid.
//!
//! # A first picture
//!
//! This needs no files and no window. It draws a hero beside a flight of stairs, in the sun, and
//! saves that as a PNG. A software graphics driver will do.
//!
//! ```
//! use pixloom::{Block, Camera, Color, Compass, Layer, LayerKind, Scene, Shadow, Sprite};
//!
//! let mut scene = Scene::new();
//! scene.canvas.background = Color::rgb(116, 182, 82);
//! scene.shadow = Some(Shadow::default());
//!
//! // Things on an upright layer stand on the ground and cast shadows.
//! let world = scene.add(Layer { shade: 0.5, ..Layer::new(LayerKind::Upright) });
//! let stairs = Block { slope: Some(Compass::North), steps: 4, ..Block::new([24.0, 32.0, 20.0]) };
//! scene.add(stairs.on(world).at([-12.0, -44.0]));
//! let hero = scene.add(Sprite::solid([8, 16], Color::rgb(207, 75, 75)).on(world));
//!
//! scene.camera = Camera::isometric();
//! scene.camera.follow = vec![hero];
//!
//! # let folder = tempfile::tempdir()?;
//! # std::env::set_current_dir(&folder)?;
//! scene.to_image(1280, 720)?.save("first.png")?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! One world unit is one art pixel: x runs east, y south and z up. Angles are degrees, clockwise on
//! screen, and times are seconds.
//!
//! # In a game
//!
//! A [`Scene`] is plain data. Make one [`Renderer`] for your wgpu device, and one [`Output`] for
//! your window's [`Target`]. Then, in each frame:
//!
//! 1. Change the scene, and call [`Scene::advance`].
//! 2. [`Scene::plan`] makes a [`Frame`] for a [`Viewport`]. It needs no GPU, and [`Frame::pick`] tells
//!    what is under the pointer.
//! 3. [`Renderer::prepare`] records the off-screen passes into your encoder.
//! 4. [`Output::render`] draws the picture in your own render pass.
//!
//! | For | See |
//! | --- | --- |
//! | Scene files, art, fonts, and Tiled or LDtk maps | [`Scene::load`], [`Loader`] |
//! | Things to draw | [`Sprite`], [`Tilemap`], [`Block`], [`Model`], [`Text`], [`Primitive`], [`Emitter`] |
//! | How they are shown | [`Canvas`], [`Camera`], [`Layer`], [`Light`], [`Shader`], [`Palette`] |
//! | Animation | [`Clip`], [`Track`] |
//! | Many pictures with no window | [`Headless`] |
//! | An editor in your app | [`edit`] |
//!
//! The manual is in the crate's `docs` folder, and `examples/minimal.rs` opens a window.
//!
//! # Features
//!
//! Both are on by default. `cli` builds the `pixloom` command, and a game can leave it out.
//! `outline-fonts` reads TrueType and OpenType fonts.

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
