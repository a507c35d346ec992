//! Eases a camera from the targets that it had to those that it has.
//!
//! Each new target starts with the pose of an old one, and that difference fades. An old target
//! with no successor stays, and closes in on the nearest remaining one until their views merge.

use glam::DVec2;

use super::{Followed, Pose};

#[derive(Clone, Debug)]
pub(super) struct Glide {
    start: f64,
    seconds: f64,
    /// One for each target, then one for each that has left.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// The index of the target on which it ends.
    goal: usize,
    /// Its pose at the start, less the goal's.
    offset: Pose,
}

impl Glide {
    /// Neither list may be empty.
    pub(super) fn new(old: &[Followed], new: &[Followed], start: f64, seconds: f64) -> Self {
        let nearest = |among: &[Followed], point: DVec2| {
            let distance = |index: &usize| among[*index].pose.target.distance(point);
            (0..among.len()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0)
        };
        let entry = |from: Pose, goal: usize| {
            let to = new[goal].pose;
            let offset = Pose {
                target: from.target - to.target,
                height: from.height - to.height,
                floor: from.floor - to.floor,
                aim: from.aim - to.aim,
                ..to
            };
            Entry { goal, offset }
        };
        let same = |a: &Followed, b: &Followed| a.id.is_some() && a.id == b.id;
        let mut left = old.iter().filter(|old| !new.iter().any(|new| same(old, new)));
        let mut entries = Vec::new();
        for (index, target) in new.iter().enumerate() {
            let from = old.iter().find(|old| same(old, target)).or_else(|| left.next());
            entries.push(entry(from.unwrap_or(&old[nearest(old, target.pose.target)]).pose, index));
        }
        entries.extend(left.map(|old| entry(old.pose, nearest(new, old.pose.target))));
        Self { start, seconds, entries }
    }

    pub(super) fn is_running(&self, time: f64) -> bool {
        time - self.start < self.seconds
    }

    /// `targets` are those that it was made for, as they are now.
    pub(super) fn apply(&self, targets: &[Followed], time: f64) -> Vec<Followed> {
        let glided = |(index, Entry { goal, offset }): (usize, &Entry)| {
            let at = |pose: Pose, time: f64| {
                let done = ((time - self.start) / self.seconds).clamp(0.0, 1.0);
                let left = 1.0 - done * done * (3.0 - 2.0 * done);
                let (target, aim) = (pose.target + offset.target * left, pose.aim + offset.aim * left);
                Pose {
                    target,
                    aim,
                    height: pose.height + offset.height * left,
                    floor: pose.floor + offset.floor * left,
                    ..pose
                }
            };
            let Followed { pose, earlier, .. } = targets[*goal];
            let id = targets.get(index).and_then(|target| target.id);
            Followed { id, pose: at(pose, time), earlier: at(earlier, time - Followed::EARLIER), last_steps: None }
        };
        self.entries.iter().enumerate().map(glided).collect()
    }
}
