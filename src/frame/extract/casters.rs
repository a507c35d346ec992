//! Finds what blocks each light: cards of upright art, walls, and the sides of blocks.

use std::sync::Arc;

use glam::{DVec2, DVec3, DVec4, UVec2};
use rustc_hash::FxHashMap;

use super::lights::{GatheredLights, ShadowedLight, fit_budget};
use crate::frame::draw::{Budget, Caster, FrameLight, FrameLights, Mask, frame_texel};
use crate::frame::queue::{Card, CardList, ItemKind};
use crate::scene::{Cel, Scene, TileGrid};

/// The nearest casters that one light keeps.
const MOST_CASTERS: usize = 1024;
/// Once the stronger lights have this many casters between them, the weaker ones have no shadows.
const MOST_CASTERS_IN_ALL: usize = 128 * MOST_CASTERS;
/// A larger card's mask keeps every n-th pixel.
const LARGEST_MASK: u32 = 1024;
/// Once a frame's masks have this many pixels, further cards are solid rectangles.
const MOST_MASK_PIXELS: u32 = 1 << 23;
/// The mask that is one solid pixel.
const SOLID: u32 = 0;

/// A tile grid whose filled cells are blocks.
pub(super) struct Blocks<'a> {
    pub(super) grid: &'a TileGrid,
    pub(super) origin: DVec3,
    pub(super) height: f64,
}

/// `cards` are by view.
pub(super) fn add_casters(
    scene: &Scene,
    gathered: GatheredLights,
    cards: &[Vec<CardList>],
    blocks: &[Blocks],
    budget: &Budget,
) -> FrameLights {
    let GatheredLights { mut frame, shadowed, ranking } = gathered;
    let mut masks = Masks { all: vec![Mask { size: UVec2::ONE, bits: vec![1] }], ..Masks::default() };
    let mut left = MOST_CASTERS_IN_ALL;
    for ShadowedLight { index, view, area, carrier } in shadowed {
        let light = &frame.lights[index];
        let mut nearest = Nearest { casters: Vec::new(), radius: light.radius };
        for (list, card) in cards[view].iter().flat_map(|list| list.cards.iter().map(move |card| (list, card))) {
            let root = card.item.tie.and_then(|tie| tie.family).map(|(root, _)| root).or(card.item.owner);
            if carrier.is_none() || root != carrier {
                list.copies_near(card, (light.position.truncate(), nearest.radius), MOST_CASTERS, |foot, id| {
                    nearest.add(card_caster(card, foot, id, light, &mut masks));
                });
            }
        }
        for wall in scene.walls_near(&[area]) {
            wall.segments().for_each(|ends| nearest.add(wall_caster(ends, [0.0, wall.height], Caster::WALL, light)));
        }
        for &Blocks { grid, origin, height } in blocks {
            grid.block_edges(area.moved(-origin.truncate()), |ends| {
                let ends = ends.map(|end| end + origin.truncate());
                nearest.add(wall_caster(ends, [origin.z, height], Caster::BLOCK, light));
            });
        }
        nearest.trim();
        let Some(rest) = left.checked_sub(nearest.casters.len()) else { break };
        (frame.lights[index].casters, left) = (nearest.casters, rest);
    }
    fit_budget(&mut frame.lights, &ranking, budget);
    FrameLights { masks: masks.all, ..frame }
}

/// Keeps the casters that are nearest to a light, in bounded memory.
struct Nearest {
    casters: Vec<Caster>,
    /// No caster beyond this distance will be kept.
    radius: f64,
}

impl Nearest {
    fn add(&mut self, caster: Option<Caster>) {
        self.casters.extend(caster.filter(|caster| Caster::distance(caster.ends) <= self.radius));
        if self.casters.len() == 2 * MOST_CASTERS {
            self.trim();
        }
    }

    /// Sorts the casters, nearest first, and drops those past the limit.
    fn trim(&mut self) {
        self.casters.sort_by_cached_key(|caster| Caster::distance(caster.ends).to_bits());
        self.casters.truncate(MOST_CASTERS);
        self.radius = self.casters.get(MOST_CASTERS - 1).map_or(self.radius, |last| Caster::distance(last.ends));
    }
}

