//! `Document::set` and `pixloom set` change only the bytes that they must.

use pixloom::Document;

use super::EVERY_KEY;
use crate::cli::Project;

#[track_caller]
fn set(text: &str, settings: &[&str]) -> String {
    let mut document = Document::new("scene.toml", text);
    document.set(settings).unwrap_or_else(|error| panic!("{settings:?} in {text}: {error}"));
    document.text().to_owned()
}

/// A text, a setting and the result. `;` separates lines.
const EDITS: &[(&str, &str, &str)] = &[
    // Values
    ("[camera];pitch  =  30.0  # deg;", "camera.pitch=45.5", "[camera];pitch  =  45.5  # deg;"),
    ("camera.pitch = 3e1", "camera.pitch=30", "camera.pitch = 3e1"),
    ("camera.offset = [ 1_0,  20 ]", "camera.offset=[10, 7]", "camera.offset = [ 1_0,  7 ]"),
    ("camera.offset = [1, 2]", "camera.offset.0=5", "camera.offset = [5, 2]"),
    ("light = [{ position = [1,2,] }]", "light.0.position=[1, 2, 3]", "light = [{ position = [1,2, 3,] }]"),
    ("light = [{ position = [1, 2, 3] }]", "light.0.position=[4, 2]", "light = [{ position = [4, 2] }]"),
    ("a = [; 1, # one; 2, # two;]", "a=[1, 3]", "a = [; 1, # one; 3, # two;]"),
    ("camera.damping = 1", "camera.damping=[1,2]", "camera.damping = [1, 2]"),
    ("camera.follow = ['a']", "camera.follow=[]", "camera.follow = []"),
    // Comments stay with their items
    ("a = [; 1, # one; 2, # two; 3, # three;]", "a=[1, 2]", "a = [; 1, # one; 2, # two;]"),
    ("a = [; 1, # one; 2, # two; 3, # three;]", "a=[1, 3]", "a = [; 1, # one; 3, # three;]"),
    ("a = [; 1, # one; 3, # three;]", "a=[1, 2, 3]", "a = [; 1, # one; 2,; 3, # three;]"),
    ("a = [; 1, # one;]", "a=[0, 1]", "a = [; 0,; 1, # one;]"),
    ("a = [; 1 # one;]", "a=[1, 2]", "a = [; 1, # one; 2;]"),
    ("a = [; # 1, later;]", "a=[2]", "a = [2; # 1, later;]"),
    ("a = [; # all; 1,;]", "a=[]", "a = [; # all;]"),
    ("a = {; x = 1, # x; y = 2, # y;}", "a={ x = 1 }", "a = {; x = 1, # x;}"),
    ("a = {; x = 1, # x; y = 2, # y;}", "a={ y = 2 }", "a = {; y = 2, # y;}"),
    ("a = {; x = 1, # x;}", "a.y=2", "a = {; x = 1, # x; y = 2,;}"),
    ("a = { # none yet;}", "a.y=2", "a = { # none yet;y = 2 }"),
    // Text
    ("canvas.fit = 'expand'", "canvas.fit=integer", "canvas.fit = 'integer'"),
    ("canvas.border = \"\\u0023fff\"", "canvas.border=#fff", "canvas.border = \"\\u0023fff\""),
    ("[[text]];text = 'a'", "text.0.text=1.50", "[[text]];text = '1.50'"),
    ("[[text]];text = 1", "text.0.text=1", "[[text]];text = \"1\""),
    ("[[text]];text = 'a'", "text.0.text=it's \\ \"é\" # 1", "[[text]];text = \"it's \\\\ \\\"é\\\" # 1\""),
    ("[[tilemap]];rows = ''';ab;cd;'''", "tilemap.0.rows=\"ab\\nc \\n\"", "[[tilemap]];rows = ''';ab;c ;'''"),
    // New keys
    ("[camera];  zoom = 2 # x;;# s;[split];", "camera.fov=9", "[camera];  zoom = 2 # x;  fov = 9;;# s;[split];"),
    ("[camera] # c;[split]", "camera.inset.left=4", "[camera] # c;inset = { left = 4 };[split]"),
    ("[camera];inset.top = 1;zoom = 2", "camera.inset.left=4", "[camera];inset.top = 1;inset.left = 4;zoom = 2"),
    ("camera = { zoom = 2 }", "camera.fov=9", "camera = { zoom = 2, fov = 9 }"),
    ("camera = { inset.top = 2 }", "camera.inset.left=9", "camera = { inset.top = 2, inset.left = 9 }"),
    ("camera = {}", "camera.fov=9", "camera = { fov = 9 }"),
    ("[[light]];[[light]];name = 'é';", "light.0.radius=9", "[[light]];radius = 9;[[light]];name = 'é';"),
    ("[[sprite]];a = 1;[sprite.path];b = 2", "sprite.0.order=9", "[[sprite]];a = 1;order = 9;[sprite.path];b = 2"),
    ("[[tilemap]];[tilemap.legend]", "tilemap.0.legend.'.'=1", "[[tilemap]];[tilemap.legend];\".\" = 1"),
    ("[camera];", "format=1", "format = 1;[camera];"),
    ("#:schema s.json;[camera];", "format=1", "#:schema s.json;format = 1;[camera];"),
    // New tables
    ("# empty;", "camera.zoom=2", "# empty;;[camera];zoom = 2;"),
    ("[split];# end", "image.héros.file=a.png", "[split];# end;;[image.\"héros\"];file = \"a.png\""),
    ("[image.a];x = 1;;[split];", "image.b.file=b.png", "[image.a];x = 1;;[image.b];file = \"b.png\";;[split];"),
    ("[camera.inset];top = 1;", "camera.zoom=2", "[camera.inset];top = 1;;[camera];zoom = 2;"),
    ("[split];", "light=[{ radius = 1 }, {}]", "[split];;[[light]];radius = 1;;[[light]];"),
    // Whole tables
    ("a = { x = 1_0, y = 2, z = 3 }", "a={ x = 10, z = 4 }", "a = { x = 1_0, z = 4 }"),
    ("a = { x = 1, y = 2 }", "a={ y = 2 }", "a = { y = 2 }"),
    ("a = { x = 1 }", "a={}", "a = {}"),
    ("# a;[a];x = 1 # x;y = 2 # y;[a.b];z = 1;[c];", "a={ y = 2 }", "# a;[a];y = 2 # y;[c];"),
    ("a.x = 1;b = 2;", "a={ y = 1 }", "a.y = 1;b = 2;"),
    ("[[a]];x = 1;[[a]];x = 2;[b];", "a=[{ x = 1 }]", "[[a]];x = 1;[b];"),
];

