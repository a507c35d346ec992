//! The surface of a model, with its art.

use glam::{UVec2, UVec3};
use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, Cel, Texel};
use super::shelves::shelves;
use crate::solid::voxels::Patch;

/// Rectangles whose art is all in one bitmap, so that they are drawn, lit and recoloured as any art is.
pub(crate) struct Mesh {
    /// Each with an index into `cels`.
    patches: Vec<(Patch, u32)>,
    cels: Vec<Cel>,
}

impl Mesh {
    pub(super) fn new(patches: Vec<Patch>, shines: bool, texel: impl Fn(UVec3) -> Texel) -> Self {
        let squares = |size: UVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)));
        // Art repeats over a face, so patches of one colour share a single texel.
        let (mut art, mut plain) = (Vec::new(), FxHashMap::default());
        let with_art = |patch: Patch| {
            let first = texel(patch.cell(UVec2::ZERO));
            let mut add = |size| {
                art.push((patch, size));
                art.len() as u32 - 1
            };
            match squares(patch.size()).all(|square| texel(patch.cell(square)) == first) {
                true => (patch, *plain.entry(first).or_insert_with(|| add(UVec2::ONE))),
                false => (patch, add(patch.size())),
            }
        };
        let patches = patches.into_iter().map(with_art).collect();

        let (origins, extent) = shelves(&art.iter().map(|(_, size)| *size).collect::<Vec<_>>());
        let texels = art.iter().zip(&origins).flat_map(|((patch, size), origin)| {
            squares(*size).map(|square| (*origin + square, texel(patch.cell(square))))
        });
        // Unused texels are opaque too, so that no face need be searched for holes.
        let bitmap = Bitmap::of_texels(extent.as_uvec2().max(UVec2::ONE), [0, 0, 0, 255], shines, texels);
        let cels =
            art.iter().zip(origins).map(|((_, size), origin)| Cel { bitmap: bitmap.clone(), origin, size: *size });
        Self { patches, cels: cels.collect() }
    }

    pub(crate) fn patches(&self) -> impl ExactSizeIterator<Item = (Patch, &Cel)> {
        self.patches.iter().map(|(patch, cel)| (*patch, &self.cels[*cel as usize]))
    }
}
