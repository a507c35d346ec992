use pixloom::glam::DVec2;
use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Loader, Mask, Scene, Sprite, Viewport};

use crate::support::{assert_alike, assert_pixels, draw, noise, pixel_at, typed};

const BLACK: [u8; 4] = [0, 0, 0, 255];

fn scene(text: &str) -> Scene {
    typed(&format!("canvas.size = [32, 24]\n{text}"), &noise(8, 8))
}

#[test]
fn every_kind_of_item_shows_only_inside_or_only_outside() {
    let items = [
        "sprite = [{ image = 'art.png', size = [32, 24], MASK }]",
        "text = [{ text = \"MMMMM\\nMMMMM\", MASK }]",
        "emitter = [{ burst = 300, rate = 0, size = [3, 3], position = [16, 12], area = [32, 24], MASK }]",
        "tilemap = [{ image = 'art.png', rows = \"aaaa\\naaaa\\naaaa\", legend = { a = 0 }, MASK }]",
        "sprite = [{ image = 'art.png', size = [32, 24] }]\nlayer = [{ name = 'default', MASK }]",
    ];
    let hole =
        "shape = [{ name = 'hole', kind = 'ellipse', size = [15, 11], position = [6, 3], fill = '#fff', SHOWN }]";
    for settings in ["", "camera = { projection = 'perspective', pitch = 50 }", "camera.zoom = 2"] {
        let shown = draw(&scene(&format!("{settings}\n{}", hole.replace("SHOWN", "opacity = 1"))), 32, 24);
        for (item, invert) in items.into_iter().flat_map(|item| [(item, false), (item, true)]) {
            let [whole, masked] =
                ["visible = true", &format!("mask = {{ by = 'hole', invert = {invert} }}")].map(|key| {
                    let hole = hole.replace("SHOWN", "visible = false, opacity = 0.1");
                    draw(&scene(&format!("{settings}\n{hole}\n{}", item.replace("MASK", key))), 32, 24)
                });
            assert!(whole != masked);
            assert_pixels(&masked, 1, &format!("{item} {invert} {settings}"), |x, y| {
                if (pixel_at(&shown, x, y)?[0] > 127) != invert { pixel_at(&whole, x, y) } else { Some(BLACK) }
            });
        }
    }
}

#[test]
fn half_opaque_pixels_count_whatever_a_parent_does() {
    let art = RgbaImage::from_fn(4, 1, |x, _| Rgba([9, 9, 9, [0, 127, 128, 255][x as usize]]));
    let text = "canvas.size = [4, 1]\nsprite = [
        { size = [4, 1], mask = 'hole' }, { name = 'hole', image = 'art.png', parent = 'root' },
        { name = 'root', opacity = 0.2, visible = false }]";
    let picture = draw(&typed(text, &art), 4, 1);
    assert_eq!(picture.pixels().map(|pixel| pixel[0]).collect::<Vec<_>>(), [0, 0, 255, 255]);
}

#[test]
fn masks_nest_and_picking_follows() {
    let text = "layer = [{ name = 'default', mask = 'top' }]
        sprite = [
            { name = 'seen', size = [32, 24], mask = { by = 'a', invert = true } },
            { name = 'a', size = [20, 24], visible = false, mask = 'b' },
            { name = 'b', size = [20, 24], position = [4, 0], visible = false, mask = { by = 'c', invert = true } },
            { name = 'c', size = [3, 24], position = [10, 0], visible = false },
            { name = 'top', size = [32, 9], visible = false },
        ]";
    let scene = scene(text);
    let (picture, frame) = (draw(&scene, 64, 48), scene.plan(Viewport::new(64, 48)));
    assert_pixels(&picture, 0, "nested", |x, y| {
        let shows = y < 18 && !matches!(x / 2, 4..10 | 13..20);
        assert_eq!(frame.pick(DVec2::new(x.into(), y.into()) + 0.5).sprite.is_some(), shows, "{x}, {y}");
        Some(if shows { [255; 4] } else { BLACK })
    });
}

#[test]
fn a_screen_layer_is_masked_by_each_views_own_world() {
    let text = "camera = { follow = ['a', 'b'], zoom = 2 }\nsplit.line.width = 0
        layer = [{ name = 'hud', kind = 'screen', mask = { by = 'a', invert = true } }]
        sprite = [
            { name = 'a', size = [4, 4], pivot = 'center', color = '#f00' }, { name = 'b', position = [900, 0] },
            { fill = 'all', color = '#00f', layer = 'hud' },
        ]";
    let bare = draw(&scene(&text.replace("color = '#00f'", "visible = false, color = '#00f'")), 96, 72);
    assert_eq!(bare.pixels().filter(|pixel| pixel[0] == 255).count(), 24 * 24);
    assert_pixels(&draw(&scene(text), 96, 72), 0, "split", |x, y| {
        pixel_at(&bare, x, y).map(|pixel| if pixel == BLACK { [0, 0, 255, 255] } else { pixel })
    });
}

