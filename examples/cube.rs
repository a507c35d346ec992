//! A 3D app with depth and MSAA: `cargo run --example cube`.
//!
//! One output draws a live scene into the cube's texture. Another draws a HUD in the app's own pass.

mod common;

use common::{Gpu, Result, Tick};
use pixloom::glam::camera::rh::{proj, view};
use pixloom::glam::{DVec2, DVec3, Mat4, UVec2, Vec3};
use pixloom::{Anchor, Color, Id, Layer, LayerKind, Loader, Renderer, Scene, Sprite, Target, Text, Viewport};
use wgpu::{TextureFormat, TextureUsages};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const SAMPLES: u32 = 4;
const DEPTH: TextureFormat = TextureFormat::Depth24Plus;
const FACE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const FACE_SIDE: u32 = 480;

fn main() -> Result {
    let mut world = Loader::new().set("canvas.size=[160, 160]").scene(format!("{ROOT}/scenes/lakeside.toml"))?;
    let (mut hud, clock) = hud()?;

    common::run("Pixloom: cube", move |gpu| {
        let mut cube = Cube::new(gpu);
        let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
        let mut on_face = renderer.output(Target::new(FACE_FORMAT))?;
        let mut target = Target::new(gpu.format);
        (target.sample_count, target.depth_format) = (SAMPLES, Some(DEPTH));
        let mut on_window = renderer.output(target)?;

        Ok(move |tick: Tick| {
            world.advance(tick.seconds);
            hud[clock].text = format!("{:.1} s", world.time());
            renderer.prepare(tick.encoder, &world.plan(Viewport::new(FACE_SIDE, FACE_SIDE)), &mut on_face)?;
            renderer.prepare(tick.encoder, &hud.plan(Viewport::new(tick.width, tick.height)), &mut on_window)?;

            on_face.render(&mut common::clear(tick.encoder, &cube.face));
            let mut pass = cube.draw(tick, world.time() as f32);
            on_window.render(&mut pass);
            Ok(())
        })
    })
}

/// A scene through which the host's picture shows, and the text that tells the time.
fn hud() -> Result<(Scene, Id<Text>)> {
    let mut scene = Scene::new();
    (scene.canvas.background, scene.canvas.border) = (Color::TRANSPARENT, Color::TRANSPARENT);
    scene.add_named("default", Layer::new(LayerKind::Screen));

    let logo = scene.add(Loader::new().image(format!("{ROOT}/assets/logo.png"))?);
    scene.add(Sprite::new(logo).at(DVec2::splat(6.0)));

    let mut bar = Sprite::solid(UVec2::new(200, 18), Color::rgba(0x2a, 0x1f, 0x3d, 0xb0)).at(DVec2::new(0.0, -26.0));
    (bar.anchor, bar.pivot) = (Anchor::Bottom, Some(Anchor::Center.into()));
    scene.add(bar);
    let mut clock = Text::new("");
    (clock.anchor, clock.pivot) = (Anchor::Bottom, Some(Anchor::Center.into()));
    clock.position = DVec3::new(0.0, -26.0, 0.0);
    let clock = scene.add(clock);
    Ok((scene, clock))
}

/// The host's own renderer, which knows nothing of Pixloom.
struct Cube {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipeline: wgpu::RenderPipeline,
    matrix: wgpu::Buffer,
    group: wgpu::BindGroup,
    face: wgpu::TextureView,
    color: wgpu::TextureView,
    depth: wgpu::TextureView,
}

fn attachment(device: &wgpu::Device, size: wgpu::Extent3d, format: TextureFormat, samples: u32) -> wgpu::TextureView {
    let sampled = if samples == 1 { TextureUsages::TEXTURE_BINDING } else { TextureUsages::empty() };
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: samples,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: TextureUsages::RENDER_ATTACHMENT | sampled,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

impl Cube {
    fn new(Gpu { device, queue, format }: &Gpu) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("cube.wgsl"));
        let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: None,
            vertex: wgpu::VertexState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &[Some((*format).into())],
            }),
            primitive: Default::default(),
            depth_stencil: Some(wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(true),
                depth_compare: Some(wgpu::CompareFunction::Less),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: SAMPLES, ..Default::default() },
            multiview_mask: None,
            cache: None,
        });
        let matrix = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: size_of::<Mat4>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let size = wgpu::Extent3d { width: FACE_SIDE, height: FACE_SIDE, depth_or_array_layers: 1 };
        let face = attachment(device, size, FACE_FORMAT, 1);
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                wgpu::BindGroupEntry { binding: 0, resource: matrix.as_entire_binding() },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::TextureView(&face) },
                wgpu::BindGroupEntry { binding: 2, resource: wgpu::BindingResource::Sampler(&sampler) },
            ],
        });
        let [color, depth] = [*format, DEPTH].map(|format| attachment(device, Default::default(), format, SAMPLES));
        Self { device: device.clone(), queue: queue.clone(), pipeline, matrix, group, face, color, depth }
    }

    /// Draws the cube, and leaves the pass open.
    fn draw<'a>(&mut self, tick: Tick<'a>, time: f32) -> wgpu::RenderPass<'a> {
        for view in [&mut self.color, &mut self.depth] {
            if view.texture().size() != tick.window.texture().size() {
                *view = attachment(&self.device, tick.window.texture().size(), view.texture().format(), SAMPLES);
            }
        }
        let matrix = proj::directx::perspective(0.7, tick.width as f32 / tick.height as f32, 0.1, 20.0)
            * view::look_at_mat4(Vec3::new(0.0, 1.9, 4.6), Vec3::NEG_Y * 0.15, Vec3::Y)
            * Mat4::from_rotation_y(0.4 * time);
        self.queue.write_buffer(&self.matrix, 0, bytemuck::bytes_of(&matrix));

        let sky = wgpu::Color { r: 0.1, g: 0.13, b: 0.25, a: 1.0 };
        let mut pass = tick.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: Some(tick.window),
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(sky), store: wgpu::StoreOp::Discard },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(1.0), store: wgpu::StoreOp::Discard }),
                stencil_ops: None,
            }),
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..36, 0..1);
        pass
    }
}
