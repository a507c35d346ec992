//! Named values for the members of a shader's `Params`.

use glam::{DVec2, DVec3, DVec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4, Vec2, Vec3, Vec4};

use crate::scene::Color;

/// Values for a shader's `Params`, by name. Changing one builds no pipeline and allocates nothing.
///
/// ```
/// use pixloom::{Color, Params, glam::Vec2};
///
/// let mut params = Params::new().with("glow", Color::WHITE).with("wind", Vec2::X);
/// params.set("reach", 2.5);
/// assert_eq!(params.get("reach"), Some(2.5.into()));
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Params {
    /// Sorted by name, so that equality does not depend on the order in which they were set.
    values: Vec<(Box<str>, Param)>,
}

impl Params {
    /// No values.
    pub const fn new() -> Self {
        Self { values: Vec::new() }
    }

    /// Gives a name a value, in place of any that it had.
    pub fn set(&mut self, name: &str, value: impl Into<Param>) {
        match self.find(name) {
            Ok(index) => self.values[index].1 = value.into(),
            Err(index) => self.values.insert(index, (name.into(), value.into())),
        }
    }

    /// As [`set`](Self::set), for chaining.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<Param>) -> Self {
        self.set(name, value);
        self
    }

    /// The value of a name, if it has one.
    pub fn get(&self, name: &str) -> Option<Param> {
        self.find(name).ok().map(|index| self.values[index].1)
    }

    /// Takes a value out, so that the shader's default applies again.
    pub fn remove(&mut self, name: &str) -> Option<Param> {
        self.find(name).ok().map(|index| self.values.remove(index).1)
    }

    /// Every name and its value, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&str, Param)> {
        self.values.iter().map(|(name, value)| (&**name, *value))
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.values.binary_search_by(|(held, _)| (**held).cmp(name))
    }
}

/// One value of [`Params`], made with `into()` from a number, a glam vector or a [`Color`].
///
/// Any number fits an `f32`, and a whole one in range fits an `i32` or a `u32`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Param {
    /// For a scalar.
    Number(f64),
    /// For a `vec2`.
    Vec2(DVec2),
    /// For a `vec3`.
    Vec3(DVec3),
    /// For a `vec4`.
    Vec4(DVec4),
    /// For a `vec3f` or a `vec4f`, as sRGB from 0 to 1.
    Color(Color),
}

macro_rules! from {
    ($($variant:ident: $($source:ty),*;)*) => {$($(
        impl From<$source> for Param {
            fn from(value: $source) -> Self {
                Self::$variant(value.into())
            }
        }
    )*)*};
}

from! {
    Number: f32, f64, i32, u32;
    Vec2: Vec2, DVec2, IVec2, UVec2;
    Vec3: Vec3, DVec3, IVec3, UVec3;
    Vec4: Vec4, DVec4, IVec4, UVec4;
    Color: Color;
}
