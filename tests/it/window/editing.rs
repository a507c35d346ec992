//! The editor in a real window, with a real pointer and keyboard.

use pixloom::Loader;
use pixloom::edit::{Editor, Input, Response};
use pixloom::glam::{DVec2, UVec2};

use super::desktop::Desktop;
use super::{find, project_with_art};
use crate::cli::{Project, RED};

const SIZE: UVec2 = UVec2::new(960, 600);

const SCENE: &str = r##"[canvas]
size = [240, 135]

[camera]
position = [120, 70] # stays
pitch = 50
yaw = 15

[image.art]
file = "art.png"
frame_size = [16, 16]

[[layer]]
name = "default"

[[layer]]
name = "things"
kind = "upright"

[[tilemap]]
image = "art"
position = [32, 32]
legend = { "." = 1 }
rows = """
....
....
"""

[[sprite]]
size = [8, 12]
color = "#ff0000"
layer = "things"
position = [60, 100]
control = "arrows"
"##;

struct Person<'a> {
    desktop: Desktop<'a>,
    project: &'a Project,
    /// It has the window's view, so it says where things are.
    twin: Editor,
}

impl<'a> Person<'a> {
    fn new(project: &'a Project, line: &str) -> Self {
        let mut twin = Editor::new(project.path("scene.toml"), SCENE, Loader::new());
        twin.resize(SIZE, 2);
        let desktop = Desktop::open(project, &format!("{line} --size {}x{}", SIZE.x, SIZE.y));
        desktop.see("the hero", |picture| find(picture, RED).is_some());
        Self { desktop, project, twin }
    }

    fn at(&self, point: [i32; 3]) -> DVec2 {
        self.twin.frames()[0].views()[0].project(point.map(f64::from).into()).unwrap().round()
    }

    fn keys(&self, keys: &str) {
        self.desktop.xdotool(&format!("key {keys}"));
    }

    fn drag_with(&self, button: u8, from: DVec2, to: DVec2) {
        let [from, to] = [from, to].map(|at| format!("mousemove --window WINDOW {} {}", at.x, at.y));
        self.desktop.xdotool(&format!("{from} mousedown {button} {to} mouseup {button}"));
    }

    fn drag(&self, from: [i32; 3], to: [i32; 3]) {
        self.drag_with(1, self.at(from), self.at(to));
    }

    fn file(&self) -> String {
        String::from_utf8(self.project.read("scene.toml")).unwrap()
    }

    /// Saves, and waits for the file to hold these lines.
    #[track_caller]
    fn saves(&self, lines: &str) {
        self.keys("ctrl+s");
        let found = super::desktop::poll(|| self.file().contains(lines).then_some(()));
        assert!(found.is_some(), "no `{lines}` in\n{}\n{}", self.file(), self.desktop.log());
    }

    fn click(&self, at: DVec2) {
        self.drag_with(1, at, at);
    }

    /// The editor learns its size when it is first drawn, so the pointer waits for that.
    fn sees_the_editor(&self) {
        self.desktop.see("the top bar", |picture| picture[(1, 1)].0 == [0x1a, 0x16, 0x26, 255]);
    }

    fn sees_a_question(&self) {
        self.desktop.see("a question", |picture| picture[(SIZE.x / 2, SIZE.y / 3 - 1)].0 == [0xfc, 0xc8, 0x4b, 255]);
    }
}

#[test]
fn a_scene_is_built_by_pointing() {
    let project = project_with_art(SCENE);
    let mut person = Person::new(&project, "edit scene.toml");

    person.drag([60, 100, 6], [70, 110, 6]);
    person.keys("c Prior");
    person.saves("position = [70, 110]\ncontrol = \"arrows\"\n\n[[sprite]]");
    person.saves("position = [78, 118, 1]");
    person.keys("Delete");

    // The third button of the top bar is the tool for blocks.
    person.click(DVec2::new(160.0, 30.0));
    person.drag([130, 80, 0], [170, 110, 0]);
    person.drag([150, 95, 16], [150, 95, 24]);
    person.keys("v 3");
    person.saves("position = [130, 80]\nsize = [40, 30, 24]");
    person.saves("slope = \"north\"\nsteps = 6");

    person.keys("p 2");
    person.drag([40, 40, 0], [56, 56, 0]);
    person.keys("h 1");
    person.drag([72, 56, 0], [88, 56, 0]);
    person.saves("aa..\naa..\n\"\"\"\nlayer = \"things\"\nshade = 0.5\nheights = \"\"\"\n0000\n0011\n");

    // From here on the view is turned and panned, and the twin's is too.
    let (from, to) = (DVec2::new(500.0, 300.0), DVec2::new(440.0, 280.0));
    person.keys("e");
    person.drag_with(3, from, to);
    let turn = Input::Key { name: "e", command: false, shift: false };
    for input in [turn, Input::Press { at: from, pans: true, shift: false }, Input::Move(to), Input::Release] {
        assert_eq!(person.twin.input(input), Response::Redraw);
    }
    person.keys("a 1");
    person.drag([100, 100, 0], [100, 100, 0]);
    person.drag([164, 100, 16], [140, 100, 16]);
    person.saves("position = [100, 100, 16]\ncolor = \"#ffd9a0\"\nradius = 40");
    assert!(person.file().contains("position = [120, 70] # stays\npitch = 50\nyaw = 15\n"));

    let built = person.file();
    person.keys(&["ctrl+z"; 12].join(" "));
    person.desktop.until("the first text", || {
        person.keys("ctrl+s");
        (person.file() == SCENE).then_some(())
    });

    // It plays with the hero in the middle, and with no bar.
    person.keys("Return");
    let is_in_the_middle = |(x, y): (u32, u32)| x.abs_diff(SIZE.x / 2) < 30 && y.abs_diff(SIZE.y / 2) < 70;
    person.desktop.see("the game", |picture| {
        picture[(1, 1)].0 == [0, 0, 0, 255] && find(picture, RED).is_some_and(is_in_the_middle)
    });
    person.keys(&format!("Tab {}", ["ctrl+y"; 12].join(" ")));
    person.saves(&built);
    person.keys("ctrl+q");
    assert_eq!(person.desktop.exit_status(), Some(0));
}

