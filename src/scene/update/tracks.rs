//! Starts and applies tracks, and shows cameras and trails what the tracks did between two frames.
//!
//! A track is a function of the time, so it can be written again for an earlier moment. That is how a damped camera,
//! a trail of particles and the rounding of moving things come out alike at any frame rate, and with no earlier frame.

use glam::DVec3;

use super::follow::{TrackedMotion, ticks};
use super::trail::{MAX_SAMPLES, Trail};
use crate::limits::ATTACHMENTS;
use crate::scene::items::track::Subject;
use crate::scene::store::kinds::Stored;
use crate::scene::{Camera, Ease, Emitter, Id, Item, Layer, Scene, Sprite, Track};

/// In a longer step of the clock, a track may have moved something away and back again.
pub(super) const LONGEST_FRAME: f64 = 0.25;
/// The seconds from now over which a track's velocity is taken. Looking ahead makes it zero as soon as the track ends.
const AHEAD: f64 = 1e-4;

impl Scene {
    /// Runs a track from now, and removes it at its end. It replaces any other that was started on the same field.
    pub fn start(&mut self, mut track: Track) -> Id<Track> {
        (track.start, track.is_temporary) = (track.clock(self), true);
        let others = self.iter::<Track>().filter(|(_, other)| other.is_temporary && other.subject == track.subject);
        for (id, other) in others.map(|(id, other)| (id, other.clone())).collect::<Vec<_>>() {
            if other.field(self).is_some_and(|field| track.field(self) == Some(field)) {
                self.remove(id);
            }
        }
        track.write(self, 0.0);
        self.add(track)
    }

    /// Whether a track has reached its last value for good, or is no longer in the scene.
    pub fn track_ended(&self, track: Id<Track>) -> bool {
        self.get(track).is_none_or(|track| track.has_ended(self))
    }

    /// Eases the camera's `yaw` on by some degrees, clockwise, even while the scene is paused.
    ///
    /// A call during a turn adds to where that turn would have ended, so quarter turns stay on quarters.
    pub fn turn_camera(&mut self, degrees: f64, seconds: f64) -> Id<Track> {
        let under_way = self.temporary.turn.filter(|(track, _)| !self.track_ended(*track));
        // A turn that is under way must not stop and start again.
        let (from, ease) = under_way.map_or((self.camera.yaw, Ease::InOut), |(_, goal)| (goal, Ease::Out));
        let goal = if degrees.is_finite() { from + degrees } else { from };
        let keyframes = [(0.0, self.camera.yaw), (seconds.max(0.0), goal)];
        let mut track = Track::on_scene(|scene| &mut scene.camera.yaw, keyframes).eased(ease);
        track.runs_paused = true;
        let id = self.start(track);
        self.temporary.turn = Some((id, goal));
        id
    }

    /// Writes every track's value for now, and does nothing else.
    pub(crate) fn apply_tracks(&mut self) {
        self.with_tracks(|scene, tracks| scene.write_tracks(tracks, 0.0));
    }

    /// Takes the tracks out of the scene for a while, so that they can write to it.
    fn with_tracks<T>(&mut self, run: impl FnOnce(&mut Self, &[&Track]) -> T) -> T {
        let store = std::mem::take(Track::store_mut(&mut self.items));
        let result = run(self, &store.iter().map(|(_, track)| track).collect::<Vec<_>>());
        *Track::store_mut(&mut self.items) = store;
        result
    }

    fn write_tracks(&mut self, tracks: &[&Track], seconds_ago: f64) {
        tracks.iter().for_each(|track| track.write(self, seconds_ago));
    }

