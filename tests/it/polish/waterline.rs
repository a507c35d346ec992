use pixloom::image::RgbaImage;

use crate::support::{assert_pixels, draw, noise, pixel_at, typed};

/// A shore that reaches far above the picture, over water from y = 10 down.
fn shore(settings: &str, reflection: f64, scale: u32) -> RgbaImage {
    let text = format!(
        "canvas.size = [32, 24]\n{settings}
        layer = [
            {{ name = 'shore' }}, {{ name = 'trees', kind = 'upright' }},
            {{ name = 'water', reflection = {reflection}, waterline = 10, lit = false }}, {{ name = 'boat' }},
        ]
        sprite = [
            {{ image = 'art.png', size = [64, 70], position = [-16, -60], layer = 'shore' }},
            {{ size = [3, 14], position = [20, 10], color = '#0f0', layer = 'trees' }},
            {{ size = [64, 90], position = [-16, 10], color = '#00f', layer = 'water' }},
            {{ size = [2, 2], position = [1, 5], color = '#f00', layer = 'boat' }},
        ]"
    );
    draw(&typed(&text, &noise(7, 9)), 32 * scale, 24 * scale)
}

#[test]
fn water_mirrors_earlier_layers_even_those_out_of_sight() {
    let lamp = "light = [{ position = [16, -10, 0], radius = 14 }]";
    for settings in ["", lamp, "canvas.native = true", "shadow = {}"] {
        // This camera shows the rows from -14 to 10, and the next those from 14 to 38.
        let above = shore(&format!("{settings}\ncamera.position = [16, -2]"), 1.0, 2);
        let below = shore(&format!("{settings}\ncamera.position = [16, 26]"), 1.0, 2);
        // The boat is on a later layer.
        assert_pixels(&below, 1, settings, |x, y| pixel_at(&above, x, 39 - y).filter(|_| x > 6));
        assert_ne!(below[(3, 0)].0, [255, 0, 0, 255]);
    }
}

#[test]
fn it_mirrors_by_its_reflection_and_does_not_swim() {
    let (full, half) = (shore("", 1.0, 1), shore("", 0.5, 1));
    assert_pixels(&half, 1, "half", |x, y| {
        let [r, g, b, _] = pixel_at(&full, x, y).filter(|_| y >= 10)?;
        Some([r / 2, g / 2, b.midpoint(255), 255])
    });
    assert_pixels(&shore("camera.position = [19, 17]", 0.5, 1), 0, "moved", |x, y| pixel_at(&half, x + 3, y + 5));
    let smooth = shore("camera = { position = [16, 12.25], scroll = 'smooth' }", 0.5, 4);
    assert_pixels(&smooth, 0, "smooth", |x, y| pixel_at(&half, x / 4, (y + 1) / 4));
}

#[test]
fn under_a_yaw_it_mirrors_alike_anywhere_along_the_line() {
    let picture = |x: i32| {
        let text = format!(
            "canvas.size = [32, 24]\ncamera = {{ yaw = 4, position = [{x}, 10] }}
            layer = [{{ name = 'trees', kind = 'upright' }}, {{ name = 'water', reflection = 1, waterline = 10 }}]
            sprite = [
                {{ size = [4, 8], position = [{x}, 10], color = '#0f0', layer = 'trees' }},
                {{ size = [64, 30], position = [{x}, 10], pivot = 'top', color = '#00f', layer = 'water' }},
            ]"
        );
        draw(&typed(&text, &noise(1, 1)), 32, 24)
    };
    for x in [0, 1000, -70_000] {
        let picture = picture(x);
        let green = (0..24).filter(|y| picture[(16, *y)][1] == 255).count();
        assert!((15..=18).contains(&green), "{green} rows at x = {x}");
    }
}
