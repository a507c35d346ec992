//! The least that shows a scene in a window: `cargo run --example minimal`.
//!
//! All of Pixloom's part is in this file. `common` is plain winit and wgpu.

mod common;

use pixloom::{Renderer, Scene, Target, Viewport};

fn main() -> common::Result {
    let mut scene = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/demo.toml"))?;

    common::run("Pixloom", |gpu| {
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let mut output = renderer.output(Target::new(gpu.format))?;

        Ok(move |tick: common::Tick| {
            scene.advance(tick.seconds);
            let frame = scene.plan(Viewport::new(tick.width, tick.height));
            renderer.prepare(tick.encoder, &frame, &mut output)?;
            output.render(&mut common::clear(tick.encoder, tick.window));
            Ok(())
        })
    })
}
