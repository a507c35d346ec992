//! The whole level, small, in the top right corner: a second plan of the same scene.

use pixloom::glam::{DVec2, UVec2, dvec2};
use pixloom::{
    Anchor, Camera, Canvas, Color, Frame, Id, Layer, LayerKind, PlanOptions, Primitive, Scene, Sprite, Viewport,
};

use super::assets::{CREAM, INK};
use super::level::Level;

/// World units to a pixel of the map.
const SHRINK: u32 = 12;
/// Design pixels between the map and the picture's edges.
const MARGIN: f64 = 4.0;

pub struct Minimap {
    /// The dots that mark who is where. Only the map shows this layer.
    pub dots: Id<Layer>,
    options: PlanOptions,
    size: UVec2,
}

impl Minimap {
    pub fn new(scene: &mut Scene, level: &Level, hud: Id<Layer>) -> Self {
        let size = level.bounds.size().as_uvec2() / SHRINK;
        let mut border = Primitive::rect(size + 2, CREAM).on(hud);
        (border.anchor, border.position) =
            (Anchor::TopRight, dvec2(-MARGIN - 1.0 - f64::from(size.x), MARGIN - 1.0).extend(0.0));
        scene.add(border);

        // A canvas as large as the level, which the small viewport then shrinks.
        let (mut camera, mut canvas) = (Camera::default(), Canvas::default());
        camera.position = Some(level.bounds.size() / 2.0);
        (canvas.size, canvas.background) = (size * SHRINK, INK);
        let dots = scene.add(Layer::new(LayerKind::Ground));
        let terrain = ["water", "ground", "rock"].into_iter().filter_map(|name| scene.find(name));

        let mut options = PlanOptions::default();
        (options.camera, options.canvas) = (Some(camera), Some(canvas));
        (options.layers, options.effects) = (Some(terrain.chain([dots]).collect()), false);
        options.screen_layers = false;
        Self { dots, options, size }
    }

    /// Gives a sprite a dot on the map, which follows it and goes when it does.
    pub fn mark(&self, scene: &mut Scene, sprite: Id<Sprite>, color: Color) {
        scene.add(Sprite::solid([3 * SHRINK; 2], color).on(self.dots).child_of(sprite).with_pivot(Anchor::Center));
    }

    /// `main` is the frame in whose corner the map goes.
    pub fn plan(&self, scene: &Scene, main: &Frame) -> Frame {
        let top_right = main.picture().max.with_y(main.picture().min.y) + dvec2(-MARGIN, MARGIN) * main.scale();
        let size = (self.size.as_dvec2() * main.scale()).round();
        let corner = (top_right - DVec2::X * size).round().as_ivec2();
        scene.plan_with(Viewport::new(size.x as u32, size.y as u32).at(corner), &self.options)
    }
}
