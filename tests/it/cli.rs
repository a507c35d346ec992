//! The commands that need no window, run as a user runs them.

mod flags;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};

use pixloom::image::{self, Rgba, RgbaImage};
use serde_json::{Value, json};
use tempfile::TempDir;

/// A red dot that crosses a blue canvas at 30 pixels a second.
pub const MOVING: &str = r##"
[canvas]
size = [80, 8]
background = "#0000ff"

[[sprite]]
name = "dot"
size = [2, 2]
color = "#ff0000"
path = { points = [[0, 3], [78, 3]], speed = 30, repeat = "once" }
"##;

pub const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
pub const BLUE: Rgba<u8> = Rgba([0, 0, 255, 255]);

/// A folder with a `scene.toml`, in which the binary runs with no display.
pub struct Project(TempDir);

impl Project {
    pub fn new(scene: &str) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("scene.toml", scene);
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: &str) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// What a folder holds, hidden names too.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pixloom"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        command
    }

    /// Returns standard output.
    #[track_caller]
    pub fn succeed(&self, line: &str) -> String {
        String::from_utf8(ended(self.command(line), 0).stdout).unwrap()
    }

    /// Returns standard error.
    #[track_caller]
    pub fn fail(&self, line: &str, status: i32) -> String {
        let output = ended(self.command(line), status);
        assert!(output.stdout.is_empty());
        String::from_utf8(output.stderr).unwrap()
    }
}

#[track_caller]
fn ended(mut command: Command, status: i32) -> Output {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{command:?} said: {}", String::from_utf8_lossy(&output.stderr));
    output
}

#[track_caller]
fn assert_says(message: &str, words: &[&str]) {
    assert!(words.iter().all(|word| message.contains(word)), "one of {words:?} is not in: {message}");
}

/// wgpu's `noop` backend is not compiled in, so there is no adapter.
fn without_gpu(mut command: Command) -> Command {
    command.env("WGPU_BACKEND", "noop");
    command
}

#[test]
fn bench_times_a_scene_and_finds_this_devices_pictures_right_on_both_paths() {
    let project = Project::new(MOVING);
    for tuning in ["gpu", "cpu"] {
        let mut command = project.command("bench scene.toml --size 160x16 --frames 3");
        command.env("PIXLOOM_TUNING", tuning);
        let report = String::from_utf8(ended(command, 0).stdout).unwrap();
        assert_says(&report, &["adapter", "scene.toml at 160x16, 3 frames", "2 passes, 2 draws, 2 quads", "GPU time"]);
        assert_says(&report, &["CPU time     median"]);
        assert_eq!(report.matches(": matches").count(), 7, "{report}");
    }
    assert_says(&project.fail("bench missing.toml", 1), &["missing.toml"]);
    assert_says(&project.fail("bench --frames 0", 2), &["--frames"]);
}

#[test]
fn render_draws_the_size_time_and_overrides_that_it_is_given() {
    let project = Project::new(MOVING);
    project.succeed("render scene.toml -o plain.png");
    assert_eq!(project.picture("plain.png").dimensions(), (80, 8));

    project.succeed("render scene.toml -o out.PNG --size 160x16 --time 1 --set canvas.background=#00ff0080");
    let dot = |x, y| (60..64).contains(&x) && (6..10).contains(&y);
    let expected = RgbaImage::from_fn(160, 16, |x, y| if dot(x, y) { RED } else { Rgba([0, 255, 0, 128]) });
    assert!(project.picture("out.PNG") == expected);
    assert_eq!(project.list(""), ["out.PNG", "plain.png", "scene.toml"]);
}

#[test]
fn info_prints_the_layout_with_no_gpu() {
    let project = Project::new(MOVING);
    let line = "info scene.toml --size 170x16 --time 1 --set canvas.fit=integer --pick 66,7 --pick -3,-4.5";
    let info: Value = serde_json::from_slice(&ended(without_gpu(project.command(line)), 0).stdout).unwrap();
    let expected = json!({
        "size": [170, 16],
        "scale": 2.0,
        "origin": [5, 0],
        "picture": [5.0, 0.0, 160.0, 16.0],
        "play_area": [5.0, 0.0, 160.0, 16.0],
        "views": [{ "targets": [], "camera": [40.0, 4.0] }],
        "sprites": { "dot": [65.0, 6.0] },
        "picks": [
            { "point": [66.0, 7.0], "view": 0, "ground": [30.5, 3.5], "sprite": "dot", "surface": null, "solid": null, "cell": null },
            { "point": [-3.0, -4.5], "view": 0, "ground": null, "sprite": null, "surface": null, "solid": null, "cell": null },
        ],
    });
    assert_eq!(info, expected);

    let early: Value = serde_json::from_str(&project.succeed("info scene.toml --time -.5")).unwrap();
    assert_eq!(early["sprites"]["dot"], json!([0.0, 3.0]));
}

