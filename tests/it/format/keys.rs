//! Each key reaches its field, however it is spelt.

use pixloom::glam::{BVec2, DVec2, IVec2, dvec2, dvec3, ivec2, uvec2, vec2};
use pixloom::projection::{Insets, UiMatch, UiScale};
use pixloom::*;
use serde_json::Value;

use super::{EVERY_KEY, load};

pub(super) fn named<'a, T: Item>(scene: &'a Scene, name: &str) -> &'a T {
    &scene[scene.find(name).unwrap()]
}

#[test]
fn the_sample_uses_every_key_of_the_schema() {
    fn check(schema: &Value, uses: Vec<&toml::Value>, key: &str) {
        // These need files of their own, and are tested with the fonts, maps and palettes.
        let is_elsewhere = ["fallback", "font_size", "antialias", "level"].contains(&key)
            || schema["description"].as_str().is_some_and(|text| text.contains(".gpl"));
        if is_elsewhere {
            return;
        }
        assert!(!uses.is_empty(), "every-key.toml lacks `{key}`");
        for (key, schema) in schema["properties"].as_object().into_iter().flatten() {
            check(schema, uses.iter().filter_map(|table| table.get(key)).collect(), key);
        }
        if schema["items"].is_object() {
            check(&schema["items"], uses.iter().filter_map(|list| list.as_array()).flatten().collect(), key);
        }
        if schema["additionalProperties"].is_object() {
            let entries = uses.iter().filter_map(|table| table.as_table()).flat_map(|table| table.values());
            check(&schema["additionalProperties"], entries.collect(), key);
        }
    }
    check(&serde_json::from_str(&scene_schema()).unwrap(), vec![&toml::from_str(EVERY_KEY).unwrap()], "");
}

#[test]
fn the_canvas_the_split_and_the_shadow() {
    let Scene { canvas, split, shadow, .. } = load(EVERY_KEY);
    assert_eq!((canvas.size, canvas.max_size), (uvec2(64, 48), Some(uvec2(100, 90))));
    assert_eq!((canvas.fit, canvas.filter, canvas.blending), (Fit::IntegerCrop, Filter::Nearest, Blending::Linear));
    assert_eq!((canvas.background, canvas.border), (Color::rgba(16, 32, 48, 64), Color::rgb(0xaa, 0xbb, 0xcc)));
    assert_eq!((canvas.native, canvas.snap), (true, false));
    assert_eq!((split.mode, split.merge_distance), (SplitMode::Fixed, Some(DVec2::splat(40.0))));
    assert_eq!((split.line_width, split.line_color), (2.5, Color::rgb(0x12, 0x34, 0x56)));
    assert_eq!(shadow.map(|it| (it.direction, it.color)), Some((dvec2(1.0, 2.0), Color::rgba(0, 0, 0, 128))));
}

#[test]
fn the_camera() {
    let scene = load(EVERY_KEY);
    let camera = &scene.camera;
    assert_eq!((camera.position, camera.offset, camera.zoom), (Some(dvec2(1.0, 2.0)), dvec2(3.0, 4.0), 1.5));
    assert_eq!((camera.projection, camera.pitch, camera.fov), (Projection::Perspective, 30.0, 50.0));
    assert_eq!((camera.distance, camera.height_axis), (Some(200.0), dvec2(-0.7, -0.6)));
    assert_eq!(camera.inset.sides, Insets { left: 1.0, right: 2.0, top: 3.0, bottom: 4.0 });
    assert_eq!(camera.inset.unit, InsetUnit::Ui(UiScale::new(dvec2(1920.0, 1080.0), UiMatch::Height)));
    assert_eq!(camera.follow, ["bo", "ana"].map(|name| scene.find(name).unwrap()));
    assert_eq!((camera.damping, camera.dead_zone), (dvec2(0.1, 0.2), dvec2(5.0, 6.0)));
    assert_eq!(
        (camera.bounds, camera.scroll),
        (Some(pixloom::projection::Rect::new([-7.0, 8.0].into(), [893.0, 1008.0].into())), Scroll::Smooth)
    );
}

