//! For a software driver: draws a batch of many opaque faces as one rectangle, as a visibility buffer is resolved.
//!
//! Mesa sets up triangles on one thread, and shades blocks of 4 x 4 pixels even where a face is hidden. The id buffer
//! already says which face each pixel shows, so the colour pass needs no triangles.

use super::depth::face_planes;
use super::instance::GeneralQuad;
use crate::gpu::resources::FrameData;
use crate::projection::Rect;

/// Drawing one face as triangles costs about as much as resolving this many pixels.
const PIXELS_A_FACE: f64 = 400.0;

/// Writes a table from planes to the `count` records at `first`, and returns the address of the record for
/// `quad/resolve.wgsl`. Returns `None` if triangles would be cheaper in `clip`, or if a face has several records.
pub(super) fn write_table(data: &mut FrameData, first: u32, count: u32, clip: Rect) -> Option<u32> {
    (f64::from(count) * PIXELS_A_FACE > clip.size().element_product()).then_some(())?;
    let records = &data.texels[first as usize..][..(count * GeneralQuad::TEXELS) as usize];
    let faces: &[GeneralQuad] = bytemuck::cast_slice(records.as_flattened());
    let least = faces.iter().map(|face| face_planes(face.depth).start).min()?;
    let mut table = vec![None; (faces.iter().map(|face| face_planes(face.depth).end).max()? - least) as usize];
    for (address, face) in (first..).step_by(GeneralQuad::TEXELS as usize).zip(faces) {
        let entry = [address, face.style, face.depth[1], face.depth[2]];
        face_planes(face.depth).all(|plane| table[(plane - least) as usize].replace(entry).is_none()).then_some(())?;
    }
    let header = data.end();
    data.texels.push([header + 1, least, table.len() as u32, 0]);
    // The first face stands in for any other plane.
    let stand_in = table[0]?;
    data.texels.extend(table.iter().map(|entry| entry.unwrap_or(stand_in)));
    Some(header)
}
