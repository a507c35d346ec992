//! The palette, and colour swaps.

use super::declare::tables;
use crate::format::key::Key;
use crate::format::numbers::Number;
use crate::format::values::Color;

tables! {
    PaletteTable {
        /// 2 to 256 colours. Give either this or `file`.
        #[schemars(extend("minItems" = 2))]
        colors: Vec<Key<Color>>,
        /// A .gpl, .hex or JASC .pal file, an Aseprite file for its palette, or an image for its distinct colours.
        file: String,
        /// The side of an ordered pattern: 2, 4 or 8. Default: 0, for the nearest colour.
        #[schemars(extend("enum" = [0, 2, 4, 8]))]
        dither: Number,
    }

    #[schemars(extend("required" = ["from"]))]
    RecolorTable {
        /// Up to 256 colours. Art whose RGB is exactly one of them is drawn in another.
        #[schemars(extend("minItems" = 1, "maxItems" = 256))]
        from: Vec<Key<Color>>,
        /// As many colours, each for the one at its place in `from`. Default: `from`.
        #[schemars(extend("minItems" = 1, "maxItems" = 256))]
        to: Vec<Key<Color>>,
        /// Steps a second by which the colours rotate. Default: 0.
        fps: Number,
    }
}
