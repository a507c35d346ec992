//! Pixloom as a guest on somebody else's device, in somebody else's pass.

mod bad_input;
mod fetching;
mod host;

use std::io::{Cursor, ErrorKind};

use host::{BACKDROP, Host, holds_light, to_light, to_srgb};
use pixloom::glam::{DVec2, DVec3, IVec2, UVec2};
use pixloom::image::{ImageFormat, Rgba, RgbaImage};
use pixloom::wgpu::TextureFormat::{self, *};
use pixloom::{
    Alpha, Blending, Color, Fit, FloatValues, Frame, Image, Loader, Output, PlanOptions, RenderError, Renderer, Scene,
    Sprite, Target, Viewport,
};

const BLENDABLE: [TextureFormat; 6] =
    [Rgba8Unorm, Rgba8UnormSrgb, Bgra8Unorm, Bgra8UnormSrgb, Rgb10a2Unorm, Rgba16Float];
const PAGE_BYTES: u64 = 16 << 20;

/// A colour that tells where it is, up to 4096 pixels each way.
fn marked(x: u32, y: u32) -> Rgba<u8> {
    Rgba([x as u8, y as u8, (x / 256 * 16 + y / 256) as u8, 255])
}

/// A scene whose canvas is exactly this picture.
fn showing(picture: RgbaImage) -> Scene {
    let mut scene = Scene::new();
    scene.canvas.size = picture.dimensions().into();
    let image = scene.add_named("art", Image::new(picture));
    scene.add_named("art", Sprite::new(image));
    scene
}

#[track_caller]
fn assert_pixels(picture: &RgbaImage, case: impl std::fmt::Debug, expected: impl Fn(u32, u32) -> Rgba<u8>) {
    let wrong = picture.enumerate_pixels().find(|&(x, y, pixel)| *pixel != expected(x, y));
    if let Some((x, y, pixel)) = wrong {
        panic!("{case:?}: ({x}, {y}) is {pixel:?}, not {:?}", expected(x, y));
    }
}

/// The pixel of a viewport that lies at a pixel of the target.
fn within(viewport: Viewport, x: u32, y: u32) -> Option<UVec2> {
    let inside = UVec2::try_from(UVec2::new(x, y).as_i64vec2() - viewport.origin.as_i64vec2()).ok()?;
    inside.cmplt(viewport.size).all().then_some(inside)
}

#[test]
fn every_level_survives_on_every_kind_of_target() {
    // Greys, and then colours that would show swapped channels.
    let level = |x: u32, y: u32| {
        let level = (y % 16 * 16 + x) as u8;
        Rgba(if y < 16 { [level, level, level, 255] } else { [level, 255 - level, level / 2, 255] })
    };
    let mut scene = showing(RgbaImage::from_fn(16, 32, level));
    let mut host = Host::new(32, 64);
    let attachments = [(1, None), (1, Some(Depth32Float)), (4, None), (4, Some(Depth24PlusStencil8))];
    let targets = BLENDABLE.into_iter().flat_map(|format| attachments.map(|rest| (format, rest)));
    // OpenGL has no such target.
    let wide = host.can_draw_to(Rgba32Float).then_some((Rgba32Float, (1, None)));
    for (format, rest) in targets.chain(wide).chain([(Rgba8Unorm, (1, Some(Stencil8)))]) {
        host.target = Target::new(format);
        (host.target.sample_count, host.target.depth_format) = rest;
        for blending in [Blending::Srgb, Blending::Linear] {
            scene.canvas.blending = blending;
            assert_pixels(&host.show(&scene), (host.target, blending), |x, y| level(x / 2, y / 2));
        }
    }
}

