//! Layers.

use super::glow::MaskKey;
use super::prelude::*;

tables! {
    LayerTable for Layer {
        /// What items call it. Those that name no layer go on "default".
        name: String [required()],
        /// How its content stands in the world. Default: "ground".
        kind: LayerKind => kind,
        /// The order of its content. Default: "depth" if upright, else "order".
        sort: Sort => sort,
        /// Moves everything on it, and with [x, y, z] raises it. Default: [0, 0].
        offset: DVec3 => |layer, point| (layer.offset, layer.z) = (point.truncate(), point.z),
        /// How fast it follows the camera: 0 is fixed in view. Default: 1.
        parallax: DVec2 [or_one()] => parallax,
        /// Whether it turns with the camera. A backdrop does not. Default: true.
        turns: bool => turns,
        /// The axes along which its content repeats without end. Default: "none".
        repeat: BVec2 => repeat,
        /// The distance between repeats. Default: the size of its content.
        period: DVec2 [pixels(1.0).or_one().needs("repeat")] => period,
        /// Drift, in units a second. Default: [0, 0].
        velocity: DVec2 => velocity,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color => tint,
        /// Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Default: true.
        visible: bool => visible,
        /// On a ground layer: the opacity with which its pixels mirror later upright layers. Default: 0.
        reflection: f32 [fraction()] => reflection,
        /// On a ground layer: the y about which `reflection` mirrors all earlier world layers, for water seen from the side.
        waterline: f64 => waterline,
        /// A Tiled map or world, or an LDtk project, with its origin at `offset`.
        map: String,
        /// The one level of the map to draw, with its corner at `offset`. Default: all, each in its place.
        level: String,
        /// The map's layers or groups to draw. Default: all.
        include: Names,
        /// The map's layers or groups to leave out.
        exclude: Names,
        /// A layer with a higher order is drawn over one with a lower; ties keep file order. Default: 0.
        order: i32 => order,
        /// Whether light and fog change it. Default: true.
        lit: bool => lit,
        /// Makes each filled cell of its tile grids a block that casts shadows: true, or a height. Default: false.
        walls: Walls => |layer, walls| layer.walls = walls.0,
        /// On an upright layer: makes each filled cell of its map's orthogonal tile layers a block of this height.
        height: f64 [pixels(0.0).needs("map")] => height,
        /// The art of those blocks' sides. Default: each block's own tile.
        side: Art [needs("map")],
        /// How much the sides of its solids are darkened, which gives them form with no light. Default: 0.
        shade: f32 [fraction()] => shade,
        /// Leaves each of its solids out of any view whose target is beneath it. Default: false.
        cutaway: bool => cutaway,
        /// On a screen layer: [x, y, width, height] outside which nothing of it shows.
        crop: Rect => crop,
        /// The name of a [shader.NAME] table. It is the default for everything on the layer.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: Named<Param>,
        /// The name of a [recolor.NAME] table. It is the default for everything on the layer.
        recolor: String,
        /// The name of the sprite or shape inside which it shows, or { by = NAME, invert = true } for outside.
        mask: MaskKey,
    }
}
