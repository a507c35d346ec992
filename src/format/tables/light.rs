//! Lights, walls and fog.

use super::declare::tables;
use super::sprite::PathTable;
use crate::format::key::Key;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    LightingTable {
        /// The light that is everywhere. Default: "#555555".
        ambient: Color,
        /// Above 0, each light falls off in this many hard bands. Default: 0.
        steps: Count,
        /// The share of a light that reaches upright art from behind. Default: 0.25.
        behind: Fraction,
    }

    LightTable {
        /// What a game calls it.
        name: String,
        /// [x, y] or [x, y, z]. Its height sets the length of its shadows. Default: [0, 0].
        position: Point,
        /// A walk at constant speed, in place of `position`.
        path: PathTable,
        /// The sprite that carries it, and whose heading and visibility it takes on.
        parent: String,
        /// Default: true.
        visible: bool,
        /// Default: "#ffffff".
        color: Color,
        /// Multiplies its colour. Default: 1.
        intensity: Strength,
        /// The distance at which it has faded to nothing. Default: 64.
        radius: Strength,
        /// A cone's heading on the ground, in degrees clockwise from east. Default: 0.
        direction: Number,
        /// A cone's full width in degrees. Default: 360, all round.
        angle: ConeAngle,
        /// The degrees just inside each edge of a cone over which it fades. Default: 10.
        softness: Strength,
        /// The share by which its intensity wavers, either way. Default: 0.
        flicker: Fraction,
        /// Whether upright art and walls block it. Default: true.
        shadows: bool,
    }

    #[schemars(extend("required" = ["points"]))]
    WallTable {
        /// What a game calls it.
        name: String,
        /// Its corners on the ground, each [x, y].
        #[schemars(extend("minItems" = 2))]
        points: Vec<Key<Vector>>,
        /// Whether the last point joins the first. Default: false.
        closed: bool,
        /// Default: no end.
        height: Length,
    }

    FogTable {
        /// What distant pixels mix towards, by its alpha. Default: "#000000".
        color: Color,
        /// The ground distance, from the nearest followed sprite or else the camera, at which it begins. Default: 64.
        start: Number,
        /// The distance at which it is complete. Default: 128.
        end: Number,
    }
}
