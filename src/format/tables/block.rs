//! Blocks and the art on their faces.

use super::prelude::*;
use super::sprite::PathTable;

tables! {
    BlockTable for Block {
        /// What a game and a pick call it.
        name: String,
        /// An upright layer. Default: its parent's.
        layer: String,
        /// The sprite from whose pivot `position` counts, and whose rotation, opacity and visibility it takes on.
        parent: String,
        /// Its north-west bottom corner: [x, y] or [x, y, z]. Default: [0, 0].
        position: DVec3 => position,
        /// [width, depth, height], to the east, to the south and up.
        size: [f64; 3] [positive().required()] => size,
        /// Degrees clockwise about `position`, seen from above. Default: 0.
        rotation: f64 => |block, degrees| block.rotation = (degrees % 360.0) as f32,
        /// Makes it a ramp that rises from nothing to its full height at this side.
        slope: Compass => slope,
        /// With `slope`: that many equal stairs in place of the ramp. Default: 0.
        steps: u32 [within(0.0, 1024.0)] => steps,
        /// The colour of any face that has no art. Default: "#ffffff".
        color: Color => color,
        /// The art of its top and its underside, which repeats from the north-west corner.
        top: Art,
        /// The art of each side that has none of its own, which repeats from the top left.
        side: Art,
        /// The art of its north side. Default: `side`.
        north: Art,
        /// The art of its east side. Default: `side`.
        east: Art,
        /// The art of its south side. Default: `side`.
        south: Art,
        /// The art of its west side. Default: `side`.
        west: Art,
        /// How much its sides are darkened, which gives it form with no light. Default: its layer's.
        shade: f32 [fraction()] => shade,
        /// Leaves it out of any view whose target is beneath it. Default: false.
        cutaway: bool => cutaway,
        /// Of two faces in one plane, that with the higher order is drawn. Default: 0.
        order: i32 => order,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color => tint,
        /// A translucent block hides nothing, and nobody stands on it. Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Default: true.
        visible: bool => visible,
        /// Whether light and fog change it. Default: true.
        lit: bool => lit,
        /// With [glow]: the share of its light that spreads, from 0 to 1. Default: 0.
        glow: f32 [fraction()] => glow,
        /// Whether it casts shadows. Default: true.
        shadow: bool => shadow,
        /// Whether water mirrors it. Default: true.
        reflection: bool => reflection,
        /// Whether picking finds it. Default: true.
        pickable: bool => pickable,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: Named<Param>,
        /// The name of a [recolor.NAME] table. Default: its layer's.
        recolor: String,
        /// A walk at constant speed, in place of `position`.
        path: PathTable => |block| block.path.as_deref_mut(),
    }
}
