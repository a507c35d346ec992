//! Selecting, moving, adding and building, under each kind of camera.

use pixloom::edit::{Input, Response};
use pixloom::glam::{BVec3, DVec2, DVec3, UVec2, dvec3};
use pixloom::image::Rgba;
use pixloom::projection::Rect;
use pixloom::{Block, Compass, Emitter, Light, Sprite, Text, Wall};

use super::{CAMERAS, CROWD, SIZE, User};
use crate::support::draw_frame;

const BLOCK: &str = "[[block]]\nlayer = 'things'\nposition = [140, 70]\nsize = [40, 32, 12]\n";
const TREE: &str = "[[sprite]]\nimage = 'tree'\nlayer = 'things'\nposition = [110, 110]\n";

#[test]
fn each_kind_of_thing_stays_under_the_pointer() {
    // What the text says before and after, and the world point by which it is taken.
    let cases = [
        ("[120, 70, 20]", "[107, 79, 20]", [120.0, 70.0, 20.0]),
        ("[210, 120]", "[197, 129]", [210.0, 120.0, 0.0]),
        ("[180, 70]", "[167, 79]", [204.0, 76.0, 12.0]),
        ("[150.25, 100]", "[137, 109]", [150.25, 100.0, 12.0]),
        ("[140, 66]]", "[127, 75]]", [140.0, 66.0, 0.0]),
        ("[[90, 50], [140, 50], [140, 66]]", "[[77, 59], [127, 59], [127, 75]]", [140.0, 58.0, 0.0]),
        ("[[100, 120], [130, 130, 0]]", "[[87, 129], [117, 139, 0]]", [100.0, 120.0, 12.0]),
    ];
    for camera in CAMERAS {
        for (before, after, taken) in cases {
            let mut user = User::new(camera, &CROWD.replace("anchor = \"center\"", ""));
            let text = user.0.text().to_owned();
            user.drag(taken, (DVec3::from(taken) + dvec3(-13.0, 9.0, 0.0)).into());
            assert_eq!(user.0.text(), text.replace(before, after), "{camera}");
        }
    }
}

#[test]
fn things_on_layers_and_parents_of_their_own_stay_under_the_pointer() {
    let others = "[[layer]]\nname = 'far'\nparallax = 0.5\noffset = [30, 10]\n\
                  [[sprite]]\nname = 'arm'\nposition = [160, 60]\nrotation = 90\nscale = 2\n";
    for camera in CAMERAS {
        for keys in [
            "layer = 'far'\nposition = [50, 40]",
            "layer = 'hud'\nanchor = 'center'",
            "parent = 'arm'\nposition = [20, 5]",
        ] {
            let mut user = User::new(
                camera,
                &format!("{others}[[sprite]]\nname = 'it'\nsize = [12, 12]\npivot = 'center'\n{keys}"),
            );
            let shown =
                |user: &User| user.0.frames()[0].locate(user.0.scene(), user.0.scene().find("it").unwrap()).unwrap();
            let (from, step) = (shown(&user), DVec2::new(-90.0, 70.0));
            user.drag_on_screen(from, from + step, false);
            assert!(shown(&user).distance(from + step) < 12.0, "{camera}, {keys}: {} from {from}", shown(&user));
        }
    }
}

#[test]
fn a_move_goes_in_height_or_on_a_grid_and_takes_the_whole_selection() {
    for camera in CAMERAS {
        let mut user = User::new(
            camera,
            &format!("{TREE}{BLOCK}[[light]]\nposition = [200, 130]\n[[text]]\ntext = 'A'\nlayer = 'hud'"),
        );
        user.drag_on_screen(user.at([200.0, 130.0, 0.0]), user.at([200.0, 130.0, 21.0]), true);
        assert_eq!(user.nth::<Light>(0).position, dvec3(200.0, 130.0, 21.0), "{camera}");

        let tree = user.at([110.0, 110.0, 10.0]);
        user.drag_on_screen(tree, tree, true);
        user.keys("g g").drag([200.0, 130.0, 21.0], [211.0, 123.0, 21.0]);
        assert_eq!(
            [user.nth::<Light>(0).position, user.nth::<Sprite>(0).position],
            [dvec3(208.0, 120.0, 21.0), dvec3(118.0, 100.0, 0.0)]
        );

        user.keys("Escape").drag_on_screen(DVec2::new(60.0, 120.0), SIZE.as_dvec2() - 70.0, false);
        user.keys("PageUp");
        let heights = [
            user.nth::<Light>(0).position,
            user.nth::<Sprite>(0).position,
            user.nth::<Block>(0).position,
            user.nth::<Text>(0).position,
        ];
        assert_eq!(heights.map(|position| position.z), [29.0, 8.0, 8.0, 0.0], "{camera}");
    }
}

