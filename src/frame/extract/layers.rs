//! Cuts the scene's layers into sort groups: runs of content that share a parallax and are sorted together.

use glam::{BVec2, DVec2};
use rustc_hash::FxHashMap;

use super::materials::MaterialCache;
use crate::frame::draw::{Masks, Style, Styles};
use crate::frame::layout::{FrameParams, PlanOptions};
use crate::scene::{
    Cel, FaceArt, GridPlace, GridSolids, Id, Layer, LayerKind, MapContent, MapObject, Scene, SolidId, TileGrid,
    Tilemap, Tileset,
};

/// A map's layer or a tilemap.
#[derive(Clone, Copy)]
pub(super) struct SubLayer<'a> {
    /// The tilemap, or the layer whose map it is. `None` is a default layer that the scene does not declare.
    pub(super) solid: Option<SolidId>,
    pub(super) is_in_world: bool,
    pub(super) place: GridPlace,
    pub(super) style: Style,
    pub(super) content: SubLayerContent<'a>,
    /// With these, its tiles go to its space and not to its layer's lists.
    pub(super) solids: Option<SubLayerSolids<'a>>,
}

#[derive(Clone, Copy)]
pub(super) struct SubLayerSolids<'a> {
    pub(super) id: SolidId,
    pub(super) grid: GridSolids<'a>,
    /// The art of the sides of a column whose tile has none of its own.
    pub(super) side: Option<&'a FaceArt>,
    pub(super) shade: f32,
    pub(super) cutaway: bool,
}

#[derive(Clone, Copy)]
pub(super) enum SubLayerContent<'a> {
    Tiles(&'a TileGrid),
    Objects(&'a [MapObject], &'a Tileset),
    Image(&'a Cel, BVec2),
}

pub(super) struct SortGroup<'a> {
    /// `None` is the default layer of a scene that does not declare it.
    pub(super) id: Option<Id<Layer>>,
    pub(super) layer: &'a Layer,
    pub(super) parallax: DVec2,
    /// The layer's tint, shader and colour swap, from which its items start.
    pub(super) style: Style,
    pub(super) sub_layers: Vec<SubLayer<'a>>,
    /// Whether it is the layer's last, which also takes its sprites, shapes, particles and texts.
    pub(super) is_last: bool,
    /// Whether its flat tiles are baked.
    pub(super) bakes: bool,
}

impl SubLayer<'_> {
    pub(super) fn is_tiles(&self) -> bool {
        matches!(self.content, SubLayerContent::Tiles(_))
    }
}

/// The layers that are drawn, back to front.
fn drawn_layers<'a>(scene: &'a Scene, options: &PlanOptions) -> Vec<(Option<Id<Layer>>, &'a Layer)> {
    let mut layers: Vec<_> = scene.iter::<Layer>().map(|(id, layer)| (Some(id), layer)).collect();
    layers.extend(scene.default_layer().is_none().then_some((None, Layer::implicit())));
    layers.retain(|(id, layer)| {
        let is_chosen = options.layers.as_ref().is_none_or(|chosen| id.is_some_and(|id| chosen.contains(&id)));
        let is_wanted = if layer.kind == LayerKind::Screen { options.screen_layers } else { options.world_layers };
        layer.visible && layer.opacity > 0.0 && is_chosen && is_wanted
    });
    layers.sort_by_key(|(_, layer)| (layer.kind == LayerKind::Screen, layer.order));
    layers
}

/// The groups of every layer that is drawn, back to front.
pub(super) fn sort_groups<'a>(
    scene: &'a Scene,
    params: &FrameParams,
    options: &PlanOptions,
    (materials, styles): (&mut MaterialCache, &mut Styles),
) -> Vec<SortGroup<'a>> {
    let (default, mut tilemaps) = (scene.default_layer(), FxHashMap::<_, Vec<(Id<Tilemap>, &Tilemap)>>::default());
    scene
        .iter::<Tilemap>()
        .for_each(|(id, tilemap)| tilemaps.entry(tilemap.layer.or(default)).or_default().push((id, tilemap)));

    let mut groups: Vec<SortGroup> = Vec::new();
    for (id, layer) in drawn_layers(scene, options) {
        let receives = scene.shadow.is_some() || layer.reflection > 0.0;
        let off_grid =
            params.native && (!params.has_ground_grid() || !params.axes_of(layer).keeps_ground() || receives);
        let bakes = layer.kind == LayerKind::Ground && (params.projection.perspective.is_some() || off_grid);
        let time = scene.layer_time(layer);
        let layer_mask = materials.mask(scene, layer.mask.as_deref());
        let mut styled = |style: Style, material, recolor, mask| Style {
            masks: Masks { layer: layer_mask, item: materials.mask(scene, mask) },
            material: materials.material(scene, material, styles).or(style.material),
            recolor: materials.recolor(scene, recolor, time, styles).or(style.recolor),
            ..style
        };
        let style = styled(
            Style { tint: layer.tint.faded(layer.opacity), ..Style::PLAIN },
            layer.material.as_deref(),
            layer.recolor,
            None,
        );
        let tilemaps = tilemaps.remove(&id).into_iter().flatten().filter(|(_, it)| it.visible).map(|(id, tilemap)| {
            let style = Style { tint: style.tint * tilemap.tint.faded(tilemap.opacity), ..style };
            let (id, place) =
                (SolidId::Tilemap(id), moved(scene.tilemap_place(layer, tilemap), corner_of(layer, params)));
            let solids = |grid| SubLayerSolids {
                id,
                grid,
                side: None,
                shade: tilemap.shade.unwrap_or(layer.shade),
                cutaway: false,
            };
            let sub_layer = SubLayer {
                solid: Some(id),
                is_in_world: layer.kind != LayerKind::Screen,
                place,
                style: styled(style, tilemap.material.as_deref(), tilemap.recolor, tilemap.mask.as_deref()),
                content: SubLayerContent::Tiles(&tilemap.grid),
                solids: GridSolids::of_tilemap(layer, tilemap, place).map(solids),
            };
            (layer.parallax, Some(sub_layer))
        });
        let first = groups.len();
        for (parallax, sub_layer) in
            map_sub_layers(scene, (id, layer), style, params).chain(tilemaps).chain([(layer.parallax, None)])
        {
            // A bake holds tile grids with one origin, one blend and the same masks, and lies under the rest of its group.
            let joins = |group: &SortGroup| match (&sub_layer, group.sub_layers.last()) {
                (Some(sub_layer), Some(last)) if bakes && sub_layer.is_tiles() => {
                    last.is_tiles()
                        && last.place.origin == sub_layer.place.origin
                        && last.style.of_bake() == sub_layer.style.of_bake()
                }
                _ => true,
            };
            if !groups[first..].last().is_some_and(|group| group.parallax == parallax && joins(group)) {
                groups.push(SortGroup { id, layer, parallax, style, sub_layers: Vec::new(), is_last: false, bakes });
            }
            if let Some(group) = groups.last_mut() {
                group.is_last = sub_layer.is_none();
                group.sub_layers.extend(sub_layer);
            }
        }
    }
    groups
}