#[test]
fn check_reports_every_file_with_no_gpu() {
    let project = Project::new(MOVING);
    project.write("bad.toml", "[canvas]\nfit = 'leterbox'\n");
    ended(without_gpu(project.command("check scene.toml")), 0);
    let message = project.fail("check bad.toml gone.toml scene.toml", 1);
    assert_says(&message, &["bad.toml:2", "letterbox", "gone.toml", "scene.toml: no mistakes"]);
    assert_says(&project.fail("check scene.toml --set canvas.fitt=integer", 1), &["fitt", "fit"]);
}

#[test]
fn a_wrong_call_has_status_two_and_writes_nothing() {
    let project = Project::new(MOVING);
    for (options, word) in [
        ("", "--output"),
        ("-o a.jpg", ".png or .gif"),
        ("-o %04d.png", "--duration"),
        ("-o %d.gif --duration 1", ".png"),
        ("-o %d-%d.png --duration 1", "one number"),
        ("-o a.png --size 0x10", "16384"),
        ("-o a.png --size 16385x10", "16384"),
        ("-o a.gif --size 8193x8192", "67108864 pixels"),
        ("-o a.png --size 640", "1280x720"),
        ("-o a.png --time nan", "finite"),
        ("-o a.png --set canvas.fit", "canvas.fit=integer"),
        ("-o a.gif --fps 10", "--duration"),
        ("-o a.gif --duration -1", "more than 0"),
        ("-o a.gif --duration 1 --fps 0", "0.1 to 1000"),
        ("-o a.gif --duration 1e308", "100000 frames"),
    ] {
        assert_says(&project.fail(&format!("render scene.toml {options}"), 2), &[word]);
    }
    assert_says(&project.fail("info scene.toml --pick 3", 2), &["two numbers"]);
    assert_eq!(project.list(""), ["scene.toml"]);
}

#[test]
fn a_failed_render_leaves_the_earlier_file() {
    let project = Project::new(MOVING);
    project.write("out.png", "earlier work");
    project.write("bad.toml", "[[sprite]]\nimage = 'gone.png'\n");
    assert_says(&project.fail("render bad.toml -o out.png", 1), &["bad.toml:2", "gone.png"]);
    assert_says(&project.fail("render scene.toml -o typo/out.png", 1), &["no folder typo"]);

    let output = ended(without_gpu(project.command("render scene.toml -o out.png")), 1);
    assert_says(&String::from_utf8_lossy(&output.stderr), &["mesa-vulkan-drivers"]);
    assert_eq!(project.read("out.png"), b"earlier work");
    assert_eq!(project.list(""), ["bad.toml", "out.png", "scene.toml"]);
}

#[test]
fn render_never_overwrites_what_it_reads() {
    let project = Project::new("[[sprite]]\nimage = '1.png'\n");
    RgbaImage::from_pixel(3, 3, RED).save(project.path("1.png")).unwrap();
    let art = project.read("1.png");
    for line in ["render scene.toml -o ./1.png", "render 1.png -o 1.png", "render scene.toml -o %d.png --duration 1"] {
        assert_says(&project.fail(line, 1), &["1.png", "one of the files being drawn"]);
    }
    assert_eq!(project.read("1.png"), art);
    assert_eq!(project.list(""), ["1.png", "scene.toml"]);
}

