//! Tilemaps and their legends.

use super::prelude::*;
use crate::autotile::SheetLayout;

tables! {
    TilemapTable for Tilemap {
        /// The name of an [image] table, or a file's path. Its frames are the tiles.
        image: String [wanted()],
        /// What a game calls it.
        name: String,
        /// Default: "default".
        layer: String,
        /// Where its top left corner is. Default: [0, 0].
        position: DVec3 => position,
        /// One line for each row, and one character for each tile. A space is empty.
        rows: String [wanted()],
        /// What each character of `rows` stands for.
        legend: Named<TileChoice<JoinTable>>,
        /// Varies which of a terrain's equal tiles each cell gets. Default: 0.
        seed: u32 => |tilemap, seed| tilemap.grid.seed = seed.into(),
        /// Multiplies every colour. Default: "#ffffff".
        tint: Color => tint,
        /// Default: 1.
        opacity: f32 [fraction()] => opacity,
        /// Default: true.
        visible: bool => visible,
        /// The name of a [shader.NAME] table. Default: its layer's.
        shader: String,
        /// Values for the shader, which override its own one by one.
        params: Named<Param>,
        /// The name of a [recolor.NAME] table. Default: its layer's.
        recolor: String,
    }

    JoinTable {
        /// The first of 47 frames, which are chosen by the eight neighbours of a cell.
        blob: u32 [frame()],
        /// The first of 16 frames, which are centred on the corners of cells.
        corners: u32 [frame()],
        /// A terrain of the Tiled tileset that `image` names.
        terrain: String,
        /// The order of the frames of `blob` or `corners`. Default: "rising".
        layout: SheetLayout,
    }
}
