//! Tilemaps and their legends.

use super::glow::MaskKey;
use super::prelude::*;
use crate::autotile::SheetLayout;
use crate::solid::Compass;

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
        legend: Named<TileChoice<LegendTable>>,
        /// Makes it terrain. Rows as `rows` has, of 0 to 9 and a to z: each cell's height in steps of `rise`.
        heights: String,
        /// The units of z in one step of `heights`. Default: 8.
        rise: f64 [pixels(0.0).needs("heights")] => rise,
        /// The tiles of a column's sides, from its top down. The last repeats. Default: the cell's own tile.
        side: OneOrMore<TileChoice<JoinTable>> [needs("heights")],
        /// How much the sides of its solids are darkened. Default: its layer's.
        shade: f32 [fraction()] => shade,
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
        /// The name of the sprite or shape inside which it shows, or { by = NAME, invert = true } for outside.
        mask: MaskKey,
    }

    LegendTable {
        /// The tile on top of a column of terrain.
        top: TileChoice<JoinTable>,
        /// The tiles of its sides, from the top down. Default: the tilemap's.
        side: OneOrMore<TileChoice<JoinTable>>,
        /// The side at which it rises one `rise` above its cell's height.
        slope: Compass,
        /// With `slope`, that many equal stairs in place of a ramp. Default: 0.
        steps: u32 [within(0.0, 1024.0)],
        /// The first of 47 frames, which are chosen by the eight neighbours of a cell.
        blob: u32 [frame()],
        /// The first of 16 frames, which are centred on the corners of cells.
        corners: u32 [frame()],
        /// A terrain of the Tiled tileset that `image` names.
        terrain: String,
        /// The order of the frames of `blob` or `corners`. Default: "rising".
        layout: SheetLayout,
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
