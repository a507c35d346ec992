//! Walks the scene once, feeding every view's painters, then stacks their runs into planes.

use glam::{DVec2, DVec3, Vec4};

use super::bands::{Band, bands};
use super::cells::Fence;
use super::content::{Figure, Mount, glyphs};
use super::lens::Lens;
use super::painter::{Painter, Piece, Stance, Window};
use super::planes::Stack;
use super::strata::{Stratum, strata};
use super::{Frame, Overlay, RunId, Sheaf, Zoom};
use crate::projection::Rect;
use crate::scene::Cel;
use crate::{Color, Id, Layer, LayerKind, Scene, Text};

/// Design pixels around a window in which snapping, filters and nudges may still bring art into sight.
const SLACK: f64 = 2.5;

/// One view's painters for one stratum.
struct Easel {
    grid: Zoom,
    main: Painter,
    shadow: Option<Painter>,
    mirror: Option<Painter>,
    bands: Vec<Band>,
}

/// What an easel painted.
struct Painted {
    grid: Zoom,
    /// Back to front.
    runs: Vec<RunId>,
    shadow: Option<RunId>,
    mirror: Option<RunId>,
}

/// A stratum and its easels: one for each view, or one in all for a screen layer.
struct Job<'a> {
    stratum: Stratum<'a>,
    tint: Vec4,
    easels: Vec<Easel>,
    /// Whether a plain sprite needs nothing but the main painters' quick way.
    is_quick: bool,
}

pub(super) fn fill(frame: &mut Frame, scene: &Scene, screen_layers: bool) {
    let mut sheaf = Sheaf::default();
    let mut jobs = jobs(frame, scene, strata(scene, &frame.stage, screen_layers));
    for Job { stratum, easels, .. } in &mut jobs {
        for part in &stratum.parts {
            let painters =
                easels.iter_mut().flat_map(|easel| easel.painters(stratum.bakes && part.is_tiles(), true, true));
            painters.for_each(|painter| part.paint(painter, scene.time(), &mut sheaf));
        }
    }
    paint_sprites(frame, scene, &mut jobs, &mut sheaf);
    paint_texts(frame, scene, &mut jobs, &mut sheaf);

    let finish =
        |job: Job<'_>| -> Vec<Painted> { job.easels.into_iter().map(|easel| easel.finish(&mut sheaf)).collect() };
    let layers: Vec<(&Layer, DVec2)> = jobs.iter().map(|job| (job.stratum.layer, job.stratum.parallax)).collect();
    let painted: Vec<Vec<Painted>> = jobs.into_iter().map(finish).collect();
    let world = layers.iter().take_while(|(layer, _)| layer.kind != LayerKind::Screen).count();

    let finish_with_screen = |mut stack: Stack, sheaf: &Sheaf| {
        for Painted { grid, runs, .. } in painted[world..].iter().flatten() {
            runs.iter().for_each(|run| stack.add(sheaf, *run, *grid, false, &Overlay::default()));
        }
        stack.finish()
    };
    for view in 0..frame.views.len() {
        let world: Vec<_> = layers[..world]
            .iter()
            .zip(&painted)
            .map(|((layer, parallax), painted)| (*layer, *parallax, &painted[view]))
            .collect();
        let stack = stack_world(frame, view, &world, &mut sheaf);
        let planes = finish_with_screen(stack, &sheaf);
        frame.stacks.push(planes);
    }
    if frame.views.len() > 1 {
        frame.divider = finish_with_screen(Stack::new(&frame.stage, Color { a: 255, ..frame.divider_color }), &sheaf);
    }
    frame.sheaf = sheaf;
}

fn stack_world<'a>(frame: &'a Frame, view: usize, world: &[(&Layer, DVec2, &Painted)], sheaf: &mut Sheaf) -> Stack<'a> {
    let mut stack = Stack::new(&frame.stage, frame.stage.background);
    let in_perspective = frame.stage.optics.perspective.is_some();
    let shadows = |casters: &[(&Layer, DVec2, &Painted)], parallax: DVec2| -> Vec<RunId> {
        casters.iter().filter(|caster| caster.1 == parallax).filter_map(|caster| caster.2.shadow).collect()
    };
    for (index, (_, parallax, painted)) in world.iter().enumerate() {
        if painted.shadow.is_some() && shadows(&world[..index], *parallax).is_empty() {
            let window = frame.window(view, painted.grid).rect.whole();
            let mut backdrop =
                Painter::new(Lens::flat(DVec2::ZERO, DVec2::ZERO, true), Stance::Lying, Window::new(window));
            backdrop.piece(
                Cel::white(),
                &Piece::new(window.min.extend(0.0), window.size().as_uvec2(), Vec4::ONE),
                sheaf,
            );
            let overlay = Overlay { shadows: shadows(world, *parallax), backdrop: true, ..Overlay::default() };
            if let Some(run) = sheaf.add_run(backdrop.finish()) {
                stack.add(sheaf, run, painted.grid, true, &overlay);
            }
        }
    }
    for (index, (layer, parallax, painted)) in world.iter().enumerate() {
        let mut overlay = Overlay::default();
        if layer.kind == LayerKind::Ground {
            overlay.shadows = shadows(&world[index..], *parallax);
            if layer.reflection > 0.0 {
                overlay.mirrored = world[index..].iter().filter_map(|later| later.2.mirror).collect();
                overlay.reflection = layer.reflection.min(1.0);
            }
        }
        painted.runs.iter().for_each(|run| stack.add(sheaf, *run, painted.grid, in_perspective, &overlay));
    }
    stack
}

