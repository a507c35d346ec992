//! A list's quads in drawing order. They stay where they were added, which saves a copy of them all.

use std::ops::{Index, Range};

use super::Quad;

/// How many quads ahead to prefetch. Drawing order jumps about in memory, so the processor cannot guess the next.
const PREFETCH_DISTANCE: usize = 32;

#[derive(Clone, Debug, Default)]
pub(crate) struct SortedQuads {
    pub(super) added: Vec<Quad>,
    /// Indices into `added`, back to front.
    pub(super) order: Vec<u32>,
}

impl SortedQuads {
    pub(crate) fn len(&self) -> usize {
        self.order.len()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    #[inline]
    pub(crate) fn range(&self, range: Range<usize>) -> impl DoubleEndedIterator<Item = &Quad> {
        let (added, order) = (&self.added[..], &self.order[..]);
        range.map(move |place| {
            if let Some(ahead) = order.get(place + PREFETCH_DISTANCE) {
                prefetch_index::prefetch_index(added, *ahead as usize);
            }
            &added[order[place] as usize]
        })
    }
}

impl Index<usize> for SortedQuads {
    type Output = Quad;

    fn index(&self, place: usize) -> &Quad {
        &self.added[self.order[place] as usize]
    }
}
