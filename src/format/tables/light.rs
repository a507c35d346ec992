//! Lights, walls and fog.

use super::prelude::*;
use super::sprite::PathTable;

tables! {
    LightingTable for Lighting {
        /// The light that is everywhere. Default: "#555555".
        ambient: Color => ambient,
        /// Above 0, each light falls off in this many hard bands. Default: 0.
        steps: u32 => steps,
        /// The share of a light that reaches upright art from behind. Default: 0.25.
        behind: f32 [fraction()] => behind,
        /// How brightly all emission maps shine, from 0 to 1. Default: 1.
        emission: f32 [fraction()] => emission,
    }

    LightTable for Light {
        /// What a game calls it.
        name: String,
        /// [x, y] or [x, y, z]. Its height sets the length of its shadows. Default: [0, 0].
        position: DVec3 => position,
        /// A walk at constant speed, in place of `position`.
        path: PathTable => |light| light.path.as_deref_mut(),
        /// The sprite that carries it, and whose heading and visibility it takes on.
        parent: String,
        /// Default: true.
        visible: bool => visible,
        /// Default: "#ffffff".
        color: Color => color,
        /// Multiplies its colour. Default: 1.
        intensity: f32 [not_negative()] => intensity,
        /// The distance at which it has faded to nothing. Default: 64.
        radius: f32 [not_negative()] => radius,
        /// A cone's heading on the ground, in degrees clockwise from east. Default: 0.
        direction: f64 => |light, degrees| light.direction = (degrees % 360.0) as f32,
        /// A cone's full width in degrees. Default: 360, all round.
        angle: f32 [within(0.0, 360.0)] => angle,
        /// The degrees just inside each edge of a cone over which it fades. Default: 10.
        softness: f32 [not_negative()] => softness,
        /// The share by which its intensity wavers, either way. Default: 0.
        flicker: f32 [fraction()] => flicker,
        /// Whether upright art and walls block it. Default: true.
        shadows: bool => shadows,
    }

    WallTable for Wall {
        /// What a game calls it.
        name: String,
        /// Its corners on the ground, each [x, y].
        points: Vec<DVec2> [required().items(2, usize::MAX)] => points,
        /// Whether the last point joins the first. Default: false.
        closed: bool => closed,
        /// Default: no end.
        height: f64 [not_negative()] => height,
    }

    FogTable for Fog {
        /// What distant pixels mix towards, by its alpha. Default: "#000000".
        color: Color => color,
        /// The ground distance, from the nearest followed sprite or else the camera, at which it begins. Default: 64.
        start: f64 => start,
        /// The distance at which it is complete. Default: 128.
        end: f64 => end,
    }
}
