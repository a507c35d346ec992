//! Which view owns which pixel: the one whose target is shown nearest.

use glam::DVec2;

use crate::limits::TARGETS;
use crate::projection::Rect;

/// A patch along a divider is not halved once it is this small.
const PATCH_SIDE: f64 = 24.0;

/// Where a target is shown, in output pixels.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) point: DVec2,
    pub(crate) view: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// Empty when there is one view.
    pub(crate) sites: Vec<Site>,
    /// Of the divider between two sites, in output pixels.
    pub(crate) widths: [[f64; TARGETS]; TARGETS],
    /// The first site's side of the line midway between two sites.
    fences: [[Fence; TARGETS]; TARGETS],
}

/// Output pixels of which a view owns some or all.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patch {
    pub(crate) rect: Rect,
    /// Where a divider or another view may be in it too: the site whose pixels it keeps.
    pub(crate) mask: Option<usize>,
}

/// The half of the plane in which `normal . point + offset` is positive.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fence {
    pub(super) normal: DVec2,
    pub(super) offset: f64,
}

impl Fence {
    fn depth(self, point: DVec2) -> f64 {
        self.normal.dot(point) + self.offset
    }

    /// The least and the greatest depth of a rectangle.
    #[inline]
    pub(super) fn depths(self, rect: Rect) -> (f64, f64) {
        let (centre, reach) = (self.depth(rect.center()), self.normal.abs().dot(rect.size()) / 2.0);
        (centre - reach, centre + reach)
    }

    fn clip(self, polygon: &[DVec2]) -> Vec<DVec2> {
        let mut clipped = Vec::new();
        for (&from, &to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
            let (start, end) = (self.depth(from), self.depth(to));
            clipped.extend((start >= 0.0).then_some(from));
            clipped.extend((start * end < 0.0).then(|| from.lerp(to, start / (start - end))));
        }
        clipped
    }
}

impl Cells {
    pub(super) fn new(sites: Vec<Site>, width: impl Fn(usize, usize) -> f64) -> Self {
        if sites.iter().all(|site| site.view == 0) {
            return Self::default();
        }
        let mut cells = Self::default();
        for (first, own) in sites.iter().enumerate() {
            for (second, other) in sites.iter().enumerate() {
                let normal = (own.point - other.point).normalize_or_zero();
                cells.fences[first][second] = Fence { normal, offset: -normal.dot(own.point.midpoint(other.point)) };
                cells.widths[first][second] = if own.view == other.view { 0.0 } else { width(first, second) };
            }
        }
        Self { sites, ..cells }
    }

    pub(super) fn view_at(&self, point: DVec2) -> usize {
        let distance = |site: &Site| site.point.distance_squared(point);
        self.sites.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).map_or(0, |site| site.view)
    }

    fn sites_of(&self, view: usize) -> impl Iterator<Item = usize> {
        (0..self.sites.len()).filter(move |site| self.sites[*site].view == view)
    }

    fn fences_of(&self, own: usize) -> impl Iterator<Item = Fence> {
        (0..self.sites.len()).filter(move |other| *other != own).map(move |other| self.fences[own][other])
    }

    /// Lines beyond which a view shows nothing. A view of several targets need not be convex, and has none.
    pub(super) fn fences(&self, view: usize) -> Vec<Fence> {
        match self.sites_of(view).collect::<Vec<_>>()[..] {
            [only] => self.fences_of(only).collect(),
            _ => Vec::new(),
        }
    }

    /// A box around the whole pixels of `area` that a view owns.
    pub(crate) fn bounds(&self, view: usize, area: Rect) -> Rect {
        if self.sites.is_empty() {
            return area;
        }
        let cell = |site| self.fences_of(site).fold(area.corners().to_vec(), |polygon, fence| fence.clip(&polygon));
        Rect::around(self.sites_of(view).flat_map(cell)).grown(DVec2::ONE).whole().intersection(area)
    }

    /// Covers what a view owns of `area`, so that only a thin band along its edge needs a mask.
    pub(crate) fn patches(&self, view: usize, area: Rect, patches: &mut Vec<Patch>) {
        let present = |site: &usize| self.fences_of(*site).all(|fence| fence.depths(area).1 > -1.0);
        let clear = |own: usize| {
            let mut foreign = (0..self.sites.len()).filter(|other| self.sites[*other].view != view);
            foreign.all(|other| self.fences[own][other].depths(area).0 > self.widths[own][other] / 2.0 + 1.0)
        };
        let own = || self.sites_of(view).filter(present);
        if own().all(clear) {
            patches
                .extend((self.sites.is_empty() || own().next().is_some()).then_some(Patch { rect: area, mask: None }));
        } else if area.size().max_element() > PATCH_SIDE {
            area.halves().into_iter().for_each(|half| self.patches(view, half, patches));
        } else {
            patches.extend(own().map(|site| Patch { rect: area, mask: Some(site) }));
        }
    }
}
