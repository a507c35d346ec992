//! How families, shapes, particles and the smaller keys are drawn.

use pixloom::glam::dvec2;
use pixloom::{PlanOptions, Scene, Sprite, Viewport};

use crate::support::{assert_alike, assert_pixels, draw, draw_frame, noise, pixel_at, typed};

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

fn scene(text: &str) -> Scene {
    typed(&format!("canvas.size = [32, 32]\n{text}"), &noise(6, 4))
}

#[test]
fn a_child_is_drawn_as_a_sprite_with_its_parents_transform_would_be() {
    for (parent, alone) in [
        ("flip_x = true", "position = [11, 19], scale = [-1, 1]"),
        ("rotation = 90", "position = [13, 21], rotation = 90"),
        ("scale = 2, opacity = 0.5", "position = [26, 22], scale = 2, opacity = 0.5"),
        ("visible = false", "visible = false"),
    ] {
        let family = format!(
            "sprite = [{{ name = 'a', position = [16, 16], {parent} }}, {{ parent = 'a', image = 'art.png', position = [5, 3] }}]"
        );
        let alone = format!("sprite = [{{ image = 'art.png', {alone} }}]");
        assert_alike(&draw(&scene(&family), 32, 32), &draw(&scene(&alone), 32, 32), 0, parent);
    }
}

#[test]
fn order_and_families_settle_what_is_in_front() {
    let block = |color: &str, more: &str| format!("{{ size = [8, 8], color = '{color}', pivot = 'center', {more} }}");
    let upright = "layer = [{ name = 'default', kind = 'upright' }]\n";
    let (red, green) = (|more: &str| block("#f00", more), |more: &str| block("#0f0", more));
    for (text, expected) in [
        (format!("sprite = [{}, {}]", red("order = 1"), green("")), RED),
        (
            format!("sprite = [{}]\nshape = [{{ kind = 'rect', size = [4, 4], fill = '#0f0', order = -1 }}]", red("")),
            RED,
        ),
        // Order settles only equal depths.
        (format!("{upright}sprite = [{}, {}]", red("order = 9"), green("position = [0, 1]")), GREEN),
        // A child is drawn beside its root, wherever it is in the file or on the ground.
        (format!("sprite = [{{ name = 'a' }}, {}, {}]", red(""), green("parent = 'a'")), RED),
        (
            format!(
                "{upright}sprite = [{{ name = 'a', position = [0, -1] }}, {}, {}]",
                red(""),
                green("parent = 'a', position = [0, 3]")
            ),
            RED,
        ),
        (format!("sprite = [{}, {}]", red("name = 'a'"), green("parent = 'a', order = -1")), RED),
        (
            format!(
                "sprite = [{}, {}]\nshape = [{{ kind = 'rect', size = [4, 4], fill = '#f00', parent = 'a' }}]",
                red("name = 'a'"),
                green("")
            ),
            GREEN,
        ),
    ] {
        assert_eq!(draw(&scene(&text), 32, 32)[(1, 1)].0, expected, "{text}");
    }
}

#[test]
fn a_screen_layer_is_cropped_and_a_fade_covers_any_window() {
    let text = "layer = [{ name = 'list', kind = 'screen', crop = [4, 6, 10, 3] }]
        sprite = [{ name = 'fade', layer = 'list', fill = 'all', color = '#f00' }]";
    let mut scene = scene(text);
    let is_inside = |x, y| (8..28).contains(&x) && (12..18).contains(&y);
    assert_pixels(&draw(&scene, 100, 64), 0, "cropped", |x, y| Some(if is_inside(x, y) { RED } else { BLACK }));
    let frame = scene.plan(Viewport::new(100, 64));
    assert_eq!([dvec2(9.0, 13.0), dvec2(9.0, 19.0)].map(|point| frame.pick(point).sprite), [scene.find("fade"), None]);
    scene.iter_mut::<pixloom::Layer>().for_each(|(_, layer)| layer.crop = None);
    assert_pixels(&draw(&scene, 101, 47), 0, "whole", |_, _| Some(RED));
}

#[test]
fn particles_are_drawn_as_centred_sprites_are() {
    for (art, more) in [
        ("size = [3, 2]", ""),
        ("size = [70, 2]", ""),
        ("image = 'art.png'", ""),
        ("image = 'art.png'", "camera.pitch = 30\n[lighting]"),
    ] {
        let emitter = format!(
            "emitter = [{{ {art}, position = [10, 20], rate = 2, life = 1.2, velocity = [8, -12], opacity = 0.5 }}]\n{more}"
        );
        let sprite = |x, y| format!("{{ {art}, position = [{x}, {y}], pivot = 'center', opacity = 0.5 }}");
        let sprites = format!("sprite = [{}, {}, {}]\n{more}", sprite(18, 8), sprite(14, 14), sprite(10, 20));
        let mut emitting = scene(&emitter);
        emitting.set_time(1.0);
        assert_alike(&draw(&emitting, 32, 32), &draw(&scene(&sprites), 32, 32), 0, &emitter);
    }
}

