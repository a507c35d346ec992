//! Animations: which frame shows at a time.

use std::sync::Arc;

/// What happens at the end of a clip or a path.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Repeat {
    /// It starts again.
    #[default]
    Loop,
    /// It stays at its end.
    Once,
    /// It runs back to its start, without doubling either end.
    PingPong,
}

/// Seconds added before a time is compared with a boundary. 0.3 is not exact in binary, and must still
/// reach the frame that starts at 0.3.
pub(in crate::scene) const EARLY: f64 = 1e-9;

/// An animation: frames of an [`Image`](crate::Image), each with its duration.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// Each frame, and the time at which it ends.
    steps: Arc<[(u32, f64)]>,
    loops: bool,
}

impl Clip {
    /// Frames of equal length, `fps` to the second.
    pub fn new(frames: impl IntoIterator<Item = u32>, fps: f64, repeat: Repeat) -> Self {
        Self::timed(frames.into_iter().map(|frame| (frame, 1.0 / fps)), repeat)
    }

    /// Frames that each have their own duration in seconds. One that is negative or not finite
    /// counts as zero.
    pub fn timed(frames: impl IntoIterator<Item = (u32, f64)>, repeat: Repeat) -> Self {
        let mut steps: Vec<_> = frames.into_iter().collect();
        if repeat == Repeat::PingPong && steps.len() > 2 {
            let back: Vec<_> = steps[1..steps.len() - 1].iter().rev().copied().collect();
            steps.extend(back);
        }
        let mut end = 0.0;
        for (_, seconds) in &mut steps {
            end += if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
            *seconds = end;
        }
        Self { steps: steps.into(), loops: repeat != Repeat::Once }
    }

    /// Seconds from its start until it ends or starts again.
    pub fn duration(&self) -> f64 {
        self.steps.last().map_or(0.0, |(_, end)| *end)
    }

    /// The frame shown this long after the start. Before the start, that is the first frame.
    pub fn frame_at(&self, seconds: f64) -> u32 {
        let time = seconds.max(0.0) + EARLY;
        self.frame_ending_after(if self.loops { time % self.duration() } else { time })
    }

    /// As `frame_at`, as though it did not loop.
    pub(in crate::scene) fn frame_in_first_pass(&self, seconds: f64) -> u32 {
        self.frame_ending_after(seconds.max(0.0) + EARLY)
    }

    fn frame_ending_after(&self, time: f64) -> u32 {
        let step = self.steps.partition_point(|(_, end)| *end <= time);
        self.steps.get(step).or(self.steps.last()).map_or(0, |(frame, _)| *frame)
    }

    pub(in crate::scene) fn frames(&self) -> impl Iterator<Item = u32> {
        self.steps.iter().map(|(frame, _)| *frame)
    }

    pub(in crate::scene) fn loops(&self) -> bool {
        self.loops
    }

    pub(in crate::scene) fn is_first_pass_over(&self, seconds: f64) -> bool {
        seconds + EARLY >= self.duration()
    }

    /// Whether the frame shown can still change after this time.
    pub(crate) fn is_running(&self, seconds: f64) -> bool {
        self.steps.len() > 1 && (self.loops || !self.is_first_pass_over(seconds))
    }
}
