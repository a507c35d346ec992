//! Where the camera's targets are, and the damped points that trail them.
//!
//! Damping runs on fixed ticks from time zero, and each tick is solved exactly for a target that
//! moves in a straight line. So the result depends on the clock, not on the frame rate.

use std::f64::consts::LN_2;

use glam::{DVec2, DVec3};

use crate::limits::TARGETS;
use crate::projection::snap;
use crate::scene::{Camera, Id, Scene, Sprite};

const TICKS_PER_SECOND: f64 = 240.0;
/// A longer step covers all but its last ten minutes in a single stride.
const MAX_TICKS: f64 = 600.0 * TICKS_PER_SECOND;
/// Seconds after which a target that has not moved along an axis counts as standing still.
const STILL_AFTER: f64 = 0.1;

/// One target at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    /// Its ground point.
    pub(crate) target: DVec2,
    pub(crate) height: f64,
    /// The point that its camera is aimed at.
    pub(crate) aim: DVec2,
}

impl Pose {
    fn place(self) -> DVec3 {
        self.target.extend(self.height)
    }
}

type Poses = [Pose; TARGETS];

#[derive(Clone, Copy, Debug, Default)]
struct Trail {
    /// The centre of the dead zone, which the target drags along.
    held: DVec2,
    /// For each axis: when the target last moved.
    moved_at: [f64; 2],
    /// For each axis: everyone's pose as this target last stepped to another pixel.
    last_step: [Poses; 2],
}

#[derive(Clone, Copy, Debug, Default)]
struct Moment {
    time: f64,
    poses: Poses,
    trails: [Trail; TARGETS],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tracker {
    targets: Vec<Id<Sprite>>,
    /// The last whole tick.
    ticked: Moment,
    /// The clock's time. The next tick does not build on it.
    now: Moment,
}

impl Tracker {
    fn run(&mut self, scene: &Scene, time: f64) {
        let camera = scene.camera.sanitized();
        let targets = scene.targets(&camera);
        if time < self.now.time {
            *self = Self::default();
        }
        if targets != self.targets {
            self.retarget(scene, targets);
        }
        if self.targets.is_empty() {
            (self.ticked.time, self.now.time) = (time, time);
            return;
        }
        let before = self.now;
        let step = |from: &Moment, to: f64| {
            // A game moves its sprites once a frame. In between, they are taken to go straight.
            let share = if time > before.time { (to - before.time) / (time - before.time) } else { 1.0 };
            let places = self.targets.iter().zip(before.poses).map(|(&id, last)| {
                let place = scene.place_at(id, to).unwrap_or(last.place());
                if scene[id].path.is_some() { place } else { place + (last.place() - place) * (1.0 - share) }
            });
            from.advanced(to, places, &camera)
        };
        let (next, last) = (last_tick(before.time) + 1.0, last_tick(time));
        let mut ticked = self.ticked;
        for ticks_ago in (0..(last - next + 1.0).min(MAX_TICKS) as u32).rev() {
            ticked = step(&ticked, (last - f64::from(ticks_ago)) / TICKS_PER_SECOND);
        }
        (self.now, self.ticked) = (step(&ticked, time), ticked);
    }

