//! Moves a walker among solids.
//!
//! A walker is a square on the ground, and stands on the floor under its centre. It moves in substeps of at most one
//! unit. In each, the solids that it can neither climb nor pass under are its obstacles. Each obstacle is grown by the
//! square, and the centre is cast against those as a ray, so that nothing is too thin to stop it.

use std::f64::consts::SQRT_2;

use glam::{DVec2, DVec3};

use super::collider::Collider;
use super::floor::{SAME_HEIGHT, spans, top_under};
use super::outline::edges;
use crate::projection::Rect;

/// The farthest that one call moves a walker, which bounds its substeps.
const LONGEST_MOVE: f64 = 65536.0;
/// A walker this near to a side touches it, and can slide along it past the seams between solids.
const TOUCHING: f64 = 1e-6;
/// The distance that a walker's centre keeps from any obstacle, however small its square is.
const LEAST_RADIUS: f64 = 0.01;
/// The distance between the points at which the floor is followed from a walker's centre to a solid.
const PROBE_SPACING: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Walker {
    /// From its centre to each side of its square.
    pub(crate) radius: f64,
    /// The highest ledge that it climbs.
    pub(crate) step: f64,
    /// The room that it needs above its feet.
    pub(crate) height: f64,
    /// Whether it drops to a lower floor, or keeps its height.
    pub(crate) drops: bool,
}

/// One side of an obstacle, seen from a walker's centre.
#[derive(Clone, Copy)]
struct Side {
    /// It points out of the obstacle, and has unit length.
    normal: DVec2,
    /// From the side to the centre, along the normal.
    distance: f64,
}

impl Side {
    /// The radius of the square that would just touch the side's line.
    fn clearance(self) -> f64 {
        self.distance / self.normal.abs().element_sum()
    }
}

/// The lines that can separate a square from a convex outline: those along the sides of either.
struct Obstacle {
    sides: Vec<Side>,
    /// The side that leaves room for the largest square.
    nearest: Side,
}

impl Obstacle {
    fn new(outline: &[DVec2], center: DVec2) -> Option<Self> {
        let axes = edges(outline).filter_map(|[from, to]| (to - from).perp().try_normalize()).chain(DVec2::AXES);
        let side = |normal: DVec2| {
            let distances = outline.iter().map(|corner| normal.dot(center - *corner));
            Side { normal, distance: distances.fold(f64::INFINITY, f64::min) }
        };
        let sides: Vec<_> = axes.flat_map(|axis| [side(axis), side(-axis)]).collect();
        let nearest = *sides.iter().max_by(|a, b| a.clearance().total_cmp(&b.clearance()))?;
        // A walker that was put inside a solid is free to leave it.
        (nearest.distance > -TOUCHING).then_some(Self { sides, nearest })
    }

    /// The share of `motion` after which a square at `start` meets it, and the normal of the side that it meets.
    fn cast(&self, radius: f64, start: DVec2, motion: DVec2) -> Option<(f64, DVec2)> {
        let radius = radius.max(self.nearest.clearance().min(LEAST_RADIUS));
        let (mut entry, mut exit) = (None::<(f64, DVec2)>, 1.0_f64);
        for &Side { normal, distance } in &self.sides {
            let gap = distance + normal.dot(start) - radius * normal.abs().element_sum();
            let closing = -normal.dot(motion);
            if gap > -TOUCHING {
                if closing - gap.max(0.0) < 1e-12 {
                    return None;
                }
                let share = gap.max(0.0) / closing;
                entry = entry.filter(|(latest, _)| *latest >= share).or(Some((share, normal)));
            } else if closing < 0.0 {
                exit = exit.min(gap / closing);
            }
        }
        entry.filter(|(share, _)| *share < exit)
    }
}

impl Walker {
    /// Where a walker that stands at `from` ends up when it tries to move by `offset`.
    ///
    /// `colliders_in` gives the solids that touch some ground.
    pub(crate) fn slide(self, from: DVec3, offset: DVec2, colliders_in: impl Fn(Rect) -> Vec<Collider>) -> DVec3 {
        let offset = offset.clamp_length_max(LONGEST_MOVE);
        let substeps = offset.length().ceil();
        let mut position = from;
        for _ in 0..substeps as u32 {
            let area = Rect::new(position.truncate(), position.truncate()).grown(DVec2::splat(self.radius + 3.0));
            let next = self.substep(position, offset / substeps, &colliders_in(area));
            if next == position {
                break;
            }
            position = next;
        }
        // The sum of substeps has rounding error, which a free walk should not.
        let goal = from.truncate() + offset;
        if position.truncate().abs_diff_eq(goal, 1e-9) { goal.extend(position.z) } else { position }
    }

