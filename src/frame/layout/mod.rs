//! Step 1, who sees what: the scale and placement of the picture, a camera for each view, and the
//! region of the output that each view owns. The result is a [`Layout`].

mod anchors;
mod camera_projection;
mod frame_layout;
mod options;
mod overscan;
mod params;
mod placement;
mod projector;
mod regions;
mod rig;
mod scale_offset;
mod split;
mod spread;
mod steady;
mod view;
mod viewport;

pub(crate) use anchors::AnchorPoint;
pub(crate) use camera_projection::CameraProjection;
pub(crate) use frame_layout::Layout;
pub use options::PlanOptions;
pub(crate) use overscan::{Overscan, waterline_row};
pub(crate) use params::FrameParams;
pub(crate) use placement::{Attachment, Placement};
pub(crate) use projector::Projector;
pub(crate) use regions::{CoverRect, HalfPlane, SplitRegions};
pub(crate) use scale_offset::ScaleOffset;
pub(crate) use steady::{Correction, LayerCamera};
pub use view::View;
pub use viewport::Viewport;
