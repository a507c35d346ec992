//! When each frame is drawn, and how long it is shown.
//!
//! Each frame's start time is rounded, not its delay, so rounding errors do not accumulate.

use crate::failure::Failure;

const MAX_FRAMES: usize = 100_000;
/// In hundredths of a second. Players stretch any shorter delay.
const SHORTEST_GIF_DELAY: u64 = 2;
/// In milliseconds. Browsers stretch a delay of 10 or less to 100.
const SHORTEST_PNG_DELAY: u64 = 11;

#[derive(Clone, Copy, Debug)]
pub struct Timeline {
    start: f64,
    fps: f64,
    frames: usize,
}

impl Timeline {
    /// With no duration, it has one frame.
    pub fn new(start: f64, duration: Option<f64>, fps: f64) -> Result<Self, Failure> {
        // In floating point 0.28 x 25 is just over 7, which must not round up to 8.
        let frames = (duration.unwrap_or(0.0) * fps * (1.0 - 1e-12)).ceil().max(1.0);
        if frames > MAX_FRAMES as f64 {
            let longest = MAX_FRAMES as f64 / fps;
            return Err(Failure::WrongCall(format!(
                "--duration is too long: the limit is {MAX_FRAMES} frames, about {longest:.0} seconds at {fps} fps"
            )));
        }
        Ok(Self { start, fps, frames: frames as usize })
    }

    pub fn frames(self) -> usize {
        self.frames
    }

    pub fn time(self, frame: usize) -> f64 {
        self.start + frame as f64 / self.fps
    }

    /// When a frame starts, in whole ticks from the first.
    fn tick(self, frame: usize, ticks_per_second: f64) -> u64 {
        (frame as f64 * ticks_per_second / self.fps).round() as u64
    }

    /// The frames that an animated PNG can show, each with its delay in seconds as a fraction.
    pub fn png_frames(self) -> impl Iterator<Item = (usize, (u16, u16))> {
        let exact = self.fps.fract() == 0.0 && self.fps * SHORTEST_PNG_DELAY as f64 <= 1000.0;
        let frames = self.resample(1000.0, SHORTEST_PNG_DELAY);
        frames.map(move |(frame, delay)| (frame, if exact { (1, self.fps as u16) } else { (delay, 1000) }))
    }

    /// The frames that a GIF can show, each with its delay in hundredths of a second.
    pub fn gif_frames(self) -> impl Iterator<Item = (usize, u16)> {
        self.resample(100.0, SHORTEST_GIF_DELAY)
    }

    /// Frames with their delays in ticks. Frames are dropped where a delay would be under `shortest`.
    fn resample(self, ticks_per_second: f64, shortest: u64) -> impl Iterator<Item = (usize, u16)> {
        let end = self.tick(self.frames, ticks_per_second).max(shortest);
        let shown = Self { fps: self.fps.min(ticks_per_second / shortest as f64), ..self };
        let count = self.frames.min((end / shortest) as usize);
        (0..count).map(move |slot| {
            let until = if slot + 1 == count { end } else { shown.tick(slot + 1, ticks_per_second) };
            (shown.tick(slot, self.fps) as usize, (until - shown.tick(slot, ticks_per_second)) as u16)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_frame_count_is_that_of_exact_arithmetic() {
        for fps in [1, 10, 24, 25, 30, 50, 60, 100, 144] {
            for hundredths in 1..2000_usize {
                let timeline = Timeline::new(0.0, Some(hundredths as f64 / 100.0), fps as f64).unwrap();
                assert_eq!(timeline.frames(), (hundredths * fps).div_ceil(100), "{hundredths} cs at {fps} fps");
            }
        }
    }

    #[test]
    fn delays_add_up_to_the_true_time() {
        for fps in
            [0.1, 1.0, 7.0, 12.5, 29.97, 30.0, 49.9, 50.0, 50.1, 60.0, 90.0, 90.5, 91.0, 100.0, 144.0, 999.5, 1000.0]
        {
            for duration in [0.02, 0.03, 0.1, 0.99, 2.0, 61.7] {
                let timeline = Timeline::new(0.0, Some(duration), fps).unwrap();
                let length = timeline.frames() as f64 / fps;

                let mut clock = 0.0;
                for (frame, (over, under)) in timeline.png_frames() {
                    let delay = f64::from(over) / f64::from(under);
                    assert!(delay >= 0.011 && frame < timeline.frames(), "{duration} s at {fps} fps");
                    assert!((timeline.time(frame) - clock).abs() < 0.0061);
                    clock += delay;
                }
                assert!((clock - length).abs() < 0.00051, "{duration} s at {fps} fps");
                assert!(fps > 90.0 || timeline.png_frames().count() == timeline.frames());

                let gif: Vec<_> = timeline.gif_frames().collect();
                let mut clock = 0.0;
                for &(frame, delay) in &gif {
                    assert!(delay >= 2 && frame < timeline.frames(), "{duration} s at {fps} fps");
                    assert!((timeline.time(frame) - clock).abs() < 0.0101);
                    clock += f64::from(delay) / 100.0;
                }
                assert!((clock - length).abs() < 0.0051, "{duration} s at {fps} fps");
                assert!(fps > 50.0 || gif.len() == timeline.frames());
            }
        }
    }
}
