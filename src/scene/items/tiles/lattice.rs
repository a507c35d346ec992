//! Where cells are.
//!
//! Every orientation is stored as rows that are drawn one after the other:
//! a row of an isometric map is a diagonal of its cells, and a row of a map staggered along x is
//! every other cell. A cell's place in those rows is its *slot*. Storage and culling know only
//! slots, so neither has a case for each orientation.

use glam::{DMat2, DVec2, I64Vec2, IVec2, UVec2, dvec2, i64vec2};

use crate::projection::{Rect, snap2};

/// Which cells of a staggered or hexagonal grid are pushed half a cell along.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stagger {
    /// Rows 1, 3, 5 and so on are pushed right. Hexagons have a point at the top.
    #[default]
    OddRows,
    /// Rows 0, 2, 4 and so on are pushed right.
    EvenRows,
    /// Columns 1, 3, 5 and so on are pushed down. Hexagons have a flat top.
    OddColumns,
    /// Columns 0, 2, 4 and so on are pushed down.
    EvenColumns,
}

/// The ground that an isometric picture shows, in the coordinates that Tiled gives its objects.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Squares {
    /// The art pixel that shows the ground's origin: the top corner of cell (0, 0).
    pub(crate) origin: DVec2,
    /// From a step in art pixels to one on the ground.
    pub(crate) from_pixels: DMat2,
}

/// How cell coordinates map to slots.
#[derive(Clone, Copy, Debug)]
enum Numbering {
    Rows,
    Diagonals,
    AlternateColumns { even: bool },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    numbering: Numbering,
    size: DVec2,
    /// The origin of slot (0, 0).
    start: DVec2,
    /// From one slot's origin to the next in its row, and to the next row.
    steps: DMat2,
    /// How much farther right odd rows are.
    shift: f64,
    /// For cells that interlock: how much of the box's half height and half width its corners lose.
    bevel: Option<DVec2>,
    hexagonal: bool,
}

impl Lattice {
    pub(crate) fn orthogonal(size: UVec2) -> Self {
        let size = size.max(UVec2::ONE).as_dvec2();
        let steps = DMat2::from_diagonal(size);
        Self { numbering: Numbering::Rows, size, start: DVec2::ZERO, steps, shift: 0.0, bevel: None, hexagonal: false }
    }

    /// Each row is `skew.x` farther right and each column `skew.y` lower. `None` if that flattens the cells.
    pub(crate) fn oblique(size: UVec2, skew: DVec2) -> Option<Self> {
        let plain = Self::orthogonal(size);
        let steps = DMat2::from_cols(dvec2(plain.size.x, skew.y), dvec2(skew.x, plain.size.y));
        (steps.determinant() != 0.0).then_some(Self { steps, ..plain })
    }

    /// Diamonds, placed so that a map of this many rows starts at x = 0.
    pub(crate) fn isometric(size: UVec2, rows: u32) -> Self {
        let plain = Self::orthogonal(size);
        let half = plain.size / 2.0;
        Self {
            numbering: Numbering::Diagonals,
            start: dvec2((f64::from(rows) * half.x).floor() - half.x, 0.0),
            steps: DMat2::from_diagonal(dvec2(plain.size.x, half.y)),
            shift: half.x,
            bevel: Some(DVec2::ONE),
            ..plain
        }
    }

    /// Hexagons with two straight sides of length `side`, or diamonds without.
    pub(crate) fn staggered(size: UVec2, stagger: Stagger, side: Option<u32>) -> Self {
        let columns = matches!(stagger, Stagger::OddColumns | Stagger::EvenColumns);
        let even = matches!(stagger, Stagger::EvenRows | Stagger::EvenColumns);
        let axis = usize::from(!columns);
        let (mut straight, mut bevel) = (DVec2::ZERO, DVec2::ZERO);
        straight[axis] = f64::from(side.unwrap_or(0));
        // Tiled gives the slopes on both sides the same whole width, even if that loses a pixel.
        let slope = ((size.as_dvec2() - straight) / 2.0).trunc();
        let pitch = (straight + slope).max(DVec2::ONE);
        let size = (pitch + slope).max(DVec2::ONE);
        bevel[1 - axis] = 1.0 - straight[axis] / size[axis];
        Self {
            numbering: if columns { Numbering::AlternateColumns { even } } else { Numbering::Rows },
            size,
            start: dvec2(if even { pitch.x } else { 0.0 }, 0.0),
            steps: DMat2::from_diagonal(dvec2(2.0 * pitch.x, pitch.y)),
            shift: if even { -pitch.x } else { pitch.x },
            bevel: Some(bevel),
            hexagonal: side.is_some(),
        }
    }

    #[inline]
    pub(crate) fn size(&self) -> DVec2 {
        self.size
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.hexagonal
    }

    /// Whether its cells are diamonds or hexagons.
    pub(crate) fn interlocks(&self) -> bool {
        self.bevel.is_some()
    }

    /// If it is isometric: where its squares of ground are, on which a cell's side is the cell's height.
    pub(crate) fn squares(&self) -> Option<Squares> {
        let across = self.size.y / self.size.x;
        let from_pixels = DMat2::from_cols(dvec2(across, -across), DVec2::ONE);
        let origin = self.start + DVec2::X * self.shift;
        matches!(self.numbering, Numbering::Diagonals).then_some(Squares { origin, from_pixels })
    }

    pub(crate) fn is_orthogonal(&self) -> bool {
        self.bevel.is_none() && self.steps == DMat2::from_diagonal(self.size)
    }

