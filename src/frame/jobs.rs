//! Walks the scene once, and feeds every view's painters.

use glam::{DVec2, Vec4};

use super::easel::{Easel, Painted};
use super::figure::{Figure, glyphs};
use super::mounts::Mount;
use super::painter::Piece;
use super::stamps::Stamps;
use super::strata::{Stratum, strata};
use super::{Frame, Sheaf, Stage};
use crate::projection::Rect;
use crate::scene::{Blend, Cel, Id, Layer, LayerKind, Scene, Sprite, Text};

/// A stratum and its easels: one for each view, or one in all for a screen layer.
struct Job<'a> {
    stratum: Stratum<'a>,
    tint: Vec4,
    easels: Vec<Easel>,
    /// Present if a plain sprite needs nothing but the main painters' quick way.
    stamps: Option<Stamps<'a>>,
}

/// For each stratum from back to front, what each of its easels painted.
pub(super) fn paint<'a>(
    frame: &Frame,
    scene: &'a Scene,
    screen_layers: bool,
    sheaf: &mut Sheaf,
) -> Vec<Vec<Painted<'a>>> {
    let mut jobs = jobs(frame, scene, strata(scene, &frame.stage, screen_layers));
    for Job { stratum, easels, .. } in &mut jobs {
        for part in &stratum.parts {
            let painters = easels.iter_mut().flat_map(|easel| easel.painters(stratum.bakes && part.is_tiles()));
            painters.for_each(|painter| part.paint(painter, scene.time(), sheaf));
        }
    }
    paint_sprites(frame, scene, &mut jobs, sheaf);
    paint_texts(frame, scene, &mut jobs, sheaf);
    let finish = |Job { stratum, easels, .. }| easels.into_iter().map(|easel| easel.finish(&stratum, sheaf)).collect();
    jobs.into_iter().map(finish).collect()
}

fn jobs<'a>(frame: &Frame, scene: &Scene, strata: Vec<Stratum<'a>>) -> Vec<Job<'a>> {
    let periods: Vec<DVec2> = strata.iter().map(|stratum| period(frame, scene, &strata, stratum)).collect();
    let mut over_water = false;
    let job = |(stratum, period): (Stratum<'a>, DVec2)| {
        let (layer, stage) = (stratum.layer, &frame.stage);
        over_water |= layer.kind == LayerKind::Ground && layer.reflection > 0.0;
        let easels = if layer.kind == LayerKind::Screen {
            vec![Easel::for_screen(stage, layer, period)]
        } else {
            (0..frame.views.len())
                .map(|view| Easel::for_view(frame, view, scene, &stratum, period, over_water))
                .collect()
        };
        let tint = layer.tint.faded(layer.opacity);
        let is_quick =
            tint == Vec4::ONE && layer.kind != LayerKind::Screen && easels.iter().all(|easel| easel.main.keeps_art);
        Job { stratum, tint, easels, stamps: is_quick.then(Stamps::new) }
    };
    strata.into_iter().zip(periods).map(job).collect()
}

/// The distance between a layer's repeats, or zero along an axis without them.
fn period(frame: &Frame, scene: &Scene, strata: &[Stratum], stratum: &Stratum) -> DVec2 {
    let (layer, default) = (stratum.layer, scene.default_layer());
    let is_own = |id: Option<Id<Layer>>| id.or(default) == stratum.id;
    let measure = || {
        let parts = strata
            .iter()
            .filter(|other| other.id == stratum.id)
            .flat_map(|other| &other.parts)
            .map(|part| part.bounds());
        // At time zero, so that a sprite which walks or spins does not change the period.
        let stage = Stage { time: 0.0, ..frame.stage };
        let sprites = scene.sprites_near(&|id, _| Vec::from_iter(is_own(id).then_some(Rect::EVERYTHING)));
        let sprites = sprites.filter(|(_, sprite)| is_own(sprite.layer)).filter_map(|(id, sprite)| {
            let pivot = sprite.position_at(0.0) + layer.offset.extend(0.0);
            Some(Piece { pivot, ..Figure::new(scene, id, sprite, layer)?.piece(Vec4::ONE, &stage, layer) })
        });
        let texts = scene
            .iter::<Text>()
            .filter(|(_, text)| is_own(text.layer))
            .flat_map(|(_, text)| glyphs(scene, text, layer));
        let pieces = sprites
            .chain(texts.map(|(_, piece)| piece))
            .map(|piece| piece.extent().moved(stage.snapped(piece.pivot.truncate())));
        parts.chain(pieces).fold(Rect::NOTHING, Rect::union).size().round()
    };
    if !layer.repeat.any() {
        return DVec2::ZERO;
    }
    let period = layer.period.unwrap_or_else(measure);
    DVec2::select(layer.repeat & period.is_finite_mask() & period.cmpge(DVec2::ONE), period, DVec2::ZERO)
}

/// The job that takes the sprites and texts of a layer.
fn job_of(jobs: &[Job], scene: &Scene, layer: Option<Id<Layer>>) -> Option<usize> {
    let layer = layer.or_else(|| scene.default_layer());
    jobs.iter().position(|job| job.stratum.id == layer && job.stratum.is_last)
}

