//! Walks a sprite as a player's keys or stick say.

use glam::DVec2;

use crate::scene::{Control, Id, Keys, Scene, Sprite};

impl Scene {
    /// Walks a sprite for some seconds in a direction on screen, at the speed of its `control`: x is right and y is
    /// down, however the camera is turned.
    ///
    /// A direction longer than 1 counts as 1, so a diagonal is no faster. Call it in every frame, with zero to stand.
    ///
    /// ```
    /// use pixloom::{Scene, Sprite, glam::DVec3};
    ///
    /// let mut scene = Scene::new();
    /// let hero = scene.add(Sprite::default());
    /// scene.camera.yaw = 90.0;
    /// scene.steer(hero, [0.0, -1.0], 0.5);
    /// assert_eq!((scene[hero].position, scene[hero].direction), (DVec3::X * 30.0, 0.0));
    /// ```
    pub fn steer(&mut self, sprite: Id<Sprite>, on_screen: impl Into<DVec2>, seconds: f64) {
        let (Some(walker), on_screen) = (self.get(sprite), on_screen.into().clamp_length_max(1.0)) else { return };
        let speed = walker.control.unwrap_or(Control::new(Keys::Arrows)).speed;
        let heading = if self.yaw_of(walker) == 0.0 { on_screen } else { self.camera.ground_direction(on_screen) };
        let offset = heading * f64::from(speed) * seconds;
        // A step of no length would end the walk clip while a key is held.
        if offset.is_finite() && (seconds > 0.0 || heading == DVec2::ZERO) {
            self[sprite].step(offset);
        }
    }

    /// The way that a sprite faces now, in degrees clockwise from east: along its path, or else its `direction`.
    pub fn direction(&self, sprite: Id<Sprite>) -> Option<f64> {
        self.get(sprite).map(|sprite| sprite.direction_at(self.time_of(sprite)).into())
    }

    /// The yaw with which the scene's own camera sees a sprite.
    pub(in crate::scene) fn yaw_of(&self, sprite: &Sprite) -> f64 {
        self.inherited_layer(sprite.layer, sprite.parent).map_or(0.0, |layer| self.pixel_grid().yaw_on(layer))
    }
}
