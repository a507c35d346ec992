//! Finds what lies under a point, from the same lists that are drawn.

use std::ops::{ControlFlow, Range};

use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, UVec2};

use super::Frame;
use super::draw::{
    DepthRole, DrawList, FaceDepth, ListId, Masks, Plane, Quad, QuadDepth, Rays, SAMPLE_BIAS, ShownSolid, Source,
    SpaceId, Transform,
};
use crate::projection::{ScreenToGround, snap2};
use crate::scene::{Cel, Id, SolidId, Sprite};
use crate::solid::FacePlane;

/// What lies under a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Pick {
    /// The index of the view whose part of the screen holds the point.
    pub view: usize,
    /// The ground, at z = 0, that is drawn there. `None` is off the picture or above the horizon.
    pub ground: Option<DVec2>,
    /// The topmost pickable sprite with a visible pixel there, unless a tile or a face hides it.
    pub sprite: Option<Id<Sprite>>,
    /// The world point of the topmost face or tile there, even if a card is in front of it.
    pub surface: Option<DVec3>,
    /// The item that this face or tile belongs to.
    pub solid: Option<SolidId>,
    /// The column and the row, if the solid is a cell of a grid.
    pub cell: Option<IVec2>,
}

/// A face that a ray meets.
#[derive(Clone, Copy)]
struct FaceHit {
    solid: ShownSolid,
    plane: u32,
    depth: f64,
    /// The point that was hit, measured from the view's world origin.
    point: DVec3,
}

/// Goes through the lists from front to back, until a face or a tile hides the rest.
struct Picker<'a> {
    frame: &'a Frame,
    pick: Pick,
    /// The centre of the texel that is being looked at, in output pixels.
    centre: DVec2,
}

impl Frame {
    /// What lies under a point of the render target. It reads the quads that are drawn, before any shader.
    pub fn pick(&self, point: impl Into<DVec2>) -> Pick {
        let (params, point) = (&self.layout.params, point.into());
        let output = point - params.corner();
        let pixel = output.floor() + 0.5;
        let view = self.layout.regions.view_at(pixel);
        if params.viewport.size.min_element() == 0 || !params.shown().by_centres().contains(pixel) {
            return Pick { view, ..Pick::default() };
        }
        let mut picker = Picker {
            frame: self,
            centre: pixel,
            pick: Pick { view, ground: self.layout.views[view].ground(point), ..Pick::default() },
        };
        let _ = self.views[view].planes.iter().chain(&self.views[view].over_effects).rev().try_for_each(|plane| {
            let texel = plane.texel_centre(output);
            picker.centre = plane.output_from_texel.point(texel);
            let grid = plane.texel_from_grid.inverse().point(texel);
            let mut runs =
                plane.draws.iter().rev().flat_map(|draw| draw.quads.iter().rev().map(|quads| (draw.list, quads)));
            runs.try_for_each(|(list, quads)| {
                picker.visit(list, quads.clone(), grid, SAMPLE_BIAS / plane.texel_from_grid.scale)
            })
        });
        picker.pick
    }
}

