//! Projects one face of a solid onto a list's grid, or into its perspective, and culls it.

use glam::{BVec2, DMat2, DVec2, DVec3, Mat2, Vec2, Vec4Swizzles};

use super::place::PlacedItem;
use super::{ListSettings, PaintedFace, SolidItem, SolidPlace};
use crate::frame::draw::{ListLighting, Style, Transform, WorldFrame, has_maps};
use crate::limits::SPRITE_SIDE;
use crate::projection::{Rect, snap2};
use crate::solid::Face;

/// A face that is in sight.
#[derive(Clone, Copy)]
pub(super) struct PlacedFace {
    pub(super) at: DVec2,
    pub(super) transform: Transform,
    pub(super) style: Style,
    /// Roughly how many pixels of the grid the face covers.
    pub(super) pixels: f64,
    /// The change in height for one step along each axis of the face's art. Only a perspective uses it.
    pub(super) rise: Vec2,
}

impl PlacedFace {
    /// Drawn art, which is placed as a card is.
    pub(super) fn of_art(settings: &ListSettings, PlacedItem { item, at, transform, pixels }: PlacedItem) -> Self {
        let transform =
            Transform { soft: false, nudge: DVec2::ZERO, world: Some(lit(settings, item.axes.as_mat2())), ..transform };
        Self { at, transform, style: item.style, pixels, rise: Vec2::ZERO }
    }
}

/// Where snapping puts one solid on one list's grid.
pub(super) struct SolidSnap {
    /// How far its layer carries it.
    moved: DVec3,
    /// The point of the solid, before it is carried, that is shown at `grid`.
    point: DVec3,
    grid: DVec2,
    /// How far snapping moves the solid on the grid.
    pub(super) shift: DVec2,
}

impl SolidSnap {
    pub(super) fn new(settings: &ListSettings, solid: &SolidItem, at: &SolidPlace) -> Self {
        let projector = &settings.projector;
        let (anchor, offset) =
            (projector.projection.uv(settings.cast(solid.anchor) - projector.eye), settings.cast(solid.offset));
        let exact = anchor + projector.projection.uv(offset);
        let snapped = match projector.has_ground_grid {
            true => snap2(anchor) + projector.child_offset(offset, 1.0) + at.correction.step,
            false => exact,
        };
        let point = solid.anchor + solid.offset - at.moved;
        Self { moved: at.moved, point, grid: projector.centre + snapped, shift: snapped - exact }
    }
}

/// Returns `None` if none of the face can be seen.
#[inline]
pub(super) fn place_face(
    settings: &ListSettings,
    painted: &PaintedFace,
    style: Style,
    snap: &SolidSnap,
) -> Option<PlacedFace> {
    let (ListSettings { projector, region, .. }, face) = (settings, &painted.face);
    let (origin, axes) = (settings.cast(face.origin - snap.point), face.axes.map(|axis| settings.cast(axis)));
    let (whole, shift, flat_axes, covered, height);
    if settings.lies_in_perspective() {
        let origin = settings.cast(face.origin + snap.moved) - projector.eye.with_z(0.0);
        (whole, flat_axes, height) =
            (snap2(origin.truncate()), DMat2::from_cols(axes[0].truncate(), axes[1].truncate()), origin.z);
        (shift, covered) = (origin.truncate() - whole, in_perspective(settings, &Face { origin, axes, ..*face })?);
    } else {
        // The solid's own shape is rounded apart from the camera's place, so that a moving camera changes nothing in it.
        let (own, grid) = (projector.projection.uv(origin), snap2(snap.grid));
        (whole, shift) = (grid + snap2(own), snap.grid - grid + (own - snap2(own)));
        (flat_axes, height) =
            (DMat2::from_cols(projector.projection.uv(axes[0]), projector.projection.uv(axes[1])), 0.0);
        covered = face.rect.transformed(flat_axes).moved(whole + shift);
        (flat_axes.determinant().abs() > 1e-7).then_some(())?;
    }
    (region.shows(covered) && style.tint.w > 0.0 && origin.is_finite()).then_some(())?;

    // A shader's margin lies outside the area that the art is tiled over.
    let size = (face.rect.max + face.rect.min.min(DVec2::ZERO) - 1e-6)
        .ceil()
        .clamp(DVec2::ONE, DVec2::splat(SPRITE_SIDE.into()));
    let transform = Transform {
        axes: flat_axes.as_mat2(),
        shift: shift.as_vec2(),
        height: height as f32,
        slices: painted.slices,
        world: Some(lit(settings, if has_maps(painted.cel) { tangents(face) } else { Mat2::IDENTITY })),
        ..Transform::small(0, size.as_uvec2(), BVec2::FALSE)
    };
    let pixels = covered.intersection(region.rect).size().element_product();
    Some(PlacedFace { at: whole, transform, style, pixels, rise: Vec2::new(axes[0].z as f32, axes[1].z as f32) })
}

/// A face finds its world points from its plane, so it needs only the `axes` that turn its normal map.
fn lit(settings: &ListSettings, axes: Mat2) -> WorldFrame {
    WorldFrame { axes, has_own_light: settings.lighting == ListLighting::Full, ..WorldFrame::default() }
}

/// The axes of a face's art, across and down its plane. `face_normal` in `quad/depth.wgsl` has the same two directions.
fn tangents(face: &Face) -> Mat2 {
    let across = (-face.normal.truncate().perp()).try_normalize().unwrap_or(DVec2::X).extend(0.0);
    let down = face.normal.cross(across);
    let [x_axis, y_axis] = face.axes.map(|axis| DVec2::new(axis.dot(across), axis.dot(down)));
    DMat2::from_cols(x_axis, y_axis).as_mat2()
}

/// The part of the grid that a face may cover, unless it is out of the perspective's range.
fn in_perspective(settings: &ListSettings, face: &Face) -> Option<Rect> {
    let projector = &settings.projector;
    let matrix = projector.projection.perspective?;
    let corners = face.corners().map(|corner| matrix * (corner - DVec3::Z * projector.eye.z).extend(1.0));
    if corners.iter().all(|corner| corner.z < 0.0) || corners.iter().all(|corner| corner.z > corner.w) {
        return None;
    }
    match corners.iter().all(|corner| corner.z >= 0.0) {
        true => Some(Rect::around(corners.map(|corner| corner.xy() / corner.w)).moved(projector.centre)),
        false => Some(settings.region.rect),
    }
}