#[test]
fn a_float_surface_gets_the_values_of_its_colour_space() {
    use pixloom::wgpu::{self, SurfaceColorSpace};
    let (mut host, scene) = (Host::new(4, 4), showing(RgbaImage::from_pixel(4, 4, Rgba([128, 128, 128, 255]))));
    for (color_space, values) in [
        (SurfaceColorSpace::Auto, FloatValues::Linear),
        (SurfaceColorSpace::ExtendedSrgbLinear, FloatValues::Linear),
        (SurfaceColorSpace::Srgb, FloatValues::Srgb),
        (SurfaceColorSpace::ExtendedSrgb, FloatValues::Srgb),
    ] {
        host.target = Target::for_surface(&wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: Rgba16Float,
            color_space,
            width: 4,
            height: 4,
            present_mode: Default::default(),
            desired_maximum_frame_latency: 2,
            alpha_mode: Default::default(),
            view_formats: Vec::new(),
        });
        assert_eq!(host.target.float_values, values);
        // The host reads every float as linear light, and 128 / 255 of white's light is the level 188.
        assert_eq!(host.show(&scene)[(0, 0)][0], if values == FloatValues::Srgb { 188 } else { 128 });
    }
}

#[test]
fn a_translucent_picture_replaces_the_hosts_only_when_asked_to() {
    let (mut host, mut scene) = (Host::new(4, 4), showing(RgbaImage::from_pixel(4, 4, Rgba([255, 0, 0, 128]))));
    scene.canvas.background = Color::TRANSPARENT;
    for (alpha, expected) in [(Alpha::Straight, [255, 0, 0, 128]), (Alpha::Premultiplied, [128, 0, 0, 128])] {
        host.target.alpha = alpha;
        assert_eq!(host.show(&scene)[(0, 0)].0, expected);
    }

    // OpenGL has no such target.
    if host.can_draw_to(Rgba32Float) {
        host.target = Target::new(Rgba32Float);
        let mut bordered = showing(RgbaImage::new(2, 4));
        (bordered.canvas.fit, bordered.canvas.border) = (Fit::Letterbox, Color::TRANSPARENT);
        for scene in [&scene, &bordered] {
            let (picture, outcome) = host.try_draw(&[scene.plan(Viewport::new(4, 4))]);
            assert!(matches!(outcome, Err(RenderError::UnsupportedTarget(reason)) if reason.contains("not opaque")));
            assert!(picture.pixels().all(|pixel| *pixel == BACKDROP));
        }
        host.target.alpha = Alpha::Straight;
        assert_eq!(host.show(&scene)[(0, 0)].0, [255, 0, 0, 128]);
    }
}

#[test]
fn a_viewport_anywhere_leaves_the_rest_untouched() {
    let mut scene = showing(RgbaImage::from_fn(10, 8, marked));
    (scene.canvas.fit, scene.canvas.border) = (Fit::Integer, Color::WHITE);
    let mut host = Host::new(48, 40);
    for sample_count in [1, 4] {
        host.target.sample_count = sample_count;
        for origin in [[0, 0], [7, 11], [-9, -5], [-3, 30], [40, -13], [48, 0], [-24, 0], [5000, 5000]] {
            // Twice the canvas, with a border of two pixels.
            let viewport = Viewport::new(24, 20).at(origin.into());
            assert_pixels(&host.draw(&[scene.plan(viewport)]), (viewport, sample_count), |x, y| {
                match within(viewport, x, y) {
                    Some(UVec2 { x: x @ 2..22, y: y @ 2..18 }) => marked(x / 2 - 1, y / 2 - 1),
                    Some(_) => Rgba([255; 4]),
                    None => BACKDROP,
                }
            });
        }
    }
}

#[test]
fn the_hosts_scissor_holds() {
    let mut host = Host::new(32, 32);
    host.scissor = Some([5, 9, 20, 6]);
    assert_pixels(&host.show(&showing(RgbaImage::from_fn(32, 32, marked))), "scissor", |x, y| {
        if (5..25).contains(&x) && (9..15).contains(&y) { marked(x, y) } else { BACKDROP }
    });
}

#[test]
fn a_split_screen_is_the_same_wherever_its_viewport_is() {
    let mut scene = showing(RgbaImage::from_fn(200, 200, marked));
    scene.canvas.size = UVec2::new(20, 16);
    for place in [DVec2::new(30.0, 40.0), DVec2::new(150.0, 110.0)] {
        let player = scene.add(Sprite::solid(UVec2::splat(2), Color::WHITE).at(place));
        scene.camera.follow.push(player);
    }
    let mut host = Host::new(64, 64);
    let in_corner = host.draw(&[scene.plan(Viewport::new(50, 40))]);
    for origin in [[9, 17], [-11, -6]] {
        let viewport = Viewport::new(50, 40).at(origin.into());
        let frame = scene.plan(viewport);
        assert_eq!(frame.views().len(), 2);
        for (x, y, pixel) in host.draw(&[frame]).enumerate_pixels() {
            let expected = within(viewport, x, y).map_or(BACKDROP, |inside| in_corner[inside.into()]);
            let close = pixel.0.iter().zip(expected.0).all(|(level, expected)| level.abs_diff(expected) <= 1);
            assert!(close, "{origin:?}: ({x}, {y}) is {pixel:?}, not {expected:?}");
        }
    }
}

