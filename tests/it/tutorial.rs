//! The tutorial, followed step by step.

use serde_json::Value;

use crate::cli::Project;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

#[test]
fn following_the_tutorial_ends_in_a_screen_that_parts_and_merges() {
    let project = Project::new("");
    project.succeed("new garden");
    let mut scene = String::from_utf8(project.read("garden/scene.toml")).unwrap();
    for block in TUTORIAL.split("```toml,tutorial").skip(1) {
        scene += block.split("```").next().unwrap();
    }
    for (old, new) in [("# pitch = 30", "pitch = 30"), (r#"follow = ["hero"]"#, r#"follow = ["hero", "friend"]"#)] {
        assert!(scene.contains(old) && TUTORIAL.contains(new), "{old} does not become {new}");
        scene = scene.replace(old, new);
    }
    project.write("garden/scene.toml", &scene);

    let views = |time: u32| {
        let info: Value =
            serde_json::from_str(&project.succeed(&format!("info garden/scene.toml --time {time}"))).unwrap();
        info["views"].as_array().unwrap().len()
    };
    assert_eq!([0, 4, 8].map(views), [1, 2, 1]);

    let export = TUTORIAL.lines().find_map(|line| line.strip_prefix("pixloom render ")).unwrap();
    project.succeed(&format!("render {export} --fps 1"));
    assert!(project.read("garden.gif").starts_with(b"GIF89a"));
}