#[cfg(unix)]
#[test]
fn output_has_ordinary_permissions_and_goes_through_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let project = Project::new(MOVING);
    let mode = |name| project.path(name).metadata().unwrap().permissions().mode() & 0o777;
    project.succeed("render scene.toml -o new.png");
    assert_eq!(mode("new.png"), mode("scene.toml"));

    project.write("target.png", "earlier work");
    fs::set_permissions(project.path("target.png"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("target.png", project.path("link.png")).unwrap();
    project.succeed("render scene.toml -o link.png");
    assert!(project.path("link.png").is_symlink());
    assert_eq!((project.read("target.png"), mode("target.png")), (project.read("new.png"), 0o640));
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_is_refused_under_a_cap_on_memory() {
    let project = Project::new(MOVING);
    for options in ["--size 99999x99999", "--size 16384x16384 --duration 9999999"] {
        let mut shell = Command::new("sh");
        let script = format!("ulimit -v 300000; exec \"$0\" render scene.toml -o out.gif {options}");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_pixloom")]).current_dir(project.path(""));
        ended(shell, 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_demo_goes_to_a_new_file() {
    let project = Project::new(MOVING);
    project.write("pixloom-demo.png", "earlier work");
    let output = ended(project.command("--size 320x180 --time 2"), 0);
    assert_says(&String::from_utf8_lossy(&output.stderr), &["pixloom-demo-2.png"]);
    assert_eq!(project.read("pixloom-demo.png"), b"earlier work");

    let mut from_disk = project.command("render -o disk.png --time 2");
    from_disk.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/scenes/demo.toml"));
    ended(from_disk, 0);
    assert!(project.picture("pixloom-demo-2.png") == project.picture("disk.png"));

    assert_says(&project.fail("scene.toml", 1), &["no display", "pixloom render"]);
    assert_eq!(project.list(""), ["disk.png", "pixloom-demo-2.png", "pixloom-demo.png", "scene.toml"]);
}

#[test]
fn new_writes_a_scene_that_loads_and_never_overwrites() {
    let project = Project::new(MOVING);
    project.succeed("new games/first");
    project.succeed("check games/first/scene.toml");

    fs::create_dir(project.path("art")).unwrap();
    project.write("art/tree.png", "my own tree");
    assert_says(&project.fail("new art", 1), &["tree.png", "already exists"]);
    assert_eq!(project.list("art"), ["tree.png"]);
    assert_eq!(project.read("art/tree.png"), b"my own tree");

    assert_says(&project.fail("new scene.toml", 1), &["scene.toml"]);
    assert_eq!(project.list(""), ["art", "games", "scene.toml"]);
}

#[test]
fn the_schema_and_completions_go_to_standard_output() {
    let project = Project::new(MOVING);
    assert_eq!(project.succeed("schema").trim(), pixloom::scene_schema().trim());
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert_says(&project.succeed(&format!("completions {shell}")), &["render", "duration"]);
    }
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let project = Project::new(MOVING);
    for line in ["schema", "completions bash", "info scene.toml", "check scene.toml", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = project.command(line);
        command.stdout(Stdio::from(writer.try_clone().unwrap())).stderr(Stdio::from(writer));
        ended(command, 0);
    }
}

#[test]
fn a_refused_load_names_the_flag_that_lets_it_through() {
    let project = Project::new("[[sprite]]\nimage = 'large.png'");
    RgbaImage::new(1024, 1024).save(project.path("large.png")).unwrap();
    for command in ["check scene.toml", "info scene.toml", "render scene.toml -o out.png"] {
        assert_says(&project.fail(&format!("{command} --memory 1"), 1), &["--memory"]);
        project.succeed(&format!("{command} --memory 64"));
    }
    assert_says(&project.fail("scene.toml --memory 1", 1), &["--memory"]);
    project.fail("check scene.toml --memory 0", 2);
}

#[test]
fn every_image_format_is_drawn_straight_from_the_command_line() {
    let project = Project::new("");
    let art = image::RgbImage::from_pixel(8, 8, [200, 100, 50].into());
    for extension in ["bmp", "gif", "jpg", "JPEG", "qoi", "tga", "webp"] {
        art.save(project.path(&format!("art.{extension}"))).unwrap();
        project.succeed(&format!("render art.{extension} -o out.png --size 8x8"));
        crate::support::assert_pixels(&project.picture("out.png"), 3, extension, |_, _| Some([200, 100, 50, 255]));
    }
}

#[test]
fn a_refused_frame_names_the_flag_that_lets_it_through() {
    let sprites = "[[sprite]]\nsize = [2048, 2048]\ncolor = '#ff000080'\n".repeat(140);
    let project = Project::new(&(sprites + "[canvas]\nsize = [2048, 2048]"));
    assert_says(&project.fail("render scene.toml -o out.png", 1), &["--frame-budget"]);
    project.succeed("render scene.toml -o out.png --frame-budget 2");
    assert!(project.picture("out.png")[(9, 9)][0] > 250);
}

#[test]
fn atlases_and_worlds_are_drawn_straight_from_the_command_line() {
    let project = Project::new("");
    RgbaImage::from_pixel(4, 4, RED).save(project.path("art.png")).unwrap();
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="art.png"/></tileset>
        <layer name="a" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    project.write("a.tmx", map);
    for (name, text) in [
        ("a.atlas", "art.png\nsize: 4, 4\ndot\n  bounds: 0, 0, 4, 4\n"),
        ("a.json", r#"{"frames": {"dot": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}, "meta": {"image": "art.png"}}"#),
        ("a.world", r#"{"type": "world", "maps": [{"fileName": "a.tmx", "x": 0, "y": 0}]}"#),
    ] {
        project.write(name, text);
        project.succeed(&format!("render {name} -o out.png"));
        assert_eq!(project.picture("out.png"), RgbaImage::from_pixel(4, 4, RED), "{name}");
    }
}
