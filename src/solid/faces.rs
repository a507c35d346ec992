//! Cuts a prism into faces, and says where the art lies on each.

use glam::{DVec2, DVec3};

use super::face::Face;
use super::outline::{Outline, edges};
use super::prism::{Compass, Prism, Slope};
use crate::projection::Rect;

/// Which part of a solid a face is, and so which art it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facing {
    Top,
    Bottom,
    /// A side or a riser. A polygon's sides all count as south.
    Side(Compass),
}

/// What the next cells of a grid cover of a box. The default is a box that stands alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Neighbours {
    /// The height above the box's bottom up to which each side is covered.
    covered: [f64; 4],
    /// Whether its bottom can never be seen.
    pub(crate) below: bool,
}

impl Default for Neighbours {
    fn default() -> Self {
        Self { covered: [0.0; 4], below: false }
    }
}

impl Neighbours {
    /// Notes that `other` stands against a side of `own`. They have one size, one rotation and one bottom.
    #[inline]
    pub(crate) fn add(&mut self, own: &Prism, side: Compass, other: &Prism) {
        let is_beside = |slope: Slope| slope.towards != side && slope.towards != side.opposite();
        let is_continued = own.slope == other.slope && own.height <= other.height && own.slope.is_some_and(is_beside);
        self.covered[side as usize] = if is_continued { own.height } else { other.lowest_along(side.opposite()) };
    }

    /// Whether none of this edge's side can be seen.
    pub(crate) fn covers(&self, own: &Prism, edge: usize) -> bool {
        let covered = self.covered.get(edge).filter(|covered| **covered > 0.0);
        covered.is_some_and(|covered| *covered >= own.highest_along(Compass::ALL[edge]))
    }
}

impl Prism {
    /// The least height of its top along a side.
    #[inline]
    fn lowest_along(&self, side: Compass) -> f64 {
        match self.slope {
            Some(Slope { towards, rise, steps }) if towards != side => {
                self.height - rise + if steps == 0 { 0.0 } else { rise / f64::from(steps) }
            }
            _ => self.height,
        }
    }

    #[inline]
    fn highest_along(&self, side: Compass) -> f64 {
        if self.slope.is_some_and(|slope| slope.towards == side.opposite()) {
            self.lowest_along(side)
        } else {
            self.height
        }
    }

    /// Calls `visit` with each face that `neighbours` leave open, in world coordinates.
    ///
    /// The art of a top starts at the north-west corner, and that of a side at the top left of the whole
    /// side's rectangle, seen from outside. A polygon's top and bottom are cut into triangles.
    pub(crate) fn faces(&self, neighbours: &Neighbours, mut visit: impl FnMut(Facing, Face)) {
        let mut emit = |facing: Facing, face: Face| {
            if !face.rect.is_empty() {
                visit(facing, face.placed(self.turn, self.origin));
            }
        };
        let size = match &self.outline {
            Outline::Box(size) => *size,
            Outline::Polygon(footprint) => return self.polygon_faces(footprint.points(), emit),
        };
        let whole = Rect::new(DVec2::ZERO, size);
        let sides = Compass::ALL.into_iter().filter(|side| !neighbours.covers(self, *side as usize));
        let side_face = |side: Compass, part: Rect, heights: [f64; 2]| {
            let corners = part.corners();
            let (start, own) = (whole.corners()[(side as usize + 1) % 4], corners[(side as usize + 1) % 4]);
            let right = -side.step().perp();
            let [left_end, right_end] = [own, corners[side as usize]].map(|corner| (corner - start).dot(right));
            let origin = (own - right * left_end).extend(self.height);
            let rect = Rect::new(
                DVec2::new(left_end, self.height - heights[1]),
                DVec2::new(right_end, self.height - heights[0]),
            );
            Face { rect, ..Face::new(origin, [right.extend(0.0), DVec3::NEG_Z], size, side.step().extend(0.0)) }
        };
        let top_face = |part: Rect, height: f64, gradient: DVec2| {
            let axes = [DVec3::X.with_z(gradient.x), DVec3::Y.with_z(gradient.y)];
            let normal = if gradient == DVec2::ZERO { DVec3::Z } else { (-gradient).extend(1.0).normalize() };
            Face { rect: part, ..Face::new(DVec3::Z * height, axes, size, normal) }
        };

        if let Some(Slope { towards, rise, steps: steps @ 1.. }) = self.slope {
            let (foot, steps) = (self.height - rise, f64::from(steps.min(Slope::MOST_STEPS)));
            for step in (0..steps as u32).map(f64::from) {
                let [from, to] = [step, step + 1.0].map(|at| (towards.step() * (at / steps - 0.5) + 0.5) * size);
                let tread = Rect::around([from, to]).grown(towards.step().perp().abs() * size / 2.0);
                let [below, height] = [step, step + 1.0].map(|at| foot + rise * at / steps);
                emit(Facing::Top, top_face(tread, height, DVec2::ZERO));
                if step > 0.0 {
                    emit(Facing::Side(towards.opposite()), side_face(towards.opposite(), tread, [below, height]));
                }
                let is_on = |side: &Compass| match *side {
                    side if side == towards => step + 1.0 == steps,
                    side => side != towards.opposite() || step == 0.0,
                };
                for side in sides.clone().filter(is_on) {
                    emit(Facing::Side(side), side_face(side, tread, [neighbours.covered[side as usize], height]));
                }
            }
        } else {
            let gradient = self.gradient();
            emit(Facing::Top, top_face(whole, self.ramp_height(DVec2::ZERO), gradient));
            for side in sides {
                let mut face = side_face(side, whole, [neighbours.covered[side as usize], self.highest_along(side)]);
                let climb = gradient.dot(face.axes[0].truncate());
                if climb != 0.0 {
                    face.cut = DVec3::new(climb, 1.0, self.ramp_height(face.origin.truncate()) - self.height);
                }
                emit(Facing::Side(side), face);
            }
        }
        if !neighbours.below {
            emit(Facing::Bottom, Face::new(DVec3::ZERO, [DVec3::X, DVec3::Y], size, DVec3::NEG_Z));
        }
    }

    fn polygon_faces(&self, corners: &[DVec2], mut emit: impl FnMut(Facing, Face)) {
        for [from, to] in edges(corners) {
            let (right, size) = ((from - to).normalize(), DVec2::new(from.distance(to), self.height));
            let face =
                Face::new(to.extend(self.height), [right.extend(0.0), DVec3::NEG_Z], size, right.perp().extend(0.0));
            emit(Facing::Side(Compass::South), face);
        }
        for pair in corners[1..].windows(2) {
            let axes = [pair[0], pair[1]].map(|corner| (corner - corners[0]).extend(0.0));
            for (facing, height, normal) in [(Facing::Top, self.height, DVec3::Z), (Facing::Bottom, 0.0, DVec3::NEG_Z)]
            {
                let face = Face::new(corners[0].extend(height), axes, DVec2::ONE, normal);
                emit(facing, Face { cut: DVec3::new(-1.0, -1.0, 1.0), ..face });
            }
        }
    }
}