fn paint_sprites<'a>(frame: &Frame, scene: &'a Scene, jobs: &mut [Job<'a>], sheaf: &mut Sheaf) {
    let sprites = scene.sprites_near(&|layer, reach| {
        let Some(job) = job_of(jobs, scene, layer).map(|index| &jobs[index]) else { return Vec::new() };
        let layer = job.stratum.layer;
        if layer.kind == LayerKind::Screen || layer.repeat.any() {
            return vec![Rect::EVERYTHING];
        }
        job.easels
            .iter()
            .flat_map(|easel| easel.ground_in_sight(reach))
            .map(|ground| ground.moved(-layer.offset))
            .collect()
    });
    let mut last = (None, job_of(jobs, scene, None));
    for (id, sprite) in sprites {
        if last.0 != sprite.layer {
            last = (sprite.layer, job_of(jobs, scene, sprite.layer));
        }
        if let Some(index) = last.1.filter(|_| sprite.visible)
            && !jobs[index].paint_quickly(frame, scene, id, sprite, sheaf)
        {
            jobs[index].paint_sprite(frame, scene, id, sprite, sheaf);
        }
    }
}

impl<'a> Job<'a> {
    /// Paints a sprite that is only moved, as most are, and returns whether this was one.
    #[inline]
    fn paint_quickly(
        &mut self,
        frame: &Frame,
        scene: &'a Scene,
        id: Id<Sprite>,
        sprite: &'a Sprite,
        sheaf: &mut Sheaf,
    ) -> bool {
        let is_held = frame.stage.smooth && frame.views.iter().any(|view| view.targets.contains(&id));
        let Some(stamps) = self.stamps.as_mut().filter(|_| sprite.is_plain() && !is_held) else { return false };
        let Some(stamp) = stamps.of(scene, id, sprite, self.stratum.layer) else { return false };
        let pivot = sprite.position_at(scene.time()) + self.stratum.layer.offset.extend(0.0);
        for easel in &mut self.easels {
            easel.main.plain(stamp, pivot, sprite.pickable.then_some(id), sheaf);
            if easel.casts() {
                let piece = Piece { corner: stamp.corner, ..Piece::new(pivot, stamp.cel.size, Vec4::ONE) };
                easel.cast(sprite, stamp.cel, &piece, sheaf);
            }
        }
        true
    }

    #[inline(never)]
    fn paint_sprite(&mut self, frame: &Frame, scene: &Scene, id: Id<Sprite>, sprite: &Sprite, sheaf: &mut Sheaf) {
        let Stratum { layer, parallax, bakes, .. } = self.stratum;
        let Some(figure) = Figure::new(scene, id, sprite, layer) else { return };
        let (cel, piece) = (figure.cel, figure.piece(self.tint, &frame.stage, layer));
        if layer.kind == LayerKind::Screen {
            return self.mount(cel, &piece, &frame.mounts(scene, sprite.anchor, sprite.attach, sprite.fill), sheaf);
        }
        // Flat repeats are a surface, as tiles are.
        let baked = bakes
            && layer.repeat.any()
            && sprite.is_square()
            && figure.position.z == 0.0
            && sprite.blend != Blend::Multiply;
        for (easel, view) in self.easels.iter_mut().zip(&frame.views) {
            if baked && easel.main.repeats().any() {
                easel.painters(true).for_each(|painter| painter.repeated(cel, &piece, sheaf));
                continue;
            }
            let held = view.targets.contains(&id).then(|| frame.stage.optics.uv(figure.position));
            let nudge = held.map_or(DVec2::ZERO, |uv| view.grid_holding(parallax, uv).origin - easel.grid.origin);
            easel.main.repeated(cel, &Piece { nudge, ..piece }, sheaf);
            easel.cast(sprite, cel, &piece, sheaf);
        }
    }

    fn mount(&mut self, cel: &Cel, piece: &Piece, mounts: &[Mount], sheaf: &mut Sheaf) {
        for Mount { point, nudge } in mounts {
            let piece = Piece { pivot: piece.pivot + point.extend(0.0), nudge: *nudge, ..*piece };
            self.easels[0].main.repeated(cel, &piece, sheaf);
        }
    }
}

fn paint_texts(frame: &Frame, scene: &Scene, jobs: &mut [Job], sheaf: &mut Sheaf) {
    for (_, text) in scene.iter::<Text>() {
        let Some(job) = job_of(jobs, scene, text.layer).map(|index| &mut jobs[index]) else { continue };
        let layer = job.stratum.layer;
        let mounts = (layer.kind == LayerKind::Screen).then(|| frame.mounts(scene, text.anchor, text.attach, None));
        for (cel, piece) in glyphs(scene, text, layer) {
            match &mounts {
                Some(mounts) => job.mount(cel, &piece, mounts, sheaf),
                None => {
                    let painters = job.easels.iter_mut().flat_map(|easel| easel.painters(false));
                    painters.for_each(|painter| painter.repeated(cel, &piece, sheaf));
                }
            }
        }
    }
}