    /// Brings every tracked field up to date, after the clocks have moved on from these times.
    pub(super) fn run_tracks(&mut self, time_before: f64, screen_time_before: f64) -> TrackedMotion {
        if self.iter::<Track>().next().is_none() {
            return TrackedMotion::default();
        }
        let motion = self.with_tracks(|scene, tracks| {
            let motion = scene.measure_and_write(tracks);
            let emitters: Vec<_> = scene.awake::<Emitter>().map(|(id, _)| id).collect();
            let targets = scene.all_targets();
            if !(emitters.is_empty() && targets.is_empty()) || scene.camera.transition > 0.0 {
                let mut sorted = tracks.to_vec();
                sorted.sort_by_key(|track| track.subject);
                scene.follow_tracks(&sorted, &targets, time_before);
                emitters.into_iter().for_each(|id| scene.trail_tracks(&sorted, id, time_before, screen_time_before));
            }
            motion
        });
        let is_done = |track: &Track| track.is_temporary && (track.has_ended(self) || !track.has_target(self));
        for id in self.iter().filter(|(_, track)| is_done(track)).map(|(id, _)| id).collect::<Vec<_>>() {
            self.remove(id);
        }
        motion
    }

    /// Writes the values for now, and finds how fast the tracks move the camera and the items.
    fn measure_and_write(&mut self, tracks: &[&Track]) -> TrackedMotion {
        let settings: Vec<_> = tracks.iter().copied().filter(|track| track.subject == Subject::Scene).collect();
        let [ahead, now] = [-AHEAD, 0.0].map(|seconds_ago| {
            self.write_tracks(&settings, seconds_ago);
            let Camera { position, offset, height, yaw, .. } = self.camera;
            ((position.unwrap_or_default() + offset).extend(height), yaw)
        });
        let mut motion = TrackedMotion {
            camera: (ahead.0 - now.0) / AHEAD,
            yaw: (ahead.1 - now.1) / AHEAD,
            ..TrackedMotion::default()
        };
        let measures = self.measures_sprites() || motion.camera != DVec3::ZERO;
        for track in tracks {
            match track.subject {
                Subject::Scene => {}
                Subject::Sprite(id) if measures => {
                    motion.sprites.extend(self.write_moving(track, id, |it| it.position))
                }
                Subject::Block(id) => motion.blocks.extend(self.write_moving(track, id, |it| it.position)),
                Subject::Text(id) if measures => motion.texts.extend(self.write_moving(track, id, |it| it.position)),
                Subject::Shape(id) if measures => motion.shapes.extend(self.write_moving(track, id, |it| it.position)),
                Subject::Layer(id) if measures => motion.layers.extend(self.write_moving(track, id, Layer::origin)),
                _ => track.write(self, 0.0),
            }
        }
        motion
    }

    /// Writes a track, and gives the velocity of its item if it moves it.
    fn write_moving<T: Item>(&mut self, track: &Track, id: Id<T>, position: fn(&T) -> DVec3) -> Option<(Id<T>, DVec3)> {
        let [ahead, now] = [-AHEAD, 0.0].map(|seconds_ago| {
            track.write(self, seconds_ago);
            self.get(id).map_or(DVec3::ZERO, position)
        });
        (ahead != now).then_some((id, (ahead - now) / AHEAD))
    }

