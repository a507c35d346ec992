use std::ops::Range;

use glam::{DMat4, DVec2, DVec3};

use super::Frame;
use super::draw::{DrawList, Plane, SAMPLE_BIAS, Source};
use crate::projection::{ScreenToGround, snap2};
use crate::scene::{Id, Sprite};

/// What lies under a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The index of the view whose part of the screen holds the point.
    pub view: usize,
    /// The ground that is drawn there. `None` is off the picture or above the horizon.
    pub ground: Option<DVec2>,
    /// The topmost pickable sprite with a visible pixel there.
    pub sprite: Option<Id<Sprite>>,
}

impl Frame {
    /// What lies under a point of the render target. It reads the quads that are drawn, before any shader.
    pub fn pick(&self, point: DVec2) -> Pick {
        let params = &self.layout.params;
        let output = point - params.corner();
        let pixel = output.floor() + 0.5;
        let view = self.layout.regions.view_at(pixel);
        if params.viewport.size.min_element() == 0 || !params.shown().by_centres().contains(pixel) {
            return Pick { view, ..Pick::default() };
        }
        let planes = self.views[view].planes.iter().chain(&self.views[view].over_effects);
        let sprite = planes.rev().find_map(|plane| {
            let texel = (plane.output_from_texel.inverse().point(output) + Plane::TIE_BREAK).floor() + 0.5;
            let grid = plane.texel_from_grid.inverse().point(texel + SAMPLE_BIAS);
            plane.draws.iter().rev().find_map(|draw| {
                let list = &self.data[draw.list];
                draw.quads.iter().rev().find_map(|quads| self.topmost(list, quads.clone(), grid))
            })
        });
        Pick { view, ground: self.layout.views[view].ground(point), sprite }
    }

    fn topmost(&self, list: &DrawList, quads: Range<usize>, grid: DVec2) -> Option<Id<Sprite>> {
        if list.clip.is_some_and(|clip| !clip.contains(grid)) {
            return None;
        }
        list.quads.range(quads).rev().filter(|quad| quad.flags.is_pickable()).find_map(|quad| {
            let transform = self.data.transform(list, quad);
            let source = &self.data.sources[transform.source as usize];
            let point = match list.perspective {
                Some(matrix) => {
                    on_ground(matrix * DMat4::from_translation(DVec3::Z * f64::from(transform.height)), grid)?
                }
                None => grid,
            };
            let texel = transform.texel_at((point - snap2(quad.at.as_dvec2())).as_vec2(), source.size())?;
            match source {
                Source::Art(cel) => quad.owner.filter(|_| cel.pixel(texel)[3] > 0),
                Source::Baked(bake) => {
                    let list = &self.data[bake.list];
                    self.topmost(list, 0..list.quads.len(), (texel.as_dvec2() + 0.5 + SAMPLE_BIAS) * bake.stride)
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
