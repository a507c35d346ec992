//! Water, silhouettes and roofs: how a hero stays in sight.

use pixloom::glam::{DVec3, dvec3};
use pixloom::{Sprite, Viewport};

use super::world::World;
use super::{GREEN, UP, count, eyes, flat_color, flat_keys, yard};
use crate::eye::{Eye, certain};
use crate::support::{assert_pixels, draw, draw_frame, noise, pixel_at, typed};

const RED: [u8; 4] = [255, 0, 0, 255];

#[test]
fn a_hero_wades_in_water_and_one_on_the_bank_stays_dry() {
    let text = "block = [
            { layer = 'up', position = [-40, -20], size = [80, 30, 5], color = '#0000ff80' },
            { layer = 'up', position = [-30, -10], size = [8, 8, 9], color = '#f00' },
        ]
        sprite = [{ layer = 'up', size = [6, 12], color = '#0f0' }, { layer = 'up', position = [20, 12], size = [6, 12], color = '#0f0' }]";
    let picture = draw(&yard(Eye::NORTH, text), 96, 72);
    let column = |x: u32, rows: std::ops::Range<u32>| rows.map(|y| picture[(x, y)].0).collect::<Vec<_>>();
    assert_eq!(column(48, 24..36), [vec![GREEN; 7], vec![[0, 127, 128, 255]; 5]].concat());
    assert_eq!(column(68, 36..48), [GREEN; 12]);
    assert_eq!(column(22, 25..34), [vec![RED; 4], vec![[127, 0, 128, 255]; 5]].concat(), "a post in the water");
}

#[test]
fn a_silhouette_shows_wherever_a_face_or_a_later_card_hides_its_sprite() {
    let (mut rng, mut shown) = (fastrand::Rng::with_seed(1), 0);
    for (eye, solids) in eyes(&mut rng, 3).into_iter().zip([5, 5, 5, 0, 5]) {
        let world = World::random(&mut rng, eye, solids, 14);
        let text = world
            .text(flat_keys, "")
            .replace("name = 'c1',", "silhouette = '#0f0',")
            .replace("name = 'c2',", "silhouette = '#0f0',");
        let picture = draw(&typed(&(text + UP), &noise(1, 1)), 96, 72);
        let color = |pixel| {
            let is_hidden = |card: usize| (card == 1 || card == 2) && world.card_at(pixel) != Some(card);
            if world.cards_at(pixel).iter().any(|(card, _)| is_hidden(*card)) {
                GREEN
            } else {
                flat_color(&world, pixel)
            }
        };
        assert_pixels(&picture, 0, &format!("{eye:?}"), |x, y| certain(x, y, 0.03, color));
        shown += count(&picture, GREEN);
    }
    assert!(shown > 100, "{shown}");
}

#[test]
fn a_solid_sprite_has_a_silhouette_too() {
    let cover = "block = [{ layer = 'up', position = [-30, 14], size = [28, 4, 30], color = '#000' }]";
    let card = "{ layer = 'up', position = [6, 12], size = [6, 14], color = '#000' }";
    for (form, eye) in
        [("pose = 'wall'", Eye::NORTH), ("footprint = [20, 8]", Eye::ISOMETRIC), ("pose = 'floor'", Eye::NORTH)]
    {
        let sprite =
            |more| format!("{{ layer = 'up', size = [20, 16], pivot = [10, 12], color = '#f00', {form}{more} }}");
        let alone = draw(&yard(eye, &format!("sprite = [{}]", sprite(", silhouette = '#0f0'"))), 96, 72);
        let [plain, seen] = ["", ", silhouette = '#0f0'"]
            .map(|more| draw(&yard(eye, &format!("{cover}\nsprite = [{}, {card}]", sprite(more))), 96, 72));
        assert_pixels(&seen, 0, form, |x, y| {
            let pixel = pixel_at(&plain, x, y)?;
            Some(if pixel_at(&alone, x, y)? == RED && pixel != RED { GREEN } else { pixel })
        });
        assert!(count(&alone, GREEN) == 0 && count(&seen, GREEN) > 30 && count(&seen, RED) > 30, "{form}");
    }
}

#[test]
fn what_a_hero_carries_gives_them_no_silhouette() {
    let text = "sprite = [{ name = 'a', layer = 'up', size = [8, 8], silhouette = '#0f0' }, { parent = 'a', size = [4, 4], color = '#f00' }]";
    let picture = draw(&yard(Eye::NORTH, text), 96, 72);
    assert_eq!((count(&picture, GREEN), count(&picture, RED)), (0, 16));
}

const HOUSE: &str = "sprite = [{ name = 'a', position = [500, 0] }, { name = 'b', position = [0, 24] }]
    block = [
        { layer = 'up', position = [-16, -16, 14], size = [16, 32, 8], slope = 'east', color = '#f00', cutaway = true },
        { layer = 'up', position = [0, -16, 14], size = [16, 32, 8], slope = 'west', color = '#f00', cutaway = true },
        { layer = 'up', position = [20, -16, 14], size = [8, 8, 2], color = '#0f0', cutaway = true },
    ]";

#[test]
fn a_roof_dissolves_whole_as_its_target_enters_and_never_for_a_passer_by() {
    let mut scene = yard(Eye::NORTH, HOUSE);
    let hero = scene.find::<Sprite>("a").unwrap();
    scene.camera.follow = vec![hero];
    scene.camera.bounds = Some(pixloom::projection::Rect::new([-48.0, -48.0].into(), [48.0, 24.0].into()));
    let mut roof_with = |position: DVec3| {
        scene[hero].position = position;
        let picture = draw(&scene, 96, 72);
        assert!(count(&picture, GREEN) > 0, "a roof that does not touch it stays");
        count(&picture, RED)
    };
    let whole = roof_with(dvec3(-8.0, 22.0, 0.0));
    assert_eq!(roof_with(dvec3(-8.0, 16.01, 0.0)), whole);
    let entering = [15.0, 14.0, 13.0, 8.0].map(|y| roof_with(dvec3(-8.0, y, 0.0)));
    assert!(whole > entering[0] && entering.is_sorted_by(|a, b| a > b) && entering[3] == 0, "{whole} {entering:?}");
    assert_eq!(roof_with(dvec3(0.0, 0.0, 0.0)), 0, "under the ridge, where the halves meet");
    assert!(roof_with(dvec3(-1.0, 0.0, 22.0)) > whole / 2, "on top of it");
}

#[test]
fn a_roof_is_cut_away_only_in_its_own_targets_view_and_keeps_its_shadow() {
    let mut scene =
        yard(Eye::NORTH, &format!("{HOUSE}\nsplit.mode = 'fixed'\nshadow = {{ color = '#00f', direction = [0, 0] }}"));
    let [inside, outside] = ["a", "b"].map(|name| scene.find::<Sprite>(name).unwrap());
    (scene[inside].position, scene.camera.follow) = (DVec3::ZERO, vec![inside, outside]);
    let picture = draw_frame(&scene.plan(Viewport::new(96, 72)));
    let red_in = |columns: std::ops::Range<u32>| {
        picture.enumerate_pixels().any(|(x, _, pixel)| columns.contains(&x) && pixel.0 == RED)
    };
    assert_eq!((red_in(0..48), red_in(48..96)), (false, true));
    assert_eq!(picture[(24, 36)].0, [0, 0, 255, 255]);
}
