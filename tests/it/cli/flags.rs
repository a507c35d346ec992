//! Every command and flag that the manual documents.

use serde_json::{Value, json};

use super::{MOVING, Project};

#[test]
fn every_command_takes_its_flags() {
    let project = Project::new(MOVING);
    let shot = "--size 160x16 --time 1 --set canvas.fit=integer --set canvas.border=#fff";
    for (line, written) in [
        (format!("render scene.toml -o still.png {shot}"), "still.png"),
        (format!("render scene.toml --output clip.gif --duration 0.2 --fps 10 {shot}"), "clip.gif"),
        ("render scene.toml -o clip.apng --duration 0.1".into(), "clip.apng"),
        ("render scene.toml -o frames/%04d.png --duration 0.1".into(), "frames/0002.png"),
        ("new starter".into(), "starter/scene.toml"),
    ] {
        project.succeed(&line);
        assert!(project.path(written).is_file(), "{line}");
    }
    project.succeed("check scene.toml still.png --set canvas.fit=integer");
    let completions = ["bash", "elvish", "fish", "powershell", "zsh"].map(|shell| format!("completions {shell}"));
    let others = ["schema", "help", "help render", "-h", "--help", "-V", "--version"];
    for line in completions.iter().map(String::as_str).chain(others) {
        assert!(!project.succeed(line).is_empty(), "{line}");
    }

    // With no display, the viewer saves a picture of the demo.
    project.succeed(&format!("--paused {shot}"));
    assert_eq!(project.picture("pixloom-demo.png").dimensions(), (160, 16));
    assert!(project.fail(&format!("scene.toml --paused {shot}"), 1).contains("no display"));
}

#[test]
fn info_keeps_its_keys() {
    let found = Project::new(MOVING).succeed("info scene.toml --size 160x16 --time 1 --pick 61,7 --pick -1,0");
    let documented = json!({
        "size": [160, 16],
        "scale": 2.0,
        "origin": [0, 0],
        "picture": [0.0, 0.0, 160.0, 16.0],
        "play_area": [0.0, 0.0, 160.0, 16.0],
        "views": [{"targets": [], "camera": [40.0, 4.0]}],
        "sprites": {"dot": [60.0, 6.0]},
        "picks": [
            {"point": [61.0, 7.0], "view": 0, "ground": [30.5, 3.5], "sprite": "dot"},
            {"point": [-1.0, 0.0], "view": 0, "ground": null, "sprite": null},
        ],
    });
    assert_includes(&serde_json::from_str(&found).unwrap(), &documented);
}

/// Objects may gain keys, but nothing else may change.
fn assert_includes(found: &Value, documented: &Value) {
    match (found, documented) {
        (Value::Object(found), Value::Object(keys)) => {
            keys.iter().for_each(|(key, value)| assert_includes(&found[key], value));
        }
        (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
            found.iter().zip(items).for_each(|(found, item)| assert_includes(found, item));
        }
        _ => assert_eq!(found, documented),
    }
}
