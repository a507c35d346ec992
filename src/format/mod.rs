//! The scene file: from TOML to a [`Scene`](crate::Scene), with every mistake shown at its place.
//!
//! `tables` declares every key, with a type from `value`. `document` parses the text, lets `overrides` apply
//! `--set`, and reads the tables. `build` resolves names, checks keys against each other and makes the scene.
//! Each step adds its mistakes to a `report` and goes on.

mod assets;
mod batches;
mod build;
mod diagnostic;
mod document;
mod key;
mod loader;
mod overrides;
mod path;
mod preview;
mod report;
mod schema;
mod source;
mod syntax;
mod tables;
mod value;

pub(crate) use assets::Assets;
pub use diagnostic::{Diagnostic, LoadError};
pub(crate) use document::with_settings;
pub use loader::Loader;
pub(crate) use path::KeyPath;
pub(crate) use preview::quoted;
pub use schema::scene_schema;
pub(crate) use schema::schema_json;
pub(crate) use value::number;
