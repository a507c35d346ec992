//! Walk a lit hill with WASD, turn the camera with Q and E, and click to go somewhere.

use bevy::prelude::*;
use bevy_pixloom::pixloom;
use bevy_pixloom::prelude::*;

/// Art pixels a second.
const SPEED: f32 = 60.0;
const SUMMIT: Vec3 = Vec3::new(144.0, -128.0, 32.0);

fn main() -> AppExit {
    App::new()
        .add_plugins((DefaultPlugins, PixloomPlugin))
        .add_systems(Startup, setup)
        .add_systems(Update, ((point, walk).chain(), turn_camera, fly))
        .run()
}

#[derive(Component, Default)]
struct Hero {
    goal: Option<Vec2>,
}

/// The square under the cursor.
#[derive(Component)]
struct Marker;

#[derive(Component)]
struct Firefly {
    phase: f32,
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((PixloomCamera::default(), PixloomSceneRoot(assets.load("hill.toml"))));

    // The file has the hero. This entity takes her over, and gives her a lantern.
    commands.spawn((
        Hero::default(),
        PixloomSprite::bound_to("ana"),
        MovedByScene::default(),
        children![(PixloomLight::new(Color::srgb(1.0, 0.9, 0.7), 70.0), Transform::from_xyz(0.0, 0.0, 34.0))],
    ));

    let flames = PixloomLight::new(Color::srgb(1.0, 0.6, 0.3), 130.0).with(|light| light.flicker = 0.15);
    commands.spawn((
        PixloomSprite::new("campfire").on("world").playing("burn").with(|fire| fire.shadow = false),
        Transform::from_translation(SUMMIT),
        children![(flames, Transform::from_xyz(0.0, 0.0, 26.0))],
    ));

    let firefly = pixloom::Sprite { glow: 1.0, ..pixloom::Sprite::solid([1, 1], pixloom::Color::rgb(220, 255, 120)) };
    for index in 0..24 {
        commands.spawn((Firefly { phase: index as f32 }, PixloomSprite::from(firefly.clone().unlit()).on("world")));
    }

    // A translucent block stops nobody.
    let marker = PixloomBlock::new(Vec3::new(16.0, 16.0, 0.5)).on("world");
    commands.spawn((Marker, marker.with(|it| (it.opacity, it.pickable, it.shadow) = (0.4, false, false))));

    commands.spawn((
        Text::new("WASD: walk   Q, E: turn   Click: go there"),
        Node { position_type: PositionType::Absolute, left: px(16), top: px(12), ..default() },
    ));
}

fn point(
    picker: PixloomPicker,
    mouse: Res<ButtonInput<MouseButton>>,
    mut hero: Single<&mut Hero>,
    marker: Single<(&mut Transform, &mut Visibility), With<Marker>>,
) {
    let (mut transform, mut visibility) = marker.into_inner();
    let Some((cell, surface)) = picker.cursor().and_then(|pick| pick.cell.zip(pick.surface)) else {
        *visibility = Visibility::Hidden;
        return;
    };
    *visibility = Visibility::Inherited;
    // Cells are 16 pixels wide and count southwards. Terraces are 8 high.
    transform.translation =
        Vec3::new(cell.x as f32 * 16.0, cell.y as f32 * -16.0, (surface.z / 8.0 - 0.01).ceil() * 8.0);
    if mouse.pressed(MouseButton::Left) || mouse.just_pressed(MouseButton::Left) {
        hero.goal = Some(transform.translation.xy() + Vec2::new(8.0, -8.0));
    }
}

fn walk(
    time: Res<Time>,
    keys: Res<ButtonInput<KeyCode>>,
    mut scene: Single<&mut PixloomScene>,
    hero: Single<(&mut Hero, &Transform, &PixloomId<pixloom::Sprite>)>,
) {
    let (mut hero, transform, id) = hero.into_inner();
    let axis = |less, more| f64::from(keys.pressed(more)) - f64::from(keys.pressed(less));
    let on_screen = [axis(KeyCode::KeyA, KeyCode::KeyD), axis(KeyCode::KeyW, KeyCode::KeyS)];

    hero.goal = hero.goal.filter(|goal| on_screen == [0.0; 2] && goal.distance(transform.translation.xy()) > 0.5);
    if let Some(goal) = hero.goal {
        let step = (goal - transform.translation.xy()).clamp_length_max(SPEED * time.delta_secs());
        scene.slide(**id, to_pixloom(step.extend(0.0)).truncate());
    } else {
        scene.steer(**id, on_screen, time.delta_secs_f64());
    }
}

fn turn_camera(keys: Res<ButtonInput<KeyCode>>, mut scene: Single<&mut PixloomScene>) {
    for (key, degrees) in [(KeyCode::KeyQ, -90.0), (KeyCode::KeyE, 90.0)] {
        if keys.just_pressed(key) {
            scene.turn_camera(degrees, 0.5);
        }
    }
}

fn fly(time: Res<Time>, mut fireflies: Query<(&Firefly, &mut Transform)>) {
    for (Firefly { phase }, mut transform) in &mut fireflies {
        let angle = phase + 0.2 * time.elapsed_secs();
        let around = Vec2::from_angle(angle) * (30.0 + 4.0 * phase);
        transform.translation = SUMMIT + around.extend(12.0 + 6.0 * (5.0 * angle).sin());
    }
}
