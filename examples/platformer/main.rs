//! A small platformer, with walls that break, rooms, water and a wipe: `cargo run --example platformer`.
//!
//! The arrow keys run, Z jumps and X dashes. `level.toml` has all that is shown, and `game.rs` the rules.

#[path = "../common/mod.rs"]
mod common;
mod game;

use game::{Game, Input};
use pixloom::{Renderer, Target, Viewport};
use winit::keyboard::KeyCode::{ArrowLeft, ArrowRight, KeyX, KeyZ};

fn main() -> common::Result {
    let mut game = Game::new()?;

    common::run("Pixloom: platformer", |gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let mut output = renderer.output(Target::new(gpu.format))?;

        Ok(move |tick: common::Tick| {
            let (held, pressed) = (|key| f64::from(tick.keys.contains(&key)), |key| tick.pressed.contains(&key));
            let input = Input { run: held(ArrowRight) - held(ArrowLeft), jump: pressed(KeyZ), dash: pressed(KeyX) };
            game.update(input, tick.seconds)?;
            renderer.prepare(tick.encoder, &game.scene.plan(Viewport::new(tick.width, tick.height)), &mut output)?;
            output.render(&mut common::clear(tick.encoder, tick.window));
            Ok(())
        })
    })
}