impl<'a> SortGroup<'a> {
    /// A group for the items of a layer, with none of that layer's tiles.
    pub(super) fn bare(id: Option<Id<Layer>>, layer: &'a Layer, style: Style) -> Self {
        Self { id, layer, parallax: layer.parallax, style, sub_layers: Vec::new(), is_last: true, bakes: false }
    }

    /// Whether any of its sub-layers is drawn as faces. Standing tiles are once the camera `is_turned`.
    pub(super) fn has_solids(&self, is_turned: bool) -> bool {
        let has_walls = self.layer.kind == LayerKind::Upright && is_turned && self.layer.turns;
        self.sub_layers.iter().any(|sub_layer| sub_layer.solids.is_some() || has_walls && sub_layer.is_tiles())
    }

    /// The style of a bake of its tiles, if it has any.
    pub(super) fn baked_style(&self) -> Option<Style> {
        self.sub_layers.iter().find(|sub_layer| sub_layer.is_tiles()).map(|sub_layer| sub_layer.style.of_bake())
    }
}

/// On a screen layer, tiles count from the picture's corner, as sprites do.
fn corner_of(layer: &Layer, params: &FrameParams) -> DVec2 {
    if layer.kind == LayerKind::Screen { params.picture.whole().min } else { DVec2::ZERO }
}

fn moved(place: GridPlace, step: DVec2) -> GridPlace {
    GridPlace { origin: place.origin + step.extend(0.0), ..place }
}

fn map_sub_layers<'a>(
    scene: &'a Scene,
    (id, layer): (Option<Id<Layer>>, &'a Layer),
    style: Style,
    params: &FrameParams,
) -> impl Iterator<Item = (DVec2, Option<SubLayer<'a>>)> {
    // Tiled lines its layers up when the view's centre is on the map's parallax origin. An
    // orthographic layer's parallax counts from the view's corner instead.
    let centre = if params.projection.perspective.is_some() {
        DVec2::ZERO
    } else {
        params.axes_of(layer).ground_at(params.focus)
    };
    layer.map.and_then(|id| scene.get(id)).into_iter().flat_map(move |map| {
        map.layers.iter().filter(|sub_layer| layer.takes(sub_layer)).map(move |sub_layer| {
            let own = if layer.kind == LayerKind::Screen { DVec2::ONE } else { sub_layer.parallax };
            let place = scene.map_place(layer, sub_layer);
            let squares = place.unprojection.and(sub_layer.squares);
            let lined_up =
                layer.offset + place.step(sub_layer.parallax_origin - squares.map_or(DVec2::ZERO, |it| it.origin));
            let place = moved(place, corner_of(layer, params) + (1.0 - own) * (centre - lined_up));
            let content = match &sub_layer.content {
                MapContent::Tiles(grid) => SubLayerContent::Tiles(grid),
                MapContent::Objects(objects) => SubLayerContent::Objects(objects, &map.tileset),
                MapContent::Image { cel, repeat } => SubLayerContent::Image(cel, *repeat),
            };
            let style =
                Style { tint: style.tint * sub_layer.tint.faded(sub_layer.opacity), blend: sub_layer.blend, ..style };
            let solid = id.map(SolidId::Layer);
            let solids = solid.zip(GridSolids::of_map(layer, sub_layer, place)).map(|(id, grid)| SubLayerSolids {
                id,
                grid,
                side: layer.side.as_ref(),
                shade: layer.shade,
                cutaway: sub_layer.cutaway,
            });
            let is_in_world = layer.kind != LayerKind::Screen;
            (layer.parallax * own, Some(SubLayer { solid, is_in_world, place, style, content, solids }))
        })
    })
}
