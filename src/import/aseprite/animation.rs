//! What files and sheets have in common: frames, tags that become clips, and slices that give defaults.

use glam::{I64Vec2, IVec2, UVec2};
use serde::Deserialize;

use super::Warnings;
use crate::limits::IMAGE_FRAMES;
use crate::scene::{Cel, Clip, Image, Pivot, Repeat};

pub(super) struct Animation {
    /// At least one.
    pub(super) frames: Vec<Cel>,
    pub(super) milliseconds: Vec<f64>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<Slice>,
}

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) direction: Direction,
    /// How many passes it plays, each way of a ping-pong being one. Zero is without end.
    pub(super) repeat: u16,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Direction {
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

pub(super) struct Slice {
    pub(super) name: String,
    /// One for each frame at which it changes.
    pub(super) keys: Vec<SliceKey>,
}

/// The centre and the pivot count from the origin of the bounds.
pub(super) struct SliceKey {
    pub(super) bounds: Bounds,
    pub(super) center: Option<Bounds>,
    pub(super) pivot: Option<IVec2>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Bounds {
    pub(super) origin: IVec2,
    pub(super) size: UVec2,
}

impl Animation {
    pub(super) fn into_image(self, warnings: &mut Warnings) -> Result<Image, String> {
        let Self { frames, milliseconds, tags, slices } = self;
        let (size, last) = (frames[0].size, frames.len() as u32 - 1);
        let steps = tags.iter().map(|tag| tag.most_steps(last)).fold(0, u64::saturating_add);
        if steps > IMAGE_FRAMES {
            return Err(format!("its tags and their repeats come to {steps} frames, and the limit is {IMAGE_FRAMES}"));
        }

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
