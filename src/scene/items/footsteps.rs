//! The floors on which a grounded sprite has stood along its path.

use std::collections::VecDeque;

/// The most changes of height that are kept, for a damped camera and a trail of particles to look back on.
const KEPT: usize = 1024;

/// The floor is sampled at each whole unit of distance walked, so that it does not depend on the frame rate.
#[derive(Clone, Debug, Default)]
pub(in crate::scene) struct Footsteps {
    /// Each distance at which the floor changed, with its height from there on.
    changes: VecDeque<(f64, f64)>,
    /// The distance of the latest sample.
    pub(in crate::scene) walked: f64,
}

impl Footsteps {
    /// The floor of the last sample up to a distance, or of the oldest that is kept.
    pub(in crate::scene) fn floor_before(&self, distance: f64) -> Option<f64> {
        let next = self.changes.partition_point(|(changed, _)| *changed <= distance);
        self.changes.get(next.saturating_sub(1)).map(|(_, floor)| *floor)
    }

    pub(in crate::scene) fn record(&mut self, distance: f64, floor: f64) {
        self.walked = distance;
        if self.changes.back().is_none_or(|(_, last)| *last != floor) {
            self.changes.push_back((distance, floor));
        }
        if self.changes.len() > KEPT {
            self.changes.pop_front();
        }
    }
}

/// What has been walked is no part of a path's value.
impl PartialEq for Footsteps {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
