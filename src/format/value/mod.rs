//! The types that keys take, how each is read from TOML, and how the schema describes it.

mod art;
mod choices;
mod either;
mod keyframes;
mod node;
mod numbers;
mod rule;
mod table;

pub(super) use art::*;
pub(super) use choices::*;
pub(super) use either::*;
pub(super) use keyframes::*;
pub(crate) use node::number;
pub(super) use node::*;
pub(super) use rule::*;
pub(super) use table::*;
