//! Three friends clear an island of slimes before night falls: `cargo run --release --example tactics`.
//!
//! A mouse or a finger is enough. With keys, the arrows move the cursor and Enter acts on it, N picks the next hero,
//! F casts fire, T ends the turn, Q and E turn the island, and R starts again.
//! This file ties the game to a window. The game itself is in `game/`.

#[path = "../common/mod.rs"]
mod common;
mod game;

use pixloom::glam::DVec2;
use pixloom::{Output, Renderer, Target, Viewport};
use winit::keyboard::KeyCode::{self, *};

use self::common::{Gesture, Gpu, Result, Tick};
use self::game::{Button, Game, Input};

const KEYS: [(KeyCode, Input); 11] = [
    (ArrowUp, Input::Arrow(DVec2::NEG_Y)),
    (ArrowDown, Input::Arrow(DVec2::Y)),
    (ArrowLeft, Input::Arrow(DVec2::NEG_X)),
    (ArrowRight, Input::Arrow(DVec2::X)),
    (Enter, Input::Confirm),
    (KeyN, Input::NextHero),
    (KeyF, Input::Press(Button::Cast)),
    (KeyT, Input::Press(Button::EndTurn)),
    (KeyQ, Input::Press(Button::TurnLeft)),
    (KeyE, Input::Press(Button::TurnRight)),
    (KeyR, Input::Press(Button::Restart)),
];

fn inputs(tick: &Tick) -> impl Iterator<Item = Input> {
    let point = DVec2::from(tick.pointer.position);
    let pointer = tick.pointer.gesture.map(|gesture| match gesture {
        Gesture::Hover => Input::Hover(point),
        Gesture::Click => Input::Click(point),
        Gesture::Tap => Input::Tap(point),
    });
    KEYS.into_iter().filter(|(key, _)| tick.pressed.contains(key)).map(|(_, input)| input).chain(pointer)
}

fn set_up(gpu: &Gpu, game: &Game) -> Result<(Renderer, Output)> {
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
    let output = renderer.output(Target::new(gpu.format))?;
    renderer.warm_up(&game.stage.scene, &output)?;
    Ok((renderer, output))
}

pub(crate) fn main() -> Result {
    let mut game = Game::new()?;

    common::run("Pixloom: tactics", move |gpu| {
        let (mut renderer, mut output) = set_up(gpu, &game)?;
        let mut frame = game.stage.scene.plan(Viewport::new(0, 0));

        Ok(move |tick: Tick| {
            if let Some(gpu) = tick.new_gpu {
                (renderer, output) = set_up(gpu, &game)?;
            }
            for input in inputs(&tick) {
                game.handle(input, &frame)?;
            }
            game.advance(tick.seconds);
            frame = game.stage.scene.plan(Viewport::new(tick.width, tick.height));
            renderer.prepare(tick.encoder, &frame, &mut output)?;
            output.render(&mut common::clear(tick.encoder, tick.window));
            Ok(())
        })
    })
}