#[test]
fn images_and_layers() {
    let scene = load(EVERY_KEY);
    let hero: &Image = named(&scene, "hero");
    assert_eq!((hero.frame_count(), hero.frame_size(0)), (3, Some(uvec2(4, 3))));
    assert_eq!((hero.pivot, hero.slices), (Some(Pivot::Pixels(ivec2(2, -3))), Some([1, 0, 2, 1])));
    assert_eq!(hero.clips["go"], Clip::new([2, 0, 1], 4.0, Repeat::PingPong));
    assert_eq!(hero.clips["rest"], Clip::new([0, 1], 10.0, Repeat::Loop));

    let order: Vec<_> = scene.iter::<Layer>().map(|(id, layer)| (scene.name(id).unwrap(), layer.kind)).collect();
    assert_eq!(order, [("water", LayerKind::Ground), ("things", LayerKind::Upright), ("hud", LayerKind::Screen)]);
    let water: &Layer = named(&scene, "water");
    assert_eq!((water.sort, water.offset, water.parallax), (Some(Sort::Depth), dvec2(1.0, 2.0), dvec2(0.5, 0.25)));
    assert_eq!((water.repeat, water.period), (BVec2::new(false, true), Some(dvec2(30.0, 40.0))));
    assert_eq!((water.velocity, water.tint), (dvec2(-3.0, 4.0), Color::rgb(255, 0, 0)));
    assert_eq!((water.opacity, water.visible, water.reflection), (0.5, false, 0.25));
    assert_eq!(water.include.as_ref().unwrap(), &["grass", "props"]);
    assert_eq!(water.exclude, ["rocks"]);
    assert_eq!(water.map, named::<Layer>(&scene, "things").map);
    assert_eq!(scene.iter::<Map>().count(), 1);
}

#[test]
fn sprites() {
    let scene = load(EVERY_KEY);
    let ana: &Sprite = named(&scene, "ana");
    assert_eq!((ana.image, ana.layer), (scene.find("hero"), scene.find("things")));
    assert_eq!((ana.position, ana.pivot), (dvec3(4194304.25, 2.0, 3.0), Some(Anchor::BottomRight.into())));
    assert_eq!((ana.frame, ana.clip.as_deref()), (2, Some(&Playback::new("rest", 0.5))));
    let walk = &ana.walk.as_ref().unwrap().moving;
    let clips = [&walk.up, &walk.down, &walk.left, &walk.right].map(|clip| clip.as_deref().unwrap());
    assert_eq!(clips, ["go", "rest", "rest", "go"]);
    assert_eq!((ana.flip_x, ana.flip_y, ana.rotation, ana.spin, ana.scale), (true, true, 45.0, -30.0, vec2(2.0, -1.0)));
    assert_eq!((ana.opacity, ana.flash, ana.blend), (0.75, Color::rgba(255, 255, 255, 128), Blend::Multiply));
    assert_eq!([ana.visible, ana.shadow, ana.reflection, ana.pickable], [false; 4]);
    assert_eq!(ana.control.map(|control| (control.keys, control.speed)), Some((Keys::Ijkl, 25.0)));

    let (bo, points): (&Sprite, _) = (named(&scene, "bo"), [dvec3(5.0, 6.0, 0.0), dvec3(5.0, 16.0, 1.0)]);
    assert_eq!((bo.position, bo.layer), (points[0], None));
    assert_eq!(bo.path.as_deref(), Some(&Path::new(points, 2.0, Repeat::Once)));

    let tag: &Sprite = named(&scene, "tag");
    assert_eq!((tag.size, tag.tint, tag.attach), (Some(uvec2(3, 2)), Color::rgb(128, 128, 0), scene.find("ana")));
    assert_eq!(named::<Sprite>(&scene, "panel").fill, Some(Fill::Right));
    assert_eq!(named::<Sprite>(&scene, "corner").anchor, Anchor::BottomLeft);
}