#[test]
fn a_child_that_is_selected_with_its_parent_moves_once_and_a_path_has_points() {
    let mut user = User::new("", CROWD);
    user.keys("ctrl+a ArrowRight").assert_has("position = [151.25, 100]");
    user.assert_has("position = [9, 0, 4]");

    user.keys("ctrl+z Escape").click([100.0, 120.0, 12.0]);
    user.drag([130.0, 130.0, 0.0], [134.0, 140.0, 0.0]);
    user.keys("c").assert_has("points = [[100, 120], [134, 140, 0], [142, 148]]");
    user.keys("Delete").assert_has("points = [[100, 120], [134, 140, 0]]\n");
}

#[test]
fn a_sprite_stands_on_the_floor_that_it_is_put_on_or_dragged_to() {
    for camera in CAMERAS {
        let mut user = User::new(camera, &format!("{TREE}{BLOCK}"));
        user.drag([110.0, 110.0, 10.0], [160.0, 86.0, 22.0]);
        assert_eq!(user.nth::<Sprite>(0).position, dvec3(160.0, 86.0, 12.0), "{camera}");
        user.drag([160.0, 86.0, 22.0], [110.0, 120.0, 10.0]);
        assert_eq!(user.nth::<Sprite>(0).position, dvec3(110.0, 120.0, 0.0), "{camera}");

        // The tree is the second picture of the strip, after four buttons with words.
        let strip = DVec2::new(346.0, f64::from(SIZE.y) - 30.0);
        user.keys("Escape a").drag_on_screen(strip, strip, false);
        assert_eq!(user.click([150.0, 80.0, 12.0]), Response::Edited);
        user.assert_has(
            "[110, 120, 0]\n\n[[sprite]]\nimage = \"tree\"\nlayer = \"things\"\nposition = [150, 80, 12]\n",
        );

        user.keys("Escape 1").click([170.0, 95.0, 12.0]);
        user.keys("Escape 2").click([210.0, 120.0, 0.0]);
        user.keys("Escape 3").click([100.0, 60.0, 0.0]);
        user.keys("Escape 4").drag([120.0, 130.0, 0.0], [170.0, 140.0, 0.0]);
        let positions = [user.nth::<Light>(0).position, user.nth::<Emitter>(0).position, user.nth::<Text>(0).position];
        assert_eq!(
            positions,
            [dvec3(170.0, 95.0, 28.0), dvec3(210.0, 120.0, 0.0), dvec3(100.0, 60.0, 0.0)],
            "{camera}"
        );
        assert_eq!(user.nth::<Wall>(0).points, [DVec2::new(120.0, 130.0), DVec2::new(170.0, 140.0)], "{camera}");
    }
}

