//! What cameras draw, read back from the device.

use bevy::camera::{CompositingSpace, Hdr, Viewport};
use bevy::prelude::*;
use bevy::render::pipelined_rendering::RenderAppChannels;
use bevy::render::render_resource::Extent3d;
use bevy::render::render_resource::TextureFormat::{Rgba8Unorm, Rgba8UnormSrgb, Rgba16Float};
use bevy_pixloom::pixloom::image::{Rgba, RgbaImage};
use bevy_pixloom::pixloom::{self, Scene};
use bevy_pixloom::prelude::*;

use crate::support::{Game, png};

const SIZE: UVec2 = UVec2::new(64, 32);
const SCENE: &str = "[canvas]\nsize = [64, 32]\nbackground = '#4080c0'\n[image.box]\nfile = 'box.png'";
const SKY: [u8; 4] = [64, 128, 192, 255];
const RED: [u8; 4] = [200, 30, 60, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];

/// The sky, with squares of a colour, a corner and a side.
fn picture(size: UVec2, squares: &[([u8; 4], [u32; 2], u32)]) -> RgbaImage {
    RgbaImage::from_fn(size.x, size.y, |x, y| {
        let holds =
            |(_, [left, top], side): &&(_, [u32; 2], u32)| x.wrapping_sub(*left).max(y.wrapping_sub(*top)) < *side;
        Rgba(squares.iter().rfind(holds).map_or(SKY, |square| square.0))
    })
}

/// A scene with a red box of 8 pixels at (16, 8).
fn boxed() -> (Game, Entity) {
    let mut game = Game::with_gpu();
    game.put("box.png", png(8, 8, RED));
    game.play(SCENE);
    let sprite = game.spawn((PixloomSprite::new("box"), Transform::from_xyz(16.0, -8.0, 0.0)));
    (game, sprite)
}

#[test]
fn a_shipped_scene_looks_as_pixloom_renders_it_on_srgb_and_hdr_targets() {
    // This is what `pixloom render` does.
    let mut scene = Scene::load("../scenes/hills.toml").unwrap();
    scene.set_time(0.0);
    let mut headless = pixloom::Headless::new().unwrap();
    let [whole, fractional] =
        [(512, 288), (640, 360)].map(|(x, y)| headless.render(&scene.plan(pixloom::Viewport::new(x, y))).unwrap());

    let mut game = Game::with_gpu();
    assert!(game.world().contains_resource::<RenderAppChannels>(), "rendering is not pipelined");
    game.spawn(game.root("shipped://scenes/hills.toml"));
    // At a fractional scale the edges of art pixels are mixed, and an sRGB target may round a half the other way.
    for (format, is_hdr, expected, levels) in [
        (Rgba8UnormSrgb, false, &whole, 0),
        (Rgba8UnormSrgb, false, &fractional, 1),
        (Rgba16Float, true, &whole, 0),
        (Rgba8UnormSrgb, true, &whole, 0),
    ] {
        let screen = game.screen(expected.dimensions().into(), format);
        let camera = game.spawn((PixloomCamera::default(), screen.target()));
        if is_hdr {
            game.world_mut().entity_mut(camera).insert(Hdr);
        }
        game.expect_within(levels, &screen, expected);
        game.world_mut().despawn(camera);
    }
}

#[test]
fn colours_are_right_whatever_the_camera_composites_in() {
    let (mut game, _) = boxed();
    let expected = picture(SIZE, &[(RED, [16, 8], 8)]);
    let mut check = |format, levels, set_up: fn(&mut EntityWorldMut)| {
        let screen = game.screen(SIZE, format);
        let camera = game.spawn((PixloomCamera::default(), screen.target()));
        set_up(&mut game.world_mut().entity_mut(camera));
        game.expect_within(levels, &screen, &expected);
    };
    check(Rgba8UnormSrgb, 0, |camera| _ = camera.insert(Msaa::Sample4));
    check(Rgba8UnormSrgb, 0, |camera| _ = camera.insert(CompositingSpace::Srgb));
    check(Rgba16Float, 0, |camera| _ = camera.insert((Hdr, CompositingSpace::Srgb)));
    // Eight bits of linear light are coarse in the dark.
    check(Rgba8Unorm, 3, |_| {});
}

#[test]
fn the_picture_follows_spawning_moving_reloading_resizing_and_despawning() {
    let (mut game, sprite) = boxed();
    let screen = game.screen(SIZE, Rgba8UnormSrgb);
    game.spawn((PixloomCamera { warm_up: true, ..default() }, screen.target()));
    game.expect(&screen, &picture(SIZE, &[(RED, [16, 8], 8)]));

    game.edit::<Transform>(sprite).translation += Vec3::new(10.0, 5.0, 0.0);
    game.expect(&screen, &picture(SIZE, &[(RED, [26, 3], 8)]));

    game.save("box.png", png(4, 4, GREEN));
    game.expect(&screen, &picture(SIZE, &[(GREEN, [26, 3], 4)]));

    let mut images = game.world_mut().resource_mut::<Assets<Image>>();
    images.get_mut(&screen.image).unwrap().resize(Extent3d { width: 192, height: 96, ..default() });
    game.expect(&screen, &picture(SIZE * 3, &[(GREEN, [78, 9], 12)]));

    game.world_mut().despawn(sprite);
    game.expect(&screen, &picture(SIZE * 3, &[]));
}

#[test]
fn cameras_keep_to_their_viewports_and_ui_goes_on_top() {
    let (mut game, _) = boxed();
    let size = UVec2::new(128, 32);
    let screen = game.screen(size, Rgba8UnormSrgb);
    let half = |order: isize| Camera {
        order,
        viewport: Some(Viewport { physical_position: UVec2::X * 64 * order as u32, physical_size: SIZE, ..default() }),
        ..default()
    };
    game.spawn((PixloomCamera::default(), half(0), screen.target()));

    let mut aside = PixloomCamera::default();
    aside.options.camera = Some(pixloom::Camera { position: Some([42.0, 16.0].into()), ..default() });
    let right = game.spawn((aside, half(1), screen.target()));
    game.spawn((
        Node { left: px(10), top: px(12), width: px(8), height: px(8), ..default() },
        BackgroundColor(Color::srgb(0.0, 1.0, 0.0)),
        UiTargetCamera(right),
    ));
    game.world_mut().entity_mut(right).insert(UiAntiAlias::Off);
    game.expect(&screen, &picture(size, &[(RED, [16, 8], 8), (RED, [70, 8], 8), (GREEN, [74, 12], 8)]));
}
