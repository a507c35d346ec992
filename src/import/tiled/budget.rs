//! Running totals of what a map unpacks to, each charged before it is allocated.

use super::document::Node;
use crate::import::Fault;
use crate::limits;

pub(super) struct Allowance {
    what: &'static str,
    limit: u64,
    spent: u64,
}

impl Allowance {
    pub(super) fn spend(&mut self, amount: u64, on: Node) -> Result<(), Fault> {
        let Self { what, limit, spent } = self;
        *spent = spent.saturating_add(amount);
        if spent > limit {
            return Err(
                on.fault(format!("this {} takes the map to {spent} {what}, and the limit is {limit}", on.name()))
            );
        }
        Ok(())
    }
}

pub(super) struct Budget {
    pub(super) cells: Allowance,
    pub(super) tiles: Allowance,
    pub(super) pixels: Allowance,
    pub(super) copies: Allowance,
}

impl Budget {
    pub(super) fn new() -> Self {
        let allow = |what, limit| Allowance { what, limit, spent: 0 };
        Self {
            cells: allow("cells", limits::MAP_CELLS),
            tiles: allow("tiles and animation frames", limits::MAP_TILES),
            pixels: allow("image pixels", limits::IMAGE_PIXELS),
            copies: allow("bytes copied from templates, tilesets and groups", limits::MAP_COPIED_BYTES),
        }
    }
}