    fn substep(self, from: DVec3, motion: DVec2, colliders: &[Collider]) -> DVec3 {
        let blocking = colliders.iter().filter(|collider| self.is_blocked_by(collider, from, colliders));
        let obstacles: Vec<_> =
            blocking.filter_map(|collider| Obstacle::new(&collider.outline, from.truncate())).collect();

        // A walker that has just dropped off an edge overlaps the cliff. Its square shrinks to fit, and it is pushed
        // clear as fast as it walks.
        let nearest = obstacles.iter().map(|it| it.nearest).min_by(|a, b| a.clearance().total_cmp(&b.clearance()));
        let squeeze = nearest.filter(|side| side.clearance() < self.radius - TOUCHING);
        let radius = squeeze.map_or(self.radius, |side| side.clearance().max(0.0));
        let mut moved = glide(&obstacles, radius, DVec2::ZERO, motion);
        if let Some(Side { normal, distance }) = squeeze {
            let overlap = self.radius * normal.abs().element_sum() - distance - normal.dot(moved);
            moved = glide(&obstacles, radius, moved, normal * overlap.clamp(0.0, motion.length()));
        }

        let ground = from.truncate() + moved;
        let to = self.climb(from, ground, colliders).map(|z| ground.extend(z));
        to.filter(|to| self.has_headroom(*to, colliders) || !self.has_headroom(from, colliders)).unwrap_or(from)
    }

    /// The height of the floor after a short step to `ground`, unless that is too high to climb.
    fn climb(self, from: DVec3, ground: DVec2, colliders: &[Collider]) -> Option<f64> {
        let ramps = colliders.iter().filter(|collider| collider.gradient != DVec2::ZERO);
        let underfoot = ramps.filter(|ramp| ramp.covers(ground) || ramp.covers(from.truncate()));
        let slope = underfoot.map(|ramp| ramp.gradient.dot(ground - from.truncate())).fold(0.0, f64::max);
        let highest = from.z + self.step + slope;
        let top = top_under(colliders, ground.extend(highest));
        let z = if self.drops { top.unwrap_or(0.0) } else { top.unwrap_or(from.z).max(from.z) };
        Some(z).filter(|z| *z <= highest + SAME_HEIGHT)
    }

    fn has_headroom(self, at: DVec3, colliders: &[Collider]) -> bool {
        !spans(colliders, at.truncate()).any(|(bottom, top)| top > at.z + SAME_HEIGHT && self.reaches(at.z, bottom))
    }

    /// Whether its head is above `bottom` when its feet are at `feet`.
    fn reaches(self, feet: f64, bottom: f64) -> bool {
        bottom < feet + self.height - SAME_HEIGHT
    }

    /// Whether a solid is too high to climb and too low to pass under. That is judged from the floor just before it,
    /// so the stairs that lead up to a cliff make the cliff no obstacle.
    fn is_blocked_by(self, collider: &Collider, from: DVec3, colliders: &[Collider]) -> bool {
        let nearest = collider.nearest_point(from.truncate());
        let is_low = |feet: f64| collider.top_at(nearest) <= feet + self.step + 1.0 / 16.0;
        let is_out_of_reach = nearest.distance(from.truncate()) > SQRT_2 * self.radius + 2.0;
        if is_low(from.z) || is_out_of_reach {
            return false;
        }
        let edge = nearest.move_towards(from.truncate(), LEAST_RADIUS / 10.0);
        let probes = (edge.distance(from.truncate()) / PROBE_SPACING).ceil() as u32;
        let mut at = from;
        for probe in 1..=probes {
            let ground = from.truncate().lerp(edge, f64::from(probe) / f64::from(probes));
            let Some(z) = self.climb(at, ground, colliders) else { break };
            at = ground.extend(z);
        }
        let feet = at.z.max(from.z);
        !is_low(feet) && self.reaches(feet, collider.bottom)
    }
}

/// Moves a square from `start`, and turns what is left of its motion along each side that it meets.
fn glide(obstacles: &[Obstacle], radius: f64, mut start: DVec2, mut motion: DVec2) -> DVec2 {
    let wanted = motion;
    for _ in 0..4 {
        let hits = obstacles.iter().filter_map(|obstacle| obstacle.cast(radius, start, motion));
        // At a seam between two solids, their common side is the one that takes less of the motion.
        let cost = |(share, normal): &(f64, DVec2)| share - TOUCHING * normal.dot(motion);
        let Some((share, normal)) = hits.min_by(|a, b| cost(a).total_cmp(&cost(b))) else { return start + motion };
        start += motion * share;
        motion = (motion * (1.0 - share)).reject_from_normalized(normal);
        // In a narrow corner, the second side would send it back along the first.
        if motion.dot(wanted) <= 0.0 {
            break;
        }
    }
    start
}
