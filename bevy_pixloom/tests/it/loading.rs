//! Scene files as assets: loading, reloading and mistakes.

use bevy::asset::LoadState;
use bevy::prelude::*;
use bevy_pixloom::pixloom::glam::dvec3;
use bevy_pixloom::pixloom::{Light, Sprite, Viewport};
use bevy_pixloom::prelude::*;

use crate::support::{Game, png};

fn pair(x: u32) -> String {
    let sprite = |name| format!("[[sprite]]\nname = '{name}'\nposition = [{x}, 0]\nsize = [2, 2]\n");
    format!("[camera]\nfollow = ['moved']\ndamping = 1\n{}{}", sprite("moved"), sprite("left"))
}

/// Waits for the load to fail, and gives what Bevy logs.
fn failure(game: &mut Game, root: Entity) -> String {
    let state =
        |game: &Game| game.world().resource::<AssetServer>().load_state(game.get::<PixloomSceneRoot>(root).id());
    game.until("the load fails", |game| state(game).is_failed());
    let LoadState::Failed(error) = state(game) else { unreachable!() };
    error.to_string()
}

#[test]
fn a_reload_keeps_the_clock_and_the_entities_and_takes_the_edits() {
    let mut game = Game::without_gpu();
    let root = game.play(&pair(10));
    let [moved, left] = ["moved", "left"].map(|name| game.spawn(PixloomSprite::bound_to(name)));
    let light = game.spawn((PixloomLight::default(), Transform::from_xyz(7.0, 0.0, 0.0)));
    game.pass(125);
    game.edit::<Transform>(moved).translation.x = 500.0;
    game.pass(125);

    let old = game.id::<Sprite>(left);
    game.save("scene.toml", pair(30));
    game.until("the scene reloads", |game| game.id(left) != old);
    let scene = game.scene(root);
    assert_eq!((scene.time(), scene.count::<Sprite>(), scene.count::<Light>()), (0.25, 2, 1));
    assert_eq!([moved, left].map(|it| game.item::<Sprite>(root, it).position.x), [500.0, 30.0]);
    assert_eq!(game.item::<Light>(root, light).position, dvec3(7.0, 0.0, 0.0));
    let shown = scene.plan(Viewport::new(320, 180)).locate(scene, game.id(moved));
    assert_eq!(shown, Some([160.0, 90.0].into()), "the camera is not on its target");
}

#[test]
fn a_mistake_is_given_with_its_line_and_the_last_good_scene_plays_on() {
    let mut game = Game::without_gpu();
    let root = game.play("[camera]\nzoom = 2");
    game.save("scene.toml", "[camera]\n\nzom = 3");
    let message = failure(&mut game, root);
    assert!(message.contains("scene.toml:3") && message.contains("`zoom`"), "{message}");
    game.pass(125);
    assert_eq!((game.scene(root).camera.zoom, game.scene(root).time()), (2.0, 0.125));

    game.save("scene.toml", "[camera]\nzoom = 3");
    game.until("the mended scene loads", |game| game.scene(root).camera.zoom == 3.0);
}

#[test]
fn a_scene_that_never_loaded_does_when_its_art_is_mended() {
    for art in [None, Some("not a picture")] {
        let mut game = Game::without_gpu();
        game.put("levels/one.toml", "[[sprite]]\nimage = '../art/tree #1.png'");
        art.inspect(|art| game.put("art/tree #1.png", *art));
        let root = game.spawn(game.root("levels/one.toml"));
        assert!(failure(&mut game, root).contains("tree #1.png"));
        // The watch starts some time after the failure, so the file is saved until it is noticed.
        game.until("the scene loads", |game| {
            game.save("art/tree #1.png", png(2, 2, [255; 4]));
            game.world().get::<PixloomScene>(root).is_some()
        });
    }
}

#[test]
fn a_scene_cannot_read_outside_the_asset_folder() {
    let mut game = Game::without_gpu();
    game.put("scene.toml", "[[sprite]]\nimage = '../outside.png'");
    let root = game.spawn(game.root("scene.toml"));
    let message = failure(&mut game, root);
    assert!(message.contains("outside the asset folder"), "{message}");
}

#[test]
fn another_handle_starts_another_level_and_the_first_starts_afresh() {
    let mut game = Game::without_gpu();
    let root = game.play(&pair(10));
    let first = game.get::<PixloomSceneRoot>(root).clone();
    let left = game.spawn(PixloomSprite::bound_to("left"));
    game.pass(125);

    game.put("two.toml", pair(20));
    *game.edit(root) = game.root("two.toml");
    game.until("the level changes", |game| game.get::<Transform>(left).translation.x == 20.0);
    assert_eq!(game.scene(root).time(), 0.0);

    // Copies of one file share their handles, which must not make the restart lose the bound sprite.
    *game.edit(root) = first;
    game.update();
    game.world_mut().entity_mut(root).remove::<PixloomScene>();
    game.update();
    assert_eq!((game.scene(root).count::<Sprite>(), game.item::<Sprite>(root, left).position.x), (2, 10.0));
}

#[test]
fn the_example_has_its_scene() {
    let mut loader = bevy_pixloom::pixloom::Loader::new();
    let scene = loader.scene("assets/hill.toml").unwrap();
    assert_eq!(loader.warnings(), []);
    assert!(scene.find::<Sprite>("ana").is_some());
}