impl Frame {
    /// What a view's cell shows of a grid.
    fn window(&self, view: usize, grid: Zoom) -> Window {
        let slack = SLACK / self.stage.density(grid.scale, false) + 1.0 / grid.scale;
        let fence = |Fence { normal, offset }| Fence {
            normal,
            offset: (offset + normal.dot(grid.origin)) / grid.scale + 1.5 * slack,
        };
        Window {
            rect: grid.inverse().rect(self.cells.bounds(view, self.stage.shown())).grown(DVec2::splat(slack)),
            fences: self.cells.fences(view).into_iter().map(fence).collect(),
        }
    }
}

fn jobs<'a>(frame: &Frame, scene: &Scene, strata: Vec<Stratum<'a>>) -> Vec<Job<'a>> {
    let periods: Vec<DVec2> = strata.iter().map(|stratum| period(frame, scene, &strata, stratum)).collect();
    let mut over_water = false;
    let job = |(stratum, period): (Stratum<'a>, DVec2)| {
        let (layer, stage) = (stratum.layer, &frame.stage);
        over_water |= layer.kind == LayerKind::Ground && layer.reflection > 0.0;
        let easels = if layer.kind == LayerKind::Screen {
            let window = Window::new(stage.picture.grown(DVec2::splat(SLACK)));
            let main = Painter::new(stage.screen_lens(layer), Stance::Lying, window)
                .repeating(period)
                .sorting(layer.sorts_by_depth());
            vec![Easel { grid: stage.screen, main, shadow: None, mirror: None, bands: Vec::new() }]
        } else {
            (0..frame.views.len()).map(|view| Easel::new(frame, view, scene, &stratum, period, over_water)).collect()
        };
        let tint = layer.tint.faded(layer.opacity);
        let is_quick =
            tint == Vec4::ONE && layer.kind != LayerKind::Screen && easels.iter().all(|easel| easel.main.keeps_art);
        Job { stratum, tint, easels, is_quick }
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
        let stage = super::Stage { time: 0.0, ..frame.stage };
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

impl Easel {
    fn new(frame: &Frame, view: usize, scene: &Scene, stratum: &Stratum, period: DVec2, over_water: bool) -> Self {
        let (layer, stage) = (stratum.layer, &frame.stage);
        let grid = frame.views[view].grid(stratum.parallax);
        let lens = frame.views[view].lens(stratum.parallax, layer.velocity * stage.time);
        let window = frame.window(view, grid);
        let painter = |stance| Painter::new(lens, stance, window.clone()).repeating(period);
        let sorted = |stance| painter(stance).sorting(layer.sorts_by_depth());
        let upright = layer.kind == LayerKind::Upright;
        let main = sorted(if upright { Stance::Standing } else { Stance::Lying });

        let grids = stratum.parts.iter().filter(|part| part.is_tiles());
        let origin = grids.clone().next().map_or(layer.offset.extend(0.0), |part| part.origin);
        let content = if main.repeats().any() {
            Rect::EVERYTHING
        } else {
            grids.map(|part| part.bounds()).fold(Rect::NOTHING, Rect::union)
        };
        let bands = if stratum.bakes && !content.is_empty() {
            bands(&main, stage.density(grid.scale, stage.native), origin, content)
        } else {
            Vec::new()
        };
        Self {
            grid,
            shadow: scene.shadow.filter(|_| upright).map(|shadow| painter(Stance::Shadow(shadow))),
            mirror: (upright && over_water).then(|| sorted(Stance::Mirrored)),
            bands,
            main,
        }
    }

    /// The painters that take a piece.
    fn painters(&mut self, baked: bool, shadow: bool, mirror: bool) -> impl Iterator<Item = &mut Painter> {
        let bands = if baked { &mut self.bands[..] } else { &mut [] };
        let direct = [
            (!baked).then_some(&mut self.main),
            self.shadow.as_mut().filter(|_| shadow),
            self.mirror.as_mut().filter(|_| mirror),
        ];
        direct.into_iter().flatten().chain(bands.iter_mut().map(|band| &mut band.painter))
    }

    fn finish(self, sheaf: &mut Sheaf) -> Painted {
        let mut runs: Vec<RunId> =
            self.bands.into_iter().filter_map(|band| band.finish(self.main.lens, sheaf)).collect();
        let [main, shadow, mirror] =
            [Some(self.main), self.shadow, self.mirror].map(|painter| sheaf.add_run(painter?.finish()));
        runs.extend(main);
        Painted { grid: self.grid, runs, shadow, mirror }
    }
}

/// The job that takes the sprites and texts of a layer.
fn job_of(jobs: &[Job], scene: &Scene, layer: Option<Id<Layer>>) -> Option<usize> {
    let layer = layer.or_else(|| scene.default_layer());
    jobs.iter().position(|job| job.stratum.id == layer && job.stratum.is_last)
}

fn paint_sprites(frame: &Frame, scene: &Scene, jobs: &mut [Job], sheaf: &mut Sheaf) {
    let sprites = scene.sprites_near(&|layer, reach| {
        let Some(job) = job_of(jobs, scene, layer).map(|index| &jobs[index]) else { return Vec::new() };
        let layer = job.stratum.layer;
        if layer.kind == LayerKind::Screen || layer.repeat.any() {
            return vec![Rect::EVERYTHING];
        }
        let painters =
            job.easels.iter().flat_map(|easel| [Some(&easel.main), easel.shadow.as_ref(), easel.mirror.as_ref()]);
        painters.flatten().map(|painter| painter.ground_in_sight(DVec2::splat(reach)).moved(-layer.offset)).collect()
    });
    let mut last = (None, job_of(jobs, scene, None));
    for (id, sprite) in sprites.filter(|(_, sprite)| sprite.visible) {
        if last.0 != sprite.layer {
            last = (sprite.layer, job_of(jobs, scene, sprite.layer));
        }
        let Some(job) = last.1.map(|index| &mut jobs[index]) else { continue };
        let Some(figure) = Figure::new(scene, id, sprite, job.stratum.layer) else { continue };
        let is_held = frame.stage.smooth && frame.views.iter().any(|view| view.targets.contains(&id));
        if job.is_quick && figure.is_plain() && !is_held {
            let corner = figure.corner(figure.cel.size);
            for easel in &mut job.easels {
                easel.main.plain(figure.cel, figure.position, corner, figure.owner(), sheaf);
                if easel.shadow.is_some() || easel.mirror.is_some() {
                    easel.cast(&figure, &figure.piece(job.tint, &frame.stage, job.stratum.layer), sheaf);
                }
            }
        } else {
            job.paint_figure(frame, scene, &figure, sheaf);
        }
    }
}

impl Easel {
    #[inline(never)]
    fn cast(&mut self, figure: &Figure, piece: &Piece, sheaf: &mut Sheaf) {
        let painters = self.painters(false, figure.sprite.shadow, figure.sprite.reflection).skip(1);
        painters.for_each(|painter| painter.repeated(figure.cel, piece, sheaf));
    }
}

impl Job<'_> {
    #[inline(never)]
    fn paint_figure(&mut self, frame: &Frame, scene: &Scene, figure: &Figure, sheaf: &mut Sheaf) {
        let (sprite, Stratum { layer, parallax, bakes, .. }) = (figure.sprite, &self.stratum);
        let piece = figure.piece(self.tint, &frame.stage, layer);
        if layer.kind == LayerKind::Screen {
            return self.mount(
                figure.cel,
                &piece,
                &frame.mounts(scene, sprite.anchor, sprite.attach, sprite.fill),
                sheaf,
            );
        }
        for (easel, view) in self.easels.iter_mut().zip(&frame.views) {
            // Flat repeats are a surface, as tiles are.
            let flat = figure.is_square() && figure.position.z == 0.0 && sprite.blend != crate::Blend::Multiply;
            if *bakes && flat && easel.main.repeats().any() {
                easel.painters(true, false, false).for_each(|painter| painter.repeated(figure.cel, &piece, sheaf));
                continue;
            }
            let held = view
                .targets
                .contains(&figure.id)
                .then(|| view.grid_holding(*parallax, frame.stage.optics.uv(figure.position)));
            easel.main.repeated(
                figure.cel,
                &Piece { nudge: held.unwrap_or(easel.grid).origin - easel.grid.origin, ..piece },
                sheaf,
            );
            easel.cast(figure, &piece, sheaf);
        }
    }

    fn mount(&mut self, cel: &Cel, piece: &Piece, mounts: &[Mount], sheaf: &mut Sheaf) {
        for Mount { point, nudge } in mounts {
            let piece = Piece { pivot: piece.pivot + DVec3::from((*point, 0.0)), nudge: *nudge, ..*piece };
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
                    let painters = job.easels.iter_mut().flat_map(|easel| easel.painters(false, true, true));
                    painters.for_each(|painter| painter.repeated(cel, &piece, sheaf));
                }
            }
        }
    }
}
