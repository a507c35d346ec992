//! The whole-frame benchmark: `swarm N|mixed|lit|world|FILE.toml WxH [VIEWS]`.
//!
//! | Workload | On a 480 x 270 canvas |
//! | --- | --- |
//! | `N` | That many sprites move. |
//! | `mixed` | 10,000 move and animate. Half are flipped, a third tinted and a fifth faded. |
//! | `lit` | 1,000 move under 64 moving lights. |
//! | `world` | A million rest in a large world, over which the camera pans. |
//! | `FILE.toml` | A scene plays, at 60 frames to the second of its own time. |
//!
//! With `VIEWS` of 2 to 4 the camera follows that many players, who stand far apart. Each frame moves,
//! plans and draws into an off-screen target, and ends by reading one pixel back. The last line
//! printed is the median milliseconds for a frame.
//!
//! `SWARM_DUMP=out.png` saves frame 10, and `SWARM_FILTER=nearest` changes the filter. `SWARM_DRAW=no` uploads and
//! encodes each frame but does not run its passes, so that a software driver leaves the CPU's caches as a card would.

use std::env;
use std::error::Error;
use std::time::{Duration, Instant};

use pixloom::glam::{DVec2, DVec3, UVec2};
use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Color, Filter, Id, Image, Layer, Light, Renderer, Scene, Sort, Sprite, Target, Viewport, wgpu};

const CANVAS: UVec2 = UVec2::new(480, 270);
const WARM_UP: u64 = 5;
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Clone, Copy, PartialEq)]
enum Workload {
    Moving(u64),
    Mixed,
    Lit,
    World,
    File,
}

struct Swarm {
    workload: Workload,
    scene: Scene,
    moving: Vec<Id<Sprite>>,
    lights: Vec<Id<Light>>,
}

/// Sixteen discs of 208 pixels each.
fn discs() -> RgbaImage {
    RgbaImage::from_fn(64, 64, |x, y| {
        let (cell, from_centre) = ((x / 16 + y / 16 * 4) as u8, UVec2::new(x % 16, y % 16).as_dvec2() - 7.5);
        let alpha = if from_centre.length() < 8.0 { 255 } else { 0 };
        Rgba([60 + 65 * (cell % 4), 60 + 65 * (cell / 4), 255 - 15 * cell, alpha])
    })
}

impl Swarm {
    fn new(name: &str, views: u32) -> Result<Self, Box<dyn Error>> {
        let workload = match name {
            "mixed" => Workload::Mixed,
            "lit" => Workload::Lit,
            "world" => Workload::World,
            _ => name.parse().map_or(Workload::File, Workload::Moving),
        };
        let mut swarm = Self { workload, scene: Scene::new(), moving: Vec::new(), lights: Vec::new() };
        match workload {
            Workload::Moving(count) => swarm.populate(count, views)?,
            Workload::Mixed => swarm.populate(10_000, views)?,
            Workload::Lit => swarm.populate(1000, views)?,
            Workload::World => swarm.populate(1_000_000, views)?,
            Workload::File => swarm.scene = Scene::load(name)?,
        }
        if env::var("SWARM_FILTER").is_ok_and(|filter| filter == "nearest") {
            swarm.scene.canvas.filter = Filter::Nearest;
        }
        Ok(swarm)
    }

    fn populate(&mut self, count: u64, views: u32) -> Result<(), Box<dyn Error>> {
        let scene = &mut self.scene;
        scene.canvas.size = CANVAS;
        let sheet = scene.add(Image::sheet(discs(), UVec2::splat(16))?);
        let layer = scene.add(Layer { sort: Some(Sort::Depth), ..Layer::default() });

        for index in 0..count {
            let mut sprite = Sprite::new(sheet).on(layer);
            sprite.frame = (index % 16) as u32;
            sprite.position = DVec3::new((index * 7919 % 15991) as f64, (index * 104_729 % 15973) as f64, 0.0);
            if self.workload == Workload::Mixed {
                sprite.flip_x = index % 2 == 1;
                sprite.tint = if index % 3 == 0 { Color::rgb(255, 128, 128) } else { Color::WHITE };
                sprite.opacity = if index % 5 == 0 { 128.0 / 255.0 } else { 1.0 };
            }
            let id = scene.add(sprite);
            self.moving.extend((self.workload != Workload::World).then_some(id));
        }
        for index in (0..64).filter(|_| self.workload == Workload::Lit) {
            let [r, g, b] = [0, 1, 2].map(|channel| if index % 3 == channel { 255 } else { 0 });
            let mut light = Light::new(Color::rgb(r, g, b), 48.0);
            light.shadows = false;
            self.lights.push(scene.add(light));
        }
        for player in (0..views).filter(|_| views > 1) {
            let place = DVec2::from_angle(0.4 + f64::from(player) * std::f64::consts::FRAC_PI_2) * 3000.0 + 8000.0;
            let player = scene.add(Sprite::new(sheet).on(layer).at(place));
            scene.camera.follow.push(player);
        }
        Ok(())
    }

