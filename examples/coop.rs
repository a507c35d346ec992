//! Two players gather coins on a Tiled map: `cargo run --example coop`.
//!
//! Ana has W, A, S and D, and Bo the arrow keys. The screen splits when they walk apart. The scene
//! is built in code, and the map says where everything is.

mod common;

use std::collections::HashSet;

use common::Result;
use pixloom::glam::DVec2;
use pixloom::projection::Rect;
use pixloom::{
    Anchor, Color, Id, Layer, LayerKind, Loader, Map, MapLayer, Renderer, Scene, Shadow, Sprite, Target, Text,
    Viewport, Walk,
};
use winit::keyboard::KeyCode::{self, ArrowDown, ArrowLeft, ArrowRight, ArrowUp, KeyA, KeyD, KeyS, KeyW};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets");
const INK: Color = Color::rgb(0x2a, 0x1f, 0x3d);
/// World units a second.
const SPEED: f64 = 70.0;
/// How near a coin must be to be picked up.
const REACH: f64 = 10.0;
/// The corners of the ground that a player covers.
const FEET: [DVec2; 4] = [DVec2::new(-3.0, -3.0), DVec2::new(3.0, -3.0), DVec2::new(-3.0, 0.0), DVec2::new(3.0, 0.0)];

/// Where a player may stand.
struct Level {
    map: Id<Map>,
    bounds: Rect,
    walls: Vec<Rect>,
}

impl Level {
    fn has_room(&self, scene: &Scene, position: DVec2) -> bool {
        let is_solid = |point: DVec2| {
            let grids = scene[self.map].layers.iter().filter_map(MapLayer::tiles);
            let mut tiles = grids.filter_map(|grid| grid.kind(grid.cell_at(point)));
            tiles.any(|tile| tile.properties.get("solid").and_then(|solid| solid.as_bool()) == Some(true))
        };
        FEET.map(|corner| position + corner).into_iter().all(|point| {
            self.bounds.contains(point) && !is_solid(point) && !self.walls.iter().any(|wall| wall.contains(point))
        })
    }

    /// As much of a step as is free. Each axis is tried alone, so that players slide along walls.
    fn slide(&self, scene: &Scene, from: DVec2, step: DVec2) -> DVec2 {
        [step.with_y(0.0), step.with_x(0.0)]
            .into_iter()
            .fold(DVec2::ZERO, |gone, part| if self.has_room(scene, from + gone + part) { gone + part } else { gone })
    }
}

struct Player {
    name: &'static str,
    /// Up, left, down and right.
    keys: [KeyCode; 4],
    sprite: Id<Sprite>,
    score: u32,
    label: Id<Text>,
}

struct Game {
    scene: Scene,
    level: Level,
    players: Vec<Player>,
    coins: Vec<Id<Sprite>>,
    banner: Id<Text>,
}

impl Game {
    fn new() -> Result<Self> {
        let (mut scene, mut loader) = (Scene::new(), Loader::new());
        let map = loader.map(format!("{ASSETS}/meadow.tmx"))?;
        let objects = |class| map.objects().filter(move |object| object.class == class);
        let walls = objects("wall").map(|wall| wall.bounds()).collect();
        let bounds = Rect::new(DVec2::ZERO, (map.size() * map.cell_size()).as_dvec2());
        let level = Level { map: scene.add(map.clone()), bounds, walls };

        // One map feeds three layers, so that its water mirrors and its props sort with the players.
        let from_map = |kind, names: &[&str]| {
            let mut layer = Layer::new(kind);
            layer.map = Some(level.map);
            layer.include = Some(names.iter().map(|&name| name.into()).collect());
            layer
        };
        let water = scene.add(from_map(LayerKind::Ground, &["water"]));
        scene[water].reflection = 0.45;
        scene.add(from_map(LayerKind::Ground, &["ground", "details"]));
        let things = scene.add(from_map(LayerKind::Upright, &["props"]));
        let hud = scene.add(Layer::new(LayerKind::Screen));
        let label = |anchor: Anchor, x, y| {
            let mut text = Text::new("").on(hud).at(DVec2::new(x, y));
            (text.anchor, text.pivot, text.outline) = (anchor, Some(anchor.into()), Some(INK));
            text
        };

        let coin = scene.add(loader.image(format!("{ASSETS}/coin.json"))?);
        let coins: Vec<_> = objects("coin").map(|at| scene.add(Sprite::new(coin).on(things).at(at.position))).collect();
        for &coin in &coins {
            scene.play(coin, "spin");
        }

        let mut players = Vec::new();
        for (name, keys, label) in [
            ("Ana", [KeyW, KeyA, KeyS, KeyD], label(Anchor::TopLeft, 5.0, 3.0)),
            ("Bo", [ArrowUp, ArrowLeft, ArrowDown, ArrowRight], label(Anchor::TopRight, -5.0, 3.0)),
        ] {
            let key = name.to_lowercase();
            let spawn = objects("spawn").find(|spawn| spawn.name == key).ok_or("the map lacks a spawn point")?;
            let image = scene.add(loader.image(format!("{ASSETS}/{key}.json"))?);
            let sprite = scene.add(Sprite::new(image).on(things).at(spawn.position));
            scene[sprite].walk = Some(Box::new(Walk::new("walk-up", "walk-down", "walk-left", "walk-right")));
            scene.play(sprite, "idle");
            players.push(Player { name, keys, sprite, score: 0, label: scene.add(label) });
        }
        let banner = scene.add(label(Anchor::Bottom, 0.0, -3.0));

        scene.camera.follow = players.iter().map(|player| player.sprite).collect();
        scene.camera.damping = DVec2::splat(0.12);
        scene.camera.bounds = Some(bounds);
        (scene.split.line_width, scene.split.line_color) = (2.0, INK);
        scene.shadow = Some(Shadow::default());
        Ok(Self { scene, level, players, coins, banner })
    }

    fn update(&mut self, held: &HashSet<KeyCode>, seconds: f64) {
        let Self { scene, level, players, coins, banner } = self;
        for player in players {
            let [up, left, down, right] = player.keys.map(|key| f64::from(held.contains(&key)));
            let wish = DVec2::new(right - left, down - up).normalize_or_zero() * SPEED * seconds;
            let step = level.slide(scene, scene[player.sprite].position.truncate(), wish);
            scene[player.sprite].step(step);

            let position = scene[player.sprite].position;
            coins.retain(|&coin| {
                let taken = scene[coin].position.distance(position) < REACH;
                if taken {
                    scene.remove(coin);
                    player.score += 1;
                }
                !taken
            });
            scene[player.label].text = format!("{}: {}", player.name, player.score);
        }
        scene[*banner].text = match coins.len() {
            0 => "You found them all!".into(),
            left => format!("{left} to find"),
        };
        scene.advance(seconds);
    }
}

fn main() -> Result {
    let mut game = Game::new()?;

    common::run("Pixloom: co-op", |gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let mut output = renderer.output(Target::new(gpu.format))?;

        Ok(move |tick: common::Tick| {
            game.update(tick.keys, tick.seconds);
            renderer.prepare(tick.encoder, &game.scene.plan(Viewport::new(tick.width, tick.height)), &mut output)?;
            output.render(&mut common::clear(tick.encoder, tick.window));
            Ok(())
        })
    })
}