#[test]
fn an_edit_changes_only_its_own_bytes() {
    for (before, setting, after) in EDITS {
        for (start, newline) in [("", "\n"), ("\u{feff}", "\r\n")] {
            let [before, after] = [before, after].map(|text| start.to_owned() + &text.replace(';', newline));
            assert_eq!(set(&before, &[setting]), after, "{setting}");
        }
    }
    assert_eq!(set("", &["camera.zoom=2"]), "[camera]\nzoom = 2\n");
    assert_eq!(set("[a]\r\n[b]\nx = 1\n", &["b.y=2"]), "[a]\r\n[b]\nx = 1\ny = 2\r\n");
}

#[test]
fn random_edits_give_the_value_that_was_asked_for_and_leave_the_others() {
    const VALUES: &[&str] =
        &["1.5", "'é'", "[]", "[1, [2]]", "{}", "{ a.b = 1, c = [{}] }", "[{ a = 1 }, { b.c = 2 }]"];
    let mut random = fastrand::Rng::with_seed(5);
    for _ in 0..60 {
        let mut text = EVERY_KEY.to_owned();
        let mut expected: toml::Value = toml::from_str(&text).unwrap();
        for _ in 0..4 {
            let (mut path, mut place) = (Vec::new(), &mut expected);
            let has_parts =
                |value: &toml::Value| value.is_table() || value.as_array().is_some_and(|all| !all.is_empty());
            while path.is_empty() || has_parts(place) && path.len() < 6 && random.u8(..4) > 0 {
                place = match place {
                    toml::Value::Table(table) => {
                        let key =
                            random.choice(table.keys().cloned().chain(["new".into()]).collect::<Vec<_>>()).unwrap();
                        path.push(format!("'{key}'"));
                        table.entry(key).or_insert(toml::Table::new().into())
                    }
                    toml::Value::Array(items) => {
                        let index = random.usize(..items.len());
                        path.push(index.to_string());
                        &mut items[index]
                    }
                    _ => unreachable!(),
                };
            }
            // A number for a key that takes text would be written as text.
            let value = random.choice(&VALUES[usize::from(!place.is_float())..]).unwrap();
            *place = value.parse().unwrap();
            let setting = format!("{}={value}", path.join("."));
            text = set(&text, &[&setting]);
            assert!(toml::from_str::<toml::Value>(&text).unwrap() == expected, "{setting} gave {text}");
        }
    }
}

