//! Writes casters, and sorts them or lights into bins that a shader can look up by place or by direction.

use glam::UVec2;

use crate::frame::draw::{Caster, Mask};
use crate::gpu::resources::{DataTexel, FrameData};

pub(super) fn bits(value: f64) -> u32 {
    (value as f32).to_bits()
}

/// Writes one texel for each bin, with the start and end of its entries, and then all the entries in bin order.
/// Returns where the bins start. An entry is copied into each of its bins, which saves the shader a load.
pub(super) fn write_bins<const TEXELS: usize, Bins: Iterator<Item = usize>>(
    data: &mut FrameData,
    count: usize,
    entries: &[[DataTexel; TEXELS]],
    bins_of: impl Fn(usize) -> Bins,
) -> u32 {
    let first = data.texels.len();
    data.texels.resize(first + count, DataTexel::default());
    (0..entries.len()).flat_map(&bins_of).for_each(|bin| data.texels[first + bin][1] += TEXELS as u32);
    let start = data.end();
    let end = data.texels[first..]
        .iter_mut()
        .fold(start, |start, bin| start + std::mem::replace(bin, [start, start, 0, 0])[1]);
    data.texels.resize(end as usize, DataTexel::default());
    for (index, entry) in entries.iter().enumerate() {
        for bin in bins_of(index) {
            let at = data.texels[first + bin][1] as usize;
            data.texels[at..at + TEXELS].copy_from_slice(entry);
            data.texels[first + bin][1] += TEXELS as u32;
        }
    }
    first as u32
}

/// Returns the size and the first texel of each mask.
pub(super) fn write_masks(data: &mut FrameData, masks: &[Mask]) -> Vec<(UVec2, u32)> {
    let write = |mask: &Mask| {
        let first = data.end();
        let texel = |words: &[u32]| std::array::from_fn(|index| words.get(index).copied().unwrap_or(0));
        data.texels.extend(mask.bits.chunks(4).map(texel));
        (mask.size, first)
    };
    masks.iter().map(write).collect()
}

/// What `caster_covers` in `common/light.wgsl` reads. `masks` are those that [`write_masks`] returned.
pub(super) fn caster_record(Caster { plane, distance, mask, id }: &Caster, masks: &[(UVec2, u32)]) -> [DataTexel; 5] {
    let (size, first) = masks[mask.index as usize];
    let [across, down, cut] =
        [mask.rows[0], mask.rows[1], mask.cut.extend(0.0)].map(|row| bytemuck::cast(row.to_array()));
    let plane = plane.normal.extend(plane.offset).to_array().map(bits);
    [[size.x | (size.y << 16), first, *id, bits(*distance)], plane, across, down, cut]
}
