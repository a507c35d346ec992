//! A camera by the manual's formulas, to compare pictures with.

use pixloom::glam::{DVec2, DVec3, dvec2};

/// For a canvas of 96 x 72 at a scale of 1.
#[derive(Clone, Copy, Debug)]
pub struct Eye {
    pub position: DVec3,
    pub yaw: f64,
    pub pitch: f64,
    pub scale: f64,
    pub height_axis: DVec2,
    pub perspective: bool,
}

impl Eye {
    pub const FOCUS: DVec2 = dvec2(48.0, 36.0);
    pub const NORTH: Self = Self {
        position: DVec3::ZERO,
        yaw: 0.0,
        pitch: 90.0,
        scale: 1.0,
        height_axis: DVec2::NEG_Y,
        perspective: false,
    };
    pub const ISOMETRIC: Self = Self { yaw: -45.0, pitch: 30.0, scale: std::f64::consts::SQRT_2, ..Self::NORTH };

    /// An orthographic one near the origin.
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        Self {
            position: dvec2(6.0 * rng.f64(), -6.0 * rng.f64()).extend(0.0),
            yaw: 720.0 * rng.f64() - 360.0,
            pitch: 20.0 + 70.0 * rng.f64(),
            scale: 0.8 + 0.7 * rng.f64(),
            ..Self::NORTH
        }
    }

    /// The keys of a scene file.
    pub fn keys(&self) -> String {
        let Self { position, yaw, pitch, scale, height_axis, perspective } = self;
        let projection = if *perspective { "perspective" } else { "orthographic" };
        format!(
            "canvas.size = [96, 72]
            camera = {{ position = {position}, yaw = {yaw}, pitch = {pitch}, ground_scale = {scale}, height_axis = {height_axis}, projection = '{projection}' }}\n"
        )
    }

    /// The steps along the ground for one unit of `right` and one of `near`.
    pub fn ground_axes(&self) -> [DVec2; 2] {
        let right = DVec2::from_angle(self.yaw.to_radians());
        [right / self.scale, right.perp() / self.scale]
    }

    pub fn near(&self, point: DVec3) -> f64 {
        self.ground_axes()[1].dot(point.truncate()) * self.scale * self.scale
    }

    pub fn uv(&self, offset: DVec3) -> DVec2 {
        let right = self.ground_axes()[0].dot(offset.truncate()) * self.scale * self.scale;
        dvec2(right, self.near(offset) * self.pitch.to_radians().sin()) + offset.z * self.height_axis
    }

    pub fn snapped(&self, point: DVec3) -> DVec2 {
        (self.uv(point) + 0.5 + 1e-7).floor()
    }

    fn focal() -> f64 {
        Self::FOCUS.y / 30_f64.to_radians().tan()
    }

    /// The pixel corner that shows a pivot, and the scale of art there.
    pub fn shown(&self, point: DVec3) -> (DVec2, f64) {
        if !self.perspective {
            return (Self::FOCUS + self.snapped(point) - self.snapped(self.position), 1.0);
        }
        let offset = point - self.position;
        let scale = Self::focal() / (Self::focal() - self.near(offset) * self.pitch.to_radians().cos());
        (Self::FOCUS + (self.uv(offset) * scale + 0.5).floor(), scale)
    }

    /// A point of the world under a point of the picture, and a step from it towards the eye.
    pub fn ray(&self, pixel: DVec2) -> (DVec3, DVec3) {
        let (sin, cos) = self.pitch.to_radians().sin_cos();
        let at = |near: f64| {
            let uv = match self.perspective {
                true => (pixel - Self::FOCUS) * (1.0 - near * cos / Self::focal()),
                false => pixel - Self::FOCUS + self.snapped(self.position) - self.uv(self.position),
            };
            let z = (uv.y - near * sin) / self.height_axis.y;
            let [right, forward] = self.ground_axes();
            self.position + (right * (uv.x - z * self.height_axis.x) + forward * near).extend(z)
        };
        (at(0.0), at(1.0) - at(0.0))
    }

    pub fn ground(&self, pixel: DVec2) -> DVec2 {
        let (start, step) = self.ray(pixel);
        (start - step * (start.z / step.z)).truncate()
    }
}

/// What `at` gives at a pixel's centre, unless a point within `slack` of that gives something else.
pub fn certain<T: PartialEq>(x: i32, y: i32, slack: f64, at: impl Fn(DVec2) -> T) -> Option<T> {
    let centre = dvec2(x.into(), y.into()) + 0.5;
    let value = at(centre);
    let around = [dvec2(1.0, 0.4), dvec2(-1.0, -0.4), dvec2(0.4, -1.0), dvec2(-0.4, 1.0)];
    around.iter().all(|step| at(centre + step * slack) == value).then_some(value)
}
