//! Turns sprites and texts into pieces.

use glam::{BVec2, DMat2, DVec2, DVec3, IVec2, UVec2, Vec2, Vec4};

use super::Stage;
use super::painter::Piece;
use crate::projection::snap2;
use crate::scene::{
    Anchor, Blend, Cel, Color, Font, Id, Image, Layer, LayerKind, Pivot, Scene, Sprite, Text, rotation,
};

impl Sprite {
    /// Whether it is its cel, only moved.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.is_square()
            & self.size.is_none()
            & !(self.flip_x | self.flip_y)
            & (self.tint.to_bits() == u32::MAX)
            & (self.opacity == 1.0)
            & (self.flash.a == 0)
            & (self.blend == Blend::Normal)
    }

    /// Whether it is neither turned nor scaled.
    #[inline]
    pub(super) fn is_square(&self) -> bool {
        (self.rotation == 0.0) & (self.spin == 0.0) & (self.scale == Vec2::ONE)
    }
}

/// A sprite with its image looked up.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    id: Id<Sprite>,
    sprite: &'a Sprite,
    pub(super) cel: &'a Cel,
    image: Option<&'a Image>,
    pivot: Pivot,
    pub(super) position: DVec3,
}

fn default_pivot(layer: &Layer) -> Pivot {
    Pivot::At(if layer.kind == LayerKind::Upright { Anchor::Bottom } else { Anchor::TopLeft })
}

impl<'a> Figure<'a> {
    pub(super) fn new(scene: &'a Scene, id: Id<Sprite>, sprite: &'a Sprite, layer: &Layer) -> Option<Self> {
        let (image, cel) = match sprite.image {
            Some(image) => {
                let image = scene.get(image)?;
                (Some(image), image.cel(sprite.frame_at(image, scene.time()))?)
            }
            None => (None, Cel::white()),
        };
        let pivot = sprite.pivot.or(image.and_then(|image| image.pivot)).unwrap_or(default_pivot(layer));
        Some(Self {
            id,
            sprite,
            cel,
            image,
            pivot,
            position: sprite.position_at(scene.time()) + layer.offset.extend(0.0),
        })
    }

    /// From the pivot to the top left corner of art of this size.
    pub(super) fn corner(&self, size: UVec2) -> DVec2 {
        -self.pivot.of(size.as_ivec2()).as_dvec2()
    }

    pub(super) fn piece(&self, tint: Vec4, stage: &Stage, layer: &Layer) -> Piece {
        let sprite = self.sprite;
        let fill =
            sprite.fill.filter(|_| layer.kind == LayerKind::Screen).map(|side| stage.inset(side).size().as_uvec2());
        let base = Piece::new(
            self.position,
            fill.or(sprite.size).unwrap_or(self.cel.size),
            tint * sprite.tint.faded(sprite.opacity),
        );
        let turn = rotation(f64::from(sprite.rotation) + f64::from(sprite.spin) * stage.time)
            * DMat2::from_diagonal(sprite.scale.as_dvec2());
        let flipped = DVec2::from(BVec2::new(sprite.flip_x, sprite.flip_y));
        let corner = fill.map_or(self.corner(base.size), |_| DVec2::ZERO);
        Piece {
            axes: turn * DMat2::from_diagonal(1.0 - 2.0 * flipped),
            corner: turn * (corner + flipped * base.size.as_dvec2()),
            slices: self.slices(base.size),
            flash: sprite.flash,
            blend: sprite.blend,
            owner: sprite.pickable.then_some(self.id),
            ..base
        }
    }

    /// The image's slices, cut back in proportion where the area or the frame is too small for them.
    fn slices(&self, area: UVec2) -> [UVec2; 2] {
        let slices = self.image.and_then(|image| image.slices).filter(|_| area != self.cel.size);
        let [left, top, right, bottom] = slices.unwrap_or_default().map(f64::from);
        let (head, tail) = (DVec2::new(left, top), DVec2::new(right, bottom));
        let kept = (head + tail).min(area.min(self.cel.size).as_dvec2());
        let head = snap2(head * kept / (head + tail).max(DVec2::ONE));
        [head.as_uvec2(), (kept - head).as_uvec2()]
    }
}

/// A text's glyphs, after those of its outline.
pub(super) fn glyphs<'a>(scene: &'a Scene, text: &Text, layer: &Layer) -> Vec<(&'a Cel, Piece)> {
    let Some(font) = text.font.map_or(Some(Font::built_in()), |id| scene.get(id)) else { return Vec::new() };
    let (size, glyphs) = text.lay_out(font);
    let corner = -text.pivot.unwrap_or(default_pivot(layer)).of(size).as_dvec2();
    let tint = layer.tint.faded(layer.opacity);
    let around = (0..9).filter(|index| *index != 4).map(|index| IVec2::new(index % 3 - 1, index / 3 - 1));
    let outline = text.outline.into_iter().flat_map(|color| {
        let ink = Color { a: 255, ..color * layer.tint };
        around.clone().map(move |step| (step, Vec4::ONE.with_w(tint.w * color.to_unit().w), ink))
    });
    let coats = outline.chain([(IVec2::ZERO, tint * text.color.to_unit(), Color::TRANSPARENT)]);
    let pivot = text.position + layer.offset.extend(0.0);
    let coat = |(step, tint, flash): (IVec2, Vec4, Color)| {
        glyphs.iter().map(move |(glyph, at)| {
            let corner = corner + at.as_dvec2() + step.as_dvec2();
            (&glyph.cel, Piece { corner, flash, ..Piece::new(pivot, glyph.cel.size, tint) })
        })
    };
    coats.flat_map(coat).collect()
}
