//! How a sprite's art takes up space.

use glam::{DMat2, DVec2, DVec3};

use super::tiles::rotation;
use crate::projection::Rect;
use crate::solid::{FacePlane, Footprint, Outline, Prism};

/// How art stands on an upright layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SpritePose {
    /// It faces the camera.
    #[default]
    Card,
    /// It lies flat at its z, as on a ground layer: a rug, or a cursor on a cliff.
    Floor,
    /// It stands square to the sprite's `direction`, and is seen mirrored from behind.
    Wall,
}

/// Makes drawn art a solid, on an upright layer. What a sprite's form leaves unset comes from its image's.
///
/// ```
/// use pixloom::{Footprint, Form, Sprite, glam::DVec2};
///
/// let mut table = Sprite::default();
/// table.form = Some(Box::new(Form::prism(Footprint::rectangle(DVec2::new(40.0, 16.0))?, Some(12.0))));
/// # Ok::<(), pixloom::DataError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Form {
    /// `None` is a card.
    pub pose: Option<SpritePose>,
    /// The ground that a card stands on. The art keeps every pixel, and each counts as the face of that prism under it.
    pub footprint: Option<Footprint>,
    /// The height of that prism. `None` is the height of the art above its pivot.
    pub height: Option<f64>,
    /// How much its sides are darkened, from 0 to 1. `None` is the layer's.
    pub shade: Option<f32>,
    /// Whether it is left out of a view whose target is beneath it.
    pub cutaway: bool,
}

impl Form {
    /// Art in this pose.
    pub fn posed(pose: SpritePose) -> Self {
        Self { pose: Some(pose), ..Self::default() }
    }

    /// A card that counts as a prism.
    pub fn prism(footprint: Footprint, height: Option<f64>) -> Self {
        Self { footprint: Some(footprint), height, ..Self::default() }
    }

    /// A sprite's form over its image's, if either has one.
    pub(crate) fn merged(own: Option<&Self>, image: Option<&Self>) -> Option<Self> {
        let (Some(own), Some(image)) = (own, image) else { return own.or(image).cloned() };
        // A sprite that asks for a pose sets its image's footprint aside.
        let footprint = own.footprint.as_ref().or(image.footprint.as_ref().filter(|_| own.pose.is_none()));
        Some(Self {
            pose: own.pose.or(image.pose.filter(|_| own.footprint.is_none())),
            footprint: footprint.cloned(),
            height: own.height.or(image.height),
            shade: own.shade.or(image.shade),
            cutaway: own.cutaway || image.cutaway,
        })
    }

    /// Whether it makes art anything but a plain card.
    pub(crate) fn is_solid(&self) -> bool {
        self.footprint.is_some() || self.pose.is_some_and(|pose| pose != SpritePose::Card)
    }

    /// The world's steps for one pixel right and one down, if the art is a face. `direction` is the sprite's.
    pub(crate) fn face_axes(&self, direction: f64) -> Option<[DVec3; 2]> {
        match self.pose.unwrap_or_default() {
            SpritePose::Card => None,
            SpritePose::Floor => Some([DVec3::X, DVec3::Y]),
            SpritePose::Wall => Some([rotation(direction - 90.0).x_axis.extend(0.0), DVec3::NEG_Z]),
        }
    }

    /// The space taken by art that covers `extent` around a pivot at `foot`, unless it is a plain card.
    pub(crate) fn solid(&self, foot: DVec3, extent: Rect, direction: f64) -> Option<Prism> {
        let Some([across, down]) = self.face_axes(direction) else {
            let (outline, height) = (Outline::Polygon(self.footprint.clone()?), self.height.unwrap_or(-extent.min.y));
            return Some(Prism { origin: foot, turn: DMat2::IDENTITY, outline, height: height.max(0.0), slope: None });
        };
        let size = extent.size();
        let (corner, size) = match down == DVec3::Y {
            true => (extent.min, size.extend(0.0)),
            false => (DVec2::new(extent.min.x, extent.max.y), DVec3::new(size.x, FacePlane::THICKNESS, size.y)),
        };
        let turn = DMat2::from_cols(across.truncate(), across.truncate().perp());
        (!extent.is_empty()).then(|| Prism { turn, ..Prism::block(foot + corner.x * across + corner.y * down, size) })
    }
}
