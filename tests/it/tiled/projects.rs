//! The defaults of classes, which a Tiled project holds.

use std::fs;

use pixloom::{Color, Loader, Map, Properties, Property};
use serde_json::{Value, json};

use super::{Folder, csv_layer, png, tmj, tmx};
use crate::art::warnings;

fn class(name: &str, uses: &[&str], members: Value) -> Value {
    json!({ "type": "class", "name": name, "useAs": uses, "members": members })
}

fn int(name: &str, value: i64) -> Value {
    json!({ "name": name, "type": "int", "value": value })
}

fn project(folder: &str, lives: i64) -> String {
    let weapon = json!({ "name": "weapon", "type": "class", "propertyType": "Weapon", "value": { "reach": 3 } });
    let parts = json!([
        int("damage", 1),
        { "name": "reach", "type": "float", "value": 1.5 },
        { "name": "glow", "type": "color", "value": "" },
    ]);
    let types = [
        class("Enemy", &["object", "tile"], json!([int("lives", lives), int("speed", 4), weapon])),
        class("Weapon", &["property"], parts),
        class("Chest", &["object"], json!([int("speed", 0)])),
        class("Cave", &["map", "layer"], json!([int("echo", 2)])),
        json!({ "type": "enum", "name": "Side", "values": ["left"] }),
    ];
    json!({ "folders": [folder], "propertyTypes": types }).to_string()
}

fn load(map: String) -> Map {
    let folder = Folder::new(map).with("game.tiled-project", project(".", 3));
    folder.loader().tiled_project("game.tiled-project").map("map.tmx").unwrap()
}

fn weapon(damage: i64, reach: f64, glow: Color) -> Property {
    let members =
        [("damage", Property::Int(damage)), ("reach", Property::Float(reach)), ("glow", Property::Color(glow))];
    Property::Class(members.map(|(name, value)| (name.to_owned(), value)).into())
}

fn numbers(properties: &Properties) -> Vec<(&str, i64)> {
    properties.iter().filter_map(|(name, value)| Some((name.as_str(), value.as_i64()?))).collect()
}

#[test]
fn maps_layers_tiles_and_objects_have_the_defaults_of_their_class() {
    let speed = |value| format!(r#"<properties><property name="speed" type="int" value="{value}"/></properties>"#);
    let content = format!(
        r#"<tileset firstgid="1" tilewidth="2" tileheight="2"><image source="sheet.png"/>
        <tile id="0" type="Enemy">{}</tile><tile id="1" type="Enemy"/></tileset>{}
        <objectgroup><object type="Enemy">{}</object><object gid="1"/><object gid="2" type="Chest"/><object type="Cave"/></objectgroup>"#,
        speed(5),
        csv_layer(r#"class="Cave""#, "1"),
        speed(6),
    );
    let map = load(tmx(1, 1, r#"class="Cave""#, &content));
    assert_eq!([numbers(&map.properties), numbers(&map.layers[0].properties)], [[("echo", 2)]; 2]);
    let objects = Vec::from_iter(map.objects().map(|object| numbers(&object.properties)));
    let expected: [&[_]; 4] = [&[("lives", 3), ("speed", 6)], &[("lives", 3), ("speed", 5)], &[("speed", 0)], &[]];
    assert_eq!(objects, expected);
    assert_eq!(map.objects().next().unwrap().properties["weapon"], weapon(1, 3.0, Color::TRANSPARENT));
}

#[test]
fn a_class_in_json_takes_its_members_types_and_defaults_from_the_project() {
    let own = json!({ "name": "prize", "type": "class", "propertytype": "Weapon", "value": { "reach": 2, "glow": "#ff0000" } });
    let map = load(tmj(1, 1, &format!(r#""layers": [], "properties": [{own}]"#)));
    assert_eq!(map.properties["prize"], weapon(1, 2.0, Color::rgba(255, 0, 0, 255)));
}

#[test]
fn on_disk_the_nearest_project_that_lists_the_map_is_found() {
    let root = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &[u8]| fs::write(root.path().join(name), text).unwrap();
    fs::create_dir_all(root.path().join("maps/cave")).unwrap();
    write("maps/cave/sheet.png", &png("ab/cd"));
    write("maps/cave/a.tmx", tmx(1, 1, "", r#"<objectgroup><object type="Enemy"/></objectgroup>"#).as_bytes());
    let lives = || {
        let map = Loader::new().map(root.path().join("maps/cave/a.tmx")).unwrap();
        map.objects().next().unwrap().properties.get("lives").and_then(Property::as_i64)
    };
    write("maps/other.tiled-project", project("town", 1).as_bytes());
    assert_eq!(lives(), None);
    write("game.tiled-project", project("maps", 2).as_bytes());
    assert_eq!(lives(), Some(2));
    write("maps/cave/own.tiled-project", project(".", 3).as_bytes());
    assert_eq!(lives(), Some(3));
}

#[test]
fn a_class_that_holds_itself_is_left_out() {
    let member = json!([{ "name": "next", "type": "class", "propertyType": "Link", "value": {} }]);
    let project = json!({ "propertyTypes": [class("Link", &["map", "property"], member)] });
    let folder = Folder::new(tmx(1, 1, r#"class="Link""#, "")).with("a.tiled-project", project.to_string());
    let mut loader = folder.loader().tiled_project("a.tiled-project");
    assert!(loader.map("map.tmx").unwrap().properties.is_empty());
    assert!(warnings(&loader).contains("class `Link` holds itself"));
}
