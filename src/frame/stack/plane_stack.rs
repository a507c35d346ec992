//! Puts quads on planes, from back to front.
//!
//! A quad goes on the lowest plane with its grid that no overlapping plane covers. So a sprite that
//! moves by output pixels gets a plane of its own size, and the rest of its layer stays on one plane,
//! but for what stands in front of that sprite.
//!
//! A blend mode that needs the colour behind it has that on the first plane. Anywhere else, quads with
//! that mode get planes of their own, on each of which they do not overlap.

use std::ops::Range;

use glam::DVec2;

use crate::frame::draw::{
    BlendMethod, DisjointRects, DrawData, DrawList, DrawRange, FrameMask, GroundEffects, ListId, Plane, Quad,
    quad_bounds,
};
use crate::frame::layout::{FrameParams, ScaleOffset};
use crate::projection::Rect;
use crate::scene::{Blend, Color};

/// Past this many planes for whole layers, a layer stays on the last one that has its scale.
const MOST_LAYER_PLANES: usize = 60;
/// Past this many planes in all, sprites stay on their layer's grid, and quads of one blend mode share a plane.
const MOST_PLANES: usize = 256;
/// Past this many, `native` stops going back to low resolution for art that keeps to the grid.
const MOST_NATIVE_PLANES: usize = 6;
/// More quads than this are taken to cover the output.
const MOST_MEASURED: usize = 2048;

pub(super) struct PlaneStack<'a> {
    params: &'a FrameParams,
    /// The colour that the first plane is cleared to.
    fill: Color,
    planes: Vec<Plane>,
    /// Marks each plane that was made for one sprite or for what covers one. Such a plane takes only quads that touch
    /// it.
    is_local: Vec<bool>,
}

/// What a quad requires of its plane.
#[derive(Clone, Copy, PartialEq)]
struct Requirements {
    nudge: DVec2,
    native: bool,
    method: BlendMethod,
}

impl<'a> PlaneStack<'a> {
    pub(super) fn new(params: &'a FrameParams, fill: Color) -> Self {
        Self { params, fill, planes: Vec::new(), is_local: Vec::new() }
    }

    /// A stack that starts with this plane.
    pub(super) fn on(params: &'a FrameParams, first: Plane) -> Self {
        Self { params, fill: first.fill, planes: vec![first], is_local: vec![false] }
    }

    /// Adds a list that is on `grid`. With `native`, quads that are `off_grid` go on a plane of output pixels.
    pub(super) fn add(
        &mut self,
        data: &DrawData,
        id: ListId,
        grid: ScaleOffset,
        off_grid: bool,
        effects: &GroundEffects,
    ) {
        let (list, params) = (&data[id], self.params);
        // The lists of a space share an id buffer, so they must all have its resolution.
        let off_grid = off_grid || list.depth.is_some() || !params.snaps || !effects.is_empty();
        let method = |blend| BlendMethod::new(blend, params.background.a == 255);
        let blends = data.styles.blends.iter().any(|blend| method(*blend) != BlendMethod::Over);
        // A quad needs as fine a plane as its masks have, or it would cut their edges to its own pixels.
        let has_fine_mask = |quad: &Quad| {
            let chains = || data.styles[quad.flags.style()].masks.chains(&data.masks);
            !data.masks.is_empty() && chains().flatten().any(|mask| data.masks[mask.index()].is_off_grid)
        };
        let needs = |quad: &Quad| {
            let transform = (!quad.flags.is_small()).then(|| &list.transforms[quad.index as usize]);
            Requirements {
                nudge: transform.map_or(DVec2::ZERO, |transform| transform.nudge),
                native: params.native
                    && (off_grid
                        || transform.is_some_and(|transform| !transform.keeps_to_grid())
                        || has_fine_mask(quad)),
                method: if blends { method(data.styles[quad.flags.style()].blend) } else { BlendMethod::Over },
            }
        };
        let one_by_one = params.smooth && list.transforms.iter().any(|transform| transform.nudge != DVec2::ZERO);
        let is_uniform = !(params.native || blends);

        let mut start = 0;
        while start < list.quads.len() {
            let (first, rest) = (needs(&list.quads[start]), start..list.quads.len());
            let mut taken = DisjointRects::default();
            let joins = |quad: &&Quad| {
                let may_overlap = !matches!(first.method, BlendMethod::OwnPlane(_));
                needs(quad) == first && (may_overlap || taken.insert(quad_bounds(data, list, quad, 0)))
            };
            let length = match (one_by_one, is_uniform) {
                (true, _) => 1,
                (false, true) => rest.len(),
                (false, false) => list.quads.range(rest).take_while(joins).count(),
            };
            let index =
                self.plane_for(grid, first, |grid| output_bounds(params, data, list, start..start + length, grid));
            self.planes[index].has_transmittance |= first.method == BlendMethod::Transmittance && index > 0;
            push_range(&mut self.planes[index].draws, id, start..start + length, effects);
            start += length;
        }
    }

