//! The painters that one view has for one stratum.

use glam::DVec2;

use super::bands::{Band, bands};
use super::cells::Fence;
use super::painter::{Painter, Piece, Stance, Window};
use super::strata::Stratum;
use super::{Frame, RunId, Sheaf, Stage, Zoom};
use crate::projection::Rect;
use crate::scene::{Cel, Layer, LayerKind, Scene, Sprite};

/// Design pixels around a window in which snapping, filters and nudges may still bring art into sight.
const SLACK: f64 = 2.5;

pub(super) struct Easel {
    pub(super) grid: Zoom,
    pub(super) main: Painter,
    shadow: Option<Painter>,
    mirror: Option<Painter>,
    bands: Vec<Band>,
}

/// What an easel painted.
pub(super) struct Painted<'a> {
    pub(super) layer: &'a Layer,
    pub(super) parallax: DVec2,
    pub(super) grid: Zoom,
    /// Back to front.
    pub(super) runs: Vec<RunId>,
    pub(super) shadow: Option<RunId>,
    pub(super) mirror: Option<RunId>,
}

impl Frame {
    /// What a view's cell shows of a grid.
    pub(super) fn window(&self, view: usize, grid: Zoom) -> Window {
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

impl Easel {
    pub(super) fn for_view(
        frame: &Frame,
        view: usize,
        scene: &Scene,
        stratum: &Stratum,
        period: DVec2,
        over_water: bool,
    ) -> Self {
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

    pub(super) fn for_screen(stage: &Stage, layer: &Layer, period: DVec2) -> Self {
        let window = Window::new(stage.picture.grown(DVec2::splat(SLACK)));
        let main = Painter::new(stage.screen_lens(layer), Stance::Lying, window)
            .repeating(period)
            .sorting(layer.sorts_by_depth());
        Self { grid: stage.screen, main, shadow: None, mirror: None, bands: Vec::new() }
    }

    /// The painters that take a piece: those of the bands if it is `baked`, and otherwise the rest.
    pub(super) fn painters(&mut self, baked: bool) -> impl Iterator<Item = &mut Painter> {
        let bands = self.bands.iter_mut().map(|band| &mut band.painter).filter(move |_| baked);
        [&mut self.main]
            .into_iter()
            .chain(&mut self.shadow)
            .chain(&mut self.mirror)
            .filter(move |_| !baked)
            .chain(bands)
    }

    /// The ground on which a sprite of this reach can be seen, or its shadow or its mirror image.
    pub(super) fn ground_in_sight(&self, reach: f64) -> impl Iterator<Item = Rect> {
        let painters = [&self.main].into_iter().chain(&self.shadow).chain(&self.mirror);
        painters.map(move |painter| painter.ground_in_sight(DVec2::splat(reach)))
    }

    #[inline]
    pub(super) fn casts(&self) -> bool {
        self.shadow.is_some() || self.mirror.is_some()
    }

    /// Paints a sprite's shadow and mirror image, if it has them.
    pub(super) fn cast(&mut self, sprite: &Sprite, cel: &Cel, piece: &Piece, sheaf: &mut Sheaf) {
        let painters =
            [self.shadow.as_mut().filter(|_| sprite.shadow), self.mirror.as_mut().filter(|_| sprite.reflection)];
        painters.into_iter().flatten().for_each(|painter| painter.repeated(cel, piece, sheaf));
    }

    pub(super) fn finish<'a>(self, stratum: &Stratum<'a>, sheaf: &mut Sheaf) -> Painted<'a> {
        let mut runs: Vec<RunId> =
            self.bands.into_iter().filter_map(|band| band.finish(self.main.lens, sheaf)).collect();
        let [main, shadow, mirror] =
            [Some(self.main), self.shadow, self.mirror].map(|painter| sheaf.add_run(painter?.finish()));
        runs.extend(main);
        Painted { layer: stratum.layer, parallax: stratum.parallax, grid: self.grid, runs, shadow, mirror }
    }
}
