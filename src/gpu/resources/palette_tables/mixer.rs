//! Finds up to four palette colours, and weights, whose mean is as near to a colour as can be.
//!
//! Inside the palette's convex hull many mixes are exact. The corners of the Delaunay tetrahedron
//! have the least variance, so the least visible pattern, and their weights change continuously.
//! Outside the hull, the mix is its nearest point.
//!
//! Both are one problem in four dimensions. Each colour p is lifted to (p, lift |p|^2), where the
//! lower hull is the Delaunay triangulation, and Wolfe's algorithm finds the hull's nearest point to
//! (target, -lift). That minimises the squared error plus about 2 lift^2 times the variance.

use glam::{DVec3, DVec4};

/// What each axis counts for in the variance. It undoes the scaling of chroma, so that a grey is not
/// mixed from two opposite hues of its lightness.
const VARIANCE_WEIGHTS: DVec3 = DVec3::new(1.0, 9.0, 9.0);
/// Below this, a gain in squared distance is rounding error.
const TOLERANCE: f64 = 1e-14;
/// Wolfe's algorithm ends by itself. This is in case rounding makes it cycle.
const MAX_STEPS: usize = 64;

/// One colour of a mix, by its index in the palette.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WeightedColor {
    pub(super) index: usize,
    pub(super) weight: f64,
}

/// Colours by rising index, with weights that add up to 1. There is a fifth only during a step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Mix {
    members: [WeightedColor; 5],
    length: usize,
}

impl Default for Mix {
    fn default() -> Self {
        Self { members: [WeightedColor { index: 0, weight: 1.0 }; 5], length: 1 }
    }
}

impl Mix {
    pub(super) fn members(&self) -> &[WeightedColor] {
        &self.members[..self.length]
    }

    /// Counts only colours with enough weight for a pixel of an 8 x 8 pattern.
    pub(super) fn shows_a_color_not_in(&self, other: &Self) -> bool {
        let is_missing = |member: &WeightedColor| other.members().iter().all(|other| other.index != member.index);
        self.members().iter().any(|member| member.weight > 1.0 / 128.0 && is_missing(member))
    }

    pub(super) fn remove_weights_below(&mut self, least: f64) {
        for at in (0..self.length).rev() {
            if self.members[at].weight < least {
                self.remove(at);
            }
        }
    }

    fn has_colors_of(&self, other: &Self) -> bool {
        self.length == other.length && (0..self.length).all(|at| self.members[at].index == other.members[at].index)
    }

    /// Adds a colour with no weight.
    pub(super) fn insert(&mut self, index: usize) {
        let at = self.members().partition_point(|member| member.index < index);
        self.members.copy_within(at..self.length, at + 1);
        self.members[at] = WeightedColor { index, weight: 0.0 };
        self.length += 1;
    }

    fn remove(&mut self, at: usize) {
        self.members.copy_within(at + 1..self.length, at);
        self.length -= 1;
    }

    fn move_towards(&mut self, weights: [f64; 5], share: f64) {
        for (member, weight) in self.members[..self.length].iter_mut().zip(weights) {
            member.weight += share * (weight - member.weight);
        }
    }
}

pub(super) struct Mixer {
    lifted: Vec<DVec4>,
    lift: f64,
}

impl Mixer {
    pub(super) fn new(colors: &[DVec3], lift: f64) -> Self {
        let lifted = colors.iter().map(|color| color.extend(lift * color.dot(*color * VARIANCE_WEIGHTS)));
        Self { lifted: lifted.collect(), lift }
    }

    /// Fits the weights of a mix to `target` without adding a colour, and gives its distance from it.
    pub(super) fn refit(&self, target: DVec3, mix: &mut Mix) -> f64 {
        self.settle(target.extend(-self.lift), mix).truncate().length()
    }

    /// Solves `start + direction * t` for each of the rising `ts`. What `mixes` holds is the first guess.
    pub(super) fn solve_line(&self, start: DVec3, direction: DVec3, ts: &[f64], mixes: &mut [Mix]) {
        for end in [0, ts.len() - 1] {
            self.solve(start + direction * ts[end], &mut mixes[end]);
        }
        self.solve_between(start, direction, ts, mixes);
    }

