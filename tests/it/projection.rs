//! Tilt, perspective, insets, picking, shadows and reflections.

use pixloom::glam::dcamera::rh::proj::directx;
use pixloom::glam::{DVec2, DVec3, IVec2, UVec2, dvec2, dvec3};
use pixloom::image::{RgbaImage, imageops};
use pixloom::projection::{self, Insets, Rect, UiMatch, UiScale};
use pixloom::{Color, Fit, Projection, Scene, Scroll, Sprite, Viewport};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{assert_alike, assert_pixels, draw, draw_frame, noise, pixel_at, typed, within};

const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];

fn centre(x: i32, y: i32) -> DVec2 {
    IVec2::new(x, y).as_dvec2() + 0.5
}

fn insets() -> impl Strategy<Value = Insets> {
    prop::array::uniform4(0.0..70.0).prop_map(|[left, right, top, bottom]| Insets { left, right, top, bottom })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn projecting_and_picking_are_inverses(
        (pitch, fov, zoom) in (1.0..=90.0, 10.0..120.0, 0.3..4.0), sides in insets(),
        camera in (-1e6..1e6, -1e6..1e6), output in (50..3000_u32, 50..3000_u32), share in (0.05..0.95, 0.05..0.95),
        fit in prop::sample::select(&[Fit::Expand, Fit::Letterbox, Fit::IntegerCrop][..]), (deep, smooth) in any::<(bool, bool)>(),
    ) {
        let mut scene = Scene::new();
        (scene.canvas.fit, scene.camera.inset.sides, scene.camera.position) = (fit, sides, Some(camera.into()));
        (scene.camera.pitch, scene.camera.fov, scene.camera.zoom) = (pitch, fov, zoom);
        scene.camera.projection = if deep { Projection::Perspective } else { Projection::Orthographic };
        scene.camera.scroll = if smooth { Scroll::Smooth } else { Scroll::Snapped };
        let frame = scene.plan(Viewport::new(output.0, output.1).at(IVec2::new(-30, 7)));
        let point = frame.picture().min + frame.picture().size() * DVec2::from(share);
        let ground = frame.pick(point).ground;
        let shown = ground.and_then(|ground| frame.views()[0].project(ground.extend(0.0)));
        prop_assume!(shown.is_some() || !deep);
        prop_assert!(shown.unwrap().abs_diff_eq(point, 1e-4), "{shown:?} is not {point}");
    }

    #[test]
    fn perspective_follows_its_formula(
        (pitch, fov) in (1.0..=90.0_f64, 10.0..100.0_f64), distance in prop::option::of(100.0..900.0), sides in insets(),
        axis in (-1.0..1.0, -1.0..1.0), offset in prop::array::uniform3(-15.0..15.0),
    ) {
        let mut scene = Scene::new();
        (scene.camera.projection, scene.camera.position) = (Projection::Perspective, Some(dvec2(900.0, -70.0)));
        (scene.camera.pitch, scene.camera.fov, scene.camera.distance) = (pitch, fov, distance);
        (scene.camera.height_axis, scene.camera.inset.sides) = (axis.into(), sides);
        let (offset, (sin, cos)) = (DVec3::from(offset), pitch.to_radians().sin_cos());
        let focal = (180.0 - sides.top - sides.bottom) / 2.0 / (fov / 2.0).to_radians().tan();
        let focus = dvec2(160.0, 90.0) + (dvec2(sides.left - sides.right, sides.top - sides.bottom) / 2.0 + 0.5).floor();
        let uv = dvec2(offset.x, offset.y * sin) + offset.z * DVec2::from(axis);
        let expected = 3.0 * (focus + uv * focal / (distance.unwrap_or(focal) - offset.y * cos));
        let shown = scene.plan(Viewport::new(960, 540)).views()[0].project(dvec3(900.0, -70.0, 0.0) + offset);
        prop_assert!(shown.unwrap().abs_diff_eq(expected, 1e-6), "{shown:?} is not {expected}");
    }

    #[test]
    fn zero_insets_give_the_symmetric_frustum(fov in 1.0..170.0_f64, width in 1.0..4000.0, height in 1.0..4000.0) {
        let (size, none, aspect) = (dvec2(width, height), Insets::default(), width / height);
        let symmetric = directx::perspective(fov.to_radians(), aspect, 0.5, 90.0);
        prop_assert!(projection::perspective(fov, size, none, 0.5..90.0).abs_diff_eq(symmetric, 1e-7));
        let symmetric = directx::orthographic(-5.0 * aspect, 5.0 * aspect, -5.0, 5.0, 0.5, 90.0);
        prop_assert!(projection::orthographic(10.0, size, none, 0.5..90.0).abs_diff_eq(symmetric, 1e-7));
    }
}

