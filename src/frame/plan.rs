use glam::DVec2;

use super::draw::{DrawData, EffectStack, FrameLights, ListId, Plane, ViewPlanes};
use super::extract::{Extracted, extract};
use super::layout::{Layout, PlanOptions, View, Viewport};
use super::stack::{Stacked, stack};
use crate::projection::Rect;
use crate::scene::{Color, Id, Palette, Scene, Sprite};

/// One picture of a scene, ready to be drawn or asked what lies under a point.
///
/// It owns all that it needs and can be sent to another thread. Its points are pixels of the
/// render target, so they include the viewport's origin.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) layout: Layout,
    pub(crate) data: DrawData,
    pub(crate) lights: Option<FrameLights>,
    pub(crate) effects: EffectStack,
    pub(crate) palette: Option<Palette>,
    /// The planes of each of the layout's views.
    pub(crate) views: Vec<ViewPlanes>,
    /// The planes that are drawn along dividers.
    pub(crate) divider: Vec<Plane>,
    pub(crate) fills: Vec<(Color, ListId)>,
    /// The plane that others are composited into.
    pub(crate) output_plane: Plane,
}

impl Scene {
    /// Plans the picture at the scene's current time. It needs no GPU.
    ///
    /// ```
    /// use pixloom::glam::{DVec2, UVec2};
    /// use pixloom::{Color, Scene, Sprite, Viewport};
    ///
    /// let mut scene = Scene::new();
    /// let crate_ = scene.add(Sprite::solid(UVec2::splat(8), Color::WHITE).at(DVec2::new(10.0, 20.0)));
    ///
    /// let frame = scene.plan(Viewport::new(1280, 720));
    /// assert_eq!(frame.scale(), 4.0);
    /// assert_eq!(frame.locate(&scene, crate_), Some(DVec2::new(40.0, 80.0)));
    /// assert_eq!(frame.pick(DVec2::new(50.0, 90.0)).sprite, Some(crate_));
    /// ```
    pub fn plan(&self, viewport: Viewport) -> Frame {
        self.plan_with(viewport, &PlanOptions::default())
    }

    /// Plans the picture through another camera or on another canvas.
    pub fn plan_with(&self, viewport: Viewport, options: &PlanOptions) -> Frame {
        profiling::scope!("pixloom plan");
        let layout = Layout::new(self, viewport, options);
        let mut extracted = extract(self, &layout, options);
        let Stacked { views, divider, fills } = stack(self, &layout, &mut extracted);

        let Extracted { data, lights, effects, .. } = extracted;
        let (palette, output_plane) = (self.palette.clone(), Plane::of_output(&layout.params));
        Frame { layout, data, lights, effects, palette, views, divider, fills, output_plane }
    }
}

impl Frame {
    /// The viewport that it was planned for.
    pub fn viewport(&self) -> Viewport {
        self.layout.params.viewport
    }

    /// Output pixels for each design pixel, before any zoom.
    pub fn scale(&self) -> f64 {
        self.layout.params.screen.scale
    }

    /// Where the design area's top left corner lands.
    pub fn origin(&self) -> DVec2 {
        self.layout.params.screen.origin + self.layout.params.corner()
    }

    /// The viewport less any border.
    pub fn picture(&self) -> Rect {
        self.layout.params.screen.rect(self.layout.params.picture).moved(self.layout.params.corner())
    }

    /// The picture less the insets.
    pub fn play_area(&self) -> Rect {
        self.layout.params.screen.rect(self.layout.params.play).moved(self.layout.params.corner())
    }

    /// Each distinct camera once. There is always at least one.
    pub fn views(&self) -> &[View] {
        &self.layout.views
    }

    /// Where a sprite's pivot is drawn: a followed sprite in its own view, others in the first.
    ///
    /// `None` if there is no such sprite, or it is out of the perspective's range.
    pub fn locate(&self, scene: &Scene, sprite: Id<Sprite>) -> Option<DVec2> {
        Some(self.layout.locate(scene, sprite)? + self.layout.params.corner()).filter(|point| point.is_finite())
    }

    /// Whether every pixel of the picture is opaque, before any output effect.
    pub(crate) fn is_opaque(&self) -> bool {
        self.layout.params.background.a == 255
    }

    /// The side of the palette's dither pattern, if it has one.
    pub(crate) fn dither_side(&self) -> Option<u32> {
        self.palette.as_ref()?.dither.side()
    }
}