    /// The box around a map of this many cells.
    pub(crate) fn frame(&self, cells: IVec2) -> Rect {
        // Where cells are staggered, the second from an edge may be the one that sticks out.
        let near_edges =
            |count: i32| [0, 1, count - 2, count - 1].into_iter().filter(move |at| (0..count).contains(at));
        let outer = near_edges(cells.y).flat_map(|y| near_edges(cells.x).map(move |x| IVec2::new(x, y)));
        outer.fold(Rect::NOTHING, |frame, cell| frame.union(self.outline().moved(self.origin(self.slot(cell)))))
    }

    #[inline]
    pub(super) fn slot(&self, cell: IVec2) -> I64Vec2 {
        let I64Vec2 { x, y } = cell.as_i64vec2();
        match self.numbering {
            Numbering::Rows => i64vec2(x, y),
            Numbering::Diagonals => i64vec2((x - y) >> 1, x + y),
            Numbering::AlternateColumns { even } => i64vec2(x >> 1, 2 * y + ((x & 1) ^ i64::from(even))),
        }
    }

    /// The inverse of `slot`. It saturates.
    pub(super) fn cell(&self, slot: I64Vec2) -> IVec2 {
        let I64Vec2 { x: column, y: row } = slot;
        let cell = match self.numbering {
            Numbering::Rows => slot,
            Numbering::Diagonals => i64vec2((row >> 1) + column + (row & 1), (row >> 1) - column),
            Numbering::AlternateColumns { even } => i64vec2(2 * column + ((row & 1) ^ i64::from(even)), row >> 1),
        };
        cell.clamp(IVec2::MIN.into(), IVec2::MAX.into()).as_ivec2()
    }

    /// The slot that is `step` columns and rows from another. Where cells interlock, those run along the diagonals as
    /// an isometric map's do, which is how Tiled's terrains join there.
    #[inline]
    pub(super) fn beside(&self, slot: I64Vec2, step: IVec2) -> I64Vec2 {
        let step = step.as_i64vec2();
        if self.bevel.is_none() {
            return slot + step;
        }
        let (row, push) = (slot.y + step.x + step.y, self.shift.signum() as i64);
        let half_cells = 2 * slot.x + push * (slot.y & 1) + step.x - step.y;
        i64vec2((half_cells - push * (row & 1)) >> 1, row)
    }

    /// The top left corner of a cell, in whole pixels. `outline`, `corners` and `anchor` are relative to it.
    #[inline]
    pub(super) fn origin(&self, slot: I64Vec2) -> DVec2 {
        let origin = self.start + self.steps * slot.as_dvec2() + dvec2(self.shift * (slot.y & 1) as f64, 0.0);
        // Only diamonds of odd size fall between pixels.
        if matches!(self.numbering, Numbering::Diagonals) { snap2(origin) } else { origin }
    }

    /// The box around a cell.
    pub(super) fn outline(&self) -> Rect {
        let skew = dvec2(self.steps.y_axis.x, self.steps.x_axis.y);
        Rect::new(skew.min(DVec2::ZERO), self.size + skew.max(DVec2::ZERO))
    }

    /// The corners of a cell, clockwise from its origin. A diamond has two of them twice.
    pub(super) fn corners(&self) -> Vec<DVec2> {
        let DMat2 { x_axis: across, y_axis: down } = self.steps;
        let Some(bevel) = self.bevel else { return vec![DVec2::ZERO, across, across + down, down] };
        let DVec2 { x: side, y: top } = 1.0 - bevel;
        let half = if bevel.x > 0.0 {
            [dvec2(0.0, -1.0), dvec2(1.0, -side), dvec2(1.0, side)]
        } else {
            [dvec2(-top, -1.0), dvec2(top, -1.0), dvec2(1.0, 0.0)]
        };
        half.into_iter().chain(half.map(|corner| -corner)).map(|corner| (corner + 1.0) / 2.0 * self.size).collect()
    }

    /// Where the bottom left corner of a cell's art goes.
    #[inline]
    pub(super) fn anchor(&self) -> DVec2 {
        dvec2(self.steps.y_axis.x, self.size.y)
    }

    /// The first and last of a block of slots that holds all whose origin is in a finite `area`.
    pub(super) fn slots(&self, area: Rect) -> [I64Vec2; 2] {
        let shift = dvec2(self.shift, 0.0);
        let area = area.union(area.moved(-shift)).grown(DVec2::splat(0.5));
        let slots = Rect::around(area.corners().map(|corner| self.steps_to(corner)));
        [slots.min.ceil().as_i64vec2(), slots.max.floor().as_i64vec2()]
    }

    /// The slot whose cell contains a point.
    pub(super) fn slot_at(&self, point: DVec2) -> I64Vec2 {
        const FAR: I64Vec2 = I64Vec2::splat(1 << 40);
        let near = self.steps_to(point).floor().as_i64vec2().clamp(-FAR, FAR);
        let Some(bevel) = self.bevel else { return near };
        // This is 1 on a cell's edge and less inside it.
        let distance = |slot| {
            let away = ((point - self.origin(slot)) / self.size * 2.0 - 1.0).abs();
            f64::max(away.y + bevel.x * away.x, away.x + bevel.y * away.y)
        };
        let around = [0, -1].into_iter().flat_map(|row| [1, 0, -1].map(|column| near + i64vec2(column, row)));
        around.min_by(|a, b| distance(*a).total_cmp(&distance(*b))).unwrap_or(near)
    }

    /// Cramer's rule divides last, so a point on a cell's edge gives exactly a whole number.
    fn steps_to(&self, point: DVec2) -> DVec2 {
        let point = point - self.start;
        dvec2(point.perp_dot(self.steps.y_axis), self.steps.x_axis.perp_dot(point)) / self.steps.determinant()
    }
}
