//! The settings of the camera, the split screen and the sun's shadow.

use glam::DVec2;

use super::color::Color;
use super::items::sprite::Sprite;
use super::noise::{hash, signed3};
use super::store::id::Id;
use crate::projection::{Insets, Projection, Rect, ScreenAxes, UiScale};

const SHAKES_PER_SECOND: f64 = 30.0;

/// What the world is seen through.
///
/// A number that is out of range is held to its range, and one that is not finite counts as its
/// default.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// The ground point shown at the focus. `None` is the design centre, so that world and design
    /// coordinates agree.
    pub position: Option<DVec2>,
    /// The z of `position`. A camera that follows aims at the floor under its target instead.
    pub height: f64,
    /// Added last and undamped: for look-ahead and shake.
    pub offset: DVec2,
    /// Multiplies the scale of world layers, about the focus.
    pub zoom: f64,
    /// Orthographic or perspective.
    pub projection: Projection,
    /// Degrees by which it has turned clockwise from looking north. At 90, east is up on screen.
    pub yaw: f64,
    /// Multiplies ground distances on screen, from 1/64 to 64. Height and upright art keep their size.
    pub ground_scale: f64,
    /// Degrees between the line of sight and the ground, 1 to 90.
    pub pitch: f64,
    /// The play area's vertical field of view in degrees, 1 to 179, for perspective.
    pub fov: f64,
    /// From the eye to the camera's position, for perspective. `None` shows art at the focus 1:1.
    pub distance: Option<f64>,
    /// Where one unit of height moves a point on screen.
    pub height_axis: DVec2,
    /// The room that UI panels take.
    pub inset: Inset,
    /// Up to four sprites to keep in view, in place of `position`. Several split the screen.
    pub follow: Vec<Id<Sprite>>,
    /// Half-life in seconds of the lag behind a followed sprite, across and down the screen.
    pub damping: DVec2,
    /// Size of the box on the ground in which a followed sprite moves without moving the camera. It turns with the yaw.
    pub dead_zone: DVec2,
    /// The ground that the play area stays inside.
    pub bounds: Option<Rect>,
    /// Whether the picture moves by art pixels or by output pixels.
    pub scroll: Scroll,
    /// The cell size of a grid from the origin. The camera aims at the centre of the cell that holds its target.
    pub room: Option<DVec2>,
    /// Areas of the ground, such as a map's [levels](crate::Map::levels). The one that holds a target acts as its
    /// `bounds`. Outside them all, `bounds` applies or, without that, the target's last room.
    pub rooms: Vec<Rect>,
    /// Seconds over which the camera glides when `follow`, `bounds` or a target's room changes.
    pub transition: f64,
    /// The most design pixels by which the world jumps about. The noise depends on the time alone.
    pub shake: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            position: None,
            height: 0.0,
            offset: DVec2::ZERO,
            zoom: 1.0,
            projection: Projection::default(),
            yaw: 0.0,
            ground_scale: 1.0,
            pitch: 90.0,
            fov: 60.0,
            distance: None,
            height_axis: DVec2::NEG_Y,
            inset: Inset::default(),
            follow: Vec::new(),
            damping: DVec2::ZERO,
            dead_zone: DVec2::ZERO,
            bounds: None,
            scroll: Scroll::default(),
            room: None,
            rooms: Vec::new(),
            transition: 0.0,
            shake: 0.0,
        }
    }
}

impl Camera {
    /// The 2:1 isometric view, which looks north-west. A step east is shown one pixel right and half a pixel down.
    pub fn isometric() -> Self {
        Self {
            projection: Projection::Isometric,
            yaw: -45.0,
            pitch: 30.0,
            ground_scale: std::f64::consts::SQRT_2,
            ..Self::default()
        }
    }

    /// The direction on the ground that is shown as `on_screen`, whatever the pitch. It has the same length, so
    /// it turns a stick or the arrow keys into a walk.
    ///
    /// ```
    /// use pixloom::{Camera, glam::DVec2};
    ///
    /// let mut camera = Camera::default();
    /// camera.yaw = 90.0;
    /// assert_eq!(camera.ground_direction(DVec2::NEG_Y), DVec2::X);
    /// ```
    pub fn ground_direction(&self, on_screen: DVec2) -> DVec2 {
        ScreenAxes::new(self.angles().0, 90.0, 1.0, DVec2::ZERO).unturned(on_screen)
    }

    /// How it shows the world's axes.
    pub(crate) fn axes(&self) -> ScreenAxes {
        let (yaw, pitch, ground_scale, height_axis) = self.angles();
        ScreenAxes::new(yaw, pitch, ground_scale, height_axis)
    }

    /// The same camera with no yaw and no ground scale, as a backdrop is seen.
    pub(crate) fn facing_north(&self) -> Self {
        Self { yaw: 0.0, ground_scale: 1.0, ..self.clone() }
    }

