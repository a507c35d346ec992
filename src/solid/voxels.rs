//! Greedy meshing: merges the cubes of a grid into few boxes, and their uncovered sides into few rectangles.

use glam::{DMat3, DVec3, U16Vec2, U16Vec3, UVec2, UVec3};
use rustc_hash::FxHashMap;

use super::face::Face;

/// A rectangle of uncovered sides of cubes, which all face one way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Patch {
    /// The cube at its first corner.
    cell: U16Vec3,
    /// How many cubes it covers along each of its [`axes`](Self::axes).
    size: U16Vec2,
    /// The axis that it is square to, and whether it faces along that axis or against it.
    axis: u8,
    is_positive: bool,
}

impl Patch {
    fn axes(axis: usize) -> [usize; 2] {
        [[1, 2], [0, 2], [0, 1]][axis]
    }

    pub(crate) fn size(self) -> UVec2 {
        self.size.into()
    }

    /// The cube behind one of its squares.
    #[inline]
    pub(crate) fn cell(self, square: UVec2) -> UVec3 {
        let [across, down] = Self::axes(self.axis.into()).map(|axis| UVec3::AXES[axis]);
        UVec3::from(self.cell) + square.x * across + square.y * down
    }

    /// Its face, with one art pixel for each cube. The grid's corner is at `origin`, and its cubes have the edges of
    /// `basis`, which are `edge` long.
    #[inline]
    pub(crate) fn face(self, origin: DVec3, basis: &DMat3, edge: f64) -> Face {
        let (axis, axes) = (usize::from(self.axis), Self::axes(self.axis.into()).map(|axis| basis.col(axis)));
        let (corner, outward) = (origin + *basis * self.cell.as_dvec3(), basis.col(axis));
        let (corner, outward) = if self.is_positive { (corner + outward, outward) } else { (corner, -outward) };
        Face::new(corner, axes, self.size.as_dvec2(), outward / edge)
    }
}

/// The surface of a grid. `is_filled` takes a cell's index, in which x changes fastest and z slowest.
pub(crate) fn patches(size: UVec3, is_filled: impl Fn(usize) -> bool) -> Vec<Patch> {
    // One pass in memory order sorts the uncovered squares into their planes, and leaves each plane in row order.
    let mut planes = size.to_array().map(|count| vec![[Vec::new(), Vec::new()]; count as usize]);
    let strides = [1, size.x, size.x * size.y].map(|stride| stride as usize);
    for_each_filled(size, &is_filled, |index, cell| {
        for (axis, planes) in planes.iter_mut().enumerate() {
            let square = U16Vec2::from(Patch::axes(axis).map(|axis| cell[axis] as u16));
            let [negative, positive] = &mut planes[cell[axis] as usize];
            if cell[axis] == 0 || !is_filled(index - strides[axis]) {
                negative.push(square);
            }
            if cell[axis] + 1 == size[axis] || !is_filled(index + strides[axis]) {
                positive.push(square);
            }
        }
    });

    let mut patches = Vec::new();
    for (axis, planes) in planes.into_iter().enumerate() {
        let [across, down] = Patch::axes(axis);
        let mut merger = Merger::new(UVec2::new(size[across], size[down]));
        for (level, sides) in (0..).zip(planes) {
            for (squares, is_positive) in sides.iter().zip([false, true]) {
                merger.merge(squares, |corner, size| {
                    let mut cell = U16Vec3::splat(level);
                    (cell[across], cell[down]) = corner.into();
                    patches.push(Patch { cell, size, axis: axis as u8, is_positive });
                });
            }
        }
    }
    patches
}

/// Boxes that fill the same space as the cubes of a grid, each as its lowest corner and its size.
pub(crate) fn boxes(size: UVec3, is_filled: impl Fn(usize) -> bool) -> Vec<[U16Vec3; 2]> {
    let (mut merger, mut boxes) = (Merger::new(size.truncate()), Vec::<[U16Vec3; 2]>::new());
    let (mut squares, mut below) = (Vec::new(), FxHashMap::<_, usize>::default());
    for z in 0..size.z {
        let first = (z * size.x * size.y) as usize;
        squares.clear();
        for_each_filled(
            size.with_z(1),
            |index| is_filled(first + index),
            |_, cell| {
                squares.push(cell.truncate().as_u16vec2());
            },
        );
        // A rectangle that the slice below also has makes that box taller.
        let mut own = FxHashMap::default();
        merger.merge(&squares, |corner, size| {
            let index = below.get(&(corner, size)).copied().unwrap_or_else(|| {
                boxes.push([corner.extend(z as u16), size.extend(0)]);
                boxes.len() - 1
            });
            boxes[index][1].z += 1;
            own.insert((corner, size), index);
        });
        below = own;
    }
    boxes
}

