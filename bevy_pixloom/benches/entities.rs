//! The CPU time that Bevy and the plug-in add to a frame of 10,000 sprites, all in sight.
//!
//! Both sides move the sprites, advance the scene and plan a 1920 x 1080 frame. Drawing is left out: the render world
//! makes the same calls on the same frame as any other host. Times are the CPU time of all threads together.

use std::hint::black_box;
use std::time::Duration;

use bevy::app::{TaskPoolOptions, TaskPoolPlugin};
use bevy::camera::{CameraPlugin, RenderTargetInfo};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimePlugin;
use bevy_pixloom::PixloomFrame;
use bevy_pixloom::pixloom::{self, Layer, LayerKind, Scene, Viewport};
use bevy_pixloom::prelude::*;
use cpu_time::ProcessTime;

const SPRITES: usize = 10_000;
const SIZE: UVec2 = UVec2::new(1920, 1080);
const WARM_UP: usize = 100;
const FRAMES: usize = 1000;

fn scene() -> (Scene, pixloom::Sprite) {
    let mut scene = Scene::new();
    scene.canvas.size = [640, 360].into();
    scene.add_named("default", Layer::new(LayerKind::Upright));
    let art = scene.add(pixloom::Image::new(pixloom::image::RgbaImage::from_pixel(16, 16, [255; 4].into())));
    (scene, pixloom::Sprite::new(art))
}

fn place(index: usize, frame: usize) -> Vec3 {
    Vec3::new(((index * 37 + frame) % 640) as f32, -(((index * 101 + frame) % 359) as f32), 0.0)
}

fn without_bevy(moving: usize) -> impl FnMut(usize) {
    let (mut scene, sprite) = scene();
    let at = |index| pixloom::Sprite { position: to_pixloom(place(index, 0)), ..sprite.clone() };
    let ids: Vec<_> = (0..SPRITES).map(|index| scene.add(at(index))).collect();
    move |frame| {
        for (index, id) in ids[..moving].iter().enumerate() {
            scene[*id].position = to_pixloom(place(index, frame));
        }
        scene.advance(1.0 / 60.0);
        black_box(scene.plan(Viewport::new(SIZE.x, SIZE.y)));
    }
}

fn with_bevy(moving: usize) -> impl FnMut(usize) {
    #[derive(Resource)]
    struct FrameNumber(usize);

    let mut app = App::new();
    let one_thread = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(1) };
    app.add_plugins((one_thread, TimePlugin, TransformPlugin, AssetPlugin::default(), MeshPlugin, CameraPlugin))
        .add_plugins(PixloomPlugin)
        .add_systems(
            Update,
            move |frame: Res<FrameNumber>, mut sprites: Query<&mut Transform, With<PixloomSprite>>| {
                for (index, mut transform) in sprites.iter_mut().take(moving).enumerate() {
                    transform.translation = place(index, frame.0);
                }
            },
        );
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }

    let (scene, sprite) = scene();
    let mut camera = Camera::default();
    camera.computed.target_info = Some(RenderTargetInfo { physical_size: SIZE, scale_factor: 1.0 });
    let camera = app.world_mut().spawn((camera, PixloomCamera::default(), PixloomScene::from(scene))).id();
    let at = |index| (PixloomSprite::from(sprite.clone()), Transform::from_translation(place(index, 0)));
    app.world_mut().spawn_batch((0..SPRITES).map(at));
    move |frame| {
        app.insert_resource(FrameNumber(frame)).update();
        assert!(app.world().get::<PixloomFrame>(camera).and_then(PixloomFrame::get).is_some());
    }
}

fn main() {
    println!(
        "moving   without Bevy     with Bevy         added   (the least and the median of {FRAMES} frames, in ms)"
    );
    for moving in [SPRITES, 0] {
        let mut sides: [Box<dyn FnMut(usize)>; 2] = [Box::new(without_bevy(moving)), Box::new(with_bevy(moving))];
        let mut times: [Vec<Duration>; 2] = default();
        // The sides take turns, so that other work on the machine slows both alike.
        for frame in 0..WARM_UP + FRAMES {
            for (side, times) in sides.iter_mut().zip(&mut times) {
                let start = ProcessTime::now();
                side(frame);
                times.extend((frame >= WARM_UP).then(|| start.elapsed()));
            }
        }
        let [bare, bevy] = times.map(|mut times| {
            times.sort();
            Vec2::new(times[0].as_secs_f32(), times[FRAMES / 2].as_secs_f32()) * 1000.0
        });
        println!("{moving:6}   {bare:.2}   {bevy:.2}   {:.2}", bevy - bare);
    }
}
