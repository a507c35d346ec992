//! The sun, lamps, fog and mirror images, on and from solids.

use pixloom::glam::{DVec2, DVec3, dvec2, dvec3};

use super::world::{BACKGROUND, World};
use super::{UP, eyes, flat_color, flat_keys, yard};
use crate::eye::{Eye, certain};
use crate::support::{assert_pixels, draw, level, light, noise, typed};

/// The world point and the normal of the face or the ground under a pixel.
fn surface(world: &World, pixel: DVec2) -> (DVec3, DVec3) {
    world.face_at(pixel).map_or((world.eye.ground(pixel).extend(0.0), DVec3::Z), |hit| (hit.point, hit.normal))
}

#[test]
fn the_suns_shadows_match_a_ray_cast_with_no_specks() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (index, eye) in eyes(&mut rng, 5).into_iter().enumerate() {
        let world = World::random(&mut rng, Eye { perspective: index == 6, ..eye }, 6, 0);
        let direction = DVec2::from_angle(7.0 * rng.f64()) * (0.2 + rng.f64());
        let text =
            format!("{}{UP}shadow = {{ direction = {direction}, color = '#00000080' }}", world.text(flat_keys, ""));
        let color = |pixel| {
            let ((point, normal), to_sun) = (surface(&world, pixel), (-direction).extend(1.0));
            let is_dark = normal.dot(to_sun) <= 0.0 || world.is_blocked(point + normal * 1e-3, to_sun, f64::MAX);
            let [red, green, blue, _] = flat_color(&world, pixel).map(|level| if is_dark { level / 2 } else { level });
            [red, green, blue, 255]
        };
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), 96, 72), 2, &text, |x, y| certain(x, y, 0.15, color));
    }
}

#[test]
fn a_lamps_light_and_shadows_match_a_ray_cast() {
    let mut rng = fastrand::Rng::with_seed(2);
    for eye in eyes(&mut rng, 4) {
        let world = World::random(&mut rng, eye, 6, 0);
        // On the grid, and over every block or beside them all.
        let lamp = if rng.bool() {
            dvec3(0.0, 0.0, 27.0)
        } else {
            eye.ground(eye.shown(dvec3(10.0, 48.0, 0.0)).0).extend(4.0)
        };
        let text = format!(
            "{}{UP}lighting.ambient = '#404040'\nlight = [{{ position = {lamp}, radius = 110 }}]",
            world.text(flat_keys, "")
        );
        let is_dark = |pixel| {
            let (point, normal) = surface(&world, pixel);
            (
                flat_color(&world, pixel),
                normal.dot(lamp - point) < -1e-9 || world.is_blocked(point + normal * 1e-3, lamp - point, 1.0),
            )
        };
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), 96, 72), 2, &text, |x, y| {
            let ((color, is_dark), (point, _)) =
                (certain(x, y, 0.15, is_dark)?, surface(&world, dvec2(x.into(), y.into()) + 0.5));
            let strength = if is_dark { 0.0 } else { (1.0 - (point.distance(lamp) / 110.0).min(1.0).powi(2)).powi(2) };
            let [red, green, blue, _] = color.map(|art| level((light(art) * (light(0x40) + strength)).min(1.0)));
            Some([red, green, blue, 255])
        });
    }
}

#[test]
fn a_card_and_a_solid_shade_each_other() {
    let text = "shadow = { direction = [0, 1], color = '#f00' }
        block = [{ layer = 'up', position = [-40, -20], size = [40, 40, 6] }, { layer = 'up', position = [10, -12], size = [30, 4, 10] }]
        sprite = [{ layer = 'up', position = [-20, 0, 6], size = [4, 9], color = '#0f0' }, { layer = 'up', position = [39, -4], size = [8, 12], color = '#0f0' }]";
    let picture = draw(&yard(Eye::NORTH, text), 96, 72);
    let is_dark = |x: i32, y: i32| picture[((48 + x) as u32, (36 + y) as u32)].0 == [255, 0, 0, 255];
    assert!(
        (-6..3).all(|y| is_dark(-20, y)) && !is_dark(-20, 3) && !is_dark(-23, -3),
        "the shadow starts at the card's feet"
    );
    // The second card is 4 behind a wall 10 high. Its right half is past the wall's end, but counts as over its pivot.
    assert!([35, 42].iter().all(|x| is_dark(*x, -4 - 6) && !is_dark(*x, -4 - 7)));
}

#[test]
fn a_deck_keeps_a_torch_from_what_is_under_it() {
    let text = "canvas.background = '#fff'\nlighting.ambient = '#000'\nlight = [{ position = [0, 0, 30], radius = 90 }]
        block = [{ layer = 'up', position = [-10, -10, 20], size = [20, 20, 2] }]
        sprite = [{ layer = 'up', position = [-4, 4], size = [4, 8] }, { layer = 'up', position = [4, -4, 22], size = [4, 8] }]";
    let picture = draw(&yard(Eye::NORTH, text), 96, 72);
    assert_eq!([picture[(44, 37)][0], picture[(48, 50)][0]], [0, 0], "the card and the ground beneath");
    assert!(picture[(52, 6)][0] > 200 && picture[(44, 20)][0] > 200 && picture[(90, 36)][0] > 100);
}

