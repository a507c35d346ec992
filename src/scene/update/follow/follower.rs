//! The damped points that trail one camera's targets.
//!
//! Damping runs on fixed ticks from time zero, and each tick is solved exactly for a target that
//! moves in a straight line. So the result depends on the clock, not on the frame rate.

use std::f64::consts::LN_2;

use glam::{DVec2, DVec3};

use super::glide::Glide;
use super::motion::{Motion, STILL_AFTER};
use super::rooms::BoundsHistory;
use super::{Followed, Pose};
use crate::limits::TARGETS;
use crate::projection::{ScreenAxes, snap};
use crate::scene::{Camera, Id, Sprite};

const TICKS_PER_SECOND: f64 = 240.0;
/// A longer step covers all but its last ten minutes in a single tick.
const MAX_TICKS: f64 = 600.0 * TICKS_PER_SECOND;

/// Where a sprite is at some time.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) position: DVec3,
    /// The height of the floor under it.
    pub(super) floor: f64,
    pub(super) parallax: DVec2,
    /// Whether it is on a path, so that its position is known between frames too.
    pub(super) is_exact: bool,
}

/// Gives a sprite's place at a time, unless that is not finite.
pub(super) type Places<'a> = &'a dyn Fn(Id<Sprite>, f64) -> Option<Place>;

type Poses = [Pose; TARGETS];

/// What is remembered of one target.
#[derive(Clone, Copy, Debug, Default)]
struct Trail {
    /// The point that the aim settles on: the centre of the dead zone, or of the room.
    goal: DVec2,
    /// The height that the aim settles on.
    floor: f64,
    /// For each axis: when the target last moved.
    moved_at: [f64; 2],
    /// For each axis: every target's pose when this one last stepped to another pixel.
    last_step: [Poses; 2],
    target_motion: Motion,
    aim_motion: Motion,
}

#[derive(Clone, Copy, Debug, Default)]
struct State {
    time: f64,
    poses: Poses,
    trails: [Trail; TARGETS],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Follower {
    ids: Vec<Id<Sprite>>,
    /// At the last whole tick.
    ticked: State,
    /// At the clock's time. The next tick starts from `ticked`, not from this.
    now: State,
    /// Where the camera was while it had no targets.
    free: Option<DVec3>,
    glide: Option<Glide>,
    pub(super) bounds: BoundsHistory,
}

impl Follower {
    /// One that has no history before `time`.
    pub(super) fn starting_at(time: f64) -> Self {
        let state = State { time, ..State::default() };
        Self { ticked: state, now: state, ..Self::default() }
    }

    /// The time from which a run to `time` goes on.
    pub(super) fn start_for(&self, time: f64) -> f64 {
        if time < self.now.time { 0.0 } else { self.now.time }
    }

    /// Moves on to `time`. `camera.position` must be set, and `ids` are those of its targets that exist.
    pub(super) fn run(&mut self, camera: &Camera, ids: Vec<Id<Sprite>>, places: Places, time: f64) {
        if time < self.now.time {
            *self = Self::default();
        }
        if ids != self.ids {
            self.retarget(camera, ids, places);
        }
        self.glide.take_if(|glide| !glide.is_running(time));
        self.free = free_point(camera);
        if self.ids.is_empty() {
            (self.ticked.time, self.now.time) = (time, time);
            return;
        }
        let (before, axes) = (self.now, camera.axes());
        let step = |from: &State, to: f64| {
            // A game moves its sprites once a frame. In between, they are taken to go straight.
            let share = if time > before.time { (to - before.time) / (time - before.time) } else { 1.0 };
            let place = |(&id, last): (&Id<Sprite>, Pose)| match places(id, to) {
                Some(place) if place.is_exact => place,
                Some(place) => {
                    // A layer's drift is in both ends already, so they are taken at the frame's time.
                    let end = places(id, time).map_or(place.position, |end| end.position);
                    Place { position: end + (last.place() - end) * (1.0 - share), ..place }
                }
                None => Place { position: last.place(), floor: last.floor, parallax: last.parallax, is_exact: false },
            };
            from.advanced(to, self.ids.iter().zip(before.poses).map(place), camera, &axes)
        };
        let ticked = ticks(before.time, time).fold(self.ticked, |state, tick| step(&state, tick));
        (self.now, self.ticked) = (step(&ticked, time), ticked);
    }

