//! `render --duration`: numbered PNGs, animated PNG and GIF, decoded and compared.

use std::io::Cursor;

use pixloom::image::{Rgba, RgbaImage};

use crate::cli::{BLUE, MOVING, Project, RED};

/// [`MOVING`], worked out by hand.
fn dot_at(left: u32, background: Rgba<u8>) -> RgbaImage {
    RgbaImage::from_fn(
        80,
        8,
        |x, y| if (left..left + 2).contains(&x) && (3..5).contains(&y) { RED } else { background },
    )
}

/// What a player shows, and for how many hundredths of a second.
fn play_gif(file: &[u8]) -> Vec<(RgbaImage, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let decoder = options.read_info(file).unwrap();
    assert_eq!(decoder.repeat(), gif::Repeat::Infinite);
    let mut screen = RgbaImage::new(decoder.width().into(), decoder.height().into());
    let frames = decoder.into_iter().map(Result::unwrap).map(|frame| {
        assert_eq!(frame.buffer.len(), screen.len());
        for (shown, new) in screen.pixels_mut().zip(frame.buffer.chunks(4)).filter(|(_, new)| new[3] > 0) {
            shown.0.copy_from_slice(new);
        }
        let shown = screen.clone();
        if frame.dispose == gif::DisposalMethod::Background {
            screen.fill(0);
        }
        (shown, frame.delay)
    });
    frames.collect()
}

#[test]
fn numbered_frames_start_at_the_given_time() {
    let project = Project::new(MOVING);
    project.succeed("render scene.toml -o new/frames/%04d.png --time 1 --duration 0.1");
    assert_eq!(project.list("new/frames"), ["0000.png", "0001.png", "0002.png"]);
    for frame in 0..3 {
        assert!(project.picture(&format!("new/frames/000{frame}.png")) == dot_at(30 + frame, BLUE));
    }
    assert_eq!(project.list(""), ["new", "scene.toml"]);
}

#[test]
fn a_gif_of_two_seconds_lasts_two_seconds() {
    let project = Project::new(MOVING);
    project.succeed("render scene.toml -o out.gif --duration 2");
    let frames = play_gif(&project.read("out.gif"));
    assert_eq!(frames.iter().map(|(_, delay)| delay).sum::<u16>(), 200);
    assert!(frames.into_iter().map(|(picture, _)| picture).eq((0..60).map(|left| dot_at(left, BLUE))));

    project.succeed("render scene.toml -o out.gif --duration 1 --fps 144");
    let delays: Vec<_> = play_gif(&project.read("out.gif")).into_iter().map(|(_, delay)| delay).collect();
    assert_eq!(delays, [2; 50]);
}

#[test]
fn a_gif_keeps_a_clear_background() {
    let project = Project::new(MOVING);
    project.succeed("render scene.toml -o out.gif --duration 0.2 --set canvas.background=#00000000");
    let pictures = play_gif(&project.read("out.gif")).into_iter().map(|(picture, _)| picture);
    assert!(pictures.eq((0..6).map(|left| dot_at(left, Rgba([0; 4])))));
}

#[test]
fn an_animated_png_equals_the_single_frames() {
    let scene = format!("{MOVING}[camera]\nfollow = 'dot'\ndamping = 0.1\nscroll = 'smooth'");
    let project = Project::new(&scene.replace("#0000ff", "#2040c080"));
    project.succeed("render scene.toml -o out.png --size 187x23 --time 0.5 --duration 1 --fps 4");

    let mut reader = png::Decoder::new(Cursor::new(project.read("out.png"))).read_info().unwrap();
    assert_eq!(reader.info().animation_control.map(|control| (control.num_frames, control.num_plays)), Some((4, 0)));
    for time in [0.5, 0.75, 1.0, 1.25] {
        let mut frame = RgbaImage::new(187, 23);
        reader.next_frame(&mut frame).unwrap();
        let control = reader.info().frame_control.unwrap();
        assert_eq!((control.delay_num, control.delay_den, control.blend_op), (1, 4, png::BlendOp::Source));
        project.succeed(&format!("render scene.toml -o single.png --size 187x23 --time {time}"));
        assert!(frame == project.picture("single.png"), "at {time} s");
    }
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_everything_as_it_was() {
    use std::process::{Command, Stdio};

    // One frame of this takes a software driver many seconds.
    let slow = "[[sprite]]\nsize = [4000, 4000]\ncolor = '#ff000010'\n".repeat(2000) + "[canvas]\nsize = [4000, 4000]";
    let cases =
        [("0.gif", MOVING, "INT"), ("0.png", MOVING, "TERM"), ("%d.png", MOVING, "INT"), ("0.png", &slow, "TERM")];
    for (output, scene, signal) in cases {
        let project = Project::new(scene);
        project.write("0.gif", "earlier work");
        project.write("0.png", "earlier work");
        let before = project.list("");
        let mut command = project.command(&format!("render scene.toml -o {output} --duration 3000 --frame-budget 100"));
        let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
        while project.list("") == before {
            assert_eq!(child.try_wait().unwrap(), None);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        std::thread::sleep(std::time::Duration::from_millis(300));
        let interrupt = format!("kill -{signal} {}", child.id());
        assert!(Command::new("sh").args(["-c", &interrupt]).status().unwrap().success());

        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(1));
        assert!(String::from_utf8(ended.stderr).unwrap().contains("error: interrupted"));
        assert_eq!(project.list(""), before);
        assert_eq!([project.read("0.gif"), project.read("0.png")], [b"earlier work"; 2]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_numbered_export_that_cannot_place_one_frame_changes_none() {
    // The last frame links to another file system, where it cannot be moved.
    let elsewhere = tempfile::NamedTempFile::new_in("/dev/shm").unwrap();
    let project = Project::new(MOVING);
    project.write("0.png", "earlier work");
    std::os::unix::fs::symlink(elsewhere.path(), project.path("2.png")).unwrap();
    let before = project.list("");
    project.fail("render scene.toml -o %d.png --duration 0.1", 1);
    assert_eq!(project.list(""), before);
    assert_eq!(project.read("0.png"), b"earlier work");
}

#[cfg(target_os = "linux")]
#[test]
fn mesa_draws_the_same_picture_as_opengl_3_3() {
    let project = Project::new("[[text]]\ntext = 'Old driver'\n[canvas]\nsize = [80, 16]");
    project.succeed("render scene.toml -o usual.png --size 160x32");
    let old = [("WGPU_BACKEND", "gl"), ("MESA_GL_VERSION_OVERRIDE", "3.3"), ("MESA_GLSL_VERSION_OVERRIDE", "330")];
    let output = project.command("render scene.toml -o old.png --size 160x32").envs(old).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(project.picture("old.png") == project.picture("usual.png"));
}
