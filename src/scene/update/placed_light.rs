//! Lights as they are at this moment: carried, turned and flickering.

use glam::{DVec2, DVec3};

use super::pixel_grid::PixelGrid;
use crate::projection::Rect;
use crate::scene::noise::{hash, value_noise};
use crate::scene::{Id, Light, Lighting, Scene, Sprite, rotation};

/// Each octave of a flicker: its rate in changes a second, and its share. A slow swell carries a quick flutter.
const FLICKER_OCTAVES: [(f64, f64); 2] = [(5.3, 0.65), (13.1, 0.35)];

/// A light that shines, with every number finite.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PlacedLight<'a> {
    pub(crate) light: &'a Light,
    /// Its own position or, with a parent, that of the family's root with its layer's offset and drift.
    pub(crate) base: DVec3,
    /// From `base`. It snaps to the grid separately.
    pub(crate) offset: DVec3,
    pub(crate) root: Option<Id<Sprite>>,
    /// The unit vector along the middle of its cone.
    pub(crate) heading: DVec2,
    /// With flicker.
    pub(crate) intensity: f32,
}

impl Scene {
    /// The lighting that is in force, or `None` if lighting is off.
    pub(crate) fn active_lighting(&self) -> Option<Lighting> {
        self.lighting.or_else(|| (self.count::<Light>() > 0).then(Lighting::default))
    }

    /// The lights that reach one of these areas of ground, in the order in which they were added.
    pub(crate) fn lights_near<'a>(
        &'a self,
        areas: &'a [Rect],
        grid: PixelGrid,
    ) -> impl Iterator<Item = PlacedLight<'a>> {
        // A carried light's offset is in pixels, each of which may be more than a unit of ground.
        let excess = (grid.units_per_pixel() - 1.0).max(0.0);
        let grown = |offset: f64| areas.iter().map(|area| area.grown(DVec2::splat(offset * excess))).collect();
        let found = self.near::<Light>(&|_, offset| grown(offset));
        found.filter_map(move |(id, light)| self.place_light(id, light, grid)).filter(|placed| {
            let center = (placed.base + placed.offset).truncate();
            let distance = |area: &Rect| center.distance(center.max(area.min).min(area.max));
            areas.iter().any(|area| distance(area) <= f64::from(placed.light.radius))
        })
    }

    /// A light as it shines now: a copy with no path, parent or flicker, and with the position,
    /// direction and intensity that those give it. `None` if it does not shine.
    pub fn placed_light(&self, light: Id<Light>) -> Option<Light> {
        let PlacedLight { light, base, offset, heading, intensity, .. } =
            self.place_light(light, self.get(light)?, self.pixel_grid())?;
        let direction = heading.to_angle().to_degrees() as f32;
        Some(Light { position: base + offset, path: None, parent: None, direction, intensity, flicker: 0.0, ..*light })
    }

    fn place_light<'a>(&'a self, id: Id<Light>, light: &'a Light, grid: PixelGrid) -> Option<PlacedLight<'a>> {
        if !(light.visible && light.is_finite() && light.radius > 0.0 && light.intensity > 0.0) {
            return None;
        }
        let position = light.path.as_ref().map_or(light.position, |path| path.position_at(self.time()));
        let mut placed = PlacedLight {
            light,
            base: position,
            offset: DVec3::ZERO,
            root: None,
            heading: rotation(light.direction.into()).x_axis,
            intensity: light.intensity * (1.0 + light.flicker.clamp(0.0, 1.0) * flicker(id, self.time())),
        };
        if let Some(parent) = light.parent {
            let lineage = self.lineage(parent, position, grid).filter(|lineage| lineage.visible)?;
            placed.base = lineage.root_position + self.layer_shift(lineage.root_sprite.layer);
            (placed.offset, placed.root) = (lineage.offset, Some(lineage.root));
            placed.heading = (lineage.turn * lineage.axes * placed.heading).normalize_or(placed.heading);
        }
        ((placed.base + placed.offset).is_finite() && placed.intensity.is_finite()).then_some(placed)
    }
}

/// From -1 to 1. The seed is the light's slot, which is the same in every load of a file.
fn flicker(id: Id<Light>, time: f64) -> f32 {
    let octave = |(index, (rate, share)): (u64, (f64, f64))| {
        let seed = hash(id.slot() as u64, index);
        // A phase of its own keeps lights from turning at the same moments.
        share * value_noise(seed, time * rate + f64::from(seed as u8) / 256.0)
    };
    (0..).zip(FLICKER_OCTAVES).map(octave).sum::<f64>() as f32
}
