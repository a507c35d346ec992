//! Once a scene has been seen, its frames make nothing new on the GPU.

use std::sync::Arc;

use wgpu::{BindGroup, Buffer, RenderPipeline};

use super::atlas::Entry;
use super::{Headless, Output};
use crate::frame::Viewport;
use crate::scene::Scene;

/// A group stands for the textures and buffers that it binds, and an entry for an image's upload.
enum Resource {
    Group(BindGroup),
    Buffer(Buffer),
    Pipeline(RenderPipeline),
    Entry(Arc<Entry>),
}

impl PartialEq for Resource {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Group(own), Self::Group(other)) => own == other,
            (Self::Buffer(own), Self::Buffer(other)) => own == other,
            (Self::Pipeline(own), Self::Pipeline(other)) => own == other,
            (Self::Entry(own), Self::Entry(other)) => Arc::ptr_eq(own, other),
            _ => false,
        }
    }
}

fn resources(Output { sprites, upscale, art, .. }: &Output) -> impl Iterator<Item = Resource> {
    let targets = sprites.passes.iter().map(|pass| &pass.target.group);
    let pages = sprites.passes.iter().flat_map(|pass| &pass.batches).map(|batch| &batch.art);
    let groups = targets.chain(pages).chain(&sprites.group).chain(&upscale.group);
    (groups.cloned().map(Resource::Group))
        .chain(upscale.rect_buffer.clone().map(Resource::Buffer))
        .chain(upscale.draws.iter().map(|draw| Resource::Pipeline(draw.pipeline.clone())))
        .chain(art.iter().cloned().map(Resource::Entry))
}

#[test]
fn a_third_round_of_the_demo_creates_no_resource_and_uploads_no_image() {
    let (mut headless, mut scene) = (Headless::new().unwrap(), Scene::load("scenes/demo.toml").unwrap());
    let mut known = Vec::new();
    let counts = [(); 3].map(|()| {
        for second in 0..12 {
            scene.set_time(second.into());
            headless.render(&scene.plan(Viewport::new(320, 180))).unwrap();
            for resource in resources(&headless.output) {
                if !known.contains(&resource) {
                    known.push(resource);
                }
            }
        }
        known.len()
    });
    assert!(counts[0] > 10 && counts[2] == counts[1], "{counts:?}");
}
