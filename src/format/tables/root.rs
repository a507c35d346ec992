//! The top level of a scene file, and its tracks.

use super::prelude::*;
use super::{
    block::*, color::*, glow::*, image::*, layer::*, light::*, piece::*, shader::*, sprite::*, text::*, tilemap::*,
    view::*,
};

tables! {
    SceneFile for Scene {
        /// The version of the scene format.
        format: u32 [within(1.0, 1.0)],
        /// The design area, and how it meets the output.
        canvas: CanvasTable => |scene| &mut scene.canvas,
        /// What the world is seen through.
        camera: CameraTable => |scene| &mut scene.camera,
        /// How several followed sprites share the picture.
        split: SplitTable => |scene| &mut scene.split,
        /// When present, what stands on upright layers casts shadows.
        shadow: ShadowTable => |scene| scene.shadow.get_or_insert_default(),
        /// What all lights have in common. This table, or any [[light]], turns lighting on.
        lighting: LightingTable => |scene| scene.lighting.get_or_insert_default(),
        /// When present, the world fades out with distance.
        fog: FogTable => |scene| scene.fog.get_or_insert_default(),
        /// When present, light spreads from items that have `glow`, and from emission maps.
        glow: GlowTable => |scene| scene.glow.get_or_insert_default(),
        /// Images by name, with their frames and clips.
        image: Named<ImageTable>,
        /// When present, the picture holds only these colours.
        palette: PaletteTable => |scene| &mut scene.palette,
        /// Colour swaps by name, for the `recolor` key.
        recolor: Named<RecolorTable>,
        /// WGSL shaders by name, for the `shader` key.
        shader: Named<ShaderTable>,
        /// Shaders that run over the whole picture, in file order.
        effect: List<EffectTable>,
        /// Layers from back to front. Screen layers are drawn after all others.
        layer: List<LayerTable>,
        /// Images and solid rectangles, each at a place.
        sprite: List<SpriteTable>,
        /// Boxes, ramps and stairs, on upright layers.
        block: List<BlockTable>,
        /// Tile grids typed as rows of characters.
        tilemap: List<TilemapTable>,
        /// Text on the pixel grid.
        text: List<TextTable>,
        /// Lines, polygons, rectangles and ellipses on the pixel grid.
        shape: List<ShapeTable>,
        /// Sources of particles.
        emitter: List<EmitterTable>,
        /// Point lights and cones.
        light: List<LightTable>,
        /// Lines on the ground that block light. They are not drawn.
        wall: List<WallTable>,
        /// Each changes one key as time passes.
        track: List<TrackTable>,
    }

    TrackTable for Track {
        /// What a game calls it.
        name: String,
        /// The key that it changes, as `--set` names it: "lighting.ambient" or "sprite.door.rotation".
        key: String [required()],
        /// The time of each value. They never fall, and a repeated one is a jump.
        times: List<f64> [required().items(1, usize::MAX)],
        /// One for each time, written as the key's own value is.
        values: Unread [required()],
        /// How it passes from each value to the next. Default: "linear".
        ease: Ease => ease,
        /// What happens after the last time. Default: "once".
        repeat: Repeat => repeat,
    }
}
