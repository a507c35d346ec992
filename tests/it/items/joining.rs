//! Tiles that join. Each frame of the test sheet is one colour, so a picture tells which frames were chosen.

mod rules;
mod terrains;

use std::collections::HashSet;
use std::io::Cursor;

use pixloom::glam::{IVec2, UVec2, ivec2, uvec2};
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::{
    Color, DataError, Image, Layer, LayerKind, Scene, SheetLayout, Stagger, Tile, TileGrid, Tilemap, Tileset,
};

use crate::support::draw;

const AROUND: [(i32, i32); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The red of a frame is its number.
fn sheet(frames: UVec2, side: u32) -> RgbaImage {
    RgbaImage::from_fn(frames.x * side, frames.y * side, |x, y| {
        Rgba([(y / side * frames.x + x / side) as u8, 9, 9, 255])
    })
}

fn sheet_png(frames: UVec2, side: u32) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    sheet(frames, side).write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn tileset(frames: UVec2, side: u32) -> Tileset {
    Tileset::new(&Image::sheet(sheet(frames, side), UVec2::splat(side)).unwrap())
}

/// The frame at each pixel of a scene's first 128 x 128.
fn frames(mut scene: Scene) -> impl Fn(IVec2) -> Option<u8> {
    (scene.canvas.size, scene.canvas.background) = (UVec2::splat(128), Color::TRANSPARENT);
    let picture = draw(&scene, 128, 128);
    move |at| Some(picture[(at.x as u32, at.y as u32)]).filter(|pixel| pixel[3] > 0).map(|pixel| pixel[0])
}

/// The frame at each point of a grid, from -64 to 64.
fn shown(grid: &TileGrid, kind: LayerKind) -> impl Fn(IVec2) -> Option<u8> + use<> {
    let mut scene = Scene::new();
    let layer = scene.add(Layer::new(kind));
    scene.add(Tilemap::new(grid.clone()).on(layer).at([64.0, 64.0]));
    let frames = frames(scene);
    move |at| frames(at + 64)
}

fn cells(reach: i32) -> impl Iterator<Item = IVec2> {
    (-reach..reach).flat_map(move |y| (-reach..reach).map(move |x| ivec2(x, y)))
}

/// Fills and empties cells around the origin, where four chunks meet, and gives those that end up filled.
fn scribble(grid: &mut TileGrid, tile: Tile, reach: i32) -> HashSet<IVec2> {
    let (mut rng, mut filled) = (fastrand::Rng::with_seed(3), HashSet::new());
    for _ in 0..12 * reach * reach {
        let (cell, is_filled) = (ivec2(rng.i32(-reach..reach), rng.i32(-reach..reach)), rng.u8(0..4) > 0);
        grid.set(cell, is_filled.then_some(tile));
        _ = if is_filled { filled.insert(cell) } else { filled.remove(&cell) };
    }
    filled
}

/// A blob's frame, counted from its first.
fn blob_frame(has: [bool; 8]) -> u8 {
    let sum = |has: [bool; 8]| -> u32 {
        (0..8).filter(|&at| has[at] && (at % 2 == 0 || has[at - 1] && has[(at + 1) % 8])).map(|at| 1 << at).sum()
    };
    let sums: HashSet<_> = (0..256).map(|mask| sum(std::array::from_fn(|at| mask >> at & 1 == 1))).collect();
    sums.iter().filter(|other| **other < sum(has)).count() as u8
}

#[test]
fn a_blob_shows_the_frame_for_its_neighbours_after_any_edits() {
    let mut set = tileset(uvec2(10, 5), 2);
    let [wall, other] = [2, 2].map(|first| set.add_blob(first, SheetLayout::Rising).unwrap());
    let mut grid = TileGrid::new(set, UVec2::splat(2));
    let mut filled = scribble(&mut grid, wall, 20);
    grid.set(IVec2::ZERO, Some(other));
    filled.remove(&IVec2::ZERO);
    for kind in [LayerKind::Ground, LayerKind::Upright] {
        let shown = shown(&grid, kind);
        for cell in cells(21) {
            let frame = blob_frame(AROUND.map(|step| filled.contains(&(cell + IVec2::from(step)))));
            let expected = if cell == IVec2::ZERO { Some(2) } else { filled.contains(&cell).then_some(2 + frame) };
            assert_eq!(shown(2 * cell), expected, "{cell}");
        }
    }
}

#[test]
fn diamonds_join_along_their_sides() {
    let mut set = Tileset::new(&Image::sheet(sheet(uvec2(47, 1), 2), UVec2::splat(2)).unwrap());
    let wall = set.add_blob(0, SheetLayout::Rising).unwrap();
    let size = uvec2(8, 4);
    let staggered = [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns];
    let staggered = staggered.map(|stagger| TileGrid::staggered(set.clone(), size, stagger));
    for mut grid in staggered.into_iter().chain([TileGrid::isometric(set, size)]) {
        let filled = scribble(&mut grid, wall, 6);
        let shown = shown(&grid, LayerKind::Ground);
        for &cell in &filled {
            let center = grid.cell_center(cell);
            let has = AROUND
                .map(|(x, y)| filled.contains(&grid.cell_at(center + ivec2(4 * (x - y), 2 * (x + y)).as_dvec2())));
            // The small art is at the bottom left of the diamond's box.
            assert_eq!(shown(center.as_ivec2() + ivec2(-4, 1)), Some(blob_frame(has)), "{cell}");
        }
    }
}

#[test]
fn corner_tiles_cover_every_corner_of_the_filled_cells_once() {
    for (side, kind) in [2, 3].into_iter().flat_map(|side| [(side, LayerKind::Ground), (side, LayerKind::Upright)]) {
        let mut set = tileset(uvec2(20, 1), side);
        let grass = set.add_corners(4, SheetLayout::Rising).unwrap();
        let mut grid = TileGrid::new(set, UVec2::splat(side));
        let filled = scribble(&mut grid, grass, 18);
        let shown = shown(&grid, kind);
        for pixel in cells(60) {
            let corner = (pixel + side as i32 / 2).div_euclid(IVec2::splat(side as i32));
            let around = [((-1, -1), 1), ((0, -1), 2), ((0, 0), 4), ((-1, 0), 8)];
            let sum: u8 =
                around.iter().filter(|(step, _)| filled.contains(&(corner + IVec2::from(*step)))).map(|it| it.1).sum();
            assert_eq!(shown(pixel), (sum > 0).then_some(4 + sum), "{pixel} of side {side}");
        }
    }
}

#[test]
fn a_standing_column_of_corner_tiles_stays_whole_beside_a_shorter_one() {
    let mut set = tileset(uvec2(16, 1), 8);
    let wall = set.add_corners(0, SheetLayout::Rising).unwrap();
    let column = |cells: &[(i32, i32)]| {
        let (mut scene, mut grid) = (Scene::new(), TileGrid::new(set.clone(), UVec2::splat(8)));
        cells.iter().for_each(|cell| grid.set(IVec2::from(*cell), Some(wall)));
        let layer = scene.add(Layer::new(LayerKind::Upright));
        scene.add(Tilemap::new(grid).on(layer).at([48.0, 48.0]));
        scene.camera.pitch = 30.0;
        let frames = frames(scene);
        Vec::from_iter((56..64).flat_map(|x| (0..128).map(move |y| ivec2(x, y))).filter(|at| frames(*at).is_some()))
    };
    let alone = column(&[(1, 0), (1, 1), (1, 2), (1, 3)]);
    assert_eq!(alone.len(), 8 * 40);
    assert_eq!(column(&[(0, 0), (1, 0), (1, 1), (1, 2), (1, 3)]), alone);
}

#[test]
fn a_layouts_block_may_be_anywhere_in_a_wider_sheet() {
    let mut set = tileset(uvec2(15, 6), 2);
    let wall = set.add_blob(17, SheetLayout::Godot).unwrap();
    assert!(matches!(set.add_blob(19, SheetLayout::Godot), Err(DataError::LayoutTooWide { room: 11, .. })));
    assert_eq!(set.add_blob(45, SheetLayout::Godot), Err(DataError::NoSuchFrame(101)));
    assert!(set.add_corners(0, SheetLayout::GameMaker).is_err());

    // The left of Godot's template is a picture of a column, a square with holes, a lone tile and a row.
    let mut grid = TileGrid::new(set, UVec2::splat(2));
    [(0, 0), (0, 1), (0, 2), (0, 4), (2, 4), (3, 4), (4, 4)]
        .into_iter()
        .for_each(|cell| grid.set(cell.into(), Some(wall)));
    let shown = shown(&grid, LayerKind::Ground);
    let column = [0, 1, 2, 4].map(|y| shown(ivec2(0, 2 * y)).unwrap());
    assert_eq!((column, [2, 3, 4].map(|x| shown(ivec2(2 * x, 8)).unwrap())), ([17, 32, 47, 62], [63, 64, 65]));
}
