//! What every kind of atlas file says.

use std::sync::Arc;

use glam::{DVec2, I64Vec2, UVec2};

use crate::import::aseprite::{Slice, Tag};
use crate::scene::{Anchor, Guides, Pivot};

#[derive(Default)]
pub(super) struct Description {
    pub(super) pages: Vec<PageEntry>,
    /// In file order, which numbers the frames.
    pub(super) regions: Vec<Region>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
    /// Clips that the file lists by the names of their regions.
    pub(super) animations: Vec<(String, Vec<String>)>,
}

#[derive(Default)]
pub(super) struct PageEntry {
    pub(super) image: String,
    pub(super) size: Option<UVec2>,
    pub(super) is_premultiplied: bool,
}

/// One frame, whose transparent edges may have been trimmed off.
#[derive(Clone, Default)]
pub(super) struct Region {
    pub(super) name: String,
    /// Its place among the regions of the same name.
    pub(super) index: Option<u64>,
    /// An index into the pages.
    pub(super) page: usize,
    /// The top left corner of what is stored, on the page.
    pub(super) origin: I64Vec2,
    /// The size of what is stored, once it is upright.
    pub(super) size: UVec2,
    /// Clockwise quarter turns from upright to stored, from 0 to 3.
    pub(super) turns: u8,
    /// Where what is stored goes in the frame.
    pub(super) offset: I64Vec2,
    /// The frame's size before trimming.
    pub(super) full_size: UVec2,
    pub(super) milliseconds: Option<f64>,
    pub(super) pivot: Option<RegionPivot>,
    /// The nine-slice edges: left, top, right and bottom.
    pub(super) slices: Option<[u32; 4]>,
    /// If there are any, only the pixels of the page that they cover belong to it. The rest may be a neighbour's.
    pub(super) triangles: Arc<[Triangle]>,
}

pub(super) type Triangle = [DVec2; 3];

/// A point of the untrimmed frame, from its top left corner.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum RegionPivot {
    /// Shares of the frame's width and height.
    Fraction(DVec2),
    Pixels(DVec2),
}

impl Description {
    /// The pivot and the edges that the file gives to each region.
    pub(super) fn guides(&self) -> impl Iterator<Item = Guides> {
        // Exporters write the centre on every region when nobody has chosen a pivot.
        let centre = Some(RegionPivot::Fraction(DVec2::splat(0.5)));
        let is_chosen = self.regions.iter().any(|region| region.pivot != centre);
        self.regions.iter().map(move |region| Guides {
            pivot: region.pivot.filter(|_| is_chosen).map(|pivot| pivot.on(region.full_size)),
            slices: region.slices,
        })
    }
}

impl RegionPivot {
    fn on(self, frame: UVec2) -> Pivot {
        use Anchor::*;
        const ANCHORS: [Anchor; 9] = [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight];
        // One of the nine named points also follows a sprite's `size`.
        let is_at = |anchor: &Anchor| self == Self::Fraction(anchor.of(glam::IVec2::splat(2)).as_dvec2() / 2.0);
        let point = match self {
            Self::Fraction(fraction) => fraction * frame.as_dvec2(),
            Self::Pixels(point) => point,
        };
        // Halves round down, even where the file has rounded the fraction up.
        ANCHORS.into_iter().find(is_at).map_or(Pivot::Pixels((point - 0.501).ceil().as_ivec2()), Pivot::At)
    }
}

/// The triangles of a polygon, from the x and y of each corner and the three indices of each triangle.
pub(super) fn triangles(corners: &[f64], indices: &[f64]) -> Result<Arc<[Triangle]>, String> {
    let corner = |index: f64| corners.as_chunks().0.get(index as usize).copied().map(DVec2::from);
    let triangle = |&[a, b, c]: &[f64; 3]| Some([corner(a)?, corner(b)?, corner(c)?]);
    let triangles = indices.as_chunks().0.iter().map(triangle).collect::<Option<_>>();
    triangles.ok_or_else(|| "a polygon's `triangles` name a corner that its `verticesUV` lack".into())
}
