//! Which view owns which output pixel: a Voronoi diagram of the points where targets are shown.

use glam::DVec2;

use crate::limits::TARGETS;
use crate::projection::Rect;

/// A rectangle that a divider crosses is not halved once it is this small.
const SMALLEST_COVER: f64 = 24.0;

/// Where a target is shown, in output pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) point: DVec2,
    pub(crate) view: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct SplitRegions {
    /// The points at which targets are shown. A frame with one view has none.
    pub(crate) sites: Vec<Site>,
    /// The width of the divider between each two sites, in output pixels.
    pub(crate) widths: [[f64; TARGETS]; TARGETS],
    /// The first site's side of the line midway between two sites.
    half_planes: [[HalfPlane; TARGETS]; TARGETS],
}

/// A rectangle of output pixels that the upscale draws for a view.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CoverRect {
    pub(crate) rect: Rect,
    /// The site whose pixels the shader keeps, if a divider or another view may be in the rectangle.
    pub(crate) mask: Option<usize>,
}

/// The half of the plane in which `normal . point + offset` is positive.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct HalfPlane {
    pub(crate) normal: DVec2,
    pub(crate) offset: f64,
}

impl HalfPlane {
    fn distance(self, point: DVec2) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The least and the greatest signed distance of a rectangle's points from the edge.
    #[inline]
    pub(crate) fn distances(self, rect: Rect) -> (f64, f64) {
        let (centre, reach) = (self.distance(rect.center()), self.normal.abs().dot(rect.size()) / 2.0);
        (centre - reach, centre + reach)
    }

    fn clip(self, polygon: &[DVec2]) -> Vec<DVec2> {
        let mut clipped = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.distance(from), self.distance(to));
            clipped.extend((start >= 0.0).then_some(from));
            clipped.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
        }
        clipped
    }
}

impl SplitRegions {
    pub(crate) fn new(sites: Vec<Site>, width: impl Fn(usize, usize) -> f64) -> Self {
        if sites.iter().all(|site| site.view == 0) {
            return Self::default();
        }
        let mut regions = Self::default();
        for (first, own) in sites.iter().enumerate() {
            for (second, other) in sites.iter().enumerate() {
                let normal = (own.point - other.point).normalize_or_zero();
                regions.half_planes[first][second] =
                    HalfPlane { normal, offset: -normal.dot(own.point.midpoint(other.point)) };
                regions.widths[first][second] = if own.view == other.view { 0.0 } else { width(first, second) };
            }
        }
        Self { sites, ..regions }
    }

    pub(crate) fn view_at(&self, point: DVec2) -> usize {
        let distance = |site: &Site| site.point.distance_squared(point);
        self.sites.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |site| site.view)
    }

    fn sites_of(&self, view: usize) -> impl Iterator<Item = usize> {
        (0..self.sites.len()).filter(move |site| self.sites[*site].view == view)
    }

    fn half_planes_of(&self, own: usize) -> impl Iterator<Item = HalfPlane> {
        (0..self.sites.len()).filter(move |other| *other != own).map(move |other| self.half_planes[own][other])
    }

    /// The half-planes that contain a view's region. A view of several targets need not be convex, and has none.
    pub(crate) fn half_planes(&self, view: usize) -> Vec<HalfPlane> {
        match self.sites_of(view).collect::<Vec<_>>()[..] {
            [only] => self.half_planes_of(only).collect(),
            _ => Vec::new(),
        }
    }

    /// A box around the whole pixels of `area` that a view owns.
    pub(crate) fn bounds(&self, view: usize, area: Rect) -> Rect {
        if self.sites.is_empty() {
            return area;
        }
        let cell = |site| {
            self.half_planes_of(site).fold(area.corners().to_vec(), |polygon, half_plane| half_plane.clip(&polygon))
        };
        Rect::around(self.sites_of(view).flat_map(cell)).grown(DVec2::ONE).whole().intersection(area)
    }

    /// Covers what a view owns of `area`, so that only a thin band along its edge needs a mask.
    pub(crate) fn cover(&self, view: usize, area: Rect, cover: &mut Vec<CoverRect>) {
        let present = |site: &usize| self.half_planes_of(*site).all(|half_plane| half_plane.distances(area).1 > -1.0);
        let clear = |own: usize| {
            let mut foreign = (0..self.sites.len()).filter(|other| self.sites[*other].view != view);
            foreign.all(|other| self.half_planes[own][other].distances(area).0 > self.widths[own][other] / 2.0 + 1.0)
        };
        let own = || self.sites_of(view).filter(present);
        if own().all(clear) {
            cover.extend(
                (self.sites.is_empty() || own().next().is_some()).then_some(CoverRect { rect: area, mask: None }),
            );
        } else if area.size().max_element() > SMALLEST_COVER {
            area.halves().into_iter().for_each(|half| self.cover(view, half, cover));
        } else {
            cover.extend(own().map(|site| CoverRect { rect: area, mask: Some(site) }));
        }
    }
}
