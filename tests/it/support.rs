//! What many tests share.

use std::sync::{LazyLock, Mutex, PoisonError};

use pixloom::image::RgbaImage;
use pixloom::{Frame, Headless, Scene, Viewport};

pub fn draw_frame(frame: &Frame) -> RgbaImage {
    static HEADLESS: LazyLock<Mutex<Headless>> = LazyLock::new(|| Mutex::new(Headless::new().unwrap()));
    HEADLESS.lock().unwrap_or_else(PoisonError::into_inner).render(frame).unwrap()
}

pub fn draw(scene: &Scene, width: u32, height: u32) -> RgbaImage {
    draw_frame(&scene.plan(Viewport::new(width, height)))
}

/// The scene in a scene file's text. Every image file that it names holds `art`.
pub fn typed(text: &str, art: &RgbaImage) -> Scene {
    let mut png = std::io::Cursor::new(Vec::new());
    art.write_to(&mut png, pixloom::image::ImageFormat::Png).unwrap();
    let (toml, png) = (text.as_bytes().to_vec(), png.into_inner());
    let read = move |path: &std::path::Path| Ok(if path.ends_with("scene.toml") { toml.clone() } else { png.clone() });
    pixloom::Loader::new().reader(read).scene("scene.toml").unwrap_or_else(|error| panic!("{error}"))
}

/// Opaque art in which a pixel out of place shows.
pub fn noise(width: u32, height: u32) -> RgbaImage {
    let mut rng = fastrand::Rng::with_seed(u64::from(width << 16 | height));
    RgbaImage::from_fn(width, height, |_, _| [rng.u8(..), rng.u8(..), rng.u8(..), 255].into())
}

/// A number between `-reach` and `reach`.
pub fn within(rng: &mut fastrand::Rng, reach: f64) -> f64 {
    (2.0 * rng.f64() - 1.0) * reach
}

/// An sRGB level as linear light.
pub fn light(level: u8) -> f64 {
    let srgb = f64::from(level) / 255.0;
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

/// Linear light as an sRGB level.
pub fn level(light: f64) -> u8 {
    let srgb = if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 };
    (srgb * 255.0).round() as u8
}

/// Checks each pixel for which `expected` has an answer, and that there is such a pixel.
#[track_caller]
pub fn assert_pixels(found: &RgbaImage, tolerance: u8, case: &str, expected: impl Fn(i32, i32) -> Option<[u8; 4]>) {
    let (mut checked, mut wrong) = (0, Vec::new());
    for (x, y, pixel) in found.enumerate_pixels() {
        let Some(expected) = expected(x as i32, y as i32) else { continue };
        checked += 1;
        if pixel.0 != expected && pixel.0.iter().zip(expected).any(|(a, b)| a.abs_diff(b) > tolerance) {
            wrong.push(format!("({x}, {y}) is {:?}, not {expected:?}", pixel.0));
        }
    }
    assert!(checked > 0, "no pixel was checked: {case}");
    assert!(
        wrong.is_empty(),
        "{} of {checked} pixels differ: {:#?}\n{case}",
        wrong.len(),
        &wrong[..wrong.len().min(4)]
    );
}

/// The pixel at a point, unless that is outside.
pub fn pixel_at(image: &RgbaImage, x: i32, y: i32) -> Option<[u8; 4]> {
    Some(image.get_pixel_checked(x.try_into().ok()?, y.try_into().ok()?)?.0)
}

#[track_caller]
pub fn assert_alike(found: &RgbaImage, expected: &RgbaImage, tolerance: u8, case: &str) {
    assert_eq!(found.dimensions(), expected.dimensions(), "{case}");
    assert_pixels(found, tolerance, case, |x, y| pixel_at(expected, x, y));
}
