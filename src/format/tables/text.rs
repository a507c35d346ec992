//! Texts.

use super::glow::MaskKey;
use super::prelude::*;

tables! {
    TextTable for Text {
        /// What it says.
        text: String [wanted().steps()] => |text, words| text.text = words.replace("\r\n", "\n"),
        /// What a game calls it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: i32 => order,
        /// Where its pivot is: [x, y] or [x, y, z]. Default: [0, 0].
        position: DVec3 => position,
        /// Its point that stands at `position`. Default: "bottom" if upright, else "top-left".
        pivot: Pivot => pivot,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor => anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// Multiplies the font's colours. Default: "#ffffff".
        color: Color => color,
        /// The colour of a one-pixel outline.
        outline: Color => outline,
        /// Where shorter lines stand. Default: "left".
        align: Align => align,
        /// The width at which lines break. Default: 0, for none.
        wrap: u32 [pixels(0.0)] => |text, width| text.wrap = Some(width).filter(|width| *width > 0),
        /// A TrueType, OpenType or BMFont file. Default: the built-in font.
        font: String,
        /// Font files to try, in order, for a character that `font` lacks.
        fallback: Names,
        /// Pixels to the em of a TrueType or OpenType font, from 1 to 512. Default: 16.
        font_size: f32 [within(*FONT_SIZES.start() as f64, *FONT_SIZES.end() as f64)] => font_size,
        /// Whether a TrueType or OpenType font has soft edges. Default: false.
        antialias: bool => antialias,
        /// Whether `[color=#f00]...[/color]` and `[wave]...[/wave]` apply, and `[[` is a bracket. Default: false.
        markup: bool => markup,
        /// Characters that appear each second. Default: 0, for all at once.
        reveal: f64 [not_negative()] => reveal,
        /// The time from which `reveal` counts. Default: 0.
        reveal_start: f64 [needs("reveal")] => reveal_start,
        /// Degrees clockwise about the pivot, after its scale. Default: 0.
        rotation: f64 => |text, degrees| text.rotation = (degrees % 360.0) as f32,
        /// About the pivot: a number or [x, y]. Default: 1.
        scale: Vec2 [or_one()] => scale,
        /// From 0 to 1. Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Whether it is drawn. Default: true.
        visible: bool => visible,
        /// Whether it casts a shadow, on an upright layer. Default: true.
        shadow: bool => shadow,
        /// Whether light and fog change it. Default: true.
        lit: bool => lit,
        /// With [glow]: the share of its light that spreads, from 0 to 1. Default: 0.
        glow: f32 [fraction()] => glow,
        /// The name of the sprite or shape inside which it shows, or { by = NAME, invert = true } for outside.
        mask: MaskKey,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: Named<Param>,
    }
}
