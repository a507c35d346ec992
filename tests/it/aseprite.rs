//! Aseprite files, from their bytes to the pixels that are drawn.

mod sheet;
mod writer;

use pixloom::glam::{DVec2, ivec2};
use pixloom::{Color, Image, Pivot, Scene, Sprite};
use writer::*;

use crate::art::{corrupted, loader, warnings};
use crate::support::draw;

type Pixel = [u8; 4];

const CLEAR: Pixel = [0; 4];
const RED: Pixel = [255, 0, 0, 255];
const GREEN: Pixel = [0, 255, 0, 255];
const BLUE: Pixel = [0, 0, 255, 255];
const WHITE: Pixel = [255; 4];

fn load(file: &Ase) -> (Image, String) {
    let mut loader = loader(&[("art.ase", &file.bytes())]);
    (loader.image("art.ase").unwrap(), warnings(&loader))
}

fn error(file: &Ase) -> String {
    loader(&[("art.ase", &file.bytes())]).image("art.ase").unwrap_err().to_string()
}

/// One frame as it is drawn, row after row.
fn pixels(image: &Image, frame: u32) -> Vec<Pixel> {
    let size = image.frame_size(frame).unwrap();
    let mut scene = Scene::new();
    scene.canvas.size = size;
    scene.canvas.background = Color::TRANSPARENT;
    let image = scene.add(image.clone());
    let sprite = scene.add(Sprite::new(image).at(DVec2::ZERO));
    scene[sprite].frame = frame;
    draw(&scene, size.x, size.y).pixels().map(|pixel| pixel.0).collect()
}

fn flat(file: &Ase) -> Vec<Pixel> {
    pixels(&load(file).0, 0)
}

/// The frames that a clip shows at each tenth of a second.
fn tenths(image: &Image, clip: &str, count: u32) -> Vec<u32> {
    (0..count).map(|tenth| image.clips[clip].frame_at(f64::from(tenth) / 10.0)).collect()
}

#[test]
fn cels_are_placed_cropped_and_linked() {
    let file = Ase::new([3, 1], [LAYER.chunk(), Cel { at: [-1, 0], ..on(0) }.row(&[RED, GREEN, BLUE])])
        .frame(100, [])
        .frame(100, [Cel { at: [1, 0], ..on(0) }.link(0)])
        .frame(100, [Cel { at: [0, -1], ..on(0) }.raw([1, 3], [RED, WHITE, BLUE].as_flattened())]);
    let (image, warnings) = load(&file);
    let frames: Vec<_> = (0..image.frame_count()).map(|frame| pixels(&image, frame)).collect();
    assert_eq!(frames, [[GREEN, BLUE, CLEAR], [CLEAR; 3], [CLEAR, RED, GREEN], [WHITE, CLEAR, CLEAR]]);
    assert_eq!(warnings, "");
}

#[test]
fn grey_and_indexed_pixels_become_colours() {
    let grey = Ase::new([2, 1], [LAYER.chunk(), on(0).image([2, 1], &[90, 255, 200, 0])]);
    assert_eq!(flat(&Ase { depth: 16, ..grey }), [[90, 90, 90, 255], CLEAR]);

    let indexed = |palette, layer: Layer| Ase {
        depth: 8,
        transparent: 1,
        ..Ase::new([2, 1], [palette, layer.chunk(), on(0).image([2, 1], &[0, 1])])
    };
    assert_eq!(flat(&indexed(palette(0, &[RED, GREEN]), LAYER)), [RED, CLEAR]);
    assert_eq!(flat(&indexed(palette(0, &[BLUE; 300]), LAYER)), [BLUE, CLEAR]);
    assert_eq!(flat(&indexed(old_palette(4, &[[255, 0, 0]; 256]), LAYER)), [RED, CLEAR]);
    assert_eq!(flat(&indexed(old_palette(0x11, &[[0, 63, 0]]), LAYER)), [GREEN, CLEAR]);
    assert_eq!(flat(&indexed(palette(0, &[RED, GREEN]), Layer { flags: VISIBLE | BACKGROUND, ..LAYER })), [RED, GREEN]);

    let cycling = load(&indexed(palette(0, &[RED]), LAYER).frame(100, [palette(0, &[BLUE]), on(0).link(0)])).0;
    assert_eq!([pixels(&cycling, 0)[0], pixels(&cycling, 1)[0]], [RED, BLUE]);
}