/// Whether a caster with these ends is within the light's reach, and not edge-on to it.
fn can_block(ends: [DVec2; 2], light: &FrameLight) -> bool {
    Caster::distance(ends) < light.radius && ends[0].perp_dot(ends[1]).abs() > 1e-3 * ends[0].distance(ends[1])
}

/// A solid rectangle that stands on a segment of the ground, from `base` up by `height`.
fn wall_caster(ends: [DVec2; 2], [base, height]: [f64; 2], id: u32, light: &FrameLight) -> Option<Caster> {
    let [from, to] = ends.map(|end| end - light.position.truncate());
    // Neighbours overlap a little, so that no ray slips between them.
    let overlap = (to - from).try_normalize()? * 0.01;
    let ends = [from - overlap, to + overlap];
    let along = (ends[1] - ends[0]) / ends[0].distance_squared(ends[1]);
    let up = if height.is_finite() { DVec4::new(0.0, 0.0, 1.0, -base) / height } else { DVec4::W / 2.0 };
    let mask_from_point = [DVec4::from((along, 0.0, -along.dot(ends[0]))).as_vec4(), up.as_vec4()];
    (height > 0.0 && can_block(ends, light)).then_some(Caster { ends, mask_from_point, mask: SOLID, id })
}

fn card_caster(card: &Card, foot: DVec3, id: u32, light: &FrameLight, masks: &mut Masks) -> Option<Caster> {
    let item = &card.item;
    let (at, extent) = (foot.truncate() - light.position.truncate(), item.art_extent());
    // A sprite turns to be square to the light, with its right side to the east.
    let right = if item.kind == ItemKind::Free { at.perp().try_normalize()? } else { DVec2::X };
    let right = if right.x < 0.0 { -right } else { right };
    let ends = [extent.min.x, extent.max.x].map(|x| at + right * x);
    let mask = can_block(ends, light).then(|| masks.of(card))?;

    // A point of its plane goes to pixels right of and below its top left corner, and then to its mask.
    let across = DVec4::from((right, 0.0, -right.dot(at) - item.corner.x));
    let down = DVec4::new(0.0, 0.0, -1.0, foot.z - item.corner.y);
    let (inverse, scale) = (item.axes.inverse(), masks.all[mask as usize].size.as_dvec2() / item.size.as_dvec2());
    let mask_from_point =
        [0, 1].map(|axis| ((inverse.x_axis[axis] * across + inverse.y_axis[axis] * down) * scale[axis]).as_vec4());
    mask_from_point.iter().all(|row| row.is_finite()).then_some(Caster { ends, mask_from_point, mask, id })
}

#[derive(Default)]
struct Masks {
    all: Vec<Mask>,
    /// By the bitmap's address, and the cel's origin and size, the card's size and its slices.
    known: FxHashMap<(usize, [UVec2; 5]), u32>,
    pixels: u32,
}

impl Masks {
    fn of(&mut self, Card { cel, item, .. }: &Card) -> u32 {
        let key = (Arc::as_ptr(&cel.bitmap).addr(), [cel.origin, cel.size, item.size, item.slices[0], item.slices[1]]);
        *self.known.entry(key).or_insert_with(|| {
            let size = item.size.min(UVec2::splat(LARGEST_MASK));
            if Arc::ptr_eq(&cel.bitmap, &Cel::white().bitmap) || self.pixels > MOST_MASK_PIXELS {
                return SOLID;
            }
            let mut bits = vec![0; size.element_product().div_ceil(32) as usize];
            let is_plain = size == cel.size && size == item.size;
            let points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
            for (bit, point) in points.enumerate() {
                let scaled = || (point.as_u64vec2() * item.size.as_u64vec2() / size.as_u64vec2()).as_uvec2();
                let texel = if is_plain { point } else { frame_texel(scaled(), item.size, item.slices, cel.size) };
                bits[bit / 32] |= u32::from(cel.pixel(texel)[3] >= 128) << (bit % 32);
            }
            self.pixels += size.element_product();
            self.all.push(Mask { size, bits });
            self.all.len() as u32 - 1
        })
    }
}
