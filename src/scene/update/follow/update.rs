//! Runs a scene's followers as its clock advances, and reads them for a frame.

use glam::{DVec2, DVec3};

use super::follower::{Follower, Place, ticks};
use super::motion::{TrackedMotion, measure, measured_velocity};
use super::rooms::BoundsHistory;
use super::tracker::{OtherCamera, Tracker};
use super::{Followed, Following};
use crate::limits::TARGETS;
use crate::scene::{Block, Camera, Id, Layer, Primitive, Scene, Sprite, Text};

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

    /// Moves the cameras on to the clock's time, and measures how fast things move.
    pub(in crate::scene::update) fn advance_cameras(&mut self, tracked: &TrackedMotion) {
        let (time, Camera { position, height, yaw, .. }) = (self.time(), self.camera.sanitized());
        self.run_followers(time);
        self.tracker.others().retain_mut(|other| {
            other.idle += 1;
            other.idle <= OTHER_LIFE
        });
        self.tracker.free_motion.update(position.unwrap_or_default().extend(height), time);
        self.tracker.free_motion.impose(tracked.camera, time);
        self.tracker.yaw_motion.update(DVec3::X * yaw, self.screen_time());
        self.tracker.yaw_motion.impose(DVec3::X * tracked.yaw, self.screen_time());
        self.tracker.yaw_is_tracked = tracked.yaw != 0.0;
        let (measures, mut tracker) = (self.measures_sprites(), std::mem::take(&mut self.tracker));
        let Tracker { sprites, texts, shapes, layers, blocks, .. } = &mut tracker;
        if measures {
            measure(self.awake::<Sprite>().map(|(id, it)| (id, it.position)), &tracked.sprites, sprites, time);
            measure(self.awake::<Text>().map(|(id, it)| (id, it.position)), &tracked.texts, texts, time);
            measure(self.awake::<Primitive>().map(|(id, it)| (id, it.position)), &tracked.shapes, shapes, time);
            measure(self.iter::<Layer>().map(|(id, it)| (id, it.origin())), &tracked.layers, layers, time);
        } else {
            (*sprites, *texts, *shapes, *layers) = Default::default();
        }
        measure(self.awake::<Block>().map(|(id, it)| (id, it.position)), &tracked.blocks, blocks, time);
        self.tracker = tracker;
    }

    /// Whether any camera follows or moves. Under a still camera nothing can tremble.
    pub(in crate::scene::update) fn measures_sprites(&self) -> bool {
        let has_others = !self.tracker.others().is_empty();
        has_others || !self.camera.follow.is_empty() || self.tracker.free_motion.velocity != DVec3::ZERO
    }

    /// Moves each camera's follower on to `time`.
    pub(in crate::scene::update) fn run_followers(&mut self, time: f64) {
        let mut tracker = std::mem::take(&mut self.tracker);
        self.run(&mut tracker.follower, &self.camera.sanitized(), time);
        tracker.others().iter_mut().for_each(|other| self.run(&mut other.follower, &other.camera, time));
        self.tracker = tracker;
    }

    fn run(&self, follower: &mut Follower, camera: &Camera, time: f64) {
        let (camera, ids, start) = (self.placed(camera), self.targets(camera), follower.start_for(time));
        follower.run(&camera, ids.clone(), &|id, time| self.place_at(id, time), time);
        // Changes of room are seen on ticks, so that a glide starts at the same moment at any frame rate.
        let ticks = ticks(start, time).take(if camera.rooms.is_empty() { 1 } else { usize::MAX });
        let is_seen_now = self.paused || follower.bounds.is_empty();
        for moment in ticks.chain(is_seen_now.then_some(time)) {
            follower.bounds.record(&camera, &self.ground_points(&camera, &ids, moment), moment + self.time_paused);
        }
        follower.bounds.forget(&camera, time + self.time_paused);
    }

    /// Where a camera's targets stand or, with none, where it is.
    fn ground_points(&self, camera: &Camera, targets: &[Id<Sprite>], time: f64) -> Vec<DVec2> {
        let free = camera.position.unwrap_or_default();
        let point = |id: &Id<Sprite>| self.place_at(*id, time).map_or(free, |place| place.position.truncate());
        if targets.is_empty() { vec![free] } else { targets.iter().map(point).collect() }
    }

    fn placed(&self, camera: &Camera) -> Camera {
        Camera { position: camera.position.or(Some((self.canvas.size / 2).as_dvec2())), ..camera.clone() }
    }

    /// How fast a sprite is moving over its layer, along its path or as the game moves it.
    #[inline]
    pub(crate) fn velocity(&self, id: Id<Sprite>, sprite: &Sprite) -> DVec3 {
        self.velocity_on(sprite.path.is_some(), |time| self.own_position(sprite, time))
            .unwrap_or_else(|| measured_velocity(&self.tracker.sprites, id, self.time()))
    }

    /// The same for a block.
    pub(crate) fn block_velocity(&self, id: Id<Block>, block: &Block) -> DVec3 {
        self.velocity_on(block.path.is_some(), |time| block.position_at(time))
            .unwrap_or_else(|| measured_velocity(&self.tracker.blocks, id, self.time()))
    }

    pub(crate) fn text_velocity(&self, id: Id<Text>) -> DVec3 {
        measured_velocity(&self.tracker.texts, id, self.time())
    }

    pub(crate) fn shape_velocity(&self, id: Id<Primitive>) -> DVec3 {
        measured_velocity(&self.tracker.shapes, id, self.time())
    }

    /// How fast a track or the game is changing a layer's offset.
    pub(crate) fn offset_velocity(&self, layer: &Layer) -> DVec3 {
        let all = self.tracker.layers.iter().flatten().map(|(id, motion)| (*id, motion.velocity_at(self.time())));
        let mut moving = all.filter(|(_, velocity)| *velocity != DVec3::ZERO);
        moving.find(|(id, _)| self.get(*id).is_some_and(|it| std::ptr::eq(it, layer))).map_or(DVec3::ZERO, |it| it.1)
    }

    #[inline]
    fn velocity_on(&self, has_path: bool, position_at: impl Fn(f64) -> DVec3) -> Option<DVec3> {
        has_path.then(|| (position_at(self.time()) - position_at(self.time() - Followed::EARLIER)) / Followed::EARLIER)
    }

    /// Whether the scene's camera is shaking, gliding or still catching up with its targets.
    pub(crate) fn is_camera_moving(&self) -> bool {
        let follower = &self.tracker.follower;
        // The ground goes back onto the grid a moment after a turn's last step.
        let is_turning =
            self.tracker.yaw_motion.velocity != DVec3::ZERO && !(self.paused && self.tracker.yaw_is_tracked);
        follower.bounds.is_gliding() || is_turning || !self.paused && (follower.is_moving() || self.camera.shake >= 1.0)
    }

    /// What a camera follows now. It may be the scene's own or another.
    pub(crate) fn following(&self, camera: &Camera) -> Following {
        let (ids, time, own, placed) =
            (self.targets(camera), self.time(), self.camera.sanitized(), self.placed(camera));
        let is_own = follows_alike(camera, &own);
        let (mut others, fresh, no_history) = (None, Follower::starting_at(time), BoundsHistory::default());
        let (known, follower) = match (is_own, ids.is_empty()) {
            (true, _) => (&own, &self.tracker.follower),
            (false, true) => (camera, &fresh),
            (false, false) => (camera, self.other_follower(others.insert(self.tracker.others()).as_mut(), camera)),
        };
        let has_history = (known.bounds, &known.rooms) == (camera.bounds, &camera.rooms);
        let history = if has_history { &follower.bounds } else { &no_history };
        let (velocity, points) = (self.tracker.free_motion.velocity, self.ground_points(&placed, &ids, time));
        Following {
            targets: follower.targets(&placed, &ids, &|id, time| self.place_at(id, time), time),
            free_velocity: (is_own && camera.position == own.position && velocity != DVec3::ZERO).then_some(velocity),
            is_turning: camera.yaw == own.yaw && self.tracker.yaw_motion.velocity != DVec3::ZERO,
            bounds: history.at(camera, &points, self.screen_time()),
            earlier_bounds: history.at(camera, &points, self.screen_time() - Followed::EARLIER),
        }
    }

    /// The follower of a camera that is not the scene's own. The scene runs it from now on, while it is in use.
    fn other_follower<'a>(&self, others: &'a mut Vec<OtherCamera>, camera: &Camera) -> &'a Follower {
        let known = others.iter().position(|other| follows_alike(&other.camera, camera)).map(|at| others.remove(at));
        let follower = known.map(|other| other.follower).unwrap_or_else(|| {
            // Paths can be replayed, so that the camera is where it would be had it always followed.
            let time = self.time();
            let history =
                if camera.dead_zone == DVec2::ZERO { 40.0 * camera.damping.max_element() + 1.0 } else { time };
            let mut follower = Follower::starting_at((time - history).max(0.0).min(time));
            self.run(&mut follower, camera, time);
            follower
        });
        others.insert(0, OtherCamera { camera: camera.clone(), follower, idle: 0 });
        others.truncate(MOST_OTHERS);
        &others[0].follower
    }

    /// The sprites that any camera follows.
    pub(in crate::scene::update) fn all_targets(&self) -> Vec<Id<Sprite>> {
        let others = self.tracker.others();
        let cameras = others.iter().map(|other| &other.camera).chain([&self.camera]);
        cameras.flat_map(|camera| camera.follow.iter().copied()).collect()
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
        let shift = layer.map_or(DVec3::ZERO, |layer| layer.origin() + (layer.velocity * time).extend(0.0));
        let position = self.world_position(sprite, time, self.pixel_grid())? + shift;
        let parallax = layer.map(|layer| layer.parallax).filter(|parallax| parallax.is_finite()).unwrap_or(DVec2::ONE);
        // The bound keeps sums and squares of positions finite.
        let is_in_world = layer.is_some_and(Layer::is_in_world);
        let floor = if is_in_world { self.floor_for(self.root_of(sprite), position) } else { 0.0 };
        let place = Place { position, floor, parallax, is_exact: sprite.path.is_some() && sprite.parent.is_none() };
        (position.is_finite() && position.abs().max_element() < 1e15).then_some(place)
    }
}

/// Whether one follower serves both cameras.
fn follows_alike(a: &Camera, b: &Camera) -> bool {
    let settings = |camera: &Camera| (camera.damping, camera.dead_zone, camera.room, camera.axes());
    a.follow == b.follow && settings(a) == settings(b)
}
