//! The scene file: from TOML to a [`Scene`](crate::Scene), with every mistake shown at its place.
//!
//! `precheck` holds the text to the limits, `document` parses it, with a long list of sprites cut into
//! `batches`, and `overrides` applies `--set`. `read` fills the structs of `tables`, which describe the
//! format and also give its JSON Schema. `build` resolves names, checks keys against each other and
//! makes the scene. Each step adds its mistakes to a `report` and goes on.

mod assets;
mod batches;
mod build;
mod choices;
mod diagnostic;
mod document;
mod key;
mod loader;
mod numbers;
mod overrides;
mod precheck;
mod preview;
mod read;
mod report;
mod schema;
mod source;
mod syntax;
mod tables;
mod values;

pub use diagnostic::{Diagnostic, LoadError};
pub use loader::Loader;
pub use schema::scene_schema;
