//! Frames by name, and the clips of regions whose names differ only in a final number.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::description::Region;
use crate::import::fault::{Warnings, excerpt};
use crate::scene::{Clip, Image, Repeat};

const FPS: f64 = 10.0;

/// Drops an ending such as `.png` or `.aseprite`, but not `.5`.
pub(super) fn stem(name: &str) -> &str {
    const ENDINGS: [&str; 12] =
        ["png", "jpg", "jpeg", "gif", "bmp", "tga", "webp", "psd", "svg", "tif", "ase", "aseprite"];
    let split = name.rsplit_once('.').filter(|(_, end)| ENDINGS.iter().any(|known| known.eq_ignore_ascii_case(end)));
    split.map_or(name, |(stem, _)| stem)
}

/// What comes before a name's final number, and that number: `walk_` and 2 for `walk_02.png`.
pub(super) fn numbered(name: &str) -> Option<(&str, u64)> {
    let name = stem(name).trim_end_matches(')');
    let prefix = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((prefix, name[prefix.len()..].parse().ok()?))
}

/// A region answers to its name, to that without a file's ending, and with an index to `name_index`.
pub(super) fn name_frames(image: &mut Image, regions: &[Region]) {
    let mut named: Vec<_> = regions.iter().zip(0..).filter(|(region, _)| !region.name.is_empty()).collect();
    // A name that several share means the first, or the one with the lowest index.
    named.sort_by_key(|(region, _)| region.index);
    let exact = named.iter().map(|&(region, frame)| (region.name.clone(), frame));
    let aliases = named.iter().map(|&(region, frame)| match region.index {
        Some(index) => (format!("{}_{index}", region.name), frame),
        None => (stem(&region.name).to_owned(), frame),
    });
    let mut names = BTreeMap::new();
    exact.chain(aliases).for_each(|(name, frame)| _ = names.entry(name).or_insert(frame));
    image.names = Arc::new(names);
}

/// Adds the clips that the file lists, and then one for each series of regions. The frames must have their names.
pub(super) fn add_clips(
    image: &mut Image,
    regions: &[Region],
    listed: Vec<(String, Vec<String>)>,
    warnings: &mut Warnings,
) {
    let mut series = BTreeMap::<&str, Vec<(u64, u32)>>::new();
    for (region, frame) in regions.iter().zip(0..) {
        if let Some((prefix, number)) = region.index.map(|index| (&*region.name, index)).or(numbered(&region.name)) {
            series.entry(prefix).or_default().push((number, frame));
        }
    }
    for (prefix, mut frames) in series {
        let is_indexed = regions[frames[0].1 as usize].index.is_some();
        let name = match prefix.trim_end_matches([' ', '_', '-', '.', '/', '(']) {
            "" => Image::DEFAULT_CLIP,
            // `run1` and `run_1` are different series.
            name if is_indexed || image.clips.contains_key(name) => prefix,
            name => name,
        };
        if is_indexed || frames.len() > 1 {
            frames.sort_unstable();
            image.clips.insert(name.into(), Clip::new(frames.into_iter().map(|(_, frame)| frame), FPS, Repeat::Loop));
        }
    }

    for (clip, names) in listed {
        if let Some(name) = names.iter().find(|name| image.frame_named(name).is_none()) {
            warnings.insert(format!("animation `{}` skips `{}`, which is no frame", excerpt(&clip), excerpt(name)));
        }
        let frames: Vec<_> = names.iter().filter_map(|name| image.frame_named(name)).collect();
        if !frames.is_empty() {
            image.clips.insert(clip, Clip::new(frames, FPS, Repeat::Loop));
        }
    }
}
