//! The order of a build. Each step may look up the names that earlier ones declared.

use super::builder::Builder;
use super::names::Declared;
use crate::format::assets::Assets;
use crate::format::document::{self, Document};
use crate::format::report::Report;
use crate::import::Files;
use crate::scene::Scene;

/// The scene, which is of use only if nothing was reported as a mistake.
pub(in crate::format) fn scene(document: Document, assets: Assets, files: &mut Files<'_>, report: Report<'_>) -> Scene {
    let Document { mut tables, later_sprites } = document;
    let first_sprites = std::mem::take(&mut tables.sprite);
    let tables = &tables;
    let mut builder = Builder {
        scene: Scene::new(),
        assets,
        files,
        report,
        images: Declared::new("image", tables.image.is_mistaken(), report),
        shaders: Declared::new("shader", tables.shader.is_mistaken(), report),
        recolors: Declared::new("recolor", tables.recolor.is_mistaken(), report),
        layers: Declared::new("layer", tables.layer.has_gaps(), report),
        sprites: Declared::new("sprite", false, report),
        is_over_budget: false,
    };
    builder.add_images(tables);
    builder.add_shaders(tables);
    builder.add_effects(tables);
    builder.add_colors(tables);
    builder.add_layers(tables);
    builder.add_sprites(
        std::iter::once(first_sprites).chain(later_sprites.iter().map(|batch| document::parse_batch(batch, report))),
    );
    builder.add_tilemaps(tables);
    builder.add_texts(tables);
    builder.add_shapes(tables);
    builder.add_emitters(tables);
    builder.add_lights(tables);
    builder.set_view(tables);
    builder.scene
}