    /// The index of the plane for some quads, with its bounds grown to hold them.
    fn plane_for(&mut self, grid: ScaleOffset, needs: Requirements, bounds: impl Fn(ScaleOffset) -> Rect) -> usize {
        let (params, count) = (self.params, self.planes.len());
        let is_full = count >= MOST_PLANES;
        let nudge = if is_full { DVec2::ZERO } else { needs.nudge };
        let wanted =
            Plane::new(params, grid.moved(nudge), needs.native || (params.native && count >= MOST_NATIVE_PLANES));
        let fits = |plane: &Plane, slack: f64| {
            let near = |a: ScaleOffset, b: ScaleOffset| a.scale == b.scale && a.origin.abs_diff_eq(b.origin, slack);
            near(plane.texel_from_grid, wanted.texel_from_grid)
                && near(plane.output_from_texel, wanted.output_from_texel)
        };
        let blend = match needs.method {
            BlendMethod::OwnPlane(blend) => blend,
            _ => Blend::Normal,
        };
        // Whether a plane can take the quads, which do or do not overlap what is on it.
        let takes = |index: usize, overlaps: bool, slack: f64| {
            let plane = &self.planes[index];
            fits(plane, slack) && (index == 0 || (plane.blend == blend && (blend == Blend::Normal || !overlaps)))
        };
        if self.planes.last().is_some_and(|last| last.bounds == Rect::EVERYTHING) && takes(count - 1, true, 1e-6) {
            return count - 1;
        }
        let bounds = if count == 0 || is_full { Rect::EVERYTHING } else { bounds(grid.moved(nudge)) };

        let (mut found, mut covers_local) = (None, false);
        for (index, plane) in self.planes.iter().enumerate().rev() {
            let touches = plane.bounds.overlaps(bounds);
            if takes(index, touches, 1e-6) && (touches || !self.is_local[index]) {
                found = Some(index);
            }
            if touches {
                covers_local = self.is_local[index];
                break;
            }
        }
        let is_local = !is_full && count > 0 && (nudge != DVec2::ZERO || covers_local);
        if !is_local && self.is_local.iter().filter(|local| !**local).count() >= MOST_LAYER_PLANES {
            found = found.or(takes(count - 1, true, f64::INFINITY).then_some(count - 1));
        }
        if is_full && blend != Blend::Normal {
            found = found.or((1..count).rev().find(|index| takes(*index, false, 1e-6)));
        }
        let index = found.unwrap_or_else(|| {
            let (fill, blend) = if count == 0 { (self.fill, Blend::Normal) } else { (Color::TRANSPARENT, blend) };
            self.planes.push(Plane { bounds, fill, blend, ..wanted.clone() });
            self.is_local.push(is_local);
            count
        });
        self.planes[index].bounds = self.planes[index].bounds.union(bounds);
        index
    }

    pub(super) fn finish(mut self) -> Vec<Plane> {
        if self.planes.is_empty() {
            self.planes.push(Plane { fill: self.fill, ..Plane::new(self.params, self.params.screen, false) });
        }
        self.planes
    }
}

/// A plane that holds one mask's list in a view. It is empty if the mask is out of sight.
pub(super) fn mask_plane(params: &FrameParams, data: &DrawData, mask: &FrameMask, view: usize) -> Plane {
    let Some(&Some((id, grid))) = mask.views.get(view).or(mask.views.first()) else {
        return Plane { bounds: Rect::NOTHING, ..Plane::of_output(params) };
    };
    let list = &data[id];
    let grid = grid.moved(list.transforms.first().map_or(DVec2::ZERO, |transform| transform.nudge));
    let (bounds, native) =
        (output_bounds(params, data, list, 0..list.quads.len(), grid), params.native && mask.is_off_grid);
    Plane { bounds, draws: vec![DrawRange::whole(id, list)], ..Plane::new(params, grid, native) }
}

/// The whole output pixels that some quads may touch, through any filter.
fn output_bounds(
    params: &FrameParams,
    data: &DrawData,
    list: &DrawList,
    quads: Range<usize>,
    grid: ScaleOffset,
) -> Rect {
    if list.perspective.is_some() || quads.len() > MOST_MEASURED {
        return Rect::EVERYTHING;
    }
    let covered = list.quads.range(quads).map(|quad| quad_bounds(data, list, quad, params.native.into()));
    // An empty texel all round is what the upscale reads where it clamps.
    let covered = covered.fold(Rect::NOTHING, Rect::union).grown(DVec2::splat(1.5 / params.density(grid.scale, false)));
    grid.rect(covered).grown(DVec2::ONE).whole()
}

fn push_range(draws: &mut Vec<DrawRange>, list: ListId, quads: Range<usize>, effects: &GroundEffects) {
    let Some(draw) = draws.last_mut().filter(|draw| draw.list == list) else {
        return draws.push(DrawRange { list, quads: vec![quads], effects: effects.clone() });
    };
    match draw.quads.last_mut() {
        Some(last) if last.end == quads.start => last.end = quads.end,
        _ => draw.quads.push(quads),
    }
}
