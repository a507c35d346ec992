use glam::{DMat4, DVec2, DVec3};

use super::quads::SAMPLE_BIAS;
use super::{Frame, Plane, Quad, Run, Source};
use crate::projection::{ScreenToGround, snap2};
use crate::scene::{Id, Sprite};

/// What lies under a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The index of the view whose cell holds the point.
    pub view: usize,
    /// The ground that is drawn there. `None` is off the picture or above the horizon.
    pub ground: Option<DVec2>,
    /// The topmost pickable sprite with a visible pixel there.
    pub sprite: Option<Id<Sprite>>,
}

impl Frame {
    /// What lies under a point of the render target. It reads the very quads that are drawn.
    pub fn pick(&self, point: DVec2) -> Pick {
        let output = point - self.stage.corner();
        let pixel = output.floor() + 0.5;
        let view = self.cells.view_at(pixel);
        let Some(planes) = self.stacks.get(view).filter(|_| self.stage.shown().by_centres().contains(pixel)) else {
            return Pick { view, ..Pick::default() };
        };
        let sprite = planes.iter().rev().find_map(|plane| {
            let texel = (plane.output_from_texel.inverse().point(output) + Plane::TIE_BREAK).floor() + 0.5;
            let grid = plane.texel_from_grid.inverse().point(texel + SAMPLE_BIAS);
            plane.steps.iter().rev().find_map(|step| {
                let run = &self.sheaf[step.run];
                self.topmost(run, &run.quads[step.quads.clone()], grid)
            })
        });
        Pick { view, ground: self.views[view].ground(point), sprite }
    }

    fn topmost(&self, run: &Run, quads: &[Quad], grid: DVec2) -> Option<Id<Sprite>> {
        if run.clip.is_some_and(|clip| !clip.contains(grid)) {
            return None;
        }
        quads.iter().rev().find_map(|quad| {
            let source = &self.sheaf.sources[quad.source as usize];
            if quad.owner.is_none() && matches!(source, Source::Art(_)) {
                return None;
            }
            let style = self.sheaf.style(run, quad);
            let point = match run.perspective {
                Some(matrix) => on_ground(matrix * DMat4::from_translation(DVec3::Z * f64::from(style.height)), grid)?,
                None => grid,
            };
            let texel = style.texel_at((point - snap2(quad.at.as_dvec2())).as_vec2(), source.size())?;
            match source {
                Source::Art(cel) => quad.owner.filter(|_| cel.pixel(texel)[3] > 0),
                Source::Baked(bake) => {
                    let run = &self.sheaf[bake.run];
                    self.topmost(run, &run.quads, (texel.as_dvec2() + 0.5 + SAMPLE_BIAS) * bake.stride)
                }
            }
        })
    }
}

/// The ground at a grid point, if it is within the range that is drawn.
fn on_ground(grid_from_world: DMat4, grid: DVec2) -> Option<DVec2> {
    let in_range = |ground: &DVec2| (0.0..=1.0).contains(&grid_from_world.project_point3(ground.extend(0.0)).z);
    ScreenToGround::invert(grid_from_world).at(grid).filter(in_range)
}