#[test]
fn ui_units_scale_with_the_matched_side() {
    let (ui, window) = (UiScale::new(dvec2(1920.0, 1080.0), UiMatch::Width), dvec2(1439.0, 657.0));
    assert!(ui.canvas_size(window).abs_diff_eq(dvec2(1920.0, 876.6088), 1e-4));
    assert!((ui.pixels_per_unit(window) - 0.749_479).abs() < 1e-6);
    for (matched, panel) in [("width", 141.0), ("height", 114.0)] {
        let text = format!("camera.inset = {{ left = 188, reference = [1920, 1080], match = '{matched}' }}");
        let play_area = typed(&text, &noise(1, 1)).plan(Viewport::new(1439, 657)).play_area();
        assert_eq!((play_area.min.round(), play_area.max.round()), (dvec2(panel, 0.0), window));
    }
}

#[test]
fn the_play_area_looks_like_a_window_of_its_size() {
    let text = "shadow = {}
        image.art.file = 'art.png'
        layer = [{ name = 'floor', repeat = 'both' }, { name = 'things', kind = 'upright' }]
        tilemap = [{ image = 'art', layer = 'floor', rows = 'a', legend = { a = 0 } }]
        sprite = [{ image = 'art', layer = 'things', position = [-9.2, -7.1] }, { image = 'art', layer = 'things', position = [6.3, 5.2] }]
        camera.position = [1.3, 0.4]";
    let mut rng = fastrand::Rng::with_seed(1);
    for look in ["camera.pitch = 40", "camera.zoom = 2", "camera.pitch = 65\ncamera.projection = 'perspective'"] {
        let alone = draw(&typed(&format!("canvas.size = [40, 30]\n{text}\n{look}"), &noise(7, 9)), 80, 60);
        for _ in 0..3 {
            let [left, right, top, bottom] = [(); 4].map(|()| 2 * rng.u32(0..9));
            let size = UVec2::new(40 + left + right, 30 + top + bottom);
            let inset = format!("camera.inset = {{ left = {left}, right = {right}, top = {top}, bottom = {bottom} }}");
            let scene = typed(&format!("canvas.size = {size}\n{text}\n{look}\n{inset}"), &noise(7, 9));
            let play_area =
                imageops::crop_imm(&draw(&scene, 2 * size.x, 2 * size.y), 2 * left, 2 * top, 80, 60).to_image();
            assert_alike(&play_area, &alone, 2 * u8::from(look.contains("perspective")), &format!("{look}\n{inset}"));
        }
    }
}

