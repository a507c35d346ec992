//! Texts.

use super::declare::tables;
use super::shader::ParamsTable;
use crate::format::choices::*;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    TextTable {
        /// What it says.
        text: String,
        /// What a game calls it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: Order,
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
        /// A TrueType, OpenType or BMFont file. Default: the built-in font.
        font: String,
        /// Font files to try, in order, for a character that `font` lacks.
        fallback: Names,
        /// Pixels to the em of a TrueType or OpenType font, from 1 to 512. Default: 16.
        font_size: Factor,
        /// Whether a TrueType or OpenType font has soft edges. Default: false.
        antialias: bool,
        /// Whether `[color=#f00]...[/color]` and `[wave]...[/wave]` apply, and `[[` is a bracket. Default: false.
        markup: bool,
        /// Characters that appear each second. Default: 0, for all at once.
        reveal: Rate,
        /// The time from which `reveal` counts. Default: 0.
        reveal_start: Number,
        /// About the pivot: a number or [x, y]. Default: 1.
        scale: Scale,
        /// From 0 to 1. Default: 1.
        opacity: Fraction,
        /// Whether it is drawn. Default: true.
        visible: bool,
        /// Whether it casts a shadow, on an upright layer. Default: true.
        shadow: bool,
        /// Whether light and fog change it. Default: true.
        lit: bool,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: ParamsTable,
    }
}
