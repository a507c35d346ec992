use std::fmt::Display;
use std::time::{Duration, Instant};

use pixloom::Viewport;
use pixloom::glam::UVec2;

use super::checks;
use super::device::Device;
use crate::args::BenchArgs;
use crate::console;
use crate::failure::Failure;
use crate::source::Source;

const DEFAULT_SIZE: UVec2 = UVec2::new(1920, 1080);
/// The first frames upload art and let the driver compile, so they are not timed.
const UNTIMED_FRAMES: u32 = 5;

/// Prints each line as soon as it is known, so that a driver's crash still leaves a report.
pub fn run(BenchArgs { file, picture, frames }: &BenchArgs) -> Result<(), Failure> {
    let source = file.as_ref().map_or_else(|| Source::demo(&picture.load), |file| Source::file(file, &picture.load));
    let (mut scene, size) = (source.load().scene?, picture.size.unwrap_or(DEFAULT_SIZE));
    let mut device = Device::open()?;
    let wgpu_info = &device.info;
    line("pixloom", format!("{} on {} {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS, std::env::consts::ARCH))?;
    line("adapter", format!("{} ({:?}, {})", wgpu_info.name, wgpu_info.device_type, wgpu_info.backend))?;
    line("driver", format!("{} {}", wgpu_info.driver, wgpu_info.driver_info).trim())?;
    line("scene", format!("{} at {}x{}, {frames} frames", source.path().display(), size.x, size.y))?;

    let (target, options) = (device.target(size)?, picture.plan_options());
    let (mut cpu, mut gpu, mut whole) = (Vec::new(), Vec::new(), Vec::new());
    scene.set_time(picture.time);
    for index in 0..UNTIMED_FRAMES + frames {
        let started = Instant::now();
        scene.advance(1.0 / 60.0);
        let commands = device.record(&scene.plan_with(Viewport::new(size.x, size.y), &options), &target)?;
        let recorded = started.elapsed();
        let on_gpu = device.submit_and_wait(commands)?;
        if index >= UNTIMED_FRAMES {
            whole.push(started.elapsed());
            cpu.push(recorded);
            gpu.extend(on_gpu);
        }
    }
    let (stats, pipelines) = (device.output.stats(), device.renderer.pipeline_count());
    line(
        "drawn",
        format!("{} passes, {} draws, {} quads, {pipelines} pipelines", stats.passes + 1, stats.draws, stats.quads),
    )?;
    for (name, mut times) in [("CPU time", cpu), ("GPU time", gpu), ("whole frame", whole)] {
        times.sort();
        let [median, slowest] = [times.get(times.len() / 2), times.last()].map(|time| time.map(milliseconds));
        let summary = median.zip(slowest).map(|(median, slowest)| format!("median {median}, slowest {slowest}"));
        line(name, summary.as_deref().unwrap_or("unknown: this adapter has no timestamps"))?;
    }

    let mut all_match = true;
    for check in checks::all()? {
        let mismatch = check.mismatch(&device.picture(&check.frame())?);
        all_match &= mismatch.is_none();
        line("check", format!("{}: {}", check.name, mismatch.as_deref().unwrap_or("matches")))?;
    }
    if all_match { Ok(()) } else { Err(Failure::Failed("this device draws a wrong picture: please report it".into())) }
}

fn milliseconds(time: &Duration) -> String {
    format!("{:.3} ms", time.as_secs_f64() * 1e3)
}

fn line(name: &str, value: impl Display) -> Result<(), Failure> {
    console::print(format_args!("{name:<12} {value}")).map_err(Failure::Stdout)
}
