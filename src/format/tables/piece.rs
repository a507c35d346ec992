//! Shapes and particle emitters.

use super::declare::tables;
use super::shader::ParamsTable;
use super::sprite::PathTable;
use crate::format::choices::*;
use crate::format::key::Key;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    #[schemars(extend("required" = ["kind"]))]
    ShapeTable {
        /// What it draws.
        kind: ShapeKind,
        /// For a line or a polygon: pixels counted from `position`, each [x, y].
        #[schemars(extend("minItems" = 2))]
        points: Vec<Key<ShapePoint>>,
        /// For a rect or an ellipse: the box that it fills from `position`.
        size: SpriteSize,
        /// The outline. Default: "#ffffff", or none if only `fill` is given.
        color: Color,
        /// The inside. Default: none.
        fill: Color,
        /// The outline's width, which in a box grows inwards. Default: 1.
        width: Pixels,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor,
        /// What a game calls it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// [x, y] or [x, y, z]. Default: [0, 0].
        position: Point,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: Order,
        /// Default: 1.
        opacity: Fraction,
        /// Default: true.
        visible: bool,
        /// Whether light and fog change it. Default: true.
        lit: bool,
    }

    EmitterTable {
        /// Particles a second. Default: 10.
        rate: Rate,
        /// How many more are born at `start`. Default: 0.
        burst: Count,
        /// When it begins. A negative time has it already running. Default: 0.
        start: Number,
        /// For how many seconds particles are born. Default: no end.
        duration: Length,
        /// Seconds that a particle lives: a number or [least, most]. Default: 1.
        life: Life,
        /// Units a second, at birth. Default: 0.
        velocity: Motion,
        /// Each particle adds up to this to its velocity, either way. Default: 0.
        scatter: Spread,
        /// The size of the box, centred on the emitter, in which particles are born. Default: 0.
        area: Spread,
        /// An acceleration. Default: 0.
        gravity: Motion,
        /// The rate at which velocity decays, for each second. Default: 0.
        drag: Rate,
        /// Tints, blended evenly over each particle's life. Default: white.
        #[schemars(extend("minItems" = 1))]
        colors: Vec<Key<Color>>,
        /// Chooses the random numbers. Default: its place among the file's emitters, from 0.
        seed: Count,
        /// The name of an [image] table, or a file's path. Without it a particle is a solid rectangle.
        image: String,
        /// The frame shown without a `clip`. Default: 0.
        frame: Frame,
        /// A clip of the image, which each particle plays from its birth.
        clip: String,
        /// A particle's size. Default: the frame's, or [1, 1] without an image.
        size: SpriteSize,
        /// Multiplies every colour. Default: "#ffffff".
        color: Color,
        /// How particles mix with what is behind them. Default: "normal".
        blend: Blend,
        /// A walk at constant speed, in place of `position`.
        path: PathTable,
        /// What a game calls it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// [x, y] or [x, y, z]. Default: [0, 0].
        position: Point,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: Order,
        /// Default: 1.
        opacity: Fraction,
        /// Default: true.
        visible: bool,
        /// Whether light and fog change it. Default: true.
        lit: bool,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: ParamsTable,
    }
}
