use glam::DVec2;

use super::{Scene, Sprite};

impl Scene {
    /// Whether the picture can change as the clock runs on, if nothing is edited.
    ///
    /// An app can stop drawing while this is `false`. It looks at every item.
    pub fn is_animated(&self) -> bool {
        let time = self.time();
        let sprite_moves = |sprite: &Sprite| {
            let clip = sprite.image.and_then(|id| sprite.playing(self.get(id)?, time));
            sprite.spin != 0.0
                || sprite.path.as_ref().is_some_and(|path| path.is_running(time))
                || clip.is_some_and(|playing| playing.clip.is_running(playing.elapsed))
        };
        self.is_camera_moving()
            || self.iter::<super::Layer>().any(|(_, layer)| layer.velocity != DVec2::ZERO)
            || self.iter::<super::Map>().any(|(_, map)| map.tileset.is_animated())
            || self.iter::<super::Tilemap>().any(|(_, tilemap)| tilemap.grid.is_animated())
            || self.iter().any(|(_, sprite)| sprite_moves(sprite))
    }
}
