//! The settings of the canvas.

use glam::UVec2;

use super::color::Color;
use crate::projection::Fit;

/// The design area, and how it meets the output.
#[derive(Clone, Debug, PartialEq)]
pub struct Canvas {
    /// The design area in art pixels. Each side is held between 1 and 8192.
    pub size: UVec2,
    /// How the scale is chosen.
    pub fit: Fit,
    /// How art pixels meet output pixels.
    pub filter: Filter,
    /// The most that an expanding fit shows. `None` is four times `size`.
    pub max_size: Option<UVec2>,
    /// Behind all layers. It may be translucent.
    pub background: Color,
    /// Output that shows no canvas.
    pub border: Color,
    /// Where translucent sprites mix.
    pub blending: Blending,
    /// Draws turned and scaled art at output resolution, free of the grid.
    pub native: bool,
    /// With `native`, `false` also frees positions and the camera from the grid.
    pub snap: bool,
}

impl Default for Canvas {
    fn default() -> Self {
        Self {
            size: UVec2::new(320, 180),
            fit: Fit::default(),
            filter: Filter::default(),
            max_size: None,
            background: Color::BLACK,
            border: Color::BLACK,
            blending: Blending::default(),
            native: false,
            snap: true,
        }
    }
}

/// How art pixels meet output pixels. Every filter works in linear light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Filter {
    /// The area average of the canvas under each output pixel: exact blocks at a whole scale.
    #[default]
    Sharp,
    /// Bilinear between the centres of canvas pixels.
    Smooth,
    /// The canvas pixel under each output pixel's centre.
    Nearest,
}

/// The space in which translucent sprites mix.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blending {
    /// sRGB values, as Aseprite and Tiled show them.
    #[default]
    Srgb,
    /// Linear light.
    Linear,
}