#[test]
fn a_ring_or_an_unknown_name_is_a_mistake() {
    for (text, words) in [
        ("sprite = [{ name = 'a', mask = 'a' }]", "ring of masks"),
        (
            "sprite = [{ name = 'a', mask = 'b' }]\nshape = [{ name = 'b', kind = 'rect', size = [1, 1], mask = 'a' }]",
            "ring of masks",
        ),
        ("sprite = [{ name = 'hole' }]\ntext = [{ text = 'a', mask = 'hoel' }]", "no sprite or shape is named `hoel`"),
        (
            "sprite = [{ name = 'a' }, { mask = 'a' }]\nshape = [{ name = 'a', kind = 'rect', size = [1, 1] }]",
            "both a sprite and a shape",
        ),
        ("sprite = [{ mask = { invert = true } }]", "`by`"),
    ] {
        let error = Loader::new().reader(move |_| Ok(text.into())).scene("scene.toml").unwrap_err().to_string();
        assert!(error.contains(words) && error.contains("scene.toml:"), "{error}");
    }
}

#[test]
fn a_ring_made_in_code_or_a_removed_mask_draws_and_warns() {
    let mut scene =
        scene("sprite = [{ name = 'a', image = 'art.png' }, { name = 'b', size = [4, 4], visible = false }]");
    let (whole, [a, b]) = (draw(&scene, 32, 24), ["a", "b"].map(|name| scene.find::<Sprite>(name).unwrap()));
    (scene[a].mask, scene[b].mask) = (Some(Mask::by(b).into()), Some(Mask::by(a).into()));
    assert!(draw(&scene, 32, 24) != whole);
    assert!(scene.warnings().iter().any(|warning| warning.to_string().contains("ring")));
    scene.remove(b);
    assert_alike(&draw(&scene, 32, 24), &whole, 0, "removed");
    assert!(scene.warnings().iter().any(|warning| warning.to_string().contains("`mask` was removed")));
}

#[test]
fn a_solid_masks_by_the_pixels_that_it_has() {
    let forms = [
        "image = 'art.png', footprint = [8, 4]",
        "image = 'art.png', pose = 'floor'",
        "image = 'art.png', pose = 'wall', direction = 70",
        "image = 'stack', rotation = 20",
    ];
    let cameras = ["", "projection = 'isometric'", "projection = 'perspective', pitch = 50"];
    for (form, camera) in forms.into_iter().flat_map(|form| cameras.map(|camera| (form, camera))) {
        let with = |keys: &str, others: &str| {
            scene(&format!(
                "camera = {{ {camera} }}\nlayer = [{{ name = 'default', kind = 'upright' }}, {{ name = 'hud', kind = 'screen' }}]
                image.stack = {{ file = 'art.png', frame_size = [8, 4], stack = 'bottom-first' }}
                sprite = [{{ name = 'a', position = [15, 14], {form}, {keys} }}, {others}]"
            ))
        };
        let shown = draw(&with("flash = '#fff'", ""), 32, 24);
        assert!(shown.pixels().filter(|pixel| pixel[0] == 255).count() > 16);
        let masked = with("visible = false", "{ size = [32, 24], layer = 'hud', mask = 'a' }");
        let frame = masked.plan(Viewport::new(32, 24));
        assert_pixels(&draw(&masked, 32, 24), 0, &format!("{form} {camera}"), |x, y| {
            let is_picked = frame.pick(DVec2::new(x.into(), y.into()) + 0.5).sprite.is_some();
            assert_eq!(is_picked, pixel_at(&shown, x, y) != Some(BLACK), "{form} {camera} at {x}, {y}");
            pixel_at(&shown, x, y)
        });
    }
}

#[test]
fn with_native_the_edge_of_a_turned_mask_is_as_fine_as_the_mask() {
    let picture = |sprites: &str| {
        let text = format!("canvas.native = true\ncanvas.filter = 'nearest'\nsprite = [{sprites}]");
        draw(&scene(&text), 128, 96)
    };
    let turned = "name = 'a', size = [12, 9], position = [14, 4], rotation = 30";
    let masked = picture(&format!("{{ {turned}, visible = false }}, {{ size = [32, 24], mask = 'a' }}"));
    assert_alike(&masked, &picture(&format!("{{ {turned} }}")), 0, "native");
}

#[test]
fn a_mask_takes_its_layers_shader() {
    let text = "canvas.size = [4, 1]\nshader.half.file = 'half.wgsl'\nlayer = [{ name = 'holes', shader = 'half' }]
        sprite = [{ size = [4, 1], mask = 'hole' }, { name = 'hole', layer = 'holes', size = [4, 1], visible = false }]";
    let shader = b"fn shade(pixel: Pixel) -> vec4f { return pixel.color * f32(pixel.at.x < 2.0); }";
    let picture = draw(&crate::shader_files::clean(text, &[("half.wgsl", shader)]), 4, 1);
    assert_eq!(picture.pixels().map(|pixel| pixel[0]).collect::<Vec<_>>(), [255, 255, 0, 0]);
}
