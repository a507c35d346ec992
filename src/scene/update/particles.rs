//! An emitter's living particles, each computed in closed form from its index and the time.

use std::ops::Range;

use glam::{DMat2, DVec3, Vec4};

use super::hierarchy::Lineage;
use super::pixel_grid::PixelGrid;
use super::trail::{Origin, Trail};
use crate::scene::items::clip::EARLY;
use crate::scene::noise::{hash, signed3};
use crate::scene::{Color, Emitter, Id, Layer, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Particle {
    /// In the world, without the offset of the emitter's layer.
    pub(crate) position: DVec3,
    /// The emitter's `tint` times its `colors` at this age.
    pub(crate) tint: Color,
    /// Seconds since its birth.
    pub(crate) age: f64,
}

/// The particles of one emitter at this moment.
pub(crate) struct Particles<'a> {
    /// The emitter's own, or its parent's.
    pub(crate) layer: Option<Id<Layer>>,
    /// The emitter's times its ancestors'.
    pub(crate) opacity: f32,
    /// The ancestors' transform, for each particle's art.
    pub(crate) axes: DMat2,
    pub(crate) lineage: Option<Lineage<'a>>,
    scene: &'a Scene,
    emitter: &'a Emitter,
    grid: PixelGrid,
    time: f64,
    now: Origin,
    /// From the root's layer to the emitter's.
    shift: DVec3,
    /// Present if an edit moved the emitter, with the time before which births come from it.
    trail: Option<(&'a Trail, f64)>,
    seed: u64,
}

impl Scene {
    /// `None` if the emitter is hidden, or cannot be drawn.
    pub(crate) fn particles<'a>(
        &'a self,
        id: Id<Emitter>,
        emitter: &'a Emitter,
        grid: PixelGrid,
    ) -> Option<Particles<'a>> {
        let lineage = match emitter.parent {
            Some(parent) => Some(self.lineage(parent, emitter.position, grid).filter(|lineage| lineage.visible)?),
            None => None,
        };
        let layer = emitter.layer.or(lineage.and_then(|lineage| lineage.layer));
        let time = self.layer_time(self.layer_of(layer).filter(|_| emitter.visible && emitter.is_finite())?);
        let now = self.origin_at(emitter, time, grid)?;
        // Trails are recorded through the scene's own camera.
        let trail = self
            .trails
            .get(&id)
            .and_then(|trail| Some((trail, trail.needed_before(self.origin_at(emitter, time, self.pixel_grid())?))));
        let shift = |lineage: Lineage<'_>| self.layer_shift(lineage.root_sprite.layer) - self.layer_shift(layer);
        Some(Particles {
            layer,
            opacity: emitter.opacity.clamp(0.0, 1.0) * lineage.map_or(1.0, |lineage| lineage.opacity),
            axes: now.axes,
            lineage,
            scene: self,
            emitter,
            grid,
            time,
            now,
            shift: lineage.map_or(DVec3::ZERO, shift),
            trail: trail.filter(|(_, before)| *before > time - emitter.longest_life()),
            seed: hash(emitter.seed.map_or(id.slot() as u64, u64::from), 0),
        })
    }

    /// Where an emitter's present fields put it at a time.
    pub(super) fn origin_at(&self, emitter: &Emitter, time: f64, grid: PixelGrid) -> Option<Origin> {
        let position = emitter.path.as_ref().map_or(emitter.position, |path| path.position_at(time));
        let Some(parent) = emitter.parent else {
            return Some(Origin { position, axes: DMat2::IDENTITY, turn: DMat2::IDENTITY });
        };
        let lineage = self.lineage_at(parent, position, Some(time), grid)?;
        Some(Origin { position: lineage.position(), axes: lineage.axes, turn: lineage.turn })
    }

    /// The time on the clock of an emitter's layer, unless that or an ancestor was removed.
    pub(in crate::scene) fn emitter_time(&self, emitter: &Emitter) -> Option<f64> {
        self.inherited_layer(emitter.layer, emitter.parent).map(|layer| self.layer_time(layer))
    }

    /// Samples the place of every emitter that is awake. Call it after the clocks have moved on from these times.
    pub(in crate::scene) fn record_trails(&mut self, time_before: f64, screen_time_before: f64) {
        let mut trails = std::mem::take(&mut self.trails);
        trails.retain(|id, _| self.get(*id).is_some());
        let grid = self.pixel_grid();
        for (id, emitter) in self.awake::<Emitter>() {
            let Some(time) = self.emitter_time(emitter) else { continue };
            let before = time.min(if time == self.time() { time_before } else { screen_time_before });
            let Some((was, now)) = self.origin_at(emitter, before, grid).zip(self.origin_at(emitter, time, grid))
            else {
                continue;
            };
            let trail = trails.entry(id).or_insert_with(|| Trail::new(before, was));
            // A trail that tracks have moved is up to date already.
            if trail.latest() == (time, now) {
                continue;
            }
            if trail.latest().0 != before || !was.position.is_finite() {
                *trail = Trail::new(before, was);
            }
            trail.record(time, now, trail.latest().1 != was, emitter.longest_life());
        }
        self.trails = trails;
    }

    /// Forgets an emitter's trail so that it can sleep, unless living particles were born before its last edit.
    pub(in crate::scene) fn drop_trail(&mut self, id: Id<Emitter>) -> bool {
        let oldest_birth = self.emitter_time(&self[id]).map(|time| time - self[id].longest_life());
        let is_needed = self.trails.get(&id).zip(oldest_birth).is_some_and(|(trail, born)| trail.is_edited_after(born));
        if !is_needed {
            self.trails.remove(&id);
        }
        !is_needed
    }

    /// Gives an emitter that has slept the trail that it would have recorded.
    pub(in crate::scene) fn restore_trail(&mut self, id: Id<Emitter>) {
        let (emitter, grid) = (&self[id], self.pixel_grid());
        let origin = |time| self.origin_at(emitter, time, grid);
        let trail = self.emitter_time(emitter).and_then(|time| Trail::replayed(time, emitter.longest_life(), origin));
        self.trails.extend(trail.map(|trail| (id, trail)));
    }
}

