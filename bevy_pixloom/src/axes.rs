//! Converts between Bevy's axes and Pixloom's, and between their versions of glam.

use bevy::prelude::*;
use pixloom::glam::{self, DVec3};

/// A Bevy point or offset as Pixloom's, by the mapping of [the axes](crate#axes).
#[inline]
pub fn to_pixloom(point: Vec3) -> DVec3 {
    DVec3::new(point.x.into(), (-point.y).into(), point.z.into())
}

/// The reverse of [`to_pixloom`].
#[inline]
pub fn from_pixloom(point: DVec3) -> Vec3 {
    Vec3::new(point.x as f32, -point.y as f32, point.z as f32)
}

/// A transform in Pixloom's terms.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub(crate) position: DVec3,
    /// Degrees clockwise.
    pub(crate) rotation: f32,
    pub(crate) scale: glam::Vec3,
}

impl Pose {
    pub(crate) fn new(position: DVec3, rotation: f32, scale: glam::Vec2) -> Self {
        Self { position, rotation, scale: scale.extend(1.0) }
    }
}

impl From<&GlobalTransform> for Pose {
    #[inline]
    fn from(transform: &GlobalTransform) -> Self {
        let axes = transform.affine().matrix3;
        let (x, y) = (axes.x_axis.xy(), axes.y_axis.xy());
        let is_unturned = x.y == 0.0 && y.x == 0.0 && (x.x >= 0.0 || y.y >= 0.0);
        let (rotation, across, down) = if is_unturned {
            (0.0, x.x, y.y)
        } else {
            // A mirror goes to the x axis, as in Bevy's own decomposition.
            let sign = if x.perp_dot(y) < 0.0 { -1.0 } else { 1.0 };
            (whole(-(x * sign).to_angle().to_degrees()), whole(x.length() * sign), whole(y.length()))
        };
        Self { position: to_pixloom(transform.translation()), rotation, scale: glam::vec3(across, down, axes.z_axis.z) }
    }
}

impl From<Pose> for Transform {
    fn from(pose: Pose) -> Self {
        Self {
            translation: from_pixloom(pose.position),
            rotation: Quat::from_rotation_z(-pose.rotation.to_radians()),
            scale: pose.scale.to_array().into(),
        }
    }
}

/// Removes a quaternion's rounding error, with which a quarter turn or a whole scale would resample the art.
fn whole(number: f32) -> f32 {
    if (number - number.round()).abs() < 1e-5 * number.abs() { number.round() } else { number }
}
