//! The fits and filters, against their formulas worked out on the CPU.

use pixloom::glam::{DVec2, IVec2, dvec2};
use pixloom::image::RgbaImage;
use pixloom::{Scene, Viewport};

use crate::support::{assert_alike, assert_pixels, draw, level, light, noise, pixel_at, typed};

const FITS: [&str; 5] = ["expand", "letterbox", "integer", "integer-expand", "integer-crop"];
const FILTERS: [&str; 3] = ["sharp", "smooth", "nearest"];
const DESIGN: DVec2 = dvec2(25.0, 16.0);

/// Noise without end, seen through one fit and filter.
#[derive(Clone, Copy, Debug)]
struct Upscale {
    fit: &'static str,
    filter: &'static str,
    output: (u32, u32),
    zoom: f64,
    max_size: DVec2,
}

impl Upscale {
    const PLAIN: Self =
        Self { fit: "expand", filter: "sharp", output: (61, 43), zoom: 1.0, max_size: dvec2(101.0, 64.0) };

    fn scene(self, art: &RgbaImage) -> Scene {
        let Self { fit, filter, zoom, max_size, .. } = self;
        let corner = -20 * art.width() as i32;
        let text = format!(
            "canvas = {{ size = {DESIGN}, fit = '{fit}', filter = '{filter}', max_size = {max_size}, border = '#f0f' }}
            camera.zoom = {zoom}
            sprite = [{{ image = 'art.png', position = [{corner}, {corner}], size = [2000, 2000] }}]"
        );
        typed(&text, art)
    }

    fn scale_and_origin(self) -> (f64, DVec2) {
        let output = dvec2(self.output.0.into(), self.output.1.into());
        let scale = match self.fit {
            "expand" | "letterbox" => (output / DESIGN).min_element(),
            "integer" | "integer-expand" => (output / DESIGN).min_element().floor().max(1.0),
            _ => (output / DESIGN).max_element().ceil(),
        };
        (scale, ((output - scale * DESIGN) / 2.0 + 1e-9).floor())
    }

    /// Along one axis: the art pixels that an output pixel mixes, and their weights. Border has none,
    /// and `None` is a pixel whose centre is on the picture's edge.
    fn taps(self, axis: usize, pixel: u32) -> Option<Vec<(i32, f64)>> {
        let (k, origin) = self.scale_and_origin();
        let (origin, design) = (origin[axis], DESIGN[axis]);
        let size = if self.fit.contains("expand") { self.max_size[axis] } else { design };
        let start = (origin + k * (design - size) / 2.0).max(0.0);
        let end = (origin + k * (design + size) / 2.0).min([self.output.0, self.output.1][axis].into());
        let (focus, scale) = ((design / 2.0).floor(), (k * self.zoom).max(k.min(0.25)));
        let art = |output: f64| focus + (output - origin - k * focus) / scale;

        let centre = f64::from(pixel) + 0.5;
        if (centre - start).abs().min((centre - end).abs()) < 1e-6 {
            return None;
        } else if centre < start || centre > end {
            return Some(Vec::new());
        }
        let (centre, width) = match self.filter {
            "sharp" => (art(centre), 1.0 / scale),
            "smooth" => (art(centre), 1.0),
            _ => ((art(centre) + 1e-9).floor() + 0.5, 1.0),
        };
        let (low, high) = (centre - width / 2.0, centre + width / 2.0);
        let shown = |texel: i32| texel.clamp((art(start) + 1e-6).floor() as i32, (art(end) - 1e-6).floor() as i32);
        let share = |texel: i32| (high.min(f64::from(texel + 1)) - low.max(f64::from(texel))) / width;
        Some((low.floor() as i32..high.ceil() as i32).map(|texel| (shown(texel), share(texel))).collect())
    }