#[test]
fn picking_finds_the_sprite_that_is_drawn() {
    let art = RgbaImage::from_fn(9, 7, |x, y| if x > 4 && y < 4 || (x, y) == (1, 5) { [0; 4] } else { WHITE }.into());
    let text = "canvas.size = [48, 32]
        canvas.filter = 'nearest'
        image.art.file = 'art.png'
        layer = [{ name = 'floor', parallax = 0.8 }, { name = 'things', kind = 'upright' }, { name = 'hud', kind = 'screen' }]
        sprite = [{ name = 'a', position = [10.3, 16], visible = false }, { name = 'b', position = [41, 25.6], visible = false }]";
    let mut rng = fastrand::Rng::with_seed(2);
    for look in [
        "",
        "camera = { pitch = 40, zoom = 1.3, inset = { left = 9 } }",
        "camera = { pitch = 60, height_axis = [-0.7, -0.7] }",
        "camera = { pitch = 50, projection = 'perspective' }",
        "camera = { pitch = 70, yaw = 125, ground_scale = 0.8 }",
        "camera = { follow = ['a', 'b'], scroll = 'smooth' }\nsplit.line.width = 0",
        "canvas.native = true\ncanvas.snap = false\ncamera.pitch = 70",
    ] {
        let mut scene = typed(&format!("{text}\n{look}"), &art);
        let mut colors = vec![(BLACK, None)];
        for index in 0..15_u8 {
            let at = dvec2(24.0 + within(&mut rng, 20.0), 14.0 + within(&mut rng, 12.0));
            let mut sprite = Sprite::new(scene.find("art").unwrap()).at(at);
            sprite.layer = scene.find(["floor", "things", "hud", "floor", "things"][usize::from(index % 5)]);
            (sprite.flip_x, sprite.flip_y, sprite.rotation) =
                (rng.bool(), rng.bool(), [0.0, 360.0 * rng.f32()][rng.usize(..2)]);
            sprite.scale = [DVec2::ONE, dvec2(1.5, -1.25)][rng.usize(..2)].as_vec2();
            // No mix of two of these is a third.
            let turn = DVec2::from_angle(f64::from(index) * 0.41) * 120.0 + 128.0;
            sprite.tint = Color::rgb(255, turn.x as u8, turn.y as u8);
            colors.push(([255, turn.x as u8, turn.y as u8, 255], Some(scene.add(sprite))));
        }
        let frame = scene.plan(Viewport::new(111, 75));
        let mut checked = 0;
        for (x, y, pixel) in draw_frame(&frame).enumerate_pixels() {
            // Perspective blends the edges of art, and such a pixel has no one owner.
            let Some((_, drawn)) = colors.iter().find(|(color, _)| *color == pixel.0) else { continue };
            assert_eq!(frame.pick(centre(x as i32, y as i32)).sprite, *drawn, "at {x}, {y}\n{look}");
            checked += usize::from(drawn.is_some());
        }
        assert!(checked > 700, "{checked}\n{look}");
    }
}

#[test]
fn picking_sees_through_what_is_hidden_or_not_pickable() {
    let text = "canvas = { size = [8, 8], fit = 'letterbox' }
        sprite = [
            { size = [99, 8], color = '#fff', position = [-40, 0], name = 'wall' },
            { size = [8, 8], color = '#fff', pickable = false },
            { size = [8, 8], color = '#fff', visible = false },
            { size = [8, 8], color = '#fff', opacity = 0 },
        ]";
    let scene = typed(text, &noise(1, 1));
    let frame = scene.plan(Viewport::new(32, 16));
    assert_eq!(frame.pick(dvec2(16.0, 8.0)).sprite, scene.find("wall"));
    for outside in [dvec2(7.5, 8.0), dvec2(24.0, 8.0), dvec2(16.0, -0.5), DVec2::NAN, DVec2::INFINITY] {
        assert_eq!((frame.pick(outside).sprite, frame.pick(outside).ground), (None, None), "{outside}");
    }
}

#[test]
fn upright_art_is_exact_at_every_pitch() {
    let art = noise(5, 7);
    let text = "canvas.size = [16, 24]
        camera.position = [0, 0]
        layer = [{ name = 'default', kind = 'upright' }]
        sprite = [{ image = 'art.png', position = [1.2, 7.3, 2] }]";
    let mut scene = typed(text, &art);
    for pitch in (1..=90).map(f64::from) {
        scene.camera.pitch = pitch;
        let foot = 12 + (7.3 * pitch.to_radians().sin() - 2.0 + 0.5).floor() as i32;
        assert_pixels(&draw(&scene, 16, 24), 0, &format!("{pitch}"), |x, y| {
            pixel_at(&art, x - 7, y - foot + 7).or(Some(BLACK))
        });
    }
    (scene.camera.projection, scene.camera.position) = (Projection::Perspective, Some(dvec2(1.2, 7.3)));
    scene.camera.pitch = 30.0;
    assert_pixels(&draw(&scene, 16, 24), 0, "at the focus", |x, y| pixel_at(&art, x - 6, y - 3).or(Some(BLACK)));
}

#[test]
fn oblique_art_leans_along_the_height_axis() {
    let art = noise(5, 7);
    let text = "canvas.size = [24, 16]
        camera.height_axis = [-0.7, -0.7]
        layer = [{ name = 'default', kind = 'upright' }]
        sprite = [{ image = 'art.png', position = [14, 12] }]";
    assert_pixels(&draw(&typed(text, &art), 24, 16), 0, "", |x, y| {
        let offset = centre(x, y) - dvec2(14.0, 12.0);
        let (across, height) = (offset.x - offset.y, offset.y / -0.7);
        // A point on a texel's edge belongs to the texel on its right.
        let texel = dvec2(2.0 + across + 1e-6, 7.0 - height - 1e-6).floor();
        ((height - height.round()).abs() > 0.01)
            .then(|| pixel_at(&art, texel.x as i32, texel.y as i32).unwrap_or(BLACK))
    });
}

