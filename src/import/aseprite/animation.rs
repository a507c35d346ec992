//! What files and sheets have in common: frames, and tags that become clips.

use serde::Deserialize;

use crate::import::budget::Budget;
use crate::import::fault::Warnings;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Clip, Guides, Image, Repeat};

/// A frame and its end time, twice for a ping-pong.
const BYTES_PER_STEP: u64 = 32;

pub(in crate::import) struct Animation {
    /// At least one.
    pub(in crate::import) frames: Vec<Cel>,
    pub(in crate::import) milliseconds: Vec<f64>,
    pub(in crate::import) tags: Vec<Tag>,
    /// One for each frame.
    pub(in crate::import) guides: Vec<Guides>,
}

pub(in crate::import) struct Tag {
    pub(in crate::import) name: String,
    pub(in crate::import) from: u32,
    pub(in crate::import) to: u32,
    pub(in crate::import) direction: Direction,
    /// How many passes it plays, each way of a ping-pong being one. Zero is without end.
    pub(in crate::import) repeat: u16,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(in crate::import) enum Direction {
    #[default]
    Forward,
    Reverse,
    #[serde(rename = "pingpong")]
    PingPong,
    #[serde(rename = "pingpong_reverse")]
    PingPongReverse,
    #[serde(other)]
    Unknown,
}

impl Animation {
    pub(in crate::import) fn into_image(self, budget: &mut Budget, warnings: &mut Warnings) -> Result<Image, String> {
        let Self { frames, milliseconds, tags, guides } = self;
        let last = frames.len() as u32 - 1;
        let steps = tags.iter().map(|tag| tag.most_steps(last)).fold(0, u64::saturating_add);
        if steps > IMAGE_FRAMES {
            return Err(format!("its tags and their repeats come to {steps} frames, and the limit is {IMAGE_FRAMES}"));
        }
        budget.keep(BYTES_PER_STEP * (steps + frames.len() as u64))?;

        let timed = |frame: u32| (frame, milliseconds[frame as usize] / 1000.0);
        let mut image = Image::from_cels(frames);
        image.timeline = (last > 0).then(|| Clip::timed((0..=last).map(timed), Repeat::Loop));
        image.set_guides(guides);
        for (number, tag) in tags.iter().enumerate() {
            let mut name = tag.name.clone();
            if tag.to > last || tag.from > tag.to {
                warnings.insert(format!(
                    "tag `{name}` runs from frame {} to {}, and the frames are 0 to {last}",
                    tag.from, tag.to
                ));
            }
            if tag.direction == Direction::Unknown {
                warnings.insert(format!("tag `{name}` has an unknown direction, and plays forwards"));
            }
            while image.clips.contains_key(&name) {
                name = format!("{name}#{number}");
                warnings.insert(format!("several tags are called `{}`, so a later one is the clip `{name}`", tag.name));
            }
            let (frames, repeat) = tag.play(last);
            if !frames.is_empty() {
                image.clips.insert(name, Clip::timed(frames.into_iter().map(timed), repeat));
            }
        }
        Ok(image)
    }
}

impl Tag {
    fn most_steps(&self, last: u32) -> u64 {
        u64::from((self.to.min(last) + 1).saturating_sub(self.from)) * u64::from(self.repeat.max(1))
    }

    /// Those of its frames that exist, in the order in which they play.
    fn play(&self, last: u32) -> (Vec<u32>, Repeat) {
        let mut pass: Vec<u32> = (self.from..=self.to.min(last)).collect();
        if matches!(self.direction, Direction::Reverse | Direction::PingPongReverse) {
            pass.reverse();
        }
        let bounces = matches!(self.direction, Direction::PingPong | Direction::PingPongReverse) && pass.len() > 1;
        match (self.repeat, bounces) {
            (0, false) => (pass, Repeat::Loop),
            (0, true) => (pass, Repeat::PingPong),
            (passes, false) => (pass.repeat(passes.into()), Repeat::Once),
            (passes, true) => {
                let mut frames = pass.clone();
                for _ in 1..passes {
                    pass.reverse();
                    frames.extend(&pass[1..]);
                }
                (frames, Repeat::Once)
            }
        }
    }
}
