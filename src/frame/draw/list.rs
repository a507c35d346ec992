use glam::{DMat4, DVec2, DVec3};

use super::{DepthRole, ListTiles, QuadDepth, SortedQuads, SpaceId, TileRef, Transform};
use crate::projection::Rect;

/// Quads in drawing order, all in one space.
#[derive(Clone, Debug, Default)]
pub(crate) struct DrawList {
    pub(crate) quads: SortedQuads,
    pub(crate) transforms: Vec<Transform>,
    /// Takes quads that lie in perspective to the homogeneous grid. Without it, quads are already on the grid.
    pub(crate) perspective: Option<DMat4>,
    /// The part of the grid that it may draw on.
    pub(crate) clip: Option<Rect>,
    /// Whether its quads stand, rather than lie flat.
    pub(crate) upright: bool,
    /// The step along the ground for one pixel to the right on a quad that stands.
    pub(crate) right: DVec2,
    pub(crate) lighting: ListLighting,
    /// The world point from which its quads' world positions count.
    pub(crate) world_origin: DVec3,
    /// The grid point to which the dither pattern is fixed. `None` fixes it to each quad.
    pub(crate) dither_origin: Option<DVec2>,
    /// Whether it is one quad of a flat colour that covers its plane.
    pub(crate) fills: bool,
    /// Whether that quad only keeps the place, among the planes, at which the view's glow is added.
    pub(crate) stands_for_glow: bool,
    /// The space that the list is part of, and which of its pixels are drawn. Only a frame with solids has spaces.
    pub(crate) depth: Option<(SpaceId, DepthRole)>,
    pub(crate) tiles: Option<Box<ListTiles>>,
    /// The time on the clock of the list's layer, in seconds.
    pub(crate) time: f64,
}

/// Which light falls on a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ListLighting {
    #[default]
    Unlit,
    /// Ambient light and fog alone, for a layer with parallax.
    Ambient,
    Full,
}

impl DrawList {
    /// The tile that the quad at this place in drawing order shows, if it shows one.
    pub(crate) fn tile_at(&self, place: usize) -> Option<TileRef> {
        let tiles = &self.tiles.as_ref()?.tiles;
        tiles.binary_search_by_key(&self.quads.order[place], |(added, _)| *added).ok().map(|index| tiles[index].1)
    }

    /// The index of each of its cards in the frame's [`DepthData`](super::DepthData).
    pub(crate) fn card_depths(&self) -> impl Iterator<Item = u32> {
        self.transforms
            .iter()
            .filter_map(|it| if let Some(QuadDepth::Card(card)) = it.depth { Some(card) } else { None })
    }

    /// Whether any quad takes the light that is on the ground under its pixels.
    pub(crate) fn reads_ground_light(&self) -> bool {
        let own = self.transforms.iter().filter(|it| it.world.is_some_and(|world| world.has_own_light)).count();
        self.lighting != ListLighting::Unlit && own < self.quads.len()
    }
}
