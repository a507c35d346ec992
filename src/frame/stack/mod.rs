//! Step 3, lists into planes: says what falls on the ground, and gives each list a plane on its grid.

mod glow;
mod plane_stack;
mod views;

pub(super) use views::{Stacked, stack};
