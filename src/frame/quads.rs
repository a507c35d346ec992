//! What a frame draws, with no word of how.

use glam::{DMat4, DVec2, Mat2, UVec2, Vec2, Vec4};
use rustc_hash::FxHashMap;

use super::quad_list::{Depth, QuadList};
use crate::projection::Rect;
use crate::scene::{Blend, Cel, Color, Id, Sprite};

/// One rectangle of art. Its point `p` lands on `snap(at) + shift + axes * p`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quad {
    pub(crate) at: Vec2,
    /// An index into the sheaf's sources.
    pub(crate) source: u32,
    /// An index into the run's styles, or [`Quad::PLAIN`].
    pub(crate) style: u32,
    /// What picking finds here.
    pub(crate) owner: Option<Id<Sprite>>,
    pub(crate) depth: Depth,
}

impl Quad {
    /// The art as it was drawn, with its top left corner on the grid.
    pub(crate) const PLAIN: u32 = u32::MAX;
}

/// All that a quad which is not plain needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub(crate) axes: Mat2,
    pub(crate) shift: Vec2,
    /// Above the ground, in a run that lies in perspective.
    pub(crate) height: f32,
    /// The area that the art is tiled over.
    pub(crate) size: UVec2,
    /// The edges that are not tiled, at the top left and at the bottom right.
    pub(crate) slices: [UVec2; 2],
    pub(crate) tint: Vec4,
    pub(crate) flash: Color,
    pub(crate) blend: Blend,
    /// Whether its outline may be antialiased. One that meets a neighbour may not: it would leave a seam.
    pub(crate) soft: bool,
    /// Output pixels by which it is moved off its layer's grid.
    pub(crate) nudge: DVec2,
}

/// Off the pixel's centre by a hair, so that no ordinary scale or angle samples a texel's edge.
pub(super) const SAMPLE_BIAS: DVec2 = DVec2::new(1.0 / 512.0, 1.0 / 768.0);

impl Style {
    pub(crate) fn plain(size: UVec2) -> Self {
        Self {
            axes: Mat2::IDENTITY,
            shift: Vec2::ZERO,
            height: 0.0,
            size,
            slices: [UVec2::ZERO; 2],
            tint: Vec4::ONE,
            flash: Color::TRANSPARENT,
            blend: Blend::Normal,
            soft: false,
            nudge: DVec2::ZERO,
        }
    }

    /// Whether every edge of its texels is an edge of the grid.
    pub(super) fn keeps_to_grid(&self) -> bool {
        let (x_axis, y_axis) = (self.axes.x_axis, self.axes.y_axis);
        let square = (x_axis.y == 0.0 && y_axis.x == 0.0) || (x_axis.x == 0.0 && y_axis.y == 0.0);
        square && [x_axis, y_axis, self.shift].iter().all(|part| *part == part.round())
    }

    /// The texel of a source of `art` pixels at an offset from the snapped pivot. `sprite.wgsl` does the same.
    pub(super) fn texel_at(&self, offset: Vec2, art: UVec2) -> Option<UVec2> {
        let local = self.axes.inverse() * (offset - self.shift);
        let inside = local.cmpge(Vec2::ZERO).all() && local.cmplt(self.size.as_vec2()).all();
        let along = |axis: usize| {
            let (at, head, tail) = (local[axis] as u32, self.slices[0][axis], self.slices[1][axis]);
            match self.size[axis] - at {
                _ if at < head => at,
                left if left <= tail => art[axis] - left,
                _ => (head + (at - head) % (art[axis] - head - tail).max(1)).min(art[axis] - 1),
            }
        };
        inside.then(|| UVec2::new(along(0), along(1)))
    }
}

/// Quads in drawing order, all in one space.
#[derive(Clone, Debug, Default)]
pub(crate) struct Run {
    pub(crate) quads: QuadList,
    pub(crate) styles: Vec<Style>,
    /// For quads that lie in perspective: their space to the homogeneous grid. Others are on the grid.
    pub(crate) perspective: Option<DMat4>,
    /// The part of the grid that it may draw on.
    pub(crate) clip: Option<Rect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct RunId(usize);

/// A piece of ground drawn from above into a texture, to be laid down as one surface.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bake {
    pub(crate) run: RunId,
    pub(crate) size: UVec2,
    /// Art pixels for each texel.
    pub(crate) stride: DVec2,
}

/// Where a quad's pixels come from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Art(Cel),
    Baked(Bake),
}

impl Source {
    pub(crate) fn size(&self) -> UVec2 {
        match self {
            Self::Art(cel) => cel.size,
            Self::Baked(bake) => bake.size,
        }
    }
}

/// All the runs of a frame, and their sources.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sheaf {
    pub(crate) sources: Vec<Source>,
    runs: Vec<Run>,
    /// By the address of a cel, which holds still while the scene is borrowed.
    known: FxHashMap<usize, u32>,
    /// Repeats made so far. They are the one way in which a small scene asks for endless work.
    pub(super) repeats: f64,
    /// Whether quads were left out because there were too many.
    pub(crate) overflowed: bool,
}

impl Sheaf {
    pub(super) fn art(&mut self, cel: &Cel) -> u32 {
        *self.known.entry(std::ptr::from_ref(cel).addr()).or_insert_with(|| {
            self.sources.push(Source::Art(cel.clone()));
            self.sources.len() as u32 - 1
        })
    }

    pub(super) fn add_source(&mut self, source: Source) -> u32 {
        self.sources.push(source);
        self.sources.len() as u32 - 1
    }

    /// Keeps a run, unless it is empty.
    pub(super) fn add_run(&mut self, run: Run) -> Option<RunId> {
        (!run.quads.is_empty()).then(|| {
            self.runs.push(run);
            RunId(self.runs.len() - 1)
        })
    }

    /// A quad's style, spelt out even if it is plain.
    pub(crate) fn style(&self, run: &Run, quad: &Quad) -> Style {
        let plain = || Style::plain(self.sources[quad.source as usize].size());
        run.styles.get(quad.style as usize).copied().unwrap_or_else(plain)
    }
}

impl std::ops::Index<RunId> for Sheaf {
    type Output = Run;

    fn index(&self, id: RunId) -> &Run {
        &self.runs[id.0]
    }
}
