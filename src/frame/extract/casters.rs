//! Finds what blocks each light: cards of upright art, the faces of solids, walls, and the cells of layers with `walls`.

use std::cmp::Ordering;
use std::f64::consts::TAU;

use glam::{DVec2, DVec3, DVec4};

use super::lights::{GatheredLights, ShadowedLight, fit_budget};
use super::masks::Masks;
use crate::frame::draw::{Budget, Caster, CasterMask, FrameLight, FrameLights, LampCaster};
use crate::frame::queue::{Card, CardCasters, CasterFace, ItemKind, SolidCasters};
use crate::projection::Rect;
use crate::scene::{GridPlace, Scene, TileGrid};
use crate::solid::{Face, FacePlane, distance_to_segment, edges};

/// The nearest casters that one light keeps, not counting faces.
const MOST_CASTERS: usize = 1024;
/// The nearest faces that it keeps. One model can have thousands, and must not take the place of a wall behind it.
const MOST_FACES: usize = 16 * MOST_CASTERS;
/// Once the stronger lights have this many casters between them, the weaker ones have no shadows.
const MOST_CASTERS_IN_ALL: usize = 128 * MOST_CASTERS;

/// A tile grid whose filled cells are blocks.
pub(super) struct Blocks<'a> {
    pub(super) grid: &'a TileGrid,
    pub(super) place: GridPlace,
    pub(super) height: f64,
}

/// `cards` and `solids` are by view.
pub(super) fn add_casters(
    scene: &Scene,
    gathered: GatheredLights,
    (cards, solids): (&[CardCasters], &[Vec<SolidCasters>]),
    blocks: &[Blocks],
    budget: &Budget,
) -> FrameLights {
    let GatheredLights { mut frame, shadowed, ranking } = gathered;
    let mut masks = Masks::new();
    let mut left = MOST_CASTERS_IN_ALL;
    for ShadowedLight { index, view, area, carrier } in shadowed {
        let light = &frame.lights[index];
        let [mut nearest, mut nearest_faces] =
            [MOST_CASTERS, MOST_FACES].map(|most| Nearest { casters: Vec::new(), radius: light.radius, most });
        for (list, card) in cards[view].of_lamps.iter().flat_map(|list| list.cards.iter().map(move |card| (list, card)))
        {
            if carrier.is_none() || card.item.root() != carrier {
                list.copies_near(card, (light.position.truncate(), nearest.radius), MOST_CASTERS, |foot, id| {
                    nearest.add(card_caster(card, foot, id, light, &mut masks));
                });
            }
        }
        for space in &solids[view] {
            let is_near = |bounds: &Rect| bounds.grown(DVec2::ONE).overlaps(area);
            for (_, _, faces) in space
                .near_lamps
                .iter()
                .filter(|(id, bounds, _)| is_near(bounds) && (carrier.is_none() || scene.root_of_solid(*id) != carrier))
            {
                for face in &space.of_lamps[faces.clone()] {
                    nearest_faces.add(face_caster(face, light, &mut masks));
                }
            }
        }
        for wall in scene.walls_near(&[area]) {
            wall.segments().for_each(|ends| nearest.add(wall_caster(ends, [0.0, wall.height], Caster::WALL, light)));
        }
        for &Blocks { grid, place, height } in blocks {
            grid.block_edges(place.pixels(area), |ends| {
                let ends = ends.map(|end| place.point(end).truncate());
                nearest.add(wall_caster(ends, [place.origin.z, height], Caster::BLOCK, light));
            });
        }
        let mut casters = nearest_faces.finish();
        casters.extend(nearest.finish());
        casters.sort_by(by_distance);
        let Some(rest) = left.checked_sub(casters.len()) else { break };
        (frame.lights[index].casters, left) = (casters, rest);
    }
    fit_budget(&mut frame.lights, &ranking, budget);
    FrameLights { masks: masks.all, ..frame }
}

/// Keeps the casters that are nearest to a light, in bounded memory.
struct Nearest {
    casters: Vec<LampCaster>,
    /// No caster beyond this distance will be kept.
    radius: f64,
    most: usize,
}

impl Nearest {
    fn add(&mut self, caster: Option<LampCaster>) {
        self.casters.extend(caster.filter(|it| it.caster.distance <= self.radius));
        if self.casters.len() == 2 * self.most {
            self.trim();
        }
    }

    /// Sorts the casters, nearest first, and drops those past the limit.
    fn trim(&mut self) {
        self.casters.sort_by(by_distance);
        self.casters.truncate(self.most);
        self.radius = self.casters.get(self.most - 1).map_or(self.radius, |last| last.caster.distance);
    }