impl Particles<'_> {
    /// The least and the greatest corner of a box around every particle's position. `None` while the emitter moves.
    pub(crate) fn bounds(&self) -> Option<[DVec3; 2]> {
        let emitter = self.emitter;
        let (coast, fall) = emitter.flight(emitter.longest_life());
        let spread = |half: DVec3| DVec3::AXES.iter().map(|axis| self.turn(&self.now, half * *axis).abs()).sum();
        let (velocity, scatter): (_, DVec3) = (self.turn(&self.now, emitter.velocity), spread(emitter.scatter));
        let (center, area, drop) = (self.now.position + self.shift, spread(emitter.area / 2.0), emitter.gravity * fall);
        (!self.is_animated() && self.trail.is_none()).then(|| {
            [
                center - area + (velocity - scatter).min(DVec3::ZERO) * coast + drop.min(DVec3::ZERO),
                center + area + (velocity + scatter).max(DVec3::ZERO) * coast + drop.max(DVec3::ZERO),
            ]
        })
    }

    /// No more particles than this are alive. It costs nothing to find.
    pub(crate) fn upper_bound(&self) -> u64 {
        let (burst, stream) = self.indices();
        (burst.end - burst.start) + (stream.end - stream.start)
    }

    /// Visits each living particle, oldest first.
    #[inline]
    pub(crate) fn for_each(&self, mut visit: impl FnMut(Particle)) {
        let emitter = self.emitter;
        let (burst, stream) = self.indices();
        // The burst's indices count down from the top, so that the stream's never meet them.
        let births = burst.map(|index| (!index, emitter.start));
        let births = births.chain(stream.map(|index| (index, emitter.start + index as f64 / emitter.rate)));
        let (shortest, longest) = (emitter.shortest_life(), emitter.longest_life());
        let [life_seed, scatter_seed, area_seed] = [0, 1, 2].map(|stream| hash(self.seed, stream));
        let (has_area, is_still) = (emitter.area != DVec3::ZERO, !self.is_animated() && self.trail.is_none());
        births.for_each(|(index, born)| {
            let age = (self.time - born).max(0.0);
            let life = shortest + (longest - shortest) * (signed3(hash(life_seed, index)).x + 1.0) / 2.0;
            if age + EARLY >= life {
                return;
            }
            let (coast, fall) = emitter.flight(age);
            let mut thrown = (emitter.velocity + emitter.scatter * signed3(hash(scatter_seed, index))) * coast;
            if has_area {
                thrown += emitter.area / 2.0 * signed3(hash(area_seed, index));
            }
            let origin = if is_still { self.now } else { self.origin(born) };
            let position = origin.position + self.shift + self.turn(&origin, thrown) + emitter.gravity * fall;
            visit(Particle { position, tint: tint(emitter, age / life), age });
        });
    }

    /// The particles of the burst and of the stream that have been born, and are younger than the longest life.
    fn indices(&self) -> (Range<u64>, Range<u64>) {
        let emitter = self.emitter;
        let (elapsed, limit) = (self.time - emitter.start + EARLY, u64::from(Emitter::MAX_PARTICLES));
        let mut stream = 0..0;
        if emitter.rate > 0.0 && elapsed >= 0.0 {
            let total = emitter.duration.map_or(f64::INFINITY, |duration| ((duration - EARLY) * emitter.rate).ceil());
            let end = ((elapsed * emitter.rate).floor() + 1.0).min(total) as u64;
            let first = ((elapsed - emitter.longest_life()) * emitter.rate) as u64;
            stream = first.clamp(end.saturating_sub(limit), end)..end;
        }
        let burst = if (0.0..emitter.longest_life()).contains(&elapsed) { emitter.burst.into() } else { 0 };
        (0..burst.min(limit - (stream.end - stream.start)), stream)
    }

    fn is_animated(&self) -> bool {
        self.emitter.path.is_some() || self.lineage.is_some_and(|lineage| lineage.is_animated)
    }

    #[inline(never)]
    fn origin(&self, born: f64) -> Origin {
        match self.trail {
            Some((trail, before)) if born < before => trail.at(born),
            _ if self.is_animated() => self.scene.origin_at(self.emitter, born, self.grid).unwrap_or(self.now),
            _ => self.now,
        }
    }

    #[inline]
    fn turn(&self, origin: &Origin, vector: DVec3) -> DVec3 {
        let Some(lineage) = &self.lineage else { return vector };
        let vector = self.grid.turn(lineage.plane.kind, origin.axes, vector);
        (origin.turn * vector.truncate()).extend(vector.z)
    }
}

/// The tint of a particle that has lived this share of its life.
#[inline]
fn tint(emitter: &Emitter, lived: f64) -> Color {
    let Some(last) = emitter.colors.len().checked_sub(1) else { return emitter.tint };
    let along = lived as f32 * last as f32;
    let from = (along as usize).min(last);
    let blended =
        Vec4::lerp(emitter.colors[from].to_unit(), emitter.colors[last.min(from + 1)].to_unit(), along - from as f32);
    let [r, g, b, a] = (blended * emitter.tint.to_unit() * 255.0 + 0.5).to_array().map(|level| level as u8);
    Color { r, g, b, a }
}
