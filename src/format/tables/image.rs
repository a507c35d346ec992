//! Images and their clips.

use std::collections::BTreeMap;

use super::declare::tables;
use crate::format::choices::*;
use crate::format::key::Key;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    #[schemars(extend("required" = ["file"]))]
    ImageTable {
        /// A PNG, JPEG, GIF, BMP, TGA, WebP or QOI image, an Aseprite file or sheet, or a TexturePacker or libGDX atlas.
        file: String,
        /// A normal map of the same layout: red is right, green is up and blue faces the viewer.
        normals: String,
        /// An image of the same layout that shines by itself, by its alpha, while lighting is on.
        emission: String,
        /// Cuts a plain image into frames of this size, numbered from 0 along rows.
        frame_size: Size,
        /// Pixels around the whole sheet. Default: 0.
        margin: Pixels,
        /// Pixels between frames. Default: 0.
        spacing: Pixels,
        /// The default pivot of sprites that use it.
        pivot: Pivot,
        /// [left, top, right, bottom]: edges that keep their size when a sprite has a `size`.
        slices: Slices,
        /// Animations by name. One replaces an Aseprite tag of the same name.
        clips: BTreeMap<String, Key<ClipTable>>,
    }

    ClipTable {
        /// Frame numbers, in the order shown. Default: every frame of the image.
        #[schemars(extend("minItems" = 1))]
        frames: Vec<Key<FrameNumber>>,
        /// Frames a second; 0 holds the first. Default: 10.
        fps: Rate,
        /// What happens at the end. Default: "loop".
        repeat: Repeat,
    }
}
