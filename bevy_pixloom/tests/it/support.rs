//! An app whose files are in memory and whose clock stands still.

use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use bevy::app::{PanicHandlerPlugin, TerminalCtrlCHandlerPlugin};
use bevy::asset::io::memory::{Dir, MemoryAssetReader};
use bevy::asset::io::{AssetSource, AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy::camera::RenderTarget;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::render_resource::{TextureFormat, TextureUsages};
use bevy::render::settings::WgpuSettings;
use bevy::time::TimeUpdateStrategy;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_pixloom::pixloom::image::{ImageFormat, Rgba, RgbaImage};
use bevy_pixloom::pixloom::{self, Id, Item};
use bevy_pixloom::prelude::*;

/// Only a test that fails waits this long.
const PATIENCE: Duration = Duration::from_secs(600);

type Notify = Box<dyn Fn(AssetSourceEvent) + Send + Sync>;

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    app: App,
    files: Dir,
    notify: Arc<OnceLock<Notify>>,
}

struct Watcher;

impl AssetWatcher for Watcher {}

impl Game {
    /// With pipelined rendering, on a real device. The source `shipped://` is the repository.
    pub fn with_gpu() -> Self {
        Self::new(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
    }

    pub fn without_gpu() -> Self {
        Self::new(RenderPlugin { render_creation: WgpuSettings { backends: None, ..default() }.into(), ..default() })
    }

    fn new(render: RenderPlugin) -> Self {
        let (files, notify) = (Dir::default(), Arc::new(OnceLock::<Notify>::new()));
        let (root, slot) = (files.clone(), notify.clone());
        let source = AssetSourceBuilder::new(move || Box::new(MemoryAssetReader { root: root.clone() }));
        let source = source.with_watcher(move |sender| {
            slot.get_or_init(|| Box::new(move |event| sender.try_send(event).unwrap()));
            Some(Box::new(Watcher))
        });
        let plugins = DefaultPlugins
            .set(AssetPlugin { watch_for_changes_override: Some(true), ..default() })
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(render)
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
            .disable::<PanicHandlerPlugin>()
            .disable::<TerminalCtrlCHandlerPlugin>();

        let mut app = App::new();
        app.register_asset_source(AssetSourceId::Default, source)
            .register_asset_source("shipped", AssetSourceBuilder::new(AssetSource::get_default_reader("..".into())))
            .add_plugins((plugins, PixloomPlugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
        app.finish();
        app.cleanup();
        Self { app, files, notify }
    }

    /// Writes a file that nothing has asked for yet.
    pub fn put(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.files.insert_asset(Path::new(path), bytes.into());
    }

    /// Writes a file, and reports it as a file watcher would.
    pub fn save(&self, path: &str, bytes: impl Into<Vec<u8>>) {
        self.put(path, bytes);
        self.notify.get().unwrap()(AssetSourceEvent::ModifiedAsset(path.into()));
    }

    pub fn root(&self, path: &'static str) -> PixloomSceneRoot {
        PixloomSceneRoot(self.world().resource::<AssetServer>().load(path))
    }

    /// Spawns `scene.toml` with this text, and waits for it.
    pub fn play(&mut self, text: &str) -> Entity {
        self.put("scene.toml", text);
        let root = self.spawn(self.root("scene.toml"));
        self.until("the scene loads", |game| game.world().get::<PixloomScene>(root).is_some());
        root
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn scene(&self, root: Entity) -> &pixloom::Scene {
        self.get::<PixloomScene>(root)
    }

    pub fn id<T: Item>(&self, entity: Entity) -> Id<T> {
        **self.get::<PixloomId<T>>(entity)
    }

    pub fn item<T: Item>(&self, root: Entity, entity: Entity) -> &T {
        &self.scene(root)[self.id(entity)]
    }

    /// Runs one frame of this length, which must be under Bevy's limit of a quarter of a second.
    pub fn pass(&mut self, millis: u64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(millis))).update();
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::ZERO));
    }

    /// Runs frames until something holds.
    #[track_caller]
    pub fn until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        let start = Instant::now();
        loop {
            self.update();
            if holds(self) {
                return;
            }
            assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
            std::thread::yield_now();
        }
    }

    /// An image for cameras to draw to. Its rows must be a multiple of 256 bytes long.
    pub fn screen(&mut self, size: UVec2, format: TextureFormat) -> Screen {
        let mut image = Image::new_target_texture(size.x, size.y, format, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let image = self.world_mut().resource_mut::<Assets<Image>>().add(image);
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let latest = bytes.clone();
        let keep = move |event: On<ReadbackComplete>| latest.lock().unwrap().clone_from(&event.data);
        self.world_mut().spawn(Readback::texture(image.clone())).observe(keep);
        Screen { image, format, bytes }
    }

    /// Runs frames until the screen shows exactly this picture.
    #[track_caller]
    pub fn expect(&mut self, screen: &Screen, expected: &RgbaImage) {
        self.expect_within(0, screen, expected);
    }

    #[track_caller]
    pub fn expect_within(&mut self, levels: u8, screen: &Screen, expected: &RgbaImage) {
        let (start, mut last) = (Instant::now(), String::new());
        loop {
            self.update();
            let shown = screen.levels();
            let wrong = shown.iter().zip(expected.iter()).position(|(a, b)| a.abs_diff(*b) > levels);
            if shown.len() == expected.len() && wrong.is_none() {
                return;
            }
            let wrong = wrong.map(|at| (at / 4, &shown[at / 4 * 4..][..4], &expected.as_raw()[at / 4 * 4..][..4]));
            let report = format!("(pixel, shown, expected) is {wrong:?} in {:?}", screen.format);
            if report != last {
                println!("{report}");
            }
            assert!(start.elapsed() < PATIENCE, "{report}");
            last = report;
        }
    }
}

pub struct Screen {
    pub image: Handle<Image>,
    format: TextureFormat,
    bytes: Arc<Mutex<Vec<u8>>>,
}

impl Screen {
    pub fn target(&self) -> RenderTarget {
        self.image.clone().into()
    }

    /// The last picture that was read back, in sRGB. Bevy keeps linear light in every format that is not sRGB.
    fn levels(&self) -> Vec<u8> {
        let bytes = self.bytes.lock().unwrap();
        let light: Vec<f32> = match self.format {
            TextureFormat::Rgba8UnormSrgb => return bytes.clone(),
            TextureFormat::Rgba8Unorm => bytes.iter().map(|byte| f32::from(*byte) / 255.0).collect(),
            _ => bytes.as_chunks().0.iter().map(|pair| half::f16::from_le_bytes(*pair).to_f32()).collect(),
        };
        light
            .as_chunks()
            .0
            .iter()
            .flat_map(|rgba| Srgba::from(LinearRgba::from_f32_array(*rgba)).to_u8_array())
            .collect()
    }
}

pub fn png(width: u32, height: u32, color: [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    RgbaImage::from_pixel(width, height, Rgba(color)).write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}
