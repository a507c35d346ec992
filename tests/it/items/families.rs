//! Where children are, and what goes with their parent.

use pixloom::glam::{DMat2, DVec2, DVec3, Vec2, dvec2, dvec3};
use pixloom::*;

use crate::support::within;

#[test]
fn a_child_is_flipped_then_scaled_then_turned_on_screen_about_its_parents_pivot() {
    let mut rng = fastrand::Rng::with_seed(1);
    for kind in [LayerKind::Ground, LayerKind::Upright].repeat(100) {
        let mut scene = Scene::new();
        scene.camera.pitch = if kind == LayerKind::Upright { 10.0 + 80.0 * rng.f64() } else { 90.0 };
        let mut parent = Sprite::default().at(dvec2(100.0, 90.0)).on(scene.add(Layer::new(kind)));
        (parent.flip_x, parent.flip_y, parent.rotation, parent.spin) =
            (rng.bool(), rng.bool(), rng.f32() * 360.0, 20.0);
        parent.scale = Vec2::new(rng.f32() * 3.0, rng.f32() * 3.0);
        let mirror = dvec2(1.0 - 2.0 * f64::from(parent.flip_x), 1.0 - 2.0 * f64::from(parent.flip_y));
        let turn =
            DMat2::from_scale_angle(parent.scale.as_dvec2() * mirror, (f64::from(parent.rotation) + 40.0).to_radians());
        let parent = scene.add(parent);
        let child = scene.add(Sprite::default().child_of(parent));
        let height = if kind == LayerKind::Upright { within(&mut rng, 20.0) } else { 0.0 };
        scene[child].position = dvec3(within(&mut rng, 20.0), within(&mut rng, 20.0), height);
        scene.set_time(2.0);

        let shown = |at: DVec3| dvec2(at.x, at.y * scene.camera.pitch.to_radians().sin() - at.z);
        let offset = scene.position(child).unwrap() - scene[parent].position;
        assert!(shown(offset).abs_diff_eq(turn * shown(scene[child].position), 1e-9));
    }
}

#[test]
fn a_grandchild_counts_from_its_parents_snapped_point() {
    let mut scene = Scene::new();
    let root = scene.add(Sprite::default().at(dvec2(0.25, 0.0)));
    let arm = scene.add(Sprite::default().at(dvec2(6.4, -5.5)).child_of(root));
    let sword = scene.add(Sprite::default().at(dvec2(0.375, 0.0)).child_of(arm));
    assert_eq!(scene.position(sword), Some(dvec3(6.625, -5.0, 0.0)));
}

#[test]
fn a_ring_a_long_chain_and_an_orphan_have_no_place() {
    let mut scene = Scene::new();
    let mut chain = vec![scene.add(Sprite::default())];
    for link in 0..17 {
        chain.push(scene.add(Sprite::default().at(DVec2::X).child_of(chain[link])));
    }
    assert_eq!([16, 17].map(|link| scene.position(chain[link])), [Some(DVec3::X * 16.0), None]);
    scene[chain[0]].parent = Some(chain[1]);
    assert_eq!(scene.position(chain[0]), None);
    scene.plan(Viewport::new(8, 8));
    scene.remove(chain[0]);
    assert_eq!(scene.position(chain[2]), None);
}

#[test]
fn a_sprite_is_removed_with_everything_that_hangs_on_it_and_nothing_else() {
    let mut scene = Scene::new();
    let hud = scene.add(Layer::new(LayerKind::Screen));
    let enemies = [(); 2].map(|()| {
        let enemy = scene.add(Sprite::default());
        let weapon = scene.add(Sprite::default().child_of(enemy));
        let (bar, label) = (scene.add(Sprite::default().on(hud)), scene.add(Text::new("Slime").on(hud)));
        (scene[bar].attach, scene[label].attach) = (Some(enemy), Some(bar));
        scene.add(Light::default().child_of(weapon));
        scene.add(Emitter::default().child_of(weapon));
        scene.add(Primitive::circle(DVec2::ZERO, 3, Color::WHITE).child_of(bar));
        enemy
    });
    (0..100).for_each(|_| scene.advance(0.1));
    assert!(scene.remove_with_children(enemies[0]).is_some() && scene.remove_with_children(enemies[0]).is_none());
    assert_eq!(
        [scene.iter::<Sprite>().count(), scene.iter::<Text>().count(), scene.iter::<Light>().count()],
        [3, 1, 1]
    );
    assert_eq!([scene.iter::<Emitter>().count(), scene.iter::<Primitive>().count()], [1, 1]);
    assert_eq!(scene.warnings(), []);
}