    fn finish(mut self) -> Vec<LampCaster> {
        self.trim();
        self.casters
    }
}

fn by_distance(a: &LampCaster, b: &LampCaster) -> Ordering {
    a.caster.distance.total_cmp(&b.caster.distance)
}

/// A caster that stands on a segment of the ground, unless that is out of the light's reach or edge-on to it.
fn upright(
    ends: [DVec2; 2],
    light: &FrameLight,
    id: u32,
    mask: impl FnOnce() -> Option<CasterMask>,
) -> Option<LampCaster> {
    let ([from, to], distance) = (ends, distance_to_segment(DVec2::ZERO, ends));
    (distance < light.radius && from.perp_dot(to).abs() > 1e-3 * from.distance(to)).then_some(())?;
    let normal = (to - from).perp().normalize();
    let plane = FacePlane::through(from.extend(0.0), (normal * normal.dot(from).signum()).extend(0.0));
    let (start, sweep) = (from.to_angle(), from.angle_to(to));
    Some(LampCaster {
        caster: Caster { plane, distance, mask: mask()?, id },
        bearings: [start + sweep.min(0.0), start + sweep.max(0.0)],
    })
}

/// A solid rectangle that stands on a segment of the ground, from `base` up by `height`.
fn wall_caster(ends: [DVec2; 2], [base, height]: [f64; 2], id: u32, light: &FrameLight) -> Option<LampCaster> {
    let [from, to] = ends.map(|end| end - light.position.truncate());
    // Neighbours overlap a little, so that no ray slips between them.
    let overlap = (to - from).try_normalize()? * 0.01;
    let ends = [from - overlap, to + overlap];
    let along = (ends[1] - ends[0]) / ends[0].distance_squared(ends[1]);
    let up = if height.is_finite() { DVec4::new(0.0, 0.0, 1.0, -base) / height } else { DVec4::W / 2.0 };
    let rows = [DVec4::from((along, 0.0, -along.dot(ends[0]))).as_vec4(), up.as_vec4()];
    upright(ends, light, id, || {
        (height > 0.0).then_some(CasterMask { index: Caster::FULL_MASK, rows, cut: Face::UNCUT.as_vec3() })
    })
}

fn card_caster(card: &Card, foot: DVec3, id: u32, light: &FrameLight, masks: &mut Masks) -> Option<LampCaster> {
    let (at, extent) = (foot.truncate() - light.position.truncate(), card.item.art_extent());
    // A sprite turns to be square to the light, with its right side to the east.
    let right = if card.item.kind == ItemKind::Free { at.perp().try_normalize()? } else { DVec2::X };
    let right = if right.x < 0.0 { -right } else { right };
    upright([extent.min.x, extent.max.x].map(|x| at + right * x), light, id, || {
        masks.of_card(card, at.extend(foot.z), right)
    })
}

fn face_caster(caster: &CasterFace, light: &FrameLight, masks: &mut Masks) -> Option<LampCaster> {
    let (face, before) = (&caster.face, caster.face.plane().distance(light.position));
    let blocks = if caster.is_two_sided { before.abs() } else { -before };
    (blocks > 1e-3 && blocks < light.radius).then_some(())?;
    let corners = face.corners().map(|corner| (corner - light.position).truncate());
    let turns = edges(&corners).map(|[from, to]| from.perp_dot(to));
    let is_around = turns.clone().all(|turn| turn > 0.0) || turns.clone().all(|turn| turn < 0.0);
    let nearest = edges(&corners).map(|edge| distance_to_segment(DVec2::ZERO, edge)).fold(f64::MAX, f64::min);
    let distance = if is_around || nearest < 1e-3 { 0.0 } else { nearest };
    (distance < light.radius).then_some(())?;
    let bearings = if distance == 0.0 {
        [0.0, TAU]
    } else {
        // The corners lie within half a turn, so their cross products put them in order.
        let outermost = |sense: f64| corners.into_iter().reduce(|a, b| if a.perp_dot(b) * sense > 0.0 { b } else { a });
        let (first, last) = (outermost(-1.0)?, outermost(1.0)?);
        let start = first.to_angle();
        [start, start + first.perp_dot(last).abs().atan2(first.dot(last))]
    };
    let plane = FacePlane { normal: face.normal * -before.signum(), offset: before.abs() };
    let mask = masks.of_face(caster, light.position.with_z(0.0));
    Some(LampCaster { caster: Caster { plane, distance, mask, id: Caster::SOLID }, bearings })
}
