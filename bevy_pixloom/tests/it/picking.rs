//! From the cursor to an entity, a cell and a surface.

use bevy::camera::Viewport;
use bevy::ecs::system::RunSystemOnce;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowResolution};
use bevy_pixloom::pixloom;
use bevy_pixloom::prelude::*;

use crate::support::{Game, png};

const SCENE: &str = "
[canvas]
size = [64, 64]
[image.tiles]
file = 'tile.png'
[[layer]]
name = 'default'
kind = 'upright'
[[tilemap]]
image = 'tiles'
legend = { x = 0 }
rows = \"xxxx\\nxxxx\\nxxxx\"
heights = \"1111\\n1111\\n1111\"
";

#[test]
fn the_cursor_finds_the_entity_the_cell_and_the_surface_on_a_dense_screen() {
    let mut game = Game::without_gpu();
    game.put("tile.png", png(16, 16, [255; 4]));
    game.play(SCENE);
    let resolution = WindowResolution::new(228, 128).with_scale_factor_override(2.0);
    let window = game.spawn((Window { resolution, ..default() }, PrimaryWindow));
    let viewport = Viewport { physical_position: UVec2::new(100, 0), physical_size: UVec2::splat(128), ..default() };
    let camera = game.spawn((PixloomCamera::default(), Camera { viewport: Some(viewport), ..default() }));
    let card = PixloomSprite::from(pixloom::Sprite::solid([8, 8], pixloom::Color::WHITE));
    let sprite = game.spawn((card, Transform::from_xyz(40.0, -30.0, 8.0)));
    let block = game.spawn((PixloomBlock::new(Vec3::new(8.0, 8.0, 4.0)), Transform::from_xyz(4.0, -36.0, 8.0)));
    game.update();

    // An art pixel is one logical pixel, and the viewport starts 50 of those from the left.
    let mut pick = |cursor: Option<Vec2>| {
        game.edit::<Window>(window).set_cursor_position(cursor.map(|it| it + Vec2::X * 50.0));
        game.world_mut().run_system_once(|picker: PixloomPicker| picker.cursor()).unwrap()
    };
    let on_sprite = pick(Some(Vec2::new(40.5, 18.5))).unwrap();
    assert_eq!((on_sprite.camera, on_sprite.entity, on_sprite.cell), (camera, Some(sprite), Some(IVec2::new(2, 1))));
    assert!(on_sprite.surface.unwrap().abs_diff_eq(Vec3::new(40.5, -26.5, 8.0), 0.5), "{on_sprite:?}");
    assert!(on_sprite.ground.unwrap().abs_diff_eq(Vec3::new(40.5, -18.5, 0.0), 0.5), "{on_sprite:?}");

    let on_block = pick(Some(Vec2::new(8.0, 28.0))).unwrap();
    assert_eq!((on_block.entity, on_block.cell, on_block.surface.map(|it| it.z)), (Some(block), None, Some(12.0)));
    let on_nothing = pick(Some(Vec2::new(30.0, 60.0))).unwrap();
    assert_eq!((on_nothing.entity, on_nothing.surface), (None, None));
    assert_eq!([pick(Some(Vec2::new(-1.0, 20.0))), pick(None)], [None; 2]);
}
