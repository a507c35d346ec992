//! Sorts lights into cells of the ground, and each light's casters into sectors around it.
//! `common/light.wgsl` has the technique and reads the result.

use std::f64::consts::TAU;

use bytemuck::{Pod, Zeroable};
use glam::{DVec2, UVec2};

use super::bins::{bits, caster_record, write_bins, write_masks};
use crate::frame::draw::{Caster, FrameLight, FrameLights, LampCaster};
use crate::frame::layout::Layout;
use crate::gpu::pipelines::{LightFeatures, when};
use crate::gpu::resources::{DataTexel, FrameData};
use crate::projection::Rect;

const SECTORS: usize = LampCaster::SECTORS;
const SMALLEST_CELL: f64 = 8.0;
const MOST_CELLS_A_SIDE: f64 = 128.0;
/// Cells are made larger until all their lists together have no more entries than this.
const MOST_ENTRIES: f64 = 16384.0;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Lighting {
    pub(crate) ambient: [f32; 3],
    pub(crate) steps: f32,
    pub(crate) fog_color: [f32; 4],
    pub(crate) observer_x: [f32; 4],
    pub(crate) observer_y: [f32; 4],
    pub(crate) fog_start: f32,
    pub(crate) fog_rate: f32,
    pub(crate) behind: f32,
    pub(crate) emits: f32,
    pub(crate) grid_origin: [f32; 2],
    pub(crate) grid_size: [f32; 2],
    pub(crate) cells_per_unit: f32,
    pub(crate) first_cell: u32,
    pub(crate) features: u32,
    pub(crate) no_sectors: u32,
}

/// What a draw needs to be lit in one view.
#[derive(Clone, Copy, Default)]
pub(crate) struct ViewLighting {
    /// The dynamic offset of the view's [`Lighting`] block.
    pub(crate) uniforms: u32,
    pub(crate) features: LightFeatures,
}

/// The lighting of each view.
pub(crate) struct LightGrids(Vec<ViewLighting>);

impl LightGrids {
    pub(crate) fn new(data: &mut FrameData, layout: &Layout, lights: Option<&FrameLights>) -> Self {
        let Some(lights) = lights else { return Self(Vec::new()) };
        let masks = write_masks(data, &lights.masks);
        let no_sectors = data.push(&[DataTexel::default(); SECTORS]);
        let cones: Vec<u32> = (lights.lights.iter())
            .map(|light| {
                let sectors =
                    if light.casters.is_empty() { no_sectors } else { write_sectors(data, &light.casters, &masks) };
                let [heading, half_angle, softness] = (light.cone).map_or([0.0, 2.0, 1.0], |cone| {
                    [cone.heading.to_angle(), cone.half_angle, cone.softness].map(|angle| angle / TAU)
                });
                data.push(&[bits(heading), bits(half_angle), bits(1.0 / softness.max(1e-9)), sectors])
            })
            .collect();
        Self((0..layout.views.len()).map(|view| write_view(data, layout, view, lights, (&cones, no_sectors))).collect())
    }

    pub(crate) fn of(&self, view: usize) -> ViewLighting {
        self.0.get(view).copied().unwrap_or_default()
    }
}

fn write_sectors(data: &mut FrameData, casters: &[LampCaster], masks: &[(UVec2, u32)]) -> u32 {
    let sectors_of = |index: usize| {
        // The margin allows for a GPU's coarse arc tangent.
        let [from, to] = casters[index].bearings;
        let [first, last] = [from / TAU - 5e-4, to / TAU + 5e-4].map(|turns| ((turns + 2.0) * SECTORS as f64) as usize);
        (first..last + 1).take(SECTORS).map(|sector| sector % SECTORS)
    };
    let records: Vec<_> = casters.iter().map(|it| caster_record(&it.caster, masks)).collect();
    write_bins(data, SECTORS, &records, sectors_of)
}