    /// The targets that share their colours form a convex set, in which the weights are affine. So
    /// between two such ends it is enough to interpolate.
    fn solve_between(&self, start: DVec3, direction: DVec3, ts: &[f64], mixes: &mut [Mix]) {
        let (last, middle) = (ts.len() - 1, ts.len() / 2);
        if mixes[0].has_colors_of(&mixes[last]) {
            let weights = mixes[last].members.map(|member| member.weight);
            for at in 1..last {
                mixes[at] = mixes[0];
                mixes[at].move_towards(weights, (ts[at] - ts[0]) / (ts[last] - ts[0]));
            }
        } else if last > 1 {
            self.solve(start + direction * ts[middle], &mut mixes[middle]);
            self.solve_between(start, direction, &ts[..=middle], &mut mixes[..=middle]);
            self.solve_between(start, direction, &ts[middle..], &mut mixes[middle..]);
        }
    }

    /// Wolfe's algorithm: settle on the present colours, then add the one that lies furthest towards the target.
    fn solve(&self, target: DVec3, mix: &mut Mix) {
        // The lift measures spread around black. This shift makes it spread around the target.
        let target = (target * (1.0 + 2.0 * self.lift * self.lift * VARIANCE_WEIGHTS)).extend(-self.lift);
        for _ in 0..MAX_STEPS {
            let error = self.settle(target, mix);
            let (mut best, mut least) = (None, error.dot(target + error) - TOLERANCE);
            for (index, p) in self.lifted.iter().enumerate() {
                // Written out, since an unoptimised build spends most of its time here.
                let along = p.x * error.x + p.y * error.y + p.z * error.z + p.w * error.w;
                if along < least {
                    (best, least) = (Some(index), along);
                }
            }
            match best {
                Some(index) if mix.members().iter().all(|member| member.index != index) => mix.insert(index),
                _ => return,
            }
        }
        self.settle(target, mix);
    }

    /// Moves to the point nearest the target in the colours' affine span, dropping each colour whose
    /// weight reaches 0 on the way. Returns that point less the target.
    fn settle(&self, target: DVec4, mix: &mut Mix) -> DVec4 {
        loop {
            let (weights, error) = self.project(target, mix);
            let negative = mix.members().iter().zip(weights).enumerate().filter(|(_, (_, weight))| *weight <= 0.0);
            let shares = negative
                .map(|(at, (member, weight))| (at, member.weight / (member.weight - weight).max(f64::MIN_POSITIVE)));
            match shares.min_by(|a, b| a.1.total_cmp(&b.1)) {
                Some((at, share)) => {
                    mix.move_towards(weights, share);
                    mix.remove(at);
                }
                // The target is below the hull, so only rounding can leave five weights positive.
                None if mix.length == 5 => mix.remove(4),
                None => {
                    mix.move_towards(weights, 1.0);
                    return error;
                }
            }
        }
    }

    /// Least squares by Gram-Schmidt: the weights of the nearest point in the affine span, and that
    /// point less the target.
    fn project(&self, target: DVec4, mix: &Mix) -> ([f64; 5], DVec4) {
        let origin = self.lifted[mix.members[0].index];
        // Each axis is kept with the weights of the edges that make it up.
        let mut axes = [(DVec4::ZERO, DVec4::ZERO, 0.0); 4];
        let (mut error, mut weights) = (origin - target, DVec4::ZERO);
        for edge in 0..mix.length - 1 {
            let (mut axis, mut made_of) = (self.lifted[mix.members[edge + 1].index] - origin, DVec4::AXES[edge]);
            for (earlier, earlier_made_of, scale) in &axes[..edge] {
                let share = axis.dot(*earlier) * scale;
                (axis, made_of) = (axis - *earlier * share, made_of - *earlier_made_of * share);
            }
            let scale = 1.0 / axis.length_squared().max(1e-30);
            let share = error.dot(axis) * scale;
            (error, weights) = (error - axis * share, weights - made_of * share);
            axes[edge] = (axis, made_of, scale);
        }
        ([1.0 - weights.element_sum(), weights.x, weights.y, weights.z, weights.w], error)
    }
}
