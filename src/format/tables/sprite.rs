//! Sprites and how they move.

use super::declare::tables;
use super::shader::ParamsTable;
use crate::format::choices::*;
use crate::format::key::Key;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    SpriteTable {
        /// The name of an [image] table, or a file's path. Without it the sprite is a solid rectangle.
        image: String,
        /// The size of a solid rectangle, or the area that the image tiles or nine-slices.
        size: SpriteSize,
        /// The colour of a solid rectangle. Default: "#ffffff".
        color: Color,
        /// What `follow`, `parent`, `attach` and a game call it.
        name: String,
        /// Default: its parent's, else "default".
        layer: String,
        /// The sprite from whose pivot `position` counts, and whose transform, opacity and visibility it takes on.
        parent: String,
        /// Within a layer, or among things of equal depth, higher is in front. Default: 0.
        order: Order,
        /// Where its pivot is: [x, y] or [x, y, z]. Default: [0, 0].
        position: Point,
        /// Its point that stands at `position`. Default: the image's, else "bottom" if upright, else "top-left".
        pivot: Pivot,
        /// On a screen layer: the point of the picture from which `position` counts. Default: "top-left".
        anchor: Anchor,
        /// On a screen layer: the sprite from whose shown point `position` counts.
        attach: String,
        /// On a screen layer: the inset that it covers, or "all" for the whole picture.
        fill: Fill,
        /// The frame shown while no clip plays: its number, or the name of an atlas's region. Default: 0.
        frame: Frame,
        /// The clip of its image that it plays.
        clip: String,
        /// The time of the clip's first frame. Default: 0.
        clip_start: Number,
        /// Multiplies the rate of all its clips; 0 holds the frame. Default: 1.
        clip_speed: Strength,
        /// Clips that take over while it moves.
        walk: WalkTable,
        /// Clips for standing still after walking each way.
        idle: WalkTable,
        /// Mirrors the image left to right inside its rectangle. Default: false.
        flip_x: bool,
        /// Mirrors the image top to bottom inside its rectangle. Default: false.
        flip_y: bool,
        /// Degrees clockwise about the pivot, after flips and scale. Default: 0.
        rotation: Number,
        /// Degrees a second, added to `rotation`. Default: 0.
        spin: Number,
        /// About the pivot. A negative scale mirrors. Default: 1.
        scale: Scale,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color,
        /// Default: 1.
        opacity: Fraction,
        /// Default: true.
        visible: bool,
        /// A colour laid over its own pixels, by that colour's alpha.
        flash: Color,
        /// How it mixes with what is behind it. Default: "normal".
        blend: Blend,
        /// On an upright layer: whether it casts a shadow. Default: true.
        shadow: bool,
        /// On an upright layer: whether water mirrors it. Default: true.
        reflection: bool,
        /// Whether picking finds it. Default: true.
        pickable: bool,
        /// Whether light and fog change it. Default: true.
        lit: bool,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: ParamsTable,
        /// The name of a [recolor.NAME] table. Default: its layer's.
        recolor: String,
        /// A walk at constant speed, in place of `position`.
        path: PathTable,
        /// The keys with which the viewer moves it.
        control: Keys,
        /// With `control`: units a second. Default: 60.
        speed: Amount,
    }

    WalkTable {
        /// The clip for north.
        up: String,
        /// The clip for south.
        down: String,
        /// The clip for west.
        left: String,
        /// The clip for east.
        right: String,
    }

    PathTable {
        /// Each is [x, y] or [x, y, z]. The walk starts on the first.
        #[schemars(extend("minItems" = 1))]
        points: Vec<Key<Point>>,
        /// Units a second. Default: 30.
        speed: Amount,
        /// What happens at the last point. Default: "loop", straight back to the first.
        repeat: Repeat,
    }
}
