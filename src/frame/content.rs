//! Turns sprites, texts and the parts of maps into pieces.

use glam::{BVec2, DMat2, DVec2, DVec3, IVec2, UVec2, Vec2, Vec4};

use super::painter::{Painter, Piece, Stance};
use super::strata::{Part, PartContent};
use super::{Frame, Sheaf, Stage};
use crate::limits::SPRITE_SIDE;
use crate::projection::{Rect, snap2};
use crate::scene::{Cel, TileArt};
use crate::{
    Anchor, Blend, Color, Font, Id, Image, Layer, LayerKind, MapObject, Pivot, Scene, Side, Sprite, Text, TileGrid,
    Tileset,
};

/// A sprite with its image looked up.
#[derive(Clone, Copy)]
pub(super) struct Figure<'a> {
    pub(super) id: Id<Sprite>,
    pub(super) sprite: &'a Sprite,
    pub(super) cel: &'a Cel,
    image: Option<&'a Image>,
    pivot: Pivot,
    pub(super) position: DVec3,
}

fn default_pivot(layer: &Layer) -> Pivot {
    Pivot::At(if layer.kind == LayerKind::Upright { Anchor::Bottom } else { Anchor::TopLeft })
}

impl<'a> Figure<'a> {
    #[inline]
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

    /// Whether it is its cel, only moved.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        let sprite = self.sprite;
        self.is_square()
            & sprite.size.is_none()
            & !(sprite.flip_x | sprite.flip_y)
            & (sprite.tint == Color::WHITE)
            & (sprite.opacity == 1.0)
            & (sprite.flash.a == 0)
            & (sprite.blend == Blend::Normal)
    }

    /// Whether it is neither turned nor scaled.
    #[inline]
    pub(super) fn is_square(&self) -> bool {
        (self.sprite.rotation == 0.0) & (self.sprite.spin == 0.0) & (self.sprite.scale == Vec2::ONE)
    }

    #[inline]
    pub(super) fn owner(&self) -> Option<Id<Sprite>> {
        self.sprite.pickable.then_some(self.id)
    }

    /// From the pivot to the top left corner of art of this size.
    #[inline]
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
            owner: self.owner(),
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

