//! The viewer on an X server of its own, worked with `xdotool` and seen with `xwd`.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use pixloom::image::{Rgba, RgbaImage};

use crate::cli::Project;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const INSTALL: &str = "the window tests need Xvfb, xdotool and xwd: `apt install xvfb xdotool x11-apps`";

/// Ended when it is dropped.
pub struct Process(pub Child);

impl Drop for Process {
    fn drop(&mut self) {
        // Unlike `Child::kill`, this lets the X server remove its socket.
        if let Ok(None) = self.0.try_wait() {
            _ = Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status();
        }
        _ = self.0.wait();
    }
}

pub fn poll<T>(mut found: impl FnMut() -> Option<T>) -> Option<T> {
    let started = Instant::now();
    while started.elapsed() < PATIENCE {
        if let Some(found) = found() {
            return Some(found);
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    None
}

pub struct Desktop<'a> {
    viewer: Process,
    _server: Process,
    project: &'a Project,
    display: String,
    window: String,
}

impl<'a> Desktop<'a> {
    pub fn open(project: &'a Project, line: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args("-displayfd 1 -screen 0 1024x768x24 -nolisten tcp -noreset".split(' '));
        let mut server = Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(INSTALL));
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb did not start");
        let display = format!(":{}", number.unwrap());

        let log = File::create(project.path("viewer.log")).unwrap();
        let viewer = Process(project.command(line).env("DISPLAY", &display).stderr(log).spawn().unwrap());
        let mut desktop = Self { viewer, _server: server, project, display, window: String::new() };
        let search = || String::from_utf8(desktop.tool("xdotool", "search --onlyvisible --name Pixloom")?).ok();
        desktop.window = desktop.until("a window", search).trim().to_owned();
        // With no window manager, nothing else gives it the keyboard.
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    /// Standard output, if it succeeds.
    fn tool(&self, program: &str, line: &str) -> Option<Vec<u8>> {
        let line = line.replace("WINDOW", &self.window);
        let output = Command::new(program).args(line.split(' ')).env("DISPLAY", &self.display).output().expect(INSTALL);
        output.status.success().then_some(output.stdout)
    }

    /// `WINDOW` stands for the viewer's.
    #[track_caller]
    pub fn xdotool(&self, line: &str) {
        assert!(self.tool("xdotool", line).is_some(), "`xdotool {line}` failed. The viewer said: {}", self.log());
    }

    pub fn title(&self) -> String {
        String::from_utf8(self.tool("xdotool", "getwindowname WINDOW").unwrap_or_default()).unwrap()
    }

    pub fn set_layout(&self, options: &str) {
        assert!(self.tool("setxkbmap", options).is_some(), "`setxkbmap {options}` failed");
    }

    /// What the viewer has written to its terminal.
    pub fn log(&self) -> String {
        String::from_utf8(self.project.read("viewer.log")).unwrap()
    }

    fn screenshot(&self) -> Option<RgbaImage> {
        let dump = self.tool("xwd", "-silent -nobdrs -id WINDOW")?;
        let field = |index: usize| u32::from_be_bytes(dump[4 * index..][..4].try_into().unwrap());
        let [header, width, height, byte_order, bits, stride, colors] = [0, 4, 5, 7, 11, 12, 19].map(field);
        assert_eq!(byte_order, 0, "blue comes first");
        Some(RgbaImage::from_fn(width, height, |x, y| {
            let pixel = &dump[(header + 12 * colors + y * stride + x * bits / 8) as usize..];
            Rgba([pixel[2], pixel[1], pixel[0], 255])
        }))
    }

    #[track_caller]
    pub fn until<T>(&self, what: &str, found: impl FnMut() -> Option<T>) -> T {
        poll(found).unwrap_or_else(|| panic!("gave up waiting for {what}. The viewer said: {}", self.log()))
    }

    #[track_caller]
    pub fn see(&self, what: &str, holds: impl Fn(&RgbaImage) -> bool) -> RgbaImage {
        self.until(what, || self.screenshot().filter(&holds))
    }

    /// Waits for the window to show exactly what `render` draws with these options.
    #[track_caller]
    pub fn see_as_rendered(&self, options: &str) -> RgbaImage {
        self.project.succeed(&format!("render scene.toml -o expected.png {options}"));
        let expected = self.project.picture("expected.png");
        self.see(&format!("the picture of `render {options}`"), |shown| *shown == expected)
    }

    /// The fields of `/proc/PID/stat`, from the state on.
    fn status(&self) -> Vec<String> {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.viewer.0.id())).unwrap();
        stat.rsplit_once(") ").unwrap().1.split(' ').map(str::to_owned).collect()
    }

    /// The processor time that the viewer has used, in the kernel's ticks.
    pub fn ticks_used(&self) -> u64 {
        self.status()[11..13].iter().map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    pub fn exit_status(mut self) -> Option<i32> {
        self.until("the viewer to end", || (self.status()[0] == "Z").then_some(()));
        self.viewer.0.wait().unwrap().code()
    }
}
