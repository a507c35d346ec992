//! Walks a sprite along a route that a game gives it, and leaves it at the end.

use glam::DVec3;

use crate::scene::{Id, Path, Repeat, Scene, Sprite};

impl Scene {
    /// Walks a sprite from where it is now through some points, at `speed` units a second, in place of any `path` that
    /// it has. At the end the path goes, and `position` and `direction` are as the walk left them.
    ///
    /// A `grounded` sprite goes by the floor, so it climbs stairs and keeps to its side of a bridge, whatever z the
    /// points have. A point that is not finite is left out, and unless `speed` is above 0 the sprite stops where it is.
    ///
    /// ```
    /// use pixloom::{Scene, Sprite, glam::dvec3};
    ///
    /// let mut scene = Scene::new();
    /// let hero = scene.add(Sprite::default());
    /// scene.walk(hero, [[30.0, 0.0, 0.0], [30.0, -30.0, 0.0]], 60.0);
    /// scene.advance(1.5);
    /// assert!(scene.walk_ended(hero));
    /// assert_eq!((scene[hero].position, scene[hero].direction), (dvec3(30.0, -30.0, 0.0), 270.0));
    /// ```
    pub fn walk(&mut self, sprite: Id<Sprite>, points: impl IntoIterator<Item = impl Into<DVec3>>, speed: f64) {
        self.leave_path(sprite);
        let Some(walker) = self.get(sprite).filter(|_| speed > 0.0) else { return };
        let (now, is_grounded) = (self.time_of(walker), self.is_grounded(walker));
        let start = self.own_position(walker, now);
        let points = points.into_iter().map(Into::into).filter(|point: &DVec3| point.is_finite());
        let points = points.map(|point| if is_grounded { point.with_z(start.z) } else { point });
        let mut path = Path::new([start].into_iter().chain(points), speed.min(f64::MAX), Repeat::Once);
        path.begun = Some(now);
        self[sprite].path = Some(Box::new(path));
        if !self.temporary.walkers.contains(&sprite) {
            self.temporary.walkers.push(sprite);
        }
    }

    /// Whether a sprite has reached the end of its [`walk`](Self::walk) or its `path`, has none, or is gone.
    pub fn walk_ended(&self, sprite: Id<Sprite>) -> bool {
        self.get(sprite).is_none_or(|it| it.path.as_ref().is_none_or(|path| !path.is_running(self.time_of(it))))
    }

    pub(super) fn finish_walks(&mut self) {
        for id in std::mem::take(&mut self.temporary.walkers) {
            // A game may have put a path of its own in the walk's place.
            if self.get(id).and_then(|sprite| sprite.path.as_ref()?.begun).is_none() {
                continue;
            }
            if self.walk_ended(id) { self.leave_path(id) } else { self.temporary.walkers.push(id) }
        }
    }

    /// Removes a sprite's path, and keeps the place and the direction that it had on it.
    fn leave_path(&mut self, id: Id<Sprite>) {
        let Some(sprite) = self.get(id).filter(|sprite| sprite.path.is_some()) else { return };
        let now = self.time_of(sprite);
        let (position, direction) = (self.own_position(sprite, now), sprite.direction_at(now));
        let sprite = &mut self[id];
        (sprite.position, sprite.path) = (position, None);
        sprite.face(direction);
        sprite.walk.iter_mut().for_each(|walk| walk.is_moving = false);
    }
}
