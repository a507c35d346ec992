//! Where on screen each of up to four targets stands, in units of the merge distance.
//!
//! How it works: a spring joins each pair of targets. Its rest offset is the pair's true offset,
//! clamped to about `reach`, and it is stiffer the less that was clamped. The shown points minimise
//! the springs' energy. That weighted least-squares solution is continuous in the targets'
//! positions and keeps no state, so views never jump.

use glam::DVec2;

use crate::limits::TARGETS;
use crate::projection::Rect;

/// The `reach` of a scattered group, by its number of targets. It is short enough that a chain of them fits.
const SCATTERED_REACH: [f64; TARGETS + 1] = [1.0, 1.0, 1.0, 0.7, 0.45];

/// The extra rest length for a distant pair of a scattered group, by its number of targets. Without it, two pairs in a
/// row would show their inner targets on one point.
const EXTRA_LENGTH: [f64; TARGETS + 1] = [0.0, 0.0, 0.0, 0.3, 0.3];
/// A pair's excess over `reach` is clamped to this.
const DISTANT: f64 = 1.5;

/// How far from the focus a target can end up, by the number of targets.
pub(crate) const EXTENT: [f64; TARGETS + 1] = [0.5, 0.5, 0.5, 0.92, 0.93];

/// How far a target may lead its own camera and still keep clear of the others, by the number of targets.
pub(crate) const OWN_LAG: [f64; TARGETS + 1] = [0.25, 0.25, 0.25, 0.12, 0.06];

/// A target's rest offset from an earlier one, and the spring's stiffness.
#[derive(Clone, Copy, Default)]
struct Spring {
    offset: DVec2,
    weight: f64,
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|second| (0..second).map(move |first| (first, second)))
}

/// How scattered a group is: 0 if it is one merge distance across, rising to 1 at a little over two.
pub(crate) fn scatter(points: &[DVec2]) -> f64 {
    let distances = pairs(points.len()).map(|(first, second)| points[first].distance(points[second]));
    ((distances.fold(0.0, f64::max) - 1.0) / 1.3).clamp(0.0, 1.0)
}

/// Each target's offset from the focus. Targets within `reach` of each other keep their true offset.
pub(crate) fn spread(points: &[DVec2]) -> Vec<DVec2> {
    let scatter = scatter(points);
    let reach = 1.0 + (SCATTERED_REACH[points.len()] - 1.0) * scatter;

    let mut springs = [[Spring::default(); TARGETS]; TARGETS];
    for (first, second) in pairs(points.len()) {
        let offset = points[second] - points[first];
        let excess = (offset.length() - reach).clamp(0.0, DISTANT);
        let length = reach + EXTRA_LENGTH[points.len()] * scatter * excess / DISTANT;
        // With a gentler fall in weight, a pair that closes up would move the other targets too fast.
        let weight = 1.0 / (100.0 * excess * excess + excess + 1e-9);
        springs[second][first] = Spring { offset: offset.clamp_length_max(length), weight };
    }

    // Star-mesh elimination replaces each target by springs between the earlier ones. Unlike a matrix
    // inverse, it never subtracts weights, so it stays exact however much they differ.
    let total = |springs: &[Spring]| springs.iter().map(|spring| spring.weight).sum::<f64>();
    for last in (2..points.len()).rev() {
        let own = springs[last];
        for (first, second) in pairs(last) {
            let weight = own[first].weight * own[second].weight / total(&own);
            let direct = &mut springs[second][first];
            direct.weight += weight;
            direct.offset = direct.offset.lerp(own[first].offset - own[second].offset, weight / direct.weight);
        }
    }
    let mut shown = vec![DVec2::ZERO];
    for own in &springs[1..points.len()] {
        let pulls = shown.iter().zip(own).map(|(earlier, spring)| (earlier + spring.offset) * spring.weight);
        shown.push(pulls.sum::<DVec2>() / total(own));
    }
    let centre = Rect::around(shown.iter().copied()).center();
    shown.into_iter().map(|point| point - centre).collect()
}