#[test]
fn fog_goes_by_a_faces_own_point() {
    let text = "fog = { color = '#f00', start = 20, end = 20.01 }\nblock = [{ layer = 'up', position = [-30, -30], size = [60, 60, 12] }]";
    assert_pixels(&draw(&yard(Eye::NORTH, text), 96, 72), 0, "a disc on the top", |x, y| {
        let is_far = certain(x, y, 0.1, |pixel| pixel.distance(dvec2(48.0, 24.0)) > 20.0)?;
        (18..78).contains(&x).then_some(if is_far { [255, 0, 0, 255] } else { [255; 4] })
    });
}

#[test]
fn water_mirrors_the_faces_that_a_ray_meets_on_its_way_back_up() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (index, eye) in eyes(&mut rng, 3).into_iter().enumerate() {
        let world = World::random(&mut rng, Eye { perspective: index == 4, pitch: eye.pitch.max(50.0), ..eye }, 5, 0);
        let water = "sprite = [{ layer = 'water', position = [-900, -900], size = [1800, 1800], color = '#5a7896' }]";
        let layers = "layer = [{ name = 'water', reflection = 1 }, { name = 'up', kind = 'upright' }]";
        let text = world.text(flat_keys, "").replace("sprite = []", water) + layers;
        let color = |pixel| {
            let ((start, step), flip) = (world.eye.ray(pixel), dvec3(1.0, 1.0, -1.0));
            let hit = world.face_at(pixel).or(world.cast(start * flip, step * flip));
            hit.map_or(BACKGROUND, |hit| {
                [30 * hit.solid as u8, if hit.normal.z.abs() > 1e-9 { 0xc0 } else { 0x40 }, 0, 255]
            })
        };
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), 96, 72), 1, &text, |x, y| certain(x, y, 0.1, color));
    }
}

#[test]
fn the_floor_inside_a_footprint_is_in_its_shadow() {
    let text = "shadow.color = '#f00'
        block = [{ layer = 'up', position = [-40, -30], size = [80, 60, 2] }]
        sprite = [{ layer = 'up', position = [0, 0, 2], size = [2, 2], footprint = [30, 20], height = 4 }]";
    assert_eq!(draw(&yard(Eye::NORTH, text), 96, 72).get_pixel(43, 38).0, [255, 0, 0, 255]);
}

#[test]
fn a_card_that_has_faded_out_shades_no_face() {
    let picture = |keys: &str| {
        let text = format!(
            "shadow.direction = [1, -0.5]\nblock = [{{ layer = 'up', position = [-10, -20], size = [40, 40, 1] }}]
            sprite = [{{ layer = 'up', size = [12, 30], position = [-25, 10], {keys} }}]"
        );
        draw(&yard(Eye::NORTH, &text), 96, 72)
    };
    assert_ne!(picture("opacity = 1")[(45, 36)], picture("visible = false")[(45, 36)]);
    assert!(picture("opacity = 0") == picture("visible = false"));
}

#[test]
fn no_solid_of_the_family_that_carries_a_lamp_blocks_it() {
    let picture = |shadow: bool| {
        let text = format!(
            "sprite = [
                {{ name = 'root', layer = 'up' }},
                {{ name = 'cart', parent = 'root', size = [8, 12], footprint = [8, 8], shadow = {shadow} }},
            ]
            block = [{{ parent = 'cart', position = [8, -4], size = [4, 8, 12], shadow = {shadow} }}]
            light = [{{ parent = 'cart', position = [0, 0, 4] }}]"
        );
        let picture = draw(&yard(Eye::NORTH, &text), 96, 72);
        [(30, 36), (70, 36), (48, 50)].map(|at| picture[at])
    };
    assert_eq!(picture(true), picture(false));
}

#[test]
fn what_is_below_the_ground_has_no_shadow_or_mirror_image_on_it() {
    for eye in [Eye::NORTH, Eye::ISOMETRIC] {
        let picture = |z: i32| {
            let text = format!(
                "{}shadow = {{}}\nlayer = [{{ name = 'water', reflection = 0.6 }}, {{ name = 'up', kind = 'upright' }}]
                sprite = [{{ layer = 'water', size = [200, 200], pivot = 'center', color = '#048' }}]
                block = [{{ layer = 'up', position = [0, 0, {z}], size = [10, 10, {}], color = '#f00' }}]",
                eye.keys(),
                4 - z
            );
            draw(&typed(&text, &noise(1, 1)), 96, 72)
        };
        let (sunk, standing) = (picture(-20), picture(0));
        // The piling itself is drawn whole, down from the middle of the picture.
        assert_pixels(&sunk, 0, "sunk", |x, y| (y < 36 || x < 36).then(|| standing[(x as u32, y as u32)].0));
    }
}
