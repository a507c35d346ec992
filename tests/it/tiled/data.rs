//! What a game reads from a map.

use pixloom::glam::{IVec2, UVec2, dvec2};
use pixloom::projection::Rect;
use pixloom::{Color, Properties, Property, Shape, Stagger, Tile, TileGrid, Tileset};

use super::{Folder, SHEET, csv_layer, tmj, tmx};

fn table<const N: usize>(entries: [(&str, Property); N]) -> Properties {
    entries.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

#[test]
fn properties_of_every_type() {
    let xml = r##"<properties>
        <property name="wet" type="bool" value="true"/><property name="keys" type="int" value="-3"/>
        <property name="pull" type="float" value="2"/><property name="sign">Café
&amp; bar</property>
        <property name="fog" type="color" value="#80102030"/><property name="song" type="file" value="music\a.ogg"/>
        <property name="exit" type="object" value="7"/>
        <property name="boss" type="class"><properties><property name="data" type="int" value="9"/></properties></property>
        <property name="loot" type="list"><item type="int" value="1"/><item value="gem"/></property></properties>"##;
    let json = r##""layers": [], "properties": [
        {"name": "wet", "type": "bool", "value": true}, {"name": "keys", "type": "int", "value": -3},
        {"name": "pull", "type": "float", "value": 2}, {"name": "sign", "type": "string", "value": "Café\n& bar"},
        {"name": "fog", "type": "color", "value": "#80102030"}, {"name": "song", "type": "file", "value": "music\/a.ogg"},
        {"name": "exit", "type": "object", "value": 7}, {"name": "boss", "type": "class", "value": {"data": 9}},
        {"name": "loot", "type": "list", "value": [{"type": "int", "value": 1}, {"type": "string", "value": "gem"}]}]"##;
    let expected = table([
        ("wet", Property::Bool(true)),
        ("keys", Property::Int(-3)),
        ("pull", Property::Float(2.0)),
        ("sign", Property::String("Café\n& bar".into())),
        ("fog", Property::Color(Color::rgba(16, 32, 48, 128))),
        ("song", Property::File("music/a.ogg".into())),
        ("exit", Property::Object(7)),
        ("boss", Property::Class(table([("data", Property::Int(9))]))),
        ("loot", Property::List(vec![Property::Int(1), Property::String("gem".into())])),
    ]);
    assert_eq!(Folder::new(tmx(1, 1, "", xml)).map().properties, expected);
    assert_eq!(Folder::new(tmj(1, 1, json)).map().properties, expected);
}

#[test]
fn shapes_of_every_kind() {
    let xml = r#"<objectgroup draworder="index">
        <object id="4" name="door" type="exit" x="10" y="20" width="3" height="4" rotation="90"/>
        <object><point/></object><object width="3" height="4"><ellipse/></object><object width="3" height="4"><capsule/></object>
        <object><polygon points="0,0 2,-1.5"/></object><object><polyline points="0,0 2,-1.5"/></object>
        <object width="3" height="4"><text>Hi</text></object><object gid="2" y="5"/></objectgroup>"#;
    let json = r#""layers": [{"type": "objectgroup", "draworder": "index", "objects": [
        {"id": 4, "name": "door", "class": "exit", "x": 10, "y": 20, "width": 3, "height": 4, "rotation": 90, "point": false},
        {"point": true}, {"ellipse": true, "width": 3, "height": 4}, {"capsule": true, "width": 3, "height": 4},
        {"polygon": [{"x": 0, "y": 0}, {"x": 2, "y": -1.5}]}, {"polyline": [{"x": 0, "y": 0}, {"x": 2, "y": -1.5}]},
        {"text": {"text": "Hi"}, "width": 3, "height": 4}, {"gid": 2, "y": 5}]}]"#;
    let (size, points) = (dvec2(3.0, 4.0), vec![dvec2(0.0, 0.0), dvec2(2.0, -1.5)]);
    let expected = [
        Shape::Rectangle(size),
        Shape::Point,
        Shape::Ellipse(size),
        Shape::Capsule(size),
        Shape::Polygon(points.clone()),
        Shape::Polyline(points),
        Shape::Text("Hi".into(), size),
        Shape::Tile(Tile::new(2), dvec2(2.0, 2.0)),
    ];
    for text in [tmx(1, 1, "", &format!("{SHEET}{xml}")), tmj(1, 1, json)] {
        let map = Folder::new(text).map();
        let objects: Vec<_> = map.objects().collect();
        assert_eq!(Vec::from_iter(objects.iter().map(|object| object.shape.clone())), expected);
        assert_eq!((objects[0].id, &*objects[0].name, &*objects[0].class), (4, "door", "exit"));
        assert_eq!(objects[0].bounds(), Rect::new(dvec2(6.0, 20.0), dvec2(10.0, 23.0)));
        assert_eq!(objects[7].bounds(), Rect::new(dvec2(0.0, 3.0), dvec2(2.0, 5.0)));
    }
}

