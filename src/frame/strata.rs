//! Cuts the scene's layers into strata: stretches that share a parallax and are sorted together.

use glam::{BVec2, DVec2, DVec3, Vec4};

use super::Stage;
use crate::scene::{Cel, Id, Layer, LayerKind, MapContent, MapObject, Scene, TileGrid, Tilemap, Tileset};

/// A map's layer or a tilemap.
pub(super) struct Part<'a> {
    pub(super) origin: DVec3,
    pub(super) tint: Vec4,
    pub(super) content: PartContent<'a>,
}

pub(super) enum PartContent<'a> {
    Tiles(&'a TileGrid),
    Objects(&'a [MapObject], &'a Tileset),
    Image(&'a Cel, BVec2),
}

pub(super) struct Stratum<'a> {
    /// `None` is the default layer of a scene that does not declare it.
    pub(super) id: Option<Id<Layer>>,
    pub(super) layer: &'a Layer,
    pub(super) parallax: DVec2,
    pub(super) parts: Vec<Part<'a>>,
    /// Whether the layer's sprites and texts follow the parts.
    pub(super) is_last: bool,
    /// Whether its flat tiles are drawn from above first, and then laid down as one surface.
    pub(super) bakes: bool,
}

impl Part<'_> {
    pub(super) fn is_tiles(&self) -> bool {
        matches!(self.content, PartContent::Tiles(_))
    }
}

/// Every visible layer's strata, back to front.
pub(super) fn strata<'a>(scene: &'a Scene, stage: &Stage, screen_layers: bool) -> Vec<Stratum<'a>> {
    let default = scene.default_layer();
    let mut layers: Vec<_> = scene.iter::<Layer>().map(|(id, layer)| (Some(id), layer)).collect();
    layers.extend(default.is_none().then_some((None, Layer::implicit())));
    layers.retain(|(_, layer)| {
        layer.visible && layer.opacity > 0.0 && (screen_layers || layer.kind != LayerKind::Screen)
    });
    layers.sort_by_key(|(_, layer)| layer.kind == LayerKind::Screen);
    let tilemaps: Vec<&Tilemap> = scene.iter::<Tilemap>().map(|(_, tilemap)| tilemap).collect();

    let mut strata: Vec<Stratum> = Vec::new();
    for (id, layer) in layers {
        let off_grid = stage.native && (!stage.snaps || stage.optics.squash().y < 1.0 || receives(scene, layer));
        let bakes = layer.kind == LayerKind::Ground && (stage.optics.perspective.is_some() || off_grid);
        let tint = layer.tint.faded(layer.opacity);
        let tilemaps = tilemaps.iter().filter(|tilemap| tilemap.layer.or(default) == id).map(|tilemap| {
            let origin = tilemap.position + origin_of(layer, stage).extend(0.0);
            (layer.parallax, Some(Part { origin, tint, content: PartContent::Tiles(&tilemap.grid) }))
        });
        let first = strata.len();
        for (parallax, part) in map_parts(scene, layer, stage).chain(tilemaps).chain([(layer.parallax, None)]) {
            // A bake holds tile grids with one origin, and lies under the rest of its stratum.
            let joins = |stratum: &Stratum| match &part {
                Some(part) if bakes && part.is_tiles() => {
                    stratum.parts.iter().all(|other| other.is_tiles() && other.origin == part.origin)
                }
                _ => true,
            };
            if !strata[first..].last().is_some_and(|stratum| stratum.parallax == parallax && joins(stratum)) {
                strata.push(Stratum { id, layer, parallax, parts: Vec::new(), is_last: false, bakes });
            }
            if let Some(stratum) = strata.last_mut() {
                stratum.is_last = part.is_none();
                stratum.parts.extend(part);
            }
        }
    }
    strata
}

/// Where a layer's tiles count from. On a screen layer that is the picture's corner, as for sprites.
fn origin_of(layer: &Layer, stage: &Stage) -> DVec2 {
    layer.offset + if layer.kind == LayerKind::Screen { stage.picture.whole().min } else { DVec2::ZERO }
}

/// Whether shadows or reflections can fall on a ground layer.
fn receives(scene: &Scene, layer: &Layer) -> bool {
    scene.shadow.is_some() || layer.reflection > 0.0
}

fn map_parts<'a>(scene: &'a Scene, layer: &'a Layer, stage: &Stage) -> impl Iterator<Item = (DVec2, Option<Part<'a>>)> {
    // Tiled lines its layers up when the view's centre is on the map's parallax origin. An
    // orthographic layer's parallax counts from the view's corner instead.
    let centre = if stage.optics.perspective.is_some() { DVec2::ZERO } else { stage.focus / stage.optics.squash() };
    layer.map.and_then(|id| scene.get(id)).into_iter().flat_map(move |map| {
        map.layers.iter().filter(|part| layer.takes(part)).map(move |part| {
            let own = if layer.kind == LayerKind::Screen { DVec2::ONE } else { part.parallax };
            let origin =
                origin_of(layer, stage) + part.offset + (1.0 - own) * (centre - map.parallax_origin - layer.offset);
            let content = match &part.content {
                MapContent::Tiles(grid) => PartContent::Tiles(grid),
                MapContent::Objects(objects) => PartContent::Objects(objects, &map.tileset),
                MapContent::Image { cel, repeat } => PartContent::Image(cel, *repeat),
            };
            let tint = layer.tint.faded(layer.opacity) * part.tint.faded(part.opacity);
            (layer.parallax * own, Some(Part { origin: origin.extend(0.0), tint, content }))
        })
    })
}
