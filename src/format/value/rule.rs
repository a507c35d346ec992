//! What a key's declaration says beyond its type: the part in brackets.

use crate::limits;

/// The limits on one key. Those on numbers apply to each number of a vector or a list.
#[derive(Clone, Copy)]
pub(in crate::format) struct Rule {
    pub(super) least: f64,
    pub(super) most: f64,
    pub(super) excludes_least: bool,
    pub(super) is_whole: bool,
    pub(super) is_clamped: bool,
    pub(super) lone: Lone,
    /// How a vector is written, for messages. If it is empty, the type says.
    pub(super) form: &'static str,
    pub(super) least_items: usize,
    pub(super) most_items: usize,
    pub(super) presence: Presence,
    pub(super) needs: Option<&'static str>,
    pub(super) steps: bool,
}

/// Which single numbers may stand for a vector.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lone {
    None,
    Zero,
    Any,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Presence {
    Optional,
    Wanted,
    Required,
}

impl Rule {
    pub(in crate::format) const ANY: Self = Self {
        least: f64::NEG_INFINITY,
        most: f64::INFINITY,
        excludes_least: false,
        is_whole: false,
        is_clamped: false,
        lone: Lone::None,
        form: "",
        least_items: 0,
        most_items: usize::MAX,
        presence: Presence::Optional,
        needs: None,
        steps: false,
    };

    /// A number outside the range is a mistake.
    pub(in crate::format) const fn within(self, least: f64, most: f64) -> Self {
        Self { least, most, ..self }
    }

    pub(in crate::format) const fn not_negative(self) -> Self {
        Self { least: 0.0, ..self }
    }

    pub(in crate::format) const fn positive(self) -> Self {
        Self { least: 0.0, excludes_least: true, ..self }
    }

    /// A number outside the range counts as the nearest end, with a warning.
    pub(in crate::format) const fn clamped(self, least: f64, most: f64) -> Self {
        Self { least, most, is_clamped: true, ..self }
    }

    pub(in crate::format) const fn fraction(self) -> Self {
        self.clamped(0.0, 1.0)
    }

    /// A negative number counts as 0, with a warning.
    pub(in crate::format) const fn amount(self) -> Self {
        self.clamped(0.0, f64::INFINITY)
    }

    /// From `least` to the longest side of a sprite.
    pub(in crate::format) const fn pixels(self, least: f64) -> Self {
        self.within(least, limits::SPRITE_SIDE as f64)
    }

    pub(in crate::format) const fn frame(self) -> Self {
        self.within(0.0, limits::IMAGE_FRAMES as f64 - 1.0)
    }

    /// One number may stand for both x and y.
    pub(in crate::format) const fn or_one(self) -> Self {
        Self { lone: Lone::Any, ..self }
    }

    /// The vector may be written as `0`.
    pub(in crate::format) const fn or_zero(self) -> Self {
        Self { lone: Lone::Zero, ..self }
    }

    /// Messages call the vector `[width, height]`.
    pub(in crate::format) const fn size(self) -> Self {
        Self { form: "[width, height]", ..self }
    }

    /// The length of a list, or of a table of names.
    pub(in crate::format) const fn items(self, least_items: usize, most_items: usize) -> Self {
        Self { least_items, most_items, ..self }
    }

    /// A track may step this key from value to value, although its type is not one that tracks take.
    pub(in crate::format) const fn steps(self) -> Self {
        Self { steps: true, ..self }
    }

    /// A table without this key is a mistake.
    pub(in crate::format) const fn required(self) -> Self {
        Self { presence: Presence::Required, ..self }
    }

    /// A table without this key does nothing, which is a warning.
    pub(in crate::format) const fn wanted(self) -> Self {
        Self { presence: Presence::Wanted, ..self }
    }

    /// This key does nothing without another of its table, which is a warning.
    pub(in crate::format) const fn needs(self, key: &'static str) -> Self {
        Self { needs: Some(key), ..self }
    }
}
