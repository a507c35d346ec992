//! The real window, resized, edited under and typed at.

mod desktop;
mod editing;
mod wayland;

use std::fs;
use std::time::Duration;

use pixloom::image::{Rgba, RgbaImage};

use self::desktop::Desktop;
use crate::cli::{BLUE, MOVING, Project, RED};

const GREEN: Rgba<u8> = Rgba([0, 255, 0, 255]);

const ART: &str = r##"
[canvas]
size = [80, 60]
background = "#0000ff"

[[sprite]]
name = "art"
image = "art.png"
position = [20, 25]
"##;

fn project_with_art(scene: &str) -> Project {
    let project = Project::new(scene);
    let mut random = fastrand::Rng::with_seed(1);
    let noise = RgbaImage::from_fn(37, 23, |_, _| Rgba([random.u8(..), random.u8(..), random.u8(..), 255]));
    noise.save(project.path("art.png")).unwrap();
    project
}

/// The top left pixel of what has a colour.
fn find(picture: &RgbaImage, color: Rgba<u8>) -> Option<(u32, u32)> {
    picture.enumerate_pixels().find(|(_, _, pixel)| **pixel == color).map(|(x, y, _)| (x, y))
}

fn lower_half(picture: &RgbaImage) -> &[u8] {
    &picture.as_raw()[picture.len() / 2..]
}

#[test]
fn the_window_equals_render_at_every_size() {
    let project = project_with_art(ART);
    let desktop = Desktop::open(&project, "scene.toml --size 240x180");
    desktop.see_as_rendered("--size 240x180");
    for (width, height) in [(333, 217), (101, 467), (1, 1), (799, 53)] {
        desktop.xdotool(&format!("windowsize WINDOW {width} {height}"));
        desktop.see_as_rendered(&format!("--size {width}x{height}"));
    }

    // Wider than any texture, then hidden, and back.
    desktop.xdotool("windowsize --sync WINDOW 32000 9");
    desktop.xdotool("windowunmap --sync WINDOW windowsize WINDOW 211 199 windowmap --sync WINDOW");
    desktop.see_as_rendered("--size 211x199");
    desktop.xdotool("windowfocus --sync WINDOW key Escape");
    assert_eq!(desktop.exit_status(), Some(0));
}

#[test]
fn the_window_follows_every_save() {
    let project = project_with_art(ART);
    let desktop = Desktop::open(&project, "scene.toml --size 320x240");
    desktop.see_as_rendered("--size 320x240");

    project.write("scene.toml", &ART.replace("#0000ff", "#00ff00"));
    let good = desktop.see_as_rendered("--size 320x240");
    assert_eq!(good[(0, 0)], GREEN);

    project.write("scene.toml", &ART.replace("position", "postion"));
    desktop
        .see("a banner over the last good picture", |shown| *shown != good && lower_half(shown) == lower_half(&good));
    desktop.until("the mistake in the terminal", || desktop.log().contains("scene.toml:9").then_some(()));

    project.write("scene.toml.new", ART);
    fs::rename(project.path("scene.toml.new"), project.path("scene.toml")).unwrap();
    assert_eq!(desktop.see_as_rendered("--size 320x240")[(0, 0)], BLUE);

    RgbaImage::from_pixel(5, 5, RED).save(project.path("art.png")).unwrap();
    assert_eq!(find(&desktop.see_as_rendered("--size 320x240"), RED), Some((80, 100)));

    // Neither the file nor its folders exist yet.
    project.write("scene.toml", &ART.replace("art.png", "more/art/late.png"));
    desktop.until("the missing file in the terminal", || desktop.log().contains("late.png").then_some(()));
    fs::create_dir_all(project.path("more/art")).unwrap();
    RgbaImage::from_pixel(5, 5, GREEN).save(project.path("more/art/late.png")).unwrap();
    assert_eq!(find(&desktop.see_as_rendered("--size 320x240"), GREEN), Some((80, 100)));
}