    fn check(self) {
        let (art, (width, height)) = (noise(19, 19), self.output);
        let scene = self.scene(&art);
        let (frame, (scale, origin)) = (scene.plan(Viewport::new(width, height)), self.scale_and_origin());
        assert!((frame.scale() - scale).abs() < 1e-12 && frame.origin() == origin, "{self:?}");

        let lights: Vec<f64> = art.iter().map(|level| light(*level)).collect();
        let columns: Vec<_> = (0..width).map(|x| self.taps(0, x)).collect();
        let rows: Vec<_> = (0..height).map(|y| self.taps(1, y)).collect();
        assert_pixels(&draw(&scene, width, height), 1, &format!("{self:?}"), |x, y| {
            let (across, down) = (columns[x as usize].as_ref()?, rows[y as usize].as_ref()?);
            if across.is_empty() || down.is_empty() {
                return Some([255, 0, 255, 255]);
            }
            let mut sum = [0.0; 3];
            for (y, high) in down {
                for (x, wide) in across {
                    let at = 4 * (19 * y.rem_euclid(19) + x.rem_euclid(19)) as usize;
                    (0..3).for_each(|channel| sum[channel] += wide * high * lights[at + channel]);
                }
            }
            Some([level(sum[0]), level(sum[1]), level(sum[2]), 255])
        });
    }
}

#[test]
fn every_fit_and_filter_equals_its_formula() {
    for (fit, filter) in FITS.into_iter().flat_map(|fit| FILTERS.map(|filter| (fit, filter))) {
        for output in [(61, 43), (38, 71), (77, 24), (50, 32), (58, 37)] {
            Upscale { fit, filter, output, ..Upscale::PLAIN }.check();
        }
    }
}

#[test]
fn an_output_smaller_than_the_canvas_equals_the_formula() {
    for (fit, filter) in FITS.into_iter().flat_map(|fit| FILTERS.map(|filter| (fit, filter))) {
        for output in [(21, 15), (11, 13), (9, 4)] {
            Upscale { fit, filter, output, ..Upscale::PLAIN }.check();
        }
    }
}

#[test]
fn zoom_scales_the_world_about_the_focus() {
    for (fit, filter) in ["expand", "letterbox"].into_iter().flat_map(|fit| FILTERS.map(|filter| (fit, filter))) {
        for zoom in [0.01, 0.3, 1.5, 7.3] {
            Upscale { fit, filter, zoom, output: (41, 33), ..Upscale::PLAIN }.check();
        }
    }
}

#[test]
fn beyond_the_largest_size_is_border() {
    for (fit, output) in [("expand", (90, 27)), ("expand", (33, 80)), ("integer-expand", (73, 47))] {
        Upscale { fit, output, max_size: dvec2(29.0, 20.0), ..Upscale::PLAIN }.check();
    }
}

#[test]
fn layout_depends_on_the_physical_size_alone() {
    let scene = Upscale::PLAIN.scene(&noise(19, 19));
    let home = scene.plan(Viewport::new(61, 43));
    let away = scene.plan(Viewport::new(61, 43).at(IVec2::new(-7, 300)));
    assert_eq!((away.scale(), away.origin()), (home.scale(), home.origin() + dvec2(-7.0, 300.0)));
    assert_eq!(away.pick(dvec2(3.0, 320.0)), home.pick(dvec2(10.0, 20.0)));
}

#[test]
fn at_one_and_a_half_every_stripe_is_as_bright_and_its_edge_is_188() {
    let stripes = RgbaImage::from_fn(8, 2, |x, _| if x % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] }.into());
    for settings in ["", ", blending = 'linear'", ", native = true", ", native = true, snap = false"] {
        let scene =
            typed(&format!("canvas = {{ size = [8, 2]{settings} }}\nsprite = [{{ image = 'art.png' }}]"), &stripes);
        assert_pixels(&draw(&scene, 12, 3), 1, settings, |x, _| Some(grey([255, 188, 0][x as usize % 3])));
    }
}

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

#[test]
fn the_edge_of_one_plane_over_another_mixes_in_light() {
    let half = |a: u8, b: u8| level((light(a) + light(b)) / 2.0);
    for (blending, behind, front, inside) in [
        ("srgb", 0, "#ffffff", 255),
        ("srgb", 255, "#000000", 0),
        ("srgb", 0, "#ffffff80", 128),
        ("srgb", 200, "#00000080", 100),
        ("linear", 0, "#ffffff80", 188),
    ] {
        let text = format!(
            "canvas = {{ size = [8, 2], blending = '{blending}' }}
            camera.zoom = 2
            layer = [{{ name = 'hud', kind = 'screen' }}]
            sprite = [
                {{ size = [8, 2], color = '#{behind:02x}{behind:02x}{behind:02x}' }},
                {{ size = [3, 2], color = '{front}', layer = 'hud' }},
            ]"
        );
        assert_pixels(&draw(&typed(&text, &noise(1, 1)), 12, 3), 1, &text, |x, _| {
            Some(grey([inside, half(inside, behind), behind][(x - 3).clamp(0, 2) as usize]))
        });
    }
}

