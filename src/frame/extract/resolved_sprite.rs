use glam::{BVec2, DMat2, DVec2, UVec2};

use crate::frame::draw::frame_texel;
use crate::frame::queue::DrawItem;
use crate::limits::SPRITE_SIDE;
use crate::projection::snap2;
use crate::scene::{
    Anchor, ArtOutline, Cel, Color, Form, Image, Layer, LayerKind, Pivot, Scene, Sprite, SpritePose, rotation,
};

/// A sprite with its image, frame and pivot looked up.
pub(super) struct ResolvedSprite<'a> {
    sprite: &'a Sprite,
    pub(super) cel: &'a Cel,
    image: Option<&'a Image>,
    frame: u32,
    pivot: Pivot,
    /// The sprite's own form laid over its image's. Only a sprite on an upright layer has one.
    pub(super) form: Option<Form>,
    /// Whether it is a model on an upright layer. Its `form` then gives only its shade and cutaway.
    pub(super) is_model: bool,
}

pub(super) fn default_pivot(layer: &Layer) -> Pivot {
    Pivot::At(if layer.kind == LayerKind::Upright { Anchor::Bottom } else { Anchor::TopLeft })
}

impl<'a> ResolvedSprite<'a> {
    pub(super) fn new(scene: &'a Scene, sprite: &'a Sprite, layer: &Layer, time: f64, yaw: f64) -> Option<Self> {
        let (image, frame, cel) = match sprite.image {
            Some(image) => {
                let image = scene.get(image)?;
                let frame = sprite.frame_at(image, time, yaw);
                (Some(image), frame, image.cel(frame)?)
            }
            None => (None, 0, Cel::white()),
        };
        let form = Form::merged(sprite.form.as_deref(), image.and_then(|image| image.form.as_ref()));
        let is_model = layer.kind == LayerKind::Upright && image.is_some_and(Image::has_models);
        let form = form.filter(|form| layer.kind == LayerKind::Upright && form.is_solid() || is_model);
        let lies_flat = form.as_ref().is_some_and(|form| form.pose == Some(SpritePose::Floor));
        let default = if lies_flat { Pivot::At(Anchor::TopLeft) } else { default_pivot(layer) };
        let pivot = sprite.pivot.or(image.and_then(|image| image.frame_pivot(frame))).unwrap_or(default);
        Some(Self { sprite, cel, image, frame, pivot, form, is_model })
    }

    /// The offset from the pivot to the top left corner of art of this size.
    pub(super) fn corner(&self, size: UVec2) -> DVec2 {
        -self.pivot.of(size.as_ivec2()).as_dvec2()
    }

    /// `item` with the sprite's shape. Its `axes` are those inherited, and `fill` replaces the sprite's size.
    pub(super) fn shaped(&self, item: DrawItem, fill: Option<UVec2>, time: f64) -> DrawItem {
        let sprite = self.sprite;
        // With no image and no size it is a marker, which draws nothing.
        let size = fill.or(sprite.size).or(self.image.map(|_| self.cel.size)).unwrap_or_default();
        let size = size.min(UVec2::splat(SPRITE_SIDE));
        let turn = item.axes
            * rotation(f64::from(sprite.rotation) + f64::from(sprite.spin) * time)
            * DMat2::from_diagonal(sprite.scale.as_dvec2());
        let flipped = DVec2::from(BVec2::new(sprite.flip_x, sprite.flip_y));
        let corner = fill.map_or(self.corner(size), |_| DVec2::ZERO);
        DrawItem {
            size,
            axes: turn * DMat2::from_diagonal(1.0 - 2.0 * flipped),
            corner: turn * (corner + flipped * size.as_dvec2()),
            slices: self.slices(size),
            ..item
        }
    }

    /// The art and the item that take the place of a [`shaped`](Self::shaped) one that has an outline. `base` is the
    /// colour of a solid rectangle.
    pub(super) fn outlined(&self, item: &DrawItem, base: Color) -> Option<(Cel, DrawItem)> {
        let color = Some(self.sprite.outline).filter(|color| color.a > 0)?;
        let outline = ArtOutline { area: item.size, slices: item.slices, base, color };
        let cel = self.cel.outlined(outline, |at| frame_texel(at, item.size, item.slices, self.cel.size))?;
        let corner = item.corner - item.axes * DVec2::ONE;
        let item = DrawItem { size: cel.size, corner, slices: [UVec2::ZERO; 2], ..*item };
        Some((cel, item))
    }

    /// The image's slices, cut back in proportion where the area or the frame is too small for them.
    fn slices(&self, area: UVec2) -> [UVec2; 2] {
        let slices = self.image.and_then(|image| image.frame_slices(self.frame)).filter(|_| area != self.cel.size);
        let [left, top, right, bottom] = slices.unwrap_or_default().map(f64::from);
        let (head, tail) = (DVec2::new(left, top), DVec2::new(right, bottom));
        let kept = (head + tail).min(area.min(self.cel.size).as_dvec2());
        let head = snap2(head * kept / (head + tail).max(DVec2::ONE));
        [head.as_uvec2(), (kept - head).as_uvec2()]
    }
}