impl Picker<'_> {
    /// `grid` is the pixel's centre, and art is sampled `bias` from it.
    fn visit(&mut self, id: ListId, quads: Range<usize>, grid: DVec2, bias: DVec2) -> ControlFlow<()> {
        let (data, list) = (&self.frame.data, &self.frame.data[id]);
        let (space, role) = list.depth.unzip();
        if list.clip.is_some_and(|clip| !clip.contains(grid + bias)) || role == Some(DepthRole::Silhouettes) {
            return ControlFlow::Continue(());
        }
        let nearest = |opaque| space.and_then(|space| self.nearest_face(space, opaque, grid, bias));
        let opaque = nearest(true);
        let translucent = nearest(false).filter(|hit| opaque.is_none_or(|opaque| hit.depth > opaque.depth));
        match (role, opaque, translucent) {
            (Some(DepthRole::OpaqueFaces), Some(hit), _) => return self.meet_face(list, hit, true),
            (Some(DepthRole::TranslucentFaces), _, Some(hit)) => return self.meet_face(list, hit, false),
            (Some(DepthRole::OpaqueFaces | DepthRole::TranslucentFaces), ..) => return ControlFlow::Continue(()),
            _ => {}
        }
        for (place, quad) in quads.rev().map(|place| (place, &list.quads[place])) {
            let (transform, tile) = (data.transform(list, quad), list.tile_at(place));
            let Some(point) =
                quad_point(list, &transform, grid + bias).filter(|_| quad.flags.is_pickable() || tile.is_some())
            else {
                continue;
            };
            let source = &data.sources[transform.source as usize];
            let Some(texel) = transform.texel_at((point - snap2(quad.at.as_dvec2())).as_vec2(), source.size()) else {
                continue;
            };
            if !self.passes(data.styles[quad.flags.style()].masks) {
                continue;
            }
            let alpha = match source {
                Source::Art(cel) => f32::from(cel.pixel(texel)[3]) / 255.0,
                Source::Baked(bake) => {
                    let quads = 0..data[bake.list].quads.len();
                    self.visit(bake.list, quads, (texel.as_dvec2() + 0.5) * bake.stride, SAMPLE_BIAS * bake.stride)?;
                    continue;
                }
            };
            if let (Some(space), Some(QuadDepth::Card(card))) = (space, transform.depth) {
                let (card, rays) = (&data.depth.cards[card as usize], &data.depth.spaces[space.0].rays);
                if opaque.is_some_and(|hit| data.depth.hides(card, rays, hit.plane, hit.point)) {
                    continue;
                }
            }
            match tile {
                // A faint tile, such as one of a layer of shadows, hides nothing.
                Some(tile) if alpha * data.styles[quad.flags.style()].tint.w >= 0.5 => {
                    let rays = list.tiles.as_ref().map(|tiles| Rays::new(&tiles.projector, list.world_origin, false));
                    let point = |(rays, plane): (Rays, FacePlane)| rays.meet(grid, plane.moved(-list.world_origin)).1;
                    self.meet(tile.solid, tile.cell, rays.zip(tile.plane).map(|it| list.world_origin + point(it)));
                    return ControlFlow::Break(());
                }
                None if alpha > 0.0 => self.pick.sprite = self.pick.sprite.or(quad.owner),
                _ => {}
            }
        }
        ControlFlow::Continue(())
    }

    /// Whether these masks let a quad show at the texel that is being looked at.
    fn passes(&self, masks: Masks) -> bool {
        let (data, planes) = (&self.frame.data, &self.frame.views[self.pick.view].masks);
        let covers = |plane: &Plane, list: &DrawList, quad: &Quad| {
            let grid = plane.texel_from_grid.inverse().point(plane.texel_centre(self.centre) + SAMPLE_BIAS);
            let transform = data.transform(list, quad);
            let Source::Art(cel) = &data.sources[transform.source as usize] else { return None };
            let texel = match transform.depth {
                Some(QuadDepth::Face(face)) => {
                    face_texel((list, quad), &transform, &data.depth.faces[face as usize], cel, grid)
                }
                _ => transform
                    .texel_at((quad_point(list, &transform, grid)? - snap2(quad.at.as_dvec2())).as_vec2(), cel.size),
            };
            Some(f32::from(cel.pixel(texel?)[3]) * data.styles[quad.flags.style()].tint.w >= 127.5)
        };
        let is_inside = |plane: &Plane| {
            let mut lists = plane.draws.iter().map(|draw| &data[draw.list]);
            lists.any(|list| list.quads.range(0..list.quads.len()).any(|quad| covers(plane, list, quad) == Some(true)))
        };
        let mut chains = masks.chains(&data.masks);
        chains.all(|chain| {
            chain.iter().fold(true, |passes, mask| (passes && is_inside(&planes[mask.index()])) != mask.is_inverted())
        })
    }

    fn meet(&mut self, solid: SolidId, cell: Option<IVec2>, surface: Option<DVec3>) {
        if self.pick.solid.is_none() {
            self.pick = Pick { solid: Some(solid), cell, surface, ..self.pick };
        }
        if let SolidId::Sprite(sprite) = solid {
            self.pick.sprite.get_or_insert(sprite);
        }
    }

    fn meet_face(&mut self, list: &DrawList, hit: FaceHit, hides: bool) -> ControlFlow<()> {
        self.meet(hit.solid.id, hit.solid.cell, Some(list.world_origin + hit.point));
        if hides { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The nearest pickable face with an opaque pixel at a grid point, or with a translucent one.
    fn nearest_face(&self, space: SpaceId, opaque: bool, grid: DVec2, bias: DVec2) -> Option<FaceHit> {
        let (data, space) = (&self.frame.data, &self.frame.data.depth.spaces[space.0]);
        let hit = |list: &DrawList, quad: &Quad| {
            let transform = data.transform(list, quad);
            let (Some(QuadDepth::Face(face)), Source::Art(cel)) =
                (transform.depth, &data.sources[transform.source as usize])
            else {
                return None;
            };
            let face = &data.depth.faces[face as usize];
            let solid = Some(data.depth.solids[face.solid as usize]).filter(|it| it.pickable && it.dissolved < 0.5)?;
            let alpha = cel.pixel(face_texel((list, quad), &transform, face, cel, grid + bias)?)[3];
            self.passes(data.styles[quad.flags.style()].masks).then_some(())?;
            let (plane, depth, point) = data.depth.meet(face, &space.rays, grid)?;
            (if opaque { alpha == 255 } else { alpha > 0 }).then_some(FaceHit { solid, plane, depth, point })
        };
        let lists = (if opaque { &space.opaque } else { &space.translucent }).iter().map(|list| &data[*list]);
        let hits = lists.flat_map(|list| list.quads.range(0..list.quads.len()).filter_map(move |quad| hit(list, quad)));
        // Of faces in one plane, the last wins.
        hits.reduce(|best, hit| if hit.depth > best.depth - 1e-6 { hit } else { best })
    }
}

/// The point of a list's own space, in which its quads lie flat, that a grid point shows.
fn quad_point(list: &DrawList, transform: &Transform, grid: DVec2) -> Option<DVec2> {
    list.perspective.map_or(Some(grid), |matrix| {
        on_plane(matrix * DMat4::from_translation(DVec3::Z * f64::from(transform.height)), grid)
    })
}

/// The texel of a face's art that a grid point shows.
fn face_texel(
    (list, quad): (&DrawList, &Quad),
    transform: &Transform,
    face: &FaceDepth,
    art: &Cel,
    grid: DVec2,
) -> Option<UVec2> {
    let (axes, corner) = (transform.axes.as_dmat2(), snap2(quad.at.as_dvec2()) + transform.shift.as_dvec2());
    let point = match list.perspective {
        None => axes.inverse() * (grid - corner),
        Some(matrix) => {
            let [across, down] = [0, 1].map(|axis| axes.col(axis).extend(face.rise[axis].into()).extend(0.0));
            let origin = corner.extend(transform.height.into()).extend(1.0);
            on_plane(matrix * DMat4::from_cols(across, down, DVec4::ZERO, origin), grid)?
        }
    };
    face.covers(point).then(|| transform.texel_of(point.as_vec2(), art.size))
}

/// The point of the plane z = 0 that a matrix shows at a grid point, if it is within the range that is drawn.
fn on_plane(grid_from_space: DMat4, grid: DVec2) -> Option<DVec2> {
    let in_range = |point: &DVec2| (0.0..=1.0).contains(&grid_from_space.project_point3(point.extend(0.0)).z);
    ScreenToGround::invert(grid_from_space).at(grid).filter(in_range)
}