#[test]
fn a_block_is_dragged_out_pulled_turned_and_sloped() {
    for camera in CAMERAS {
        let mut user = User::of(&format!("[camera]\n{camera}\n"));
        let shape = |user: &User| (user.nth::<Block>(0).position.to_array(), user.nth::<Block>(0).size.to_array());
        user.keys("b").drag([180.0, 110.0, 0.0], [140.0, 70.0, 0.0]);
        assert_eq!(shape(&user), ([140.0, 70.0, 0.0], [40.0, 40.0, 16.0]), "{camera}");
        user.assert_has("[[layer]]\nname = \"default\"\n\n[[layer]]\nname = \"things\"\nkind = \"upright\"\n");

        user.drag([160.0, 90.0, 16.0], [160.0, 90.0, 24.0]);
        user.drag([180.0, 90.0, 24.0], [190.0, 90.0, 24.0]);
        user.drag([165.0, 70.0, 24.0], [165.0, 60.0, 24.0]);
        assert_eq!(shape(&user), ([140.0, 60.0, 0.0], [50.0, 50.0, 24.0]), "{camera}");

        let boxed = user.0.text().to_owned();
        let slope = |user: &User| (user.nth::<Block>(0).slope, user.nth::<Block>(0).steps);
        assert_eq!(slope(user.keys("v 2")), (Some(Compass::North), 0));
        assert_eq!(slope(user.keys("2")), (Some(Compass::East), 0));
        assert_eq!(slope(user.keys("3")), (Some(Compass::East), 6));
        assert_eq!(user.keys("1").0.text(), boxed);

        // The handle that turns it is just right of the lowest of its corners.
        let corners = (0..8).map(|bits| {
            user.at([140.0 + f64::from(bits & 1) * 50.0, 60.0 + f64::from(bits & 2) * 25.0, f64::from(bits & 4) * 6.0])
        });
        let handle = corners.fold(DVec2::ZERO, DVec2::max) + DVec2::X * 20.0;
        let (middle, ground) = (DVec2::new(165.0, 85.0), user.0.frames()[0].views()[0].ground(handle).unwrap());
        user.drag_on_screen(handle, user.at((middle + (ground - middle).perp()).extend(0.0).into()), false);
        assert_eq!((user.nth::<Block>(0).rotation, shape(&user).0), (90.0, [190.0, 60.0, 0.0]), "{camera}");

        // Its own east side now faces south.
        user.drag([165.0, 110.0, 24.0], [165.0, 116.0, 24.0]);
        assert_eq!(shape(&user), ([190.0, 60.0, 0.0], [56.0, 50.0, 24.0]), "{camera}");

        user.keys("Escape b 3").drag([160.0, 80.0, 24.0], [170.0, 104.0, 24.0]);
        let stairs = user.nth::<Block>(1);
        assert_eq!(
            (stairs.position, stairs.slope, stairs.steps),
            (dvec3(160.0, 80.0, 24.0), Some(Compass::South), 4),
            "{camera}"
        );
    }
}

#[test]
fn a_lights_radius_and_cone_are_pulled() {
    for camera in CAMERAS {
        let mut user = User::new(camera, "[[light]]\nposition = [160, 90, 10]\nradius = 40\n");
        user.click([160.0, 90.0, 10.0]);
        user.drag([200.0, 90.0, 10.0], [210.0, 90.0, 10.0]);
        user.drag([130.0, 90.0, 10.0], [180.0, 110.0, 10.0]);
        user.assert_has("radius = 50\nangle = 90\n");
        user.drag([210.0, 90.0, 10.0], [160.0, 60.0, 10.0]);
        user.assert_has("radius = 30\nangle = 90\ndirection = 270\n");
    }
}

#[test]
fn a_copy_gets_its_own_name_and_a_deletion_leaves_nothing_dangling() {
    let mut user = User::new("", CROWD);
    user.keys("ctrl+a c").assert_has("[[sprite]] # the hero\nname = \"ana-2\"");
    user.assert_has("parent = \"ana-2\"\nsize = [6, 6]\nposition = [9, 0, 4]");

    user.keys("ctrl+z Escape").click([150.0, 100.0, 16.0]);
    user.keys("Delete").assert_has("key = \"sprite.0.opacity\"");
    assert_eq!(user.0.scene().count::<Sprite>(), 1);
    user.click([100.0, 120.0, 12.0]);
    assert!(!user.keys("Delete").0.text().contains("track"));

    let mut user = User::of(&user.keys("ctrl+z ctrl+z").0.text().replace("position = [160, 90]", "follow = 'ana'"));
    user.click([150.0, 100.0, 16.0]);
    assert_eq!(user.send(Input::Key { name: "Delete", command: false, shift: false }), Response::Redraw);
    assert_eq!(user.0.scene().count::<Sprite>(), 3);
}

