//! Handles, names and the spatial index.

pub(super) mod id;
pub(super) mod kinds;
pub(super) mod nearby;
#[cfg(test)]
mod nearby_tests;
pub(super) mod slots;
pub(super) mod spatial_index;
