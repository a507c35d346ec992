//! Layers: groups of items that are drawn together.

use std::sync::LazyLock;

use glam::{BVec2, DVec2, DVec3};

use super::face_art::FaceArt;
use super::map::{Map, MapLayer};
use super::mask::Mask;
use super::material::Material;
use super::palette::Recolor;
use crate::projection::Rect;
use crate::scene::color::Color;
use crate::scene::store::id::Id;

/// A group of things drawn together.
///
/// World layers are drawn first, then screen layers, each by `order` and then as they were added. An
/// item with no layer goes on the one named `default` or, without that, on a plain ground layer that
/// counts as added last. Within a layer the order is map, tilemaps, sprites, shapes, particles, texts.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Flat, standing, or UI.
    pub kind: LayerKind,
    /// `None` sorts upright layers by depth and others by order.
    pub sort: Option<Sort>,
    /// Moves everything on the layer.
    pub offset: DVec2,
    /// Raises everything on the layer. In a scene file it is the third number of `offset`.
    pub z: f64,
    /// How fast the layer follows the camera, for each axis.
    pub parallax: DVec2,
    /// Whether it turns with the camera. One that does not is drawn as with no yaw and no ground scale: a backdrop.
    pub turns: bool,
    /// The axes along which the content repeats without end.
    pub repeat: BVec2,
    /// The distance between repeats. `None` is the size of the content.
    pub period: Option<DVec2>,
    /// Drift, in world units a second.
    pub velocity: DVec2,
    /// Multiplies every colour.
    pub tint: Color,
    /// From 0 to 1.
    pub opacity: f32,
    /// The sprite or shape that says where it shows.
    pub mask: Option<Box<Mask>>,
    /// Whether it is drawn.
    pub visible: bool,
    /// On a ground layer: the opacity with which its pixels mirror later upright layers.
    pub reflection: f32,
    /// On a ground layer: the y about which `reflection` mirrors all earlier world layers, in place of the later
    /// upright ones. That is water seen from the side.
    pub waterline: Option<f64>,
    /// A map, with its origin at `offset`. Several layers may share one.
    pub map: Option<Id<Map>>,
    /// Names of the map's layers or groups to draw. `None` is all of them.
    pub include: Option<Vec<String>>,
    /// Names of the map's layers or groups to leave out.
    pub exclude: Vec<String>,
    /// A layer with a higher order is drawn over one with a lower.
    pub order: i32,
    /// Whether light and fog change what is on it. They never change a screen layer.
    pub lit: bool,
    /// Makes each filled cell of its tile grids a block of this height, which casts shadows from
    /// lights. `f64::INFINITY` blocks light at every height.
    pub walls: Option<f64>,
    /// On an upright layer: makes each filled cell of its map's orthogonal tile layers a block of this height. With 0 they
    /// are a floor.
    pub height: Option<f64>,
    /// The art of those blocks' sides. `None` is each block's own tile.
    pub side: Option<FaceArt>,
    /// How much the sides of its solids are darkened, from 0 to 1, unless they have a `shade` of their own.
    pub shade: f32,
    /// Whether each of its solids is left out of a view whose target is beneath it.
    pub cutaway: bool,
    /// On a screen layer: the design pixels outside which nothing of it shows, at the design size. It moves with the
    /// `anchor` that all of its items share, or else with the picture's top left corner. `offset` does not move it.
    pub crop: Option<Rect>,
    /// The shader of everything on it that has none of its own.
    pub material: Option<Box<Material>>,
    /// The colours swapped in everything on it that has no `recolor` of its own.
    pub recolor: Option<Id<Recolor>>,
}

impl Layer {
    /// An empty layer.
    pub fn new(kind: LayerKind) -> Self {
        Self {
            kind,
            sort: None,
            offset: DVec2::ZERO,
            z: 0.0,
            parallax: DVec2::ONE,
            turns: true,
            repeat: BVec2::FALSE,
            period: None,
            velocity: DVec2::ZERO,
            tint: Color::WHITE,
            opacity: 1.0,
            mask: None,
            visible: true,
            reflection: 0.0,
            waterline: None,
            map: None,
            include: None,
            exclude: Vec::new(),
            order: 0,
            lit: true,
            walls: None,
            height: None,
            side: None,
            shade: 0.0,
            cutaway: false,
            crop: None,
            material: None,
            recolor: None,
        }
    }

    /// The default layer of a scene that does not declare one.
    pub(crate) fn implicit() -> &'static Self {
        static IMPLICIT: LazyLock<Layer> = LazyLock::new(Layer::default);
        &IMPLICIT
    }

    /// Its `offset` and its `z`.
    #[inline]
    pub(crate) fn origin(&self) -> DVec3 {
        self.offset.extend(self.z)
    }

    pub(crate) fn sorts_by_depth(&self) -> bool {
        self.sort.map_or(self.kind == LayerKind::Upright, |sort| sort == Sort::Depth)
    }

    /// Whether this layer draws that layer of its map.
    pub(crate) fn takes(&self, part: &MapLayer) -> bool {
        let listed = |names: &Vec<String>| names.iter().any(|name| part.answers_to(name));
        part.visible && self.include.as_ref().is_none_or(listed) && !listed(&self.exclude)
    }
}

impl Default for Layer {
    fn default() -> Self {
        Self::new(LayerKind::default())
    }
}

/// How a layer's content stands in the world.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LayerKind {
    /// It lies flat.
    #[default]
    Ground,
    /// It stands on its pivot and faces the camera.
    Upright,
    /// It is UI in design pixels, drawn over all views and untouched by the camera.
    Screen,
}

/// The order in which a layer's content is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sort {
    /// The order in which it was added.
    Order,
    /// Far to near, and ties in the order added.
    Depth,
}
