use glam::{DVec2, DVec3, UVec2, dvec2};

use crate::projection::Rect;
use crate::scene::{Color, Emitter, Item, Layer, LayerKind, Light, Path, Primitive, Repeat, Scene, Sprite, Text, Wall};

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
        assert!(scene.lights_near(&areas, scene.pixel_grid()).map(|placed| placed.light).eq(expected));
        let touches = |wall: &&Wall| areas.iter().any(|area| area.overlaps(wall.bounds().grown(DVec2::ONE)));
        assert!(scene.walls_near(&areas).eq(walls.iter().map(|id| &scene[*id]).filter(touches)));
    }
}

/// How many items of a kind an advance visits, and how many a frame near the origin does.
fn visits<T: Item>(scene: &Scene) -> [usize; 2] {
    let areas = |_, reach: f64| vec![Rect::new(DVec2::splat(-reach), DVec2::splat(reach + 100.0))];
    [scene.awake::<T>().count(), scene.near::<T>(&areas).count()]
}

fn all_visits(scene: &Scene) -> [[usize; 2]; 6] {
    [visits::<Sprite>, visits::<Text>, visits::<Primitive>, visits::<Emitter>, visits::<Light>, visits::<Wall>]
        .map(|visits| visits(scene))
}

#[test]
fn no_kind_of_item_is_visited_while_it_is_left_alone_out_of_sight() {
    let mut scene = Scene::new();
    let layer = scene.add(Layer::new(LayerKind::Upright));
    let mut roots = Vec::new();
    for place in (0..300).map(|index| DVec2::splat(f64::from(index) * 1000.0)) {
        let root = scene.add(Sprite::default().at(place).on(layer));
        let child = scene.add(Sprite::default().at(DVec2::X).child_of(root));
        let patrol = Path::new([place.extend(0.0), place.extend(0.0) + DVec3::X * 50.0], 30.0, Repeat::Loop);
        scene.add(Sprite { path: Some(patrol.into()), ..Sprite::default() });
        for (parent, place) in [(None, place), (Some(child), DVec2::Y)] {
            scene.add(Text { parent, ..Text::new("label").at(place) });
            scene.add(Primitive { parent, ..Primitive::rect(UVec2::splat(9), Color::WHITE).at(place) });
            scene.add(Emitter { parent, velocity: DVec3::X * 20.0, ..Emitter::default().at(place) });
            scene.add(Light { parent, ..Light::default().at(place) });
        }
        scene.add(Wall::new([place, place + 20.0]));
        roots.push(root);
    }
    scene.advance(0.1);
    assert_eq!(all_visits(&scene), [[0, 3], [0, 2], [0, 2], [0, 2], [0, 2], [0, 1]]);

    // Moving a root into sight wakes its family and nothing else, and the family then rests where it is.
    scene[roots[200]].position = DVec3::ZERO;
    assert_eq!(all_visits(&scene), [[2, 5], [1, 3], [1, 3], [1, 3], [1, 3], [0, 1]]);
    (0..64).for_each(|_| scene.advance(0.1));
    assert_eq!(all_visits(&scene), [[0, 5], [0, 3], [0, 3], [0, 3], [0, 3], [0, 1]]);

    scene.remove_with_children(roots[200]);
    assert_eq!(all_visits(&scene), [[0, 3], [0, 2], [0, 2], [0, 2], [0, 2], [0, 1]]);
}
