//! What chooses a sprite's frame: the clip that it plays, and its clips for walking and standing.

use glam::DVec2;

use super::clip::Clip;
use super::image::Image;
use super::path::Path;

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

/// The clips that a sprite shows while its path or [`Sprite::step`](crate::Sprite::step) moves it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Walk {
    /// Going north.
    pub up: Option<String>,
    /// Going south.
    pub down: Option<String>,
    /// Going west.
    pub left: Option<String>,
    /// Going east.
    pub right: Option<String>,
    /// Clips for standing still afterwards.
    pub idle: Option<Idle>,
    pub(crate) heading: DVec2,
    /// As a [`Playback`]'s.
    pub(crate) phase: f64,
}

impl Walk {
    /// A clip for each direction, by its name in the sprite's image.
    pub fn new(up: &str, down: &str, left: &str, right: &str) -> Self {
        let [up, down, left, right] = [up, down, left, right].map(|name| Some(name.to_owned()));
        Self { up, down, left, right, ..Self::default() }
    }

    /// The clip for the way it is going or, at rest, for the way it last went.
    pub(in crate::scene) fn playing<'a>(
        &self,
        image: &'a Image,
        path: Option<&Path>,
        time: f64,
        speed: f32,
    ) -> Option<Playing<'a>> {
        let heading = path.map_or(self.heading, |path| path.sample(time).1.truncate());
        let name = match &self.idle {
            Some(idle) if heading == DVec2::ZERO => {
                let facing = path.and_then(|path| path.final_heading(time)).unwrap_or(idle.facing);
                clip_towards(facing, [&idle.up, &idle.down, &idle.left, &idle.right])
            }
            _ => clip_towards(heading, [&self.up, &self.down, &self.left, &self.right]),
        };
        Some(Playing {
            clip: image.clips.get(name?)?,
            elapsed: time * f64::from(speed) + self.phase,
            is_one_pass: false,
        })
    }

    /// The name of every clip that it can show.
    pub(in crate::scene) fn clips(&self) -> impl Iterator<Item = &String> {
        let idle = self.idle.iter().flat_map(|idle| [&idle.up, &idle.down, &idle.left, &idle.right]);
        [&self.up, &self.down, &self.left, &self.right].into_iter().chain(idle).flatten()
    }
}

/// The clips that a sprite shows while it stands still, by the way it last walked.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Idle {
    /// Facing north.
    pub up: Option<String>,
    /// Facing south.
    pub down: Option<String>,
    /// Facing west.
    pub left: Option<String>,
    /// Facing east.
    pub right: Option<String>,
    /// Its last step that was not zero. While this is zero, the sprite shows its own `clip` or `frame`.
    pub facing: DVec2,
}

impl Idle {
    /// A clip for each direction, by its name in the sprite's image.
    pub fn new(up: &str, down: &str, left: &str, right: &str) -> Self {
        let [up, down, left, right] = [up, down, left, right].map(|name| Some(name.to_owned()));
        Self { up, down, left, right, facing: DVec2::ZERO }
    }
}

/// The clip for the heading's longer axis or, if there is none, for its other axis.
fn clip_towards(heading: DVec2, [up, down, left, right]: [&Option<String>; 4]) -> Option<&str> {
    let across = if heading.x < 0.0 { left } else { right }.as_deref().filter(|_| heading.x != 0.0);
    let along = if heading.y < 0.0 { up } else { down }.as_deref().filter(|_| heading.y != 0.0);
    // A little bias keeps an exact diagonal from flickering between two clips.
    if heading.x.abs() * 1.01 >= heading.y.abs() { across.or(along) } else { along.or(across) }
}