    fn update(&mut self, frame: u64) {
        let point = |x: u64, y: u64| DVec3::new(f64::from(x as u32), f64::from(y as u32), 0.0);
        for (index, &id) in (0_u64..).zip(&self.moving) {
            let sprite = &mut self.scene[id];
            sprite.position = point(
                (index * 7919 + frame * (1 + index % 3)) % 464,
                (index * 104_729 + frame * (1 + index % 2)) % 254,
            );
            if self.workload == Workload::Mixed {
                sprite.frame = ((index + frame) % 16) as u32;
            }
        }
        for (index, &id) in (0_u64..).zip(&self.lights) {
            self.scene[id].position = point((index * 7919 + frame) % 480, index * 104_729 % 270);
        }
        if self.workload == Workload::World {
            self.scene.camera.position = Some(4000.0 + DVec2::new(3.0, 2.0) * frame as f64 + (CANVAS / 2).as_dvec2());
        }
        self.scene.set_time(frame as f64 / 60.0);
    }
}

fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "usage: swarm N|mixed|lit|world|FILE.toml WxH [VIEWS]";
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [workload, size, views @ ..] = &arguments[..] else { return Err(USAGE.into()) };
    let (width, height) = size.split_once('x').ok_or(USAGE)?;
    let (width, height) = (width.parse()?, height.parse()?);
    let mut swarm = Swarm::new(workload, views.first().map_or(Ok(1), |views| views.parse())?)?;

    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(wgpu::util::initialize_adapter_from_env_or_default(&instance, None))?;
    let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
    let (device, queue) =
        pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() }))?;
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
    });
    let view = target.create_view(&Default::default());
    let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
    let pixel =
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false });
    let mut renderer = Renderer::new(&device, &queue);
    let mut output = renderer.output(Target::new(FORMAT))?;

    let draws = !env::var("SWARM_DRAW").is_ok_and(|draws| draws == "no");
    let (mut frames, mut preparing) = (Vec::new(), Vec::new());
    for frame in 0..WARM_UP + 2000 {
        let start = Instant::now();
        swarm.update(frame);
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, &swarm.scene.plan(Viewport::new(width, height)), &mut output)?;
        let prepared = start.elapsed();

        // The picture covers the target, so there is nothing to clear.
        let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
        let color_attachments =
            &[Some(wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops })];
        output.render(
            &mut encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() }),
        );
        let destination = wgpu::TexelCopyBufferInfo { buffer: &pixel, layout: Default::default() };
        encoder.copy_texture_to_buffer(target.as_image_copy(), destination, wgpu::Extent3d::default());
        queue.submit(Some(encoder.finish()).filter(|_| draws));
        pixel.map_async(wgpu::MapMode::Read, .., drop);
        device.poll(wgpu::PollType::wait_indefinitely())?;
        std::hint::black_box(pixel.get_mapped_range(..)?[0]);
        pixel.unmap();

        if frame >= WARM_UP {
            frames.push(start.elapsed());
            preparing.push(prepared);
        }
        if frames.len() >= 11 && frames.iter().sum::<Duration>() >= Duration::from_secs(2) {
            break;
        }
    }

    if let Some(path) = env::var_os("SWARM_DUMP") {
        swarm.update(10);
        swarm.scene.to_image(width, height)?.save(path)?;
    }
    let adapter = adapter.get_info();
    println!("{}, {}", adapter.name, adapter.backend);
    println!("{} frames; moving, planning and uploading {:.3}; median ms/frame:", frames.len(), median(preparing));
    println!("{:.3}", median(frames));
    Ok(())
}