#[test]
fn keys_walk_their_own_sprite_which_stays_put_through_a_reload() {
    let player = |color, y, keys| {
        format!("[[sprite]]\nsize = [4, 4]\ncolor = '{color}'\nposition = [200, {y}]\ncontrol = '{keys}'\nspeed = 10\n")
    };
    let scene =
        format!("{}{}[canvas]\nsize = [400, 300]\n", player("#f00", 100, "wasd"), player("#0f0", 200, "arrows"));
    let project = Project::new(&scene);
    let desktop = Desktop::open(&project, "scene.toml --size 400x300");
    desktop.see_as_rendered("");

    desktop.xdotool("keydown d");
    let shown = desktop.see("red to go right", |shown| find(shown, RED).is_some_and(|(x, y)| x > 203 && y == 100));
    assert_eq!(find(&shown, GREEN), Some((200, 200)));
    desktop.xdotool("keyup d keydown Up");
    let shown = desktop.see("green to go up", |shown| find(shown, GREEN).is_some_and(|(x, y)| x == 200 && y < 197));
    desktop.xdotool("keyup Up");

    project.write("scene.toml", &format!("{scene}background = '#00f'"));
    let reloaded = desktop.see("the new background", |shown| shown[(0, 0)] == BLUE);
    assert_eq!(find(&reloaded, RED), find(&shown, RED));
}

#[test]
fn the_mouse_and_shortcuts_look_around() {
    let project = project_with_art(ART);
    let desktop = Desktop::open(&project, "scene.toml --size 320x240");
    let plain = desktop.see_as_rendered("--size 320x240");

    desktop.xdotool("mousemove --window WINDOW 120 100 mousedown 1 mousemove --window WINDOW 160 120 mouseup 1");
    desktop.see_as_rendered("--size 320x240 --set camera.offset=[-10,-5]");
    desktop.xdotool("key r key plus key plus key plus key plus");
    desktop.see_as_rendered("--size 320x240 --set camera.zoom=2");
    desktop.xdotool("key r key e key e key q");
    desktop.see_as_rendered("--size 320x240 --set camera.yaw=15");
    desktop.xdotool("key r click 4");
    desktop.see("the wheel to zoom", |shown| *shown != plain);

    for key in ["h", "o"] {
        desktop.xdotool("key r");
        desktop.see("the plain picture", |shown| *shown == plain);
        desktop.xdotool(&format!("key {key}"));
        desktop.see("a panel", |shown| *shown != plain);
        desktop.xdotool(&format!("key {key}"));
    }

    project.write("scene-screenshot.png", "earlier work");
    desktop.xdotool("windowsize --sync WINDOW 301 199 key f key t");
    let chosen = desktop.see_as_rendered("--size 301x199 --set canvas.fit=letterbox --set canvas.filter=smooth");
    desktop.xdotool("key p");
    desktop.until("a screenshot", || project.path("scene-screenshot-2.png").exists().then_some(()));
    assert!(project.picture("scene-screenshot-2.png") == chosen);
    assert_eq!(project.read("scene-screenshot.png"), b"earlier work");
    desktop.see("drawing to go on", |shown| *shown != chosen);
}

#[test]
fn the_clock_steps_plays_and_then_lets_the_viewer_sleep() {
    let project = Project::new(MOVING);
    let desktop = Desktop::open(&project, "scene.toml --size 400x200 --time 1 --paused");
    desktop.see_as_rendered("--size 400x200 --time 1");
    desktop.xdotool("key --repeat 8 period key --repeat 2 comma");
    desktop.see_as_rendered("--size 400x200 --time 1.1");

    desktop.xdotool("key space");
    desktop.see_as_rendered("--size 400x200 --time 99");
    desktop.until("the viewer to sleep", || {
        let before = desktop.ticks_used();
        std::thread::sleep(Duration::from_secs(1));
        (before > 0 && desktop.ticks_used() == before).then_some(())
    });
}

#[test]
fn a_file_that_is_saved_without_a_pause_is_still_reloaded() {
    let project = project_with_art(ART);
    let desktop = Desktop::open(&project, "scene.toml --size 320x240");
    desktop.see_as_rendered("--size 320x240");
    std::thread::scope(|scope| {
        let (stop, stopped) = std::sync::mpsc::channel::<()>();
        let project = &project;
        scope.spawn(move || {
            while stopped.recv_timeout(Duration::from_millis(5)) == Err(std::sync::mpsc::RecvTimeoutError::Timeout) {
                project.write("next", &ART.replace("#0000ff", "#00ff00"));
                fs::rename(project.path("next"), project.path("scene.toml")).unwrap();
            }
        });
        desktop.see("the new background", |shown| shown[(0, 0)] == GREEN);
        drop(stop);
    });
}

