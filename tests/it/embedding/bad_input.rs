//! A host's mistakes give a typed error or a harmless picture, and the next frame is right again.

use pixloom::Projection::{Orthographic, Perspective};
use pixloom::glam::{BVec2, DVec2, DVec3, IVec2, UVec2, Vec2};
use pixloom::image::RgbaImage;
use pixloom::projection::{Insets, UiMatch, UiScale};
use pixloom::wgpu::TextureFormat::*;
use pixloom::{
    Clip, Color, Id, Image, Inset, InsetUnit, Item, Layer, LayerKind, Map, Path, Pivot, Playback, Projection,
    RenderError, Repeat, Scene, Scroll, Shadow, Sprite, Target, Text, Tile, TileGrid, Tilemap, Tileset, Viewport,
};

use super::host::{BACKDROP, Host};
use super::{PAGE_BYTES, assert_pixels, marked, showing, within};

fn assert_recovers(host: &mut Host, case: impl std::fmt::Debug) {
    let scene = showing(RgbaImage::from_fn(host.size.x, host.size.y, marked));
    assert_pixels(&host.show(&scene), ("after", case), marked);
}

/// One of everything, with two players far enough apart to split the screen.
fn busy(projection: Projection) -> Scene {
    let mut scene = Scene::new();
    (scene.canvas.size, scene.shadow) = (UVec2::splat(16), Some(Shadow::default()));
    (scene.camera.projection, scene.camera.pitch) = (projection, 45.0);
    (scene.camera.damping, scene.camera.scroll) = (DVec2::splat(0.1), Scroll::Smooth);
    let mut image = Image::sheet(RgbaImage::from_fn(8, 4, marked), UVec2::splat(4)).unwrap();
    image.clips.insert("blink".into(), Clip::new(0..2, 4.0, Repeat::Loop));
    let mut grid = TileGrid::new(Tileset::new(&image), UVec2::splat(4));
    grid.set(IVec2::ZERO, Some(Tile::new(1)));
    let image = scene.add(image);

    let [water, _, upright, _] =
        [LayerKind::Ground, LayerKind::Ground, LayerKind::Upright, LayerKind::Screen].map(|kind| {
            let layer = scene.add(Layer::new(kind));
            let (mut text, mut tilemap) = (Text::new("a"), Tilemap::new(grid.clone()));
            (text.layer, tilemap.layer) = (Some(layer), Some(layer));
            scene.add(text);
            scene.add(tilemap);
            scene.add(Sprite::new(image).on(layer));
            layer
        });
    (scene[water].reflection, scene[water].repeat) = (0.5, BVec2::TRUE);
    for x in [2.0, 60.0] {
        let player = scene.add(Sprite::new(image).on(upright).at(DVec2::new(x, 3.0)));
        scene.camera.follow.push(player);
    }
    scene
}

fn each<T: Item>(scene: &mut Scene, change: impl Fn(&mut T)) {
    for id in scene.iter().map(|(id, _)| id).collect::<Vec<Id<T>>>() {
        change(&mut scene[id]);
    }
}

/// Each public number, as its source text and a way to set it.
macro_rules! numbers {
    ($scene:ident, $bad:ident: $($change:expr),* $(,)?) => {
        [$((stringify!($change), (|$scene, $bad| { $change; }) as fn(&mut Scene, f64))),*]
    };
}

