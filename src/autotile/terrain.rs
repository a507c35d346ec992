//! Tiled's terrain sets, in which each side and corner of a tile has a terrain. These are also called Wang tiles.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2Swizzles};
use rustc_hash::FxHashMap;

use super::neighbours::{STEPS, sharers};
use crate::scene::Tile;

/// The terrain at each side and corner of a tile, clockwise from the north. Terrains count from 1, and 0 is none.
pub(crate) type WangId = [u8; 8];

/// Which points of a tile have terrains.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TerrainKind {
    Corner,
    Edge,
    Mixed,
}

/// The ways in which a tileset lets its tiles be mirrored and turned to fill gaps in a set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Transforms {
    pub(crate) flip_x: bool,
    pub(crate) flip_y: bool,
    pub(crate) rotate: bool,
    pub(crate) prefer_untransformed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct TerrainSet {
    pub(crate) name: String,
    /// The names of terrains 1, 2 and so on.
    pub(crate) terrains: Vec<String>,
    kind: TerrainKind,
    /// The number in the grid's tileset of the set's tile 0.
    pub(crate) first: u32,
    /// By rising id: the tiles that have it, each with its weight.
    choices: Vec<(WangId, Vec<(Tile, f64)>)>,
    ids: FxHashMap<u32, WangId>,
}

impl TerrainSet {
    /// Each tile has its number, its id and its weight.
    pub(crate) fn new(
        (name, terrains): (String, Vec<String>),
        kind: TerrainKind,
        tiles: &[(u32, WangId, f64)],
        transforms: Transforms,
    ) -> Self {
        let (mut choices, mut ids) = (BTreeMap::<_, Vec<_>>::new(), FxHashMap::default());
        for &(number, id, weight) in tiles {
            let id = kind.keep(id);
            ids.insert(number, id);
            for tile in transforms.of(Tile::new(number)) {
                choices.entry(transformed(id, tile)).or_default().push((tile, weight));
            }
        }
        let is_plain = |(tile, _): &(Tile, f64)| *tile == Tile::new(tile.index());
        for tiles in choices.values_mut().filter(|tiles| transforms.prefer_untransformed && tiles.iter().any(is_plain))
        {
            tiles.retain(is_plain);
        }
        choices.remove(&WangId::default());
        Self { name, terrains, kind, first: 0, choices: choices.into_iter().collect(), ids }
    }

    /// The id of a tile as it is mirrored and turned, if the set has the tile.
    pub(crate) fn id_of(&self, tile: Tile) -> Option<WangId> {
        self.ids.get(&tile.index().checked_sub(self.first)?).map(|id| transformed(*id, tile))
    }

    /// The tile for a cell of terrain `own`, given the terrains `around` it. `roll`, from 0 to 1, picks among equals.
    pub(crate) fn joined(&self, own: u8, around: [u8; 8], roll: f64) -> Option<Tile> {
        let cells = |point| sharers(point).map(move |place| around[place]);
        // A set may have no tiles that fade to nothing. Its terrains then run on to the edge.
        let filled = self.id(|point| self.kind.meet(cells(point).filter(|terrain| *terrain != 0).chain([own])));
        let wanted = self.id(|point| if cells(point).any(|terrain| terrain == 0) { 0 } else { filled[point] });
        self.nearest(self.showing(own, wanted), filled, roll)
    }

    /// The tile for a cell of a map in or beside which terrain has been painted. The file has the tile `was` there.
    ///
    /// `painted` and `saved` have the terrain of each cell around it, and last its own: as painted, and in the file.
    pub(crate) fn repainted(
        &self,
        was: Option<Tile>,
        painted: [Option<u8>; 9],
        saved: [u8; 9],
        roll: f64,
    ) -> Option<Tile> {
        let old = was.and_then(|tile| self.id_of(tile)).unwrap_or_default();
        let wanted = self.id(|point| {
            let cells = || sharers(point).chain([8]);
            match self.kind {
                _ if cells().all(|cell| painted[cell].is_none()) => old[point],
                // A painted cell is full, and spills into its neighbours.
                TerrainKind::Corner => self.kind.meet(cells().filter_map(|cell| painted[cell])),
                _ => self.kind.meet(cells().map(|cell| painted[cell].unwrap_or(saved[cell]))),
            }
        });
        match painted[8] {
            None if wanted == old => was,
            // Nothing but a perfect fit may fill a cell that was left empty.
            own if own.unwrap_or(saved[8]) == 0 => self.exact(wanted, roll),
            Some(own) => self.nearest(self.showing(own, wanted), self.id(|_| own), roll),
            None if self.kind == TerrainKind::Corner && wanted == [0; 8] => None,
            None => self.nearest(self.showing(saved[8], wanted), old, roll),
        }
    }

