//! The kinds of number, and of short lists of numbers, that keys take.

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, IVec2, UVec2, Vec2, dvec2, dvec3};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Unexpected, Visitor};

use crate::limits;

/// Any number up to this size is still finite as an `f32`, and when squared as an `f64`.
const LARGEST: f64 = 1e30;
const SIDE: f64 = limits::SPRITE_SIDE as f64;

/// The values that one number may have.
#[derive(Clone, Copy)]
enum Range {
    Any,
    NotNegative,
    Positive,
    Between(f64, f64),
    Whole(f64, f64),
    /// Editors are told of this range, but any number is read, to be clamped with a warning.
    Advised(f64, f64),
}

use Range::{Advised, Any, Between, NotNegative, Positive, Whole};

impl Range {
    fn schema(self) -> Schema {
        match self {
            Any => json_schema!({ "type": "number" }),
            NotNegative => json_schema!({ "type": "number", "minimum": 0 }),
            Positive => json_schema!({ "type": "number", "exclusiveMinimum": 0 }),
            Advised(min, f64::INFINITY) => json_schema!({ "type": "number", "minimum": min }),
            Between(min, max) | Advised(min, max) => json_schema!({ "type": "number", "minimum": min, "maximum": max }),
            Whole(min, max) => json_schema!({ "type": "integer", "minimum": min as i64, "maximum": max as i64 }),
        }
    }
}

impl Visitor<'_> for Range {
    type Value = f64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Any | Advised(..) => write!(f, "a finite number"),
            NotNegative => write!(f, "a finite number, 0 or more"),
            Positive => write!(f, "a finite number above 0"),
            Between(min, max) => write!(f, "a number from {min} to {max}"),
            Whole(min, max) => write!(f, "a whole number from {min} to {max}"),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f64, E> {
        let allowed = match self {
            Any | Advised(..) => true,
            NotNegative => number >= 0.0,
            Positive => number > 0.0,
            Between(min, max) => (min..=max).contains(&number),
            Whole(min, max) => (min..=max).contains(&number) && number.fract() == 0.0,
        };
        if !allowed || !number.is_finite() {
            return Err(E::invalid_value(Unexpected::Float(number), &self));
        }
        if number.abs() > LARGEST {
            return Err(E::custom(format_args!("{number:e} is too large: the limit is {LARGEST:e}")));
        }
        Ok(number)
    }
}

impl<'de> DeserializeSeed<'de> for Range {
    type Value = f64;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<f64, D::Error> {
        deserializer.deserialize_any(self)
    }
}

/// How many numbers a value holds. It is read as four: a lone number fills them, and a list is
/// padded with zeros.
enum Shape {
    One(Range),
    OneOrPair(Range),
    /// A number, or `[least, most]`.
    Interval(Range),
    /// `[x, y]` or `[x, y, z]`, or a lone number in the first range, which stands for x and y.
    OneOrVector(Range, Range),
    /// With the way it is written, for messages.
    List(Range, RangeInclusive<usize>, &'static str),
}

use Shape::{Interval, List, One, OneOrPair, OneOrVector};

impl Shape {
    fn schema(self) -> Schema {
        match self {
            One(range) => range.schema(),
            OneOrPair(range) | Interval(range) => {
                json_schema!({ "anyOf": [range.schema(), List(range, 2..=2, "").schema()] })
            }
            OneOrVector(lone, range) => json_schema!({ "anyOf": [lone.schema(), List(range, 2..=3, "").schema()] }),
            List(range, lengths, _) => json_schema!({
                "type": "array", "items": range.schema(), "minItems": lengths.start(), "maxItems": lengths.end(),
            }),
        }
    }
}

impl<'de> Visitor<'de> for Shape {
    type Value = [f64; 4];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            One(range) => range.expecting(f),
            OneOrPair(_) => f.write_str("a number or [x, y]"),
            Interval(_) => f.write_str("a number or [least, most]"),
            OneOrVector(..) => f.write_str(POINT),
            List(.., written) => f.write_str(written),
        }
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<[f64; 4], E> {
        match self {
            One(range) | OneOrPair(range) | Interval(range) => Ok([range.visit_f64(number)?; 4]),
            OneOrVector(lone, _) if lone.visit_f64::<E>(number).is_ok() => Ok([number, number, 0.0, 0.0]),
            OneOrVector(..) | List(..) => Err(E::invalid_type(Unexpected::Float(number), &self)),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<[f64; 4], A::Error> {
        let length = items.size_hint().unwrap_or(0);
        let range = match &self {
            OneOrPair(range) | Interval(range) if length == 2 => *range,
            OneOrVector(_, range) if (2..=3).contains(&length) => *range,
            List(range, lengths, _) if lengths.contains(&length) => *range,
            _ => return Err(de::Error::invalid_length(length, &self)),
        };
        let mut numbers = [0.0; 4];
        for number in &mut numbers {
            *number = items.next_element_seed(range)?.unwrap_or(0.0);
        }
        Ok(numbers)
    }
}

/// Each line is a name, the scene data that it gives, its shape, and that data from its numbers.
macro_rules! numbers {
    ($($name:ident($data:ty) = $shape:expr, $numbers:pat => $convert:expr;)*) => {$(
        #[derive(Clone, Copy, Debug)]
        pub(super) struct $name(pub(super) $data);

        impl From<$name> for $data {
            fn from(value: $name) -> Self {
                value.0
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any($shape).map(|$numbers| Self($convert))
            }
        }

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $shape.schema()
            }
        }
    )*};
}

