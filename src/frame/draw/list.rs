use glam::{DMat4, DVec2, DVec3};

use super::sort::sort_by_depth;
use super::{Quad, Transform};
use crate::projection::Rect;
use crate::scene::{Id, Sprite, VecPool};

/// A list this long takes its memory from the scene's pool. A fresh allocation would page-fault.
pub(super) const POOLED: usize = 2048;

/// Quads in drawing order, all in one space.
#[derive(Clone, Debug, Default)]
pub(crate) struct DrawList {
    pub(crate) quads: Vec<Quad>,
    pub(crate) transforms: Vec<Transform>,
    /// For quads that lie in perspective: their space to the homogeneous grid. Others are on the grid.
    pub(crate) perspective: Option<DMat4>,
    /// The part of the grid that it may draw on.
    pub(crate) clip: Option<Rect>,
    /// Whether its quads stand, rather than lie flat.
    pub(crate) upright: bool,
    pub(crate) lighting: ListLighting,
    /// The world point from which its quads' world positions count.
    pub(crate) world_origin: DVec3,
    /// The grid point to which the dither pattern is fixed. `None` fixes it to each quad.
    pub(crate) dither_origin: Option<DVec2>,
    /// Whether any quad multiplies what is behind it.
    pub(crate) multiplies: bool,
    /// Whether it is one quad of a flat colour that covers its plane.
    pub(crate) fills: bool,
    /// Seconds on its layer's clock.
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

/// Orders a quad among those of equal depth, where the order of adding will not do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tie {
    /// Its `order`, or that of its family's root.
    pub(crate) order: i32,
    /// For a child: its family's root, beside which it is drawn, and its own `order`.
    pub(crate) family: Option<(Id<Sprite>, i32)>,
}

impl DrawList {
    /// Whether any quad takes the light that is on the ground under its pixels.
    pub(crate) fn reads_ground_light(&self) -> bool {
        let own = self.transforms.iter().filter(|it| it.world.is_some_and(|world| world.has_own_light)).count();
        self.lighting != ListLighting::Unlit && own < self.quads.len()
    }

    #[inline]
    pub(crate) fn push(&mut self, quad: Quad, pool: &VecPool) {
        if self.quads.len() == POOLED {
            self.move_to_pooled(pool);
        }
        self.quads.push(quad);
    }

    #[cold]
    fn move_to_pooled(&mut self, pool: &VecPool) {
        let mut pooled = pool.take();
        pooled.extend_from_slice(&self.quads);
        self.quads = pooled;
    }

    /// Puts the quads in drawing order. `ties` are by rising index, and the first `tiles` quads are a map's.
    pub(crate) fn sort(&mut self, by_depth: bool, ties: &[(u32, Tie)], tiles: usize, pool: &VecPool) {
        if !by_depth && ties.is_empty() {
            return;
        }
        let mut order: Vec<u32> = (0..self.quads.len() as u32).collect();
        if !ties.is_empty() {
            // Tiles, whatever any order; then for each order sprites with their families, and then the rest.
            let rank = |(index, quad): (usize, &Quad)| match index < tiles {
                true => (i32::MIN, 0, None, 0),
                false => (0, 1 + u8::from(quad.owner.is_none()), quad.owner, 0),
            };
            let mut ranks: Vec<_> = self.quads.iter().enumerate().map(rank).collect();
            for (index, Tie { order, family }) in ties {
                let rank = &mut ranks[*index as usize];
                *rank = family.map_or((*order, rank.1, rank.2, 0), |(root, own)| (*order, 1, Some(root), own));
            }
            order.sort_by_key(|index| ranks[*index as usize]);
        }
        if by_depth {
            sort_by_depth(&mut order, &self.quads, |quad| quad.key);
        }
        // Gathering is quicker than scattering.
        let mut sorted = if self.quads.len() > POOLED { pool.take() } else { Vec::new() };
        sorted.extend(order.into_iter().map(|index| self.quads[index as usize]));
        std::mem::swap(&mut self.quads, &mut sorted);
        recycle(sorted, pool);
    }
}

/// Keeps a list's memory for a later frame, unless it is small, or far too large for what it held.
pub(super) fn recycle(quads: Vec<Quad>, pool: &VecPool) {
    if (POOLED + 1..=8 * quads.len()).contains(&quads.capacity()) {
        pool.give(quads);
    }
}
