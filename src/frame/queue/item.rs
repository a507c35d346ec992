use std::sync::LazyLock;

use glam::{BVec2, DMat2, DVec2, DVec3, UVec2};
use image::{Rgba, RgbaImage};

use crate::frame::draw::{DrawData, ExplicitOrder, Style, has_maps};
use crate::frame::layout::Correction;
use crate::limits::SPRITE_SIDE;
use crate::projection::Rect;
use crate::scene::{Cel, Color, Id, Sprite};

/// A rectangle of art in the world. Its point `p` is at `corner + axes * p` from the pivot, along
/// the ground or standing up as its layer has it.
#[derive(Clone, Copy)]
pub(crate) struct DrawItem {
    /// The point that is snapped and sorted by. For a child, it is the pivot of its family's root.
    pub(crate) pivot: DVec3,
    /// The offset from `pivot` to a child's own pivot. It is snapped by itself, so the child never trembles.
    pub(crate) offset: DVec3,
    /// A further step along the ground. What lies flat is not snapped again for it, so all the
    /// items that share a pivot make one surface.
    pub(crate) slide: DVec2,
    pub(crate) axes: DMat2,
    pub(crate) corner: DVec2,
    pub(crate) size: UVec2,
    pub(crate) slices: [UVec2; 2],
    pub(crate) style: Style,
    pub(crate) owner: Option<Id<Sprite>>,
    pub(crate) pickable: bool,
    pub(crate) explicit_order: Option<ExplicitOrder>,
    /// Whether it meets its neighbours edge to edge, as a tile does.
    pub(crate) abuts: bool,
    pub(crate) kind: ItemKind,
    pub(crate) correction: Correction,
    /// Laid over the picture where it is hidden, in a frame that has solids.
    pub(crate) silhouette: Color,
}

/// How an item takes part in shadows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    /// An item that turns to face each light when it casts a shadow.
    Free,
    /// A tile keeps facing south when it casts a shadow, so that a row of tiles has no gaps.
    Tile,
    /// A tile whose cell is a block. No block shadows it.
    Block,
}

/// A white frame of this size, if that is small. A solid rectangle that shows it can be a small quad.
pub(crate) fn solid_cel(size: UVec2) -> Option<Cel> {
    static WHITE: LazyLock<Cel> = LazyLock::new(|| Cel::whole(RgbaImage::from_pixel(64, 64, Rgba([255; 4]))));
    WHITE.part(UVec2::ZERO, size)
}

impl DrawItem {
    pub(crate) fn new(pivot: DVec3, size: UVec2, style: Style) -> Self {
        Self {
            pivot,
            offset: DVec3::ZERO,
            slide: DVec2::ZERO,
            axes: DMat2::IDENTITY,
            corner: DVec2::ZERO,
            size: size.min(UVec2::splat(SPRITE_SIDE)),
            slices: [UVec2::ZERO; 2],
            style,
            owner: None,
            pickable: false,
            explicit_order: None,
            abuts: false,
            kind: ItemKind::Free,
            correction: Correction::default(),
            silhouette: Color::TRANSPARENT,
        }
    }

    /// The box around its art, from its pivot.
    pub(crate) fn art_extent(&self) -> Rect {
        Rect::new(DVec2::ZERO, self.size.as_dvec2()).transformed(self.axes).moved(self.corner)
    }

    /// How far its art reaches from its pivot, along either axis.
    pub(crate) fn reach(&self) -> f64 {
        let extent = self.extent();
        extent.min.abs().max(extent.max.abs()).max_element()
    }

    /// The sprite at the root of its family, if it is a sprite or has a parent.
    pub(crate) fn root(&self) -> Option<Id<Sprite>> {
        self.explicit_order.and_then(|explicit_order| explicit_order.family).map(|(root, _)| root).or(self.owner)
    }

    /// The box around its art and its shader's margin, from its pivot.
    pub(crate) fn extent(&self) -> Rect {
        self.local_rect().transformed(self.axes).moved(self.corner)
    }

    /// The rectangle of the item's own points, with its shader's margin.
    pub(super) fn local_rect(&self) -> Rect {
        Rect::new(DVec2::ZERO, self.size.as_dvec2()).grown(DVec2::splat(self.style.margin().into()))
    }

    /// Drops the whole repeats of tiled art that lie outside `seen`, a box of its own points.
    ///
    /// A triangle far larger than the view loses precision when it is clipped.
    pub(super) fn cropped(&self, art: UVec2, seen: Rect) -> Self {
        let [head, tail] = self.slices.map(|edge| edge.as_dvec2());
        // Averaging samples every 3rd, 5th or 7th texel from the corner, and those must stay the same ones.
        let period = (art.as_dvec2() - head - tail).max(DVec2::ONE) * 105.0;
        let size = self.size.as_dvec2();
        let whole = |length: DVec2| ((length.min(size - art.as_dvec2()) / period).floor() * period).max(DVec2::ZERO);
        let (before, after) = (whole(seen.min - head), whole(size - tail - seen.max));
        let size = (size - before - after).max(art.as_dvec2().min(size)).as_uvec2();
        Self { size, corner: self.corner + self.axes * before, ..*self }
    }
}

/// A frame that is drawn as it is, but for flips and colour. Such items skip [`DrawItem`].
#[derive(Clone, Copy)]
pub(crate) struct PlainFrame<'a> {
    pub(crate) cel: &'a Cel,
    /// The offset from the pivot to the top left corner.
    pub(crate) corner: DVec2,
    pub(super) size: DVec2,
    /// Set once it has been seen, so that art out of sight is not uploaded.
    source: Option<u32>,
}

impl<'a> PlainFrame<'a> {
    /// `None` for a cel that is empty, or has maps.
    pub(crate) fn new(cel: &'a Cel, corner: DVec2) -> Option<Self> {
        (cel.size.min_element() > 0 && !has_maps(cel)).then(|| Self {
            cel,
            corner,
            size: cel.size.as_dvec2(),
            source: None,
        })
    }

    /// This frame as an item, for the lists that have no fast path.
    pub(crate) fn item(&self, pivot: DVec3, flip: BVec2, style: Style) -> DrawItem {
        let flipped = DVec2::from(flip);
        let (axes, corner) = (DMat2::from_diagonal(1.0 - 2.0 * flipped), self.corner + flipped * self.size);
        DrawItem { axes, corner, ..DrawItem::new(pivot, self.cel.size, style) }
    }

    #[inline]
    pub(super) fn source(&mut self, data: &mut DrawData) -> u32 {
        *self.source.get_or_insert_with(|| {
            std::hint::cold_path();
            data.art(self.cel)
        })
    }
}
