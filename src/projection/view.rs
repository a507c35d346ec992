use glam::{DMat3, DMat4, DVec2, DVec4};

use super::axes::{exact, turn_matrix};

/// A view of the ground at `position`, from `distance` away to the south and `pitch` degrees above.
///
/// It is an ordinary look-at matrix but for its height column. That is `height_axis`, a direction
/// on screen with y down, so what stands up is neither squashed nor brought nearer.
///
/// ```
/// use pixloom::glam::{DVec2, DVec3};
///
/// let view = pixloom::projection::view(DVec2::ZERO, 30.0, 100.0, DVec2::NEG_Y);
/// // The top of a sprite 16 high is 16 above its foot, and as far from the eye.
/// assert_eq!(view.transform_point3(DVec3::Z * 16.0), DVec3::new(0.0, 16.0, -100.0));
/// ```
pub fn view(position: DVec2, pitch: f64, distance: f64, height_axis: DVec2) -> DMat4 {
    let (sin, cos) = pitch.to_radians().sin_cos();
    DMat4::from_cols(
        DVec4::X,
        DVec4::new(0.0, -exact(sin), cos, 0.0),
        DVec4::new(height_axis.x, -height_axis.y, 0.0, 0.0),
        DVec4::new(0.0, 0.0, -distance, 1.0),
    ) * DMat4::from_translation(-position.extend(0.0))
}

/// Turns the world under a camera at `position` that has turned `yaw` degrees clockwise from north, and
/// multiplies distances along the ground by `ground_scale`. Put it after a [`view`] of the same position.
///
/// ```
/// use pixloom::glam::{DVec2, DVec3};
/// use pixloom::projection::{turn, view};
///
/// let isometric = view(DVec2::ZERO, 30.0, 0.0, DVec2::NEG_Y) * turn(DVec2::ZERO, -45.0, 2_f64.sqrt());
/// // A step east goes exactly two pixels right for each pixel down.
/// assert_eq!(isometric.transform_point3(DVec3::X).truncate(), DVec2::new(1.0, -0.5));
/// ```
pub fn turn(position: DVec2, yaw: f64, ground_scale: f64) -> DMat4 {
    DMat4::from_translation(position.extend(0.0))
        * DMat4::from_mat3(DMat3::from_mat2(turn_matrix(yaw, ground_scale)))
        * DMat4::from_translation(-position.extend(0.0))
}

/// Lays the world on the ground: height becomes a step along `direction`. Put it after a view.
///
/// ```
/// use pixloom::glam::{DVec2, DVec3};
///
/// let shadow = pixloom::projection::shadow(DVec2::new(0.5, -0.25));
/// assert_eq!(shadow.transform_point3(DVec3::new(10.0, 10.0, 8.0)), DVec3::new(14.0, 8.0, 0.0));
/// ```
pub fn shadow(direction: DVec2) -> DMat4 {
    with_height(DVec4::new(direction.x, direction.y, 0.0, 0.0))
}

/// Mirrors the world in the ground: height becomes depth below it. Put it after a view.
///
/// ```
/// use pixloom::glam::DVec3;
///
/// let mirrored = pixloom::projection::mirror().transform_point3(DVec3::new(1.0, 2.0, 3.0));
/// assert_eq!(mirrored, DVec3::new(1.0, 2.0, -3.0));
/// ```
pub fn mirror() -> DMat4 {
    with_height(DVec4::NEG_Z)
}

fn with_height(z_axis: DVec4) -> DMat4 {
    DMat4::from_cols(DVec4::X, DVec4::Y, z_axis, DVec4::W)
}
