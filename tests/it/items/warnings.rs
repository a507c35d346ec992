//! Each way for an item built in code not to show is named.

use pixloom::glam::{DVec2, UVec2, Vec2};
use pixloom::image::RgbaImage;
use pixloom::*;

type Edit = fn(&mut Scene, Id<Sprite>);

fn add<T: Item>(scene: &mut Scene, item: T) -> &mut T {
    let id = scene.add_named("it", item);
    &mut scene[id]
}

fn foreign<T: Item>(item: T) -> Option<Id<T>> {
    Some(Scene::new().add(item))
}

const CASES: &[(Edit, &str)] = &[
    (|scene, hero| scene[hero].frame = 1, "sprite `hero`: its image has no frame 1"),
    (|scene, hero| scene[hero].position.x = f64::NAN, "`position` is not finite"),
    (|scene, hero| scene[hero].scale = Vec2::X, "`scale` is zero"),
    (|scene, hero| scene[hero].layer = foreign(Layer::default()), "`layer` was removed, or belongs to another"),
    (|scene, hero| drop(scene.remove(scene[hero].image.unwrap())), "`image` was removed"),
    (|scene, hero| scene[hero].parent = foreign(Sprite::default()), "`parent` was removed"),
    (|scene, hero| scene[hero].parent = Some(hero), "parents form a ring"),
    (|scene, hero| scene[hero].recolor = foreign(Recolor::default()), "`recolor` was removed"),
    (|scene, hero| scene[hero].fill = Some(Fill::All), "`fill` has an effect only on a screen layer"),
    (|scene, hero| scene[hero].clip = Some(Box::new(Playback::new("run", 0.0))), "no clip named `run`"),
    (|scene, _| scene.camera.follow.extend(foreign(Sprite::default())), "camera: its `follow` was removed"),
    (|scene, hero| add(scene, Text::new("a")).attach = Some(hero), "text `it`: `attach` has an effect only"),
    (|scene, _| add(scene, Primitive::rect(UVec2::ONE, Color::WHITE)).color = None, "neither an outline"),
    (|scene, _| _ = scene.add(Primitive::line([DVec2::ZERO; 0], Color::WHITE)), "shape Id("),
    (|scene, _| add(scene, Emitter::default()).rate = 0.0, "a `rate` or a `burst`"),
    (|scene, _| add(scene, Emitter::default()).rate = 2e6, "asks for 2000000 particles"),
    (|scene, _| add(scene, Light::default()).radius = -1.0, "light `it`: its `radius`"),
    (|scene, _| _ = scene.add(Wall::new([DVec2::ZERO])), "at least 2 `points`"),
    (
        |scene, hero| {
            let shader = scene.add(Shader::new("fn shade(pixel: Pixel) -> vec4f { return pixel.color; }").unwrap());
            scene[hero].material = Some(Box::new(Material::new(shader).with("glow", 1.0)));
        },
        "glow",
    ),
];

#[test]
fn each_cause_gives_one_warning_and_hiding_gives_none() {
    for (edit, words) in CASES {
        let mut scene = Scene::new();
        let image = scene.add(Image::new(RgbaImage::new(4, 4)));
        let hero = scene.add_named("hero", Sprite::new(image));
        scene[hero].visible = false;
        assert_eq!(scene.warnings(), []);
        edit(&mut scene, hero);
        let warnings = scene.warnings();
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(words), "{words}: {warnings:?}");
    }
}