    /// A camera that was on a target stays where it is. One for a new target starts on it, or glides there.
    fn retarget(&mut self, camera: &Camera, ids: Vec<Id<Sprite>>, places: Places) {
        let time = self.now.time;
        let mut state = State { time, ..State::default() };
        for (index, &id) in ids.iter().enumerate() {
            let pose = pose_on(places(id, time), camera);
            (state.poses[index], state.trails[index].goal, state.trails[index].floor) =
                match self.ids.iter().position(|old| *old == id) {
                    Some(old) => (self.now.poses[old], self.now.trails[old].goal, self.now.trails[old].floor),
                    None => (pose, pose.aim, pose.floor),
                };
        }
        for (trail, pose) in state.trails.iter_mut().zip(state.poses) {
            (trail.last_step, trail.moved_at) = ([state.poses; 2], [time; 2]);
            (trail.target_motion, trail.aim_motion) = (Motion::at(pose.place()), Motion::at(pose.aim.extend(0.0)));
        }
        let old = self.free.map(|free| self.glided(self.recorded(), free, time));
        *self =
            Self { ids, ticked: state, now: state, free: None, glide: None, bounds: std::mem::take(&mut self.bounds) };
        if let (Some(old), Some(free), true) = (old, free_point(camera), camera.transition > 0.0) {
            let new = or_free(self.recorded(), free);
            self.glide = Some(Glide::new(&old, &new, time, camera.transition));
        }
    }

    fn recorded(&self) -> Vec<Followed> {
        self.ids.iter().zip(self.now.poses).map(|(id, pose)| Followed::at_rest(Some(*id), pose)).collect()
    }

    /// The targets under any glide. With neither, the camera's `free` position stands for one.
    fn glided(&self, targets: Vec<Followed>, free: DVec3, time: f64) -> Vec<Followed> {
        let targets = or_free(targets, free);
        self.glide.as_ref().map_or_else(|| targets.clone(), |glide| glide.apply(&targets, time))
    }

    /// The targets as they are now, though the game may have moved or changed them since the last run.
    pub(super) fn targets(&self, camera: &Camera, ids: &[Id<Sprite>], places: Places, time: f64) -> Vec<Followed> {
        // A glide starts at the next run, and until then the camera stays where it is.
        if let Some(free) = self.free.filter(|_| self.ids != ids && camera.transition > 0.0) {
            return self.glided(self.recorded(), free, time);
        }
        let target = |&id: &Id<Sprite>| {
            let place = places(id, time);
            let Some(index) = self.ids.iter().position(|known| *known == id) else {
                return Followed::at_rest(Some(id), pose_on(place, camera));
            };
            let (last, trail) = (self.now.poses[index], &self.now.trails[index]);
            let mut pose = place.map_or(last, |_| pose_on(place, camera));
            pose.aim = if camera.room.is_some() { last.aim } else { last.aim + (pose.target - last.target) };
            pose.floor = last.floor + place.map_or(0.0, |place| place.floor - trail.floor);
            // Speeds are those of the last whole tick. The time since may be too short to divide by.
            let Trail { target_motion, aim_motion, .. } = self.ticked.trails[index];
            let back = |motion: Motion| motion.velocity.truncate() * Followed::EARLIER;
            let earlier = Pose { target: pose.target - back(target_motion), aim: pose.aim - back(aim_motion), ..pose };
            let is_current = self.ids == ids && camera.room.is_none() && pose.target.abs_diff_eq(last.target, 1e-6);
            let last_steps = is_current.then(|| trail.last_step.map(|poses| poses[..ids.len()].to_vec()));
            Followed { id: Some(id), pose, earlier, last_steps }
        };
        let targets = ids.iter().map(target).collect();
        match free_point(camera) {
            Some(free) if self.glide.is_some() && self.ids == ids => self.glided(targets, free, time),
            _ => targets,
        }
    }