#[test]
fn tilemaps_and_texts_with_either_line_ending() {
    for text in [EVERY_KEY.to_owned(), format!("\u{feff}{}", EVERY_KEY.replace('\n', "\r\n"))] {
        let scene = load(&text);
        let floor: &Tilemap = named(&scene, "floor");
        assert_eq!((floor.layer, floor.position), (scene.find("water"), dvec3(7.0, 8.0, 0.0)));
        assert_eq!(floor.grid.cell_size(), uvec2(4, 3));
        let tiles: Vec<_> = floor.grid.iter().map(|(cell, tile)| (cell, tile.index())).collect();
        assert_eq!(tiles, [(IVec2::ZERO, 0), (ivec2(2, 0), 2), (ivec2(0, 2), 3)]);

        let title: &Text = named(&scene, "title");
        assert_eq!((title.text.as_str(), title.layer), ("A\nA", scene.find("hud")));
        assert_eq!((title.position, title.pivot), (dvec3(9.0, 10.0, 0.0), Some(Anchor::Top.into())));
        assert_eq!((title.color, title.outline), (Color::rgb(0, 255, 0), Some(Color::rgb(0, 0, 255))));
        assert_eq!((title.anchor, title.align, title.wrap), (Anchor::Right, Align::Center, Some(50)));
        assert!(title.font.is_some_and(|font| scene.get(font).is_some()));
        assert_eq!(named::<Text>(&scene, "label").attach, scene.find("ana"));
    }
}

#[test]
fn keys_that_are_left_out_have_their_defaults() {
    let empty = load("");
    assert_eq!((empty.canvas, empty.camera, empty.shadow), (Canvas::default(), Camera::default(), None));

    let scene = load(
        "[canvas]\n[camera]\n[split]\n[shadow]\n[[layer]]\nname = 'a'\n[[sprite]]\nname = 'a'\n\
         [[sprite]]\nname = 'b'\ncontrol = 'wasd'\n[[sprite]]\nname = 'c'\npath.points = [[0, 0], [9, 0]]\n\
         [[text]]\nname = 'a'\ntext = 'hi'",
    );
    assert_eq!((&scene.canvas, &scene.camera), (&Canvas::default(), &Camera::default()));
    assert_eq!((&scene.split, scene.shadow), (&Split::default(), Some(Shadow::default())));
    assert_eq!(named::<Layer>(&scene, "a"), &Layer::default());
    assert_eq!(named::<Sprite>(&scene, "a"), &Sprite::default());
    assert_eq!(named::<Text>(&scene, "a"), &Text::new("hi"));
    assert_eq!(named::<Sprite>(&scene, "b").control.unwrap().speed, 60.0);
    let path = Path::new([dvec3(0.0, 0.0, 0.0), dvec3(9.0, 0.0, 0.0)], 30.0, Repeat::Loop);
    assert_eq!(named::<Sprite>(&scene, "c").path.as_deref(), Some(&path));
}

#[test]
fn numbers_and_colours_may_be_written_in_any_way() {
    for size in ["[16, 1000]", "[16.0, 1e3]", "[0x10, 1_000]", "[+16, 1_0.0e2,]", "[0b10000, 0o1750]"] {
        let scene = load(&format!("format = 1.0\ncanvas = {{ size = {size}, border = '#F80' }}"));
        assert_eq!((scene.canvas.size, scene.canvas.border), (uvec2(16, 1000), Color::rgb(255, 136, 0)));
    }
}

#[test]
fn the_default_layer_can_be_named_or_declared() {
    assert_eq!(named::<Sprite>(&load("[[sprite]]\nname = 'a'\nlayer = 'default'"), "a").layer, None);
    let scene = load("[[layer]]\nname = 'default'\nkind = 'screen'\n[[sprite]]\nname = 'a'\nfill = 'left'");
    assert_eq!(named::<Sprite>(&scene, "a").layer, None);
}

#[test]
fn keys_that_lie_dormant_are_no_cause_for_warning() {
    let scene = load(
        "canvas.snap = false\ncamera = { fov = 40, position = [1, 2], follow = 'a' }\n\
         [[sprite]]\nname = 'a'\nposition = [3, 4]\nshadow = false\npath.points = [[5, 6]]",
    );
    assert_eq!(scene.position(scene.camera.follow[0]), Some(dvec3(5.0, 6.0, 0.0)));
}

