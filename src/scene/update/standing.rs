//! Floors, and the sprites that stand on them.
//!
//! A grounded sprite's height is found whenever its place is asked for, so it costs nothing out of sight and is never
//! stale. Only a path needs a history, to know whether it is over a bridge or under it.

use std::ops::Bound;

use glam::{DVec2, DVec3};

use super::floor_state::Sleepers;
use super::tracks::LONGEST_FRAME;
use crate::projection::Rect;
use crate::scene::items::footsteps::Footsteps;
use crate::scene::items::track::Subject;
use crate::scene::{Block, Id, Layer, LayerKind, Scene, Sprite, Track};
use crate::solid::{Collider, top_under};

/// The most samples of a path that one advance takes. A longer jump in time skips whole rounds.
const MOST_SAMPLES: f64 = 8192.0;
/// The seconds of a jump in time that are played if floors move, and the steps in each.
const LONGEST_REPLAY: f64 = 120.0;
const REPLAY_RATE: f64 = 30.0;
/// How far the floor under a sleeping sprite may move before the spatial index has to know.
const FLOOR_SLACK: f64 = 64.0;
/// The sleeping sprites whose floor each advance looks at again.
const CHECKS_PER_ADVANCE: usize = 16;

impl Scene {
    /// The height of the floor under a point of the world: the top of the stack of solids that it is inside, or else
    /// the highest top at or below it, or else 0. Translucent and hidden solids do not count.
    ///
    /// ```
    /// use pixloom::{Block, Layer, LayerKind, Scene};
    ///
    /// let mut scene = Scene::new();
    /// let things = scene.add(Layer::new(LayerKind::Upright));
    /// scene.add(Block::new([64.0, 16.0, 2.0]).on(things).raised(24));
    /// assert_eq!([0.0, 25.0, 99.0].map(|z| scene.floor([8.0, 8.0, z])), [0.0, 26.0, 26.0]);
    /// ```
    pub fn floor(&self, point: impl Into<DVec3>) -> f64 {
        self.floor_for(None, point.into())
    }

    /// The same, leaving out a sprite's own solids.
    pub(super) fn floor_for(&self, sprite: Option<&Sprite>, point: DVec3) -> f64 {
        if !point.is_finite() {
            return 0.0;
        }
        let area = Rect::new(point.truncate(), point.truncate());
        top_under(&self.colliders(area, sprite, false), point).unwrap_or(0.0)
    }

    /// The opaque solids that touch some ground, apart from those that `walker` is or carries.
    ///
    /// Finding where a grounded solid is takes a floor in turn. So that this ends, a grounded solid stands only on
    /// solids that are not grounded, and the children of grounded sprites count only `as_obstacles`.
    pub(super) fn colliders(&self, area: Rect, walker: Option<&Sprite>, as_obstacles: bool) -> Vec<Collider> {
        let counts = |root: &Sprite, is_child: bool| {
            let is_own = walker.is_some_and(|walker| std::ptr::eq(walker, root));
            let can_be_placed = || !is_child && !walker.is_some_and(|walker| self.is_solid(walker));
            !is_own && (as_obstacles || !root.may_be_grounded() || can_be_placed())
        };
        let mut colliders = Vec::new();
        self.solids_where(area, &counts, &mut |solid| {
            if !solid.is_translucent {
                solid.prism.add_colliders(area, &mut colliders);
            }
        });
        colliders
    }

    /// A sprite's position at a time, on its path and on its floor, from its parent or its layer.
    #[inline]
    pub(crate) fn own_position(&self, sprite: &Sprite, time: f64) -> DVec3 {
        let position = sprite.position_at(time);
        if sprite.may_be_grounded() { self.on_floor(sprite, position, time) } else { position }
    }

    #[inline(never)]
    fn on_floor(&self, sprite: &Sprite, position: DVec3, time: f64) -> DVec3 {
        let last = sprite.path.as_ref().and_then(|path| path.footsteps.floor_before(path.distance_at(time)));
        let floor =
            self.floor_on_layer(sprite, last.map_or(position, |last| position.with_z(last + sprite.body().step)));
        if floor == position.z || self.is_grounded(sprite) { position.with_z(floor) } else { position }
    }

    /// The floor for a sprite under a point, both measured from its layer's offset.
    pub(super) fn floor_on_layer(&self, sprite: &Sprite, point: DVec3) -> f64 {
        let shift = self.layer_shift(sprite.layer);
        self.floor_for(Some(sprite), point + shift) - shift.z
    }

    pub(super) fn is_grounded(&self, sprite: &Sprite) -> bool {
        let layer = self.layer_of(sprite.layer).filter(|layer| sprite.may_be_grounded() && layer.is_in_world());
        layer.is_some_and(|layer| sprite.grounded || self.space_has_solids(layer, sprite.position.truncate()))
    }

    /// Whether the space that a layer is in has a solid. It looks around a point first, since that costs least.
    fn space_has_solids(&self, layer: &Layer, around: DVec2) -> bool {
        let mut layers: Vec<_> = self.iter::<Layer>().map(|(_, layer)| layer).filter(|layer| layer.visible).collect();
        layers.sort_by_key(|layer| (layer.kind == LayerKind::Screen, layer.order));
        let mut spaces = layers.split(|layer| !layer.is_in_space());
        let Some(space) = spaces.find(|space| space.iter().any(|other| std::ptr::eq(*other, layer))) else {
            return false;
        };
        [0.0, 64.0, 512.0, 1e15].into_iter().any(|radius| {
            let (area, mut found) = (Rect::new(around - radius, around + radius), false);
            self.solids_where(area, &|root, _| !root.may_be_grounded(), &mut |solid| {
                found = found
                    || self
                        .layer_of_solid(solid.id)
                        .is_some_and(|its| space.iter().any(|other| std::ptr::eq(*other, its)));
            });
            found
        })
    }

