//! A level's colour and image, as layers.

use std::path::Path;

use glam::{BVec2, DVec2, IVec2, UVec2, uvec2};

use super::schema::{BackgroundPlace, Level, vector};
use crate::import::budget::{Budget, area, check_size};
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::picture;
use crate::limits::SPRITE_SIDE;
use crate::projection::snap2;
use crate::scene::{Cel, Color, MapContent, MapLayer, Sizing, Tile, TileGrid, TileKind, Tileset};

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
    layers
}

/// A grid of one cell of this size, filled by `cel`.
fn stretched(cel: Cel, size: UVec2) -> MapLayer {
    let mut tileset = Tileset::default();
    let sizing = Sizing { fills_cell: true, ..Sizing::default() };
    tileset.push(0, TileKind { cel: Some(cel), sizing, ..TileKind::default() });
    let mut grid = TileGrid::new(tileset, size.min(UVec2::splat(SPRITE_SIDE)));
    grid.set(IVec2::ZERO, Some(Tile::new(0)));
    MapLayer::new(NAME, MapContent::Tiles(grid))
}

/// The crop is rounded to whole pixels of the image, and its place to whole pixels of the level.
fn cropped(image: &Cel, place: &BackgroundPlace) -> MapLayer {
    let [x, y, width, height] = place.crop_rect;
    let origin = snap2(vector([x, y])).as_uvec2().min(image.size - 1);
    let size = snap2(vector([width, height])).as_uvec2().clamp(UVec2::ONE, image.size - origin);
    let shown = snap2(vector([width, height]) * vector(place.scale)).as_uvec2();
    let part = image.part(origin, size).unwrap_or_else(|| image.clone());
    MapLayer { offset: snap2(vector(place.top_left_px)), ..stretched(part, shown) }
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
