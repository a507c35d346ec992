//! Two players clear a wizard's cellar of slimes: `cargo run --example coop`.
//!
//! Ana has W, A, S and D, and F to strike or talk. Bo has the arrow keys and Enter. P pauses.
//! This file ties the game to a window and a keyboard. The game itself is in `game/`.

#[path = "../common/mod.rs"]
mod common;
mod game;

use common::{Gpu, Result, Tick};
use game::{Game, Input, Pad, Painter};
use pixloom::Viewport;
use pixloom::glam::dvec2;
use winit::keyboard::KeyCode::{self, *};

/// For each player: up, left, down, right and act.
const KEYS: [[KeyCode; 5]; 2] = [[KeyW, KeyA, KeyS, KeyD, KeyF], [ArrowUp, ArrowLeft, ArrowDown, ArrowRight, Enter]];

fn input(tick: &Tick) -> Input {
    let pad = |[up, left, down, right, act]: [KeyCode; 5]| {
        let held = |key| f64::from(tick.keys.contains(&key));
        let pressed = |key| tick.pressed.contains(&key);
        Pad {
            direction: dvec2(held(right) - held(left), held(down) - held(up)),
            menu_step: isize::from(pressed(down)) - isize::from(pressed(up)),
            act: pressed(act),
        }
    };
    Input { pads: KEYS.map(pad), pause: tick.pressed.contains(&KeyP) }
}

fn set_up(gpu: &Gpu, game: &Game) -> Result<Painter> {
    let mut painter = Painter::new(&gpu.device, &gpu.queue, gpu.format)?;
    painter.warm_up(game)?;
    Ok(painter)
}

pub(crate) fn main() -> Result {
    let mut game = Game::new()?;

    common::run("Pixloom: co-op", move |gpu| {
        let mut painter = set_up(gpu, &game)?;

        Ok(move |tick: Tick| {
            if let Some(gpu) = tick.new_gpu {
                painter = set_up(gpu, &game)?;
            }
            game.update(&input(&tick), tick.seconds)?;
            painter.prepare(tick.encoder, &game, Viewport::new(tick.width, tick.height))?;
            painter.render(&mut common::clear(tick.encoder, tick.window));
            Ok(())
        })
    })
}
