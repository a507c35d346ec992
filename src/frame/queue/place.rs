//! Projects one item onto a list's grid, or onto its ground in perspective, and culls it.

use glam::{BVec2, DMat2, DVec2, DVec3, UVec2};

use super::{DrawItem, ListSettings};
use crate::frame::draw::Transform;
use crate::projection::{snap, snap2};

/// An item that is in sight.
pub(super) struct PlacedItem {
    /// The item, without the repeats of its art that are out of sight.
    pub(super) item: DrawItem,
    /// The item's pivot on the grid, not yet snapped.
    pub(super) at: DVec2,
    pub(super) transform: Transform,
    /// Roughly how many pixels of the grid the item covers.
    pub(super) pixels: f64,
}

/// Places an item whose frame has the size `art`. Returns `None` if none of it can be seen.
pub(super) fn place(settings: &ListSettings, item: &DrawItem, art: UVec2) -> Option<PlacedItem> {
    let ListSettings { projector, region, .. } = settings;
    let (projection, mut item) = (&projector.projection, *item);
    let (foot, slide) = match settings.snaps_slide(&item) {
        true => (settings.cast(item.pivot + item.slide.extend(0.0)), DVec2::ZERO),
        false => (settings.cast(item.pivot), item.slide),
    };
    let offset = settings.cast(item.offset);
    let (at, basis, slide) = if settings.lies_in_perspective() {
        let basis = DMat2::from_cols(DVec2::X, settings.downward().truncate());
        (DVec2::ZERO, basis, (foot + offset - projector.eye).truncate() + slide)
    } else {
        let (pivot, scale) = projector.project(foot)?;
        let across = if settings.is_card(&item) { DVec2::X } else { projection.axes.ground.x_axis };
        let basis = DMat2::from_cols(across, projection.uv(settings.downward())) * scale;
        // While the camera turns, a surface that snapped would shake under the cards on it.
        let snaps = projector.has_ground_grid || (projector.snaps && settings.snaps_slide(&item));
        let (at, rest) = match (snaps, item.abuts && projection.perspective.is_some()) {
            (true, false) => (projector.unsnapped(pivot, DVec2::ZERO), DVec2::ZERO),
            // Columns of standing tiles would part if each snapped sideways.
            (true, true) => (projector.centre, DVec2::new(pivot.x, snap(pivot.y))),
            (false, _) => (DVec2::ZERO, projector.centre + pivot),
        };
        let offset = projector.child_offset(offset, scale);
        (at + item.correction.step, basis, rest + offset + projection.axes.ground * slide)
    };
    let (axes, height) = (basis * item.axes, foot.z + offset.z);
    let covered = item.local_rect().transformed(axes).moved(snap2(at) + slide + basis * item.corner);
    let area = axes.as_mat2().determinant().abs();
    if !(area > 1e-12 && area.is_finite() && covered.size().is_finite() && foot.is_finite() && item.style.tint.w > 0.0)
    {
        return None;
    }
    let mut pixels = covered.intersection(region.rect).size().element_product();
    if settings.lies_in_perspective() {
        let ground = projector
            .ground_under(region.rect, projection.uv(DVec3::Z * height).abs())
            .moved(-projector.eye.truncate());
        let share = covered.intersection(ground).size() / ground.size();
        pixels = ground.overlaps(covered).then(|| (share * region.rect.size()).element_product())?;
        if item.style.material.is_none() {
            item = item.cropped(art, ground.moved(-slide - basis * item.corner).transformed(axes.inverse()));
        }
    } else if !region.shows(covered) {
        return None;
    }

    // Whole pixels move from the shift to the pivot, where `f32` holds them exactly.
    let shift = slide + basis * item.corner;
    let whole = snap2(shift);
    let mut transform = Transform {
        axes: axes.as_mat2(),
        shift: (shift - whole).as_vec2(),
        height: if settings.lies_in_perspective() { height as f32 } else { 0.0 },
        slices: item.slices,
        nudge: item.correction.nudge,
        ..Transform::small(0, item.size, BVec2::FALSE)
    };
    transform.soft = !(item.abuts || projector.snaps && transform.keeps_to_grid());
    Some(PlacedItem { item, at: at + whole, transform, pixels })
}
