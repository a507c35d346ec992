//! Small scenes whose every pixel can be computed on the CPU, from the manual's formulas.

use pixloom::glam::{DVec2, DVec3, UVec2};
use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Blend, Color, Frame, Image, Light, Lighting, Palette, Scene, Sprite, Viewport};

use crate::failure::Failure;

/// The side of each picture.
const SIDE: u32 = 64;

pub struct Check {
    pub name: &'static str,
    scene: Scene,
    /// The sRGB colour of an output pixel, from 0 to 1.
    expected: fn(UVec2) -> DVec3,
    /// The levels by which a channel may differ.
    tolerance: u8,
}

impl Check {
    pub fn frame(&self) -> Frame {
        self.scene.plan(Viewport::new(SIDE, SIDE))
    }

    /// Says how a picture is wrong, if it is.
    pub fn mismatch(&self, picture: &RgbaImage) -> Option<String> {
        let mut wrong = picture.enumerate_pixels().filter_map(|(x, y, &Rgba([r, g, b, _]))| {
            let expected = (self.expected)(UVec2::new(x, y)).to_array().map(|unit| (unit * 255.0).round() as u8);
            let differs = [r, g, b].iter().zip(expected).any(|(found, level)| found.abs_diff(level) > self.tolerance);
            differs.then(|| format!("({x}, {y}) is {:?} and should be {expected:?}", [r, g, b]))
        });
        let first = wrong.next()?;
        Some(format!("WRONG in {} pixels; {first}", 1 + wrong.count()))
    }
}

fn to_linear(srgb: DVec3) -> DVec3 {
    srgb.map(|it| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
}

fn to_srgb(linear: DVec3) -> DVec3 {
    linear.map(|it| if it <= 0.003_130_8 { it * 12.92 } else { 1.055 * it.powf(1.0 / 2.4) - 0.055 })
}

/// Opaque art that has all 256 levels in every 16 x 16 pixels, and in which neighbours differ.
fn art(at: UVec2) -> Rgba<u8> {
    let index = at.x % 16 + at.y % 16 * 16;
    Rgba([index as u8, (index * 101 + at.x / 16) as u8, (index * 37 + at.y / 16) as u8, 255])
}

fn art_color(at: UVec2) -> DVec3 {
    DVec3::from_array([0, 1, 2].map(|channel| f64::from(art(at)[channel]) / 255.0))
}

/// A canvas of this side, covered by the art once for each of `sprites`, which may change it.
fn showing(side: u32, sprites: &[fn(&mut Sprite)]) -> Scene {
    let mut scene = Scene::new();
    scene.canvas.size = UVec2::splat(side);
    let image = scene.add(Image::new(RgbaImage::from_fn(side, side, |x, y| art(UVec2::new(x, y)))));
    for change in sprites {
        let mut sprite = Sprite::new(image);
        change(&mut sprite);
        scene.add(sprite);
    }
    scene
}

/// The area average of 24 pixels of art stretched over 64, in linear light. Eight thirds is a whole number of thirds.
fn area_average(at: UVec2) -> DVec3 {
    let thirds = (0..9).map(|third| (3 * at + UVec2::new(third % 3, third / 3)) / 8);
    to_srgb(thirds.map(|texel| to_linear(art_color(texel))).sum::<DVec3>() / 9.0)
}

fn lamplight(at: UVec2) -> DVec3 {
    let falloff = 1.0 - ((at.as_dvec2() + 0.5).distance(DVec2::new(20.0, 30.0)) / 40.0).min(1.0).powi(2);
    to_srgb(to_linear(art_color(at)) * falloff * falloff)
}

pub fn all() -> Result<Vec<Check>, Failure> {
    const LAST: u32 = SIDE - 1;
    let plain: fn(&mut Sprite) = |_| ();
    let mut lit = showing(SIDE, &[plain]);
    lit.lighting.insert(Lighting::default()).ambient = Color::BLACK;
    let lamp = lit.add(Light::new(Color::WHITE, 40.0));
    lit[lamp].position = DVec3::new(20.0, 30.0, 0.0);
    let mut limited = showing(16, &[plain]);
    let colors =
        (0..256).map(|index| art(UVec2::new(index % 16, index / 16)).0).map(|[r, g, b, _]| Color::rgb(r, g, b));
    limited.palette = Some(Palette::new(colors).map_err(|error| Failure::Failed(error.to_string()))?);

    let check = |name, scene, tolerance, expected| Check { name, scene, expected, tolerance };
    Ok(vec![
        check("whole scale", showing(16, &[plain]), 0, |at| art_color(at / 4)),
        check("fractional scale", showing(24, &[plain]), 2, area_average),
        check("quarter turn", showing(SIDE, &[|it| (it.rotation, it.position.x) = (90.0, SIDE.into())]), 0, |at| {
            art_color(UVec2::new(at.y, LAST - at.x))
        }),
        check("translucency", showing(SIDE, &[plain, |it| (it.flip_x, it.opacity) = (true, 0.25)]), 1, |at| {
            art_color(at).lerp(art_color(at.with_x(LAST - at.x)), 0.25)
        }),
        check("blend mode", showing(SIDE, &[plain, |it| (it.flip_y, it.blend) = (true, Blend::Difference)]), 1, |at| {
            (art_color(at) - art_color(at.with_y(LAST - at.y))).abs()
        }),
        check("light", lit, 2, lamplight),
        check("palette", limited, 0, |at| art_color(at / 4)),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_pixel_is_counted_and_named() {
        let check = all().unwrap().remove(0);
        let mut picture = RgbaImage::from_fn(SIDE, SIDE, |x, y| art(UVec2::new(x, y) / 4));
        assert_eq!(check.mismatch(&picture), None);
        picture[(3, 2)][0] = 1;
        assert_eq!(check.mismatch(&picture).unwrap(), "WRONG in 1 pixels; (3, 2) is [1, 0, 0] and should be [0, 0, 0]");
    }
}
