//! Moves a scene's clocks on, and removes the items whose time is up.

use std::sync::atomic::Ordering;

use crate::scene::items::emitter::Emitter;
use crate::scene::items::primitive::Primitive;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;

/// Advances after which a debug shape goes even if no frame was planned, as in a minimised window.
const DEBUG_ADVANCES: u32 = 16;

impl Scene {
    /// Moves the clock on. Call it once a frame, after moving sprites and before planning.
    ///
    /// A step that is negative or not finite counts as zero.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        if self.paused {
            self.set_clocks(self.time, self.time_paused + seconds);
        } else {
            self.set_time(self.time + seconds);
        }
    }

    /// Moves the clock to a time, paused or not. Going back replays the camera's damping from zero,
    /// and a time that is not finite is ignored.
    pub fn set_time(&mut self, time: f64) {
        self.set_clocks(time, self.time_paused);
    }

    fn set_clocks(&mut self, time: f64, time_paused: f64) {
        if !(time + time_paused).is_finite() {
            return;
        }
        let (time_before, screen_time_before) = (self.time, self.screen_time());
        self.advance_cameras(time);
        (self.time, self.time_paused) = (time, time_paused);
        self.remove_finished_bursts();
        self.temporary.debug_age += 1;
        self.remove_shown_debug_shapes();
        self.record_trails(time_before, screen_time_before);
        self.items.sweep_if_due();
    }

    /// Throws `count` particles now, and removes the emitter once the last has died.
    ///
    /// This replaces the emitter's `burst`, `rate` and `start`. Without a `seed`, each burst differs.
    pub fn burst(&mut self, emitter: Emitter, count: u32) -> Id<Emitter> {
        self.temporary.burst_count = self.temporary.burst_count.wrapping_add(1);
        let start = self.emitter_time(&emitter).unwrap_or(self.time);
        let seed = emitter.seed.or(Some(self.temporary.burst_count));
        let id = self.add(Emitter { burst: count, rate: 0.0, start, seed, ..emitter });
        self.temporary.bursts.push(id);
        id
    }

    fn remove_finished_bursts(&mut self) {
        let mut bursts = std::mem::take(&mut self.temporary.bursts);
        let is_live = |emitter: &Emitter| self.emitter_time(emitter).is_some_and(|time| emitter.is_running(time));
        let finished: Vec<_> = bursts.extract_if(.., |id| !self.get(*id).is_some_and(is_live)).collect();
        self.temporary.bursts = bursts;
        for id in finished {
            self.remove(id);
        }
    }

    /// Draws a shape, unlit, in the next frame only. Call it before or after [`advance`](Self::advance).
    ///
    /// Once a frame has been planned, the next `advance` or `debug_draw` removes it.
    pub fn debug_draw(&mut self, shape: Primitive) {
        self.remove_shown_debug_shapes();
        let id = self.add(Primitive { lit: false, ..shape });
        self.temporary.debug_shapes.push(id);
    }

    /// Tells the scene that its debug shapes have been drawn.
    pub(crate) fn note_planned(&self) {
        self.temporary.planned.store(true, Ordering::Relaxed);
    }

    fn remove_shown_debug_shapes(&mut self) {
        let temporary = &mut self.temporary;
        let was_planned = std::mem::take(temporary.planned.get_mut());
        if was_planned || temporary.debug_shapes.is_empty() || temporary.debug_age > DEBUG_ADVANCES {
            temporary.debug_age = 0;
            for id in std::mem::take(&mut temporary.debug_shapes) {
                self.remove(id);
            }
        }
    }
}
