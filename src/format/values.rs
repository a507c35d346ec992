//! Colours, and the values that can be written in two ways.
//!
//! serde's `untagged` would say only that neither way matched, and lose the place of an item.

use std::fmt;

use schemars::JsonSchema;
use serde::de::value::SeqAccessDeserializer;
use serde::de::{self, Deserialize, Deserializer, IntoDeserializer, SeqAccess, Visitor};

use super::choices::Anchor;
use super::key::Key;
use super::numbers::{FrameNumber, Length, PixelPoint};

/// An sRGB colour: #rgb, #rgba, #rrggbb or #rrggbbaa.
#[derive(Clone, Copy, Debug, JsonSchema)]
pub(super) struct Color(
    #[schemars(with = "String", pattern(r"^#([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"))] crate::scene::Color,
);

impl From<Color> for crate::scene::Color {
    fn from(color: Color) -> Self {
        color.0
    }
}

/// One of nine names, or whole pixels from the top left corner.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(untagged)]
pub(super) enum Pivot {
    Named(Anchor),
    Pixels(PixelPoint),
}

impl From<Pivot> for crate::scene::Pivot {
    fn from(pivot: Pivot) -> Self {
        match pivot {
            Pivot::Named(anchor) => Self::At(anchor.into()),
            Pivot::Pixels(point) => Self::Pixels(point.0),
        }
    }
}

/// A name, or a list of names.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub(super) enum Names {
    One(String),
    Several(Vec<Key<String>>),
}

/// A frame's number, or a clip's name.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub(super) enum TileArt {
    Frame(FrameNumber),
    Clip(String),
}

/// A frame's number, or the name of a region in an atlas.
#[derive(Debug, JsonSchema)]
#[schemars(untagged)]
pub(super) enum Frame {
    Number(FrameNumber),
    Named(String),
}

/// Whether tiles are walls, or how high they are.
#[derive(Clone, Copy, Debug, JsonSchema)]
#[schemars(untagged)]
pub(super) enum Walls {
    Endless(bool),
    Height(Length),
}

/// Implements `Deserialize` from what is expected, and the methods of a `Visitor`.
macro_rules! visit {
    ($name:ident, $expecting:literal, $($methods:tt)*) => {
        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                struct Ways;

                impl<'de> Visitor<'de> for Ways {
                    type Value = $name;

                    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                        f.write_str($expecting)
                    }

                    $($methods)*
                }

                deserializer.deserialize_any(Ways)
            }
        }
    };
}

visit! {
    Color,
    "a colour such as \"#ff8800\"",
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Color, E> {
        text.parse().map(Color).map_err(E::custom)
    }
}

visit! {
    Pivot,
    "[x, y] or a name such as \"bottom\"",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Pivot, E> {
        Anchor::deserialize(name.into_deserializer()).map(Pivot::Named)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Pivot, A::Error> {
        PixelPoint::deserialize(SeqAccessDeserializer::new(items)).map(Pivot::Pixels)
    }
}

visit! {
    Names,
    "a name or a list of names",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Names, E> {
        Ok(Names::One(name.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Names, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Names::Several)
    }
}

visit! {
    TileArt,
    "a frame's number or a clip's name",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<TileArt, E> {
        Ok(TileArt::Clip(name.to_owned()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<TileArt, E> {
        FrameNumber::deserialize(number.into_deserializer()).map(TileArt::Frame)
    }
}

visit! {
    Frame,
    "a frame's number or name",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Frame, E> {
        Ok(Frame::Named(name.to_owned()))
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Frame, E> {
        FrameNumber::deserialize(number.into_deserializer()).map(Frame::Number)
    }
}

visit! {
    Walls,
    "true, false or a height",
    fn visit_bool<E: de::Error>(self, is_on: bool) -> Result<Walls, E> {
        Ok(Walls::Endless(is_on))
    }

    fn visit_f64<E: de::Error>(self, height: f64) -> Result<Walls, E> {
        Length::deserialize(height.into_deserializer()).map(Walls::Height)
    }
}
