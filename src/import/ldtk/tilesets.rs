//! All of a project's tilesets as one, numbered on from each other.

use std::path::Path;
use std::sync::Arc;

use glam::{U64Vec2, UVec2, ivec2, u64vec2, uvec2};
use rustc_hash::FxHashMap;

use super::schema::{PlacedTile, TilesetDef, Uid};
use crate::import::budget::out_of_memory;
use crate::import::fault::{Fault, excerpt};
use crate::import::files::Files;
use crate::import::picture;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Property, Tile, TileKind, Tileset};

/// The work of making a tile's kind, in the budget's steps.
const STEPS_PER_TILE: u64 = 128;

/// One tileset of the project.
pub(super) struct LoadedTileset<'a> {
    pub(super) def: &'a TilesetDef,
    /// The number of its tile 0.
    first: u32,
    /// Its columns and rows.
    grid: U64Vec2,
    /// Why its image was not read. That is a mistake only if one of its tiles is shown.
    pub(super) fault: Option<Fault>,
}

#[derive(Default)]
pub(super) struct Tilesets<'a> {
    pub(super) all: Arc<Tileset>,
    pub(super) sheets: FxHashMap<Uid, LoadedTileset<'a>>,
}

impl<'a> Tilesets<'a> {
    pub(super) fn read(files: &mut Files, project: &Path, defs: &'a [TilesetDef]) -> Result<Self, Fault> {
        let mut tilesets = Self::default();
        for def in defs {
            // LDtk's built-in icons have no file.
            let Some(written) = def.rel_path.as_ref().filter(|_| def.tile_grid_size.0 > 0) else { continue };
            let image =
                picture::for_map(files, &Files::resolve(project, written)).map_err(|fault| fault.through(project));
            let declared = uvec2(def.px_wid.0, def.px_hei.0);
            let name = excerpt(&def.identifier);
            let size = image.as_ref().map_or(declared, |image| image.size);
            if declared != size && declared != UVec2::ZERO {
                let sizes =
                    format!("{}x{}, not {}x{} as when the project was saved", size.x, size.y, declared.x, declared.y);
                files.warn(Fault::new(project, format!("the image of tileset `{name}` is {sizes}")));
            }
            // Tile ids count along the rows that the image had when they were saved.
            let room = if declared == UVec2::ZERO { size } else { declared };
            let room = room.saturating_sub(UVec2::splat(2 * u32::from(def.padding.0))).as_u64vec2();
            let grid = room.map(|side| side.div_ceil(pitch(def)));
            let sheet = LoadedTileset { def, first: tilesets.all.end(), grid, fault: image.as_ref().err().cloned() };
            let added = tilesets.add(files, &sheet, image.ok());
            added.map_err(|message| Fault::new(project, format!("tileset `{name}`: {message}")))?;
            tilesets.sheets.insert(def.uid, sheet);
        }
        Ok(tilesets)
    }

    fn add(
        &mut self,
        files: &mut Files,
        &LoadedTileset { def, first, grid, .. }: &LoadedTileset,
        image: Option<Cel>,
    ) -> Result<(), String> {
        let count = grid.element_product();
        if count > IMAGE_FRAMES || u64::from(first) + count > u64::from(Tile::END / 2) {
            return Err(format!("it has {count} tiles, and the limit is {IMAGE_FRAMES}"));
        }
        let bytes = count * size_of::<TileKind>() as u64;
        files.budget.work(count * STEPS_PER_TILE)?;
        files.budget.keep(bytes)?;
        let all = Arc::make_mut(&mut self.all);
        all.try_reserve(count as usize).map_err(|_| out_of_memory(bytes))?;
        for id in 0..count {
            let corner = u64vec2(id % grid.x, id / grid.x) * pitch(def) + u64::from(def.padding.0);
            // The last column and row may be narrower than a tile.
            let cel = image.as_ref().zip(UVec2::try_from(corner).ok()).and_then(|(image, corner)| {
                let size = image.size.saturating_sub(corner).min(UVec2::splat(def.tile_grid_size.0));
                image.part(corner, size).filter(|_| size.min_element() > 0)
            });
            all.push(first + id as u32, TileKind { cel, ..TileKind::default() });
        }

        let tags = def.enum_tags.iter().flat_map(|tag| tag.tile_ids.iter().map(|id| (id.0, &*tag.enum_value_id, None)));
        let data = def.custom_data.iter().map(|custom| (custom.tile_id.0, "@data", Some(&custom.data)));
        for (id, name, text) in tags.chain(data).filter(|(id, ..)| u64::from(*id) < count) {
            files.budget.keep(1024 + name.len() as u64)?;
            let value = text.cloned().map_or(Property::Bool(true), Property::String);
            all.kind_mut(Tile::new(first + id)).map(|kind| kind.properties.insert(name.to_owned(), value));
        }
        Ok(())
    }
}

impl LoadedTileset<'_> {
    /// The tile with an id, and its column and row.
    pub(super) fn tile(&self, id: u32) -> Option<(Tile, U64Vec2)> {
        let id = Some(u64::from(id)).filter(|id| *id < self.grid.element_product())?;
        Some((Tile::new(self.first + id as u32), u64vec2(id % self.grid.x, id / self.grid.x)))
    }

    /// The tile that `placed` shows.
    pub(super) fn find(&self, placed: &PlacedTile) -> Option<Tile> {
        let Self { def, first, grid, .. } = self;
        let corner = ivec2(placed.src[0].0, placed.src[1].0).as_i64vec2() - i64::from(def.padding.0);
        let corner = U64Vec2::try_from(corner).ok().filter(|corner| corner % pitch(def) == U64Vec2::ZERO)?;
        let cell = Some(corner / pitch(def)).filter(|cell| cell.cmplt(*grid).all())?;
        let tile = Tile::new(first + (cell.y * grid.x + cell.x) as u32);
        Some(tile.with_flip_x(placed.flips.0 & 1 != 0).with_flip_y(placed.flips.0 & 2 != 0))
    }
}

/// From one tile's corner to the next.
fn pitch(def: &TilesetDef) -> u64 {
    u64::from(def.tile_grid_size.0) + u64::from(def.spacing.0)
}
