//! What a frame costs before the GPU sees it.
#![allow(missing_docs)]

use criterion::{Criterion, criterion_group, criterion_main};
use pixloom::glam::{DVec2, UVec2};
use pixloom::image::RgbaImage;
use pixloom::{
    Emitter, Frame, Id, Image, Layer, LayerKind, Light, Loader, Repeat, Scene, Sprite, Text, Track, Viewport,
};

fn viewport() -> Viewport {
    Viewport::new(1920, 1080)
}

/// Sprites on one upright layer of a 480 x 270 canvas.
fn crowd(places: impl Iterator<Item = DVec2>) -> (Scene, Vec<Id<Sprite>>) {
    let mut scene = Scene::new();
    scene.canvas.size = UVec2::new(480, 270);
    let image = scene.add(Image::new(RgbaImage::new(16, 16)));
    let layer = scene.add(Layer::new(LayerKind::Upright));
    let sprites = places.map(|place| scene.add(Sprite::new(image).on(layer).at(place))).collect();
    (scene, sprites)
}

fn scattered(count: usize, side: f64) -> impl Iterator<Item = DVec2> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..count).map(move |_| DVec2::new(rng.f64(), rng.f64()) * side)
}

/// One frame: the sprites step to and fro, the clock moves on and the picture is planned.
fn stepping(scene: &mut Scene, moving: &[Id<Sprite>]) -> impl FnMut() -> Frame {
    let mut step = DVec2::new(0.3, 0.7);
    move || {
        step = -step;
        moving.iter().for_each(|&sprite| scene[sprite].position += step.extend(0.0));
        scene.advance(1.0 / 60.0);
        scene.plan(viewport())
    }
}

fn moving_sprites(criterion: &mut Criterion) {
    for count in [1_000, 10_000, 100_000] {
        let (mut scene, sprites) = crowd(scattered(count, 250.0));
        criterion
            .bench_function(&format!("moving sprites/{count}"), |bencher| bencher.iter(stepping(&mut scene, &sprites)));
    }
}

/// One advance of 1,000 tracks that each move a sprite, under a still camera and under one that follows.
fn tracks(criterion: &mut Criterion) {
    for follows in [false, true] {
        let (mut scene, sprites) = crowd(scattered(1000, 250.0));
        for &sprite in &sprites {
            let stops = (0..4).map(|stop| (f64::from(stop), scene[sprite].position + f64::from(stop * 9)));
            let track = Track::new(sprite, |sprite| &mut sprite.position, stops).repeated(Repeat::PingPong);
            scene.add(track);
        }
        (scene.camera.follow, scene.camera.damping) = (sprites[..follows.into()].to_vec(), DVec2::splat(0.2));
        let name = if follows { "1000 tracks/followed" } else { "1000 tracks/still camera" };
        criterion.bench_function(name, |bencher| bencher.iter(|| scene.advance(1.0 / 60.0)));
    }
}

fn resting_sprites(criterion: &mut Criterion) {
    for count in [100_000, 1_000_000] {
        let out_of_sight = scattered(count, 16_000.0).map(|place| place + 1000.0);
        let (mut scene, _) = crowd(scattered(500, 250.0).chain(out_of_sight));
        criterion
            .bench_function(&format!("resting sprites/{count}"), |bencher| bencher.iter(stepping(&mut scene, &[])));
    }
}

/// 500 sprites and 20 lights in sight, and more lights or labels across a large world.
fn lights_and_labels(criterion: &mut Criterion) {
    for (lights, labels) in [(100, 0), (10_000, 0), (100, 5000)] {
        let (mut scene, _) = crowd(scattered(500, 250.0));
        let far = |count| scattered(count, 16_000.0).map(|place| place + 1500.0);
        for place in scattered(20, 250.0).chain(far(lights - 20)) {
            scene.add(Light::default().at(place));
        }
        far(labels).for_each(|place| _ = scene.add(Text::new("A label").at(place)));
        let name = format!("{lights} lights and {labels} labels");
        criterion.bench_function(&name, |bencher| bencher.iter(stepping(&mut scene, &[])));
    }
}

/// To compare with as many moving sprites.
fn particles(criterion: &mut Criterion) {
    let (mut scene, sprites) = crowd(scattered(1, 1.0));
    let mut emitter = Emitter::default().at(DVec2::splat(125.0));
    (emitter.image, emitter.layer) = (scene[sprites[0]].image, scene[sprites[0]].layer);
    (emitter.rate, emitter.start) = (100_000.0, -2.0);
    (emitter.area, emitter.scatter) = (DVec2::splat(200.0).extend(0.0), DVec2::splat(20.0).extend(0.0));
    scene.add(emitter);
    criterion.bench_function("particles/100000", |bencher| bencher.iter(stepping(&mut scene, &[])));
}

fn split_screen(criterion: &mut Criterion) {
    for (views, moves) in [(1, true), (4, true), (1, false), (4, false)] {
        let (mut scene, sprites) = crowd(scattered(100_000, 2000.0));
        for (&player, corner) in sprites.iter().zip([[500, 600], [1400, 500], [600, 1500], [1500, 1400]]).take(views) {
            scene[player].position = UVec2::from(corner).as_dvec2().extend(0.0);
            scene.camera.follow.push(player);
        }
        let moving = if moves { &sprites[..] } else { &[] };
        let name = format!("views of {} sprites/{views}", if moves { "moving" } else { "resting" });
        criterion.bench_function(&name, |bencher| bencher.iter(stepping(&mut scene, moving)));
    }
}

/// Reads a square map of three full layers from memory.
fn map_loader(side: usize) -> Loader {
    let mut rng = fastrand::Rng::with_seed(1);
    let cells = (0..side * side).map(|_| rng.u32(1..=16).to_string()).collect::<Vec<_>>().join(",");
    let layer =
        format!(r#"<layer name="a" width="{side}" height="{side}"><data encoding="csv">{cells}</data></layer>"#);
    let map = format!(
        r#"<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="16" tileheight="16">
           <tileset firstgid="1" name="a" tilewidth="16" tileheight="16" tilecount="16" columns="4">
           <image source="tiles.png" width="64" height="64"/></tileset>{layer}{layer}{layer}</map>"#
    );
    let mut tiles = std::io::Cursor::new(Vec::new());
    RgbaImage::new(64, 64).write_to(&mut tiles, pixloom::image::ImageFormat::Png).unwrap();
    Loader::new()
        .reader(move |path| Ok(if path.ends_with("tiles.png") { tiles.get_ref().clone() } else { map.clone().into() }))
}

fn maps(criterion: &mut Criterion) {
    for side in [100, 1000] {
        let mut loader = map_loader(side);
        criterion.bench_function(&format!("loading a map/{side}"), |bencher| {
            bencher.iter(|| loader.map("map.tmx").unwrap())
        });

        let (mut scene, _) = crowd(std::iter::empty());
        let map = Some(scene.add(loader.map("map.tmx").unwrap()));
        scene.add(Layer { map, ..Layer::default() });
        scene.camera.position = Some(DVec2::splat(800.0));
        criterion.bench_function(&format!("planning a map/{side}"), |bencher| bencher.iter(|| scene.plan(viewport())));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(20);
    targets = moving_sprites, tracks, resting_sprites, lights_and_labels, particles, split_screen, maps
}
criterion_main!(benches);
