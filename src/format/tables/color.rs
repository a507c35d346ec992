//! The palette, and colour swaps.

use super::prelude::*;

tables! {
    PaletteTable for Palette {
        /// 2 to 256 colours. Give either this or `file`.
        colors: List<Color>,
        /// A .gpl, .hex or JASC .pal file, an Aseprite file for its palette, or an image for its distinct colours.
        file: String,
        /// The side of an ordered pattern: 2, 4 or 8. Default: 0, for the nearest colour.
        dither: Dither [steps()] => dither,
    }

    RecolorTable for Recolor {
        /// Up to 256 colours. Art whose RGB is exactly one of them is drawn in another.
        from: List<Color> [required().items(1, Palette::MAX_COLORS)],
        /// As many colours, each for the one at its place in `from`. Default: `from`.
        to: List<Color>,
        /// Steps a second by which the colours rotate. Default: 0.
        fps: f64 => fps,
    }
}
