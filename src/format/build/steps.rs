//! The order of a build. Each step may look up the names that earlier ones declared.

use super::builder::Builder;
use super::names::Declared;
use crate::format::assets::Assets;
use crate::format::document::Document;
use crate::format::key::Key;
use crate::format::report::Report;
use crate::format::value::Table;
use crate::import::Files;
use crate::scene::{Scene, Wall};

/// The scene, which is of use only if nothing was reported as a mistake.
pub(in crate::format) fn scene(
    Document { tables, tracks }: &Document<'_>,
    assets: &mut Assets,
    files: &mut Files<'_>,
    report: Report<'_>,
) -> Scene {
    let images = tables.image.value().into_iter().flatten().filter_map(|(_, table)| table.value());
    let lit = images.filter(|table| !table.normals.is_absent() || !table.emission.is_absent());
    assets.set_light_maps(lit.map(|table| [&table.file, &table.normals, &table.emission].map(Key::get)).collect());
    let mut builder = Builder {
        scene: tables.over(Scene::new()),
        assets,
        files,
        report,
        images: Declared::new("image", false, report),
        shaders: Declared::new("shader", false, report),
        recolors: Declared::new("recolor", false, report),
        layers: Declared::new("layer", tables.layer.has_gaps(), report),
        sprites: Declared::new("sprite", tables.sprite.has_gaps(), report),
        is_over_budget: false,
    };
    builder.images = builder.add_named("image", &tables.image, Builder::image);
    builder.add_shaders(tables);
    builder.add_each("effect", &tables.effect, |table| &table.name, Builder::effect);
    builder.scene.palette = tables.palette.given().and_then(|(table, span)| builder.palette(table, span));
    builder.recolors = builder.add_named("recolor", &tables.recolor, Builder::recolor);
    builder.add_layers(tables);
    builder.add_sprites(tables);
    builder.add_each("block", &tables.block, |table| &table.name, Builder::block);
    builder.add_each("tilemap", &tables.tilemap, |table| &table.name, Builder::tilemap);
    builder.add_each("text", &tables.text, |table| &table.name, Builder::text);
    builder.add_each("shape", &tables.shape, |table| &table.name, Builder::shape);
    builder.add_each("emitter", &tables.emitter, |table| &table.name, Builder::emitter);
    builder.add_each("light", &tables.light, |table| &table.name, Builder::light);
    builder.add_each("wall", &tables.wall, |table| &table.name, |_, table, _| Some(table.over(Wall::new([]))));
    builder.add_masks(tables);
    builder.finish_view(tables);
    if let Some(tracks) = tracks {
        builder.add_tracks(tables, tracks);
    }
    builder.scene
}
