//! Where an emitter has been, so that particles stay behind when a game moves it.
//!
//! A path or a spin is a formula of the time and needs no record. An edit is not, so each advance
//! of the clock takes a sample, and births before the latest edit are interpolated from the samples.

use std::collections::VecDeque;

use glam::{DMat2, DVec3};
use rustc_hash::FxHashMap;

use crate::scene::{Emitter, Id};

/// The trails of the emitters that are awake.
pub(in crate::scene) type Trails = FxHashMap<Id<Emitter>, Trail>;

/// The most samples kept: over a minute of constant movement at 60 frames a second.
pub(super) const MAX_SAMPLES: usize = 4096;

/// An emitter's place and its parent's transform, at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::scene) struct Origin {
    pub(in crate::scene) position: DVec3,
    pub(in crate::scene) axes: DMat2,
    /// The turn about the vertical of a model that carries it.
    pub(in crate::scene) turn: DMat2,
}

#[derive(Clone, Debug)]
pub(in crate::scene) struct Trail {
    /// By time, and never empty.
    samples: VecDeque<(f64, Origin)>,
    /// The time of the first sample after the latest edit.
    edited: f64,
}

impl Trail {
    pub(in crate::scene) fn new(time: f64, origin: Origin) -> Self {
        Self { samples: [(time, origin)].into(), edited: f64::NEG_INFINITY }
    }

    /// The trail of an emitter that was not edited in the `life` seconds up to `time`.
    pub(super) fn replayed(time: f64, life: f64, origin_at: impl Fn(f64) -> Option<Origin>) -> Option<Self> {
        let steps = ((life * 60.0).ceil() as usize).min(MAX_SAMPLES);
        let time_at = |step: usize| time - step as f64 / 60.0;
        let mut trail = Self::new(time_at(steps), origin_at(time_at(steps))?);
        for time in (0..steps).rev().map(time_at) {
            trail.record(time, origin_at(time)?, false, life);
        }
        Some(trail)
    }

    /// The same trail without its samples from this time on, if any are left.
    pub(super) fn before(mut self, time: f64) -> Option<Self> {
        self.samples.truncate(self.samples.partition_point(|(sampled, _)| *sampled < time));
        (!self.samples.is_empty()).then_some(self)
    }

    pub(super) fn is_edited_after(&self, time: f64) -> bool {
        self.edited > time
    }

    pub(in crate::scene) fn latest(&self) -> (f64, Origin) {
        self.samples[self.samples.len() - 1]
    }

    /// Adds a sample, and forgets those that no particle of age `life` or less can need.
    pub(in crate::scene) fn record(&mut self, time: f64, origin: Origin, was_edited: bool, life: f64) {
        if was_edited {
            self.edited = time;
        }
        // Standing still takes two samples, however long it lasts.
        let mut last_two = self.samples.iter().rev().take(2);
        if self.samples.len() > 1 && last_two.all(|(_, last)| *last == origin) {
            self.samples.pop_back();
        }
        self.samples.push_back((time, origin));
        while self.samples.len() > MAX_SAMPLES || self.samples.get(1).is_some_and(|(next, _)| *next < time - life) {
            self.samples.pop_front();
        }
    }

    /// The time before which births come from the samples, given where the emitter is now.
    pub(in crate::scene) fn needed_before(&self, now: Origin) -> f64 {
        if self.latest().1 == now { self.edited } else { f64::INFINITY }
    }

    /// Between two samples the emitter is taken to go straight, and to have turned at once.
    pub(in crate::scene) fn at(&self, time: f64) -> Origin {
        let next = self.samples.partition_point(|(sampled, _)| *sampled < time);
        match (self.samples.get(next.wrapping_sub(1)), self.samples.get(next)) {
            (Some(&(start, from)), Some(&(end, to))) => {
                Origin { position: from.position.lerp(to.position, (time - start) / (end - start)), ..to }
            }
            (None, Some(&(_, first))) => first,
            _ => self.latest().1,
        }
    }
}