    fn id(&self, terrain_at: impl Fn(usize) -> u8) -> WangId {
        std::array::from_fn(|point| if self.kind.has(point) { terrain_at(point) } else { 0 })
    }

    /// A cell that joins nothing has no tile of its own in Tiled, so it shows its full tile instead of vanishing.
    fn showing(&self, own: u8, wanted: WangId) -> WangId {
        let is_covered = self.kind == TerrainKind::Corner && wanted != [0; 8];
        if is_covered || wanted.contains(&own) { wanted } else { self.id(|_| own) }
    }

    fn exact(&self, wanted: WangId, roll: f64) -> Option<Tile> {
        self.pick(self.choices.binary_search_by_key(&wanted, |(id, _)| *id).ok()?, roll)
    }

    /// A tile that differs from `wanted` at the fewest points, and among those from `second`.
    fn nearest(&self, wanted: WangId, second: WangId, roll: f64) -> Option<Tile> {
        let differences = |a: WangId, b: WangId| a.iter().zip(b).filter(|(a, b)| **a != *b).count();
        let cost = |place: &usize| [wanted, second].map(|id| differences(self.choices[*place].0, id));
        self.exact(wanted, roll).or_else(|| self.pick((0..self.choices.len()).min_by_key(cost)?, roll))
    }

    fn pick(&self, place: usize, roll: f64) -> Option<Tile> {
        let tiles = &self.choices[place].1;
        let mut rest = roll * tiles.iter().map(|(_, weight)| weight).sum::<f64>();
        let chosen = tiles.iter().find(|(_, weight)| {
            rest -= weight;
            rest < 0.0
        });
        chosen.or(tiles.first()).map(|(tile, _)| tile.with_index(self.first.saturating_add(tile.index())))
    }
}

impl TerrainKind {
    fn has(self, point: usize) -> bool {
        self == Self::Mixed || (self == Self::Corner) == (point % 2 == 1)
    }

    fn keep(self, id: WangId) -> WangId {
        std::array::from_fn(|point| if self.has(point) { id[point] } else { 0 })
    }

    /// The terrain of a point that cells of these terrains share. In a corner set the latest terrain covers the others.
    /// In the other sets a road or a wall ends inside its own cell, so the earliest shows.
    fn meet(self, terrains: impl Iterator<Item = u8>) -> u8 {
        if self == Self::Corner { terrains.max() } else { terrains.min() }.unwrap_or(0)
    }
}

impl Transforms {
    /// The tile itself, and each allowed variant of it.
    fn of(self, tile: Tile) -> impl Iterator<Item = Tile> {
        let flags = (0..8).map(|bits| [1, 2, 4].map(|bit| bits & bit != 0));
        let allowed = flags.filter(move |&[x, y, diagonal]| {
            let is_turn = !(x ^ y ^ diagonal);
            let by_flips = !diagonal && (self.flip_x || !x) && (self.flip_y || !y);
            by_flips || self.rotate && (is_turn || self.flip_x || self.flip_y)
        });
        allowed.map(move |[x, y, diagonal]| tile.with_flip_x(x).with_flip_y(y).with_flip_diagonal(diagonal))
    }
}

/// What an id becomes under the flips of `tile`.
fn transformed(id: WangId, tile: Tile) -> WangId {
    let sign = IVec2::new(if tile.flip_x() { -1 } else { 1 }, if tile.flip_y() { -1 } else { 1 });
    STEPS.map(|step| {
        let source = if tile.flip_diagonal() { (step * sign).yx() } else { step * sign };
        STEPS.iter().position(|step| *step == source).map_or(0, |point| id[point])
    })
}