    /// The yaw, the pitch, the ground scale and the height axis, each in range.
    fn angles(&self) -> (f64, f64, f64, DVec2) {
        let number = |value: f64, default: f64| if value.is_finite() { value } else { default };
        (
            number(self.yaw, 0.0),
            number(self.pitch, 90.0).clamp(1.0, 90.0),
            number(self.ground_scale, 1.0).clamp(1.0 / 64.0, 64.0),
            if self.height_axis.is_finite() { self.height_axis } else { DVec2::NEG_Y },
        )
    }

    /// The whole art pixels by which `shake` moves it at a time, where an art pixel is `zoom` design pixels.
    pub(crate) fn shake_at(&self, time: f64, zoom: f64) -> DVec2 {
        let (noise, reach) =
            (signed3(hash(0, (time * SHAKES_PER_SECOND + 1e-6).floor() as i64 as u64)), self.shake / zoom);
        let exact = (noise.truncate() * reach).clamp_length_max(reach);
        if exact.round().length() <= reach { exact.round() } else { exact.trunc() }
    }

    /// A copy with every number in range, so that no NaN gets past this point.
    pub(crate) fn sanitized(&self) -> Self {
        let (default, (yaw, pitch, ground_scale, height_axis)) = (Self::default(), self.angles());
        let number = |value: f64, default: f64| if value.is_finite() { value } else { default };
        let area = |area: Rect| area.size().is_finite().then(|| Rect::around([area.min, area.max]));
        let pair = |value: DVec2, default: DVec2| if value.is_finite() { value } else { default };
        Self {
            position: self.position.filter(|position| position.is_finite()),
            height: number(self.height, 0.0),
            offset: pair(self.offset, default.offset),
            zoom: number(self.zoom, default.zoom).clamp(1e-9, 1e6),
            yaw,
            ground_scale,
            pitch,
            fov: number(self.fov, default.fov).clamp(1.0, 179.0),
            distance: self.distance.filter(|distance| distance.is_finite()).map(|distance| distance.clamp(1e-3, 1e9)),
            height_axis,
            damping: pair(self.damping, default.damping).max(DVec2::ZERO),
            dead_zone: pair(self.dead_zone, default.dead_zone).max(DVec2::ZERO),
            bounds: self.bounds.and_then(area),
            rooms: self.rooms.iter().copied().filter_map(area).collect(),
            shake: number(self.shake, default.shake).clamp(0.0, 1e6),
            room: self.room.filter(|room| room.is_finite() && room.min_element() > 0.0),
            transition: number(self.transition, default.transition).max(0.0),
            ..self.clone()
        }
    }
}

/// The room that UI panels take at each edge of the picture. What is left is the play area.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inset {
    /// The four sizes.
    pub sides: Insets,
    /// What they are measured in.
    pub unit: InsetUnit,
}

impl Inset {
    /// Insets in the given unit.
    pub fn new(sides: Insets, unit: InsetUnit) -> Self {
        Self { sides, unit }
    }
}

/// What an [`Inset`] is measured in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum InsetUnit {
    /// Design pixels, for panels drawn on a screen layer.
    #[default]
    Design,
    /// Output pixels, for panels that the host draws.
    Output,
    /// Units of a UI that is laid out for a reference resolution.
    Ui(UiScale),
}

/// How an orthographic picture follows its camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scroll {
    /// By whole art pixels.
    #[default]
    Snapped,
    /// By output pixels, while the art stays on its grid.
    Smooth,
}

/// How several followed sprites share the picture.
#[derive(Clone, Debug, PartialEq)]
pub struct Split {
    /// When the picture is divided.
    pub mode: SplitMode,
    /// How far apart on screen, in design pixels, targets may be and still share a view. `None` is
    /// half the play area.
    pub merge_distance: Option<DVec2>,
    /// The divider's width in design pixels.
    pub line_width: f64,
    /// The divider's colour.
    pub line_color: Color,
}

impl Default for Split {
    fn default() -> Self {
        Self { mode: SplitMode::default(), merge_distance: None, line_width: 1.0, line_color: Color::BLACK }
    }
}

/// When the picture is divided among followed sprites.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SplitMode {
    /// Views part along a turning line and merge again.
    #[default]
    Dynamic,
    /// Halves or quadrants that never merge.
    Fixed,
    /// One view on the targets' centre.
    Off,
}

/// The shadows of what stands on upright layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shadow {
    /// How far along the ground a point's shadow falls, for each unit of its height.
    pub direction: DVec2,
    /// Laid over the ground once, however many shadows overlap.
    pub color: Color,
}

impl Default for Shadow {
    fn default() -> Self {
        Self { direction: DVec2::new(0.5, -0.25), color: Color::rgba(0, 0, 0, 0x60) }
    }
}