#[test]
fn images_walls_cones_and_fills_are_made_by_pointing() {
    let project = project_with_art(SCENE);
    std::fs::copy(project.path("art.png"), project.path("crate.png")).unwrap();
    project.write("scene.toml", &format!("{SCENE}\n[image.crate]\nfile = 'crate.png'\n"));
    let mut person = Person::new(&project, "edit scene.toml");

    // The strip's first picture follows four buttons with words.
    person.keys("a");
    person.click(DVec2::new(290.0, 570.0));
    person.click(person.at([180, 60, 0]));
    person.saves("image = \"crate\"\nlayer = \"things\"\nposition = [180, 60]");

    // A click of another button does not end a drag.
    let [from, to] = [[130, 90, 0], [170, 110, 0]].map(|point| person.at(point));
    let [from, to] = [from, to].map(|at| format!("mousemove --window WINDOW {} {}", at.x, at.y));
    person.desktop.xdotool(&format!("key Escape key 4 {from} mousedown 1 click 3 {to} mouseup 1 key v"));
    person.saves("points = [[130, 90], [170, 110]]");
    person.drag([130, 90, 0], [120, 100, 0]);
    person.saves("points = [[120, 100], [170, 110]]");

    // A box takes the crate and one point of the wall, and both move on a grid of 8.
    person.keys("Escape");
    person.drag([155, 40, 0], [215, 128, 0]);
    person.keys("g g");
    person.drag([180, 60, 10], [191, 63, 10]);
    person.saves("position = [192, 64]");
    person.saves("points = [[120, 100], [182, 114]]");

    person.keys("Escape p 3");
    person.click(person.at([40, 40, 0]));
    person.saves("aaaa\naaaa\n");

    // From here on the view is zoomed out, and the twin's is too.
    person.twin.input(Input::Key { name: "-", command: false, shift: false });
    person.keys("minus a 1");
    person.click(person.at([96, 80, 0]));
    person.drag([58, 80, 16], [126, 110, 16]);
    person.saves("position = [96, 80, 16]\ncolor = \"#ffd9a0\"\nradius = 64\nangle = 90");
}

#[test]
fn neither_a_change_on_disk_nor_unsaved_work_is_lost() {
    let project = project_with_art(SCENE);
    let person = Person::new(&project, "scene.toml");
    let has_background =
        |color: [u8; 4]| person.desktop.see("the new background", |it| it[(SIZE.x - 2, 200)].0 == color);
    let with_background = |color: &str| SCENE.replace("[canvas]", &format!("[canvas]\nbackground = '{color}'"));

    // With nothing unsaved, a change is taken in.
    person.keys("Tab");
    person.sees_the_editor();
    project.write("scene.toml", &with_background("#00ff00"));
    has_background([0, 255, 0, 255]);

    person.drag([60, 100, 6], [90, 110, 6]);
    person.desktop.until("a star in the title", || person.desktop.title().starts_with('*').then_some(()));
    let theirs = with_background("#0000ff");
    project.write("scene.toml", &theirs);
    person.sees_a_question();
    person.keys("Escape ctrl+s l");
    has_background([0, 0, 255, 255]);
    assert_eq!(person.file(), theirs);

    // The user's own text is one step back. Closing asks about it, even while it plays.
    person.keys("ctrl+z Tab ctrl+q");
    person.sees_a_question();
    assert_eq!(person.file(), theirs);
    person.keys("s");
    assert_eq!(person.desktop.exit_status(), Some(0));
    assert_eq!(project.read("scene.toml"), with_background("#00ff00").replace("[60, 100]", "[90, 110]").as_bytes());
}
