//! What a game writes at the call site.

use pixloom::glam::{DVec3, IVec2, Vec2};
use pixloom::*;

#[test]
fn points_and_numbers_of_any_type_need_no_cast() {
    const WINDOW: Viewport = Viewport::new(320, 180);
    let mut scene = Scene::new();
    let hero =
        scene.add(Sprite::solid([8, 16], Color::WHITE).at(Vec2::new(10.0, 20.0)).raised(2_i32).with_opacity(0.5));
    scene[hero].step(IVec2::X);
    scene[hero].set_rotation(90.0_f64);
    assert_eq!(
        (scene[hero].position, scene[hero].rotation, scene[hero].opacity),
        (DVec3::new(11.0, 20.0, 2.0), 90.0, 0.5)
    );
    scene[hero].move_to([30.0, 40.0]);
    assert_eq!(scene.plan(WINDOW).locate(&scene, hero), Some([30.0, 38.0].into()));
}

#[test]
fn a_warning_gives_the_handle_of_its_item() {
    let mut scene = Scene::new();
    let lamp = scene.add(Light { radius: 0.0, ..Light::default() });
    let [warning] = &scene.warnings()[..] else { panic!("{:?}", scene.warnings()) };
    assert_eq!((warning.id::<Light>(), warning.id::<Sprite>()), (Some(lamp), None));
}