#[test]
fn viewports_are_all_prepared_before_any_is_drawn_and_share_one_atlas() {
    let mut scene = showing(RgbaImage::from_fn(1500, 1500, marked));
    scene.canvas.size = UVec2::splat(16);
    let mut elsewhere = PlanOptions::default();
    elsewhere.camera.insert(scene.camera.clone()).position = Some(DVec2::new(1008.0, 708.0));
    let other = showing(RgbaImage::from_fn(16, 16, |x, y| marked(y, x)));

    let mut host = Host::new(48, 16);
    // A second copy of the large image would not fit.
    host.renderer.set_atlas_budget(PAGE_BYTES);
    let slot = |index: i32| Viewport::new(16, 16).at(IVec2::new(16 * index, 0));
    let picture = host.draw(&[scene.plan(slot(0)), scene.plan_with(slot(1), &elsewhere), other.plan(slot(2))]);
    assert_pixels(&picture, "three viewports", |x, y| match x / 16 {
        0 => marked(x, y),
        1 => marked(1000 + x % 16, 700 + y),
        _ => marked(y, x % 16),
    });
}

#[test]
fn points_of_the_target_and_of_the_world_agree_in_a_moved_viewport() {
    let mut scene = Scene::new();
    (scene.canvas.size, scene.camera.pitch) = (UVec2::splat(16), 30.0);
    scene.camera.position = Some(DVec2::new(100.0, 200.0));
    let dot = scene.add(Sprite::solid(UVec2::new(1, 2), Color::WHITE).at(DVec2::new(103.0, 204.0)));
    let frame = scene.plan(Viewport::new(48, 48).at(IVec2::new(-7, 10)));

    // Three pixels east of the centre and, at half height, two south.
    let point = DVec2::new(-7.0 + 3.0 * 11.0, 10.0 + 3.0 * 10.0);
    assert_eq!(frame.locate(&scene, dot), Some(point));
    assert!(frame.views()[0].project(DVec3::new(103.0, 204.0, 0.0)).unwrap().abs_diff_eq(point, 1e-9));
    assert!(frame.pick(point).ground.unwrap().abs_diff_eq(DVec2::new(103.0, 204.0), 1e-9));
    let picture = Host::new(64, 64).draw(std::slice::from_ref(&frame));
    assert_eq!(picture[(point.x as u32, point.y as u32)], Rgba([255; 4]));
    for (x, y, pixel) in picture.enumerate_pixels() {
        let picked = frame.pick(UVec2::new(x, y).as_dvec2() + 0.5).sprite;
        assert_eq!(picked, (*pixel == Rgba([255; 4])).then_some(dot), "({x}, {y})");
    }
}

#[test]
fn a_translucent_background_blends_over_the_hosts_picture() {
    let mut scene = Scene::new();
    (scene.canvas.size, scene.canvas.fit) = (UVec2::new(2, 1), Fit::Integer);
    (scene.canvas.background, scene.canvas.border) = (Color::rgba(250, 20, 100, 102), Color::TRANSPARENT);
    scene.add(Sprite::solid(UVec2::ONE, Color::rgb(1, 2, 3)));
    let mut host = Host::new(4, 1);
    for format in BLENDABLE {
        host.target = Target::new(format);
        // The target's own blender mixes, in the values that the target holds.
        let mix = |over: u8, under: u8| {
            let [over, under] = [over, under].map(|level| f64::from(level) / 255.0);
            let light = 0.4 * to_light(over) + 0.6 * to_light(under);
            255.0 * if holds_light(format) { to_srgb(light) } else { 0.4 * over + 0.6 * under }
        };
        for blending in [Blending::Srgb, Blending::Linear] {
            scene.canvas.blending = blending;
            let picture = host.show(&scene);
            let [left, sprite, glass, right] = [0, 1, 2, 3].map(|x| picture[(x, 0)]);
            assert_eq!([left, sprite, right], [BACKDROP, Rgba([1, 2, 3, 255]), BACKDROP], "{format:?} {blending:?}");
            let expected = [mix(250, BACKDROP[0]), mix(20, BACKDROP[1]), mix(100, BACKDROP[2]), 255.0];
            let close =
                glass.0.iter().zip(expected).all(|(&level, expected)| (f64::from(level) - expected).abs() < 2.0);
            assert!(close, "{format:?} {blending:?}: {glass:?}, not {expected:?}");
        }
    }
}

