//! A level's colour and image, as layers.

use std::path::Path;

use glam::{BVec2, DVec2, IVec2, UVec2, uvec2};

use super::schema::{BackgroundPlace, Level, vector};
use crate::import::budget::{Budget, area, check_size};
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::picture;
use crate::limits::SPRITE_SIDE;
use crate::projection::{Rect, snap2};
use crate::scene::{Cel, Color, Extent, LevelFrame, MapContent, MapLayer, Sizing, Tile, TileGrid, TileKind, Tileset};

pub(super) const NAME: &str = "@background";

/// The colour, and then the image if there is one.
pub(super) fn layers(files: &mut Files, project: &Path, level: &Level, color: Color) -> Vec<MapLayer> {
    let size = uvec2(level.px_wid.0, level.px_hei.0);
    let mut layers = vec![MapLayer { tint: color, ..stretched(Cel::white().clone(), size) }];
    if let Some(written) = level.bg_rel_path.as_ref().filter(|written| !written.is_empty()) {
        let path = Files::resolve(project, written);
        let image = picture::for_map(files, &path).and_then(|image| match &level.bg_place {
            _ if level.bg_mode == "Repeat" => {
                let pivot = vector([level.bg_pivot_x, level.bg_pivot_y].map(|pivot| pivot.unwrap_or(0.5)));
                repeated(&image, size, pivot, &mut files.budget).map_err(|message| Fault::new(&path, message))
            }
            Some(place) => Ok(cropped(&image, place)),
            None => Ok(stretched(image, size)),
        });
        match image {
            Ok(layer) => layers.push(layer),
            Err(fault) => files.warn(fault.through(project).so("that background is not drawn")),
        }
    }
    layers.iter_mut().for_each(|layer| layer.solid = false);
    layers
}

fn stretched(cel: Cel, size: UVec2) -> MapLayer {
    MapLayer::new(
        NAME,
        MapContent::Tiles(single(cel, Sizing { extent: Extent::Cell, ..Sizing::default() }, size).into()),
    )
}

/// The whole image, scaled and cut off at its crop, which may end inside a pixel.
fn cropped(image: &Cel, place: &BackgroundPlace) -> MapLayer {
    let [x, y, width, height] = place.crop_rect;
    let (corner, scale) = (vector(place.top_left_px), vector(place.scale).max(DVec2::splat(1e-6)));
    // The grid's one cell is a pixel, and art rises from a cell's bottom left corner.
    let drop = DVec2::Y * (image.size.as_dvec2() - 1.0 / scale);
    let sizing =
        Sizing { extent: Extent::Scaled(scale), offset: corner / scale - vector([x, y]) + drop, ..Sizing::default() };
    let mut grid = single(image.clone(), sizing, UVec2::ONE);
    let area = Rect::new(corner, corner + vector([width, height]) * scale).map(snap2);
    grid.level_frame = Some(LevelFrame { area, scale: 1.0 });
    MapLayer::new(NAME, MapContent::Tiles(grid.into()))
}

/// A grid of one cell, which holds `cel`.
fn single(cel: Cel, sizing: Sizing, cell_size: UVec2) -> TileGrid {
    let mut tileset = Tileset::default();
    tileset.push(0, TileKind { cel: Some(cel), sizing, ..TileKind::default() });
    let mut grid = TileGrid::new(tileset, cell_size.min(UVec2::splat(SPRITE_SIDE)));
    grid.set(IVec2::ZERO, Some(Tile::new(0)));
    grid
}

/// Copies that fill the level, with one of them at its `pivot`.
fn repeated(image: &Cel, size: UVec2, pivot: DVec2, budget: &mut Budget) -> Result<MapLayer, String> {
    check_size(size)?;
    budget.work(4 * area(size))?;
    let start = snap2((size.as_dvec2() - image.size.as_dvec2()) * pivot);
    let shift = (-start).rem_euclid(image.size.as_dvec2()).as_uvec2();
    let mut pixels = budget.pixels(size.max(UVec2::ONE))?;
    for (x, y, pixel) in pixels.enumerate_pixels_mut() {
        *pixel = image.pixel((uvec2(x, y) + shift) % image.size);
    }
    Ok(MapLayer::new(NAME, MapContent::Image { cel: Cel::whole(pixels), repeat: BVec2::FALSE }))
}
