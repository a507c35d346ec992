//! The words that keys choose among. They mirror the scene's enums, which stay free of serde.

use glam::BVec2;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::scene::Side;

macro_rules! choices {
    ($($name:ident => $data:ty { $($(#[$doc:meta])* $variant:ident,)* })*) => {$(
        #[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
        #[serde(rename_all = "kebab-case")]
        pub(super) enum $name {
            $($(#[$doc])* $variant,)*
        }

        impl From<$name> for $data {
            fn from(choice: $name) -> Self {
                match choice {
                    $($name::$variant => Self::$variant,)*
                }
            }
        }
    )*};
}

choices! {
    Fit => crate::projection::Fit {
        /// The largest scale that shows the whole design area, with more world around it.
        Expand,
        /// The largest scale that shows the whole design area, with border around it.
        Letterbox,
        /// The largest whole scale that shows the whole design area, with border around it.
        Integer,
        /// The largest whole scale that shows the whole design area, with more world around it.
        IntegerExpand,
        /// The smallest whole scale that covers the output, cropping the design area.
        IntegerCrop,
    }
    Filter => crate::scene::Filter {
        /// The area average of the canvas under each output pixel.
        Sharp,
        /// Bilinear between the centres of canvas pixels.
        Smooth,
        /// The canvas pixel under each output pixel's centre.
        Nearest,
    }
    Blending => crate::scene::Blending {
        /// sRGB values, as Aseprite and Tiled mix them.
        Srgb,
        /// Linear light.
        Linear,
    }
    Projection => crate::projection::Projection {
        /// Art is the same size at every distance.
        Orthographic,
        /// Distant art is smaller.
        Perspective,
    }
    Scroll => crate::scene::Scroll {
        /// By whole art pixels.
        Snapped,
        /// By output pixels, while the art stays on its grid.
        Smooth,
    }
    SplitMode => crate::scene::SplitMode {
        /// Views part along a turning line and merge again.
        Dynamic,
        /// Halves or quadrants that never merge.
        Fixed,
        /// One view on the targets' centre.
        Off,
    }
    Repeat => crate::scene::Repeat {
        /// It starts again.
        Loop,
        /// It stays at its end.
        Once,
        /// It runs back to its start, without doubling either end.
        PingPong,
    }
    LayerKind => crate::scene::LayerKind {
        /// Its content lies flat.
        Ground,
        /// Its content stands on its pivot and faces the camera.
        Upright,
        /// UI in design pixels, over all views and untouched by the camera.
        Screen,
    }
    Sort => crate::scene::Sort {
        /// File order.
        Order,
        /// North to south, and ties in file order.
        Depth,
    }
    Blend => crate::scene::Blend {
        /// It covers, by its alpha.
        Normal,
        /// It lightens.
        Add,
        /// It darkens.
        Multiply,
    }
    Anchor => crate::scene::Anchor { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight, }
    Keys => crate::scene::Keys { Wasd, Arrows, Ijkl, Numpad, }
    Align => crate::scene::Align { Left, Center, Right, }
    Match => crate::projection::UiMatch { Width, Height, }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Axes {
    None,
    X,
    Y,
    Both,
}

impl From<Axes> for BVec2 {
    fn from(axes: Axes) -> Self {
        Self::new(matches!(axes, Axes::X | Axes::Both), matches!(axes, Axes::Y | Axes::Both))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fill {
    Left,
    Right,
    Top,
    Bottom,
    All,
}

impl Fill {
    pub(super) fn side(self) -> Option<Side> {
        match self {
            Self::Left => Some(Side::Left),
            Self::Right => Some(Side::Right),
            Self::Top => Some(Side::Top),
            Self::Bottom => Some(Side::Bottom),
            Self::All => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(super) enum ShapeKind {
    /// Straight lines through `points`.
    Line,
    /// The closed figure through `points`.
    Polygon,
    /// A box of `size`.
    Rect,
    /// The ellipse that touches all four sides of a box of `size`.
    Ellipse,
}
