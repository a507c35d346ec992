//! The state of one build, and the checks that keys of every table share.

use std::fmt::Display;

use glam::DVec2;

use super::names::Declared;
use crate::format::assets::Assets;
use crate::format::key::Key;
use crate::format::numbers::{Amount, Bounds, Fraction};
use crate::format::report::Report;
use crate::format::source::Span;
use crate::import::Files;
use crate::projection::Rect;
use crate::scene::{Id, Image, Item, Layer, LayerKind, Recolor, Scene, Sprite};
use crate::shader::Shader;

pub(super) struct Builder<'a, 'f> {
    pub(super) scene: Scene,
    pub(super) assets: Assets,
    pub(super) files: &'a mut Files<'f>,
    pub(super) report: Report<'a>,
    /// `None`, here and in the next two, for one that has a mistake.
    pub(super) images: Declared<'a, Option<Id<Image>>>,
    pub(super) shaders: Declared<'a, Option<Id<Shader>>>,
    pub(super) recolors: Declared<'a, Option<Id<Recolor>>>,
    pub(super) layers: Declared<'a, Home>,
    pub(super) sprites: Declared<'a, Id<Sprite>>,
    /// Whether frames have been refused, which is reported once.
    pub(super) is_over_budget: bool,
}

/// The layer that an item is on.
#[derive(Clone, Copy, Default)]
pub(super) struct Home {
    /// For the item's `layer` field. `None` leaves it to its parent's or the default.
    pub(super) id: Option<Id<Layer>>,
    /// `None` if a mistake hides it.
    pub(super) kind: Option<LayerKind>,
    /// The layer that `id` comes to, unless that is the undeclared default.
    pub(super) resolved: Option<Id<Layer>>,
}

impl Home {
    pub(super) fn is(self, kind: LayerKind) -> bool {
        self.kind == Some(kind)
    }

    /// Whether it is known to be of another kind.
    pub(super) fn is_not(self, kind: LayerKind) -> bool {
        self.kind.is_some_and(|known| known != kind)
    }
}

/// An item's parent, and the layer that it is on.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) parent: Option<Id<Sprite>>,
    pub(super) home: Home,
}

impl Builder<'_, '_> {
    pub(super) fn add<T: Item>(&mut self, name: &Key<String>, item: T) -> Id<T> {
        match name.value() {
            Some(name) => self.scene.add_named(name, item),
            None => self.scene.add(item),
        }
    }

    /// The value of a key that the table at `table` must have.
    pub(super) fn required<'k, T>(&self, key: &'k Key<T>, name: &str, table: Span) -> Option<(&'k T, Span)> {
        if key.is_absent() {
            self.report.error(table, || format!("missing key `{name}`"));
        }
        key.given()
    }

    /// Warns if the table at `table` lacks a key without which it does nothing.
    pub(super) fn expect<T>(&self, key: &Key<T>, name: &str, table: Span) {
        if key.is_absent() {
            self.report.warning(table, || format!("this table has no effect without `{name}`"));
        }
    }

    /// The value of a key as `clamp` leaves it, with a warning if that is not as it was written.
    pub(super) fn clamped<T, U>(&self, key: &Key<T>, name: &str, clamp: impl Fn(U) -> U) -> Option<U>
    where
        T: Copy + Into<U>,
        U: Copy + PartialEq + Display,
    {
        let (written, span) = key.given().map(|(written, span)| ((*written).into(), span))?;
        let value = clamp(written);
        if value != written {
            self.report.warning(span, || format!("`{name}` is out of range, so it counts as {value}"));
        }
        Some(value)
    }

    pub(super) fn fraction(&self, key: &Key<Fraction>, name: &str) -> Option<f32> {
        self.clamped(key, name, |fraction: f32| fraction.clamp(0.0, 1.0))
    }

    pub(super) fn amount(&self, key: &Key<Amount>, name: &str) -> Option<f64> {
        self.clamped(key, name, |amount: f64| amount.max(0.0))
    }

    pub(super) fn amounts<T: Copy + Into<DVec2>>(&self, key: &Key<T>, name: &str) -> Option<DVec2> {
        self.clamped(key, name, |amounts: DVec2| amounts.max(DVec2::ZERO))
    }

    /// The items of a list that must be given, with at least `least` of them. A mistake leaves it empty.
    pub(super) fn required_list<T, U>(&self, key: &Key<Vec<Key<T>>>, name: &str, least: usize, table: Span) -> Vec<U>
    where
        T: Copy + Into<U>,
    {
        if let Some((items, span)) = self.required(key, name, table).filter(|(items, _)| items.len() < least) {
            self.report.error(span, || format!("`{name}` needs at least {least} items, and has {}", items.len()));
        }
        key.items().map(|(item, _)| (*item).into()).collect()
    }

    /// The value of an `[x, y, width, height]` key.
    pub(super) fn rect(&self, key: &Key<Bounds>, name: &str) -> Option<Rect> {
        let (&Bounds([x, y, width, height]), span) = key.given()?;
        if width < 0.0 || height < 0.0 {
            self.report
                .error(span, || format!("invalid `{name}`: expected [x, y, width, height], found a negative size"));
        }
        Some(Rect::new(DVec2::new(x, y), DVec2::new(x + width, y + height)))
    }

    /// Warns of a key, if it is given, that does nothing where it stands.
    pub(super) fn needless<T>(&self, key: &Key<T>, name: &str, why: &str) {
        if let Some(span) = key.span() {
            self.report.warning(span, || format!("`{name}` has no effect {why}"));
        }
    }

    /// Refuses a key, if it is given, that names a part of something that is not there.
    pub(super) fn misplaced<T>(&self, key: &Key<T>, name: &str, needs: &str) {
        if let Some(span) = key.span() {
            self.report.error(span, || format!("`{name}` needs {needs}"));
        }
    }
}
