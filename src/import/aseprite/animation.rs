//! What files and sheets have in common: frames, tags that become clips, and slices that give defaults.

use glam::{I64Vec2, IVec2, UVec2};
use serde::Deserialize;

use crate::import::budget::Budget;
use crate::import::fault::Warnings;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Clip, Image, Pivot, Repeat};

/// A frame and its end time, twice for a ping-pong.
const BYTES_PER_STEP: u64 = 32;

pub(in crate::import) struct Animation {
    /// At least one.
    pub(in crate::import) frames: Vec<Cel>,
    pub(in crate::import) milliseconds: Vec<f64>,
    pub(in crate::import) tags: Vec<Tag>,
    pub(in crate::import) slices: Vec<Slice>,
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

pub(in crate::import) struct Slice {
    pub(in crate::import) name: String,
    /// One for each frame at which it changes.
    pub(in crate::import) keys: Vec<SliceKey>,
}

/// The centre and the pivot count from the origin of the bounds.
pub(in crate::import) struct SliceKey {
    pub(in crate::import) bounds: Bounds,
    pub(in crate::import) center: Option<Bounds>,
    pub(in crate::import) pivot: Option<IVec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::import) struct Bounds {
    pub(in crate::import) origin: IVec2,
    pub(in crate::import) size: UVec2,
}

impl Animation {
    pub(in crate::import) fn into_image(self, budget: &mut Budget, warnings: &mut Warnings) -> Result<Image, String> {
        let Self { frames, milliseconds, tags, slices } = self;
        let (size, last) = (frames[0].size, frames.len() as u32 - 1);
        let steps = tags.iter().map(|tag| tag.most_steps(last)).fold(0, u64::saturating_add);
        if steps > IMAGE_FRAMES {
            return Err(format!("its tags and their repeats come to {steps} frames, and the limit is {IMAGE_FRAMES}"));
        }
        budget.keep(BYTES_PER_STEP * (steps + frames.len() as u64))?;

        let timed = |frame: u32| (frame, milliseconds[frame as usize] / 1000.0);
        let mut image = Image::from_cels(frames);
        image.timeline = (last > 0).then(|| Clip::timed((0..=last).map(timed), Repeat::Loop));
        image.pivot = pivot(&slices, size, warnings);
        image.slices = nine_patch(&slices, size, warnings);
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

impl Slice {
    /// Its keys, less those that hide it.
    fn shown(&self) -> impl Iterator<Item = &SliceKey> {
        self.keys.iter().filter(|key| key.bounds.size.min_element() > 0)
    }

    fn covers(&self, frame: UVec2) -> bool {
        self.shown().next().is_some_and(|key| key.bounds == Bounds { origin: IVec2::ZERO, size: frame })
    }

    /// Its pivot at each key, from the frame's corner.
    fn pivots(&self) -> impl Iterator<Item = IVec2> {
        self.shown().filter_map(|key| Some(key.bounds.origin.saturating_add(key.pivot?)))
    }

    /// The corners of its nine-patch centre, from the frame's corner.
    fn center(&self) -> Option<(I64Vec2, I64Vec2)> {
        let key = self.shown().next()?;
        let start = key.bounds.origin.as_i64vec2() + key.center?.origin.as_i64vec2();
        Some((start, start + key.center?.size.as_i64vec2()))
    }
}

/// Several slices usually mark parts, such as hands and hit boxes, whose pivots are not the image's.
fn pivot(slices: &[Slice], frame: UVec2, warnings: &mut Warnings) -> Option<Pivot> {
    let candidates = || slices.iter().filter(|slice| slice.pivots().next().is_some());
    let first = candidates().next()?;
    let named = candidates().find(|slice| slice.name.eq_ignore_ascii_case("pivot"));
    let Some(slice) = named.or(candidates().find(|slice| slice.covers(frame))).or((slices.len() == 1).then_some(first))
    else {
        warnings.insert(format!(
            "the pivot of slice `{}` is not the image's, because there are several slices; call one `pivot` to use it",
            first.name
        ));
        return None;
    };
    let pivot = slice.pivots().next()?;
    if slice.pivots().any(|later| later != pivot) {
        warnings
            .insert(format!("the pivot of slice `{}` moves, and its first place is used for all frames", slice.name));
    }
    Some(Pivot::Pixels(pivot))
}

/// The edges around a nine-patch centre, out to those of the frame.
fn nine_patch(slices: &[Slice], frame: UVec2, warnings: &mut Warnings) -> Option<[u32; 4]> {
    let candidates: Vec<&Slice> = slices.iter().filter(|slice| slice.center().is_some()).collect();
    let slice = match candidates.iter().find(|slice| slice.covers(frame)) {
        Some(slice) => slice,
        None if candidates.len() > 1 => {
            warnings.insert("several slices are nine-patches and none covers the frame, so none is used".into());
            return None;
        }
        None => candidates.first()?,
    };
    let (start, end) = slice.center()?;
    let (Ok(before), Ok(after)) = (UVec2::try_from(start), UVec2::try_from(frame.as_i64vec2() - end)) else {
        warnings.insert(format!("the nine-patch of slice `{}` is not used: its centre leaves the frame", slice.name));
        return None;
    };
    Some([before.x, before.y, after.x, after.y])
}
