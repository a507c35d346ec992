//! The command line's arguments, and the checks that need no scene.

use std::path::PathBuf;

use clap::{Parser, Subcommand, ValueHint};
use pixloom::PlanOptions;
use pixloom::glam::{DVec2, UVec2};

/// Pixels along one side of the output.
const MAX_SIDE: u32 = 16384;

/// Shows, draws and checks pixel-art scenes.
#[derive(Parser)]
#[command(name = "pixloom", version, args_conflicts_with_subcommands = true)]
#[command(after_help = "With no command, FILE opens in a window that follows your edits. Press H there for the keys.")]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub view: ViewArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Edit a scene by pointing at it
    Edit {
        /// A scene file
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        #[command(flatten)]
        picture: PictureArgs,
    },
    /// Draw a picture or an animation, with no window
    Render(RenderArgs),
    /// Report every mistake; needs no GPU
    Check {
        /// Scenes, images, sprite sheets, models or maps
        #[arg(required = true, value_name = "FILE", value_hint = ValueHint::FilePath)]
        files: Vec<PathBuf>,
        #[command(flatten)]
        load: LoadArgs,
    },
    /// Print the layout as JSON; needs no GPU
    Info(InfoArgs),
    /// Change keys in a scene file, and keep the rest of its text; needs no GPU
    Set {
        /// A scene file
        #[arg(value_hint = ValueHint::FilePath)]
        file: PathBuf,
        /// A key and its new value, as in canvas.fit=integer
        #[arg(required = true, value_name = "KEY=VALUE", value_parser = assignment)]
        set: Vec<String>,
        /// The memory that loading the file may take, in MiB
        #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u64).range(1..))]
        memory: u64,
    },
    /// Time a scene, and check this device's pictures: for a bug report
    Bench(BenchArgs),
    /// Write a starter scene with its art
    New {
        /// Where to put it; nothing there is overwritten
        #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Print the JSON Schema of scene files, for TOML editors
    Schema,
    /// Print a shell's completion script
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
pub struct ViewArgs {
    /// A scene, image, sprite sheet, model or map [default: the built-in demo]
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Start with the clock stopped
    #[arg(long)]
    pub paused: bool,
}

#[derive(clap::Args)]
pub struct RenderArgs {
    /// A scene, image, sprite sheet, model or map
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    /// A .png or .gif or, with --duration, a pattern such as frames/%04d.png
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    pub output: PathBuf,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Draw an animation of this many seconds
    #[arg(long, value_name = "S", value_parser = duration, allow_hyphen_values = true)]
    pub duration: Option<f64>,
    /// The animation's frames a second, from 0.1 to 1000
    #[arg(long, value_name = "N", default_value_t = 30.0, requires = "duration")]
    #[arg(value_parser = frame_rate, allow_hyphen_values = true)]
    pub fps: f64,
}

#[derive(clap::Args)]
pub struct InfoArgs {
    /// A scene, image, sprite sheet, model or map
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: PathBuf,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// Report what is under this output point; may repeat
    #[arg(long, value_name = "X,Y", value_parser = point, allow_hyphen_values = true)]
    pub pick: Vec<DVec2>,
}

#[derive(clap::Args)]
pub struct BenchArgs {
    /// A scene, image, sprite sheet, model or map [default: the built-in demo]
    #[arg(value_hint = ValueHint::FilePath)]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub picture: PictureArgs,
    /// How many frames to time, at 60 to the scene's second
    #[arg(long, value_name = "N", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub frames: u32,
}

/// Which picture of a scene is wanted.
#[derive(clap::Args)]
pub struct PictureArgs {
    /// The output's size in pixels [default: canvas.size, a multiple of it for a window, or 1920x1080 for bench]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<UVec2>,
    /// Seconds on the scene's clock
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = number, allow_hyphen_values = true)]
    pub time: f64,
    /// Multiply the limits on a frame's quads and overdraw
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    pub frame_budget: u32,
    #[command(flatten)]
    pub load: LoadArgs,
}

impl PictureArgs {
    pub fn plan_options(&self) -> PlanOptions {
        PlanOptions { budget: self.frame_budget, ..PlanOptions::default() }
    }
}

/// How a file is loaded.
#[derive(Clone, clap::Args)]
pub struct LoadArgs {
    /// Override a key of the scene, as in canvas.fit=integer; may repeat
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    pub set: Vec<String>,
    /// The memory that loading one file may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 4096, value_parser = clap::value_parser!(u64).range(1..))]
    pub memory: u64,
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.trim().parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| "write a finite number, such as 1.5".into())
}

fn duration(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|seconds| *seconds > 0.0).ok_or_else(|| "it must be more than 0".into())
}

fn frame_rate(text: &str) -> Result<f64, String> {
    Some(number(text)?).filter(|fps| (0.1..=1000.0).contains(fps)).ok_or_else(|| "it must be from 0.1 to 1000".into())
}

fn point(text: &str) -> Result<DVec2, String> {
    let point = text.split_once(',').and_then(|(x, y)| Some(DVec2::new(number(x).ok()?, number(y).ok()?)));
    point.ok_or_else(|| "write two numbers, such as 640,360".into())
}

fn size(text: &str) -> Result<UVec2, String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    let size =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some(UVec2::new(side(width)?, side(height)?)));
    size.ok_or_else(|| format!("write a width and a height from 1 to {MAX_SIDE}, such as 1280x720"))
}

fn assignment(text: &str) -> Result<String, String> {
    text.contains('=')
        .then(|| text.to_owned())
        .ok_or_else(|| "write a key and a value, as in canvas.fit=integer".into())
}
