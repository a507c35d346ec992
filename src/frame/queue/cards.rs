//! The upright items of a layer that may block a light.

use glam::{DVec2, DVec3, UVec2};

use super::{DrawItem, ListSettings};
use crate::projection::Rect;
use crate::scene::Cel;

/// An upright item that may block a light.
pub(crate) struct Card {
    pub(crate) cel: Cel,
    pub(crate) item: DrawItem,
    /// Where its own pivot stands in the world, snapped.
    pub(crate) foot: DVec3,
    /// Its [`Caster::id`](crate::frame::draw::Caster::id).
    pub(crate) id: u32,
}

/// One layer's cards. Where the layer repeats many times, each card is kept once, and each light
/// visits only the copies near it.
pub(crate) struct CardList {
    pub(crate) cards: Vec<Card>,
    pub(super) settings: ListSettings,
    /// The distance between the copies that are not in `cards`, or zero along an axis without any.
    pub(super) period: DVec2,
}

impl CardList {
    /// Calls `visit` with the foot and the id of each copy of `card` that stands within `radius` of `centre`, along
    /// each axis. Of many copies it visits at least the `most` nearest.
    pub(crate) fn copies_near(
        &self,
        card: &Card,
        (centre, radius): (DVec2, f64),
        most: usize,
        mut visit: impl FnMut(DVec3, u32),
    ) {
        let (extent, repeats) = (card.item.art_extent(), self.period.cmpgt(DVec2::ZERO));
        let mut reach = DVec2::splat(radius + extent.min.x.abs().max(extent.max.x.abs()));
        let to_centre = centre - card.foot.truncate();
        if !(to_centre.abs().cmple(reach) | repeats).all() {
            return;
        }
        if !repeats.any() {
            return visit(card.foot, card.id);
        }
        reach = reach.min(self.period * (most / 2 + 1) as f64);
        if repeats.all() {
            let circle = (most as f64 * self.period.element_product() / std::f64::consts::PI).sqrt();
            reach = reach.min(DVec2::splat(circle + self.period.length()));
        }
        let near = Rect::new(to_centre, to_centre).grown(reach).map(|corner| corner / self.period);
        let first = DVec2::select(repeats, near.min.ceil(), DVec2::ZERO);
        let count = (DVec2::select(repeats, near.max.floor(), DVec2::ZERO) - first + 1.0).as_uvec2();
        for copy in (0..count.y).flat_map(|y| (0..count.x).map(move |x| UVec2::new(x, y))) {
            let slide = card.item.slide + (first + copy.as_dvec2()) * self.period;
            let (foot, id) = self.settings.world_pivot(&DrawItem { slide, ..card.item });
            visit(foot, id);
        }
    }
}
