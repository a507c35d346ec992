//! The bit masks of a frame's casters, and how a point of a caster's plane finds its bit.

use std::sync::Arc;

use glam::{DMat3, DVec2, DVec3, DVec4, IVec2, UVec2};
use rustc_hash::FxHashMap;

use crate::frame::draw::{Caster, CasterMask, Mask, frame_texel};
use crate::frame::queue::{Card, CasterFace};
use crate::projection::Rect;
use crate::scene::Cel;
use crate::solid::Face;

/// A larger caster's mask keeps every n-th pixel.
const LARGEST_MASK: u32 = 1024;
/// Once a frame's masks have this many pixels, further casters are solid.
const MOST_MASK_PIXELS: u32 = 1 << 23;
/// The faces of a solid overlap by this much, so that no ray slips between them.
const OVERLAP: f64 = 0.002;

pub(super) struct Masks {
    pub(super) all: Vec<Mask>,
    /// Finds a mask by its bitmap's address, the cel's origin and size, the corners of the area that it covers, and its
    /// slices.
    known: FxHashMap<(usize, [UVec2; 6]), u32>,
    pixels: u32,
}

impl Masks {
    pub(super) fn new() -> Self {
        Self { all: vec![Mask { size: UVec2::ONE, bits: vec![1] }], known: FxHashMap::default(), pixels: 0 }
    }

    /// The mask of a card that stands at `at`, with its right side along `right`. Its z is that of `at`.
    pub(super) fn of_card(&mut self, Card { cel, item, .. }: &Card, at: DVec3, right: DVec2) -> Option<CasterMask> {
        let index = self.of_art(cel, [UVec2::ZERO, item.size], item.slices);
        // A point of its plane goes to pixels right of and below its top left corner, and then to its mask.
        let across = DVec4::from((right, 0.0, -right.dot(at.truncate()) - item.corner.x));
        let down = DVec4::new(0.0, 0.0, -1.0, at.z - item.corner.y);
        let (inverse, scale) = (item.axes.inverse(), self.all[index as usize].size.as_dvec2() / item.size.as_dvec2());
        let rows =
            [0, 1].map(|axis| ((inverse.x_axis[axis] * across + inverse.y_axis[axis] * down) * scale[axis]).as_vec4());
        rows.iter().all(|row| row.is_finite()).then_some(CasterMask { index, rows, cut: Face::UNCUT.as_vec3() })
    }

    /// The mask of a face, for points that count from `origin`.
    pub(super) fn of_face(&mut self, CasterFace { face, holes, .. }: &CasterFace, origin: DVec3) -> CasterMask {
        let (index, area) = match holes.as_deref() {
            Some((cel, slices)) => {
                let area = face.rect.whole();
                let corners = [area.min, area.max].map(|corner| corner.as_ivec2().max(IVec2::ZERO).as_uvec2());
                (self.of_art(cel, corners, *slices), Rect::new(corners[0].as_dvec2(), corners[1].as_dvec2()))
            }
            None => (Caster::FULL_MASK, face.rect.grown(OVERLAP / DVec2::from(face.axes.map(DVec3::length)))),
        };
        let per_bit = area.size() / self.all[index as usize].size.as_dvec2();
        let (corner, dual) =
            (face.point(area.min) - origin, DMat3::from_cols(face.axes[0], face.axes[1], face.normal).inverse());
        let rows = [0, 1].map(|axis| (dual.row(axis).extend(-dual.row(axis).dot(corner)) / per_bit[axis]).as_vec4());
        let cut = (face.cut.truncate() * per_bit).extend(face.cut.dot(area.min.extend(1.0)) + OVERLAP);
        CasterMask { index, rows, cut: cut.as_vec3() }
    }

    /// The mask of the part between two corners of an area that some art repeats over.
    fn of_art(&mut self, cel: &Cel, [from, to]: [UVec2; 2], slices: [UVec2; 2]) -> u32 {
        let key = (Arc::as_ptr(&cel.bitmap).addr(), [cel.origin, cel.size, from, to, slices[0], slices[1]]);
        *self.known.entry(key).or_insert_with(|| {
            let (area, size) = (to - from, (to - from).min(UVec2::splat(LARGEST_MASK)));
            if Arc::ptr_eq(&cel.bitmap, &Cel::white().bitmap)
                || self.pixels > MOST_MASK_PIXELS
                || size.min_element() == 0
            {
                return Caster::FULL_MASK;
            }
            let mut bits = vec![0; size.element_product().div_ceil(32) as usize];
            let is_plain = size == cel.size && size == to;
            let points = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y)));
            for (bit, point) in points.enumerate() {
                let scaled = || from + (point.as_u64vec2() * area.as_u64vec2() / size.as_u64vec2()).as_uvec2();
                let texel = if is_plain { point } else { frame_texel(scaled(), to, slices, cel.size) };
                bits[bit / 32] |= u32::from(cel.pixel(texel)[3] >= 128) << (bit % 32);
            }
            self.pixels += size.element_product();
            self.all.push(Mask { size, bits });
            self.all.len() as u32 - 1
        })
    }
}
