use glam::{DVec2, UVec2};

use super::{FrameParams, Overscan, PlanOptions, SplitRegions, View, Viewport, split};
use crate::scene::{Color, Glow, Scene};

/// A frame's scale, its views with their cameras, and the region of the output that each view owns.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub(crate) params: FrameParams,
    /// The size of the design area.
    pub(crate) design: UVec2,
    /// There is always at least one view.
    pub(crate) views: Vec<View>,
    pub(crate) regions: SplitRegions,
    pub(crate) divider_color: Color,
    /// Where each followed sprite stands or, with none, the camera's position. Fog is measured from these.
    pub(crate) observers: Vec<DVec2>,
    pub(crate) glow: Option<Glow>,
    /// What each view needs beyond what it shows.
    pub(crate) overscan: Vec<Overscan>,
}

impl Layout {
    pub(crate) fn new(scene: &Scene, viewport: Viewport, options: &PlanOptions) -> Self {
        profiling::scope!("pixloom layout");
        let mut camera = options.camera.as_ref().unwrap_or(&scene.camera).sanitized();
        let (canvas, following) = (options.canvas.as_ref().unwrap_or(&scene.canvas), scene.following(&camera));
        let mut params = FrameParams::new(canvas, &camera, viewport);
        // Solids stay on the grid, so one that the camera follows would wobble in a picture that scrolls smoothly.
        params.smooth &=
            !following.targets.iter().filter_map(|target| scene.get(target.id?)).any(|sprite| scene.is_solid(sprite));
        if following.is_turning {
            params = params.turning();
        }
        if camera.shake > 0.0 {
            camera.offset += params.projection.axes.ground_at(camera.shake_at(scene.time(), params.zoom()));
        }
        let mut divider_color = scene.split.line_color;
        if !options.world_layers {
            [params.background, params.border, divider_color] = [Color::TRANSPARENT; 3];
        }
        let (mut views, regions) = split::views(&following, &camera, &scene.split, &params);
        if params.projection.axes.is_turned() || params.is_turning {
            let north = FrameParams::new(canvas, &camera.facing_north(), viewport);
            views.iter_mut().for_each(|view| view.add_facing_north(north));
        }
        let mut observers: Vec<DVec2> = following.targets.iter().map(|target| target.pose.target).collect();
        observers.extend(observers.is_empty().then(|| views[0].camera() - camera.offset));
        let glow = scene.glow.filter(|_| options.effects && options.world_layers).and_then(Glow::sanitized);
        let overscan = views.iter().map(|view| Overscan::new(scene, view, glow, params.shown().size().y)).collect();
        Self { params, design: canvas.size, views, regions, divider_color, observers, glow, overscan }
    }
}