fn for_each_filled(size: UVec3, is_filled: impl Fn(usize) -> bool, mut visit: impl FnMut(usize, UVec3)) {
    for row in 0..size.y * size.z {
        let (first, cell) = ((row * size.x) as usize, UVec3::new(0, row % size.y, row / size.y));
        for x in (0..size.x).filter(|x| is_filled(first + *x as usize)) {
            visit(first + x as usize, cell.with_x(x));
        }
    }
}

/// Covers sets of squares in a plane with rectangles.
struct Merger {
    width: usize,
    /// For each square of the plane, whether it is still to be covered. None is between calls.
    open: Vec<bool>,
}

impl Merger {
    fn new(size: UVec2) -> Self {
        Self { width: size.x as usize, open: vec![false; size.element_product() as usize] }
    }

    /// Calls `visit` with the corner and the size of each rectangle. `squares` are in row order.
    fn merge(&mut self, squares: &[U16Vec2], mut visit: impl FnMut(U16Vec2, U16Vec2)) {
        let Self { width, open } = self;
        let index = |square: &U16Vec2| usize::from(square.y) * *width + usize::from(square.x);
        squares.iter().for_each(|square| open[index(square)] = true);
        for corner in squares {
            let (start, room) = (index(corner), *width - usize::from(corner.x));
            let length = open[start..start + room].iter().take_while(|is_open| **is_open).count();
            if length > 0 {
                let rows = open[start..].chunks_mut(*width).map(|row| &mut row[..length]);
                let height = rows.take_while(|row| !row.contains(&false)).map(|row| row.fill(false)).count();
                visit(*corner, U16Vec2::new(length as u16, height as u16));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::IVec3;

    use super::*;

    #[test]
    fn patches_cover_each_uncovered_side_once_and_boxes_each_cube() {
        let mut random = fastrand::Rng::with_seed(24);
        for round in 0..200 {
            let size = UVec3::from([(); 3].map(|()| random.u32(1..7)));
            let cells: Vec<_> = (0..size.element_product()).map(|_| random.u32(..10) <= round % 10).collect();
            let mut cubes = Vec::new();
            for_each_filled(size, |index| cells[index], |_, cell| cubes.push(cell.as_ivec3()));
            let steps = IVec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
            let sides = cubes.iter().flat_map(|cube| steps.clone().map(move |step| (*cube, step)));
            // A side is named by twice its centre.
            let name = |(cube, step): (IVec3, IVec3)| ((2 * cube + 1 + step).to_array(), step.to_array());
            let mut expected: Vec<_> = sides.filter(|(cube, step)| !cubes.contains(&(cube + step))).map(name).collect();

            let (mut found, patches) = (Vec::new(), patches(size, |index| cells[index]));
            for patch in &patches {
                let face = patch.face(DVec3::ZERO, &DMat3::IDENTITY, 1.0);
                for_each_filled(
                    patch.size().extend(1),
                    |_| true,
                    |_, square| {
                        let side = name((patch.cell(square.truncate()).as_ivec3(), face.normal.as_ivec3()));
                        assert_eq!(
                            (2.0 * face.point(square.truncate().as_dvec2() + 0.5)).as_ivec3().to_array(),
                            side.0
                        );
                        found.push(side);
                    },
                );
            }
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected);

            let (mut filled, boxes) = (Vec::new(), boxes(size, |index| cells[index]));
            for [corner, size] in &boxes {
                for_each_filled((*size).into(), |_| true, |_, cell| filled.push(cell.as_ivec3() + corner.as_ivec3()));
            }
            filled.sort_by_key(|cell| (cell.z, cell.y, cell.x));
            assert_eq!(filled, cubes);
            assert!(cells.contains(&false) || (patches.len(), boxes.len()) == (6, 1));
        }
    }
}
