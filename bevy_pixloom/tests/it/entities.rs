//! How entities drive the items of a scene.

use std::f32::consts::{FRAC_PI_2, PI};

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use bevy_pixloom::pixloom::glam::{DVec3, dvec3};
use bevy_pixloom::pixloom::{self, Block, Light, Scene, Sprite, Text};
use bevy_pixloom::prelude::*;

use crate::support::{Game, png};

const SCENE: &str = "
[image.hero]
file = 'hero.png'
frame_size = [4, 4]
clips.idle = { frames = [0, 1], fps = 10 }
clips.run = { frames = [2], fps = 10 }
clips.die = { frames = [3], fps = 10 }
[[layer]]
name = 'world'
kind = 'upright'
[[block]]
name = 'step'
layer = 'world'
position = [100, 0]
size = [50, 50, 3]
[[sprite]]
name = 'ana'
image = 'hero'
layer = 'world'
position = [90, 20]
rotation = 30
scale = [-2, 2]
grounded = true
[[text]]
name = 'score'
text = 'none'
visible = false
";

fn game() -> (Game, Entity) {
    let mut game = Game::without_gpu();
    game.put("hero.png", png(16, 4, [255; 4]));
    let root = game.play(SCENE);
    (game, root)
}

#[test]
fn every_kind_follows_its_parent_and_goes_with_it() {
    let (mut game, root) = game();
    let parent = game.spawn((Transform::from_xyz(10.0, -20.0, 0.0), Visibility::default()));
    let child = game.spawn((
        (ChildOf(parent), Transform::from_xyz(1.0, 2.0, 3.0)),
        (PixloomSprite::new("hero").on("world"), PixloomLight::new(Color::srgb_u8(1, 2, 3), 50.0)),
        (PixloomBlock::new(Vec3::new(4.0, 5.0, 6.0)).on("world"), PixloomText::new("hello")),
    ));
    let states = |game: &mut Game| {
        game.update();
        let (sprite, light) = (game.item::<Sprite>(root, child), game.item::<Light>(root, child));
        let (block, text) = (game.item::<Block>(root, child), game.item::<Text>(root, child));
        [
            (sprite.position, sprite.rotation, sprite.visible),
            (light.position, light.direction, light.visible),
            (block.position, block.rotation, block.visible),
            (text.position, text.rotation, text.visible),
        ]
        .map(|(position, rotation, visible)| ((position * 1000.0).round() / 1000.0, rotation, visible))
    };
    assert_eq!(states(&mut game), [(dvec3(11.0, 18.0, 3.0), 0.0, true); 4]);
    let sprite = game.item::<Sprite>(root, child);
    assert_eq!((sprite.image, sprite.layer), (game.scene(root).find("hero"), game.scene(root).find("world")));
    assert_eq!(game.item::<Light>(root, child).color, pixloom::Color::rgb(1, 2, 3));

    game.edit::<Transform>(parent).rotate_z(FRAC_PI_2);
    game.edit::<Transform>(child).scale = Vec3::splat(2.0);
    assert_eq!(states(&mut game), [(dvec3(8.0, 19.0, 3.0), -90.0, true); 4]);
    assert_eq!(game.item::<Block>(root, child).size, dvec3(8.0, 10.0, 12.0));
    assert_eq!(game.item::<Sprite>(root, child).scale.to_array(), [2.0, 2.0]);

    *game.edit::<Visibility>(parent) = Visibility::Hidden;
    game.edit::<PixloomText>(child).text = "goodbye".into();
    assert_eq!(states(&mut game), [(dvec3(8.0, 19.0, 3.0), -90.0, false); 4]);
    assert_eq!(game.item::<Text>(root, child).text, "goodbye");

    let counts = |it: &Scene| [it.count::<Sprite>(), it.count::<Light>(), it.count::<Block>(), it.count::<Text>()];
    assert_eq!(counts(game.scene(root)), [2, 1, 2, 2]);
    game.world_mut().entity_mut(child).remove::<PixloomLight>();
    assert_eq!(counts(game.scene(root)), [2, 0, 2, 2]);
    game.world_mut().despawn(parent);
    assert_eq!(counts(game.scene(root)), [1, 0, 1, 1]);
}

#[test]
fn mirrors_half_turns_and_no_size_keep_their_meaning() {
    let (mut game, root) = game();
    let entity = game.spawn((PixloomSprite::default(), PixloomLight::default()));
    for (turn, scale, (rotation, shown, direction)) in [
        (0.0, [-1.0, 1.0], (0.0, [-1.0, 1.0], 180.0)),
        (0.0, [1.0, -3.0], (0.0, [1.0, -3.0], 0.0)),
        (0.0, [-1.0, -1.0], (180.0, [1.0, 1.0], 180.0)),
        (PI, [1.0, 1.0], (180.0, [1.0, 1.0], 180.0)),
        (FRAC_PI_2, [-2.0, 1.0], (270.0, [-2.0, 1.0], 90.0)),
        (FRAC_PI_2, [0.0, 0.0], (0.0, [0.0, 0.0], 0.0)),
    ] {
        *game.edit(entity) =
            Transform::from_rotation(Quat::from_rotation_z(turn)).with_scale(Vec2::from(scale).extend(1.0));
        game.update();
        let (sprite, light) = (game.item::<Sprite>(root, entity), game.item::<Light>(root, entity));
        let found = (sprite.rotation.rem_euclid(360.0), sprite.scale.to_array(), light.direction.rem_euclid(360.0));
        assert_eq!(found, (rotation, shown, direction), "{turn} {scale:?}");
    }
}