#[test]
fn strafing_never_swaps_two_trees() {
    let text = "canvas.size = [64, 32]
        camera = { projection = 'perspective', pitch = 30 }
        layer = [{ name = 'default', kind = 'upright' }]
        sprite = [
            { size = [60, 9], color = '#fff', position = [12, 0.01] },
            { size = [60, 9], color = '#f00', position = [-12, 0] },
        ]";
    let mut scene = typed(text, &noise(1, 1));
    for x in -4..=4 {
        scene.camera.position = Some(dvec2(f64::from(x) * 5.0, 0.0));
        assert_eq!(pixel_at(&draw(&scene, 64, 32), 32 - 5 * x, 12), Some(WHITE), "from {x}");
    }
}

#[test]
fn distant_ground_does_not_sparkle() {
    let checks = RgbaImage::from_fn(8, 8, |x, y| if (x + y) % 2 == 0 { WHITE } else { BLACK }.into());
    let common =
        "canvas.size = [96, 64]\ncamera = { projection = 'perspective', pitch = 20 }\nimage.art.file = 'art.png'";
    for ground in [
        "layer = [{ name = 'default', repeat = 'both' }]\ntilemap = [{ image = 'art', rows = 'a', legend = { a = 0 } }]",
        "layer = [{ name = 'default', repeat = 'both' }]\nsprite = [{ image = 'art', size = [32, 32] }]",
        "sprite = [{ image = 'art', size = [4000, 4000], position = [-2000, -2000] }]",
    ] {
        let mut scene = typed(&format!("{common}\n{ground}"), &checks);
        for step in 0..4 {
            scene.camera.position = Some(dvec2(0.37, 0.61) * f64::from(step));
            // These rows are two to eight times as far as the focus, and every pixel covers many checks.
            assert_pixels(&draw(&scene, 96, 64), 12, ground, |_, y| {
                (15..22).contains(&y).then_some([188, 188, 188, 255])
            });
        }
    }
}

/// A wall 12 wide and 8 high, with a window in it, on ground that the camera looks at.
fn wall(settings: &str) -> Scene {
    let art = RgbaImage::from_fn(12, 8, |x, y| {
        if (2..6).contains(&x) && (2..6).contains(&y) { [0; 4] } else { [255, 0, 0, 255] }.into()
    });
    typed(&format!("canvas.size = [64, 48]\ncamera.position = [0, 0]\n{settings}"), &art)
}

