use glam::{DVec2, dvec2};

use crate::projection::Rect;
use crate::scene::{Color, Light, Scene, Sprite, Text, Wall};

fn point(rng: &mut fastrand::Rng) -> DVec2 {
    dvec2(rng.f64() - 0.5, rng.f64() - 0.5) * 20_000.0
}

/// From 1 to 8192, so that every few are in another size class.
fn size(rng: &mut fastrand::Rng) -> f64 {
    (rng.f64() * 13.0).exp2()
}

#[test]
fn the_indexes_find_what_looking_at_every_light_and_wall_finds() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut scene = Scene::new();
    let (mut lights, mut walls) = (Vec::new(), Vec::new());
    for _ in 0..600 {
        let (light, corner) = (Light::new(Color::WHITE, size(&mut rng) as f32).at(point(&mut rng)), point(&mut rng));
        let wall = Wall::new([corner, corner + dvec2(size(&mut rng), -size(&mut rng))]);
        let index = rng.usize(..lights.len() * 2 + 1);
        match lights.get(index).zip(walls.get(index)) {
            Some((&old_light, &old_wall)) if rng.bool() => (scene[old_light], scene[old_wall]) = (light, wall),
            Some(_) => _ = (scene.remove(lights.remove(index)), scene.remove(walls.remove(index))),
            None => {
                lights.push(scene.add(light));
                walls.push(scene.add(wall));
            }
        }
        scene.advance(0.1);

        let areas = [(); 2].map(|()| point(&mut rng)).map(|corner| Rect::new(corner, corner + 2000.0));
        let reaches = |light: &Light| {
            let center = light.position.truncate();
            areas.iter().any(|area| center.distance(center.clamp(area.min, area.max)) <= light.radius.into())
        };
        let expected = lights.iter().map(|id| &scene[*id]).filter(|light| reaches(light));
        assert!(scene.lights_near(&areas).map(|placed| placed.light).eq(expected));
        let touches = |wall: &&Wall| areas.iter().any(|area| area.overlaps(wall.bounds().grown(DVec2::ONE)));
        assert!(scene.walls_near(&areas).eq(walls.iter().map(|id| &scene[*id]).filter(touches)));
    }
}

#[test]
fn a_search_skips_what_is_still_and_far_away_but_never_a_child() {
    let mut scene = Scene::new();
    let near = scene.add(Sprite::default());
    for far in (1..1000).map(|index| DVec2::splat(f64::from(index) * 500.0)) {
        scene.add(Light::default().at(far));
        scene.add(Text::new("far").at(far));
        scene.add(Sprite::default().at(far));
    }
    let child = scene.add(Sprite::default().at(DVec2::splat(9000.0)).child_of(near));
    assert_eq!(scene.items.light_index.awake(), []);
    scene.advance(0.1);
    let areas = |_, reach: f64| vec![Rect::new(DVec2::splat(-reach), DVec2::splat(reach + 100.0))];
    assert!(scene.sprites_near(&areas).map(|(id, _)| id).eq([near, child]));
    assert_eq!(scene.texts_near(&areas).count(), 0);
}
