//! Runs a scene's followers as its clock advances, and reads them for a frame.

use glam::{DVec2, DVec3};

use super::follower::{Follower, Place};
use super::motion::Motion;
use super::tracker::OtherCamera;
use super::{Followed, Following};
use crate::limits::TARGETS;
use crate::scene::{Camera, Id, Scene, Sprite};

/// Cameras from `PlanOptions` that are remembered, and the advances for which an unused one is.
const MOST_OTHERS: usize = 16;
const OTHER_LIFE: u32 = 240;

impl Scene {
    /// Puts the camera on its targets with no damping and no glide, as for a door or a teleport.
    ///
    /// It also holds for targets that are moved or changed before the next [`advance`](Self::advance).
    pub fn cut_camera(&mut self) {
        self.tracker.follower = Follower::starting_at(self.time());
        self.tracker.others().iter_mut().for_each(|other| other.follower = Follower::starting_at(self.time()));
    }

    /// Moves the cameras on to `time`. The clock still has the time before.
    pub(crate) fn advance_cameras(&mut self, time: f64) {
        let mut tracker = std::mem::take(&mut self.tracker);
        let camera = self.camera.sanitized();
        self.run(&mut tracker.follower, &camera, time);
        tracker.others().retain_mut(|other| {
            self.run(&mut other.follower, &other.camera, time);
            other.idle += 1;
            other.idle <= OTHER_LIFE
        });
        tracker.free_motion.update(camera.position.unwrap_or_default().extend(0.0), time);
        if camera.follow.is_empty() && tracker.others().is_empty() && tracker.free_motion.velocity == DVec3::ZERO {
            tracker.sprites.clear();
        } else {
            self.measure_sprites(&mut tracker.sprites, time);
        }
        self.tracker = tracker;
    }

    fn run(&self, follower: &mut Follower, camera: &Camera, time: f64) {
        follower.run(&self.placed(camera), self.targets(camera), &|id, time| self.place_at(id, time), time);
    }

    fn placed(&self, camera: &Camera) -> Camera {
        Camera { position: camera.position.or(Some((self.canvas.size / 2).as_dvec2())), ..camera.clone() }
    }

    fn measure_sprites(&self, motions: &mut Vec<Option<(Id<Sprite>, Motion)>>, time: f64) {
        for &id in self.awake_sprites() {
            let Some(sprite) = self.get(id) else { continue };
            motions.resize(motions.len().max(id.slot() + 1), None);
            match &mut motions[id.slot()] {
                Some((known, motion)) if *known == id => motion.update(sprite.position, time),
                other => *other = Some((id, Motion::at(sprite.position))),
            }
        }
    }

    /// How fast a sprite is moving over its layer, along its path or as the game moves it.
    #[inline]
    pub(crate) fn velocity(&self, id: Id<Sprite>, sprite: &Sprite) -> DVec3 {
        if let Some(path) = &sprite.path {
            return (path.position_at(self.time()) - path.position_at(self.time() - Followed::EARLIER))
                / Followed::EARLIER;
        }
        match self.tracker.sprites.get(id.slot()) {
            Some(Some((known, motion))) if *known == id => motion.velocity_at(self.time()),
            _ => DVec3::ZERO,
        }
    }

    /// Whether the scene's camera is still catching up with its targets.
    pub(crate) fn is_camera_moving(&self) -> bool {
        self.tracker.follower.is_moving()
    }

    /// What a camera follows now. It may be the scene's own or another.
    pub(crate) fn following(&self, camera: &Camera) -> Following {
        let (ids, time) = (self.targets(camera), self.time());
        let read = |follower: &Follower| {
            follower.targets(&self.placed(camera), &ids, &|id, time| self.place_at(id, time), time)
        };
        let own = self.camera.sanitized();
        if follows_alike(camera, &own) {
            let velocity = self.tracker.free_motion.velocity.truncate();
            let is_moved = camera.position == own.position && velocity != DVec2::ZERO;
            return Following { targets: read(&self.tracker.follower), free_velocity: is_moved.then_some(velocity) };
        }
        if ids.is_empty() {
            return Following { targets: Vec::new(), free_velocity: None };
        }
        let mut others = self.tracker.others();
        let known = others.iter().position(|other| follows_alike(&other.camera, camera)).map(|at| others.remove(at));
        let follower = known.map(|other| other.follower).unwrap_or_else(|| {
            // Paths can be replayed, so that the camera is where it would be had it always followed.
            let history =
                if camera.dead_zone == DVec2::ZERO { 40.0 * camera.damping.max_element() + 1.0 } else { time };
            let mut follower = Follower::starting_at((time - history).max(0.0).min(time));
            self.run(&mut follower, camera, time);
            follower
        });
        let targets = read(&follower);
        others.insert(0, OtherCamera { camera: camera.clone(), follower, idle: 0 });
        others.truncate(MOST_OTHERS);
        Following { targets, free_velocity: None }
    }

    /// The sprites that a camera follows and that exist, each once.
    fn targets(&self, camera: &Camera) -> Vec<Id<Sprite>> {
        let mut targets = Vec::new();
        for &id in &camera.follow {
            if targets.len() < TARGETS && self.get(id).is_some() && !targets.contains(&id) {
                targets.push(id);
            }
        }
        targets
    }

    fn place_at(&self, id: Id<Sprite>, time: f64) -> Option<Place> {
        let sprite = self.get(id)?;
        let layer = self.inherited_layer(sprite.layer, sprite.parent);
        let shift = layer.map_or(DVec2::ZERO, |layer| layer.offset + layer.velocity * time);
        let position = self.world_position(sprite, time)? + shift.extend(0.0);
        let parallax = layer.map(|layer| layer.parallax).filter(|parallax| parallax.is_finite()).unwrap_or(DVec2::ONE);
        // The bound keeps sums and squares of positions finite.
        let place = Place { position, parallax, is_exact: sprite.path.is_some() && sprite.parent.is_none() };
        (position.is_finite() && position.abs().max_element() < 1e15).then_some(place)
    }
}

/// Whether one follower serves both cameras.
fn follows_alike(a: &Camera, b: &Camera) -> bool {
    let settings = |camera: &Camera| (camera.damping, camera.dead_zone, camera.room, camera.pitch, camera.height_axis);
    a.follow == b.follow && settings(a) == settings(b)
}
