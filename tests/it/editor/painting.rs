//! Painting tiles, and raising and lowering them.

use pixloom::Sprite;
use pixloom::edit::Response;
use pixloom::glam::DVec2;

use super::{CAMERAS, SIZE, User};

const MAP: &str = r##"[[tilemap]]
image = "tiles"
layer = "ground"
position = [112, 48]
legend = { "." = 1, "#" = 2, w = { corners = 0 } } # kept
rows = '''
..#...
..#...
..####
......
'''
"##;

/// The middle of a cell's top.
fn cell(x: i32, y: i32, height: i32) -> [f64; 3] {
    [120 + 16 * x, 56 + 16 * y, 8 * height].map(f64::from)
}

#[test]
fn a_brush_a_rectangle_and_a_fill_change_the_rows_and_extend_the_legend() {
    for camera in CAMERAS {
        let mut user = User::new(camera, MAP);
        user.keys("p").drag(cell(0, 3, 0), cell(3, 3, 0));
        user.assert_has("w = { corners = 0 }, a = 0 } # kept\nrows = '''\n..#...\n..#...\n..####\naaaa..\n'''\n");

        // The first picture of the strip is the entry that joins.
        let strip = DVec2::new(330.0, f64::from(SIZE.y) - 30.0);
        user.drag_on_screen(strip, strip, false);
        user.keys("3").click(cell(4, 0, 0));
        user.assert_has("'''\n..#www\n..#www\n..####\naaaa..\n'''");

        user.keys("2 x");
        user.hold(user.at(cell(5, 3, 0)), user.at(cell(0, 0, 0)), false);
        user.drag(cell(4, 2, 0), cell(4, 2, 0));
        user.assert_has("'''\n..#www\n..#www\n..##\naaaa\n'''");
    }
}

#[test]
fn cells_rise_and_fall_and_keep_their_heights_as_the_map_grows() {
    for camera in CAMERAS {
        let mut user = User::new(camera, MAP);
        let flat = user.0.text().to_owned();
        user.keys("h 2").drag(cell(1, 1, 0), cell(3, 2, 0));
        user.assert_has("layer = \"things\"\nposition = [112, 48]");
        user.assert_has("heights = \"\"\"\n000000\n011100\n011100\n000000\n\"\"\"");
        assert_eq!(user.keys("ctrl+z").0.text(), flat);

        user.keys("ctrl+y 3").click(cell(2, 1, 1));
        user.keys("1 d").click(cell(3, 2, 2));
        user.assert_has("000000\n022200\n022100\n000000\n");

        user.keys("p").click(cell(-1, -1, 0));
        user.assert_has("position = [96, 32]");
        user.assert_has(
            "'''\na\n ..#...\n ..#...\n ..####\n ......\n'''\nshade = 0.5\nheights = \"\"\"\n\n 000000\n 022200\n",
        );

        user.keys("2 x").drag(cell(5, 0, 0), cell(5, 3, 0));
        user.assert_has(" ..###\n .....\n'''\nshade = 0.5\nheights = \"\"\"\n\n 00000\n 02220\n");
    }
}

#[test]
fn a_map_from_another_editor_is_left_alone() {
    let mut user = User::new("", "[[layer]]\nname = 'map'\nmap = 'map.tmx'");
    let text = user.0.text().to_owned();
    for tool in ["p", "h"] {
        assert_eq!((user.keys(tool).drag(cell(0, 0, 0), cell(2, 2, 0)), user.0.text()), (Response::Ignored, &*text));
    }
}

#[test]
fn things_rise_and_fall_with_the_cell_that_is_their_floor() {
    let things = "[[sprite]]\nimage = 'tree'\nlayer = 'things'\nposition = [136, 72]\n\
                  [[light]]\nposition = [150, 70, 16]\n\
                  [[block]]\nlayer = 'things'\nposition = [160, 64, 30]\nsize = [4, 4, 2]\n\
                  [[emitter]]\nlayer = 'things'\nposition = [162, 66, 32]\n\
                  [[sprite]]\nimage = 'tree'\nlayer = 'things'\nposition = [200, 104]\n";
    let mut user = User::new("", &format!("{MAP}{things}"));
    // The rectangle passes over the second tree, and ends short of it.
    user.keys("h 2");
    user.hold(user.at(cell(1, 1, 0)), user.at(cell(5, 3, 0)), false);
    assert_eq!(user.nth::<Sprite>(1).position.z, 8.0);
    user.drag(cell(3, 2, 0), cell(3, 2, 0));
    user.assert_has(&things.replace("[136, 72]", "[136, 72, 8]").replace("70, 16]", "70, 24]"));
    user.keys("d 3").click(cell(2, 2, 1));
    user.assert_has(&things.replace("[136, 72]", "[136, 72, 0]"));
}