const AMOUNT: Range = Advised(0.0, f64::INFINITY);
const POINT: &str = "[x, y] or [x, y, z]";
/// How far a shape's point may be from its position.
const SHAPE_REACH: f64 = 4.0 * SIDE;
const SIZE: &str = "[width, height]";

numbers! {
    Version(u32) = One(Whole(1.0, 1.0)), [n, ..] => n as u32;
    Number(f64) = One(Any), [n, ..] => n;
    Amount(f64) = One(AMOUNT), [n, ..] => n;
    Rate(f64) = One(NotNegative), [n, ..] => n;
    Factor(f64) = One(Positive), [n, ..] => n;
    Fraction(f32) = One(Advised(0.0, 1.0)), [n, ..] => n as f32;
    Pitch(f64) = One(Between(1.0, 90.0)), [n, ..] => n;
    FieldOfView(f64) = One(Advised(1.0, 179.0)), [n, ..] => n;
    FrameNumber(u32) = One(Whole(0.0, limits::IMAGE_FRAMES as f64 - 1.0)), [n, ..] => n as u32;
    Pixels(u32) = One(Whole(0.0, SIDE)), [n, ..] => n as u32;
    Length(f64) = One(NotNegative), [n, ..] => n;
    Strength(f32) = One(NotNegative), [n, ..] => n as f32;
    ConeAngle(f32) = One(Between(0.0, 360.0)), [n, ..] => n as f32;
    Count(u32) = One(Whole(0.0, u32::MAX as f64)), [n, ..] => n as u32;
    Order(i32) = One(Whole(i32::MIN as f64, i32::MAX as f64)), [n, ..] => n as i32;

    Life([f64; 2]) = Interval(NotNegative), [least, most, ..] => [least, most];
    Motion(DVec3) = OneOrVector(Whole(0.0, 0.0), Any), [x, y, z, _] => dvec3(x, y, z);
    Spread(DVec3) = OneOrVector(Any, Any), [x, y, z, _] => dvec3(x, y, z);

    Numbers(DVec2) = OneOrPair(Any), [x, y, ..] => dvec2(x, y);
    Amounts(DVec2) = OneOrPair(AMOUNT), [x, y, ..] => dvec2(x, y);
    Period(DVec2) = OneOrPair(Between(1.0, SIDE)), [x, y, ..] => dvec2(x, y);
    Scale(Vec2) = OneOrPair(Any), [x, y, ..] => dvec2(x, y).as_vec2();

    Vector(DVec2) = List(Any, 2..=2, "[x, y]"), [x, y, ..] => dvec2(x, y);
    Point(DVec3) = List(Any, 2..=3, POINT), [x, y, z, _] => dvec3(x, y, z);
    ShapePoint(DVec2) = List(Between(-SHAPE_REACH, SHAPE_REACH), 2..=2, "[x, y]"), [x, y, ..] => dvec2(x, y);
    PixelPoint(IVec2) = List(Whole(-SIDE, SIDE), 2..=2, "[x, y]"), [x, y, ..] => dvec2(x, y).as_ivec2();
    Extent(DVec2) = List(AMOUNT, 2..=2, SIZE), [x, y, ..] => dvec2(x, y);
    Resolution(DVec2) = List(Positive, 2..=2, SIZE), [x, y, ..] => dvec2(x, y);
    CanvasSize(UVec2) = List(Whole(1.0, limits::CANVAS_SIDE as f64), 2..=2, SIZE), [x, y, ..] => dvec2(x, y).as_uvec2();
    Size(UVec2) = List(Whole(1.0, SIDE), 2..=2, SIZE), [x, y, ..] => dvec2(x, y).as_uvec2();
    SpriteSize(UVec2) = List(Whole(0.0, SIDE), 2..=2, SIZE), [x, y, ..] => dvec2(x, y).as_uvec2();
    Bounds([f64; 4]) = List(Any, 4..=4, "[x, y, width, height]"), numbers => numbers;
    Slices([u32; 4]) = List(Whole(0.0, SIDE), 4..=4, "[left, top, right, bottom]"), edges => edges.map(|n| n as u32);
}
