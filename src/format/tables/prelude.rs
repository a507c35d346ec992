//! The names that declarations of keys use.

pub(super) use glam::{BVec2, DVec2, DVec3, UVec2, Vec2};

pub(super) use crate::format::key::{Key, List};
pub(super) use crate::format::value::*;
pub(super) use crate::limits::*;
pub(super) use crate::projection::{Fit, Projection, Rect, UiMatch, UiScale};
pub(super) use crate::scene::*;
pub(super) use crate::shader::{Param, Shader};
pub(super) use crate::solid::{Compass, Footprint};
pub(super) use crate::text::FONT_SIZES;
