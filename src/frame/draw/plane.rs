//! A plane is a run of drawing that shares one pixel grid, with a scale and an offset on the output.
//!
//! The usual frame has one. A smoothly scrolling layer, a sprite that moves by output pixels, a HUD
//! over a zoomed world and `native` art each need another grid, so each gets a plane of its own. Every
//! plane is drawn at its own resolution, and the upscale lays them over each other.

use std::ops::Range;

use glam::DVec2;

use super::{DrawList, ListId, MaterialId};
use crate::frame::layout::{FrameParams, ScaleOffset};
use crate::projection::Rect;
use crate::scene::{Blend, Color, Filter, Glow};

/// How a quad's art is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sampling {
    /// The texel under the pixel's centre.
    Nearest,
    /// The texel under the pixel's centre, easing into an area average as the art shrinks to half its size.
    Crisp,
    /// The area average.
    Sharp,
    /// The average over at least one texel.
    Smooth,
}

impl Sampling {
    /// Chooses by whether the plane is `native`, and whether the list lies in perspective.
    pub(crate) fn new(params: &FrameParams, native: bool, lies_in_perspective: bool) -> Self {
        match (native, params.filter) {
            (true, Filter::Sharp) => Self::Sharp,
            (true, Filter::Smooth) => Self::Smooth,
            (false, _) if lies_in_perspective => Self::Sharp,
            _ if params.projection.perspective.is_some() => Self::Crisp,
            _ => Self::Nearest,
        }
    }
}

/// The sun's shadows and the mirror images that fall on some ground. Each is drawn into a texture first.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GroundEffects {
    pub(crate) shadows: Vec<ListId>,
    pub(crate) mirrored: Vec<ListId>,
    /// An index into the view's waterlines, which takes the place of `mirrored`.
    pub(crate) waterline: Option<usize>,
    /// The opacity of the mirror image.
    pub(crate) reflection: f32,
    /// Whether only the shadows are drawn, and not the quads. That is how they fall on the background.
    pub(crate) shadows_only: bool,
}

impl GroundEffects {
    pub(crate) fn is_empty(&self) -> bool {
        self.shadows.is_empty() && self.mirrored.is_empty() && self.waterline.is_none()
    }
}

/// The quads of one list that are on one plane.
#[derive(Clone, Debug)]
pub(crate) struct DrawRange {
    pub(crate) list: ListId,
    pub(crate) quads: Vec<Range<usize>>,
    pub(crate) effects: GroundEffects,
}

impl DrawRange {
    /// All the quads of a list, with nothing falling on them.
    pub(crate) fn whole(id: ListId, list: &DrawList) -> Self {
        Self { list: id, quads: Vec::from_iter(Some(0..list.quads.len())), effects: GroundEffects::default() }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plane {
    pub(crate) texel_from_grid: ScaleOffset,
    pub(crate) output_from_texel: ScaleOffset,
    /// Whether its texels are output pixels.
    pub(crate) native: bool,
    /// The output pixels outside which it is empty.
    pub(crate) bounds: Rect,
    /// What it is cleared to.
    pub(crate) fill: Color,
    /// Whether it keeps, for each channel, the share of the planes behind it that shows through.
    pub(crate) has_transmittance: bool,
    /// How the upscale lays it over the planes behind it. Unless that is normal, all its quads have this mode.
    pub(crate) blend: Blend,
    pub(crate) draws: Vec<DrawRange>,
}

impl Plane {
    /// This is added to a texel point before it is floored. At a scale such as 1.5, pixel centres fall on the edges of
    /// texels, and rounding errors would send each a different way.
    pub(crate) const TIE_BREAK: f64 = 1.0 / 4096.0;

    /// An empty plane on `grid` that covers the output.
    pub(crate) fn new(params: &FrameParams, grid: ScaleOffset, native: bool) -> Self {
        let density = params.density(grid.scale, native);
        let (texel_from_grid, output_from_texel) = if native {
            (grid, ScaleOffset::IDENTITY)
        } else {
            (
                ScaleOffset { scale: density, ..ScaleOffset::IDENTITY },
                ScaleOffset { scale: grid.scale / density, ..grid },
            )
        };
        let (bounds, fill) = (Rect::EVERYTHING, Color::TRANSPARENT);
        Self {
            texel_from_grid,
            output_from_texel,
            native,
            bounds,
            fill,
            has_transmittance: false,
            blend: Blend::Normal,
            draws: Vec::new(),
        }
    }

    /// An empty plane of output pixels.
    pub(crate) fn of_output(params: &FrameParams) -> Self {
        Self::new(params, params.screen, true)
    }

    /// The centre of the texel that holds a point of the output.
    pub(crate) fn texel_centre(&self, output: DVec2) -> DVec2 {
        (self.output_from_texel.inverse().point(output) + Self::TIE_BREAK).floor() + 0.5
    }

    /// Half the width of the upscale's box filter, in texels. It is zero where one texel is the answer.
    pub(crate) fn filter_reach(&self, filter: Filter) -> f64 {
        let ScaleOffset { origin, scale } = self.output_from_texel;
        let whole = |value: f64| (value - value.round()).abs() < 1e-7;
        match filter {
            _ if self.native => 0.0,
            Filter::Nearest => 0.0,
            Filter::Smooth => 0.5,
            Filter::Sharp if whole(scale) && whole(origin.x) && whole(origin.y) => 0.0,
            Filter::Sharp => 0.5 / scale,
        }
    }
}

/// One view's planes, each list from back to front.
#[derive(Clone, Debug)]
pub(crate) struct ViewPlanes {
    /// Screen layers are among these, unless there are world effects.
    pub(crate) planes: Vec<Plane>,
    /// Whether they must be composited into one before a world effect reads them.
    pub(crate) composites: bool,
    /// The plane that takes the result of the world effects, and the screen layers on and over it.
    pub(crate) over_effects: Vec<Plane>,
    /// A plane for each of the frame's masks.
    pub(crate) masks: Vec<Plane>,
    pub(crate) glow: Option<ViewGlow>,
    pub(crate) waterlines: Vec<Waterline>,
}

/// What glows in one view.
#[derive(Clone, Debug)]
pub(crate) struct ViewGlow {
    pub(crate) glow: Glow,
    pub(crate) grid: ScaleOffset,
    /// The boxes around the quads that glow, on that grid.
    pub(crate) sources: Vec<Rect>,
    /// The box around all that their light reaches.
    pub(crate) lit: Rect,
    /// Those quads, and all that may hide them.
    pub(crate) plane: Plane,
}

/// What water seen from the side mirrors.
#[derive(Clone, Debug)]
pub(crate) struct Waterline {
    /// The edge between two rows of the grid that is the mirror.
    pub(crate) row: f64,
    pub(crate) draws: Vec<DrawRange>,
}

/// A user's shader, run over a whole picture.
pub(crate) type FrameEffect = MaterialId;

/// A frame's effects, each list in the order in which it runs.
#[derive(Clone, Debug, Default)]
pub(crate) struct EffectStack {
    pub(crate) world: Vec<FrameEffect>,
    pub(crate) output: Vec<FrameEffect>,
    /// The clocks that they run on.
    pub(crate) world_time: f64,
    pub(crate) screen_time: f64,
}

impl EffectStack {
    /// How many design pixels each view draws beyond its region, for world effects to read.
    pub(crate) fn margin(&self) -> f64 {
        self.world.iter().map(|effect| f64::from(effect.margin)).sum()
    }
}
