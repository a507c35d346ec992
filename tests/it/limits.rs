//! Under a cap on memory, a file that is too large gets a message and not an abort.

use std::fs;
use std::process::Command;

use crate::cli::Project;

/// What `check` says of a file, given 200 MB.
#[track_caller]
fn assert_refused(name: &str, content: impl AsRef<[u8]>, words: &str) {
    let project = Project::new("");
    fs::write(project.path(name), content).unwrap();
    pixloom::image::RgbaImage::new(1, 1).save(project.path("dot.png")).unwrap();
    let script = "ulimit -v 200000; exec \"$0\" check \"$1\"";
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_pixloom"), name]).current_dir(project.path(""));
    let output = shell.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.code() == Some(1) && said.contains(name) && said.contains(words), "{said}");
}

#[test]
fn scene_files() {
    assert_refused("a.toml", format!("text = [{}]", "{}".repeat((1 << 21) + 1)), "too many tables");
    assert_refused("a.toml", ",".repeat((1 << 24) + 1), "too many values");
}

#[test]
fn maps() {
    let map = |content: &str| {
        format!(
            r#"<map orientation="orthogonal" width="8192" height="8192" tilewidth="8" tileheight="8">{content}</map>"#
        )
    };
    // Its data is too short, which decoding it would find.
    let layer = r#"<group><layer><data encoding="csv">0</data></layer></group>"#;
    assert_refused("a.tmx", map(&layer.repeat(5)), "the limit is 4096 MiB: raise it with `--memory`");
}

#[test]
fn aseprite_files() {
    // The first is too large for its finished frame, and the second for the canvas that it is merged on.
    for side in [8192, 4800] {
        let mut words = vec![144, 0, 0xa5e0, 1, side, side, 32];
        words.resize(64, 0);
        words.extend([16, 0, 0xf1fa, 0, 100, 0, 0, 0]);
        assert_refused("a.ase", words.into_iter().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), "not enough memory");
    }
}

#[test]
fn images_and_atlases() {
    // The header claims 8192x8192.
    assert_refused("a.qoi", b"qoif\0\0\x20\0\0\0\x20\0\x04\0\0\0\0\0\0\0\0\x01", "not enough memory");
    let trimmed = "frame\nbounds:0,0,1,1\noffsets:0,0,1024,1024\n";
    assert_refused("a.atlas", format!("dot.png\n{}", trimmed.repeat(2000)), "the limit is 4096 MiB");
}