    /// The times that the clock passes through on a long jump to `time`. Floors are known only as they are now, so a
    /// walker or a camera on a moving one has to be played there.
    pub(super) fn replayed_moments(&self, time: f64) -> impl Iterator<Item = f64> + use<> {
        let from = if time < self.time() { 0.0 } else { self.time() };
        let is_needed = time - from > LONGEST_FRAME && self.remembers_floors() && self.has_moving_floors();
        let first = (from.max(time - LONGEST_REPLAY) * REPLAY_RATE).floor() + 1.0;
        let moments =
            (0..(LONGEST_REPLAY * REPLAY_RATE) as u32).map(move |step| (first + f64::from(step)) / REPLAY_RATE);
        moments.take_while(move |moment| is_needed && *moment < time)
    }

    fn remembers_floors(&self) -> bool {
        let is_damped = !self.camera.follow.is_empty() && self.camera.damping != DVec2::ZERO;
        is_damped || self.iter::<Sprite>().any(|(_, sprite)| sprite.path.is_some() && sprite.may_be_grounded())
    }

    fn has_moving_floors(&self) -> bool {
        let is_moved = |track: &Track| match track.subject {
            Subject::Block(_) => true,
            Subject::Layer(id) => self.get(id).is_some_and(Layer::is_in_space),
            Subject::Sprite(id) => self.get(id).is_some_and(|sprite| self.is_solid(sprite)),
            _ => false,
        };
        self.iter::<Track>().any(|(_, track)| is_moved(track))
            || self.iter::<Layer>().any(|(_, layer)| layer.is_in_space() && layer.velocity != DVec2::ZERO)
            || self.iter::<Block>().any(|(_, block)| block.path.is_some() || block.parent.is_some())
            || self.iter::<Sprite>().any(|(_, sprite)| sprite.path.is_some() && self.is_solid(sprite))
    }

    /// Walks each grounded path on to the clock's time, and wakes sleepers whose floor has moved.
    pub(super) fn follow_floors(&mut self) {
        let sent = self.temporary.walkers.iter().filter(|id| self.get(**id).is_some_and(Sprite::may_be_grounded));
        // In a crowd the census may be some frames old, and a walk may be over by the next one.
        for id in self.census.path_walkers.iter().chain(sent).copied().collect::<Vec<_>>() {
            let Some(path) = self.get_mut(id).and_then(|sprite| sprite.path.as_mut()) else { continue };
            let footsteps = std::mem::take(&mut path.footsteps);
            let footsteps = self.walked_on(&self[id], footsteps);
            if let Some((path, footsteps)) = self[id].path.as_mut().zip(footsteps) {
                path.footsteps = footsteps;
            }
        }

        let Sleepers { floors, last_checked } = &self.sleepers;
        let after = (last_checked.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded);
        let due: Vec<_> = floors.range(after).take(CHECKS_PER_ADVANCE).map(|(id, floor)| (*id, *floor)).collect();
        self.sleepers.last_checked = due.get(CHECKS_PER_ADVANCE - 1).map(|(id, _)| *id);
        for (id, floor) in due {
            if (self.own_position(&self[id], self.time()).z - floor).abs() > FLOOR_SLACK / 4.0 {
                self.mark_written(id);
            }
        }
    }

    /// A path's footsteps, continued to the present. Each looks for the floor from `step` above the one before.
    fn walked_on(&self, sprite: &Sprite, mut footsteps: Footsteps) -> Option<Footsteps> {
        let (path, step) = (sprite.path.as_deref()?, sprite.body().step);
        let end = path.distance_at(self.time()).floor();
        let mut floor = footsteps.floor_before(end).filter(|_| footsteps.walked <= end).unwrap_or_else(|| {
            let floor = self.floor_on_layer(sprite, path.position_at(0.0));
            footsteps = Footsteps::default();
            footsteps.record(0.0, floor);
            floor
        });
        let excess = (end - footsteps.walked - MOST_SAMPLES).max(0.0);
        let whole_rounds = (excess / path.round()).floor() * path.round();
        let start = footsteps.walked + whole_rounds.max(excess - 7.0 * MOST_SAMPLES).max(0.0).round();
        for distance in (1..=(end - start).min(8.0 * MOST_SAMPLES) as u32).map(|sample| start + f64::from(sample)) {
            floor = self.floor_on_layer(sprite, path.sample_after(distance).0.with_z(floor + step));
            footsteps.record(distance, floor);
        }
        Some(footsteps)
    }

    /// How far from its `position` a sprite's floor can put it while it sleeps.
    pub(in crate::scene) fn floor_reach(&self, sprite: &Sprite) -> f64 {
        if sprite.may_be_grounded() {
            (self.own_position(sprite, self.time()).z - sprite.position.z).abs() + FLOOR_SLACK
        } else {
            0.0
        }
    }

    /// Notes the floor of a sprite that is going to sleep. One that is grounded on a path cannot.
    pub(in crate::scene) fn note_floor(&mut self, id: Id<Sprite>) -> bool {
        let sprite = &self[id];
        let can_sleep = !(sprite.may_be_grounded() && sprite.path.is_some());
        if can_sleep && sprite.may_be_grounded() {
            self.sleepers.floors.insert(id, self.own_position(sprite, self.time()).z);
        }
        can_sleep
    }

    pub(in crate::scene) fn forget_floor(&mut self, id: Id<Sprite>) {
        self.sleepers.floors.remove(&id);
    }
}