#[test]
fn hidden_groups_and_reference_layers_are_left_out() {
    let layers = [
        Layer { flags: 0, ..GROUP },
        Layer { depth: 1, ..GROUP },
        Layer { depth: 2, ..LAYER },
        LAYER,
        Layer { flags: VISIBLE | REFERENCE, ..LAYER },
        Layer { flags: 0, ..LAYER },
    ];
    let cels = [on(2).row(&[RED; 2]), on(3).row(&[GREEN]), on(4).row(&[BLUE; 2]), on(5).row(&[WHITE; 2])];
    let chunks = [&layers.map(Layer::chunk)[..], &cels].concat();
    for flags in [1, 3] {
        assert_eq!(flat(&Ase { flags, ..Ase::new([2, 1], chunks.clone()) }), [GREEN, CLEAR]);
    }
}

#[test]
fn opacities_multiply_and_count_only_where_the_header_says() {
    let layers = [LAYER, Layer { opacity: 51, ..GROUP }, Layer { depth: 1, opacity: 170, ..LAYER }];
    let cels = [on(0).row(&[[0, 0, 0, 255]]), Cel { opacity: 225, ..on(2) }.row(&[WHITE])];
    let file = Ase::new([1, 1], [&layers.map(Layer::chunk)[..], &cels].concat());
    assert_eq!([0, 1, 3].map(|flags| flat(&Ase { flags, ..file.clone() })[0][0]), [225, 150, 30]);
}

#[test]
fn z_index_moves_a_cel_among_layers_but_not_behind_the_background() {
    let top = |bottom: Layer, z_indices: [i16; 3]| {
        let cels = (0..3).map(|n| Cel { z_index: z_indices[n], ..on(n as u16) }.row(&[[RED, GREEN, BLUE][n]]));
        flat(&Ase::new([1, 1], [bottom, LAYER, LAYER].map(Layer::chunk).into_iter().chain(cels).collect::<Vec<_>>()))[0]
    };
    assert_eq!(top(LAYER, [1, 0, 0]), BLUE);
    assert_eq!(top(LAYER, [2, 0, 0]), RED);
    assert_eq!(top(LAYER, [0, 0, -1]), GREEN);
    assert_eq!(top(Layer { flags: VISIBLE | BACKGROUND, ..LAYER }, [0, -9, -9]), BLUE);
}

fn blended(mode: u16, back: Pixel, source: Pixel, palettes: &[Chunk]) -> Pixel {
    let chunks = [LAYER.chunk(), Layer { blend: mode, ..LAYER }.chunk(), on(0).row(&[back]), on(1).row(&[source])];
    flat(&Ase::new([1, 1], [palettes, &chunks].concat()))[0]
}

