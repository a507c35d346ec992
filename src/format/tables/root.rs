//! The top level of a scene file.

use std::collections::BTreeMap;

use super::declare::tables;
use super::{
    color::{PaletteTable, RecolorTable},
    image::ImageTable,
    layer::{LayerTable, TilemapTable},
    light::{FogTable, LightTable, LightingTable, WallTable},
    piece::{EmitterTable, ShapeTable},
    shader::{EffectTable, ShaderTable},
    sprite::SpriteTable,
    text::TextTable,
    view::{CameraTable, CanvasTable, ShadowTable, SplitTable},
};
use crate::format::key::Key;
use crate::format::numbers::*;

tables! {
    /// A scene for Pixloom. One unit is one art pixel: x runs right, y down, and z is height.
    /// Angles are degrees clockwise, times are seconds, and paths are relative to this file.
    #[schemars(title = "Pixloom scene")]
    SceneFile {
        /// The version of the scene format.
        format: Version,
        /// The design area, and how it meets the output.
        canvas: CanvasTable,
        /// What the world is seen through.
        camera: CameraTable,
        /// How several followed sprites share the picture.
        split: SplitTable,
        /// When present, what stands on upright layers casts shadows.
        shadow: ShadowTable,
        /// What all lights have in common. This table, or any [[light]], turns lighting on.
        lighting: LightingTable,
        /// When present, the world fades out with distance.
        fog: FogTable,
        /// Images by name, with their frames and clips.
        image: BTreeMap<String, Key<ImageTable>>,
        /// When present, the picture holds only these colours.
        palette: PaletteTable,
        /// Colour swaps by name, for the `recolor` key.
        recolor: BTreeMap<String, Key<RecolorTable>>,
        /// WGSL shaders by name, for the `shader` key.
        shader: BTreeMap<String, Key<ShaderTable>>,
        /// Shaders that run over the whole picture, in file order.
        effect: Vec<Key<EffectTable>>,
        /// Layers from back to front. Screen layers are drawn after all others.
        layer: Vec<Key<LayerTable>>,
        /// Images and solid rectangles, each at a place.
        sprite: Vec<Key<SpriteTable>>,
        /// Tile grids typed as rows of characters.
        tilemap: Vec<Key<TilemapTable>>,
        /// Text on the pixel grid.
        text: Vec<Key<TextTable>>,
        /// Lines, polygons, rectangles and ellipses on the pixel grid.
        shape: Vec<Key<ShapeTable>>,
        /// Sources of particles.
        emitter: Vec<Key<EmitterTable>>,
        /// Point lights and cones.
        light: Vec<Key<LightTable>>,
        /// Lines on the ground that block light. They are not drawn.
        wall: Vec<Key<WallTable>>,
    }
}
