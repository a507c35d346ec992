//! Hands planned frames to the render world, and draws them there.

use std::sync::Arc;

use bevy::camera::CompositingSpace;
use bevy::core_pipeline::core_2d::main_opaque_pass_2d;
use bevy::core_pipeline::schedule::{Core2d, Core2dSystems};
use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use bevy::render::render_resource::RenderPassDescriptor;
use bevy::render::renderer::{RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::sync_world::RenderEntity;
use bevy::render::view::{ResolvedCompositingSpace, ViewTarget};
use bevy::render::{Extract, GpuResourceAppExt, RenderApp};
use pixloom::{FloatValues, Frame, Output, RenderError, Renderer, Scene, Target};

use crate::camera::{PixloomCamera, PixloomFrame};
use crate::scene::PixloomScene;

pub(crate) fn plugin(app: &mut App) {
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .init_gpu_resource::<Gpu>()
            .add_systems(ExtractSchedule, extract_frames)
            .add_systems(Core2d, pixloom_pass.in_set(Core2dSystems::MainPass).before(main_opaque_pass_2d));
    }
}

/// All that belongs to the device, so that it is made anew together if Bevy has to replace that.
#[derive(Resource)]
struct Gpu {
    renderer: Renderer,
    /// By the camera's entity in the render world.
    views: EntityHashMap<View>,
}

impl FromWorld for Gpu {
    fn from_world(world: &mut World) -> Self {
        let renderer = Renderer::new(world.resource::<RenderDevice>().wgpu_device(), world.resource::<RenderQueue>());
        Self { renderer, views: default() }
    }
}

struct View {
    frame: Arc<Frame>,
    /// A copy of a scene that is new to this view, until its pipelines have been built.
    new_scene: Option<Scene>,
    output: Option<(Target, Output)>,
    /// The last error, so that one which lasts is logged once.
    error: Option<String>,
}

fn extract_frames(
    gpu: Option<ResMut<Gpu>>,
    cameras: Extract<Query<(RenderEntity, &PixloomCamera, &PixloomFrame)>>,
    scenes: Extract<Query<Ref<PixloomScene>>>,
) {
    let Some(mut gpu) = gpu else { return };
    let mut last_views = std::mem::take(&mut gpu.views);
    for (entity, camera, frame) in &cameras {
        let Some(planned) = &frame.0 else { continue };
        let (frame, last) = (planned.frame.clone(), last_views.remove(&entity));
        let scene = scenes.get(planned.scene).ok().filter(|scene| scene.is_added() || last.is_none());
        let new_scene = scene.filter(|_| camera.warm_up).map(|scene| Scene::clone(&scene));
        let view = match last {
            Some(last) => View { frame, new_scene: new_scene.or(last.new_scene), ..last },
            None => View { frame, new_scene, output: None, error: None },
        };
        gpu.views.insert(entity, view);
    }
}

fn pixloom_pass(
    camera: ViewQuery<(&ViewTarget, &Msaa, Option<&ResolvedCompositingSpace>)>,
    mut gpu: ResMut<Gpu>,
    mut context: RenderContext,
) {
    let Gpu { renderer, views } = &mut *gpu;
    let Some(view) = views.get_mut(&camera.entity()) else { return };
    let (textures, msaa, space) = camera.into_inner();

    let drawn = target_of(textures, *msaa, ResolvedCompositingSpace::space(space)).and_then(|target| {
        let output = match &mut view.output {
            Some((made_for, output)) if *made_for == target => output,
            slot => &mut slot.insert((target, renderer.output(target)?)).1,
        };
        if let Some(scene) = view.new_scene.take() {
            renderer.warm_up(&scene, output)?;
        }
        let encoder = context.command_encoder();
        renderer.prepare(encoder, &view.frame, output)?;
        output.render(&mut encoder.begin_render_pass(&RenderPassDescriptor {
            label: Some("pixloom"),
            color_attachments: &[Some(textures.get_color_attachment())],
            ..default()
        }));
        Ok(())
    });
    let error = drawn.err().map(|error| error.to_string());
    if let Some(error) = error.as_ref().filter(|_| error != view.error) {
        error!("cannot draw the Pixloom scene: {error}");
    }
    view.error = error;
}

/// Describes a camera's main texture, which holds linear light unless the camera composites in another space.
fn target_of(textures: &ViewTarget, msaa: Msaa, space: Option<CompositingSpace>) -> Result<Target, RenderError> {
    let mut target = Target::new(textures.main_texture_format());
    target.sample_count = msaa.samples();
    match space {
        None | Some(CompositingSpace::Linear) => target.linear_unorm = true,
        Some(CompositingSpace::Srgb) => target.float_values = FloatValues::Srgb,
        Some(CompositingSpace::Oklab) => {
            return Err(RenderError::UnsupportedTarget("the camera composites in Oklab".into()));
        }
    }
    Ok(target)
}
