//! A scene and a viewport become a plan: cameras, split cells, and culled, sorted quads.
//!
//! Three spaces matter here. The *world* is in art pixels. A view's *grid* is in design pixels, and
//! is what sprites snap to. The *output* is in physical pixels from the viewport's corner.

mod bands;
mod cells;
mod compose;
mod easel;
mod figure;
mod jobs;
mod lens;
mod mounts;
mod painter;
mod parts;
mod pick;
mod planes;
mod quad_list;
mod quads;
mod split;
mod spread;
mod stage;
mod stamps;
mod strata;
mod view;

use glam::{DVec2, IVec2, UVec2};

pub(crate) use cells::{Cells, Patch, Site};
pub use pick::Pick;
pub(crate) use planes::{Overlay, Plane, Sampling, Zoom};
pub(crate) use quads::{Bake, Quad, Run, RunId, Sheaf, Source, Style};
pub(crate) use stage::Stage;
pub use view::View;

use crate::projection::Rect;
use crate::scene::{Camera, Canvas, Color, Id, Scene, Sprite};

/// A rectangle of a render target, in physical pixels. It may lie partly outside the target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Viewport {
    /// Its top left corner.
    pub origin: IVec2,
    /// Its width and height. With a side of zero, nothing is drawn.
    pub size: UVec2,
}

impl Viewport {
    /// A viewport in the target's top left corner.
    pub fn new(width: u32, height: u32) -> Self {
        Self { origin: IVec2::ZERO, size: UVec2::new(width, height) }
    }

    /// The same viewport with its top left corner elsewhere.
    #[must_use]
    pub fn at(self, origin: IVec2) -> Self {
        Self { origin, ..self }
    }
}

/// Another way to look at a scene, as a minimap or an editor needs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlanOptions {
    /// Used in place of the scene's camera.
    pub camera: Option<Camera>,
    /// Used in place of the scene's canvas.
    pub canvas: Option<Canvas>,
    /// Whether screen layers are drawn. They are by default.
    pub screen_layers: bool,
}

impl Default for PlanOptions {
    fn default() -> Self {
        Self { camera: None, canvas: None, screen_layers: true }
    }
}

/// One picture of a scene, ready to be drawn or asked what lies under a point.
///
/// It owns all that it needs and can be sent to another thread. Its points are pixels of the
/// render target, so they include the viewport's origin.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) stage: Stage,
    pub(crate) views: Vec<View>,
    pub(crate) cells: Cells,
    pub(crate) sheaf: Sheaf,
    /// For each view, its planes from back to front, with the screen layers.
    pub(crate) stacks: Vec<Vec<Plane>>,
    /// What a divider shows where there are screen layers: they, over its colour.
    pub(crate) divider: Vec<Plane>,
    pub(crate) divider_color: Color,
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
        let camera = options.camera.as_ref().unwrap_or(&self.camera).sanitized();
        let stage = Stage::new(options.canvas.as_ref().unwrap_or(&self.canvas), &camera, viewport, self.time());
        let (views, cells) = split::views(self, &camera, &stage);
        let mut frame = Frame {
            stage,
            views,
            cells,
            sheaf: Sheaf::default(),
            stacks: Vec::new(),
            divider: Vec::new(),
            divider_color: self.split.line_color,
        };
        if viewport.size.min_element() > 0 {
            compose::fill(&mut frame, self, options.screen_layers);
        }
        frame
    }
}

impl Frame {
    /// The viewport that it was planned for.
    pub fn viewport(&self) -> Viewport {
        self.stage.viewport
    }

    /// Output pixels for each design pixel, before any zoom.
    pub fn scale(&self) -> f64 {
        self.stage.screen.scale
    }

    /// Where the design area's top left corner lands.
    pub fn origin(&self) -> DVec2 {
        self.stage.screen.origin + self.stage.corner()
    }

    /// The viewport less any border.
    pub fn picture(&self) -> Rect {
        self.stage.screen.rect(self.stage.picture).moved(self.stage.corner())
    }

    /// The picture less the insets.
    pub fn play_area(&self) -> Rect {
        self.stage.screen.rect(self.stage.play).moved(self.stage.corner())
    }

    /// Each distinct camera once. There is always at least one.
    pub fn views(&self) -> &[View] {
        &self.views
    }

    /// Where a sprite's pivot is drawn: a followed sprite in its own view, others in the first.
    ///
    /// `None` if there is no such sprite, or it is out of the perspective's range.
    pub fn locate(&self, scene: &Scene, sprite: Id<Sprite>) -> Option<DVec2> {
        let own = self.views.iter().find(|view| view.targets().contains(&sprite));
        let point =
            own.unwrap_or(&self.views[0]).locate(scene, sprite).or_else(|| self.locate_on_screen(scene, sprite))?;
        Some(point + self.stage.corner()).filter(|point| point.is_finite())
    }
}