/// Whether the wall has a pixel at this point of its face, unless the point is near an edge.
fn is_wall(across: f64, height: f64) -> Option<bool> {
    let inside = |point: DVec2| {
        Rect::new(dvec2(-6.0, 0.0), dvec2(6.0, 8.0)).contains(point)
            && !Rect::new(dvec2(-4.0, 2.0), dvec2(0.0, 6.0)).contains(point)
    };
    let point = dvec2(across, height);
    [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
        .iter()
        .all(|step| inside(point + 0.9 * DVec2::from(*step)) == inside(point))
        .then(|| inside(point))
}

const PROJECTIONS: [&str; 4] = [
    "",
    "camera.pitch = 50\ncanvas.native = true",
    "camera.pitch = 60\ncamera.projection = 'perspective'",
    "camera.zoom = 2\ncamera.scroll = 'smooth'",
];

#[test]
fn a_shadow_is_the_silhouette_laid_once_on_the_ground() {
    let grounds = [
        "canvas.background = '#c8c8c8'",
        "tilemap = [{ image = 'tile', layer = 'floor', rows = 'a', legend = { a = 0 } }]\nimage.tile = { file = 'art.png', frame_size = [2, 2] }\ncanvas.background = '#c8c8c8'",
    ];
    for (look, ground) in PROJECTIONS.into_iter().flat_map(|look| [(look, 0), (look, 1)]) {
        let scene = wall(&format!(
            "{look}\n{}
            shadow = {{ direction = [0.5, 1.5], color = '#00000080' }}
            layer = [{{ name = 'floor', repeat = 'both', opacity = 0.5 }}, {{ name = 'a', kind = 'upright' }}, {{ name = 'b', kind = 'upright' }}]
            sprite = [
                {{ image = 'art.png', layer = 'a' }}, {{ image = 'art.png', layer = 'a' }}, {{ image = 'art.png', layer = 'b' }},
                {{ image = 'art.png', layer = 'a', position = [-14, 0], shadow = false }},
            ]",
            grounds[ground]
        ));
        let frame = scene.plan(Viewport::new(64, 48));
        let lit = [[200, 200, 200, 255], [228, 100, 100, 255]][ground];
        assert_pixels(&draw_frame(&frame), 2, &format!("{look} on {ground}"), |x, y| {
            let ground = frame.pick(centre(x, y)).ground.filter(|ground| ground.y > 1.5)?;
            let shaded = is_wall(ground.x - ground.y / 3.0, ground.y / 1.5)?;
            Some(if shaded { [lit[0] / 2, lit[1] / 2, lit[2] / 2, 255] } else { lit })
        });
    }
}

#[test]
fn no_shadow_falls_on_a_distant_sky_or_a_later_layer() {
    for look in PROJECTIONS {
        for layers in [
            "{ name = 'sheet', parallax = 0.2 }, { name = 'a', kind = 'upright' }",
            "{ name = 'a', kind = 'upright' }, { name = 'sheet' }",
        ] {
            let scene = wall(&format!(
                "{look}\nshadow.direction = [0.5, 1.5]\nlayer = [{layers}]
                sprite = [{{ image = 'art.png', layer = 'a' }}, {{ size = [999, 999], position = [-500, -500], color = '#fff', layer = 'sheet' }}]"
            ));
            assert_pixels(&draw(&scene, 64, 48), 0, &format!("{look}\n{layers}"), |_, y| (y > 24).then_some(WHITE));
        }
    }
}

#[test]
fn water_mirrors_what_stands_and_later_ground_covers_it() {
    for (look, lift) in PROJECTIONS.into_iter().flat_map(|look| [(look, 0.0), (look, 2.0)]) {
        let scene = wall(&format!(
            "{look}
            layer = [{{ name = 'water', reflection = 0.5 }}, {{ name = 'jetty' }}, {{ name = 'a', kind = 'upright' }}]
            sprite = [
                {{ size = [64, 99], position = [-60, -50], color = '#00f', layer = 'water' }},
                {{ size = [60, 99], position = [4, -50], color = '#fff', layer = 'jetty' }},
                {{ image = 'art.png', layer = 'a', position = [0, 0, {lift}] }},
                {{ image = 'art.png', layer = 'a', position = [-14, 0], reflection = false }},
            ]"
        ));
        let frame = scene.plan(Viewport::new(64, 48));
        assert_pixels(&draw_frame(&frame), 1, &format!("{look} at {lift}"), |x, y| {
            let (ground, face) =
                (frame.pick(centre(x, y)).ground?, (centre(x, y) - dvec2(32.0, 24.0)) / frame.views()[0].scale());
            match ground.x {
                _ if face.y < 0.0 => None,
                5.0.. => Some(WHITE),
                3.0.. => None,
                _ => Some(if is_wall(face.x, face.y - lift)? { [128, 0, 128, 255] } else { [0, 0, 255, 255] }),
            }
        });
    }
}

#[test]
fn insets_that_leave_no_room_still_give_a_picture() {
    for look in ["", "camera.projection = 'perspective'\ncamera.pitch = 30"] {
        let scene = typed(
            &format!(
                "{look}\ncanvas = {{ size = [64, 48], fit = 'integer-expand', background = '#fff' }}
                camera.inset = {{ left = 30, right = 20, top = 25, bottom = 15 }}
                camera.follow = 'ana'
                sprite = [{{ name = 'ana', size = [4, 4], color = '#fff' }}]"
            ),
            &noise(1, 1),
        );
        for (width, height) in [(1, 1), (50, 40), (20, 90)] {
            let frame = scene.plan(Viewport::new(width, height));
            assert!(frame.play_area().size().min_element() > 0.99 && frame.views()[0].camera().is_finite());
            assert!(frame.locate(&scene, scene.find("ana").unwrap()).is_some_and(DVec2::is_finite));
            assert_pixels(&draw_frame(&frame), 0, look, |_, _| Some(WHITE));
        }
    }
}

#[test]
fn nothing_is_drawn_or_picked_behind_the_eye_or_above_the_horizon() {
    let text = "canvas.size = [64, 48]
        camera = { projection = 'perspective', pitch = 20, distance = 50, position = [0, 0] }
        shadow.color = '#fff'
        layer = [{ name = 'things', kind = 'upright' }]
        sprite = [
            { name = 'behind', size = [99, 9], color = '#fff', layer = 'things', position = [0, 90] },
            { name = 'beyond', size = [99, 99], color = '#fff', layer = 'things', position = [0, -900] },
            { name = 'under', size = [99, 99], color = '#fff', position = [-50, 54] },
        ]";
    let scene = typed(text, &noise(1, 1));
    let frame = scene.plan(Viewport::new(64, 48));
    assert!(scene.iter::<Sprite>().all(|(id, _)| frame.locate(&scene, id).is_none()));
    let horizon = 24.0 - 24.0 / 30_f64.to_radians().tan() * 20_f64.to_radians().tan();
    assert_pixels(&draw_frame(&frame), 0, "", |x, y| {
        let pick = frame.pick(centre(x, y));
        assert_eq!((pick.sprite, pick.ground.is_some()), (None, centre(x, y).y > horizon));
        Some(BLACK)
    });
}

#[test]
fn a_panel_fills_its_inset_in_any_window_and_the_world_shows_through() {
    for side in ["left", "right", "top", "bottom"] {
        let text = format!(
            "canvas = {{ size = [24, 16], background = '#00f' }}
            camera = {{ inset.{side} = 5, zoom = 2 }}
            layer = [{{ name = 'hud', kind = 'screen' }}]
            sprite = [{{ layer = 'hud', fill = '{side}', color = '#ff000080' }}]"
        );
        for (width, height) in [(48, 32), (80, 32), (48, 60)] {
            assert_pixels(&draw(&typed(&text, &noise(1, 1)), width, height), 1, &text, |x, y| {
                let depth = match side {
                    "left" => x,
                    "right" => width as i32 - 1 - x,
                    "top" => y,
                    _ => height as i32 - 1 - y,
                };
                Some(if depth < 10 { [128, 0, 127, 255] } else { [0, 0, 255, 255] })
            });
        }
    }
}

#[test]
fn anchors_count_from_the_whole_pixels_that_the_picture_shows() {
    // At 61 x 32 the scale is 2 and the origin is (6, 0): design pixels -3 to 27 show, the last in part.
    for (anchor, shown) in [("top-left", (2.0, 4.0)), ("center", (32.0, 20.0)), ("bottom-right", (64.0, 36.0))] {
        let text = format!(
            "canvas.size = [24, 16]\ncamera = {{ zoom = 3, position = [90, 9], inset.left = 4 }}
            layer = [{{ name = 'hud', kind = 'screen' }}]
            sprite = [{{ name = 'icon', layer = 'hud', anchor = '{anchor}', position = [1, 2], size = [1, 1], color = '#fff' }}]"
        );
        let scene = typed(&text, &noise(1, 1));
        assert_eq!(scene.plan(Viewport::new(61, 32)).locate(&scene, scene.find("icon").unwrap()), Some(shown.into()));
    }
}

#[test]
fn a_tag_keeps_its_size_and_stays_on_its_sprite() {
    for look in
        ["camera.zoom = 3", "camera = { pitch = 30, projection = 'perspective' }", "camera.follow = ['bo', 'ana']"]
    {
        let text = format!(
            "canvas.size = [64, 48]\n{look}
            layer = [{{ name = 'default', kind = 'upright' }}, {{ name = 'hud', kind = 'screen' }}]
            sprite = [
                {{ name = 'ana', position = [35.2, 21.7, 1], size = [2, 2], color = '#000' }},
                {{ name = 'bo', position = [-400, 21.7], size = [2, 2], color = '#000' }},
                {{ layer = 'hud', attach = 'ana', position = [-2, -6], image = 'art.png' }},
            ]"
        );
        let (scene, art) = (typed(&text, &noise(4, 3)), noise(4, 3));
        let frame = scene.plan(Viewport::new(64, 48));
        let corner = frame.locate(&scene, scene.find("ana").unwrap()).unwrap().as_ivec2() - IVec2::new(2, 6);
        assert!(corner.min_element() > 0 && corner.cmplt(IVec2::new(60, 45)).all());
        assert_pixels(&draw_frame(&frame), 0, look, |x, y| pixel_at(&art, x - corner.x, y - corner.y).or(Some(BLACK)));
    }
}