/// A clockwise turn that is exact at every quarter.
fn rotation(degrees: f64) -> DMat2 {
    if degrees == 0.0 {
        return DMat2::IDENTITY;
    }
    let turn = DVec2::from_angle((degrees % 360.0).to_radians());
    let turn = if degrees % 90.0 == 0.0 { turn.round() } else { turn };
    DMat2::from_cols(turn, turn.perp())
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

impl<'a> Part<'a> {
    pub(super) fn paint(&self, painter: &mut Painter, time: f64, sheaf: &mut Sheaf) {
        match self.content {
            PartContent::Tiles(grid) => self.paint_tiles(grid, painter, time, sheaf),
            PartContent::Objects(objects, tileset) => {
                self.objects(objects, tileset, time).for_each(|(cel, piece)| painter.repeated(cel, &piece, sheaf));
            }
            PartContent::Image(cel, repeat) => self.paint_image(cel, repeat, painter, sheaf),
        }
    }

    /// The box around it, seen from above.
    pub(super) fn bounds(&self) -> Rect {
        match self.content {
            PartContent::Tiles(grid) => grid.bounds().unwrap_or(Rect::NOTHING).moved(self.origin.truncate()),
            PartContent::Objects(objects, tileset) => {
                let boxes =
                    self.objects(objects, tileset, 0.0).map(|(_, piece)| piece.extent().moved(piece.pivot.truncate()));
                boxes.fold(Rect::NOTHING, Rect::union)
            }
            PartContent::Image(cel, _) => Rect::new(DVec2::ZERO, cel.size.as_dvec2()).moved(self.origin.truncate()),
        }
    }

    fn objects(
        &self,
        objects: &'a [MapObject],
        tileset: &'a Tileset,
        time: f64,
    ) -> impl Iterator<Item = (&'a Cel, Piece)> {
        objects.iter().filter(|object| object.visible).filter_map(move |object| {
            let look = object.look.as_ref()?;
            let cel = tileset.cel(look.tile, time)?;
            let piece = Piece::new(self.origin + object.position.extend(0.0), cel.size, self.tint);
            Some((cel, Piece { axes: look.axes, corner: look.axes * look.corner, ..piece }))
        })
    }

    fn paint_tiles(&self, grid: &TileGrid, painter: &mut Painter, time: f64, sheaf: &mut Sheaf) {
        let Some(bounds) = grid.bounds() else { return };
        let lying = painter.stance == Stance::Lying;
        let reach = if lying { DVec2::ZERO } else { grid.standing_reach() } + DVec2::Y * self.origin.z.abs();
        let ground = painter.ground_in_sight(reach).moved(-self.origin.truncate());
        let plain = painter.keeps_art && lying && self.tint == Vec4::ONE;
        for step in painter.copies(bounds, ground, sheaf) {
            let paint = |TileArt { cel, foot, corner, axes }| {
                // A foot that is not a whole pixel would be snapped apart from its neighbours.
                let slide = foot.floor();
                let piece = Piece::new(self.origin, cel.size, self.tint);
                let corner = corner + (foot - slide);
                if plain && axes == DMat2::IDENTITY && corner == corner.floor() {
                    painter.plain(cel, self.origin + slide.extend(0.0), corner, None, sheaf);
                } else {
                    painter.piece(cel, &Piece { slide: slide + step, axes, corner, welded: true, ..piece }, sheaf);
                }
            };
            if lying {
                grid.lying(ground.moved(-step), time, paint)
            } else {
                grid.standing(ground.moved(-step), time, paint)
            }
        }
    }

    /// An image that repeats is one piece, tiled over whole copies that cover what is in sight.
    fn paint_image(&self, cel: &Cel, repeat: BVec2, painter: &mut Painter, sheaf: &mut Sheaf) {
        let size = cel.size.as_dvec2();
        let ground = painter.ground_in_sight(size).moved(-self.origin.truncate());
        let copies = ground.map(|corner| corner / size).whole();
        let first = DVec2::select(repeat, copies.min, DVec2::ZERO) * size;
        let area = (DVec2::select(repeat, copies.size(), DVec2::ONE) * size).min(DVec2::splat(f64::from(SPRITE_SIDE)));
        let foot = DVec2::Y * area.y;
        let piece = Piece { slide: first + foot, corner: -foot, ..Piece::new(self.origin, area.as_uvec2(), self.tint) };
        painter.repeated(cel, &piece, sheaf);
    }
}

impl Stage {
    /// The whole design pixels that an inset touches.
    fn inset(&self, side: Side) -> Rect {
        let (Rect { min, max }, play) = (self.picture, self.play);
        let inset = match side {
            Side::Left => Rect::new(min, max.with_x(play.min.x)),
            Side::Right => Rect::new(min.with_x(play.max.x), max),
            Side::Top => Rect::new(min, max.with_y(play.min.y)),
            Side::Bottom => Rect::new(min.with_y(play.max.y), max),
        };
        if inset.size().min_element() > 1e-6 { inset.whole() } else { Rect::new(inset.whole().min, inset.whole().min) }
    }
}

/// What the position of an item on a screen layer counts from.
#[derive(Clone, Copy)]
pub(super) struct Mount {
    pub(super) point: DVec2,
    /// Output pixels by which the item moves off the grid, to stay on a smoothly scrolling sprite.
    pub(super) nudge: DVec2,
}

impl Frame {
    /// One mount or, for an item that is attached, one for each view that shows its sprite.
    pub(super) fn mounts(
        &self,
        scene: &Scene,
        anchor: Anchor,
        attach: Option<Id<Sprite>>,
        fill: Option<Side>,
    ) -> Vec<Mount> {
        let (stage, picture) = (&self.stage, self.stage.picture.whole());
        let fixed = |point| vec![Mount { point, nudge: DVec2::ZERO }];
        let host = match (fill, attach) {
            (Some(side), _) => return fixed(stage.inset(side).min),
            (None, None) => return fixed(picture.min + anchor.of(picture.size().as_ivec2()).as_dvec2()),
            (None, Some(host)) => host,
        };
        let on_screen =
            |sprite: &&Sprite| scene.layer_of(sprite.layer).is_some_and(|layer| layer.kind == LayerKind::Screen);
        if let Some(sprite) = scene.get(host).filter(on_screen) {
            let shown = sprite.attach.is_none().then(|| self.locate_on_screen(scene, host)).flatten();
            return shown.map_or(Vec::new(), |shown| fixed(stage.screen.inverse().point(shown)));
        }
        let followed = self.views.iter().any(|view| view.targets.contains(&host));
        let mount = |(index, view): (usize, &super::View)| {
            let shown = view.locate(scene, host)?;
            let owns = if followed { view.targets.contains(&host) } else { self.cells.view_at(shown) == index };
            let point = stage.snapped(stage.screen.inverse().point(shown) + 1e-6);
            let nudge =
                if stage.smooth { snap2((shown - stage.screen.point(point)) * 256.0) / 256.0 } else { DVec2::ZERO };
            owns.then_some(Mount { point, nudge })
        };
        self.views.iter().enumerate().filter_map(mount).collect()
    }

    /// The output point of the pivot of a sprite on a screen layer.
    pub(super) fn locate_on_screen(&self, scene: &Scene, id: Id<Sprite>) -> Option<DVec2> {
        let (stage, sprite) = (&self.stage, scene.get(id)?);
        let layer = scene.layer_of(sprite.layer).filter(|layer| layer.kind == LayerKind::Screen)?;
        let mount = *self.mounts(scene, sprite.anchor, sprite.attach, sprite.fill).first()?;
        let position = sprite.position_at(stage.time) + (layer.offset + mount.point).extend(0.0);
        Some(stage.screen.point(stage.screen_lens(layer).pivot(position)?) + mount.nudge)
    }
}
