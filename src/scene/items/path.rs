//! A walk along points, as a function of the time.

use glam::{DVec2, DVec3};

use super::clip::Repeat;
use super::footsteps::Footsteps;

/// A walk from the first point at constant speed, timed by the scene's clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Path {
    /// Each point, and the distance walked to reach it.
    stops: Vec<(DVec3, f64)>,
    pub(crate) speed: f64,
    repeat: Repeat,
    /// When [`Scene::walk`](crate::Scene::walk) began it. Any other path counts from time 0.
    pub(in crate::scene) begun: Option<f64>,
    pub(in crate::scene) footsteps: Footsteps,
}

impl Path {
    /// A path walked at `speed` world units a second. A loop returns straight to its first point.
    pub fn new(points: impl IntoIterator<Item = DVec3>, speed: f64, repeat: Repeat) -> Self {
        let mut points: Vec<DVec3> = points.into_iter().collect();
        let first = points.first().copied().unwrap_or_default();
        if repeat == Repeat::Loop || points.is_empty() {
            points.push(first);
        }
        let (mut previous, mut walked) = (first, 0.0);
        let stops = points.into_iter().map(|point| {
            walked += std::mem::replace(&mut previous, point).distance(point);
            (point, walked)
        });
        Self { stops: stops.collect(), speed, repeat, begun: None, footsteps: Footsteps::default() }
    }

    /// The centre and the radius of a sphere that holds every point.
    pub(in crate::scene) fn bounding_sphere(&self) -> (DVec3, f64) {
        let widen = |(min, max): (DVec3, DVec3), (point, _): &(DVec3, f64)| (min.min(*point), max.max(*point));
        let (min, max) = self.stops.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), widen);
        (min.midpoint(max), min.distance(max) / 2.0)
    }

    /// Where the walk has got to at a time.
    pub(crate) fn position_at(&self, time: f64) -> DVec3 {
        self.sample(time).0
    }

    /// The position, and the direction of travel, which is zero at rest.
    pub(crate) fn sample(&self, time: f64) -> (DVec3, DVec3) {
        self.sample_after(self.distance_at(time))
    }

    /// How far it has walked by a time, over all its rounds.
    pub(in crate::scene) fn distance_at(&self, time: f64) -> f64 {
        let walked = self.travel(time).max(0.0);
        if self.repeat == Repeat::Once { walked.min(self.round()) } else { walked }
    }

    /// How far its speed has carried it by a time, were there no end.
    #[inline]
    fn travel(&self, time: f64) -> f64 {
        (time - self.begun.unwrap_or(0.0)) * self.speed
    }

    /// The distance after which it ends or starts again.
    pub(in crate::scene) fn round(&self) -> f64 {
        self.stops[self.stops.len() - 1].1 * if self.repeat == Repeat::PingPong { 2.0 } else { 1.0 }
    }

    /// As [`sample`](Self::sample), by the distance walked.
    pub(in crate::scene) fn sample_after(&self, walked: f64) -> (DVec3, DVec3) {
        let (end, length) = self.stops[self.stops.len() - 1];
        let (along, sense) = match self.repeat {
            Repeat::Loop => (walked % length, 1.0),
            Repeat::Once => (walked, 1.0),
            Repeat::PingPong => {
                let past_end = walked % (2.0 * length) - length;
                (length - past_end.abs(), -past_end.signum())
            }
        };
        let next = self.stops.partition_point(|(_, reached)| *reached <= along);
        match self.stops.get(next.wrapping_sub(1)..=next) {
            Some(&[(from, start), (to, finish)]) => {
                let direction = (to - from) / (finish - start);
                (from + direction * (along - start), if self.speed > 0.0 { direction * sense } else { DVec3::ZERO })
            }
            _ => (end, DVec3::ZERO),
        }
    }

    /// The way that it is going along the ground or, while it is not, the way that it last went.
    pub(in crate::scene) fn heading(&self, time: f64) -> Option<DVec2> {
        let now = self.sample(time).1.truncate();
        let walked = self.stops.windows(2).rev().filter(|pair| pair[1].1 <= self.travel(time) + 1e-9);
        let earlier = walked.map(|pair| (pair[1].0 - pair[0].0).truncate());
        std::iter::once(now).chain(earlier).find(|step| *step != DVec2::ZERO)
    }

    /// Whether the walk goes on after this time.
    pub(crate) fn is_running(&self, time: f64) -> bool {
        let length = self.stops[self.stops.len() - 1].1;
        self.speed > 0.0 && length > 0.0 && (self.repeat != Repeat::Once || self.travel(time) < length)
    }
}
