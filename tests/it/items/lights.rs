//! A light's place, heading and strength at a moment.

use pixloom::glam::{Vec2, dvec2, dvec3};
use pixloom::*;

#[test]
fn a_carried_light_takes_on_only_place_heading_and_visibility() {
    let mut scene = Scene::new();
    let layer = scene.add(Layer::new(LayerKind::Upright));
    scene[layer].offset = dvec2(100.0, 0.0);
    let hero = scene.add(Sprite::default().at(dvec2(10.0, 20.0)).on(layer));
    let torch = scene.add(Light::default().child_of(hero));
    (scene[torch].position, scene[torch].direction) = (dvec3(6.0, 1.0, 12.0), 30.0);
    (scene[hero].flip_x, scene[hero].scale, scene[hero].opacity) = (true, Vec2::splat(2.0), 0.0);

    let placed = scene.placed_light(torch).unwrap();
    assert_eq!((placed.position, placed.radius, placed.intensity), (dvec3(98.0, 22.0, 24.0), 64.0, 1.0));
    assert!((placed.direction - 150.0).abs() < 1e-4);
    scene[hero].visible = false;
    assert_eq!(scene.placed_light(torch), None);
}

#[test]
fn flicker_is_smooth_within_its_share_and_depends_on_the_light_and_the_time_alone() {
    let series = || {
        let mut scene = Scene::new();
        let mut light = Light::default();
        (light.intensity, light.flicker) = (2.0, 0.25);
        let lights = [(); 2].map(|()| scene.add(light.clone()));
        let at = |tick| {
            scene.set_time(f64::from(tick) / 120.0);
            lights.map(|light| scene.placed_light(light).unwrap().intensity)
        };
        (0..2400).map(at).collect::<Vec<_>>()
    };
    let samples = series();
    assert_eq!(samples, series());
    assert!(samples.iter().flatten().all(|intensity| (1.5..=2.5).contains(intensity)));
    assert!(samples.iter().any(|[first, _]| *first < 1.7) && samples.iter().any(|[first, _]| *first > 2.3));
    assert!(samples.windows(2).all(|pair| (pair[0][0] - pair[1][0]).abs() < 0.12));
    assert!(samples.iter().filter(|[first, second]| (first - second).abs() > 0.05).count() > 1600);
}
