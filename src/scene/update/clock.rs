//! Moves a scene's clocks on, and runs each step of an update in order.

use crate::scene::items::emitter::Emitter;
use crate::scene::items::primitive::Primitive;
use crate::scene::root::Scene;
use crate::scene::store::id::Id;

impl Scene {
    /// Moves the clock on. Call it once a frame, after moving sprites and before planning.
    ///
    /// A step that is negative or not finite counts as zero.
    pub fn advance(&mut self, seconds: f64) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        if self.paused {
            self.update(self.time, self.time_paused + seconds);
        } else {
            self.set_time(self.time + seconds);
        }
    }

    /// Moves the clock to a time, paused or not. Going back replays the camera's damping from zero,
    /// and a time that is not finite is ignored.
    pub fn set_time(&mut self, time: f64) {
        self.update(time, self.time_paused);
    }

    /// All that an advance does. Its cost does not grow with the number of items that are asleep.
    fn update(&mut self, time: f64, time_paused: f64) {
        profiling::scope!("pixloom advance");
        if !(time + time_paused).is_finite() {
            return;
        }
        for moment in self.replayed_moments(time) {
            self.move_things(moment, self.time_paused);
        }
        self.move_things(time, time_paused);
        self.finish_walks();
        self.remove_finished_bursts();
        self.remove_old_debug_shapes();
        self.sweep_if_due();
    }

    fn move_things(&mut self, time: f64, time_paused: f64) {
        let (time_before, screen_time_before) = (self.time, self.screen_time());
        (self.time, self.time_paused) = (time, time_paused);
        self.settle_if_new();
        let tracked = self.run_tracks(time_before, screen_time_before);
        self.take_census();
        self.follow_floors();
        self.advance_cameras(&tracked);
        self.record_trails(time_before, screen_time_before);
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

    /// Draws a shape, unlit, in the next frame. Call it in every frame, before or after [`advance`](Self::advance).
    ///
    /// The shape stays until one that is drawn after the next `advance` replaces it, or else until the `advance`
    /// after that.
    pub fn debug_draw(&mut self, shape: Primitive) {
        if let Some(old) = self.temporary.old_shapes.pop_front() {
            self.remove(old);
        }
        let id = self.add(Primitive { lit: false, ..shape });
        self.temporary.new_shapes.push(id);
    }

    fn remove_old_debug_shapes(&mut self) {
        while let Some(old) = self.temporary.old_shapes.pop_front() {
            self.remove(old);
        }
        self.temporary.old_shapes.extend(self.temporary.new_shapes.drain(..));
    }
}
