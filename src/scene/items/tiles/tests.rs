use std::collections::HashMap;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DMat2, DVec2, IVec2, UVec2, dvec2, ivec2, uvec2};
use image::RgbaImage;

use super::*;
use crate::projection::Rect;
use crate::scene::{Cel, Image};

fn lattices() -> Vec<Lattice> {
    let size = uvec2(16, 12);
    let mut all = vec![Lattice::orthogonal(size), Lattice::isometric(size, 7)];
    all.extend([dvec2(5.0, 0.0), dvec2(-4.0, 3.0)].map(|skew| Lattice::oblique(size, skew).unwrap()));
    for stagger in [Stagger::OddRows, Stagger::EvenRows, Stagger::OddColumns, Stagger::EvenColumns] {
        all.extend([None, Some(6)].map(|side| Lattice::staggered(size, stagger, side)));
    }
    all
}

/// Tile 1 is the size of a cell, 2 is tall and moved, and 3 is scaled to fit its cell.
fn uneven_tileset() -> Arc<Tileset> {
    let mut tileset = Tileset::default();
    let sizings = [
        Sizing::default(),
        Sizing { offset: dvec2(-9.0, 5.0), ..Sizing::default() },
        Sizing { extent: Extent::Cell, keeps_aspect: true, ..Sizing::default() },
    ];
    for (index, ((width, height), sizing)) in (1..).zip([(16, 12), (21, 50), (5, 8)].into_iter().zip(sizings)) {
        let cel = Some(Cel::whole(RgbaImage::new(width, height)));
        tileset.push(index, TileKind { cel, sizing, ..TileKind::default() });
    }
    Arc::new(tileset)
}

fn square_grid() -> TileGrid {
    TileGrid::new(Tileset::new(&Image::new(RgbaImage::new(8, 8))), UVec2::splat(8))
}

fn extent(art: &TileArt) -> Rect {
    let corners = Rect::new(DVec2::ZERO, art.cel.size.as_dvec2()).corners();
    Rect::around(corners.map(|point| art.foot + art.corner + art.axes * point))
}

fn lying(grid: &TileGrid, area: Rect) -> Vec<(DVec2, Rect)> {
    let mut seen = Vec::new();
    grid.lying(area, 0.0, |art| seen.push((art.foot, extent(&art))));
    seen
}

fn standing(grid: &TileGrid, area: Rect) -> Vec<(DVec2, Rect)> {
    let mut seen = Vec::new();
    grid.standing(area, 0.0, |art| seen.push((art.foot, extent(&art))));
    seen
}

#[test]
fn an_empty_cell_takes_no_more_room_than_a_tile() {
    assert_eq!(size_of::<Option<Tile>>(), 4);
}

#[test]
fn edits_keep_cells_bounds_reach_and_culling_true() {
    let mut rng = Rng::with_seed(5);
    for lattice in lattices() {
        let order = RenderOrder { leftwards: rng.bool(), upwards: rng.bool() };
        let (mut grid, mut model) = (TileGrid::on(lattice, order, uneven_tileset()), HashMap::new());
        for _ in 0..6 {
            for _ in 0..150 {
                let cell = ivec2(rng.i32(-3..3) * 7, rng.i32(-20..20));
                let tile = Tile::from_gid(rng.u32(0..4) | rng.u32(0..16) << 28);
                grid.set(cell, tile);
                model.insert(cell, tile);
            }
            assert!(model.iter().all(|(cell, tile)| grid.get(*cell) == *tile));
            assert!(grid.iter().all(|(cell, tile)| model[&cell] == Some(tile)));

            let (flat, upright) = (lying(&grid, Rect::EVERYTHING), standing(&grid, Rect::EVERYTHING));
            assert_eq!([flat.len(), upright.len(), grid.iter().count()], [model.values().flatten().count(); 3]);
            let (bounds, reach) = (grid.bounds().unwrap().grown(DVec2::splat(1e-9)), grid.standing_reach() + 1e-9);
            for &(foot, art) in &upright {
                assert_eq!(bounds.union(art), bounds);
                assert!((art.min - foot).abs().max((art.max - foot).abs()).cmple(reach).all());
                assert!(flat.iter().any(|(_, same)| same.min.abs_diff_eq(art.min, 1e-9)));
            }

            let corner = bounds.min + bounds.size() * dvec2(rng.f64(), rng.f64());
            let area = Rect::new(corner, corner + 60.0);
            let touching = |seen: Vec<(DVec2, Rect)>| Vec::from_iter(seen.into_iter().filter(|t| t.1.overlaps(area)));
            assert_eq!(touching(lying(&grid, area)), touching(flat));
            let footed = |seen: Vec<(DVec2, Rect)>| Vec::from_iter(seen.into_iter().filter(|t| area.contains(t.0)));
            assert_eq!(footed(standing(&grid, area)), footed(upright));
        }
    }
}

#[test]
fn every_point_inside_a_cell_finds_it() {
    let mut rng = Rng::with_seed(6);
    for lattice in lattices() {
        let grid = TileGrid::on(lattice, RenderOrder::default(), Arc::default());
        for _ in 0..300 {
            let cell = ivec2(rng.i32(-40..40), rng.i32(-40..40));
            let center = grid.cell_center(cell);
            // Cells have a centre of symmetry, so two that share an edge meet halfway between their centres.
            let beside = grid.cell_center(cell + [IVec2::X, IVec2::Y][rng.usize(0..2)]);
            assert_eq!(grid.cell_at(center.lerp(beside, 0.24)), cell);
            let point = center + dvec2(rng.f64(), rng.f64()) * 20.0;
            let found = grid.cell_center(grid.cell_at(point));
            assert_eq!(grid.cell_at(2.0 * found - point), grid.cell_at(point));
        }
        for far in [IVec2::MIN, IVec2::MAX, ivec2(i32::MIN, i32::MAX)] {
            assert_eq!(grid.cell_at(grid.cell_center(far)), far);
        }
    }
    assert_eq!([dvec2(8.0, -8.0), dvec2(7.9, -8.1)].map(|p| square_grid().cell_at(p)), [ivec2(1, -1), ivec2(0, -2)]);
}

