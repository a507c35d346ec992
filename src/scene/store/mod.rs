//! Where a scene keeps its items: handles, names and the spatial index.
//!
//! To add a kind of item, implement [`kind::Kind`] beside its struct and list it in `kinds.rs`.

mod access;
pub(super) mod checker;
pub(super) mod id;
pub(super) mod kind;
pub(super) mod kinds;
mod nearby;
mod rest;
pub(super) mod slots;
mod spatial_index;
#[cfg(test)]
mod tests;
