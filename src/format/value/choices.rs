//! The words that keys choose among.

use glam::BVec2;
use serde_json::{Value as Json, json};

use super::node::{Node, Value, number};
use super::rule::Rule;
use crate::format::report::Message;
use crate::scene::Dither;
use crate::solid::Compass;
use crate::{projection, scene};

/// Each entry is a type, and the word for each of its values. Editors show the documentation.
macro_rules! choices {
    ($($data:ty { $($(#[doc = $doc:literal])* $word:literal => $value:expr,)* })*) => {$(
        impl Value for $data {
            fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
                match node.value.get_ref().as_str() {
                    $(Some($word) => Some($value),)*
                    written => unknown(node, written, &[$($word),*]),
                }
            }

            fn schema(_: &Rule) -> Json {
                json!({ "type": "string", "oneOf": [$(choice($word, concat!($($doc),*))),*] })
            }
        }
    )*};
}

fn unknown<T>(node: Node<'_>, written: Option<&str>, words: &[&str]) -> Option<T> {
    let written = written.or_else(|| node.expected(format_args!("one of \"{}\"", words.join("\", \""))))?;
    node.report.error(node.span(), || {
        Message::new(format!("unknown value `{written}` for `{}`", node.key)).suggest(written, words.iter().copied())
    });
    None
}

fn choice(word: &str, doc: &str) -> Json {
    if doc.is_empty() { json!({ "const": word }) } else { json!({ "const": word, "description": doc.trim() }) }
}

#[derive(Clone, Copy)]
pub(in crate::format) enum ShapeKind {
    Line,
    Polygon,
    Rect,
    Ellipse,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Stack {
    BottomFirst,
    TopFirst,
    Layers,
}

choices! {
    Stack {
        /// Frame 0 is the lowest slice.
        "bottom-first" => Self::BottomFirst,
        /// Frame 0 is the highest slice.
        "top-first" => Self::TopFirst,
        /// The layers of an Aseprite file are the slices, and each frame is a model.
        "layers" => Self::Layers,
    }
    projection::Fit {
        /// The largest scale that shows the whole design area, with more world around it.
        "expand" => Self::Expand,
        /// The largest scale that shows the whole design area, with border around it.
        "letterbox" => Self::Letterbox,
        /// The largest whole scale that shows the whole design area, with border around it.
        "integer" => Self::Integer,
        /// The largest whole scale that shows the whole design area, with more world around it.
        "integer-expand" => Self::IntegerExpand,
        /// The smallest whole scale that covers the output, cropping the design area.
        "integer-crop" => Self::IntegerCrop,
    }
    scene::Filter {
        /// The area average of the canvas under each output pixel.
        "sharp" => Self::Sharp,
        /// Bilinear between the centres of canvas pixels.
        "smooth" => Self::Smooth,
        /// The canvas pixel under each output pixel's centre.
        "nearest" => Self::Nearest,
    }
    scene::Blending {
        /// sRGB values, as Aseprite and Tiled mix them.
        "srgb" => Self::Srgb,
        /// Linear light.
        "linear" => Self::Linear,
    }
    Compass {
        "north" => Self::North,
        "east" => Self::East,
        "south" => Self::South,
        "west" => Self::West,
    }
    scene::SpritePose {
        /// It faces the camera.
        "card" => Self::Card,
        /// It lies flat at its z: a rug, or a cursor on a cliff.
        "floor" => Self::Floor,
        /// It stands square to its `direction`, and is seen mirrored from behind.
        "wall" => Self::Wall,
    }
    projection::Projection {
        /// Art is the same size at every distance.
        "orthographic" => Self::Orthographic,
        /// Distant art is smaller.
        "perspective" => Self::Perspective,
        /// Orthographic, two pixels across for one down, with an isometric map on square cells.
        "isometric" => Self::Isometric,
    }
    scene::Scroll {
        /// By whole art pixels.
        "snapped" => Self::Snapped,
        /// By output pixels, while the art stays on its grid.
        "smooth" => Self::Smooth,
    }
    scene::SplitMode {
        /// Views part along a turning line and merge again.
        "dynamic" => Self::Dynamic,
        /// Halves or quadrants that never merge.
        "fixed" => Self::Fixed,
        /// One view on the targets' centre.
        "off" => Self::Off,
    }
    scene::Repeat {
        /// It starts again.
        "loop" => Self::Loop,
        /// It stays at its end.
        "once" => Self::Once,
        /// It runs back to its start, without doubling either end.
        "ping-pong" => Self::PingPong,
    }
    scene::Ease {
        /// Evenly.
        "linear" => Self::Linear,
        /// It starts slowly.
        "in" => Self::In,
        /// It ends slowly.
        "out" => Self::Out,
        /// It starts and ends slowly.
        "in-out" => Self::InOut,
        /// It holds each value until the next time.
        "step" => Self::Step,
    }
    scene::LayerKind {
        /// Its content lies flat.
        "ground" => Self::Ground,
        /// Its content stands on its pivot and faces the camera.
        "upright" => Self::Upright,
        /// UI in design pixels, over all views and untouched by the camera.
        "screen" => Self::Screen,
    }
    scene::Sort {
        /// File order.
        "order" => Self::Order,
        /// North to south, and ties in file order.
        "depth" => Self::Depth,
    }
    scene::Resample {
        /// The texel under each pixel's centre.
        "nearest" => Self::Nearest,
        /// As if stair-stepped lines and edges were straight, so that outlines stay closed.
        "clean" => Self::Clean,
    }
    scene::Blend {
        /// It covers, by its alpha.
        "normal" => Self::Normal,
        /// It lightens.
        "add" => Self::Add,
        /// It darkens.
        "multiply" => Self::Multiply,
        /// It lightens, more gently than `add`.
        "screen" => Self::Screen,
        /// It multiplies dark ground and screens light ground.
        "overlay" => Self::Overlay,
        /// The darker of the two, in each channel.
        "darken" => Self::Darken,
        /// The lighter of the two, in each channel.
        "lighten" => Self::Lighten,
        /// It brightens what is behind it.
        "color-dodge" => Self::ColorDodge,
        /// It darkens what is behind it, and adds contrast.
        "color-burn" => Self::ColorBurn,
        /// Its dark parts multiply and its light parts screen.
        "hard-light" => Self::HardLight,
        /// A gentler `hard-light`.
        "soft-light" => Self::SoftLight,
        /// The difference of the two, in each channel.
        "difference" => Self::Difference,
        /// A gentler `difference`.
        "exclusion" => Self::Exclusion,
    }
    crate::autotile::SheetLayout {
        /// One after the other, by the rising sum of their neighbours.
        "rising" => Self::Rising,
        /// Godot's block of 12 x 4 frames for a blob, or of 4 x 4 for corners.
        "godot" => Self::Godot,
        /// GameMaker's 47 frames, from the full tile on.
        "gamemaker" => Self::GameMaker,
        /// Tilesetter's block of 11 x 5 frames.
        "tilesetter" => Self::Tilesetter,
    }
    scene::Anchor {
        "top-left" => Self::TopLeft, "top" => Self::Top, "top-right" => Self::TopRight,
        "left" => Self::Left, "center" => Self::Center, "right" => Self::Right,
        "bottom-left" => Self::BottomLeft, "bottom" => Self::Bottom, "bottom-right" => Self::BottomRight,
    }
    scene::Keys {
        "wasd" => Self::Wasd, "arrows" => Self::Arrows, "ijkl" => Self::Ijkl, "numpad" => Self::Numpad,
    }
    scene::Align { "left" => Self::Left, "center" => Self::Center, "right" => Self::Right, }
    projection::UiMatch { "width" => Self::Width, "height" => Self::Height, }
    scene::EffectSource {
        /// A view's finished world, in design pixels, under the screen layers.
        "world" => Self::World,
        /// The whole viewport, in output pixels.
        "output" => Self::Output,
    }
    BVec2 { "none" => Self::FALSE, "x" => Self::new(true, false), "y" => Self::new(false, true), "both" => Self::TRUE, }
    scene::Fill {
        "left" => Self::Left, "right" => Self::Right, "top" => Self::Top, "bottom" => Self::Bottom, "all" => Self::All,
    }
    ShapeKind {
        /// Straight lines through `points`.
        "line" => Self::Line,
        /// The closed figure through `points`.
        "polygon" => Self::Polygon,
        /// A box of `size`.
        "rect" => Self::Rect,
        /// The ellipse that touches all four sides of a box of `size`.
        "ellipse" => Self::Ellipse,
    }
}

impl Value for Dither {
    fn read(node: Node<'_>, _: &Rule) -> Option<Self> {
        let is_written = |dither: &Self| number(node.value.get_ref()) == Some(dither.side().unwrap_or(0).into());
        let found = [Self::Off, Self::Bayer2, Self::Bayer4, Self::Bayer8].into_iter().find(is_written);
        found.or_else(|| node.expected("0, 2, 4 or 8"))
    }

    fn schema(_: &Rule) -> Json {
        json!({ "type": "integer", "enum": [0, 2, 4, 8] })
    }
}
