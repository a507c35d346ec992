//! Gives an image's bitmaps their normal and emission maps.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;
use rustc_hash::FxHashMap;

use super::bitmap::{Bitmap, Cel, LightMap};
use super::frames::Image;
use crate::error::DataError;

impl Image {
    /// Sets the normal map by which lights shade it: red is right, green is up and blue faces the viewer.
    ///
    /// `normals` has the same frames as this image, or is the uncut sheet. Where its alpha is 0 there is no normal.
    /// A [`Tileset`](crate::Tileset) takes the maps that the image has when the set is made.
    ///
    /// # Errors
    ///
    /// If `normals` has another size or other frames.
    pub fn set_normals(&mut self, normals: &Self) -> Result<(), DataError> {
        self.set_light_map(LightMap::Normals, normals)
    }

    /// Sets the colours that shine by themselves, by their alpha, while lighting is on.
    ///
    /// # Errors
    ///
    /// If `emission` neither has the same frames as this image nor is the uncut sheet.
    pub fn set_emission(&mut self, emission: &Self) -> Result<(), DataError> {
        self.set_light_map(LightMap::Emission, emission)
    }

    pub(crate) fn set_light_map(&mut self, kind: LightMap, map: &Self) -> Result<(), DataError> {
        let sources = self.matching_cels(map).map_err(DataError::OtherLayout)?;
        let mut by_bitmap = FxHashMap::<_, Vec<(&Cel, &Cel)>>::default();
        for (frame, source) in self.cels().iter().zip(&sources) {
            by_bitmap.entry(Arc::as_ptr(&frame.bitmap)).or_default().push((frame, source));
        }
        let with_map = |pairs: Vec<(&Cel, &Cel)>| Arc::new(pairs[0].0.bitmap.with_map(kind, &gather(&pairs)));
        let bitmaps: FxHashMap<_, _> = by_bitmap.into_iter().map(|(key, pairs)| (key, with_map(pairs))).collect();
        self.replace_bitmaps(|bitmap| bitmaps[&Arc::as_ptr(bitmap)].clone());
        Ok(())
    }

    /// The part of `map` that goes with each frame.
    fn matching_cels(&self, map: &Self) -> Result<Vec<Cel>, String> {
        let (ours, theirs) = (self.cels(), map.cels());
        let size = |UVec2 { x, y }| format!("{x}x{y}");
        let differs = |it: String, image: String| format!("it {it}, and the image {image}");
        let first = &ours[0];
        if let [sheet] = theirs
            && ours.iter().all(|cel| Arc::ptr_eq(&cel.bitmap, &first.bitmap))
            && sheet.size == first.bitmap.size()
        {
            return Ok(ours.iter().filter_map(|cel| sheet.part(cel.origin, cel.size)).collect());
        }
        let describe = |cels: &[Cel]| match cels {
            [only] => format!("is {}", size(only.size)),
            _ => format!("has {} frames of {}", cels.len(), size(cels[0].size)),
        };
        match ours.iter().zip(theirs).position(|(ours, theirs)| ours.size != theirs.size) {
            None if ours.len() == theirs.len() => Ok(theirs.to_vec()),
            Some(frame @ 1..) => Err(differs(
                format!("has a frame {frame} of {}", size(theirs[frame].size)),
                format!("one of {}", size(ours[frame].size)),
            )),
            _ => Err(differs(describe(theirs), describe(ours))),
        }
    }
}

/// A bitmap that has each source where its frame is. The frames are all of one bitmap.
fn gather(pairs: &[(&Cel, &Cel)]) -> Bitmap {
    let (size, first) = (pairs[0].0.bitmap.size(), &pairs[0].1.bitmap);
    let in_place = |(frame, source): &(&Cel, &Cel)| Arc::ptr_eq(&source.bitmap, first) && source.origin == frame.origin;
    if first.size() == size && pairs.iter().all(in_place) {
        return Bitmap::clone(first);
    }
    let mut pixels = RgbaImage::new(size.x, size.y);
    for (frame, source) in pairs {
        source.copy_to(&mut pixels, frame.origin);
    }
    pixels.into()
}
