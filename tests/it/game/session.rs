//! The game on an off-screen target, with players who walk where they are told and fight what they meet.
//!
//! With `PIXLOOM_SHOTS` set to a folder, every frame that a test looks at is saved there.

use pixloom::glam::DVec2;
use pixloom::image::RgbaImage;
use pixloom::{Text, Viewport, wgpu};

use super::coop::{Game, Input, Pad, Painter};

const FRAME: f64 = 1.0 / 60.0;
/// Frames after which the players are taken to be stuck.
const PATIENCE: usize = 3000;
const SIZE: wgpu::Extent3d = wgpu::Extent3d { width: 320, height: 180, depth_or_array_layers: 1 };
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Session {
    pub game: Game,
    pub painter: Painter,
    device: wgpu::Device,
    queue: wgpu::Queue,
}

impl Session {
    /// A new game, once it has faded in.
    pub fn new() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults();
        let descriptor = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
        let game = Game::new().unwrap();
        let painter = Painter::new(&device, &queue, FORMAT).unwrap();
        let mut session = Self { game, painter, device, queue };
        session.wait(0.5);
        session
    }

    pub fn step(&mut self, input: Input) {
        self.game.update(&input, FRAME).unwrap();
    }

    pub fn wait(&mut self, seconds: f64) {
        (0..(seconds / FRAME) as u32).for_each(|_| self.step(Input::default()));
    }

    pub fn words(&self, name: &str) -> &str {
        let scene = &self.game.world().scene;
        &scene[scene.find::<Text>(name).unwrap()].text
    }

    /// From each player to a point.
    fn offsets(&self, to: DVec2) -> [DVec2; 2] {
        let world = self.game.world();
        world.players.each_ref().map(|player| to - world.scene[player.body].position.truncate())
    }

    fn head_for(&mut self, point: DVec2, strike_within: f64) {
        let pad = |way: DVec2| Pad { direction: way, act: way.length() < strike_within, ..Pad::default() };
        self.step(Input { pads: self.offsets(point).map(pad), pause: false });
    }

    /// Both players go to each point in turn, in a straight line.
    pub fn walk(&mut self, points: &[DVec2]) {
        for &point in points {
            self.until(
                |session| session.offsets(point).iter().all(|way| way.length() < 3.0),
                |session| {
                    session.fight();
                    session.head_for(point, 0.0);
                },
            );
        }
    }

    /// Kills every slime that is close.
    pub fn fight(&mut self) {
        let foe = |session: &Self| {
            let world = session.game.world();
            let slime = world.slimes.iter().find(|slime| slime.is_alive() && world.anyone_near(slime.body, 36.0))?;
            Some(world.scene[slime.body].position.truncate())
        };
        self.until(|session| foe(session).is_none(), |session| session.head_for(foe(session).unwrap(), 24.0));
    }

    /// Stops at the first frame on the other side.
    pub fn go_through_door(&mut self) {
        let (world, place) = (self.game.world(), self.game.place);
        let door = world.scene[world.level.door].position.truncate();
        self.until(|session| session.game.place != place, |session| session.head_for(door, 0.0));
    }

    fn until(&mut self, is_done: impl Fn(&Self) -> bool, act: impl Fn(&mut Self)) {
        for _ in 0..PATIENCE {
            if is_done(self) {
                return;
            }
            act(self);
        }
        panic!("the players are stuck at {:?}", self.offsets(DVec2::ZERO).map(|offset| -offset));
    }

    pub fn shot(&mut self, name: &str) -> RgbaImage {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: SIZE,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(4 * SIZE.width * SIZE.height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.painter.prepare(&mut encoder, &self.game, Viewport::new(SIZE.width, SIZE.height)).unwrap();
        let view = &texture.create_view(&Default::default());
        let color =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops: Default::default() };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() };
        self.painter.render(&mut encoder.begin_render_pass(&pass));
        let layout =
            wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * SIZE.width), rows_per_image: None };
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            SIZE,
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();

        let picture =
            RgbaImage::from_raw(SIZE.width, SIZE.height, buffer.get_mapped_range(..).unwrap().to_vec()).unwrap();
        if let Some(folder) = std::env::var_os("PIXLOOM_SHOTS") {
            picture.save(std::path::Path::new(&folder).join(format!("{name}.png"))).unwrap();
        }
        picture
    }
}
