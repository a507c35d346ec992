//! The values that a track passes through between two of its own.

use std::ops::RangeInclusive;

use glam::{DVec2, DVec3, DVec4, IVec2, UVec2, Vec2};

use super::placement::Pivot;
use crate::projection::{Rect, snap};
use crate::scene::color::Color;
use crate::shader::Param;

/// A type of field that a [`Track`](crate::Track) can change.
pub trait Mix: Clone + Send + Sync + 'static {
    /// The value that is `share` of the way to `to`, for a share from 0 to just under 1.
    ///
    /// Numbers mix evenly, whole ones are then rounded, and colours mix in sRGB. Anything else stays as it is.
    #[must_use]
    fn mix(&self, to: &Self, share: f64) -> Self {
        let _ = (to, share);
        self.clone()
    }
}

impl Mix for bool {}
impl Mix for String {}

/// Each line is a type, and its mix from `a` to `b` by the share `s`.
macro_rules! mixes {
    ($($data:ty $(where $item:ident)?: |$a:ident, $b:ident, $s:ident| $mixed:expr;)*) => {$(
        impl$(<$item: Mix>)? Mix for $data {
            #[inline]
            fn mix(&self, $b: &Self, $s: f64) -> Self {
                let $a = self;
                $mixed
            }
        }
    )*};
}

mixes! {
    f64: |a, b, s| if (b - a).is_finite() { a + (b - a) * s } else { *a };
    f32: |a, b, s| f64::from(*a).mix(&f64::from(*b), s) as f32;
    u32: |a, b, s| snap(f64::from(*a).mix(&f64::from(*b), s)) as u32;
    i32: |a, b, s| snap(f64::from(*a).mix(&f64::from(*b), s)) as i32;
    DVec2: |a, b, s| a + (b - a) * s;
    DVec3: |a, b, s| a + (b - a) * s;
    DVec4: |a, b, s| a + (b - a) * s;
    Vec2: |a, b, s| a.to_array().mix(&b.to_array(), s).into();
    IVec2: |a, b, s| a.to_array().mix(&b.to_array(), s).into();
    UVec2: |a, b, s| a.to_array().mix(&b.to_array(), s).into();
    Color: |a, b, s| a.lerp(*b, s);
    Rect: |a, b, s| Rect::new(a.min.mix(&b.min, s), a.max.mix(&b.max, s));
    RangeInclusive<f64>: |a, b, s| a.start().mix(b.start(), s)..=a.end().mix(b.end(), s);
    Option<T> where T: |a, b, s| a.as_ref().map(|a| a.mix(b.as_ref().unwrap_or(a), s));
    Vec<T> where T: |a, b, s| mix_lists(a, b, s, T::mix);
    Pivot: |a, b, s| if let (Pivot::Pixels(a), Pivot::Pixels(b)) = (a, b) { Pivot::Pixels(a.mix(b, s)) } else { *a };
    Param: |a, b, s| match (a, b) {
        (Param::Number(a), Param::Number(b)) => a.mix(b, s).into(),
        (Param::Vec2(a), Param::Vec2(b)) => a.mix(b, s).into(),
        (Param::Vec3(a), Param::Vec3(b)) => a.mix(b, s).into(),
        (Param::Vec4(a), Param::Vec4(b)) => a.mix(b, s).into(),
        (Param::Color(a), Param::Color(b)) => a.mix(b, s).into(),
        _ => *a,
    };
}

impl<T: Mix, const N: usize> Mix for [T; N] {
    fn mix(&self, to: &Self, share: f64) -> Self {
        std::array::from_fn(|index| self[index].mix(&to[index], share))
    }
}

/// Lists of one length mix item by item, and others step.
pub(crate) fn mix_lists<T>(from: &[T], to: &[T], share: f64, mix: fn(&T, &T, f64) -> T) -> Vec<T> {
    let to = if from.len() == to.len() { to } else { from };
    from.iter().zip(to).map(|(a, b)| mix(a, b, share)).collect()
}
