//! Images and their clips.

use super::prelude::*;

tables! {
    ImageTable for Image {
        /// A PNG, JPEG, GIF, BMP, TGA, WebP or QOI image, an Aseprite file or sheet, an atlas, or a MagicaVoxel model.
        file: String [required()],
        /// A normal map of the same layout: red is right, green is up and blue faces the viewer.
        normals: String,
        /// An image of the same layout that shines by itself, by its alpha, while lighting is on.
        emission: String,
        /// Cuts a plain image into frames of this size, numbered from 0 along rows.
        frame_size: UVec2 [pixels(1.0)],
        /// Pixels around the whole sheet. Default: 0.
        margin: u32 [pixels(0.0).needs("frame_size")],
        /// Pixels between frames. Default: 0.
        spacing: u32 [pixels(0.0).needs("frame_size")],
        /// Makes it a model, whose slices are its frames or its layers, seen from above.
        stack: Stack,
        /// The default pivot of sprites that use it.
        pivot: Pivot => pivot,
        /// [left, top, right, bottom]: edges that keep their size when a sprite has a `size`.
        slices: [u32; 4] [pixels(0.0)] => slices,
        /// How sprites and particles read it where it is turned, or scaled by a fraction. Default: "nearest".
        resample: Resample => resample,
        /// On an upright layer: how the art stands. Default: "card".
        pose: SpritePose => |image, pose| image.form.get_or_insert_default().pose = Some(pose),
        /// Makes a card a solid on this convex polygon around its pivot, or on a [width, depth] centred there.
        footprint: Footprint => |image, outline| image.form.get_or_insert_default().footprint = Some(outline),
        /// With a footprint: the solid's height. Default: that of the art above its pivot.
        height: f64 [amount()] => |image, height| image.form.get_or_insert_default().height = Some(height),
        /// As a solid: how much its sides are darkened. Default: its layer's.
        shade: f32 [fraction()] => |image, shade| image.form.get_or_insert_default().shade = Some(shade),
        /// As a solid: leaves it out of any view whose target is beneath it. Default: false.
        cutaway: bool => |image, is_on| image.form.get_or_insert_default().cutaway = is_on,
        /// Animations by name. One replaces an Aseprite tag of the same name.
        clips: Named<ClipTable>,
    }

    ClipTable {
        /// Frame numbers, in the order shown. Default: every frame of the image.
        frames: List<u32> [frame().items(1, usize::MAX)],
        /// Frames a second; 0 holds the first. Default: 10.
        fps: f64 [not_negative()],
        /// What happens at the end. Default: "loop".
        repeat: Repeat,
    }
}