#[test]
fn an_image_larger_than_any_texture_has_no_seams() {
    let mut scene = showing(RgbaImage::from_fn(2100, 2070, marked));
    scene.canvas.size = UVec2::splat(32);
    scene.camera.position = Some(DVec2::splat(2048.0));
    assert_pixels(&Host::new(64, 64).show(&scene), "four pieces", |x, y| marked(2032 + x / 2, 2032 + y / 2));
}

#[test]
fn a_canvas_larger_than_any_texture_is_drawn_whole() {
    // At half size, each output pixel averages four art pixels of one colour.
    for (width, height) in [(2048, 4), (4, 2048)] {
        let scene = showing(RgbaImage::from_fn(2 * width, 2 * height, |x, y| marked(x / 2, y / 2)));
        assert_pixels(&Host::new(width, height).show(&scene), (width, height), marked);
    }
}

#[test]
fn a_native_output_larger_than_any_texture_shows_its_visible_part() {
    let mut scene = showing(RgbaImage::from_fn(1000, 750, marked));
    scene.canvas.native = true;
    let mut host = Host::new(2048, 8);
    for [left, top] in [[0, 0], [1952, 2044], [1001, 2992]] {
        let frame = scene.plan(Viewport::new(4000, 3000).at(-UVec2::new(left, top).as_ivec2()));
        assert_pixels(&host.draw(&[frame]), [left, top], |x, y| marked((left + x) / 4, (top + y) / 4));
    }
}

#[test]
fn images_are_replaced_without_end_in_one_page() {
    let mut scene = showing(RgbaImage::new(8, 8));
    let art = scene.find::<Image>("art").unwrap();
    let mut host = Host::new(8, 8);
    host.renderer.set_atlas_budget(PAGE_BYTES);
    // Several pages' worth, in sizes that would fragment one.
    for round in 0..60 {
        let (color, [width, height]) = (marked(round, 7), [round * 331, round * 577].map(|side| 8 + side % 1400));
        let pixels = color.0.repeat((width * height) as usize);
        scene[art] = Image::new(RgbaImage::from_raw(width, height, pixels).unwrap());
        assert_pixels(&host.show(&scene), round, |_, _| color);
    }
}

#[test]
fn a_frame_outlives_its_scene_and_crosses_threads() {
    fn shareable<T: Send + Sync + 'static>() {}
    shareable::<(Scene, Frame, Renderer, Output, RenderError)>();

    let plan = || showing(RgbaImage::from_fn(8, 8, marked)).plan(Viewport::new(8, 8));
    let frame = std::thread::spawn(plan).join().unwrap();
    assert_pixels(&Host::new(8, 8).draw(&[frame]), "from another thread", marked);
}

#[test]
fn a_scene_loads_from_memory() {
    let mut png = Vec::new();
    RgbaImage::from_fn(8, 8, marked).write_to(&mut Cursor::new(&mut png), ImageFormat::Png).unwrap();
    let mut loader = Loader::new().reader(move |path| match path {
        _ if path == "levels/one.toml" => Ok(b"canvas.size = [8, 8]\n[[sprite]]\nimage = '../art/a.png'".to_vec()),
        _ if path == "art/a.png" => Ok(png.clone()),
        _ => Err(ErrorKind::NotFound.into()),
    });
    assert_pixels(&Host::new(8, 8).show(&loader.scene("levels/one.toml").unwrap()), "from memory", marked);
    assert!(loader.image("assets/ana.png").is_err(), "the disk is not read");
}