#[test]
fn a_translucent_picture_has_straight_alpha() {
    let text = "canvas = { size = [8, 2], background = '#00000000' }\nsprite = [{ size = [3, 2], color = '#c86432' }]";
    assert_pixels(&draw(&typed(text, &noise(1, 1)), 12, 3), 1, text, |x, _| {
        Some([[200, 100, 50, 255], [200, 100, 50, 128], [0; 4]][(x - 3).clamp(0, 2) as usize])
    });
}

#[test]
fn native_changes_nothing_for_art_that_is_not_turned() {
    let text = "canvas.size = [25, 16]
        canvas.background = '#345'
        image.art.file = 'art.png'
        layer = [{ name = 'things', kind = 'upright' }, { name = 'hud', kind = 'screen' }]
        tilemap = [{ image = 'art', rows = 'aa a', position = [1.4, 0.6], legend = { a = 0 } }]
        sprite = [
            { image = 'art', position = [7.5, 6.2], flip_x = true, opacity = 0.5 },
            { image = 'art', position = [14, 14], layer = 'things', scale = 2 },
            { image = 'art', position = [18, 9], layer = 'hud' },
        ]";
    for (filter, zoom) in FILTERS.into_iter().flat_map(|filter| [(filter, 1.0), (filter, 1.5)]) {
        let mut scene = typed(&format!("{text}\ncanvas.filter = '{filter}'\ncamera.zoom = {zoom}"), &noise(5, 4));
        let chunky = draw(&scene, 61, 43);
        scene.canvas.native = true;
        assert_alike(&draw(&scene, 61, 43), &chunky, 1, &format!("{filter} at {zoom}"));
    }
}

#[test]
fn turned_art_is_chunky_on_the_canvas_and_free_when_native() {
    let art = noise(7, 5);
    let text = "canvas = { size = [16, 16], filter = 'nearest' }
        sprite = [{ image = 'art.png', position = [8.2, 7.7], pivot = [3, 2], rotation = 30 }]";
    let under = |point: DVec2, pivot: DVec2| {
        let local = DVec2::from_angle(-30_f64.to_radians()).rotate(point - pivot) + dvec2(3.0, 2.0);
        let texel = local.floor().as_ivec2();
        let is_clear = (local - local.round()).abs().min_element() > 0.01;
        is_clear.then(|| pixel_at(&art, texel.x, texel.y).unwrap_or(grey(0)))
    };
    let centre = |x: i32, y: i32| IVec2::new(x, y).as_dvec2() + 0.5;
    let mut scene = typed(text, &art);
    assert_pixels(&draw(&scene, 80, 80), 0, "chunky", |x, y| under(centre(x / 5, y / 5), dvec2(8.0, 8.0)));
    scene.canvas.native = true;
    assert_pixels(&draw(&scene, 80, 80), 0, "native", |x, y| under(centre(x, y) / 5.0, dvec2(8.0, 8.0)));
    scene.canvas.snap = false;
    assert_pixels(&draw(&scene, 80, 80), 0, "unsnapped", |x, y| under(centre(x, y) / 5.0, dvec2(8.2, 7.7)));
}

#[test]
fn without_snapping_sprites_and_the_camera_move_by_parts_of_a_pixel() {
    let text = "canvas = { size = [8, 2], native = true, snap = false }
        camera.position = [3.75, 1]
        sprite = [{ size = [2, 9], position = [1.125, -3], color = '#fff' }]";
    // The sprite covers 1.375 to 3.375 design pixels, which is 5.5 to 13.5 output pixels.
    assert_pixels(&draw(&typed(text, &noise(1, 1)), 32, 8), 1, text, |x, _| {
        Some(grey(match x {
            5 | 13 => 188,
            6..13 => 255,
            _ => 0,
        }))
    });
}