#[test]
fn values_at_the_edge_of_their_meaning_load() {
    let scene = load(
        "camera = { follow = [], zoom = 0 }\n\
         [image.a]\nfile = 'art/sheet.png'\nframe_size = [4, 8]\n\
         clips = { all = {}, held = { frames = [2, 3], fps = 0 } }\n\
         [[layer]]\nname = 'a'\nexclude = []\n[[sprite]]\nsize = [0, 0]\nframe = 0\nscale = 0\n\
         [[sprite]]\nimage = 'a'\nframe = 1\nclip = 'held'\npath = { points = [[1, 2]], speed = 0 }\n\
         [[text]]\nname = 'a'\ntext = ''\nwrap = 0",
    );
    let clips = &named::<Image>(&scene, "a").clips;
    assert_eq!(clips["all"], Clip::new(0..4, 10.0, Repeat::Loop));
    assert_eq!([0.0, 7.3].map(|time| clips["held"].frame_at(time)), [2, 2]);
    assert_eq!(named::<Text>(&scene, "a").wrap, None);
    // Zooming out stops at a quarter.
    assert_eq!(scene.plan(Viewport::new(320, 180)).views()[0].scale(), 0.25);
}

#[test]
fn a_value_out_of_range_is_clamped_and_an_empty_path_leaves_the_position() {
    let text = "camera.dead_zone = [-1, 2]\n[[sprite]]\nname = 'a'\nposition = [3, 4]\nopacity = 50\npath.points = []";
    let scene = super::loader(text).scene("scene.toml").unwrap();
    let sprite: &Sprite = named(&scene, "a");
    assert_eq!((scene.camera.dead_zone, sprite.opacity), (dvec2(0.0, 2.0), 1.0));
    assert_eq!((sprite.position, &sprite.path), (dvec3(3.0, 4.0, 0.0), &None));
}

#[test]
fn a_sheets_whole_numbers_may_have_a_point() {
    let read = |side| {
        let sheet = super::ANIMATION.replace(r#""w": 4"#, side);
        super::Folder::new().with("art/coin.json", sheet).loader().image("art/coin.json")
    };
    assert_eq!(read(r#""w": 3.0"#).unwrap().frame_size(1), Some(uvec2(3, 4)));
    assert!(read(r#""w": 3.5"#).map(drop).unwrap_err().to_string().contains("`3.5` is not a whole number"));
}

#[test]
fn the_default_modes_can_be_spelt_out() {
    let scene = load("camera.scroll = 'snapped'\nsplit.mode = 'dynamic'");
    assert_eq!((scene.camera.scroll, scene.split.mode), (Scroll::Snapped, SplitMode::Dynamic));
}

#[test]
fn blocks_and_drawn_solids() {
    let scene = load(EVERY_KEY);
    let (block, image) = (named::<Block>(&scene, "stairs"), scene.find("plinth").unwrap());
    assert_eq!((block.position, block.size, block.rotation), (dvec3(1.0, 2.0, 3.0), dvec3(4.0, 5.0, 6.0), 30.0));
    assert_eq!((block.slope, block.steps, block.shade, block.cutaway), (Some(Compass::West), 3, Some(0.5), true));
    assert_eq!((&block.top, &block.north), (&Some(FaceArt::Frame(image, 0)), &block.top));
    assert_eq!(block.east, Some(FaceArt::Clip(image, "shine".into())));
    assert_eq!(block.west, Some(FaceArt::Color(Color::rgb(0, 0, 255))));
    assert_eq!((block.parent, block.layer), (scene.find("table"), scene.find("things")));
    let (own, shared) = (named::<Sprite>(&scene, "table").form.as_ref().unwrap(), scene[image].form.as_ref().unwrap());
    assert_eq!((own.height, own.footprint.as_ref().unwrap().points().len()), (Some(7.0), 3));
    assert_eq!((shared.height, &shared.footprint), (Some(5.0), &Footprint::rectangle(dvec2(6.0, 4.0)).ok()));
}
