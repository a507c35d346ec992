//! Gathers the lights that reach any view, once for the whole frame, so that views agree as they merge.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3};

use crate::frame::draw::{Budget, Cone, FrameFog, FrameLight, FrameLights, LampCaster};
use crate::frame::layout::{LayerCamera, Layout, Placement, View};
use crate::frame::queue::CullRegion;
use crate::projection::Rect;
use crate::scene::{Id, PlacedLight, Scene, Sprite};

/// A frame with more lights than this leaves out the weakest.
const MOST_LIGHTS: usize = 1024;
/// A light that stands out of sight is found if it shines on art in sight that is no higher than this.
const TALLEST: f64 = 512.0;

pub(super) struct GatheredLights {
    /// The frame's lights. Their casters are added after the walk.
    pub(super) frame: FrameLights,
    /// Strongest first.
    pub(super) shadowed: Vec<ShadowedLight>,
    /// The frame's lights by index, strongest first.
    pub(super) ranking: Vec<usize>,
}

pub(super) struct ShadowedLight {
    /// The light's index in the frame.
    pub(super) index: usize,
    /// The view whose queues gather its casters.
    pub(super) view: usize,
    /// The ground between it and all that it may light in any view.
    pub(super) area: Rect,
    /// The root of the family that carries it, which does not block it.
    pub(super) carrier: Option<Id<Sprite>>,
}

impl GatheredLights {
    /// The box around the areas of each view's lights.
    pub(super) fn caster_areas(&self, views: usize) -> Vec<Option<Rect>> {
        let areas = |view| self.shadowed.iter().filter(move |light| light.view == view).map(|light| light.area);
        (0..views).map(|view| areas(view).reduce(Rect::union)).collect()
    }
}

/// `None` if the scene has neither light nor fog. `margin` is what views draw across their dividers.
pub(super) fn gather(scene: &Scene, layout: &Layout, margin: f64) -> Option<GatheredLights> {
    let lighting = scene.active_lighting();
    let fog = scene.fog.filter(|fog| fog.start.is_finite() && !fog.end.is_nan());
    if lighting.is_none() && fog.is_none() {
        return None;
    }
    let views: Vec<_> = (layout.views.iter().enumerate())
        .map(|(index, view)| {
            (view.projector(DVec2::ONE), CullRegion::of_view(layout, index, view.grid(DVec2::ONE), margin).rect)
        })
        .collect();
    // The ground over which, or mirrored under which, something up to `height` high is in sight.
    let in_sight = |height: f64| {
        views.iter().map(move |(projector, rect)| {
            projector.ground_under(*rect, projector.projection.uv(DVec3::Z * height).abs())
        })
    };

    let mut found = Vec::new();
    let searched: Vec<Rect> = in_sight(TALLEST).collect();
    for placed in scene.lights_near(&searched, layout.params.grid) {
        let mut light =
            frame_light(&placed, views[0].0.snap_ground(placed.base) + views[0].0.snap_ground(placed.offset));
        let centre = Rect::new(light.position.truncate(), light.position.truncate());
        let (reach, mut area) = (centre.grown(DVec2::splat(light.radius)), centre);
        for (view, ground) in in_sight(light.position.z.abs() + light.radius.min(TALLEST))
            .enumerate()
            .filter(|(_, ground)| ground.overlaps(reach))
        {
            light.views |= 1 << view;
            area = area.union(ground);
        }
        if light.views != 0 && light.radius > 0.0 && light.color.is_finite() && light.color.max_element() > 0.0 {
            let view = &layout.views[light.views.trailing_zeros() as usize];
            light.position = carried(scene, layout, view, &placed).unwrap_or(light.position);
            found.push((light, area.intersection(reach), placed));
        }
    }

    // Flicker is left out of the ranking, or lights near the limit would blink.
    let strength = |index: &usize| {
        let light = found[*index].2.light;
        light.intensity * light.color.to_linear().truncate().element_sum() * light.radius * light.radius
    };
    let mut ranked: Vec<usize> = (0..found.len()).collect();
    ranked.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    ranked.truncate(MOST_LIGHTS);
    // Lights are summed in the order of adding, so that the sum rounds alike from every camera.
    let by_strength = ranked.clone();
    ranked.sort_unstable();
    let ranking: Vec<usize> = by_strength.iter().filter_map(|from| ranked.binary_search(from).ok()).collect();

    let lights = ranked.iter().map(|from| found[*from].0.clone()).collect();
    let with_shadows = |&index: &usize| {
        let (light, area, placed) = &found[ranked[index]];
        let view = light.views.trailing_zeros() as usize;
        placed.light.shadows.then_some(ShadowedLight { index, view, area: *area, carrier: placed.root })
    };
    let shadowed = ranking.iter().filter_map(with_shadows).collect();
    let fraction = |value: f32| if value > 0.0 { value.min(1.0) } else { 0.0 };
    let frame = FrameLights {
        ambient: lighting.map_or(Vec3::ONE, |lighting| lighting.ambient.to_linear().truncate()),
        steps: lighting.map_or(0.0, |lighting| lighting.steps as f32),
        behind: lighting.map_or(0.0, |lighting| fraction(lighting.behind)),
        emits: lighting.map_or(0.0, |lighting| fraction(lighting.emission)),
        fog: fog.map(|fog| FrameFog { color: fog.color.to_linear(), start: fog.start, end: fog.end }),
        lights,
        masks: Vec::new(),
    };
    Some(GatheredLights { frame, shadowed, ranking })
}

/// Where a light is if a sprite carries it: it takes that sprite's steady step, or it would shimmer on it.
fn carried(scene: &Scene, layout: &Layout, first_view: &View, placed: &PlacedLight) -> Option<DVec3> {
    let root = placed.root?;
    let place = Placement::of_sprite(scene, &layout.params, root, scene.get(root)?)?;
    let view = layout.views.iter().find(|view| view.targets().contains(&root)).unwrap_or(first_view);
    let camera = LayerCamera::for_view(scene, view, place.layer, DVec2::ONE);
    let (projector, step) = (&camera.projector, camera.correction_of(scene, &place).step);
    let moved = camera.drift.extend(0.0) + projector.ground_step(step);
    Some(projector.snap_ground(place.pivot) + moved + projector.snap_ground(placed.offset))
}

fn frame_light(placed: &PlacedLight, position: DVec3) -> FrameLight {
    let light = placed.light;
    let radians = |degrees: f32| f64::from(degrees.max(0.0)).to_radians();
    let cone =
        Cone { heading: placed.heading, half_angle: radians(light.angle) / 2.0, softness: radians(light.softness) };
    FrameLight {
        position,
        radius: f64::from(light.radius).min(1e9),
        color: light.color.to_linear().truncate() * placed.intensity,
        cone: (light.angle < 360.0).then_some(cone),
        views: 0,
        casters: Vec::new(),
    }
}

/// Keeps lights, strongest first, while the work of shading with them fits in the frame's budget.
/// One that does not fit loses its shadows first.
pub(super) fn fit_budget(lights: &mut [FrameLight], ranking: &[usize], budget: &Budget) {
    let mut left = budget.light_samples();
    for &index in ranking {
        let light = &mut lights[index];
        let pixels = budget.share_of_canvas(PI * light.radius * light.radius);
        // A ray is tested against the casters in its sector.
        let shadows = pixels * light.casters.iter().map(LampCaster::share_of_sectors).sum::<f64>();
        if pixels + shadows > left {
            light.casters.clear();
        } else {
            left -= shadows;
        }
        if pixels > left {
            light.views = 0;
        } else {
            left -= pixels;
        }
    }
}
