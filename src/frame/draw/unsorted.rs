//! Collects a list's quads in the order of adding, and then puts them in drawing order.

use super::sort::sort_by_depth;
use super::{Quad, SortKey, SortedQuads};
use crate::scene::{Id, Sprite};

/// Orders a quad among those of equal depth, where the order of adding will not do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ExplicitOrder {
    /// The item's `order`, or that of its family's root.
    pub(crate) order: i32,
    /// A child has its family's root, beside which it is drawn, and its own `order`.
    pub(crate) family: Option<(Id<Sprite>, i32)>,
}

#[derive(Default)]
pub(crate) struct UnsortedQuads {
    quads: Vec<Quad>,
    /// The keys are kept apart from the quads, since the sort reads them several times.
    keys: Vec<SortKey>,
    /// The quads that have an explicit order, by rising index.
    explicit_orders: Vec<(u32, ExplicitOrder)>,
    /// How many of the first quads are a map's or a tilemap's.
    tiles: usize,
}

impl UnsortedQuads {
    #[inline(always)]
    pub(crate) fn push(&mut self, quad: Quad, key: SortKey, explicit_order: Option<ExplicitOrder>) {
        if let Some(explicit_order) = explicit_order {
            self.explicit_orders.push((self.quads.len() as u32, explicit_order));
        }
        self.quads.push(quad);
        self.keys.push(key);
    }

    pub(crate) fn len(&self) -> usize {
        self.quads.len()
    }

    /// Notes that all the layer's tiles have been added, and its sprites follow.
    pub(crate) fn end_tiles(&mut self) {
        self.tiles = self.quads.len();
    }

    pub(crate) fn sorted(self, by_depth: bool) -> SortedQuads {
        let order = self.order(by_depth);
        SortedQuads { added: self.quads, order }
    }

    fn order(&self, by_depth: bool) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.quads.len() as u32).collect();
        if !self.explicit_orders.is_empty() {
            // Tiles, whatever any order; then for each order sprites with their families, and then the rest.
            let rank = |(index, quad): (usize, &Quad)| match index < self.tiles {
                true => (i32::MIN, 0, None, 0),
                false => (0, 1 + u8::from(quad.owner.is_none()), quad.owner, 0),
            };
            let mut ranks: Vec<_> = self.quads.iter().enumerate().map(rank).collect();
            for (index, ExplicitOrder { order, family }) in &self.explicit_orders {
                let rank = &mut ranks[*index as usize];
                *rank = family.map_or((*order, rank.1, rank.2, 0), |(root, own)| (*order, 1, Some(root), own));
            }
            order.sort_by_key(|index| ranks[*index as usize]);
        }
        if by_depth {
            sort_by_depth(&mut order, &self.keys);
        }
        order
    }
}