#[test]
fn a_refused_edit_leaves_the_text() {
    for (text, setting, words) in
        [("[[sprite]]\nname = 'ana'", "sprite.anna.frame=1", "`ana`"), ("[a", "a.b=1", "s.toml:1")]
    {
        let mut document = Document::new("s.toml", text);
        assert!(document.set(&["camera.zoom=2", setting]).unwrap_err().to_string().contains(words));
        assert_eq!(document.text(), text);
    }
}

#[test]
fn the_command_saves_all_or_nothing() {
    const SCENE: &str = "\u{feff}# A yard.\r\n[camera]\r\npitch = 30.0\r\n";
    let project = Project::new(SCENE);
    assert!(project.fail("set scene.toml camera.zoom=2 camera.pitch=400", 1).contains("from 1 to 90"));
    assert!(project.fail("set gone.toml camera.zoom=2", 1).contains("gone.toml"));
    project.fail("set scene.toml", 2);
    assert_eq!(project.read("scene.toml"), SCENE.as_bytes());

    project.succeed("set scene.toml camera.zoom=2 camera.pitch=40");
    let saved = SCENE.replace("30.0", "40\r\nzoom = 2");
    assert_eq!((project.read("scene.toml"), project.list("")), (saved.clone().into(), vec!["scene.toml".to_owned()]));

    let mut permissions = project.path("scene.toml").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(project.path("scene.toml"), permissions).unwrap();
    assert!(project.fail("set scene.toml camera.zoom=3", 1).contains("read-only"));
    assert_eq!(project.read("scene.toml"), saved.as_bytes());
}

#[test]
fn the_command_leaves_an_image_or_a_map_alone() {
    let project = Project::new("");
    super::sheet().save(project.path("sheet.png")).unwrap();
    project.write("tiles.tsx", super::TILESET);
    project.write("map.tmx", super::MAP);
    for file in ["sheet.png", "map.tmx"] {
        let before = project.read(file);
        assert!(project.fail(&format!("set {file} camera.zoom=2"), 1).contains("not a scene file"));
        assert_eq!(project.read(file), before);
    }
}

#[test]
fn a_key_is_taken_out_however_it_is_written() {
    for (text, key, result) in [
        ("[camera] # c;zoom = 2 # x;fov = 9;", "camera.zoom", "[camera] # c;fov = 9;"),
        ("[camera];zoom = 2;", "camera.zoom", "[camera];"),
        ("camera.inset.top = 2;format = 1;", "camera.inset.top", "format = 1;"),
        ("sprite = [{ name = 'a', tint = '#f00' }]", "sprite.a.tint", "sprite = [{ name = 'a' }]"),
        ("image.'a b' = { fps = 1, file = 'c' }", "image.\"a b\".fps", "image.'a b' = { file = 'c' }"),
        ("[[sprite]];a = 1;[sprite.path];b = 2;[split];", "sprite.0.path", "[[sprite]];a = 1;[split];"),
        ("[camera];zoom = 2;", "camera.inset.top", "[camera];zoom = 2;"),
        ("# empty;", "fog.color", "# empty;"),
    ] {
        let mut document = Document::new("scene.toml", text.replace(';', "\n"));
        document.unset(key).unwrap_or_else(|error| panic!("{key} in {text}: {error}"));
        assert_eq!(document.text(), result.replace(';', "\n"));
    }
    for key in ["light.0", "light.1.radius", "light.0.position.1", ""] {
        assert!(Document::new("scene.toml", "[[light]]\nposition = [1, 2]").unset(key).is_err(), "{key}");
    }
}
