//! Draws the game as three outputs of one scene: the world, the minimap over it, and the HUD over both.

use pixloom::{Frame, Layer, Output, PlanOptions, Renderer, Target, Viewport};

use super::assets::Result;
use super::rules::Game;
use super::world::World;

pub struct Painter {
    pub renderer: Renderer,
    outputs: [Output; 3],
}

impl Painter {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Result<Self> {
        let renderer = Renderer::new(device, queue);
        let output = || renderer.output(Target::new(format));
        Ok(Self { outputs: [output()?, output()?, output()?], renderer })
    }

    /// Builds the pipelines now, so that neither the first split nor the cellar's lights stutter.
    pub fn warm_up(&mut self, game: &Game) -> Result {
        for world in &game.worlds {
            self.renderer.warm_up(&world.scene, &self.outputs[0])?;
        }
        Ok(())
    }

    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, game: &Game, viewport: Viewport) -> Result {
        for (frame, output) in plan(game.world(), viewport).iter().zip(&mut self.outputs) {
            self.renderer.prepare(encoder, frame, output)?;
        }
        Ok(())
    }

    pub fn render(&self, pass: &mut wgpu::RenderPass) {
        self.outputs.iter().for_each(|output| output.render(pass));
    }
}

fn plan(World { scene, minimap, .. }: &World, viewport: Viewport) -> [Frame; 3] {
    let (mut world, mut hud) = (PlanOptions::default(), PlanOptions::default());
    world.layers = Some(scene.iter::<Layer>().map(|(id, _)| id).filter(|&id| id != minimap.dots).collect());
    (world.screen_layers, hud.world_layers) = (false, false);
    let world = scene.plan_with(viewport, &world);
    let map = minimap.plan(scene, &world);
    [world, map, scene.plan_with(viewport, &hud)]
}
