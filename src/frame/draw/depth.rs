//! What decides, for each pixel, whether a face or a card is in front.
//!
//! An *id buffer* holds the plane of the nearest face at each pixel. Faces are then drawn where they won.
//! Cards are drawn in their usual order, and each pixel tests the card's pivot against the plane there.
//! A depth test in its place would cut a hero's feet on a ramp, and their shoulder at a wall.

use std::ops::Range;

use glam::{DVec2, DVec3, IVec2, Vec2, Vec3};

use super::{FrameSun, ListId, Rays};
use crate::frame::layout::ScaleOffset;
use crate::projection::Rect;
use crate::scene::{Id, SolidId, Sprite};
use crate::solid::FacePlane;

/// An index into [`DepthData::spaces`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SpaceId(pub(crate) usize);

/// One view of a run of upright layers that share their solids, or its mirror image.
#[derive(Clone, Debug)]
pub(crate) struct SpaceView {
    pub(crate) view: usize,
    pub(crate) grid: ScaleOffset,
    pub(crate) rays: Rays,
    /// The lists whose faces go into the id buffer.
    pub(crate) opaque: Vec<ListId>,
    pub(crate) translucent: Vec<ListId>,
    /// The lists of cards, if anything has a silhouette. They are drawn into a second id buffer.
    pub(crate) cards: Vec<ListId>,
    /// The faces of solids that have a silhouette, which go into that buffer too.
    pub(crate) silhouetted: Vec<ListId>,
    /// Whether the sun's shadows fall on it.
    pub(crate) is_sunlit: bool,
}

/// Which pixels of a list's quads are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DepthRole {
    /// The pixels at which the face is the nearest opaque one.
    OpaqueFaces,
    /// The pixels at which the face is in front of the nearest opaque one.
    TranslucentFaces,
    /// The pixels that no opaque face hides, and that a translucent face would.
    CardsBehindTranslucent,
    /// The pixels that no face hides, or would hide if it were opaque.
    Cards,
    /// The pixels at which something other than the sprite's family shows.
    Silhouettes,
}

/// A quad's index into [`DepthData::faces`] or [`DepthData::cards`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum QuadDepth {
    Face(u32),
    Card(u32),
}

#[derive(Clone, Debug)]
pub(crate) struct FaceDepth {
    /// The quad's points that it covers, and the line that cuts them, as in a [`Face`](crate::solid::Face).
    pub(crate) rect: Rect,
    pub(crate) cut: Vec3,
    /// The change in height for one step along each of the quad's axes. Only a perspective uses it.
    pub(crate) rise: Vec2,
    /// The least and the greatest depth that it can have. Snapping moves a face off its plane, and where that
    /// plane is seen almost edge-on, it gives a depth that is far off.
    pub(crate) depths: Vec2,
    /// Indices into [`DepthData::planes`]. Drawn art has all the planes of its prism, and the farthest counts.
    pub(crate) planes: Range<u32>,
    /// An index into [`DepthData::solids`].
    pub(crate) solid: u32,
}

impl FaceDepth {
    pub(crate) const ANY_DEPTH: Vec2 = Vec2::new(-1e30, 1e30);

    /// A face that has only its outline, as its shadow on the ground does.
    pub(crate) fn outline(rect: Rect, cut: Vec3) -> Self {
        Self { rect, cut, rise: Vec2::ZERO, depths: Self::ANY_DEPTH, planes: 0..0, solid: u32::MAX }
    }

    /// Whether a point of its quad is on it. Neighbours overlap by a rounding error, rather than part by one.
    pub(crate) fn covers(&self, point: DVec2) -> bool {
        self.rect.grown(DVec2::splat(1e-4)).contains(point) && self.cut.as_dvec3().dot(point.extend(1.0)) >= -1e-4
    }
}

/// What the faces of one solid share.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ShownSolid {
    pub(crate) id: SolidId,
    pub(crate) cell: Option<IVec2>,
    pub(crate) pickable: bool,
    pub(crate) shade: f32,
    /// The share of its pixels that is cut away.
    pub(crate) dissolved: f32,
    /// Whether it has an inside, so that a lamp does not reach the faces that are turned from it.
    pub(crate) shadows_itself: bool,
    /// Whether it is drawn art, whose normal map is that of a card.
    pub(crate) is_drawn: bool,
    /// If it is the outline of another solid: the first of that solid's planes, which its own follow.
    pub(crate) outlined_planes: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct CardDepth {
    /// The pivot of the card's family before snapping, measured from the world origin.
    pub(crate) pivot: DVec3,
    /// Half the card's width.
    pub(crate) reach: f64,
    /// Indices into [`DepthData::leans`].
    pub(crate) leans: Range<u32>,
    /// The card's [`family`].
    pub(crate) family: u32,
    pub(crate) has_silhouette: bool,
}

/// A number that a sprite shares with its children, so that they give each other no silhouette. It is never 0.
pub(crate) fn family(root: Option<Id<Sprite>>) -> u32 {
    root.map_or(u32::MAX, |root| root.slot() as u32 + 1)
}

/// Planes and points here count from the world origin of their view.
#[derive(Clone, Debug, Default)]
pub(crate) struct DepthData {
    pub(crate) spaces: Vec<SpaceView>,
    pub(crate) solids: Vec<ShownSolid>,
    pub(crate) faces: Vec<FaceDepth>,
    /// Each solid's are next to each other.
    pub(crate) planes: Vec<FacePlane>,
    pub(crate) cards: Vec<CardDepth>,
    /// The planes of solids that cards lean on, and that never hide those cards.
    pub(crate) leans: Vec<Range<u32>>,
    pub(crate) sun: Option<FrameSun>,
}

impl DepthData {
    /// The index of the plane that a face has at a grid point, with its depth and its point there.
    pub(crate) fn meet(&self, face: &FaceDepth, rays: &Rays, grid: DVec2) -> Option<(u32, f64, DVec3)> {
        let meet = |index: u32| {
            let (depth, point) = rays.meet(grid, self.planes[index as usize]);
            (index, depth.clamp(face.depths.x.into(), face.depths.y.into()), point)
        };
        face.planes.clone().map(meet).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a face hides a card, at a pixel where that face has this plane and this point.
    pub(crate) fn hides(&self, card: &CardDepth, rays: &Rays, plane: u32, point: DVec3) -> bool {
        let leans = &self.leans[card.leans.start as usize..card.leans.end as usize];
        (point - card.pivot).truncate().dot(rays.near) > 0.0
            && self.planes[plane as usize].is_in_front_of(card.pivot)
            && !leans.iter().any(|planes| planes.contains(&plane))
    }
}