#[test]
fn what_a_game_cannot_pick_is_selected_unless_it_covers_the_picture() {
    let covers = "[[layer]]\nname = 'rain'\nrepeat = 'both'\n\
                  [[sprite]]\nlayer = 'rain'\nsize = [64, 64]\nopacity = 0.1\npickable = false\n\
                  [[sprite]]\nlayer = 'hud'\nfill = 'all'\nopacity = 0.1\n";
    let hidden = "[[sprite]]\nimage = 'tree'\nposition = [210, 130]\nvisible = false\n";
    let mut user = User::new("", &format!("{TREE}pickable = false\n{BLOCK}pickable = false\n{hidden}{covers}"));
    for (point, key) in
        [([110.0, 110.0, 10.0], "sprite.0"), ([150.0, 80.0, 12.0], "block.0"), ([210.0, 130.0, 0.0], "sprite.1")]
    {
        user.click(point);
        assert_eq!(user.0.selected_key().as_deref(), Some(key));
    }
    assert!(!user.0.play().unwrap().iter::<Block>().next().unwrap().1.pickable);
}

#[test]
fn a_drag_over_a_backdrop_is_a_box_until_the_backdrop_is_selected() {
    let mut user =
        User::new("", &format!("{TREE}[[sprite]]\nlayer = 'ground'\nsize = [900, 900]\nposition = [-9, -9]"));
    assert_eq!(user.drag([90.0, 70.0, 0.0], [130.0, 120.0, 0.0]), Response::Redraw);
    assert_eq!(user.0.selected_key().as_deref(), Some("sprite.0"));
    user.click([200.0, 70.0, 0.0]);
    user.drag([200.0, 70.0, 0.0], [205.0, 72.0, 0.0]);
    user.assert_has("position = [-4, -7]");
}

#[test]
fn each_handle_of_thin_stairs_can_be_taken_and_their_steps_stay_low() {
    let mut user = User::new("", &(BLOCK.replace("32, 12", "2, 12") + "slope = 'east'\nsteps = 3\n"));
    user.keys("ctrl+a").drag([160.0, 71.0, 12.0], [160.0, 71.0, 24.0]);
    user.assert_has("size = [40, 2, 24]\nslope = 'east'\nsteps = 6");
    let south = user.at([160.0, 71.0, 24.0]) + DVec2::Y * 18.0;
    user.drag_on_screen(south, south + user.at([0.0, 5.0, 0.0]) - user.at([0.0; 3]), false);
    user.assert_has("size = [40, 7, 24]");
}

fn around(points: impl Iterator<Item = DVec2>) -> Rect {
    points.fold(Rect::new(DVec2::MAX, DVec2::MIN), |all, at| Rect::new(all.min.min(at), all.max.max(at)))
}

#[test]
fn the_outline_of_a_solid_sprite_is_that_of_its_solid() {
    const ACCENT: Rgba<u8> = Rgba([0xfc, 0xc8, 0x4b, 255]);
    // Each has two opposite corners of its box, from its pivot at (160, 90).
    for (keys, [from, to]) in [
        ("image = 'tree'\npose = 'floor'", [[0.0; 3], [12.0, 20.0, 0.0]]),
        ("image = 'tree'\npose = 'wall'\ndirection = 0", [[0.0, -6.0, 0.0], [0.0, 6.0, 20.0]]),
        ("image = 'tree'\nfootprint = [30, 10]", [[-15.0, -5.0, 0.0], [15.0, 5.0, 20.0]]),
        ("image = 'model'", [[-8.0, -8.0, 0.0], [8.0, 8.0, 16.0]]),
    ] {
        let model = "[image.model]\nfile = 'tiles.png'\nframe_size = [16, 16]\nstack = 'bottom-first'";
        let mut user =
            User::new(CAMERAS[1], &format!("{model}\n[[sprite]]\nlayer = 'things'\nposition = [160, 90]\n{keys}"));
        let [_, overlay] = user.keys("ctrl+a l").0.frames();
        let picture = draw_frame(&overlay);
        let lines = picture.enumerate_pixels().filter(|(_, y, pixel)| (100..700).contains(y) && **pixel == ACCENT);
        let drawn = around(lines.map(|(x, y, _)| UVec2::new(x, y).as_dvec2()));
        let corner = |bits: u8| DVec3::select(BVec3::from([1, 2, 4].map(|bit| bits & bit > 0)), from.into(), to.into());
        let expected = around((0..8).map(|bits| user.at((corner(bits) + dvec3(160.0, 90.0, 0.0)).into())));
        assert!(
            drawn.min.abs_diff_eq(expected.min, 4.0) && drawn.max.abs_diff_eq(expected.max, 4.0),
            "{keys}: {drawn:?}, {expected:?}"
        );
    }
}
