//! The geometry of solids: convex prisms and their flat faces. It knows nothing of a scene, a camera or a GPU.
//!
//! Drawing, shadows, picks and floors all read the same [`Prism`], so they cannot disagree.

mod collider;
mod face;
mod faces;
mod floor;
mod outline;
mod prism;
mod slide;
#[cfg(test)]
mod tests;
pub(crate) mod voxels;

pub(crate) use collider::Collider;
pub(crate) use face::{Face, FacePlane};
pub(crate) use faces::{Facing, Neighbours};
pub(crate) use floor::top_under;
pub use outline::Footprint;
pub(crate) use outline::{Outline, distance_to_segment, edges};
pub use prism::Compass;
pub(crate) use prism::{Prism, Slope};
pub(crate) use slide::Walker;
