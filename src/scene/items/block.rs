//! Blocks: boxes, ramps and stairs with art on their faces.

use glam::DVec3;

use super::builders::builders;
use super::face_art::FaceArt;
use super::image::Cel;
use super::layer::{Layer, LayerKind};
use super::material::Material;
use super::palette::Recolor;
use super::path::Path;
use super::sprite::Sprite;
use super::tiles::rotation;
use crate::scene::color::Color;
use crate::scene::root::Scene;
use crate::scene::store::checker::Checker;
use crate::scene::store::id::Id;
use crate::scene::store::kind::{Kind, Place, Reach};
use crate::solid::{Compass, Facing, Prism, Slope};

/// A box, a ramp or a flight of stairs. It goes on an upright layer.
///
/// ```
/// use pixloom::glam::{DVec2, DVec3};
/// use pixloom::{Block, Color, Compass, FaceArt, Layer, LayerKind, Scene};
///
/// let mut scene = Scene::new();
/// let things = scene.add(Layer::new(LayerKind::Upright));
/// let mut stairs = Block::new(DVec3::new(16.0, 32.0, 16.0)).at(DVec2::new(40.0, 20.0)).on(things);
/// (stairs.slope, stairs.steps) = (Some(Compass::North), 4);
/// stairs.side = Some(FaceArt::Color(Color::rgb(90, 80, 70)));
/// scene.add(stairs);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Block {
    /// Its north-west bottom corner.
    pub position: DVec3,
    /// To the east, to the south and up. It is left out unless all three are above zero.
    pub size: DVec3,
    /// Degrees clockwise about `position`, seen from above.
    pub rotation: f32,
    /// Makes it a ramp that rises from nothing to its full height at this side.
    pub slope: Option<Compass>,
    /// With a `slope`, that many equal stairs in place of the ramp. It is at most 1,024.
    pub steps: u32,
    /// The colour of any face that has no art.
    pub color: Color,
    /// The art of its top, and of its underside. It starts at the north-west corner, seen from above.
    pub top: Option<FaceArt>,
    /// The art of each side that has none of its own. It starts at the top left, seen from outside.
    pub side: Option<FaceArt>,
    /// The art of the north side, and of risers that face north.
    pub north: Option<FaceArt>,
    /// The same for the east.
    pub east: Option<FaceArt>,
    /// The same for the south.
    pub south: Option<FaceArt>,
    /// The same for the west.
    pub west: Option<FaceArt>,
    /// How much its sides are darkened, from 0 to 1, which gives it form with no light. `None` is the layer's.
    pub shade: Option<f32>,
    /// Whether it is left out of a view whose target is beneath it, as a roof is.
    pub cutaway: bool,
    /// `None` is its parent's layer, or else the default layer.
    pub layer: Option<Id<Layer>>,
    /// A walk that replaces `position`.
    pub path: Option<Box<Path>>,
    /// The sprite from whose pivot `position` counts, and whose rotation, opacity and visibility it takes on.
    pub parent: Option<Id<Sprite>>,
    /// Of two faces in one plane, that of the block with the higher order is drawn.
    pub order: i32,
    /// Multiplies every colour.
    pub tint: Color,
    /// From 0 to 1. A translucent block hides nothing, and nobody stands on it.
    pub opacity: f32,
    /// From 0 to 1: the share of its light that spreads, if the scene has a [`Glow`](crate::Glow).
    pub glow: f32,
    /// Whether it is drawn.
    pub visible: bool,
    /// Whether light and fog change it.
    pub lit: bool,
    /// Whether it casts shadows.
    pub shadow: bool,
    /// Whether water mirrors it.
    pub reflection: bool,
    /// Whether [`Frame::pick`](crate::Frame::pick) finds it. A pick goes through one that it does not find.
    pub pickable: bool,
    /// A shader for its art. `None` is the layer's.
    pub material: Option<Box<Material>>,
    /// Colours to swap in its art. `None` is the layer's.
    pub recolor: Option<Id<Recolor>>,
}