#[test]
fn blend_modes_follow_their_formulas() {
    fn hard_light(b: f64, s: f64) -> f64 {
        if s <= 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
    }
    type Formula = fn(f64, f64) -> f64;
    let formulas: [(u16, Formula); 15] = [
        (0, |_, s| s),
        (1, |b, s| b * s),
        (2, |b, s| 1.0 - (1.0 - b) * (1.0 - s)),
        (3, |b, s| hard_light(s, b)),
        (4, f64::min),
        (5, f64::max),
        (6, |b, s| b / (1.0 - s)),
        (7, |b, s| 1.0 - (1.0 - b) / s),
        (8, hard_light),
        (9, |b, s| if s <= 0.5 { b - (1.0 - 2.0 * s) * b * (1.0 - b) } else { b + (2.0 * s - 1.0) * (b.sqrt() - b) }),
        (10, |b, s| (b - s).abs()),
        (11, |b, s| b + s - 2.0 * b * s),
        (16, |b, s| b + s),
        (17, |b, s| b - s),
        (18, |b, s| b / s),
    ];
    let (back, source) = ([200, 90, 30, 255], [120, 220, 60, 255]);
    for (mode, formula) in formulas {
        let pixel = blended(mode, back, source, &[]);
        for channel in 0..3 {
            let wanted = formula(f64::from(back[channel]) / 255.0, f64::from(source[channel]) / 255.0).clamp(0.0, 1.0);
            assert!((f64::from(pixel[channel]) - wanted * 255.0).abs() <= 1.0, "mode {mode} gives {pixel:?}");
        }
        assert_eq!(blended(mode, CLEAR, source, &[]), source, "mode {mode} over nothing");
    }
}

#[test]
fn whole_colour_modes_take_each_quality_from_the_right_layer() {
    let qualities = |pixel: Pixel| {
        let [red, green, blue, _] = pixel.map(f64::from);
        let spread = red.max(green).max(blue) - red.min(green).min(blue);
        (red > blue, spread, 0.3 * red + 0.59 * green + 0.11 * blue)
    };
    let (back, source) = ([150, 110, 90, 255], [60, 80, 160, 255]);
    for (mode, hue, saturation, luminosity) in
        [(12, source, back, back), (13, back, source, back), (14, source, source, back), (15, back, back, source)]
    {
        let found = qualities(blended(mode, back, source, &[]));
        assert_eq!(found.0, qualities(hue).0, "mode {mode}");
        assert!((found.1 - qualities(saturation).1).abs() <= 1.0, "mode {mode}");
        assert!((found.2 - qualities(luminosity).2).abs() <= 1.0, "mode {mode}");
    }
}

#[test]
fn saturation_is_blended_as_the_version_that_saved_the_file_did() {
    let (back, source) = ([100, 100, 160, 255], [200, 120, 100, 255]);
    let palettes = [palette(0, &[RED]), old_palette(4, &[[255, 0, 0]])];
    let (new, old) = (blended(13, back, source, &palettes[1..]), blended(13, back, source, &palettes));
    assert_eq!(new[0], new[1]);
    assert!((old[0] - old[1]).abs_diff(back[0]) <= 1, "{old:?}");
}

#[test]
fn tiles_are_flipped_and_transposed() {
    let tiles = [1, 0, 1 | FLIP_X, 1 | FLIP_Y, 1 | TRANSPOSE, 1 | TRANSPOSE | FLIP_X];
    let file = Ase::new([12, 2], [tileset(&[[RED, GREEN, BLUE, WHITE]]), TILEMAP.chunk(), on(0).tiles(&tiles)]);
    let upper = [[RED, GREEN], [CLEAR; 2], [GREEN, RED], [BLUE, WHITE], [RED, BLUE], [BLUE, RED]];
    let lower = [[BLUE, WHITE], [CLEAR; 2], [WHITE, BLUE], [RED, GREEN], [GREEN, WHITE], [WHITE, GREEN]];
    assert_eq!(flat(&file), [upper, lower].concat().concat());
}

#[test]
fn tags_play_in_every_direction_and_as_often_as_they_say() {
    let play = |direction, repeat| {
        let mut file = Ase::new([1, 1], [tag("go", [1, 3], direction, repeat)]);
        file.frames.resize(5, (100, Vec::new()));
        tenths(&load(&file).0, "go", 9)
    };
    assert_eq!(play(0, 0), [1, 2, 3, 1, 2, 3, 1, 2, 3]);
    assert_eq!(play(1, 0), [3, 2, 1, 3, 2, 1, 3, 2, 1]);
    assert_eq!(play(2, 0), [1, 2, 3, 2, 1, 2, 3, 2, 1]);
    assert_eq!(play(3, 0), [3, 2, 1, 2, 3, 2, 1, 2, 3]);
    assert_eq!(play(0, 2), [1, 2, 3, 1, 2, 3, 3, 3, 3]);
    assert_eq!(play(2, 1), [1, 2, 3, 3, 3, 3, 3, 3, 3]);
    assert_eq!(play(2, 2), [1, 2, 3, 2, 1, 1, 1, 1, 1]);
    assert_eq!(play(3, 3), [3, 2, 1, 2, 3, 2, 1, 1, 1]);
}

