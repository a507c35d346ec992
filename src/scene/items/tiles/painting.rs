//! Paints Tiled's terrains over the tiles of a map.
//!
//! A cell's tile is a function of the strokes in and beside it and of the tiles that the file had there, so the order
//! of strokes in different cells does not matter.

use glam::IVec2;

use super::grid::{Painted, Stroke, TileGrid};
use super::joining::roll;
use super::tile::Tile;
use crate::autotile::STEPS;
use crate::error::DataError;

impl TileGrid {
    /// Paints one of its tileset's [`terrains`](crate::Tileset::terrains) into a cell, and chooses the tiles around it
    /// again. A tile that is not in the terrain's set is replaced only in that cell.
    ///
    /// # Errors
    ///
    /// If no terrain has that name, or several do.
    pub fn paint(&mut self, cell: IVec2, terrain: &str) -> Result<(), DataError> {
        self.stroke(cell, Stroke::Terrain(self.tileset.terrain(terrain)?));
        Ok(())
    }

    /// Empties a cell of any terrain, and chooses the tiles around it again.
    pub fn erase(&mut self, cell: IVec2) {
        self.stroke(cell, Stroke::Erase);
    }

    fn stroke(&mut self, cell: IVec2, stroke: Stroke) {
        self.painted.insert(cell.into(), Painted { stroke: Some(stroke), ..self.before_painting(cell) });
        for near in self.with_neighbours(cell) {
            let is_inside = self.size.is_none_or(|size| near.as_uvec2().cmplt(size).all());
            if is_inside || near == cell {
                let (before, tile) = (self.before_painting(near), self.repainted(near));
                self.painted.insert(near.into(), before);
                self.put(near, tile);
            }
        }
    }

    fn repainted(&self, cell: IVec2) -> Option<Tile> {
        let cells = self.with_neighbours(cell).map(|cell| self.before_painting(cell));
        let (sets, Painted { saved, stroke }) = (&self.tileset.terrain_sets, cells[8]);
        let set_of = |stroke| if let Some(Stroke::Terrain(terrain)) = stroke { Some(terrain.set) } else { None };
        // An unpainted tile follows only a set that has it.
        let kept = saved.filter(|_| stroke.is_none());
        let has_tile = |set: &usize| kept.is_none_or(|tile| sets[*set].id_of(tile).is_some());
        let nearby = cells.iter().filter_map(|cell| set_of(cell.stroke)).filter(has_tile).max();
        let Some(index) = set_of(stroke).or(nearby).or_else(|| (0..sets.len()).find(has_tile)) else { return kept };

        let painted = cells.map(|cell| match cell.stroke? {
            Stroke::Terrain(terrain) => (terrain.set == index).then_some(terrain.number),
            Stroke::Erase => Some(0),
        });
        let main_terrain = |cell: Painted| sets[index].id_of(cell.saved?)?.into_iter().max();
        sets[index].repainted(kept, painted, cells.map(|cell| main_terrain(cell).unwrap_or(0)), roll(self.seed, cell))
    }

    fn before_painting(&self, cell: IVec2) -> Painted {
        self.painted.get(&cell.to_array()).copied().unwrap_or_else(|| Painted { saved: self.get(cell), stroke: None })
    }

    /// The cells around one, and then itself.
    fn with_neighbours(&self, cell: IVec2) -> [IVec2; 9] {
        let beside = |step: &IVec2| self.lattice.cell(self.lattice.beside(self.lattice.slot(cell), *step));
        std::array::from_fn(|place| STEPS.get(place).map_or(cell, beside))
    }
}