fn write_view(
    data: &mut FrameData,
    layout: &Layout,
    view: usize,
    all: &FrameLights,
    (cones, no_sectors): (&[u32], u32),
) -> ViewLighting {
    let origin = layout.views[view].world_origin();
    let lights: Vec<(&FrameLight, &u32)> =
        all.lights.iter().zip(cones).filter(|(light, _)| light.views >> view & 1 != 0).collect();
    let centre = |light: &FrameLight| (light.position - origin).truncate();
    let reach = |light: &FrameLight| Rect::new(centre(light), centre(light)).grown(DVec2::splat(light.radius));

    // The outermost cells go on without end, so the grid need not hold a huge light whole.
    let camera = layout.views[view].camera() - origin.truncate();
    let near = Rect::new(camera, camera).grown(layout.params.picture.size() * 4.0);
    let area = lights.iter().map(|(light, _)| reach(light)).fold(Rect::NOTHING, Rect::union).intersection(near);
    let area = if area.is_empty() { Rect::new(DVec2::ZERO, DVec2::ONE) } else { area.whole() };
    let entries = |cell: f64| {
        lights
            .iter()
            .map(|(light, _)| (reach(light).size().min(area.size()) / cell + 1.0).element_product())
            .sum::<f64>()
    };
    let mut cell = SMALLEST_CELL.max(area.size().max_element() / MOST_CELLS_A_SIDE).ceil();
    while entries(cell) > MOST_ENTRIES && cell < area.size().max_element() {
        cell *= 2.0;
    }
    let size = (area.size() / cell).ceil();

    let cells_of = |index: usize| {
        let light = lights[index].0;
        let [low, high] = [reach(light).min, reach(light).max]
            .map(|corner| ((corner - area.min) / cell).clamp(DVec2::ZERO, size - 1.0).as_uvec2());
        let cells = (low.y..=high.y).flat_map(move |y| (low.x..=high.x).map(move |x| UVec2::new(x, y).as_dvec2()));
        let reached = cells.filter(move |at| {
            let min = DVec2::select(at.cmpgt(DVec2::ZERO), area.min + at * cell, DVec2::NEG_INFINITY);
            let max = DVec2::select((at + 1.0).cmplt(size), area.min + (at + 1.0) * cell, DVec2::INFINITY);
            centre(light).clamp(min, max).distance(centre(light)) <= light.radius
        });
        reached.map(move |at| (at.y * size.x + at.x) as usize)
    };
    let record = |(light, cone): &(&FrameLight, &u32)| {
        let place = (light.position - origin).extend(light.radius.powi(-2)).to_array().map(bits);
        [place, [light.color.x.to_bits(), light.color.y.to_bits(), light.color.z.to_bits(), **cone]]
    };
    let first_cell =
        write_bins(data, size.element_product() as usize, &lights.iter().map(record).collect::<Vec<_>>(), cells_of);

    let observers: [DVec2; 4] =
        std::array::from_fn(|index| layout.observers[index % layout.observers.len()] - origin.truncate());
    let has_solids = all.lights.iter().flat_map(|light| &light.casters).any(|it| it.caster.id == Caster::SOLID);
    let is_simple =
        all.steps == 0.0 && lights.iter().all(|(light, _)| light.cone.is_none() && light.casters.is_empty());
    let features = when(!is_simple, LightFeatures::SHAPED_LIGHTS)
        | when(all.fog.is_some(), LightFeatures::FOG)
        | when(has_solids, LightFeatures::SOLID_CASTERS);
    let block = Lighting {
        ambient: all.ambient.into(),
        steps: all.steps,
        fog_color: all.fog.map_or([0.0; 4], |fog| fog.color.into()),
        observer_x: observers.map(|observer| observer.x as f32),
        observer_y: observers.map(|observer| observer.y as f32),
        fog_start: all.fog.map_or(0.0, |fog| fog.start as f32),
        fog_rate: all.fog.map_or(0.0, |fog| (fog.end - fog.start).max(1e-6).recip() as f32),
        behind: all.behind,
        emits: all.emits,
        grid_origin: area.min.as_vec2().into(),
        grid_size: size.as_vec2().into(),
        cells_per_unit: cell.recip() as f32,
        first_cell,
        features: features.bits(),
        no_sectors,
    };
    ViewLighting { uniforms: data.push_uniforms(&block), features }
}
