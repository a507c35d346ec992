//! What one draw list sees: its projection, its region, and the part of the world that matters to it.

use glam::{BVec2, DMat4, DVec2, DVec3, UVec2};

use super::{CullRegion, DrawItem, ItemKind};
use crate::frame::draw::{Caster, DrawData, ListLighting};
use crate::frame::layout::Projector;
use crate::projection::{self, Rect};
use crate::scene::Shadow;

/// How items stand, and what is made of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Orientation {
    Flat,
    Upright,
    /// The shadows of upright items, on the ground.
    SunShadow(Shadow),
    /// The mirror images of upright items.
    Mirrored,
    /// Upright items are kept as [`Card`]s, and not drawn. The region is then a part of the ground.
    Caster,
    /// The list keeps the items whose shadows from the sun may fall on a face in the region.
    SunCaster(Shadow),
}

#[derive(Clone)]
pub(crate) struct ListSettings {
    pub(crate) projector: Projector,
    pub(crate) orientation: Orientation,
    pub(crate) region: CullRegion,
    /// The part of the grid that the list may draw on.
    pub(crate) clip: Option<Rect>,
    /// The distance between repeats, or zero along an axis without them.
    pub(crate) period: DVec2,
    pub(crate) sorts_by_depth: bool,
    pub(crate) lighting: ListLighting,
    pub(crate) world_origin: DVec3,
    /// How far the layer has drifted over the ground.
    pub(crate) drift: DVec2,
    /// Texels that are shaded for each pixel of the grid.
    pub(crate) texels_per_pixel: f64,
    pub(crate) time: f64,
    /// Whether it is on an upright layer of a frame that has solids, whose faces may hide its cards.
    pub(crate) is_among_solids: bool,
    /// Whether it holds faces, rather than items.
    pub(crate) holds_faces: bool,
}

impl ListSettings {
    /// The settings for unlit, flat items that are drawn in the order given.
    pub(crate) fn flat(projector: Projector, region: CullRegion) -> Self {
        Self {
            projector,
            orientation: Orientation::Flat,
            region,
            clip: None,
            period: DVec2::ZERO,
            sorts_by_depth: false,
            lighting: ListLighting::Unlit,
            world_origin: DVec3::ZERO,
            drift: DVec2::ZERO,
            texels_per_pixel: 1.0,
            time: 0.0,
            is_among_solids: false,
            holds_faces: false,
        }
    }

    /// Whether the items stand up, even if the list draws their shadows.
    pub(super) fn is_upright(&self) -> bool {
        self.orientation != Orientation::Flat
    }

    /// Whether the quads are surfaces of the world in perspective. Other quads are placed on the grid.
    pub(super) fn lies_in_perspective(&self) -> bool {
        self.projector.projection.perspective.is_some()
            && (self.holds_faces || matches!(self.orientation, Orientation::Flat | Orientation::SunShadow(_)))
    }

    /// Takes a world point to the point that the list draws for it: itself, its shadow or its mirror image.
    pub(super) fn cast(&self, point: DVec3) -> DVec3 {
        let matrix: DMat4 = match self.orientation {
            Orientation::SunShadow(shadow) => projection::shadow(shadow.direction),
            Orientation::Mirrored => projection::mirror(),
            _ => return point,
        };
        matrix.transform_vector3(point)
    }

    /// Whether an item faces the camera. Flat art, shadows and standing tiles turn with the world instead.
    pub(super) fn is_card(&self, item: &DrawItem) -> bool {
        matches!(self.orientation, Orientation::Upright | Orientation::Mirrored) && item.kind == ItemKind::Free
    }

    /// Whether an item snaps at its own foot. Otherwise all the items that share its pivot make one surface.
    pub(super) fn snaps_slide(&self, item: &DrawItem) -> bool {
        let projection = &self.projector.projection;
        self.is_upright()
            && (item.kind == ItemKind::Free || !projection.axes.is_turned() || projection.perspective.is_some())
    }

    /// The step in the world for one row down an item's art.
    pub(super) fn downward(&self) -> DVec3 {
        if self.is_upright() { self.cast(DVec3::NEG_Z) } else { DVec3::Y }
    }

    /// Whether an item at this height needs other light than the ground's under its pixels.
    pub(super) fn has_own_light(&self, height: f64) -> bool {
        self.lighting == ListLighting::Full && (self.is_upright() || height != 0.0)
    }

    /// The axes along which the layer repeats.
    pub(crate) fn repeats(&self) -> BVec2 {
        self.period.cmpgt(DVec2::ZERO)
    }

    /// The ground on which a pivot must be for art within `reach` of it, across and up, to be seen.
    pub(crate) fn ground_in_sight(&self, reach: DVec2) -> Rect {
        let Self { projector, region, orientation, drift, .. } = self;
        if *orientation == Orientation::Caster {
            // A card turns to face each light.
            return region.rect.grown(DVec2::splat(reach.x)).moved(-*drift);
        }
        let rise = match orientation {
            Orientation::SunCaster(sun) => sun.direction.extend(1.0) * reach.y,
            _ => self.cast(DVec3::Z) * reach.y,
        };
        let lying = if self.is_upright() { 0.0 } else { reach.y };
        let lift = projector.projection.uv(DVec3::Z * rise.z).abs();
        // A card is as wide along the camera's right as a shadow or a tile is along x.
        let card = if self.is_upright() { projector.projection.axes.right().abs() * reach.x } else { DVec2::ZERO };
        projector.ground_under(region.rect, lift).grown(DVec2::new(reach.x, lying).max(card) + rise.truncate().abs())
    }

    /// Where an item's own pivot is in the world, snapped as it is drawn, and its caster id.
    pub(crate) fn world_pivot(&self, item: &DrawItem) -> (DVec3, u32) {
        let (Self { projector, drift, .. }, slide) = (self, item.slide.extend(0.0));
        let root = match self.snaps_slide(item) {
            true => projector.snap_ground(item.pivot + slide),
            false => projector.snap_ground(item.pivot) + slide,
        };
        let moved = drift.extend(0.0) + projector.ground_step(item.correction.step);
        (root + moved + projector.snap_ground(item.offset), Caster::id_at(root))
    }
}

/// The steps along the ground to each repeat of `content` that touches `ground`. `period` is zero along an axis without repeats.
pub(crate) fn copies(
    period: DVec2,
    content: Rect,
    ground: Rect,
    data: &mut DrawData,
) -> impl Iterator<Item = DVec2> + use<> {
    let repeats = period.cmpgt(DVec2::ZERO);
    let first = DVec2::select(repeats, ((ground.min - content.max) / period).ceil(), DVec2::ZERO);
    let last = DVec2::select(repeats, ((ground.max - content.min) / period).floor(), DVec2::ZERO);
    let count = (last - first + 1.0).max(DVec2::ZERO);
    // Each axis is tested first, to avoid 0 * infinity.
    let visits = count.cmpgt(DVec2::ZERO).all()
        && data.budget.spend_repeats(if repeats.any() { count.element_product() } else { 0.0 });
    let count = if visits { count.as_uvec2() } else { UVec2::ZERO };
    (0..count.y).flat_map(move |y| (0..count.x).map(move |x| (first + UVec2::new(x, y).as_dvec2()) * period))
}
