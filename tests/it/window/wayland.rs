//! The viewer under a headless Weston, seen through Wayland's protocol log.

use std::fs::File;
use std::process::{Command, Stdio};

use super::desktop::{Process, poll};
use crate::cli::{MOVING, Project};

#[test]
fn the_window_opens_at_its_size_in_physical_pixels_at_scale_two() {
    let project = Project::new(MOVING);
    let mut weston = Command::new("weston");
    weston.args("--backend=headless-backend.so --no-config --socket=display --scale=2".split(' '));
    weston.env("XDG_RUNTIME_DIR", project.path("")).stderr(Stdio::null());
    let _weston = Process(weston.spawn().expect("this test needs `apt install weston`"));
    poll(|| project.path("display").exists().then_some(())).expect("Weston did not start");

    let mut viewer = project.command("scene.toml --size 408x206 --time -999");
    viewer.env("XDG_RUNTIME_DIR", project.path("")).env("WAYLAND_DISPLAY", "display").env("WAYLAND_DEBUG", "1");
    let _viewer = Process(viewer.stderr(File::create(project.path("log")).unwrap()).spawn().unwrap());
    let log = || String::from_utf8_lossy(&project.read("log")).into_owned();
    // A window learns its scale when it enters an output. Let a few frames follow.
    let after = poll(|| {
        Some(log().split_once(".enter(wl_output")?.1.to_owned()).filter(|log| log.matches(".frame(").count() > 5)
    });
    let after = after.unwrap_or_else(|| panic!("the window did not draw: {}", log()));
    let buffers: Vec<_> = after.lines().filter(|line| line.contains(".create_buffer(")).collect();
    assert!(!buffers.iter().any(|line| line.contains(" 816, 412,")), "{buffers:#?}");
    assert!(log().lines().any(|line| line.contains(".create_buffer(") && line.contains(" 408, 206,")));
}