#[test]
fn isometric_objects_are_where_they_are_drawn() {
    let content =
        csv_layer("", "0,0,0,0,0,0") + r#"<objectgroup><object x="2" y="4" width="2" height="2"/></objectgroup>"#;
    let text = tmx(2, 3, r#"orientation="isometric""#, &content).replace(r#"tilewidth="2""#, r#"tilewidth="4""#);
    let map = Folder::new(text).map();
    let object = map.objects().next().unwrap();
    assert_eq!(object.position, dvec2(4.0, 3.0));
    assert_eq!(object.shape, Shape::Polygon(vec![dvec2(0.0, 0.0), dvec2(2.0, 1.0), dvec2(0.0, 2.0), dvec2(-2.0, 1.0)]));
    assert_eq!(map.layers[0].tiles().unwrap().cell_center(IVec2::new(1, 2)), dvec2(4.0, 4.0));
    assert_eq!(map.bounds(), Rect::new(dvec2(0.0, 0.0), dvec2(10.0, 5.0)));
}

#[test]
fn a_cell_tells_its_tile_s_class_properties_and_collision_shapes() {
    let xml = r#"<tileset tilewidth="2" tileheight="2"><image source="sheet.png"/><tile id="1" type="wall">
        <properties><property name="cost" type="float" value="3"/></properties>
        <objectgroup><object y="1" width="2" height="1"/></objectgroup></tile></tileset>"#;
    let json = r#"{"tilewidth": 2, "tileheight": 2, "image": "sheet.png", "tiles": [{"id": 1, "type": "wall",
        "properties": [{"name": "cost", "type": "float", "value": 3}],
        "objectgroup": {"objects": [{"y": 1, "width": 2, "height": 1}]}}]}"#;
    let old_json = r#"{"tilewidth": 2, "tileheight": 2, "image": "sheet.png",
        "tiles": {"1": {"type": "wall", "objectgroup": {"objects": [{"y": 1, "width": 2, "height": 1}]}}},
        "tileproperties": {"1": {"cost": 3}}, "tilepropertytypes": {"1": {"cost": "float"}}}"#;
    let layer = csv_layer(r#"name="walls" offsetx="1""#, "0,1073741835");
    let content = format!(
        r#"<tileset firstgid="10" source="set"/><group offsetx="4"><properties><property name="floor" type="int" value="2"/></properties>{layer}</group>"#
    );
    for tileset in [xml, json, old_json] {
        let map = Folder::new(tmx(2, 1, "", &content)).with("set", tileset).map();
        assert_eq!((map.size(), map.cell_size()), (UVec2::new(2, 1), UVec2::splat(2)));
        let layer = map.layer("walls").unwrap();
        assert_eq!((layer.offset(), layer.properties["floor"].as_i64()), (dvec2(5.0, 0.0), Some(2)));
        let grid = layer.tiles().unwrap();
        assert_eq!([grid.get(IVec2::ZERO), grid.get(IVec2::X)], [None, Some(Tile::new(11).with_flip_y(true))]);
        let kind = grid.kind(grid.cell_at(dvec2(3.0, 1.0))).unwrap();
        assert_eq!((&*kind.class, &kind.properties["cost"]), ("wall", &Property::Float(3.0)));
        assert_eq!(kind.objects[0].bounds(), Rect::new(dvec2(0.0, 1.0), dvec2(2.0, 2.0)));
        assert_eq!(Vec::from_iter(map.tileset().iter().map(|(tile, _)| tile.index())), [10, 11, 12, 13]);
    }
}

#[test]
fn an_object_overrides_its_template_and_its_tile() {
    let property = |name, value| format!(r#"<property name="{name}" value="{value}"/>"#);
    let tileset = format!(
        r#"<tileset tilewidth="2" tileheight="2"><image source="sheet.png"/>
        <tile id="2" class="chest"><properties>{}</properties></tile></tileset>"#,
        ["a", "b", "c"].map(|name| property(name, "tile")).concat()
    );
    let template = r#"{"type": "template", "tileset": {"firstgid": 5, "source": "../set.tsx"}, "object": {"gid": 7, "name": "box",
        "width": 4, "height": 6, "properties": [{"name": "b", "value": "template"}, {"name": "c", "value": "template"}]}}"#;
    let objects = format!(
        r#"<objectgroup><object template="kit/box.tj" x="3" height="8"><properties>{}</properties></object></objectgroup>"#,
        property("c", "own")
    );
    for listed in [r#"<tileset firstgid="20" source="set.tsx"/>"#, ""] {
        let folder = Folder::new(tmx(1, 1, "", &format!("{SHEET}{listed}{objects}")));
        let map = folder.with("set.tsx", tileset.clone()).with("kit/box.tj", template).map();
        let object = map.objects().next().unwrap();
        assert_eq!((&*object.name, &*object.class, object.position.x), ("box", "chest", 3.0));
        assert_eq!(["a", "b", "c"].map(|name| object.properties[name].as_str().unwrap()), ["tile", "template", "own"]);
        let Shape::Tile(tile, size) = object.shape else { panic!("{:?}", object.shape) };
        assert_eq!((&*map.kind(tile).unwrap().class, size), ("chest", dvec2(4.0, 8.0)));
        assert!(listed.is_empty() || tile.index() == 22);
    }
}

#[test]
fn grids_made_in_code_have_the_cells_of_tileds_orientations() {
    let (size, none) = (UVec2::new(16, 12), Tileset::default);
    let grids = [
        // Tiled moves an isometric map right by half a cell for each row.
        (r#"orientation="isometric""#, TileGrid::isometric(none(), size), 8.0),
        (r#"orientation="staggered" staggerindex="even""#, TileGrid::staggered(none(), size, Stagger::EvenRows), 0.0),
        (
            r#"orientation="hexagonal" staggeraxis="x" hexsidelength="6""#,
            TileGrid::hexagonal(none(), size, Stagger::OddColumns, 6),
            0.0,
        ),
    ];
    for (attributes, grid, shift) in grids {
        let text = tmx(1, 1, attributes, &csv_layer("", "0"));
        let map =
            Folder::new(text.replace(r#"tilewidth="2" tileheight="2""#, r#"tilewidth="16" tileheight="12""#)).map();
        for cell in [(0, 0), (1, 0), (0, 1), (-3, 4)].map(IVec2::from) {
            assert_eq!(grid.cell_center(cell) + dvec2(shift, 0.0), map.layers[0].tiles().unwrap().cell_center(cell));
        }
    }
}