    /// A camera that was on a target stays where it is. One for a new target starts on it.
    fn retarget(&mut self, scene: &Scene, targets: Vec<Id<Sprite>>) {
        let mut moment = Moment { time: self.now.time, ..Moment::default() };
        for (index, &id) in targets.iter().enumerate() {
            let place = scene.place_at(id, moment.time).unwrap_or_default();
            let target = place.truncate();
            (moment.poses[index], moment.trails[index].held) = match self.targets.iter().position(|old| *old == id) {
                Some(old) => (self.now.poses[old], self.now.trails[old].held),
                None => (Pose { target, height: place.z, aim: target }, target),
            };
        }
        for trail in &mut moment.trails {
            (trail.last_step, trail.moved_at) = ([moment.poses; 2], [moment.time; 2]);
        }
        *self = Self { targets, ticked: moment, now: moment };
    }
}

impl Moment {
    fn advanced(&self, time: f64, places: impl Iterator<Item = DVec3>, camera: &Camera) -> Self {
        let mut next = Self { time, ..*self };
        let mut count = 0;
        for ((place, pose), trail) in places.zip(&mut next.poses).zip(&mut next.trails) {
            let target = place.truncate();
            let held = target + (trail.held - target).clamp(-camera.dead_zone / 2.0, camera.dead_zone / 2.0);
            for axis in 0..2 {
                let (lag, stride) = (trail.held[axis] - pose.aim[axis], held[axis] - trail.held[axis]);
                pose.aim[axis] = held[axis] - lag_after(lag, stride, time - self.time, camera.damping[axis]);
            }
            (pose.target, pose.height, trail.held) = (target, place.z, held);
            count += 1;
        }
        let squash = DVec2::new(1.0, camera.pitch.to_radians().sin());
        let shown = |pose: Pose| pose.target * squash + pose.height * camera.height_axis;
        for (index, trail) in next.trails.iter_mut().enumerate().take(count) {
            let (from, to) = (shown(self.poses[index]), shown(next.poses[index]));
            for axis in 0..2 {
                let (from, to) = (from[axis], to[axis]);
                if (to - from).abs() > 1e-9 {
                    trail.moved_at[axis] = time;
                }
                if snap(from) != snap(to) {
                    // Just inside the new pixel, so that the step itself is no rounding tie.
                    let share = ((snap(to) - 0.4999_f64.copysign(to - from) - from) / (to - from)).min(1.0);
                    trail.last_step[axis] = std::array::from_fn(|other| Pose {
                        target: self.poses[other].target.lerp(next.poses[other].target, share),
                        aim: self.poses[other].aim.lerp(next.poses[other].aim, share),
                        ..next.poses[other]
                    });
                } else if time - trail.moved_at[axis] > STILL_AFTER {
                    trail.last_step[axis] = next.poses;
                }
            }
        }
        next
    }
}

/// The number of the last tick that is not after `time`, even by a rounding error.
fn last_tick(time: f64) -> f64 {
    let tick = (time * TICKS_PER_SECOND).floor();
    if tick / TICKS_PER_SECOND > time { tick - 1.0 } else { tick }
}

/// The lag behind a point that moves by `stride` at a steady speed in `seconds`.
fn lag_after(lag: f64, stride: f64, seconds: f64, half_life: f64) -> f64 {
    if half_life == 0.0 {
        return 0.0;
    }
    let decay = LN_2 * seconds / half_life;
    let kept = if decay > 0.0 { -(-decay).exp_m1() / decay } else { 1.0 };
    lag * (-decay.max(0.0)).exp() + stride * kept
}

impl Scene {
    /// The sprites that a camera follows and that exist, each once.
    pub(crate) fn targets(&self, camera: &Camera) -> Vec<Id<Sprite>> {
        let mut targets = Vec::new();
        for &id in &camera.follow {
            if targets.len() < TARGETS && self.get(id).is_some() && !targets.contains(&id) {
                targets.push(id);
            }
        }
        targets
    }

    fn place_at(&self, id: Id<Sprite>, time: f64) -> Option<DVec3> {
        let sprite = self.get(id)?;
        let layer = sprite.layer.or_else(|| self.default_layer()).and_then(|id| self.get(id));
        let place = sprite.position_at(time)
            + layer.map_or(DVec2::ZERO, |layer| layer.offset + layer.velocity * time).extend(0.0);
        // The bound keeps sums and squares of positions finite.
        (place.is_finite() && place.abs().max_element() < 1e15).then_some(place)
    }

    /// The pose of a target now. One that is not tracked has its camera right on it.
    pub(crate) fn pose(&self, id: Id<Sprite>) -> Pose {
        let tracked = self.tracker.targets.iter().position(|target| *target == id);
        let last = tracked.map(|index| self.tracker.now.poses[index]);
        let place = self.place_at(id, self.time()).or(last.map(Pose::place)).unwrap_or_default();
        let target = place.truncate();
        Pose { target, height: place.z, aim: last.map_or(target, |pose| pose.aim + (target - pose.target)) }
    }

    /// Everyone's pose as the target at `index` last stepped to another pixel along an axis.
    pub(crate) fn poses_at_last_step(&self, targets: &[Id<Sprite>], index: usize, axis: usize) -> Option<&[Pose]> {
        let Tracker { targets: tracked, now, .. } = &self.tracker;
        let current = tracked == targets && self.pose(targets[index]).target.abs_diff_eq(now.poses[index].target, 1e-6);
        current.then(|| &now.trails[index].last_step[axis][..targets.len()])
    }

    /// Moves the damped cameras on to `time`. The clock still has the time before.
    pub(crate) fn advance_cameras(&mut self, time: f64) {
        let mut tracker = std::mem::take(&mut self.tracker);
        tracker.run(self, time);
        self.tracker = tracker;
    }

    /// Whether a camera is still catching up with its target.
    pub(crate) fn is_camera_moving(&self) -> bool {
        let now = &self.tracker.now;
        now.poses.iter().zip(&now.trails).take(self.tracker.targets.len()).any(|(pose, trail)| {
            pose.aim.distance(trail.held) > 1e-3 || trail.last_step.iter().any(|then| then[0].aim != now.poses[0].aim)
        })
    }
}