    /// Whether the camera still moves if its targets do not.
    pub(super) fn is_moving(&self) -> bool {
        let State { poses, trails, .. } = &self.now;
        let settles = |(pose, trail): (&Pose, &Trail)| {
            pose.aim.extend(pose.floor).distance(trail.goal.extend(trail.floor)) > 1e-3
                || trail.last_step.iter().any(|then| then[0].aim != poses[0].aim)
        };
        self.glide.is_some() || poses.iter().zip(trails).take(self.ids.len()).any(settles)
    }
}

fn free_point(camera: &Camera) -> Option<DVec3> {
    camera.position.map(|position| position.extend(camera.height))
}

fn or_free(mut targets: Vec<Followed>, free: DVec3) -> Vec<Followed> {
    let pose =
        Pose { target: free.truncate(), height: free.z, floor: free.z, aim: free.truncate(), parallax: DVec2::ONE };
    targets.extend(targets.is_empty().then(|| Followed::at_rest(None, pose)));
    targets
}

/// The pose of a target whose camera has no lag.
fn pose_on(place: Option<Place>, camera: &Camera) -> Pose {
    let (position, parallax) = place.map_or((DVec3::ZERO, DVec2::ONE), |place| (place.position, place.parallax));
    let target = position.truncate();
    let floor = place.map_or(0.0, |place| place.floor);
    Pose { target, height: position.z, floor, aim: room_centre(target, camera).unwrap_or(target), parallax }
}

fn room_centre(target: DVec2, camera: &Camera) -> Option<DVec2> {
    camera.room.map(|room| ((target / room).floor() + 0.5) * room)
}

impl State {
    fn advanced(&self, time: f64, places: impl Iterator<Item = Place>, camera: &Camera, axes: &ScreenAxes) -> Self {
        let mut next = Self { time, ..*self };
        let mut count = 0;
        for ((Place { position: place, floor, parallax, .. }, pose), trail) in
            places.zip(&mut next.poses).zip(&mut next.trails)
        {
            let target = place.truncate();
            let ahead = (axes.turn * (trail.goal - target)).clamp(-camera.dead_zone / 2.0, camera.dead_zone / 2.0);
            let in_zone = target + axes.unturned(ahead);
            let goal = room_centre(target, camera).unwrap_or(in_zone);
            let (lag, stride) = (axes.turn * (trail.goal - pose.aim), axes.turn * (goal - trail.goal));
            let lag = [0, 1].map(|axis| lag_after(lag[axis], stride[axis], time - self.time, camera.damping[axis]));
            pose.aim = goal - axes.unturned(lag.into());
            let (lag, stride) = (trail.floor - pose.floor, floor - trail.floor);
            (pose.floor, trail.floor) = (floor - lag_after(lag, stride, time - self.time, camera.damping.y), floor);
            (pose.target, pose.height, pose.parallax, trail.goal) = (target, place.z, parallax, goal);
            trail.target_motion.update(place, time);
            trail.aim_motion.update(pose.aim.extend(0.0), time);
            count += 1;
        }
        let shown = |pose: Pose| axes.uv(pose.place());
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
                    trail.last_step[axis] =
                        std::array::from_fn(|other| self.poses[other].lerp(next.poses[other], share));
                } else if time - trail.moved_at[axis] > STILL_AFTER {
                    trail.last_step[axis] = next.poses;
                }
            }
        }
        next
    }
}

/// The times of the whole ticks after `from`, up to `to`.
pub(in crate::scene::update) fn ticks(from: f64, to: f64) -> impl Iterator<Item = f64> {
    let last = last_tick(to);
    let count = (last - last_tick(from)).min(MAX_TICKS) as u32;
    (0..count).rev().map(move |ticks_ago| (last - f64::from(ticks_ago)) / TICKS_PER_SECOND)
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
