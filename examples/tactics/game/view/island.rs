//! The terrain: how the board is read from it, and how a crater changes it.

use pixloom::glam::{DVec2, DVec3, IVec2};
use pixloom::{Id, Pick, Scene, SolidId, Tilemap};

use super::super::rules::{Board, Floor, Footing, STAIRS_RISE, Spot};
use super::assets::{Result, find};

/// The side of a cell.
pub const CELL: f64 = 16.0;

pub fn center(spot: Spot) -> DVec2 {
    (spot.cell().as_dvec2() + 0.5) * CELL
}

pub struct Island {
    land: Id<Tilemap>,
    stairs: Id<Tilemap>,
    bridge: Id<Tilemap>,
    shore: Id<Tilemap>,
}

impl Island {
    pub fn new(scene: &Scene) -> Result<Self> {
        let [land, stairs, bridge, shore] = ["land", "stairs", "bridge", "shore"].map(|name| find(scene, name));
        Ok(Self { land: land?, stairs: stairs?, bridge: bridge?, shore: shore? })
    }

    /// Every top of a cell that is not water, and has no tree, house or stairs on it.
    pub fn board(&self, scene: &Scene) -> Board {
        let mut board = Board { floors: Default::default() };
        for id in [self.land, self.stairs, self.bridge] {
            let map = &scene[id];
            for (cell, _) in map.grid.iter().filter(|(_, tile)| map.legend.get(&'~') != Some(tile)) {
                let Some(top) = scene.cell_top(SolidId::Tilemap(id), cell) else { continue };
                let floor = match map.grid.kind(cell).and_then(|kind| kind.slope) {
                    Some(up) => {
                        let foot = map.position.z + map.rise * f64::from(map.height(cell));
                        Floor { z: foot as i32 + STAIRS_RISE / 2, footing: Footing::Stairs(up) }
                    }
                    None if scene.floor(top + DVec3::Z) > top.z => continue,
                    None if id == self.bridge => Floor { z: top.z as i32, footing: Footing::Planks },
                    None => Floor { z: top.z as i32, footing: Footing::Earth },
                };
                board.floors.insert(self.spot(scene, id, cell), floor);
            }
        }
        board
    }

    fn spot(&self, scene: &Scene, map: Id<Tilemap>, cell: IVec2) -> Spot {
        Spot::new(cell + (scene[map].position.truncate() / CELL).as_ivec2(), map == self.bridge)
    }

    /// The spot on top of the column that was picked.
    pub fn picked(&self, scene: &Scene, pick: Pick) -> Option<Spot> {
        match pick.solid? {
            SolidId::Tilemap(map) if map != self.shore => Some(self.spot(scene, map, pick.cell?)),
            _ => None,
        }
    }

    /// Only this cell is set. The crater's rim, the grass around it and the foam find their new edges by themselves.
    pub fn dig(&self, scene: &mut Scene, spot: Spot, floor: Option<Floor>) {
        let land = &mut scene[self.land];
        land.grid.set(spot.cell(), floor.and(land.legend.get(&'*').copied()));
        match floor {
            Some(floor) => land.set_height(spot.cell(), (f64::from(floor.z) / land.rise) as u32),
            None => scene[self.shore].grid.set(spot.cell(), None),
        }
    }
}
