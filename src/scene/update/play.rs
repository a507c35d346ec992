//! Starts, times and queries the clips of sprites.

use crate::scene::items::playback::{Mode, Playback, Playing};
use crate::scene::items::sprite::Sprite;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;

/// Why a clip was not played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The handle finds no sprite.
    #[error("the sprite was removed, or belongs to another scene")]
    NoSuchSprite,
    /// The sprite has no image, or its image lacks the clip.
    #[error(
        "the sprite has no clip named `{name}`: {}",
        nearest.as_ref().map_or("it has no clips".to_owned(), |nearest| format!("did you mean `{nearest}`?"))
    )]
    NoSuchClip {
        /// The name asked for.
        name: String,
        /// The most similar name that the image has.
        nearest: Option<String>,
    },
}

impl Scene {
    /// Starts one of the clips of a sprite's image now, unless the sprite is already playing it.
    ///
    /// The sprite's [`Walk`](crate::Walk) takes over from it. A clip from [`play_once`](Self::play_once)
    /// finishes first. It fails, and changes nothing, if there is no such sprite or clip.
    pub fn play(&mut self, sprite: Id<Sprite>, clip: &str) -> Result<(), PlayError> {
        let new = self.playback(sprite, clip)?;
        let current = &self[sprite];
        let base = current.base_clip().filter(|base| base.name == clip && !self.has_ended(current, base));
        let is_interrupted = current.clip.as_ref().is_some_and(|top| matches!(top.mode, Mode::Once(_)));
        if base.is_some() && !is_interrupted {
            return Ok(());
        }
        let base = Some(Box::new(base.cloned().unwrap_or(new)));
        let waits = is_interrupted && !self.clip_ended(sprite);
        match &mut self[sprite].clip {
            Some(top) if waits => top.mode = Mode::Once(base),
            top => *top = base,
        }
        Ok(())
    }

    /// Plays a clip through once, even while the sprite walks, and then goes back to what it showed: an attack.
    ///
    /// A call while that clip is under way changes nothing. It fails if there is no such sprite or clip.
    pub fn play_once(&mut self, sprite: Id<Sprite>, clip: &str) -> Result<(), PlayError> {
        let new = self.playback(sprite, clip)?;
        let current = &self[sprite];
        let is_same = current.clip.as_ref().is_some_and(|top| top.name == clip && matches!(top.mode, Mode::Once(_)));
        if !is_same || self.clip_ended(sprite) {
            let mode = Mode::Once(current.base_clip().cloned().map(Box::new));
            self[sprite].clip = Some(Box::new(Playback { mode, ..new }));
        }
        Ok(())
    }

    /// Plays a clip through once, even while the sprite walks, and stays on its last frame: a death, an opened chest.
    ///
    /// It holds until another clip is played, and calling this again does not restart it. It fails
    /// if there is no such sprite or clip.
    pub fn play_and_hold(&mut self, sprite: Id<Sprite>, clip: &str) -> Result<(), PlayError> {
        let new = self.playback(sprite, clip)?;
        if !self[sprite].clip.as_ref().is_some_and(|top| top.name == clip && top.mode == Mode::Hold) {
            self[sprite].clip = Some(Box::new(Playback { mode: Mode::Hold, ..new }));
        }
        Ok(())
    }

    /// Whether the sprite's clip has run to its end. One that loops, and was started by
    /// [`play`](Self::play), never has.
    pub fn clip_ended(&self, sprite: Id<Sprite>) -> bool {
        self.get(sprite).is_some_and(|sprite| sprite.clip.as_ref().is_some_and(|clip| self.has_ended(sprite, clip)))
    }

    /// The number of the frame of its image that a sprite shows now, to the scene's camera. `None` without the sprite or its image.
    pub fn frame(&self, sprite: Id<Sprite>) -> Option<u32> {
        let sprite = self.get(sprite)?;
        Some(sprite.frame_at(self.get(sprite.image?)?, self.time_of(sprite), self.yaw_of(sprite)))
    }

    /// Makes all of a sprite's clips run at a multiple of their own rate, from the frame that shows now.
    ///
    /// 0 holds the frame. A speed that is negative or not finite counts as 0.
    pub fn set_clip_speed(&mut self, sprite: Id<Sprite>, speed: impl Into<f64>) {
        let speed = speed.into() as f32;
        let speed = if speed.is_finite() { speed.max(0.0) } else { 0.0 };
        let Some(current) = self.get(sprite).filter(|current| current.clip_speed != speed) else { return };
        let (time, slowdown) = (self.time_of(current), f64::from(current.clip_speed) - f64::from(speed));
        let sprite = &mut self[sprite];
        sprite.clip_speed = speed;
        if let Some(playback) = &mut sprite.clip {
            playback.compensate(time, slowdown);
        }
        if let Some(walk) = &mut sprite.walk {
            walk.phase += time * slowdown;
        }
    }

    /// The clip from now on, if the sprite's image has it.
    fn playback(&self, sprite: Id<Sprite>, clip: &str) -> Result<Playback, PlayError> {
        let sprite = self.get(sprite).ok_or(PlayError::NoSuchSprite)?;
        let clips = sprite.image.and_then(|image| self.get(image)).map(|image| &image.clips);
        if clips.is_some_and(|clips| clips.contains_key(clip)) {
            return Ok(Playback::new(clip, self.time_of(sprite)));
        }
        let names = clips.into_iter().flat_map(|clips| clips.keys());
        let nearest = names.min_by_key(|name| (strsim::damerau_levenshtein(clip, name), *name)).cloned();
        Err(PlayError::NoSuchClip { name: clip.to_owned(), nearest })
    }

    fn has_ended(&self, sprite: &Sprite, playback: &Playback) -> bool {
        let playing = || playback.playing(self.get(sprite.image?)?, self.time_of(sprite), sprite.clip_speed);
        playing().is_some_and(Playing::has_ended)
    }
}
