//! Shapes and particle emitters.

use std::ops::RangeInclusive;

use super::glow::MaskKey;
use super::prelude::*;
use super::sprite::PathTable;

/// How far a shape's point may be from its position.
const SHAPE_REACH: f64 = 4.0 * SPRITE_SIDE as f64;
/// Points in one shape. Drawing costs up to the number of points times the number of rows in sight.
const SHAPE_POINTS: usize = 1 << 14;

tables! {
    ShapeTable for Primitive {
        /// What it draws.
        kind: ShapeKind [required()],
        /// For a line or a polygon: pixels counted from `position`, each [x, y].
        points: Vec<DVec2> [within(-SHAPE_REACH, SHAPE_REACH).items(0, SHAPE_POINTS)] => |shape, given| {
            if let Geometry::Line(points) | Geometry::Polygon(points) = &mut shape.geometry {
                *points = given;
            }
        },
        /// For a rect or an ellipse: the box that it fills from `position`.
        size: UVec2 [pixels(0.0)] => |shape, given| {
            if let Geometry::Rect(size) | Geometry::Ellipse(size) = &mut shape.geometry {
                *size = given;
            }
        },
        /// The outline. Default: "#ffffff", or none if only `fill` is given.
        color: Color => color,
        /// The inside. Default: none.
        fill: Color => fill,
        /// The outline's width, which in a box grows inwards. Default: 1.
        width: u32 [pixels(0.0)] => width,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor => anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// How it mixes with what is behind it. Default: "normal".
        blend: Blend => blend,
        /// What a game calls it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// [x, y] or [x, y, z]. Default: [0, 0].
        position: DVec3 => position,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: i32 => order,
        /// Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Default: true.
        visible: bool => visible,
        /// Whether light and fog change it. Default: true.
        lit: bool => lit,
        /// With [glow]: the share of its light that spreads, from 0 to 1. Default: 0.
        glow: f32 [fraction()] => glow,
        /// The name of the sprite or shape inside which it shows, or { by = NAME, invert = true } for outside.
        mask: MaskKey,
    }

    EmitterTable for Emitter {
        /// Particles a second. Default: 10.
        rate: f64 [not_negative()] => rate,
        /// How many more are born at `start`. Default: 0.
        burst: u32 => burst,
        /// When it begins. A negative time has it already running. Default: 0.
        start: f64 => start,
        /// For how many seconds particles are born. Default: no end.
        duration: f64 [not_negative()] => duration,
        /// Seconds that a particle lives: a number or [least, most]. Default: 1.
        life: RangeInclusive<f64> [not_negative()] => life,
        /// Units a second, at birth. Default: 0.
        velocity: DVec3 [or_zero()] => velocity,
        /// Each particle adds up to this to its velocity, either way. Default: 0.
        scatter: DVec3 [or_one()] => scatter,
        /// The size of the box, centred on the emitter, in which particles are born. Default: 0.
        area: DVec3 [or_one()] => area,
        /// An acceleration. Default: 0.
        gravity: DVec3 [or_zero()] => gravity,
        /// The rate at which velocity decays, for each second. Default: 0.
        drag: f64 [not_negative()] => drag,
        /// Tints, blended evenly over each particle's life. Default: white.
        colors: Vec<Color> => colors,
        /// Chooses the random numbers. Default: its place among the file's emitters, from 0.
        seed: u32 => seed,
        /// The name of an [image] table, or a file's path. Without it a particle is a solid rectangle.
        image: String,
        /// The frame shown without a `clip`. Default: 0.
        frame: Frame,
        /// A clip of the image, which each particle plays from its birth.
        clip: String,
        /// A particle's size. Default: the frame's, or [1, 1] without an image.
        size: UVec2 [pixels(0.0)] => size,
        /// Multiplies every colour. Default: "#ffffff".
        color: Color => tint,
        /// How particles mix with what is behind them. Default: "normal".
        blend: Blend => blend,
        /// A walk at constant speed, in place of `position`.
        path: PathTable => |emitter| emitter.path.as_deref_mut(),
        /// What a game calls it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// [x, y] or [x, y, z]. Default: [0, 0].
        position: DVec3 => position,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: i32 => order,
        /// Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Default: true.
        visible: bool => visible,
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