impl FaceArt {
    /// Its pixels at a time, with the colour that multiplies them, unless its image or its frame is missing.
    pub(crate) fn at<'a>(&self, scene: &'a Scene, time: f64) -> Option<(&'a Cel, Color)> {
        let cel = match self {
            Self::Color(color) => return Some((Cel::white(), *color)),
            Self::Frame(image, frame) => scene.get(*image)?.cel(*frame),
            Self::Clip(image, name) => {
                scene.get(*image).and_then(|image| image.cel(image.clips.get(name)?.frame_at(time)))
            }
        };
        Some((cel?, Color::WHITE))
    }

    pub(in crate::scene) fn check(&self, checker: &mut Checker) {
        match self {
            Self::Color(_) => {}
            Self::Frame(image, frame) => checker.art(Some(*image), *frame, []),
            Self::Clip(image, name) => checker.art(Some(*image), 0, [name]),
        }
    }
}

impl Block {
    /// A white box of this size, at the origin.
    pub fn new(size: impl Into<DVec3>) -> Self {
        Self {
            position: DVec3::ZERO,
            size: size.into(),
            rotation: 0.0,
            slope: None,
            steps: 0,
            color: Color::WHITE,
            top: None,
            side: None,
            north: None,
            east: None,
            south: None,
            west: None,
            shade: None,
            cutaway: false,
            layer: None,
            path: None,
            parent: None,
            order: 0,
            tint: Color::WHITE,
            opacity: 1.0,
            glow: 0.0,
            visible: true,
            lit: true,
            shadow: true,
            reflection: true,
            pickable: true,
            material: None,
            recolor: None,
        }
    }

    pub(crate) fn art(&self, facing: Facing) -> Option<&FaceArt> {
        match facing {
            Facing::Top | Facing::Bottom => self.top.as_ref(),
            Facing::Side(side) => {
                [&self.north, &self.east, &self.south, &self.west][side as usize].as_ref().or(self.side.as_ref())
            }
        }
    }

    pub(crate) fn position_at(&self, time: f64) -> DVec3 {
        self.path.as_ref().map_or(self.position, |path| path.position_at(time))
    }

    fn is_valid(&self) -> bool {
        self.size.is_finite() && self.size.min_element() > 0.0 && self.rotation.is_finite()
    }

    /// Its shape with its corner at `origin`, unless its size is not valid.
    pub(in crate::scene) fn prism(&self, origin: DVec3, parents_rotation: f64) -> Option<Prism> {
        let slope =
            self.slope.map(|towards| Slope { towards, rise: self.size.z, steps: self.steps.min(Slope::MOST_STEPS) });
        let turn = rotation(f64::from(self.rotation) + parents_rotation);
        (self.is_valid() && origin.is_finite()).then(|| Prism { turn, slope, ..Prism::block(origin, self.size) })
    }
}

builders!(Block: at, on, child_of, with_order, with_opacity, unlit);

impl Default for Block {
    fn default() -> Self {
        Self::new(DVec3::splat(16.0))
    }
}

impl Kind for Block {
    const NAME: &str = "block";

    fn place(&self) -> Option<Place<'_>> {
        Some(Place { path: self.path.as_deref(), parent: self.parent, ..Place::on(self.layer, self.position) })
    }

    fn reach(&self, _: &Scene) -> Option<Reach> {
        self.parent.is_none().then(|| Reach { art: self.size.z, ..Reach::ground(self.size.truncate().length()) })
    }

    fn is_animated(&self, scene: &Scene) -> bool {
        let arts = [&self.top, &self.side, &self.north, &self.east, &self.south, &self.west];
        let plays = arts.into_iter().flatten().any(|art| matches!(art, FaceArt::Clip(..)));
        !scene.paused && self.visible && (plays || self.path.as_ref().is_some_and(|path| path.is_running(scene.time())))
    }

    fn check(&self, checker: &mut Checker) {
        let layer = checker.place(self.position, self.layer, self.parent);
        checker.warn_if(layer.is_some_and(|layer| layer.kind != LayerKind::Upright), "its layer is not upright");
        checker.warn_if(!self.is_valid(), "its `size` is not above 0, or one of its numbers is not finite");
        checker.warn_if(self.steps > 0 && self.slope.is_none(), "it has `steps` but no `slope`");
        for art in [&self.top, &self.side, &self.north, &self.east, &self.south, &self.west].into_iter().flatten() {
            art.check(checker);
        }
        checker.material(self.material.as_deref());
        checker.find(self.recolor, "recolor");
    }
}