#[test]
fn no_number_breaks_a_frame() {
    let numbers = numbers![scene, bad:
        each(scene, |sprite: &mut Sprite| sprite.position.x = bad),
        each(scene, |sprite: &mut Sprite| sprite.position.y = bad),
        each(scene, |sprite: &mut Sprite| sprite.position.z = bad),
        each(scene, |sprite: &mut Sprite| sprite.step(DVec2::splat(bad))),
        each(scene, |sprite: &mut Sprite| sprite.rotation = bad as f32),
        each(scene, |sprite: &mut Sprite| sprite.spin = bad as f32),
        each(scene, |sprite: &mut Sprite| sprite.scale = Vec2::new(bad as f32, 1.0)),
        each(scene, |sprite: &mut Sprite| sprite.opacity = bad as f32),
        each(scene, |sprite: &mut Sprite| sprite.frame = bad as u32),
        each(scene, |sprite: &mut Sprite| sprite.size = Some(UVec2::splat(bad as u32))),
        each(scene, |sprite: &mut Sprite| sprite.pivot = Some(Pivot::Pixels(IVec2::splat(bad as i32)))),
        each(scene, |sprite: &mut Sprite| sprite.clip = Some(Box::new(Playback::new("blink", bad)))),
        each(scene, |sprite: &mut Sprite| sprite.path = Some(Path::new([DVec3::ZERO, DVec3::X], bad, Repeat::Loop).into())),
        each(scene, |sprite: &mut Sprite| sprite.path = Some(Path::new([DVec3::X, DVec3::splat(bad)], 1.0, Repeat::Loop).into())),
        each(scene, |layer: &mut Layer| layer.offset = DVec2::splat(bad)),
        each(scene, |layer: &mut Layer| layer.parallax = DVec2::splat(bad)),
        each(scene, |layer: &mut Layer| layer.velocity = DVec2::splat(bad)),
        each(scene, |layer: &mut Layer| (layer.repeat, layer.period) = (BVec2::TRUE, Some(DVec2::splat(bad)))),
        each(scene, |layer: &mut Layer| layer.opacity = bad as f32),
        each(scene, |layer: &mut Layer| layer.reflection = bad as f32),
        each(scene, |text: &mut Text| text.position = DVec3::splat(bad)),
        each(scene, |text: &mut Text| text.position.z = bad),
        each(scene, |text: &mut Text| text.wrap = Some(bad as u32)),
        each(scene, |text: &mut Text| text.pivot = Some(Pivot::Pixels(IVec2::splat(bad as i32)))),
        each(scene, |tilemap: &mut Tilemap| tilemap.position = DVec3::splat(bad)),
        each(scene, |tilemap: &mut Tilemap| tilemap.position.z = bad),
        (scene.camera.follow, scene.camera.position) = (Vec::new(), Some(DVec2::splat(bad))),
        scene.camera.offset = DVec2::splat(bad),
        scene.camera.zoom = bad,
        scene.camera.pitch = bad,
        scene.camera.fov = bad,
        scene.camera.distance = Some(bad),
        scene.camera.height_axis = DVec2::splat(bad),
        scene.camera.damping = DVec2::splat(bad),
        scene.camera.dead_zone = DVec2::splat(bad),
        scene.camera.bounds = Some(pixloom::projection::Rect::new(DVec2::new(bad, 0.0), DVec2::new(100.0, bad))),
        scene.camera.inset.sides = Insets { left: bad, right: 1.0, top: bad, bottom: bad },
        scene.camera.inset = Inset::new(
            Insets { left: 1.0, ..Insets::default() },
            InsetUnit::Ui(UiScale::new(DVec2::splat(bad), UiMatch::Width)),
        ),
        scene.split.merge_distance = Some(DVec2::splat(bad)),
        scene.split.line_width = bad,
        scene.shadow.as_mut().unwrap().direction = DVec2::splat(bad),
        scene.canvas.max_size = Some(UVec2::splat(bad as u32)),
        scene.set_time(bad),
    ];
    let mut host = Host::new(48, 48);
    let viewport = Viewport::new(32, 32).at(IVec2::splat(8));
    let mut broken = Vec::new();
    for (number, set) in numbers {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, -1e30, 0.0] {
            for (projection, native) in [(Orthographic, false), (Orthographic, true), (Perspective, false)] {
                let case = format!("{number} with {bad:e}, {projection:?}, native {native}");
                let survives = std::panic::AssertUnwindSafe(|| {
                    let mut scene = busy(projection);
                    scene.canvas.native = native;
                    set(&mut scene, bad);
                    scene.advance(0.05);
                    let frame = scene.plan(viewport);
                    frame.pick(DVec2::splat(20.0));
                    assert_eq!(frame.pick(DVec2::splat(f64::NAN)).sprite, None);
                    assert!(scene.iter().filter_map(|(id, _)| frame.locate(&scene, id)).all(DVec2::is_finite));

                    let (picture, outcome) = host.try_draw(&[frame]);
                    assert!(matches!(outcome, Ok(()) | Err(RenderError::TooLarge(_))), "{outcome:?}");
                    for (x, y, pixel) in picture.enumerate_pixels() {
                        let is_drawn = outcome.is_ok() && within(viewport, x, y).is_some();
                        assert_eq!(*pixel != BACKDROP, is_drawn, "{case}: ({x}, {y})");
                    }
                });
                if std::panic::catch_unwind(survives).is_err() {
                    broken.push(case);
                }
            }
        }
    }
    assert!(broken.is_empty(), "{}", broken.join("\n"));
    assert_recovers(&mut host, "every number");
}