#[test]
fn frames_keep_their_durations_and_a_file_shown_whole_plays_them() {
    let file = Ase::new([1, 1], [LAYER.chunk(), tag("all", [0, 2], 0, 0), on(0).row(&[RED])])
        .frame(300, [on(0).row(&[GREEN])])
        .frame(0, [on(0).row(&[BLUE])]);
    assert!((load(&file).0.clips["all"].duration() - 0.47).abs() < 1e-9);

    let mut scene = loader(&[("art.ASEPRITE", &file.bytes())]).scene("art.ASEPRITE").unwrap();
    for (time, color) in [(0.0, RED), (0.39, GREEN), (0.4, BLUE), (0.47, RED)] {
        scene.set_time(time);
        assert_eq!(draw(&scene, 1, 1).get_pixel(0, 0).0, color, "at {time}");
    }
}

#[test]
fn a_slice_gives_the_pivot_and_the_nine_patch() {
    let with = |slices: &[Chunk]| load(&Ase::new([20, 10], slices));
    let part = |name| slice(name, [2, 1, 16, 8], Some([1, 2, 10, 3]), Some([8, 7]));
    let hit_box = slice("hit box", [0, 0, 5, 5], None, None);

    let (image, warnings) = with(&[part("body")]);
    assert_eq!((image.pivot, image.slices, &*warnings), (Some(Pivot::Pixels(ivec2(10, 8))), Some([3, 3, 7, 4]), ""));
    assert_eq!(with(&[hit_box.clone(), part("Pivot")]).0.pivot, image.pivot);

    let whole = with(&[part("hand"), slice("all", [0, 0, 20, 10], Some([4, 4, 2, 2]), Some([-1, 3]))]).0;
    assert_eq!((whole.pivot, whole.slices), (Some(Pivot::Pixels(ivec2(-1, 3))), Some([4, 4, 14, 4])));

    let (ambiguous, warnings) = with(&[hit_box, part("hand")]);
    assert_eq!(ambiguous.pivot, None);
    assert!(warnings.contains("`hand`"), "{warnings}");
}

#[test]
fn a_pivot_that_moves_is_each_frames_own() {
    // Each key is a frame, the bounds and a pivot. The second hides the slice.
    let keys = [[1, 0, 0, 2, 2, 1, 1], [2, 0, 0, 0, 0, 0, 0], [3, 4, 0, 2, 2, 1, 0]];
    let keys: Vec<_> = keys.as_flattened().iter().copied().flat_map(i32::to_le_bytes).collect();
    let mut file = Ase::new([8, 2], [chunk(0x2022, &[b"\x03\0\0\0\x02\0\0\0\0\0\0\0\0\0", &keys])]);
    file.frames.extend((1..5).map(|_| (100, Vec::new())));
    let (image, warnings) = load(&file);
    let expected = [(1, 1), (1, 1), (1, 1), (5, 0), (5, 0)].map(|point| Some(Pivot::Pixels(point.into())));
    assert_eq!(([0, 1, 2, 3, 4].map(|frame| image.frame_pivot(frame)), &*warnings), (expected, ""));
}

#[test]
fn wide_pixels_are_drawn_wide() {
    let chunks =
        [LAYER.chunk(), on(0).image([2, 1], &[RED, BLUE].concat()), slice("a", [0, 0, 2, 1], None, Some([1, 1]))];
    let (mut image, warnings) = load(&Ase { pixel_ratio: [4, 2], ..Ase::new([2, 1], chunks) });
    assert_eq!((image.pivot.take(), &*warnings), (Some(Pivot::Pixels(ivec2(2, 1))), ""));
    assert_eq!(pixels(&image, 0), [RED, RED, BLUE, BLUE]);
}