#[test]
fn shortcuts_and_walking_both_work_on_other_layouts() {
    // X key codes name positions. 39 is S on a US keyboard, O in Dvorak and R in Colemak. 50 is Shift.
    for (layout, shortcut, effect) in [
        ("us -variant dvorak", "keydown 50 key 39 keyup 50", "the overlay"),
        ("us -variant colemak", "key 47", "the overlay"),
        ("ru", "key 43", "the help"),
    ] {
        let player = "[[sprite]]\nsize = [4, 4]\ncolor = '#f00'\nposition = [380, 9]\ncontrol = 'wasd'\nspeed = 4";
        let project = Project::new(&format!("{player}\n[canvas]\nsize = [400, 300]"));
        let desktop = Desktop::open(&project, "scene.toml --size 400x300");
        desktop.set_layout(layout);
        let plain = desktop.see_as_rendered("");
        let left_half_is_plain = |shown: &RgbaImage| (0..200).all(|x| (0..300).all(|y| shown[(x, y)] == plain[(x, y)]));

        desktop.xdotool("keydown 39");
        let walked = desktop.see("red to go down", |shown| find(shown, RED).is_some_and(|(_, y)| y > 10));
        assert!(left_half_is_plain(&walked), "{layout}");
        desktop.xdotool(&format!("keyup 39 {shortcut}"));
        desktop.see(&format!("{effect} in {layout}"), |shown| !left_half_is_plain(shown));
    }
}

#[test]
fn the_overlay_marks_a_light_its_reach_and_walls() {
    let project = project_with_art(
        "canvas.size = [400, 300]
        sprite = [{ name = 'bearer', position = [290, 200] }]
        light = [{ parent = 'bearer', position = [10, 0, 30], radius = 50 }]
        wall = [{ points = [[200, 280], [380, 280]] }]
        layer = [{ name = 'rock', walls = true }]
        tilemap = [{ image = 'art.png', layer = 'rock', position = [20, 230], rows = 'x', legend = { x = 0 } }]",
    );
    let desktop = Desktop::open(&project, "scene.toml --size 400x300");
    desktop.see_as_rendered("");
    desktop.xdotool("key o");
    let (light, wall) = (Rgba([0xff, 0x90, 0x20, 255]), Rgba([0x60, 0xff, 0x60, 255]));
    let shown = desktop.see("the wall", |shown| shown[(250, 280)] == wall);
    // The light is 30 up, so it reaches 40 along the ground.
    assert_eq!([(304, 170), (300, 190), (340, 200), (260, 200), (300, 240)].map(|at| shown[at]), [light; 5]);
    assert_eq!([(32, 240), (48, 240), (64, 240)].map(|at| shown[at] == wall), [true, true, false]);
}

#[test]
fn shaders_normal_maps_and_palettes_reload_and_a_broken_one_keeps_the_picture() {
    let project = project_with_art(
        "canvas = { size = [80, 60], background = '#00f' }
        palette.file = 'colors.hex'
        shader.own.file = 'own.wgsl'
        image.art = { file = 'art.png', normals = 'normals.png' }
        sprite = [{ image = 'art', position = [20, 32], shader = 'own' }]
        light = [{ position = [20, 40, 9], intensity = 4 }]",
    );
    let normals =
        |normal: [u8; 4]| RgbaImage::from_pixel(37, 23, Rgba(normal)).save(project.path("normals.png")).unwrap();
    let shader =
        |color| project.write("own.wgsl", &format!("fn shade(pixel: Pixel) -> vec4f {{\n return {color};\n}}"));
    let palette = |last| project.write("colors.hex", &format!("000000\n0000ff\nff0000\n00ff00\n{last}\n"));
    normals([128, 128, 255, 255]);
    shader("pixel.color");
    palette("ffffff");
    let desktop = Desktop::open(&project, "scene.toml --size 320x240");
    let mut good = desktop.see_as_rendered("--size 320x240");

    type Edit<'a> = &'a dyn Fn();
    let edits: [(Edit, Edit, &str); 3] = [
        (&|| shader("pixel.colour"), &|| shader("pixel.color.bgra"), "own.wgsl:2"),
        (&|| RgbaImage::new(2, 2).save(project.path("normals.png")).unwrap(), &|| normals([0, 128, 200, 255]), "2x2"),
        (&|| palette("not a colour"), &|| palette("ffff80"), "colors.hex:5"),
    ];
    for (spoil, change, message) in edits {
        spoil();
        desktop.until(message, || desktop.log().contains(message).then_some(()));
        desktop.see("a banner", |shown| *shown != good && lower_half(shown) == lower_half(&good));
        change();
        let changed = desktop.see_as_rendered("--size 320x240");
        assert!(changed != good, "{message}");
        good = changed;
    }
}
