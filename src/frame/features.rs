use super::layout::{FrameParams, Viewport};
use crate::scene::{
    Blend, Block, Effect, EffectSource, Emitter, Image, Layer, LayerKind, Map, Primitive, Recolor, Resample, Scene,
    Sprite, Text, Tilemap,
};
use crate::shader::Shader;

/// What any frame of a scene may use, wherever its cameras and sprites are. It looks at every item.
pub(crate) struct Features<'a> {
    pub(crate) params: FrameParams,
    /// Whether light or fog is on.
    pub(crate) lit: bool,
    pub(crate) fog: bool,
    pub(crate) sun: bool,
    pub(crate) reflects: bool,
    /// Whether any art has a normal or an emission map.
    pub(crate) maps: bool,
    pub(crate) recolors: bool,
    pub(crate) glows: bool,
    pub(crate) masks: bool,
    pub(crate) clean_turns: bool,
    pub(crate) waterlines: bool,
    /// Whether it has faces or silhouettes, and whether any of those faces may be drawn art.
    pub(crate) solids: bool,
    pub(crate) drawn_solids: bool,
    pub(crate) blends: rustc_hash::FxHashSet<Blend>,
    pub(crate) has_palette: bool,
    pub(crate) dithers: bool,
    pub(crate) item_shaders: Vec<&'a Shader>,
    pub(crate) world_effects: Vec<&'a Shader>,
    pub(crate) output_effects: Vec<&'a Shader>,
}

impl Scene {
    pub(super) fn dithers(&self) -> bool {
        self.palette.as_ref().is_some_and(|palette| palette.dither.side().is_some())
    }
}

impl<'a> Features<'a> {
    pub(crate) fn of(scene: &'a Scene) -> Self {
        let effects: Vec<_> = scene.iter::<Effect>().map(|(_, effect)| effect).collect();
        let effects_on =
            |source| effects.iter().filter(|it| it.on == source).filter_map(|it| scene.get(it.shader)).collect();
        let materials = (scene.iter::<Sprite>().map(|(_, it)| &it.material))
            .chain(scene.iter::<Layer>().map(|(_, it)| &it.material))
            .chain(scene.iter::<Block>().map(|(_, it)| &it.material))
            .chain(scene.iter::<Text>().map(|(_, it)| &it.material))
            .chain(scene.iter::<Tilemap>().map(|(_, it)| &it.material))
            .chain(scene.iter::<Emitter>().map(|(_, it)| &it.material));
        let on_items: rustc_hash::FxHashSet<_> = materials.flatten().map(|material| material.shader).collect();
        // A shader that nothing uses yet is most likely meant for an item.
        let item_shaders =
            scene.iter::<Shader>().filter(|(id, _)| on_items.contains(id) || effects.iter().all(|it| it.shader != *id));

        let map_layers = || scene.iter::<Map>().flat_map(|(_, map)| &map.layers);
        let blends = (scene.iter::<Sprite>().map(|(_, it)| it.blend))
            .chain(scene.iter::<Emitter>().map(|(_, it)| it.blend))
            .chain(scene.iter::<Primitive>().map(|(_, it)| it.blend))
            .chain(map_layers().map(|it| it.blend));
        let mut masks = (scene.iter::<Sprite>().map(|(_, it)| &it.mask))
            .chain(scene.iter::<Primitive>().map(|(_, it)| &it.mask))
            .chain(scene.iter::<Text>().map(|(_, it)| &it.mask))
            .chain(scene.iter::<Emitter>().map(|(_, it)| &it.mask))
            .chain(scene.iter::<Tilemap>().map(|(_, it)| &it.mask))
            .chain(scene.iter::<Layer>().map(|(_, it)| &it.mask));
        let tiles = (scene.iter::<Map>().map(|(_, map)| map.tileset()))
            .chain(scene.iter::<Tilemap>().map(|(_, it)| it.grid.tileset()));
        let mut cels = (tiles.flat_map(|tileset| tileset.iter()).filter_map(|(_, kind)| kind.cel.as_ref())).chain(
            scene.iter::<Image>().flat_map(|(_, image)| (0..image.frame_count()).filter_map(|frame| image.cel(frame))),
        );
        let (grid_solids, drawn_tiles) = scene.has_grid_solids();
        let drawn_solids = drawn_tiles
            || scene.iter::<Sprite>().any(|(_, sprite)| sprite.form.is_some())
            || scene.iter::<Image>().any(|(_, image)| image.form.is_some());
        Self {
            params: FrameParams::new(&scene.canvas, &scene.camera.sanitized(), Viewport::new(1, 1)),
            lit: scene.active_lighting().is_some() || scene.fog.is_some(),
            fog: scene.fog.is_some(),
            sun: scene.shadow.is_some(),
            reflects: scene.iter::<Layer>().any(|(_, layer)| layer.reflection > 0.0),
            maps: cels.any(super::draw::has_maps),
            solids: drawn_solids
                || grid_solids
                || scene.count::<Block>() > 0
                || scene.iter::<Image>().any(|(_, image)| image.has_models())
                || scene.iter::<Sprite>().any(|(_, sprite)| sprite.silhouette.a > 0)
                || (scene.camera.axes().is_turned()
                    && scene.iter::<Layer>().any(|(_, it)| it.kind == LayerKind::Upright)),
            drawn_solids,
            recolors: scene.iter::<Recolor>().next().is_some(),
            glows: scene.glow.is_some(),
            masks: masks.any(Option::is_some),
            clean_turns: scene.iter::<Sprite>().any(|(_, it)| it.resample == Some(Resample::Clean))
                || scene.iter::<Image>().any(|(_, it)| it.resample == Resample::Clean),
            waterlines: scene.iter::<Layer>().any(|(_, layer)| layer.waterline.is_some()),
            blends: blends.chain([Blend::Normal]).collect(),
            has_palette: scene.palette.is_some(),
            dithers: scene.dithers(),
            item_shaders: item_shaders.map(|(_, shader)| shader).collect(),
            world_effects: effects_on(EffectSource::World),
            output_effects: effects_on(EffectSource::Output),
        }
    }
}
