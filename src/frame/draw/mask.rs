//! Masks. Each is drawn once in a view, into a plane of its own, and the quads that it cuts read that plane's alpha.

use std::num::NonZeroU16;

use super::ListId;
use crate::frame::layout::ScaleOffset;

/// One use of a mask: its index among the frame's, and whether it is inverted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct MaskRef(NonZeroU16);

impl MaskRef {
    /// `None` for an index past the most masks that a frame can have.
    pub(crate) fn new(index: usize, invert: bool) -> Option<Self> {
        NonZeroU16::new(u16::try_from(2 * (index + 1) + usize::from(invert)).ok()?).map(Self)
    }

    pub(crate) fn index(self) -> usize {
        usize::from(self.0.get() / 2 - 1)
    }

    pub(crate) fn is_inverted(self) -> bool {
        self.0.get() % 2 == 1
    }
}

/// The masks that cut a quad, which shows only where both let it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Masks {
    pub(crate) layer: Option<MaskRef>,
    pub(crate) item: Option<MaskRef>,
}

impl Masks {
    pub(crate) const NONE: Self = Self { layer: None, item: None };

    /// For each of the two that there is: it, the mask that cuts that one, and so on, in reverse order. A pixel
    /// passes a chain if `passes = (is_inside && passes) != is_inverted`, starting from true, ends as true.
    pub(crate) fn chains(self, all: &[FrameMask]) -> impl Iterator<Item = Vec<MaskRef>> {
        [self.layer, self.item].into_iter().flatten().map(|first| {
            let chain = std::iter::successors(Some(first), |mask| all[mask.index()].cut_by);
            let mut chain: Vec<_> = chain.take(crate::scene::Mask::LONGEST_CHAIN).collect();
            chain.reverse();
            chain
        })
    }
}

/// The sprite or the shape that a mask is made of.
#[derive(Clone, Debug)]
pub(crate) struct FrameMask {
    pub(crate) cut_by: Option<MaskRef>,
    /// Whether its edges may cut through the pixels of its grid, so that `native` draws it finer.
    pub(crate) is_off_grid: bool,
    /// Its quads with their grid, unless it is out of sight: for each view, or once for a screen layer.
    pub(crate) views: Vec<Option<(ListId, ScaleOffset)>>,
}
