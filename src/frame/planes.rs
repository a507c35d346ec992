//! A plane is a stretch of drawing that shares one pixel grid. The usual frame has just one.

use std::ops::Range;

use glam::DVec2;

use super::stage::LEAST_SCALE;
use super::{RunId, Sheaf, Stage};
use crate::projection::Rect;
use crate::scene::{Blend, Color, Filter};

/// Past this many planes in a stack, drawing stays on the last one that has its scale.
const MOST_PLANES: usize = 60;
/// Past this many, `native` stops going back to low resolution for art that keeps to the grid.
const MOST_NATIVE_PLANES: usize = 6;

/// A scale and a shift: a point `p` goes to `origin + scale * p`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Zoom {
    pub(crate) origin: DVec2,
    pub(crate) scale: f64,
}

impl Zoom {
    const IDENTITY: Self = Self { origin: DVec2::ZERO, scale: 1.0 };

    pub(crate) fn point(self, point: DVec2) -> DVec2 {
        self.origin + self.scale * point
    }

    pub(crate) fn rect(self, rect: Rect) -> Rect {
        rect.map(|corner| self.point(corner))
    }

    pub(crate) fn inverse(self) -> Self {
        Self { origin: -self.origin / self.scale, scale: 1.0 / self.scale }
    }

    pub(super) fn moved(self, shift: DVec2) -> Self {
        Self { origin: self.origin + shift, ..self }
    }
}

/// How a quad's art is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sampling {
    /// The texel under the pixel's centre.
    Nearest,
    /// The same, easing into an area average as the art shrinks to half its size.
    Crisp,
    /// The area average.
    Sharp,
    /// The average over at least one texel.
    Smooth,
}

/// Runs that are drawn together into a texture, for the ground to sample.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Overlay {
    pub(crate) shadows: Vec<RunId>,
    pub(crate) mirrored: Vec<RunId>,
    /// The opacity of the mirror image.
    pub(crate) reflection: f32,
    /// Whether the quad is only a carrier for the shadows, which fall on the background.
    pub(crate) backdrop: bool,
}

impl Overlay {
    pub(crate) fn is_empty(&self) -> bool {
        self.shadows.is_empty() && self.mirrored.is_empty()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub(crate) run: RunId,
    pub(crate) quads: Range<usize>,
    pub(crate) overlay: Overlay,
}

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub(crate) texel_from_grid: Zoom,
    pub(crate) output_from_texel: Zoom,
    /// Whether its texels are output pixels.
    pub(crate) native: bool,
    /// What it is cleared to.
    pub(crate) fill: Color,
    /// Whether it multiplies the planes behind it by a colour, which one alpha cannot say.
    pub(crate) tints: bool,
    pub(crate) steps: Vec<Step>,
}

impl Plane {
    /// Added to a texel point before it is floored. At a scale such as 1.5, pixel centres fall on the
    /// edges of texels, and rounding errors would send each a different way.
    pub(crate) const TIE_BREAK: f64 = 1.0 / 4096.0;
}

impl Stage {
    /// Texels to the design pixel, on a plane with this scale.
    pub(super) fn density(&self, scale: f64, native: bool) -> f64 {
        // Shrunk further than the upscale filters, a plane keeps every n-th pixel. An odd n avoids ties.
        if native { scale } else { 1.0 / (((LEAST_SCALE / scale - 1e-9).ceil() / 2.0).floor() * 2.0 + 1.0) }
    }

    /// How a run is sampled on a plane.
    pub(crate) fn sampling(&self, plane: &Plane, lies_in_perspective: bool) -> Sampling {
        let in_perspective = self.optics.perspective.is_some();
        match (plane.native, self.filter) {
            (true, Filter::Sharp) => Sampling::Sharp,
            (true, Filter::Smooth) => Sampling::Smooth,
            (false, _) if lies_in_perspective => Sampling::Sharp,
            _ if in_perspective => Sampling::Crisp,
            _ => Sampling::Nearest,
        }
    }
}

/// Builds a stack of planes from back to front.
pub(super) struct Stack<'a> {
    stage: &'a Stage,
    fill: Color,
    planes: Vec<Plane>,
}

impl<'a> Stack<'a> {
    pub(super) fn new(stage: &'a Stage, fill: Color) -> Self {
        Self { stage, fill, planes: Vec::new() }
    }

    /// Adds a run on `grid`. Quads that need another plane get one, in their turn.
    pub(super) fn add(&mut self, sheaf: &Sheaf, id: RunId, grid: Zoom, off_grid: bool, overlay: &Overlay) {
        let (run, native) = (&sheaf[id], self.stage.native);
        let off_grid = off_grid || !self.stage.snaps || !overlay.is_empty();
        let needs = |index: usize| match run.styles.get(run.quads[index].style as usize) {
            Some(style) => {
                (style.nudge, native && (off_grid || !style.keeps_to_grid()), style.blend == Blend::Multiply)
            }
            None => (DVec2::ZERO, native && off_grid, false),
        };
        let mut start = 0;
        while start < run.quads.len() {
            let (nudge, native, multiplies) = needs(start);
            let differs = |index: &usize| needs(*index) != (nudge, native, multiplies);
            let end = if run.styles.is_empty() { None } else { (start..run.quads.len()).find(differs) };
            let quads = start..end.unwrap_or(run.quads.len());
            start = quads.end;

            let is_first = self.plane(grid.moved(nudge), native) == 0;
            if let Some(plane) = self.planes.last_mut() {
                plane.tints |= multiplies && !is_first;
                match plane.steps.last_mut() {
                    Some(step) if step.run == id => step.quads.end = quads.end,
                    _ => plane.steps.push(Step { run: id, quads, overlay: overlay.clone() }),
                }
            }
        }
    }

    /// Makes the last plane one on `grid`, and returns its index.
    fn plane(&mut self, grid: Zoom, native: bool) -> usize {
        let native = native || (self.stage.native && self.planes.len() >= MOST_NATIVE_PLANES);
        let density = self.stage.density(grid.scale, native);
        let (texel_from_grid, output_from_texel) = if native {
            (grid, Zoom::IDENTITY)
        } else {
            (Zoom { origin: DVec2::ZERO, scale: density }, Zoom { scale: grid.scale / density, ..grid })
        };
        let slack = if self.planes.len() < MOST_PLANES { 1e-6 } else { f64::INFINITY };
        let near = |a: Zoom, b: Zoom| a.scale == b.scale && a.origin.abs_diff_eq(b.origin, slack);
        let fits = |plane: &Plane| {
            near(plane.texel_from_grid, texel_from_grid) && near(plane.output_from_texel, output_from_texel)
        };
        if !self.planes.last().is_some_and(fits) {
            let fill = if self.planes.is_empty() { self.fill } else { Color::TRANSPARENT };
            self.planes.push(Plane {
                texel_from_grid,
                output_from_texel,
                native,
                fill,
                tints: false,
                steps: Vec::new(),
            });
        }
        self.planes.len() - 1
    }

    pub(super) fn finish(mut self) -> Vec<Plane> {
        if self.planes.is_empty() {
            self.plane(self.stage.screen, false);
        }
        self.planes
    }
}