#[test]
fn layers_stack_into_a_model_for_each_frame() {
    let stacked = |file: &Ase, keys: &str| {
        let text = format!("image.a = {{ file = 'a.ase', {keys} }}");
        let scene = loader(&[("s.toml", text.as_bytes()), ("a.ase", &file.bytes())]).scene("s.toml").unwrap();
        scene[scene.find::<Image>("a").unwrap()].clone()
    };
    let column = |image: &Image, frame| {
        let model = image.model(frame).unwrap();
        Vec::from_iter((0..model.size().z).map(|z| model.get((0, 0, z).into()).map_or(CLEAR, |cube| cube.color.into())))
    };
    let dot = |layer, color: Pixel| on(layer).image([1, 1], &color);
    let layers = [LAYER.chunk(), Layer { flags: 0, ..LAYER }.chunk(), LAYER.chunk(), tag("idle", [0, 0], 0, 0)];
    let mut file = Ase::new([1, 1], [&layers[..], &[dot(0, RED), dot(1, WHITE), dot(2, GREEN)]].concat());
    assert_eq!(column(&stacked(&file, "stack = 'top-first'"), 0), [GREEN, RED]);

    file.frames.push((100, vec![dot(2, BLUE)]));
    let image = stacked(&file, "stack = 'layers', emission = 'a.ase'");
    assert_eq!([0, 1].map(|frame| column(&image, frame)), [[RED, GREEN], [CLEAR, BLUE]]);
    assert_eq!(image.model(1).unwrap().get((0, 0, 1).into()).unwrap().emission, BLUE.into());
    assert!(image.clips.contains_key("idle"));
    assert_eq!(column(&stacked(&file, "stack = 'bottom-first'"), 0), [GREEN, BLUE]);
}

#[test]
fn what_is_not_drawn_is_warned_of() {
    let odd = [
        Layer { blend: 99, ..LAYER }.chunk(),
        Layer { kind: 7, ..LAYER }.chunk(),
        chunk(0x3000, &[]),
        tag("twice", [0, 0], 0, 0),
        tag("twice", [0, 4], 9, 0),
    ];
    let (image, warnings) = load(&Ase::new([1, 1], odd));
    for part in ["blend mode 99", "type 7", "0x3000", "`twice#1`", "0 to 4", "unknown direction"] {
        assert!(warnings.contains(part), "no `{part}` in: {warnings}");
    }
    assert_eq!(image.clips.len(), 2);
}

#[test]
fn mistakes_and_excesses_are_refused_by_name() {
    let huge_cel = on(0).image([11_000; 2], &[]);
    let mut much_work = Ase::new([1, 1], [LAYER.chunk(), huge_cel]);
    much_work.frames.extend((1..40).map(|_| (100, vec![on(0).image([11_000; 2], &[])])));
    let mut long_tag = Ase::new([1, 1], [tag("drone", [0, 19], 0, u16::MAX)]);
    long_tag.frames.resize(20, (100, Vec::new()));
    let cases = [
        (Ase::new([1, 1], [LAYER.chunk(), on(0).image([2, 2], &RED)]), "size of 2x2"),
        (Ase::new([1, 1], [LAYER.chunk(), on(0).image([1, 1], &[0; 100_000])]), "size of 1x1"),
        (Ase::new([0, 1], []), "empty"),
        (Ase::new([u16::MAX; 2], []), "limit"),
        (Ase::new([1, 1], [LAYER.chunk(), on(0).image([u16::MAX; 2], &[])]), "limit"),
        (Ase::new([1, 1], (0..99).map(|depth| Layer { depth, ..GROUP }.chunk()).collect::<Vec<_>>()), "limit"),
        (much_work, "limit"),
        (long_tag, "limit"),
    ];
    for (file, cause) in cases {
        let message = error(&file);
        assert!(message.contains(cause) && message.contains("art.ase"), "no `{cause}` in: {message}");
    }
}

