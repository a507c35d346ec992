//! Packs a stack of planes into one texture, so that one pass draws them all and the upscale
//! binds only one.

use glam::{DVec2, UVec2};

use crate::frame::draw::Plane;
use crate::frame::layout::{FrameParams, ScaleOffset};
use crate::gpu::quads::{Surface, Visibility};
use crate::gpu::resources::Texture;
use crate::projection::Rect;
use crate::scene::Filter;

/// Where each plane is in a texture.
#[derive(Clone)]
pub(crate) struct PackedPlanes<'a> {
    /// The whole output pixels that it shows.
    pub(crate) rect: Rect,
    /// The planes, from back to front.
    pub(crate) slots: Vec<Slot<'a>>,
    pub(crate) size: UVec2,
}

/// One plane's place in the texture.
#[derive(Clone)]
pub(crate) struct Slot<'a> {
    pub(crate) plane: &'a Plane,
    /// The part of the plane that the texture holds, in the plane's texels.
    pub(crate) texels: Rect,
    /// The top left corner of that part in the texture.
    pub(crate) at: DVec2,
    /// The corner of a second rectangle, for the plane's transmittance if it has one.
    pub(crate) transmittance_at: Option<DVec2>,
    pub(crate) visibility: Visibility,
    /// What each waterline on the plane mirrors, by the waterline's index.
    pub(crate) waterlines: Vec<(usize, Texture)>,
}

/// Planes that have been drawn, with their texture.
#[derive(Clone)]
pub(crate) struct Picture<'a> {
    pub(crate) packed: PackedPlanes<'a>,
    pub(crate) texture: Texture,
    /// Each pixel's dither threshold, in the same layout.
    pub(crate) thresholds: Option<Texture>,
}

impl<'a> PackedPlanes<'a> {
    /// Packs what `planes` show of `rect`. The result may be larger than `largest_side`.
    pub(crate) fn new(params: &FrameParams, planes: &'a [Plane], rect: Rect, largest_side: u32) -> Self {
        // Shelf packing, in columns as wide as their first rectangle.
        let (mut column, mut cursor, mut bottom, mut size) = ([0.0; 2], DVec2::ZERO, 0.0, DVec2::ZERO);
        let mut place = |needed: DVec2| {
            if cursor.x + needed.x > column[1] {
                cursor = DVec2::new(column[0], bottom);
            }
            if cursor.y + needed.y > f64::from(largest_side) {
                (column, cursor, bottom) = ([size.x; 2], DVec2::new(size.x, 0.0), 0.0);
            }
            let at = cursor;
            cursor.x += needed.x;
            (column[1], bottom, size) =
                (column[1].max(cursor.x), f64::max(bottom, at.y + needed.y), size.max(at + needed));
            at
        };
        // No filter reads beyond the picture, but glow and water need what lies there.
        let is_overscanned = params.shown().whole().union(rect) != params.shown().whole();
        let area = if is_overscanned { params.shown().union(rect) } else { params.shown() };
        let slot = |plane: &'a Plane| {
            let to_texels = plane.output_from_texel.inverse();
            let reach = if params.filter == Filter::Smooth { plane.filter_reach(Filter::Smooth) } else { 0.0 };
            let picture = to_texels.rect(area).whole();
            let texels = to_texels
                .rect(rect.intersection(plane.bounds))
                .grown(DVec2::splat(reach))
                .whole()
                .intersection(picture);
            let texels = Rect::new(texels.min, texels.max.max(texels.min + 1.0));
            let slot = Slot::new(plane, texels, place(texels.size()));
            Slot { transmittance_at: plane.has_transmittance.then(|| place(texels.size())), ..slot }
        };
        let slots = planes.iter().filter(|plane| plane.bounds.overlaps(rect)).map(slot).collect();
        Self { rect, slots, size: size.as_uvec2() }
    }
}

impl<'a> Slot<'a> {
    pub(crate) fn new(plane: &'a Plane, texels: Rect, at: DVec2) -> Self {
        Self { plane, texels, at, transmittance_at: None, visibility: Visibility::default(), waterlines: Vec::new() }
    }

    /// Its rectangle of the texture.
    pub(crate) fn surface(&self) -> Surface {
        self.surface_at(self.at)
    }

    pub(crate) fn surface_at(&self, at: DVec2) -> Surface {
        let ScaleOffset { origin, scale } = self.plane.texel_from_grid;
        let shift = at - self.texels.min;
        Surface {
            rect: self.texels.moved(shift),
            scale: DVec2::splat(scale),
            origin: origin + shift,
            native: self.plane.native,
            output_from_target: self.plane.output_from_texel.inverse().moved(shift).inverse(),
        }
    }

    /// The map from output pixels to texels of the texture.
    pub(crate) fn texture_from_output(&self) -> ScaleOffset {
        self.plane.output_from_texel.inverse().moved(self.at - self.texels.min)
    }
}
