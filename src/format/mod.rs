//! The scene file: from TOML to a [`Scene`](crate::Scene), with every mistake shown at its place.
//!
//! `precheck` weighs the text, `document` parses it and `overrides` lays `--set` over it. `read` fills
//! the structs of `tables`, which describe the format and also give its JSON Schema. `build` checks
//! what one key says about another and makes the scene. Each step notes its mistakes in a `report`
//! and goes on.

mod assets;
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
