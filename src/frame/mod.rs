//! A scene and a viewport become a [`Frame`]: a plan that needs no GPU. `plan.rs` takes three steps.
//!
//! 1. `layout`: who sees what.
//! 2. `extract`: one walk of the scene, through `queue` into the lists of `draw`.
//! 3. `stack`: lists into planes.
//!
//! A folder uses only those before it in the order `layout`, `draw`, `queue`, `extract`, `stack`.
//!
//! Three spaces matter here. The *world* is in art pixels. A view's *grid* is in design pixels, and
//! is what sprites snap to. The *output* is in physical pixels from the viewport's corner.

pub(crate) mod draw;
mod extract;
mod features;
pub(crate) mod layout;
mod pick;
mod plan;
mod queue;
mod raster;
mod stack;

pub(crate) use features::Features;
pub use layout::{PlanOptions, View, Viewport};
pub use pick::Pick;
pub use plan::Frame;