#[test]
fn what_has_no_finite_position_is_not_drawn() {
    let mut host = Host::new(32, 32);
    for projection in [Orthographic, Perspective] {
        for bad in [DVec3::ZERO.with_x(f64::NAN), DVec3::ZERO.with_y(f64::INFINITY), DVec3::ZERO.with_z(f64::NAN)] {
            let mut scene = busy(projection);
            (scene.camera.follow, scene.canvas.background) = (Vec::new(), Color::TRANSPARENT);
            assert!(host.show(&scene).pixels().any(|pixel| *pixel != BACKDROP));
            each(&mut scene, |sprite: &mut Sprite| sprite.position = bad);
            each(&mut scene, |text: &mut Text| text.position = bad);
            each(&mut scene, |tilemap: &mut Tilemap| tilemap.position = bad);
            assert_pixels(&host.show(&scene), (projection, bad), |_, _| BACKDROP);
        }
    }
}

#[test]
fn a_followed_sprite_comes_back_from_nan() {
    let mut host = Host::new(32, 32);
    let mut scene = busy(Orthographic);
    scene.advance(0.1);
    let (before, player) = (host.show(&scene), scene.camera.follow[0]);
    let home = std::mem::replace(&mut scene[player].position, DVec3::NAN);
    scene.advance(0.1);
    assert_eq!(scene.plan(Viewport::new(32, 32)).locate(&scene, player), None);
    assert!(host.show(&scene) != before);
    scene[player].position = home;
    scene.advance(10.0);
    assert!(host.show(&scene) == before);
}

#[test]
fn every_viewport_size_is_safe() {
    let mut host = Host::new(8, 8);
    let sides = [0, 1, 7, 2049, 1 << 24, 1 << 31, u32::MAX];
    let mut scene = showing(RgbaImage::from_fn(16, 16, marked));
    for native in [false, true] {
        scene.canvas.native = native;
        for (width, height) in sides.into_iter().flat_map(|width| sides.map(|height| (width, height))) {
            for origin in [0, i32::MIN, i32::MAX] {
                let viewport = Viewport::new(width, height).at(IVec2::splat(origin));
                let frame = scene.plan(viewport);
                assert!(frame.scale().is_finite() && frame.origin().is_finite(), "{viewport:?}");
                frame.pick(DVec2::ZERO);
                let (picture, outcome) = host.try_draw(&[frame]);
                assert!(matches!(outcome, Ok(()) | Err(RenderError::TooLarge(_))), "{viewport:?}: {outcome:?}");
                for (x, y, pixel) in picture.enumerate_pixels() {
                    let is_drawn = outcome.is_ok() && within(viewport, x, y).is_some();
                    assert_eq!(*pixel != BACKDROP, is_drawn, "{viewport:?}, native {native}: ({x}, {y})");
                }
            }
        }
        assert_recovers(&mut host, native);
    }
}

