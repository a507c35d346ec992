//! Where on screen each of up to four targets stands, in units of the merge distance.
//!
//! Each pair wants its true offset, cut down to a length `reach`, and insists the more the nearer
//! it is to fitting. The least-squares answer has no state and no case analysis, so it cannot jump.

use glam::{DMat3, DVec2, DVec3};

use crate::limits::TARGETS;
use crate::projection::Rect;

/// By number of targets: the `reach` of a scattered group, short enough that a chain of them fits.
const SCATTERED_REACH: [f64; TARGETS + 1] = [1.0, 1.0, 1.0, 0.7, 0.55];

/// By number of targets: how far from the focus one can end up.
pub(super) const EXTENT: [f64; TARGETS + 1] = [0.5, 0.5, 0.5, 0.92, 0.92];

/// Each target's offset from the focus. Targets within `reach` of each other keep their true offset.
pub(super) fn spread(points: &[DVec2]) -> Vec<DVec2> {
    let pairs = || (0..points.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    let diameter = pairs().map(|(first, second)| points[first].distance(points[second])).fold(0.0, f64::max);
    let scatter = (diameter - 1.0).clamp(0.0, 1.0);
    let reach = 1.0 + (SCATTERED_REACH[points.len()] - 1.0) * scatter * scatter * (3.0 - 2.0 * scatter);

    // The first target is pinned at zero, which leaves three unknowns. Absent ones solve to zero.
    let unknown = |index: usize| index.checked_sub(1).map_or(DVec3::ZERO, |axis| DVec3::AXES[axis]);
    let mut normal = DMat3::from_diagonal((points.len()..TARGETS).map(unknown).sum());
    let (mut across, mut down) = (DVec3::ZERO, DVec3::ZERO);
    for (first, second) in pairs() {
        let offset = points[second] - points[first];
        let wanted = offset.clamp_length_max(reach);
        let weight = 1.0 / ((offset.length() - reach).clamp(0.0, 1e3) + 1e-6);
        let row = unknown(second) - unknown(first);
        normal += DMat3::from_cols(row * row.x, row * row.y, row * row.z) * weight;
        across += row * weight * wanted.x;
        down += row * weight * wanted.y;
    }
    let inverse = normal.inverse();
    let (across, down) = (inverse * across, inverse * down);
    let shown = (0..points.len()).map(|index| DVec2::new(unknown(index).dot(across), unknown(index).dot(down)));
    let centre = Rect::around(shown.clone()).center();
    shown.map(|point| point - centre).collect()
}
