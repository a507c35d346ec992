//! The tutorial, followed step by step.

use serde_json::Value;

use crate::cli::Project;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

#[test]
fn following_the_tutorial_ends_in_a_split_screen_with_a_torch_and_a_shader() {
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
    let shader = TUTORIAL.split("```wgsl,tutorial").nth(1).unwrap();
    project.write("garden/sway.wgsl", shader.split("```").next().unwrap());

    let views = |time: u32| {
        let info: Value =
            serde_json::from_str(&project.succeed(&format!("info garden/scene.toml --time {time}"))).unwrap();
        info["views"].as_array().unwrap().len()
    };
    assert_eq!([0, 4, 8].map(views), [1, 2, 1]);

    let draw = |scene: String| {
        project.write("garden/other.toml", &scene);
        project.succeed("render garden/other.toml -o still.png --time 0.5");
        project.picture("still.png")
    };
    let whole = draw(scene.clone());
    let unlit = draw(scene.replace("intensity = 2", "intensity = 0"));
    let beside_the_hero = (150, 95);
    assert!(whole[beside_the_hero][0] > 2 * unlit[beside_the_hero][0], "the torch does not shine");
    assert!(whole != draw(scene.replace("reach = 3", "reach = 0")), "the tree does not sway");

    let export = TUTORIAL.lines().find_map(|line| line.strip_prefix("pixloom render ")).unwrap();
    project.succeed(&format!("render {export} --fps 1"));
    assert!(project.read("garden.gif").starts_with(b"GIF89a"));
}