#[test]
fn cells_are_placed_and_ordered_as_tiled_draws_them() {
    let feet = |lattice, order| {
        let mut grid = TileGrid::on(lattice, order, uneven_tileset());
        grid.fill([(0, 0), (1, 0), (0, 1), (1, 1)].into_iter().map(|cell| (cell.into(), Tile::new(1))));
        Vec::from_iter(lying(&grid, Rect::EVERYTHING).iter().map(|(foot, _)| (foot.x as i32, foot.y as i32)))
    };
    let (size, usual) = (uvec2(16, 12), RenderOrder::default());
    let reversed = RenderOrder { leftwards: true, upwards: true };
    assert_eq!(feet(Lattice::orthogonal(size), reversed), [(24, 24), (8, 24), (24, 12), (8, 12)]);
    assert_eq!(feet(Lattice::isometric(size, 2), usual), [(16, 12), (8, 18), (24, 18), (16, 24)]);
    let rows = Lattice::staggered(size, Stagger::OddRows, None);
    assert_eq!(feet(rows, usual), [(8, 12), (24, 12), (16, 18), (32, 18)]);
    let columns = Lattice::staggered(size, Stagger::EvenColumns, Some(6));
    assert_eq!(feet(columns, usual), [(19, 12), (8, 18), (19, 24), (8, 30)]);
}

#[test]
fn a_run_stands_on_its_lowest_tile() {
    let mut grid = square_grid();
    (-20..=2).chain([4]).for_each(|y| grid.set(ivec2(0, y), Some(Tile::new(0))));
    let feet = Vec::from_iter(standing(&grid, Rect::EVERYTHING).iter().map(|(foot, _)| foot.y));
    assert_eq!(feet, [[24.0; 23].as_slice(), &[40.0]].concat());
    assert_eq!(grid.standing_reach(), dvec2(4.0, 23.0 * 8.0));
    grid.set(ivec2(0, 3), Some(Tile::new(0)));
    assert_eq!(grid.standing_reach(), dvec2(4.0, 25.0 * 8.0));
    assert_eq!(grid.bounds(), Some(Rect::new(dvec2(0.0, -160.0), dvec2(8.0, 40.0))));
    grid.standing(Rect::EVERYTHING, 0.0, |art| assert_eq!(art.axes, DMat2::IDENTITY));
}

#[test]
fn a_visit_sees_only_its_area_however_large_the_grid() {
    let seen = [40, 400].map(|side| {
        let mut grid = square_grid();
        grid.fill((0..side * side).map(|at| (ivec2(at % side, at / side), Tile::new(0))));
        lying(&grid, Rect::new(DVec2::splat(100.0), DVec2::splat(180.0))).len()
    });
    assert_eq!(seen, [11 * 11; 2]);
}

#[test]
fn far_cells_and_odd_areas_are_safe() {
    for lattice in lattices() {
        let mut grid = TileGrid::on(lattice, RenderOrder::default(), uneven_tileset());
        assert!(grid.bounds().is_none() && lying(&grid, Rect::EVERYTHING).is_empty());
        for cell in [IVec2::MIN, IVec2::MAX, ivec2(i32::MIN, i32::MAX), ivec2(i32::MAX, i32::MIN)] {
            grid.set(cell, Some(Tile::new(2)));
        }
        let vast = Rect::new(DVec2::MIN, DVec2::MAX);
        for (area, count) in [(Rect::EVERYTHING, 4), (vast, 4), (Rect::NOTHING, 0), (vast.moved(DVec2::NAN), 0)] {
            assert_eq!([lying(&grid, area).len(), standing(&grid, area).len()], [count; 2]);
        }
        for point in [DVec2::NAN, DVec2::INFINITY, DVec2::MIN] {
            grid.get(grid.cell_at(point));
        }
    }
}

#[test]
fn block_edges_enclose_exactly_the_filled_cells() {
    let mut rng = Rng::with_seed(8);
    for lattice in lattices() {
        let mut grid = TileGrid::on(lattice, RenderOrder::default(), uneven_tileset());
        (0..60).for_each(|_| grid.set(ivec2(rng.i32(-4..4), rng.i32(-4..4)), Some(Tile::new(1))));
        let mut area = 0.0;
        grid.block_edges(Rect::EVERYTHING, |[from, to]| {
            let (point, inwards) = (from.lerp(to, 0.31), (to - from).perp().normalize() * 0.1);
            assert!(grid.get(grid.cell_at(point + inwards)).is_some(), "{lattice:?}");
            assert!(grid.get(grid.cell_at(point - inwards)).is_none(), "{lattice:?}");
            area += from.perp_dot(to) / 2.0;
        });
        let corners = lattice.corners();
        let cell: f64 = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b) / 2.0).sum();
        assert!((area - cell * grid.iter().count() as f64).abs() < 1e-6, "{lattice:?}");
    }

    let (mut grid, mut edges) = (square_grid(), 0);
    (0..40).for_each(|x| (0..3).for_each(|y| grid.set(ivec2(x, y), Some(Tile::new(0)))));
    grid.block_edges(Rect::EVERYTHING, |_| edges += 1);
    assert_eq!(edges, 4);
}