#[test]
fn its_palette_is_the_entries_that_it_lists() {
    let file = Ase::new([1, 1], [palette(0, &[RED, GREEN, BLUE])]).bytes();
    let found = loader(&[("art.ase", &file)]).palette("art.ase").unwrap();
    assert_eq!(found.colors(), [RED, GREEN, BLUE].map(|[r, g, b, a]| Color::rgba(r, g, b, a)));
}

#[test]
fn a_stale_reference_costs_one_cel_or_tile() {
    for (file, cause) in [
        (Ase::new([1, 1], [on(3).row(&[RED])]), "layer 3"),
        (Ase::new([1, 1], [LAYER.chunk(), on(0).link(0)]), "links to frame 0"),
        (Ase::new([1, 1], [TILEMAP.chunk()]), "tileset 0"),
        (Ase::new([1, 1], [tileset(&[[RED; 4]]), TILEMAP.chunk(), on(0).tiles(&[2])]), "tile 2"),
    ] {
        let mut loader = loader(&[("art.ase", &file.bytes())]);
        assert_eq!(pixels(&loader.image("art.ase").unwrap(), 0), [CLEAR]);
        assert!(matches!(loader.warnings(), [only] if only.message().contains(cause)), "{cause}");
    }
}

#[test]
fn frames_of_linked_cels_are_merged_once() {
    const LAYERS: u16 = 8;
    let layers = (0..LAYERS).map(|_| Layer { blend: 12, ..LAYER }.chunk());
    let cels = (0..LAYERS).map(|layer| on(layer).image([32, 32], [RED; 32 * 32].as_flattened()));
    let first = Ase::new([32, 32], layers.chain(cels).collect::<Vec<_>>());
    let with = |cel: &dyn Fn(u16) -> Vec<u8>| {
        let mut file = Ase { frames: first.frames.clone(), ..first };
        file.frames.resize(40, (100, (0..LAYERS).map(cel).collect()));
        // Enough to merge a few frames, and not forty.
        loader(&[("art.ase", &file.bytes())]).budget(2 << 20).image("art.ase")
    };
    assert_eq!(pixels(&with(&|layer| on(layer).link(0)).unwrap(), 39), [RED; 32 * 32]);
    let error = with(&|layer| on(layer).image([32, 32], [RED; 32 * 32].as_flattened())).unwrap_err().to_string();
    assert!(error.contains("`--memory` or `Loader::budget`"), "{error}");
}

#[test]
fn cut_files_are_refused_and_corrupt_ones_never_panic() {
    let chunks = [
        palette(0, &[RED, GREEN]),
        old_palette(4, &[[1, 2, 3]]),
        tileset(&[[RED, GREEN, BLUE, WHITE]]),
        GROUP.chunk(),
        Layer { depth: 1, blend: 12, ..LAYER }.chunk(),
        TILEMAP.chunk(),
        tag("go", [0, 1], 2, 3),
        slice("all", [0, 0, 4, 2], Some([1, 1, 1, 1]), Some([2, 2])),
        on(1).row(&[RED, BLUE]),
        on(2).tiles(&[1, 1 | TRANSPOSE]),
    ];
    let file = Ase { flags: 3, ..Ase::new([4, 2], chunks) }.frame(50, [on(1).raw([1, 1], &RED), on(2).link(0)]).bytes();
    let loads = |bytes: &[u8]| loader(&[("art.ase", bytes)]).image("art.ase").is_ok();
    assert!(loads(&file));
    assert!((0..file.len()).all(|length| !loads(&file[..length])));
    let survivors = corrupted(&file, 3000).filter(|copy| loads(copy)).count();
    assert!((300..2700).contains(&survivors), "{survivors}");
}
