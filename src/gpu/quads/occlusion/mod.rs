//! Occlusion culling for `native` planes, where every layer would be filtered at every output pixel.
//! Only a software rasteriser uses it: on a graphics card the extra draws would cost more than the pixels.
//!
//! The plane is cut into coarse cells. Going from front to back, a large quad is drawn only in the cells
//! where its art is not empty and nothing opaque lies over it. Those cells become scissor rectangles, so
//! the geometry is the same and no pixel changes. A mirror image is drawn only where its mirror shows.

mod cells;
mod culler;
mod placed_quad;
mod source_coverage;

pub(crate) use culler::{Culler, Scissors, Visibility};