#[test]
fn stale_and_foreign_handles_find_nothing_and_draw_nothing() {
    let handles = |scene: &mut Scene| {
        let image = scene.add(Image::new(RgbaImage::from_fn(8, 8, |_, _| BACKDROP)));
        (image, scene.add(Layer::default()), scene.add(Sprite::new(image)), scene.add(Map::default()))
    };
    let mut host = Host::new(16, 16);
    for is_stale in [true, false] {
        let mut scene = showing(RgbaImage::from_fn(16, 16, marked));
        let mut other = showing(RgbaImage::new(1, 1));
        let owner = if is_stale { &mut scene } else { &mut other };
        let (image, layer, sprite, map) = handles(owner);
        if is_stale {
            let removed = (owner.remove(image), owner.remove(layer), owner.remove(sprite), owner.remove(map));
            assert!(matches!(removed, (Some(_), Some(_), Some(_), Some(_))));
        }
        // These take the very slots that the bad handles name.
        let (_, _, heir, _) = handles(&mut scene);
        scene[heir].visible = false;

        assert!(scene.get(image).is_none() && scene.get_mut(layer).is_none() && scene.remove(sprite).is_none());
        assert!(scene.play(sprite, "idle").is_err() && !scene.clip_ended(sprite) && scene.position(sprite).is_none());
        assert!(scene.get(heir).is_some());

        let white = Sprite::solid(UVec2::splat(8), Color::WHITE);
        scene.add(Sprite::new(image));
        scene.add(white.clone().on(layer));
        let text = scene.add(Text::new("lost"));
        scene[text].layer = Some(layer);
        let hud = scene.add(Layer::new(LayerKind::Screen));
        let label = scene.add(white.on(hud));
        scene[label].attach = Some(sprite);
        let ground = scene.add(Layer::default());
        scene[ground].map = Some(map);
        scene.camera.follow = vec![sprite];
        scene.advance(0.1);

        assert_eq!(scene.plan(Viewport::new(16, 16)).locate(&scene, sprite), None);
        assert_pixels(&host.show(&scene), is_stale, marked);
    }
}

#[test]
fn a_target_that_cannot_be_drawn_to_is_refused() {
    let mut host = Host::new(8, 8);
    let formats = [Depth32Float, Rgba8Uint, R32Sint, Rgba8Snorm, Rgb9e5Ufloat, Rgba16Unorm, Bc1RgbaUnorm, NV12];
    let samples = [0, 2, 3, 64, u32::MAX].map(|count| (Rgba8Unorm, count, None));
    let others =
        [(Rgba32Float, 4, None), (Rgba8Unorm, 1, Some(Rgba8Unorm)), (Rgba8Unorm, 1, Some(Depth32FloatStencil8))];
    for (format, sample_count, depth_format) in
        formats.map(|format| (format, 1, None)).into_iter().chain(samples).chain(others)
    {
        let mut target = Target::new(format);
        (target.sample_count, target.depth_format) = (sample_count, depth_format);
        assert!(matches!(host.renderer.output(target), Err(RenderError::UnsupportedTarget(_))), "{target:?}");
    }
    assert_recovers(&mut host, "bad targets");
}

#[test]
fn a_full_atlas_is_an_error_until_there_is_room() {
    let mut host = Host::new(8, 8);
    let mut scene = showing(RgbaImage::from_fn(8, 8, marked));
    let mut assert_full = |budget: u64, scene: &Scene, size: UVec2| {
        host.renderer.set_atlas_budget(budget);
        let (picture, outcome) = host.try_draw(&[scene.plan(Viewport::new(8, 8))]);
        assert_eq!(outcome, Err(RenderError::AtlasFull(size)));
        assert_pixels(&picture, budget, |_, _| BACKDROP);
    };
    assert_full(0, &scene, UVec2::splat(8));
    let [first, _] = [(); 2].map(|()| {
        let clear = scene.add(Image::new(RgbaImage::new(1500, 1500)));
        scene.add(Sprite::new(clear))
    });
    assert_full(PAGE_BYTES, &scene, UVec2::splat(1500));

    scene[first].visible = false;
    assert_pixels(&host.show(&scene), "one hidden", marked);
    scene[first].visible = true;
    host.renderer.set_atlas_budget(2 * PAGE_BYTES);
    assert_pixels(&host.show(&scene), "two pages", marked);
}

#[test]
fn an_image_with_no_pixels_draws_nothing() {
    let mut scene = showing(RgbaImage::from_fn(8, 8, marked));
    for (width, height) in [(0, 0), (0, 5), (5000, 0)] {
        let image = scene.add(Image::new(RgbaImage::new(width, height)));
        scene.add(Sprite::new(image));
        let tiled = scene.add(Sprite::new(image));
        scene[tiled].size = Some(UVec2::splat(8));
    }
    assert_pixels(&Host::new(8, 8).show(&scene), "empty images", marked);
}
