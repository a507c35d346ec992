//! Finds where a quad's art is magnified. There a pixel lies over at most 2 x 2 texels, and its filter needs no loop.
//!
//! Only a software rasteriser takes this shortcut.

use glam::{DMat2, DMat3, DVec3};

use super::Surface;
use crate::frame::draw::{DrawList, Quad, Transform};
use crate::projection::Rect;

/// The shader takes derivatives between neighbouring pixels.
const DERIVATIVE_REACH: f64 = 1.0;
/// The number of times that the first row is estimated. Each looks only at the rows that are left, for a tighter bound.
const REFINEMENTS: usize = 4;

/// The row of the target from which on down the quad is magnified. It is infinite if that is nowhere.
pub(super) fn first_row(surface: &Surface, list: &DrawList, quad: &Quad, transform: &Transform) -> f64 {
    if list.perspective.is_some() {
        let (matrix, Rect { min, max }) = (surface.project(list, quad, transform).0, surface.rect);
        let above = |row: f64| Rect::new(min, max.with_y(row.clamp(min.y, max.y)));
        return (0..REFINEMENTS).fold(f64::INFINITY, |row, _| row.min(in_perspective(matrix, above(row))));
    }
    let gradients = (DMat2::from_diagonal(surface.scale) * transform.axes.as_dmat2()).inverse().transpose();
    let is_magnified = gradients.x_axis.length_squared().max(gradients.y_axis.length_squared()) <= 1.0;
    if is_magnified { 0.0 } else { f64::INFINITY }
}

/// At pixel `p`, a coordinate of the art is `a·p / w·p`, and its gradient `(a (w·p) - w (a·p)) / (w·p)²`. The length of
/// that numerator is convex, so it is largest at a corner. `w·p` is one over the depth, and grows down the picture.
fn in_perspective(pixel_from_point: DMat3, pixels: Rect) -> f64 {
    let DMat3 { x_axis: across, y_axis: down, z_axis: w } = pixel_from_point.inverse().transpose();
    let corners = pixels.corners().map(|corner| corner.extend(1.0));
    let numerator = |a: DVec3, p: DVec3| (a * w.dot(p) - w * a.dot(p)).truncate().length();
    let largest = corners.iter().flat_map(|p| [numerator(across, *p), numerator(down, *p)]).fold(0.0, f64::max);
    // Magnified where `w.y * row` is at least this.
    let needed = largest.sqrt() - w.z - (w.x * pixels.min.x).min(w.x * pixels.max.x);
    if (w.y * pixels.min.y).min(w.y * pixels.max.y) >= needed {
        0.0
    } else if w.y > 0.0 {
        (needed / w.y + DERIVATIVE_REACH).ceil()
    } else {
        f64::INFINITY
    }
}

#[cfg(test)]
mod tests {
    use glam::{DVec2, Vec3Swizzles};

    use super::*;

    #[test]
    fn from_that_row_on_no_pixel_is_wider_than_a_texel() {
        let (mut rng, pixels) = (fastrand::Rng::with_seed(1), Rect::new(DVec2::ZERO, DVec2::new(640.0, 360.0)));
        let mut partly_magnified = 0;
        for _ in 0..300 {
            let (scale, angle, tilt) = (0.5 + 8.0 * rng.f64(), 7.0 * rng.f64(), 0.02 * rng.f64());
            let recede = DMat3::from_cols(DVec3::X, DVec3::new(0.0, 1.0, -tilt / scale), DVec3::Z);
            let matrix = DMat3::from_translation(pixels.center())
                * recede
                * DMat3::from_scale_angle_translation(DVec2::splat(scale), angle, DVec2::ZERO);
            let point = |pixel: DVec2| Some(matrix.inverse() * pixel.extend(1.0)).map(|it| it.xy() / it.z).unwrap();
            let first = in_perspective(matrix, pixels);
            partly_magnified += usize::from((1.0..360.0).contains(&first));
            for y in (first as u32..360).step_by(40) {
                for pixel in [0.5, 320.5, 638.5].map(|x| DVec2::new(x, f64::from(y) + 0.5)) {
                    let [across, down] = [DVec2::X, DVec2::NEG_Y].map(|step| point(pixel + step) - point(pixel));
                    assert!((across * across + down * down).max_element() <= 1.0, "{matrix} at {pixel}");
                }
            }
        }
        assert!(partly_magnified > 100, "{partly_magnified}");
    }
}
