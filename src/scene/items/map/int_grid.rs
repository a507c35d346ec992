//! Changes an LDtk level's IntGrid, and runs its rules.

use glam::{DVec2, IVec2};

use super::auto_layer::{AutoLayer, Inputs, Retiling};
use super::layer::MapLayer;
use super::root::Map;
use crate::error::DataError;
use crate::scene::{Tile, TileGrid};

impl Map {
    /// Sets a value in the hindmost IntGrid layer of this name, where 0 is empty. Every layer whose rules read it then
    /// chooses its tiles around that cell again.
    ///
    /// # Errors
    ///
    /// If there is no such layer, or the cell is outside its level.
    pub fn set_int_grid(&mut self, layer: &str, cell: IVec2, value: u32) -> Result<(), DataError> {
        let (index, _) = self.int_grids(layer).next().ok_or_else(|| DataError::NoSuchIntGrid(layer.to_owned()))?;
        self.set_value(index, cell, value)
    }

    /// As [`set_int_grid`](Self::set_int_grid), for the cell under a point of the map. In a whole world, that is in the
    /// foremost level under the point.
    ///
    /// # Errors
    ///
    /// If there is no such layer, or the point is outside every level.
    pub fn set_int_grid_at(&mut self, layer: &str, point: DVec2, value: u32) -> Result<(), DataError> {
        let cells =
            self.int_grids(layer).map(|(index, grid)| (index, grid, grid.cell_at(point - self.layers[index].offset)));
        let found = cells.max_by_key(|(_, grid, cell)| is_inside(grid, *cell));
        let (index, _, cell) = found.ok_or_else(|| DataError::NoSuchIntGrid(layer.to_owned()))?;
        self.set_value(index, cell, value)
    }

    /// Chooses every tile that LDtk's rules place again, as the editor would. A loaded project needs this only if its
    /// saved tiles are out of date.
    pub fn run_rules(&mut self) {
        const BLOCK: i32 = 64;
        for index in 0..self.layers.len() {
            let size = self.rules(index).and_then(|(_, _, inputs)| inputs.values.size).unwrap_or_default().as_ivec2();
            for y in (0..size.y).step_by(BLOCK as usize) {
                for first in (0..size.x).step_by(BLOCK as usize).map(|x| IVec2::new(x, y)) {
                    self.retile(index, |auto, grid, inputs| {
                        auto.over(grid, inputs, [first, size.min(first + BLOCK) - 1])
                    });
                }
            }
        }
    }

    fn int_grids(&self, name: &str) -> impl Iterator<Item = (usize, &TileGrid)> {
        let named = self.layers.iter().enumerate().filter(move |(_, layer)| layer.name == name);
        named.filter_map(|(index, layer)| Some((index, layer.int_grid()?)))
    }

    fn set_value(&mut self, index: usize, cell: IVec2, value: u32) -> Result<(), DataError> {
        let MapLayer { key, int_grid, .. } = &mut self.layers[index];
        let values =
            int_grid.as_deref_mut().filter(|grid| is_inside(grid, cell)).ok_or(DataError::OutsideLevel(cell))?;
        let (old, key) = (values.get(cell).map_or(0, Tile::index), *key);
        values.set(cell, (value != 0).then(|| Tile::new(value)));
        for index in 0..self.layers.len() {
            let layer = &self.layers[index];
            // The layer's own key rules out other levels without a look at their rules.
            if layer.key.map(|key| key.level) == key.map(|key| key.level)
                && layer.auto.as_ref().is_some_and(|auto| Some(auto.source) == key)
            {
                self.retile(index, |auto, grid, inputs| auto.after_edit(grid, inputs, cell, old));
            }
        }
        Ok(())
    }

    fn retile(&mut self, index: usize, run: impl FnOnce(&AutoLayer, &TileGrid, Inputs) -> Retiling) {
        let retiling = self.rules(index).map(|(auto, grid, inputs)| run(auto, grid, inputs));
        if let Some((retiling, grid)) = retiling.zip(self.layers[index].tiles_mut()) {
            retiling.apply(grid);
        }
    }

    /// The rules of a layer, with its tiles and what the rules read.
    fn rules(&self, index: usize) -> Option<(&AutoLayer, &TileGrid, Inputs<'_>)> {
        let (layer, find) = (&self.layers[index], |key| self.layers.iter().find(|layer| layer.key == Some(key)));
        let auto = layer.auto.as_deref()?;
        let inputs = Inputs {
            values: find(auto.source)?.int_grid()?,
            blocker: auto.blocker.and_then(find).and_then(MapLayer::tiles),
        };
        Some((auto, layer.tiles()?, inputs))
    }
}

fn is_inside(grid: &TileGrid, cell: IVec2) -> bool {
    grid.size.is_some_and(|size| cell.as_uvec2().cmplt(size).all())
}
