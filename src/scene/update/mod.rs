//! What changes as the scene's clock advances. `clock.rs` has the order of the steps.
//!
//! Clips, paths, parents and particles are functions of the time, and are worked out when they are asked for.

mod animated;
mod census;
mod clock;
pub(super) mod floor_state;
pub(super) mod follow;
mod grid_cells;
pub(super) mod grids;
mod hierarchy;
mod models;
pub(super) mod particles;
#[cfg(test)]
mod particles_tests;
pub(super) mod pixel_grid;
pub(super) mod placed_light;
pub(super) mod play;
mod routes;
pub(super) mod solids;
mod sprite_solids;
mod standing;
pub(super) mod temporary;
mod tracks;
pub(super) mod trail;
mod walking;
