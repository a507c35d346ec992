//! Values that can be written in more than one way.

use glam::{DVec2, DVec3, DVec4, IVec2};
use serde_json::{Value as Json, json};
use toml::de::DeValue::{Array, Boolean, Float, Integer, String as Text};

use super::node::{Mixer, Node, Value};
use super::rule::Rule;
use crate::format::key::{Key, List};
use crate::format::source::Span;
use crate::limits::SPRITE_SIDE;
use crate::projection::Rect;
use crate::scene::{Anchor, Color, Mix, Pivot};
use crate::shader::Param;

/// A name, or a list of names.
pub(in crate::format) struct Names(List<String>);

impl Key<Names> {
    /// Each name, at its own place.
    pub(in crate::format) fn listed(&self) -> Vec<(&String, Span)> {
        self.value().into_iter().flat_map(|names| &names.0).filter_map(Key::given).collect()
    }
}

/// A tile of a tilemap: a frame, a clip, or a table `T` that says more.
pub(in crate::format) enum TileChoice<T> {
    Frame(u32),
    Clip(String),
    Table(Box<T>),
}

impl<T: Value> Value for TileChoice<T> {
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        match node.value.get_ref() {
            Integer(_) | Float(_) => u32::read(node, &rule.frame()).map(Self::Frame),
            Text(_) => String::read(node, rule).map(Self::Clip),
            value if value.is_table() => T::read(node, rule).map(Box::new).map(Self::Table),
            _ => node.expected("a frame's number or a clip's name, or a table such as { blob = 0 }"),
        }
    }

    fn schema(rule: &Rule) -> Json {
        json!({ "anyOf": [u32::schema(&rule.frame()), String::schema(rule), T::schema(rule)] })
    }
}

/// One value, or a list of at least one.
pub(in crate::format) struct OneOrMore<T>(pub(in crate::format) List<T>);

impl<T: Value> Value for OneOrMore<T> {
    fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
        match node.value.get_ref() {
            Array(_) => List::read(node, &rule.items(1, usize::MAX)).map(Self),
            _ => Some(Self(vec![node.read(rule)])),
        }
    }

    fn schema(rule: &Rule) -> Json {
        json!({ "anyOf": [T::schema(rule), List::<T>::schema(&rule.items(1, usize::MAX))] })
    }
}

/// A frame's number, or the name of a region in an atlas.
pub(in crate::format) enum Frame {
    Number(u32),
    Named(String),
}

/// The camera's rooms, or the layer whose map has them as levels.
pub(in crate::format) enum Rooms {
    Listed(Vec<Rect>),
    OfLayer(String),
}

/// The height of a layer's walls, if it has any.
#[derive(Clone)]
pub(in crate::format) struct Walls(pub(in crate::format) Option<f64>);

impl Walls {
    fn mix(&self, to: &Self, share: f64) -> Self {
        Self(self.0.mix(&to.0, share))
    }
}

/// Each entry is a type, what a message says was expected, how tracks mix it if they do, and for each kind of TOML value: the type that it is
/// read as, with a rule, and the function that converts that.
macro_rules! either {
    ($($data:ty: $expected:literal $(, $mix:path)? { $($($kind:ident)|+: $way:ty $([$($rule:tt)*])? => $convert:expr,)* })*) => {$(
        impl Value for $data {
            $(const MIX: Option<Mixer<Self>> = Some($mix);)?

            fn read(node: Node<'_>, rule: &Rule) -> Option<Self> {
                match node.value.get_ref() {
                    $($($kind(_))|+ => <$way>::read(node, &(*rule)$(.$($rule)*)?).map($convert),)*
                    _ => node.expected($expected),
                }
            }

            fn schema(rule: &Rule) -> Json {
                json!({ "anyOf": [$(<$way>::schema(&(*rule)$(.$($rule)*)?)),*] })
            }
        }
    )*};
}

either! {
    Pivot: "[x, y] or a name such as \"bottom\"", Mix::mix {
        Text: Anchor => Self::At,
        Array: IVec2 [pixels(-f64::from(SPRITE_SIDE))] => Self::Pixels,
    }
    Names: "a name or a list of names" {
        Text: Key<String> => |name| Self(vec![name]),
        Array: List<String> => Self,
    }
    Frame: "a frame's number or name" {
        Integer | Float: u32 [frame()] => Self::Number,
        Text: String => Self::Named,
    }
    Rooms: "a list of [x, y, width, height], or a layer's name" {
        Array: Vec<Rect> => Self::Listed,
        Text: String => Self::OfLayer,
    }
    Walls: "true, false or a height", Self::mix {
        Boolean: bool => |is_on| Self(is_on.then_some(f64::INFINITY)),
        Integer | Float: f64 [not_negative()] => |height| Self(Some(height)),
    }
    Param: "a number, a list of 2 to 4 numbers, or a colour such as \"#ff8800\"" {
        Integer | Float: f64 => Self::Number,
        Array: Vec<f64> [items(2, 4)] => |numbers| match numbers.len() {
            2 => DVec2::from_slice(&numbers).into(),
            3 => DVec3::from_slice(&numbers).into(),
            _ => DVec4::from_slice(&numbers).into(),
        },
        Text: Color => Self::Color,
    }
}