#[test]
fn a_paused_world_holds_while_the_screen_moves() {
    let text = "layer = [{ name = 'menu', kind = 'screen' }]
        sprite = [
            { name = 'world', size = [1, 1], path = { points = [[0, 0], [30, 0]], speed = 10 } },
            { name = 'cursor', layer = 'menu', size = [1, 1], color = '#f00', path = { points = [[0, 4], [30, 4]], speed = 10 } },
        ]";
    let mut scene = scene(text);
    scene.advance(0.5);
    scene.paused = true;
    scene.advance(1.0);
    let picture = draw(&scene, 32, 32);
    assert_eq!([picture[(5, 0)].0, picture[(15, 4)].0], [[255; 4], RED]);
}

#[test]
fn a_frame_can_be_some_layers_or_only_the_screen() {
    let text = "canvas.background = '#123'
        lighting.ambient = '#000'
        layer = [{ name = 'land' }, { name = 'birds' }, { name = 'hud', kind = 'screen' }]
        sprite = [
            { layer = 'land', size = [4, 4], color = '#0f0' },
            { layer = 'birds', size = [4, 4], color = '#00f' },
            { layer = 'hud', size = [2, 2], color = '#f00' },
        ]";
    let scene = scene(text);
    let with = |change: &dyn Fn(&mut PlanOptions)| {
        let mut options = PlanOptions::default();
        change(&mut options);
        let picture = draw_frame(&scene.plan_with(Viewport::new(32, 32), &options));
        [0, 3, 9].map(|at| pixel_at(&picture, at, at).unwrap())
    };
    assert_eq!(with(&|_| ()), [RED, BLACK, BLACK]);
    let land = Vec::from_iter(scene.find("land"));
    assert_eq!(
        with(&|options| (options.layers, options.effects) = (Some(land.clone()), false)),
        [GREEN, GREEN, [0x11, 0x22, 0x33, 255]]
    );
    assert_eq!(with(&|options| options.world_layers = false), [RED, [0; 4], [0; 4]]);
}

#[test]
fn a_screen_child_of_a_world_sprite_stays_on_it() {
    let text = "camera = { position = [100, 100], zoom = 2 }
        layer = [{ name = 'hud', kind = 'screen' }]
        sprite = [{ name = 'ana', position = [103, 98] }, { name = 'tag', parent = 'ana', layer = 'hud', position = [1, -3], size = [1, 1], color = '#f00' }]
        emitter = [{ parent = 'ana', layer = 'hud', position = [4, 5], color = '#0f0' }]";
    let scene = scene(text);
    let tag = scene.find::<Sprite>("tag").unwrap();
    assert_eq!(scene.plan(Viewport::new(32, 32)).locate(&scene, tag), Some(dvec2(23.0, 9.0)));
    assert_eq!([(23, 9), (26, 17)].map(|at| draw(&scene, 32, 32)[at].0), [RED, GREEN]);
}

#[test]
fn a_shader_and_a_colour_swap_see_the_colour_of_a_solid_a_shape_and_a_glyph() {
    let invert =
        pixloom::Shader::new("fn shade(pixel: Pixel) -> vec4f { return vec4f(1.0 - pixel.color.rgb, pixel.color.a); }")
            .unwrap();
    for (key, item) in [
        ("sprite", "size = [9, 9], color = '#f00'"),
        ("shape", "kind = 'ellipse', size = [9, 9], fill = '#f00'"),
        ("text", "text = 'H', color = '#f00'"),
        ("emitter", "size = [9, 9], color = '#f00'"),
    ] {
        let text = |more: &str| {
            format!(
                "recolor.team = {{ from = ['#fff', '#f00'], to = ['#00f', '#0f0'] }}\nlayer = [{{ name = 'default', {more} }}]\n{key} = [{{ {item} }}]"
            )
        };
        let (plain, mut shaded) = (draw(&scene(&text("")), 32, 32), scene(&text("")));
        let shader = shaded.add(invert.clone());
        shaded[shader].margin = 1;
        shaded
            .iter_mut::<pixloom::Layer>()
            .for_each(|(_, layer)| layer.material = Some(pixloom::Material::new(shader).into()));
        assert!(plain.pixels().any(|pixel| pixel.0 == RED), "{key}");
        for (changed, color) in [(shaded, [0, 255, 255, 255]), (scene(&text("recolor = 'team'")), GREEN)] {
            assert_pixels(&draw(&changed, 32, 32), 0, key, |x, y| {
                pixel_at(&plain, x, y).map(|was| if was == RED { color } else { BLACK })
            });
        }
    }
}

#[test]
fn order_holds_on_a_childs_own_layer_and_never_goes_under_tiles() {
    let child = "layer = [{ name = 'a' }, { name = 'b' }]
        sprite = [
            { name = 'root', layer = 'a' },
            { parent = 'root', layer = 'b', size = [4, 4], color = '#f00', order = 5 },
            { layer = 'b', size = [4, 4], color = '#0f0' },
        ]";
    let tiles = "tilemap = [{ image = 'art.png', rows = 'a', legend = { a = 0 } }]\nsprite = [{ size = [4, 4], color = '#f00', order = -1 }]";
    assert_eq!([child, tiles].map(|text| draw(&scene(text), 32, 32)[(1, 1)].0), [RED; 2]);
}