    /// The tracks on a sprite, on its ancestors and on their layers, from a list that is sorted by subject.
    fn of_family<'t>(&self, sorted: &[&'t Track], sprite: Option<Id<Sprite>>) -> impl Iterator<Item = &'t Track> {
        let family = std::iter::successors(sprite, |id| self.get(*id)?.parent).take(ATTACHMENTS + 1);
        let layer_of =
            move |id| self.get(id).and_then(|it: &Sprite| it.layer.or(self.default_layer())).map(Subject::Layer);
        let subjects = family.flat_map(move |id| [Some(Subject::Sprite(id)), layer_of(id)]).flatten();
        subjects.flat_map(|subject| on_subject(sorted, subject))
    }

    /// Whether the tracks may have changed what `probe` finds in the last `seconds`.
    fn is_moved_by<T: PartialEq>(&mut self, tracks: &[&Track], seconds: f64, probe: impl Fn(&Self) -> T) -> bool {
        if tracks.is_empty() || !(0.0..=LONGEST_FRAME).contains(&seconds) {
            return !tracks.is_empty();
        }
        self.write_tracks(tracks, seconds);
        let before = probe(self);
        self.write_tracks(tracks, 0.0);
        before != probe(self)
    }

    /// If tracks move a camera's target or its gliding bounds, runs the cameras through each tick of this step.
    fn follow_tracks(&mut self, sorted: &[&Track], targets: &[Id<Sprite>], time_before: f64) {
        let settings = on_subject(sorted, Subject::Scene).filter(|_| self.camera.transition > 0.0);
        let tracks: Vec<_> = targets.iter().flat_map(|id| self.of_family(sorted, Some(*id))).chain(settings).collect();
        let places = |scene: &Self| {
            let free = scene.camera.position.filter(|_| !scene.camera.rooms.is_empty());
            let place = |id: &Id<Sprite>| {
                let sprite = scene.get(*id)?;
                Some(scene.position(*id)? + scene.inherited_layer(sprite.layer, sprite.parent)?.origin())
            };
            (targets.iter().map(place).collect::<Vec<_>>(), scene.camera.bounds, free)
        };
        let time = self.time;
        if self.is_moved_by(&tracks, time - time_before, places) {
            let start = if time < time_before { time.min(0.0) } else { time_before };
            for tick in [start].into_iter().chain(ticks(start, time)) {
                self.write_tracks(&tracks, time - tick);
                self.run_followers(tick);
            }
            self.write_tracks(&tracks, 0.0);
        }
    }

    /// If tracks move an emitter, adds to its trail where it was as each particle was born.
    fn trail_tracks(&mut self, sorted: &[&Track], id: Id<Emitter>, time_before: f64, screen_time_before: f64) {
        let Emitter { parent, start, rate, .. } = self[id];
        let tracks: Vec<_> = on_subject(sorted, Subject::Emitter(id)).chain(self.of_family(sorted, parent)).collect();
        let Some(time) = self.emitter_time(&self[id]).filter(|_| !tracks.is_empty() && self[id].is_finite()) else {
            return;
        };
        let (before, life) =
            (if time == self.time { time_before } else { screen_time_before }, self[id].longest_life());
        let origin = |scene: &Self, time| scene.origin_at(&scene[id], time, scene.pixel_grid());
        let goes_on = before <= time && self.trails.get(&id).is_some_and(|trail| trail.latest().0 == before);
        if goes_on && !self.is_moved_by(&tracks, time - before, |scene| origin(scene, time)) {
            return;
        }
        let from = (time - life).max(if goes_on { before } else { f64::NEG_INFINITY });
        let stride = (rate * life / (MAX_SAMPLES / 2) as f64).max(rate / 240.0).ceil().max(1.0);
        let first = ((from - start) * rate / stride).floor().max(0.0);
        let birth = |index: usize| if rate > 0.0 { start + (first + index as f64) * stride / rate } else { start };
        // A dense stream has one sample for several particles. It drops the last frame's, which would bend its trail.
        let trail = self.trails.remove(&id).filter(|_| goes_on);
        let mut trail = if stride > 1.0 { trail.and_then(|trail| trail.before(birth(0).min(before))) } else { trail };
        let recorded = trail.as_ref().map_or(f64::NEG_INFINITY, |trail| trail.latest().0);
        let births = (0..if rate > 0.0 { MAX_SAMPLES } else { 1 }).map(birth).filter(|born| *born > recorded);
        for born in births.take_while(|born| *born < time).chain([time]) {
            self.write_tracks(&tracks, time - born);
            if let Some(origin) = origin(self, born) {
                trail.get_or_insert_with(|| Trail::new(born, origin)).record(born, origin, true, life);
            }
        }
        self.trails.extend(trail.map(|trail| (id, trail)));
    }
}

fn on_subject<'t>(sorted: &[&'t Track], subject: Subject) -> impl Iterator<Item = &'t Track> {
    let first = sorted.partition_point(|track| track.subject < subject);
    sorted[first..].iter().copied().take_while(move |track| track.subject == subject)
}
