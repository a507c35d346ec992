//! `pixloom info`: the layout of one frame, as JSON.

use pixloom::glam::DVec2;
use pixloom::projection::Rect;
use pixloom::{Sprite, View, Viewport};
use serde_json::{Map, Value, json};

use crate::args::InfoArgs;
use crate::console;
use crate::failure::Failure;
use crate::source::Source;

pub fn run(InfoArgs { file, picture, pick }: &InfoArgs) -> Result<(), Failure> {
    let mut scene = Source::file(file, &picture.load).load().scene?;
    scene.set_time(picture.time);
    let size = picture.size.unwrap_or(scene.canvas.size);
    let frame = scene.plan_with(Viewport::new(size.x, size.y), &picture.plan_options());

    let area = |rect: Rect| [rect.min.x, rect.min.y, rect.size().x, rect.size().y];
    let view = |view: &View| {
        let targets: Vec<_> = view.targets().iter().map(|&id| scene.name(id)).collect();
        json!({ "targets": targets, "camera": view.camera().to_array() })
    };
    let sprites = scene.iter::<Sprite>().filter_map(|(id, _)| {
        Some((scene.name(id)?.to_owned(), json!(frame.locate(&scene, id).map(|point| point.to_array()))))
    });
    let under = |point: &DVec2| {
        let pick = frame.pick(*point);
        json!({
            "point": point.to_array(),
            "view": pick.view,
            "ground": pick.ground.map(|ground| ground.to_array()),
            "sprite": pick.sprite.and_then(|id| scene.name(id)),
            "surface": pick.surface.map(|point| point.to_array()),
            "solid": pick.solid.and_then(|solid| scene.solid_name(solid)),
            "cell": pick.cell.map(|cell| cell.to_array()),
        })
    };
    let layout = json!({
        "size": size.to_array(),
        "scale": frame.scale(),
        "origin": frame.origin().as_i64vec2().to_array(),
        "picture": area(frame.picture()),
        "play_area": area(frame.play_area()),
        "views": frame.views().iter().map(view).collect::<Value>(),
        "sprites": sprites.collect::<Map<_, _>>(),
        "picks": pick.iter().map(under).collect::<Value>(),
    });
    console::print(format_args!("{layout:#}")).map_err(Failure::Stdout)
}
