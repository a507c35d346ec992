//! Items that rest in the spatial index are drawn as if they did not.

use pixloom::glam::{DVec2, DVec3, UVec2, Vec2};
use pixloom::*;

use crate::support::{assert_alike, draw, draw_frame, within};

fn point(rng: &mut fastrand::Rng, reach: f64) -> DVec3 {
    DVec3::new(within(rng, reach), within(rng, reach), rng.f64() * reach / 8.0)
}

/// Families of every kind of item, scattered over more ground than a frame shows.
fn families(rng: &mut fastrand::Rng) -> Scene {
    let mut scene = Scene::new();
    (scene.canvas.size, scene.shadow) = (UVec2::new(96, 64), rng.bool().then(Shadow::default));
    let layers = [LayerKind::Ground, LayerKind::Upright, LayerKind::Upright].map(|kind| scene.add(Layer::new(kind)));
    scene[layers[2]].velocity = DVec2::new(20.0, -10.0);
    let mut parents = Vec::new();
    for _ in 0..300 {
        let parent = rng.choice(parents.iter().copied()).filter(|_| rng.u8(..3) > 0);
        let layer = rng.choice(layers).filter(|_| parent.is_none() || rng.bool());
        let position = point(rng, if parent.is_some() { 60.0 } else { 300.0 });
        let color = Color::rgb(rng.u8(..), rng.u8(..), 255);
        let path = rng.bool().then(|| Path::new([position, point(rng, 100.0)], 70.0, Repeat::PingPong).into());
        match rng.u8(..6) {
            0..3 => {
                let mut it = Sprite::solid(UVec2::new(7, 11), color);
                (it.parent, it.layer, it.position, it.path) = (parent, layer, position, path);
                (it.scale, it.spin) = (Vec2::new(0.5 + rng.f32(), 0.5 + rng.f32()), f32::from(rng.u8(..2)) * 50.0);
                parents.push(scene.add(it));
            }
            3 => {
                let mut it = Primitive::line([DVec2::ZERO, point(rng, 80.0).truncate()], color);
                (it.parent, it.layer, it.position, it.width) = (parent, layer, position, rng.u32(1..6));
                scene.add(it);
            }
            4 => {
                let mut it = Emitter::default();
                (it.parent, it.layer, it.position, it.path) = (parent, layer, position, path);
                (it.velocity, it.gravity, it.scatter) = (point(rng, 90.0), point(rng, 90.0), point(rng, 30.0));
                scene.add(it);
            }
            _ => {
                let mut it = Light::new(color, 40.0);
                (it.parent, it.position, it.path, it.shadows) = (parent, position, path, false);
                scene.add(it);
            }
        }
    }
    scene
}

#[test]
fn resting_changes_no_pixel() {
    let mut rng = fastrand::Rng::with_seed(3);
    for case in 0..24 {
        let mut scene = families(&mut rng);
        scene.set_time(rng.f64() * 5.0);
        (scene.camera.position, scene.camera.pitch) =
            (Some(point(&mut rng, 250.0).truncate()), 20.0 + rng.f64() * 70.0);
        let resting = draw(&scene, 96, 64);
        scene.iter_mut::<Sprite>().for_each(drop);
        scene.iter_mut::<Primitive>().for_each(drop);
        scene.iter_mut::<Emitter>().for_each(drop);
        scene.iter_mut::<Light>().for_each(drop);
        assert_alike(&resting, &draw(&scene, 96, 64), 0, &format!("case {case}"));
    }
}

#[test]
fn particles_stay_behind_when_a_resting_parent_is_moved() {
    let mut scene = Scene::new();
    let parent = scene.add(Sprite::default().at(DVec2::splat(10.0)));
    scene.add(Emitter::default().child_of(parent));
    (0..200).for_each(|_| scene.advance(0.01));
    scene[parent].position.x = 5000.0;
    // The index is swept twice within the life of the particles that were left behind.
    for _ in 0..3 {
        assert_eq!(draw(&scene, 320, 180).get_pixel(10, 10).0, [255; 4]);
        (0..35).for_each(|_| scene.advance(0.01));
    }
    assert_eq!(draw(&scene, 320, 180).get_pixel(10, 10).0, [0, 0, 0, 255]);
}

#[test]
fn another_camera_places_children_as_the_scenes_own_would() {
    let mut scene = families(&mut fastrand::Rng::with_seed(4));
    scene.canvas.size = UVec2::new(400, 300);
    scene.camera.position = Some(DVec2::ZERO);
    scene.set_time(2.0);
    let (expected, mut options) = (draw(&scene, 400, 300), PlanOptions::default());
    options.camera = Some(scene.camera.clone());
    (scene.camera.pitch, scene.camera.height_axis) = (15.0, DVec2::splat(-0.7));
    assert_alike(&draw_frame(&scene.plan_with(Viewport::new(400, 300), &options)), &expected, 0, "");
}

#[test]
fn items_keep_the_order_of_adding_while_others_come_and_go() {
    let (mut rng, mut scene, mut ids) = (fastrand::Rng::with_seed(5), Scene::new(), Vec::new());
    for _ in 0..2000 {
        if ids.is_empty() || rng.bool() {
            ids.push(scene.add(Sprite::default()));
        } else {
            scene.remove(ids.remove(rng.usize(..ids.len())));
        }
        assert!(scene.iter::<Sprite>().map(|(id, _)| id).eq(ids.iter().copied()));
    }
}
