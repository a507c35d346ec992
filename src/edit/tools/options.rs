//! The tool in hand and its settings.

use glam::DVec3;

use crate::scene::Color;

/// What a block can be given with one click: grass, moss, earth, wood, sand, stone, slate, brick and water.
pub(crate) const COLORS: [Color; 9] = [
    Color::rgb(0x74, 0xb6, 0x52),
    Color::rgb(0x3f, 0x7d, 0x4a),
    Color::rgb(0x7a, 0x54, 0x3c),
    Color::rgb(0xb8, 0x82, 0x4e),
    Color::rgb(0xe6, 0xcf, 0x96),
    Color::rgb(0xb4, 0xb2, 0xbc),
    Color::rgb(0x5e, 0x60, 0x78),
    Color::rgb(0xb8, 0x4e, 0x42),
    Color::rgb(0x4a, 0x8f, 0xd0),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tool {
    #[default]
    Select,
    Add,
    Block,
    Paint,
    Height,
    Look,
}

/// What the tool that adds puts down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stamp {
    Light,
    Emitter,
    Text,
    Wall,
    /// By its place in the strip.
    Image(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BlockForm {
    Box,
    Ramp,
    Stairs,
}

/// What a stroke puts in a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Brush {
    Erase,
    /// An entry of the legend that is more than a frame, such as a terrain.
    Legend(char),
    Frame(u32),
}

/// Which cells a stroke covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Area {
    Brush,
    Rectangle,
    Fill,
}

/// The world units that positions and sizes are multiples of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Grid(pub(crate) f64);

impl Grid {
    pub(crate) fn next(self) -> Self {
        Self([4.0, 8.0, 16.0].into_iter().find(|step| *step > self.0).unwrap_or(1.0))
    }

    pub(crate) fn snap(self, number: f64) -> f64 {
        (number / self.0 + 0.5).floor() * self.0
    }

    /// Snaps a point along the ground.
    pub(crate) fn snap_ground(self, point: DVec3) -> DVec3 {
        DVec3::new(self.snap(point.x), self.snap(point.y), point.z)
    }

    pub(crate) fn snap_angle(self, degrees: f64) -> f64 {
        Self(if self.0 > 1.0 { 15.0 } else { 1.0 }).snap(degrees)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Options {
    pub(crate) tool: Tool,
    pub(crate) grid: Grid,
    pub(crate) stamp: Stamp,
    pub(crate) form: BlockForm,
    pub(crate) color: Color,
    pub(crate) brush: Brush,
    pub(crate) area: Area,
    /// 1 to raise cells, or -1 to lower them.
    pub(crate) rise: i32,
    /// The index of the tilemap to paint.
    pub(crate) tilemap: usize,
    /// The page of the strip.
    pub(crate) page: usize,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            grid: Grid(1.0),
            stamp: Stamp::Light,
            form: BlockForm::Box,
            color: COLORS[5],
            brush: Brush::Frame(0),
            area: Area::Brush,
            rise: 1,
            tilemap: 0,
            page: 0,
        }
    }
}
