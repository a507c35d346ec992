//! Layers and tilemaps.

use std::collections::BTreeMap;

use super::declare::tables;
use super::shader::ParamsTable;
use crate::format::choices::*;
use crate::format::key::Key;
use crate::format::numbers::*;
use crate::format::values::*;

tables! {
    #[schemars(extend("required" = ["name"]))]
    LayerTable {
        /// What items call it. Those that name no layer go on "default".
        name: String,
        /// How its content stands in the world. Default: "ground".
        kind: LayerKind,
        /// The order of its content. Default: "depth" if upright, else "order".
        sort: Sort,
        /// Moves everything on it. Default: [0, 0].
        offset: Vector,
        /// How fast it follows the camera: 0 is fixed in view. Default: 1.
        parallax: Numbers,
        /// The axes along which its content repeats without end. Default: "none".
        repeat: Axes,
        /// The distance between repeats. Default: the size of its content.
        period: Period,
        /// Drift, in units a second. Default: [0, 0].
        velocity: Vector,
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color,
        /// Default: 1.
        opacity: Fraction,
        /// Default: true.
        visible: bool,
        /// On a ground layer: the opacity with which its pixels mirror later upright layers. Default: 0.
        reflection: Fraction,
        /// A Tiled map or world, or an LDtk project, with its origin at `offset`.
        map: String,
        /// The one level of the map to draw, with its corner at `offset`. Default: all, each in its place.
        level: String,
        /// The map's layers or groups to draw. Default: all.
        include: Names,
        /// The map's layers or groups to leave out.
        exclude: Names,
        /// A layer with a higher order is drawn over one with a lower; ties keep file order. Default: 0.
        order: Order,
        /// Whether light and fog change it. Default: true.
        lit: bool,
        /// Makes each filled cell of its tile grids a block that casts shadows: true, or a height. Default: false.
        walls: Walls,
        /// On a screen layer: [x, y, width, height] outside which nothing of it shows.
        crop: Bounds,
        /// The name of a [shader.NAME] table. It is the default for everything on the layer.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: ParamsTable,
        /// The name of a [recolor.NAME] table. It is the default for everything on the layer.
        recolor: String,
    }

    TilemapTable {
        /// The name of an [image] table, or a file's path. Its frames are the tiles.
        image: String,
        /// What a game calls it.
        name: String,
        /// Default: "default".
        layer: String,
        /// Where its top left corner is. Default: [0, 0].
        position: Point,
        /// One line for each row, and one character for each tile. A space is empty.
        rows: String,
        /// What each character of `rows` stands for.
        legend: BTreeMap<String, Key<TileArt>>,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: ParamsTable,
        /// The name of a [recolor.NAME] table. Default: its layer's.
        recolor: String,
    }
}
