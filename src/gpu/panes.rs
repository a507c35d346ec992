//! A pane is a rectangle of one view whose planes all fit in one texture, its sheet.
//!
//! A view is usually a single pane. One that the device's largest texture cannot hold is halved
//! until it can, so no size of canvas or output depends on the device.

use glam::{DVec2, UVec2};

use crate::frame::{Frame, Plane};
use crate::projection::Rect;
use crate::scene::Filter;

pub(super) struct Pane<'a> {
    pub(super) view: usize,
    /// Whole output pixels.
    pub(super) rect: Rect,
    /// The view's planes, then the divider's.
    pub(super) slots: Vec<Slot<'a>>,
    pub(super) sheet_size: UVec2,
}

/// A plane's place in a sheet.
pub(super) struct Slot<'a> {
    pub(super) plane: &'a Plane,
    /// Those that the pane shows.
    pub(super) texels: Rect,
    pub(super) at: DVec2,
    /// Of a second rectangle, for a plane that tints what is behind it.
    pub(super) tint_at: Option<DVec2>,
}

impl Plane {
    /// Half the width of the upscale's box, in texels. It is zero where one texel is the answer.
    pub(super) fn filter_reach(&self, filter: Filter) -> f64 {
        let (origin, scale) = (self.output_from_texel.origin, self.output_from_texel.scale);
        let whole = |value: f64| (value - value.round()).abs() < 1e-7;
        match filter {
            _ if self.native => 0.0,
            Filter::Nearest => 0.0,
            Filter::Smooth => 0.5,
            Filter::Sharp if whole(scale) && whole(origin.x) && whole(origin.y) => 0.0,
            Filter::Sharp => 0.5 / scale,
        }
    }
}

/// The panes that cover `area` of the picture.
pub(super) fn panes(frame: &Frame, area: Rect, largest_side: u32) -> Vec<Pane<'_>> {
    let mut pending: Vec<(usize, Rect)> =
        (0..frame.stacks.len()).map(|view| (view, frame.cells.bounds(view, area))).collect();
    let mut panes = Vec::new();
    while let Some((view, rect)) = pending.pop() {
        if rect.is_empty() {
            continue;
        }
        let pane = Pane::new(frame, view, rect, f64::from(largest_side));
        if pane.sheet_size.max_element() <= largest_side {
            panes.push(pane);
        } else if rect.size().max_element() > 1.0 {
            pending.extend(rect.halves().map(|half| (view, half)));
        }
    }
    panes
}

impl<'a> Pane<'a> {
    fn new(frame: &'a Frame, view: usize, rect: Rect, largest_side: f64) -> Self {
        // Rectangles go down a column, and then start the next.
        let (mut cursor, mut sheet_size) = (DVec2::ZERO, DVec2::ZERO);
        let mut place = |size: DVec2| {
            let at = if cursor.y + size.y > largest_side { DVec2::new(sheet_size.x, 0.0) } else { cursor };
            (cursor, sheet_size) = (at + DVec2::Y * size.y, sheet_size.max(at + size));
            at
        };
        let slot = |plane: &'a Plane| {
            let to_texels = plane.output_from_texel.inverse();
            let reach = if frame.stage.filter == Filter::Smooth { plane.filter_reach(Filter::Smooth) } else { 0.0 };
            let picture = to_texels.rect(frame.stage.shown()).whole();
            let texels = to_texels.rect(rect).grown(DVec2::splat(reach)).whole().intersection(picture);
            let texels = Rect::new(texels.min, texels.max.max(texels.min + 1.0));
            Slot { plane, texels, at: place(texels.size()), tint_at: plane.tints.then(|| place(texels.size())) }
        };
        let slots = frame.stacks[view].iter().chain(&frame.divider).map(slot).collect();
        Self { view, rect, slots, sheet_size: sheet_size.as_uvec2() }
    }
}