#[test]
fn a_resting_entity_is_not_copied() {
    let (mut game, root) = game();
    let [resting, moving] = [(); 2].map(|()| game.spawn(PixloomSprite::new("hero")));
    game.update();
    let id = game.id::<Sprite>(resting);
    game.edit::<PixloomScene>(root)[id].position = DVec3::ONE;
    for _ in 0..3 {
        game.edit::<Transform>(moving).translation.x += 1.0;
        game.update();
    }
    assert_eq!([resting, moving].map(|it| game.item::<Sprite>(root, it).position), [DVec3::ONE, DVec3::X * 3.0]);
}

#[test]
fn a_clip_plays_on_through_other_changes() {
    let (mut game, root) = game();
    let hero = game.spawn(PixloomSprite::new("hero").playing("idle"));
    let frame_after = |game: &mut Game, change: fn(&mut PixloomSprite)| {
        change(&mut game.edit(hero));
        game.update();
        game.scene(root).frame(game.id(hero)).unwrap()
    };
    game.pass(150);
    assert_eq!(frame_after(&mut game, |hero| hero.flip_x = true), 1);
    assert!(game.item::<Sprite>(root, hero).flip_x);
    assert_eq!(frame_after(&mut game, |hero| hero.clip = Some("run".into())), 2);
    assert_eq!(frame_after(&mut game, |hero| hero.clip = None), 0);

    let id = game.id(hero);
    game.edit::<PixloomScene>(root).play_and_hold(id, "die").unwrap();
    assert_eq!(frame_after(&mut game, |hero| hero.opacity = 0.5), 3);
}

#[test]
fn a_bound_entity_starts_as_the_file_says_and_then_drives_its_item() {
    let (mut game, root) = game();
    let ana = game.spawn(PixloomSprite::bound_to("ana"));
    let score = game.spawn(PixloomText::bound_to("score"));
    let step = game.spawn((PixloomBlock::bound_to("step"), Transform::from_xyz(1.0, -2.0, 0.0)));
    let nobody = game.spawn(PixloomSprite::bound_to("nobody"));
    let before = game.scene(root)[game.scene(root).find::<Sprite>("ana").unwrap()].clone();
    game.update();

    assert_eq!(*game.item::<Sprite>(root, ana), before);
    assert_eq!(game.get::<Transform>(ana).translation, Vec3::new(90.0, -20.0, 0.0));
    assert_eq!((*game.get::<Visibility>(score), &*game.get::<PixloomText>(score).text), (Visibility::Hidden, "none"));
    assert_eq!(game.item::<Block>(root, step).position, dvec3(1.0, 2.0, 0.0));
    assert!(game.world().get::<PixloomId<Sprite>>(nobody).is_none());

    *game.edit(score) = Visibility::Visible;
    game.world_mut().despawn(ana);
    game.update();
    assert!(game.item::<Text>(root, score).visible);
    assert_eq!(game.scene(root).count::<Sprite>(), 0);
}

#[test]
fn a_transform_follows_a_sprite_that_the_scene_moves() {
    let (mut game, root) = game();
    let ana = game.spawn((PixloomSprite::bound_to("ana"), MovedByScene::default()));
    let lantern = game.spawn((PixloomLight::default(), ChildOf(ana), Transform::from_xyz(0.0, 0.0, 10.0)));
    game.update();
    let id = game.id(ana);

    game.edit::<PixloomScene>(root).slide(id, [20.1, 0.0]);
    game.edit::<PixloomSprite>(ana).opacity = 0.5;
    let walked = game.scene(root)[id].position;
    game.update();
    assert_eq!(game.get::<Transform>(ana).translation, Vec3::new(110.1, -20.0, 3.0));
    assert_eq!(game.item::<Light>(root, lantern).position.as_vec3().to_array(), [110.1, 20.0, 13.0]);
    assert_eq!((game.scene(root)[id].position, game.scene(root)[id].direction), (walked, 0.0));

    game.edit::<Transform>(ana).translation = Vec3::new(5.0, -5.0, 0.0);
    game.update();
    assert_eq!(game.scene(root)[id].position, dvec3(5.0, 5.0, 0.0));
}

#[test]
fn an_entity_is_in_the_first_scene_unless_it_names_another() {
    let (mut game, first) = game();
    let second = game.spawn(PixloomScene::from(Scene::new()));
    let light = game.spawn(PixloomLight::default());
    let counts = |game: &mut Game| {
        game.update();
        [first, second].map(|root| game.scene(root).count::<Light>())
    };
    assert_eq!(counts(&mut game), [1, 0]);
    game.world_mut().entity_mut(light).insert(InScene(second));
    assert_eq!(counts(&mut game), [0, 1]);
    game.world_mut().entity_mut(second).insert(PixloomScene::from(Scene::new()));
    assert_eq!(counts(&mut game), [0, 1]);
    game.world_mut().entity_mut(light).remove::<InScene>();
    assert_eq!(counts(&mut game), [1, 0]);

    game.world_mut().despawn(first);
    game.update();
    assert_eq!(game.scene(second).count::<Light>(), 1);
}

#[test]
fn a_disabled_entity_is_hidden() {
    let (mut game, root) = game();
    let sprite = game.spawn(PixloomSprite::new("hero"));
    game.update();
    game.world_mut().entity_mut(sprite).insert(Disabled);
    game.update();
    assert!(!game.item::<Sprite>(root, sprite).visible);
    game.world_mut().entity_mut(sprite).remove::<Disabled>();
    game.update();
    assert!(game.item::<Sprite>(root, sprite).visible);
}
