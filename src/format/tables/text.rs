//! Texts.

use super::declare::tables;
use crate::format::choices::*;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    TextTable {
        /// What it says.
        text: String,
        /// What a game calls it.
        name: String,
        /// Default: "default".
        layer: String,
        /// Where its pivot is: [x, y] or [x, y, z]. Default: [0, 0].
        position: Point,
        /// Its point that stands at `position`. Default: "bottom" if upright, else "top-left".
        pivot: Pivot,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// Multiplies the font's colours. Default: "#ffffff".
        color: Color,
        /// The colour of a one-pixel outline.
        outline: Color,
        /// Where shorter lines stand. Default: "left".
        align: Align,
        /// The width at which lines break. Default: 0, for none.
        wrap: Pixels,
        /// A BMFont file. Default: the built-in font.
        font: String,
    }
}
