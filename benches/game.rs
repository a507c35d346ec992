//! The co-op game's frames on the CPU: its rules, planning and uploading. It needs an adapter.
//!
//! The players part, strike and meet again, in the village and then in the lit cellar. The same game is
//! played several times from a new renderer, and each frame counts with its least time, so that a slow
//! frame is the game's and not the machine's.
#![allow(missing_docs)]

#[allow(dead_code, reason = "it draws into no window")]
#[path = "../examples/coop/game/mod.rs"]
mod coop;

use std::error::Error;
use std::time::{Duration, Instant};

use coop::{Game, Input, Pad, Painter};
use pixloom::glam::DVec2;
use pixloom::{Viewport, wgpu};

const PLAYS: usize = 5;
const FRAMES_PER_LEVEL: u32 = 600;

fn play(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Vec<Duration>, Box<dyn Error>> {
    let mut game = Game::new()?;
    let mut painter = Painter::new(device, queue, wgpu::TextureFormat::Rgba8Unorm)?;
    painter.warm_up(&game)?;
    let (first_place, mut times) = (game.place, Vec::new());
    for frame in 0..2 * FRAMES_PER_LEVEL {
        if frame == FRAMES_PER_LEVEL {
            let world = &mut game.worlds[0];
            let door = world.scene[world.level.door].position;
            world.players.iter().for_each(|player| world.scene[player.body].position = door);
        }
        let outwards = if frame % FRAMES_PER_LEVEL < FRAMES_PER_LEVEL / 2 { 1.0 } else { -1.0 };
        let pad = |side: f64| Pad { direction: DVec2::X * side * outwards, act: frame % 30 == 29, ..Pad::default() };

        let start = Instant::now();
        game.update(&Input { pads: [-1.0, 1.0].map(pad), pause: false }, 1.0 / 60.0)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        painter.prepare(&mut encoder, &game, Viewport::new(1920, 1080))?;
        times.push(start.elapsed());
        queue.submit([encoder.finish()]);
        device.poll(wgpu::PollType::wait_indefinitely())?;
    }
    assert!(game.place != first_place, "the players reach the cellar");
    Ok(times)
}

fn main() -> Result<(), Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let mut times = play(&device, &queue)?;
    for _ in 1..PLAYS {
        times.iter_mut().zip(play(&device, &queue)?).for_each(|(least, time)| *least = time.min(*least));
    }
    let mut frames: Vec<(Duration, usize)> = times.into_iter().zip(0..).collect();
    frames.sort_unstable_by(|a, b| b.cmp(a));
    println!("median {:.2?}; the slowest, with their frame numbers: {:.2?}", frames[frames.len() / 2].0, &frames[..8]);
    Ok(())
}
