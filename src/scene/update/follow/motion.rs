use glam::DVec3;

use crate::scene::{Block, Id, Layer, Primitive, Sprite, Text};

/// Seconds without a move after which something counts as at rest. A game that updates less often
/// than it draws leaves gaps shorter than this.
pub(super) const STILL_AFTER: f64 = 0.1;

/// The velocities that tracks give. They are known at any one time, so they need not be measured.
#[derive(Default)]
pub(in crate::scene::update) struct TrackedMotion {
    pub(in crate::scene::update) camera: DVec3,
    pub(in crate::scene::update) yaw: f64,
    /// An item with several tracks may come several times.
    pub(in crate::scene::update) sprites: Vec<(Id<Sprite>, DVec3)>,
    pub(in crate::scene::update) blocks: Vec<(Id<Block>, DVec3)>,
    pub(in crate::scene::update) texts: Vec<(Id<Text>, DVec3)>,
    pub(in crate::scene::update) shapes: Vec<(Id<Primitive>, DVec3)>,
    /// The velocities of layers' offsets.
    pub(in crate::scene::update) layers: Vec<(Id<Layer>, DVec3)>,
}

/// Measures the velocity of a point from its positions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Motion {
    position: DVec3,
    moved_at: f64,
    pub(super) velocity: DVec3,
}

impl Default for Motion {
    fn default() -> Self {
        Self::at(DVec3::ZERO)
    }
}

impl Motion {
    pub(super) fn at(position: DVec3) -> Self {
        Self { position, moved_at: f64::NEG_INFINITY, velocity: DVec3::ZERO }
    }

    /// Replaces the measured velocity until the next update, unless the given one is zero.
    pub(super) fn impose(&mut self, velocity: DVec3, time: f64) {
        if velocity != DVec3::ZERO && velocity.is_finite() {
            (self.velocity, self.moved_at) = (velocity, time - STILL_AFTER + 1e-6);
        }
    }

    /// Its velocity, for one that may not have been updated lately.
    #[inline]
    pub(super) fn velocity_at(&self, time: f64) -> DVec3 {
        if time - self.moved_at > STILL_AFTER { DVec3::ZERO } else { self.velocity }
    }

    /// It takes two moves to have a velocity, so a teleport has none.
    #[inline]
    pub(super) fn update(&mut self, position: DVec3, time: f64) {
        let elapsed = time - self.moved_at;
        if !(0.0..=STILL_AFTER).contains(&elapsed) {
            self.velocity = DVec3::ZERO;
        } else if position != self.position && elapsed > 0.0 {
            self.velocity = Some((position - self.position) / elapsed).filter(|it| it.is_finite()).unwrap_or_default();
        }
        if position != self.position {
            (self.position, self.moved_at) = (position, time);
        }
    }
}

/// The motion of each item of one kind, by its slot.
pub(super) type Motions<T> = Vec<Option<(Id<T>, Motion)>>;

pub(super) fn measure<T>(
    positions: impl Iterator<Item = (Id<T>, DVec3)>,
    tracked: &[(Id<T>, DVec3)],
    motions: &mut Motions<T>,
    time: f64,
) {
    for (id, position) in positions {
        motions.resize(motions.len().max(id.slot() + 1), None);
        match &mut motions[id.slot()] {
            Some((known, motion)) if *known == id => motion.update(position, time),
            other => *other = Some((id, Motion::at(position))),
        }
    }
    let mut tracked = tracked.to_vec();
    tracked.sort_by_key(|(id, _)| *id);
    for tracks in tracked.chunk_by(|a, b| a.0 == b.0) {
        if let Some(Some((_, motion))) = motions.get_mut(tracks[0].0.slot()) {
            motion.impose(tracks.iter().map(|(_, velocity)| velocity).sum(), time);
        }
    }
}

#[inline]
pub(super) fn measured_velocity<T>(motions: &Motions<T>, id: Id<T>, time: f64) -> DVec3 {
    match motions.get(id.slot()) {
        Some(Some((known, motion))) if *known == id => motion.velocity_at(time),
        _ => DVec3::ZERO,
    }
}
