use glam::DVec2;

use crate::frame::layout::{HalfPlane, Layout, ScaleOffset};
use crate::projection::Rect;

/// Snapping, filters and nudges may bring art into sight from this many design pixels outside a region.
const SLACK: f64 = 2.5;

/// The part of the grid in which a list can be seen.
#[derive(Clone, Debug)]
pub(crate) struct CullRegion {
    pub(crate) rect: Rect,
    half_planes: Vec<HalfPlane>,
}

impl CullRegion {
    pub(crate) fn new(rect: Rect) -> Self {
        Self { rect, half_planes: Vec::new() }
    }

    pub(super) fn cut(mut self, half_planes: impl Iterator<Item = HalfPlane>) -> Self {
        self.half_planes.extend(half_planes);
        self
    }

    /// What a view needs of a grid, and `margin` design pixels more across its dividers.
    pub(crate) fn of_view(
        Layout { params, regions, overscan, .. }: &Layout,
        view: usize,
        grid: ScaleOffset,
        margin: f64,
    ) -> Self {
        let density = params.density(grid.scale, false);
        let slack = SLACK / density + 1.0 / grid.scale;
        let (margin, overscan) = (margin * params.screen.scale, &overscan[view]);
        let half_plane = |HalfPlane { normal, offset }| HalfPlane {
            normal,
            offset: (offset + normal.dot(grid.origin) + 1.5 * (margin + overscan.glow)) / grid.scale + 1.5 * slack,
        };
        let shown = regions.bounds(view, params.shown()).grown(DVec2::splat(margin)).intersection(params.shown());
        let mut rect = grid.inverse().rect(overscan.around(shown)).grown(DVec2::splat(slack));
        if density < 1.0 {
            // The slack grows as the output shrinks, but only texel centres in the picture are ever shaded.
            let picture = grid.inverse().rect(overscan.around(params.shown()));
            let centres =
                picture.map(|corner| corner * density).whole().grown(DVec2::splat(-0.5)).map(|at| at / density);
            rect = rect.intersection(picture.union(centres).grown(DVec2::splat(SLACK)));
        }
        let dividers = regions.half_planes(view).into_iter().filter(|_| !overscan.mirrors(shown));
        Self { rect, half_planes: dividers.map(half_plane).collect() }
    }

    /// What the picture shows of a screen layer.
    pub(crate) fn of_screen(layout: &Layout) -> Self {
        Self::new(layout.params.picture.grown(DVec2::splat(SLACK)))
    }

    #[inline]
    pub(super) fn shows(&self, rect: Rect) -> bool {
        self.rect.overlaps(rect) && self.half_planes.iter().all(|half_plane| half_plane.distances(rect).1 > 0.0)
    }
}
