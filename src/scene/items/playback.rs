//! The clip that a sprite plays, and how far it has got.

use super::clip::Clip;
use super::image::Image;

/// A clip that a sprite plays.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Playback {
    /// The clip's name in the sprite's image.
    pub name: String,
    /// The time of its first frame.
    pub start: f64,
    pub(in crate::scene) mode: Mode,
    /// Added to the seconds played, so that a change of speed does not change them.
    pub(in crate::scene) phase: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::scene) enum Mode {
    /// It repeats as its clip says, and the walk and idle clips take over from it.
    Base,
    /// One pass over the walk and idle clips. Then they, or the base clip kept here, show again.
    Once(Option<Box<Playback>>),
    /// One pass over all others, and then its last frame.
    Hold,
}

impl Playback {
    /// The named clip, from a time on the scene's clock.
    pub fn new(name: impl Into<String>, start: f64) -> Self {
        Self { name: name.into(), start, mode: Mode::Base, phase: 0.0 }
    }

    /// `None` if the image lacks the clip.
    #[inline]
    pub(in crate::scene) fn playing<'a>(&self, image: &'a Image, time: f64, speed: f32) -> Option<Playing<'a>> {
        Some(Playing {
            clip: image.clips.get(&self.name)?,
            elapsed: (time - self.start).max(0.0) * f64::from(speed) + self.phase,
            is_one_pass: !matches!(self.mode, Mode::Base),
        })
    }

    /// Keeps the frame shown at `time` when the speed drops by `slowdown`.
    pub(in crate::scene) fn compensate(&mut self, time: f64, slowdown: f64) {
        self.phase += (time - self.start).max(0.0) * slowdown;
        if let Mode::Once(Some(base)) = &mut self.mode {
            base.compensate(time, slowdown);
        }
    }
}

/// A clip, and how far it has got.
#[derive(Clone, Copy)]
pub(in crate::scene) struct Playing<'a> {
    pub(in crate::scene) clip: &'a Clip,
    pub(in crate::scene) elapsed: f64,
    /// Whether it stops at its end even if the clip loops.
    pub(in crate::scene) is_one_pass: bool,
}

impl Playing<'_> {
    #[inline]
    pub(in crate::scene) fn frame(self) -> u32 {
        if self.is_one_pass { self.clip.frame_in_first_pass(self.elapsed) } else { self.clip.frame_at(self.elapsed) }
    }

    /// Whether what the sprite shows can still change. A single pass may hand over to another clip.
    pub(in crate::scene) fn is_running(self) -> bool {
        !self.has_ended() && (self.is_one_pass || self.clip.is_running(self.elapsed))
    }

    pub(in crate::scene) fn has_ended(self) -> bool {
        (self.is_one_pass || !self.clip.loops()) && self.clip.is_first_pass_over(self.elapsed)
    }
}
