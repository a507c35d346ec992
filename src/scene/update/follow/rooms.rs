//! Chooses the bounds of each target's camera, and remembers their recent changes so that the camera can glide.
//!
//! Each change fades in on its own, over the result of all earlier ones. So a glide that interrupts another is as
//! smooth as the first.

use glam::DVec2;

use crate::limits::TARGETS;
use crate::projection::Rect;
use crate::scene::{Camera, Ease};

/// Changes that fade at once. Only bounds that move in every frame come near it.
const MOST_CHANGES: usize = 256;

/// The bounds of each target's camera.
pub(crate) type Bounds = [Option<Rect>; TARGETS];

/// Bounds, oldest first. Each has the share by which the cameras within it replace those within the earlier ones.
pub(crate) type FadingBounds = Vec<(Bounds, f64)>;

/// The bounds since each recent change, with its time on the screen's clock.
#[derive(Clone, Debug, Default)]
pub(super) struct BoundsHistory(Vec<(Bounds, f64)>);

impl BoundsHistory {
    /// The bounds for targets at these points, of which there is at least one.
    fn choose(&self, camera: &Camera, targets: &[DVec2]) -> Bounds {
        if camera.rooms.is_empty() {
            return [camera.bounds; TARGETS];
        }
        std::array::from_fn(|index| {
            let (point, rooms) = (*targets.get(index).unwrap_or(&targets[0]), camera.rooms.iter().copied());
            let last = self.0.last().and_then(|(bounds, _)| bounds[index]).filter(|room| camera.rooms.contains(room));
            let holds = |room: &Rect| point.cmpge(room.min).all() && point.cmplt(room.max).all();
            let distance = |room: &Rect| point.distance_squared(point.max(room.min).min(room.max));
            // A target keeps its room while that holds it, and also while none does, as in a jump or a fall.
            let holding = last.into_iter().chain(rooms.clone()).find(holds);
            holding.or(camera.bounds).or(last).or_else(|| rooms.min_by(|a, b| distance(a).total_cmp(&distance(b))))
        })
    }

    pub(super) fn record(&mut self, camera: &Camera, targets: &[DVec2], time: f64) {
        let bounds = self.choose(camera, targets);
        if self.0.last().is_none_or(|(last, _)| *last != bounds) {
            self.0.push((bounds, time));
        }
    }

    /// Forgets the bounds that later ones have replaced completely.
    pub(super) fn forget(&mut self, camera: &Camera, time: f64) {
        let latest_complete = self.0.iter().rposition(|(_, start)| time - start >= camera.transition);
        self.0.drain(..latest_complete.unwrap_or(0).max(self.0.len().saturating_sub(MOST_CHANGES)));
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn is_gliding(&self) -> bool {
        self.0.len() > 1
    }

    /// The bounds at a time. A change since the last record holds at once, unless it is about to glide.
    pub(super) fn at(&self, camera: &Camera, targets: &[DVec2], time: f64) -> FadingBounds {
        if self.0.is_empty() || camera.transition == 0.0 {
            return vec![(self.choose(camera, targets), 1.0)];
        }
        let share = |start: f64| Ease::InOut.of(((time - start) / camera.transition).clamp(0.0, 1.0));
        self.0.iter().map(|(bounds, start)| (*bounds, share(*start))).collect()
    }
}
