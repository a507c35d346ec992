//! `pixloom render`: a picture or an animation, drawn and written one frame at a time.

use std::io;
use std::path::{Path, PathBuf};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use pixloom::glam::UVec2;
use pixloom::image::RgbaImage;
use pixloom::{Effect, EffectSource, Headless, PlanOptions, Scene, Viewport};

use super::destination::{Destination, Format};
use super::gif::{self, GifWriter};
use super::png;
use super::timeline::Timeline;
use crate::args::RenderArgs;
use crate::console;
use crate::failure::Failure;
use crate::source::Source;
use crate::staging::{Existing, Staging};

pub fn run(args: &RenderArgs) -> Result<(), Failure> {
    let timeline = Timeline::new(args.picture.time, args.duration, args.fps)?;
    let destination = Destination::new(&args.output, args.duration.is_some())?;
    if matches!(destination.format, Format::Gif)
        && args.picture.size.is_some_and(|size| size.element_product() > gif::MAX_PIXELS)
    {
        let limit = gif::MAX_PIXELS;
        return Err(Failure::WrongCall(format!("--size is too large for a GIF: the limit is {limit} pixels a frame")));
    }
    let loaded = Source::file(&args.file, &args.picture.load).load();
    let scene = loaded.scene?;
    destination.check(timeline, &loaded.files)?;

    let size = args.picture.size.unwrap_or(scene.canvas.size);
    let (options, headless) = (args.picture.plan_options(), Headless::new()?);
    let mut frames = Frames { scene, size, timeline, options, headless, progress: progress_bar(timeline) };
    write(&mut frames, &destination).map_err(|error| match error {
        ExportError::Drawing(failure) => failure,
        ExportError::Writing(error) => Failure::cannot_write(&args.output, error),
    })?;
    drop(frames);

    let next = destination.path(timeline.frames());
    if matches!(destination.format, Format::Numbered(_)) && next.exists() {
        console::tell(format_args!("warning: {} is left from an earlier, longer run", next.display()));
    }
    Ok(())
}

/// Saves a picture as `STEM.png` in the current folder, or as `STEM-2.png` and so on if that is taken.
pub fn save_new(picture: &RgbaImage, stem: &str) -> Result<PathBuf, Failure> {
    let mut path = PathBuf::from(format!("{stem}.png"));
    let mut save = || {
        let mut staging = Staging::beside(Path::new(stem))?;
        png::write_still(staging.create(0)?, picture)?;
        for number in 2_u64.. {
            match staging.commit(std::slice::from_ref(&path), Existing::Refuse) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                    path = format!("{stem}-{number}.png").into()
                }
                result => return result,
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    };
    save().map_err(|error| Failure::cannot_write(&path, error))?;
    Ok(path)
}

/// Whether the scene covers every pixel of its output.
pub fn is_opaque(scene: &Scene) -> bool {
    // An output effect may write any alpha.
    let has_output_effect =
        scene.iter::<Effect>().any(|(_, effect)| effect.visible && effect.on == EffectSource::Output);
    scene.canvas.background.a == 255 && scene.canvas.border.a == 255 && !has_output_effect
}

/// A scene's frames, drawn on demand.
struct Frames {
    scene: Scene,
    size: UVec2,
    timeline: Timeline,
    options: PlanOptions,
    headless: Headless,
    progress: ProgressBar,
}

impl Frames {
    fn draw(&mut self, frame: usize) -> Result<RgbaImage, Failure> {
        self.progress.set_position(frame as u64);
        self.scene.set_time(self.timeline.time(frame));
        Ok(self.headless.render(&self.scene.plan_with(Viewport::new(self.size.x, self.size.y), &self.options))?)
    }
}

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
enum ExportError {
    Drawing(#[from] Failure),
    Writing(#[from] io::Error),
}

fn write(frames: &mut Frames, destination: &Destination) -> Result<(), ExportError> {
    let timeline = frames.timeline;
    let mut staging = Staging::beside(&destination.path(0))?;
    match destination.format {
        Format::Still | Format::Numbered(_) => {
            for frame in 0..timeline.frames() {
                png::write_still(staging.create(frame)?, &frames.draw(frame)?)?;
            }
        }
        Format::AnimatedPng => {
            let mut writer = png::Animation::new(staging.create(0)?, frames.size, timeline.png_frames().count())?;
            for (frame, delay) in timeline.png_frames() {
                writer.add(&frames.draw(frame)?, delay)?;
            }
            writer.finish()?;
        }
        Format::Gif => {
            let mut writer = GifWriter::new(staging.create(0)?, frames.size)?;
            for (frame, delay) in timeline.gif_frames() {
                writer.add(&frames.draw(frame)?, delay)?;
            }
            writer.finish()?;
        }
    }
    Ok(staging.commit(&destination.paths(timeline).collect::<Vec<_>>(), Existing::Replace)?)
}

/// It shows only on a terminal.
fn progress_bar(timeline: Timeline) -> ProgressBar {
    if timeline.frames() == 1 {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left").expect("it is well formed");
    ProgressBar::new(timeline.frames() as u64).with_style(style).with_finish(ProgressFinish::AndClear)
}
