//! From the format's tables to a scene: names are looked up, files read, and keys checked together.

mod colors;
mod images;
mod layers;
mod names;
mod shaders;
mod sprites;
mod texts;
mod tilemaps;
mod view;

use std::fmt::Display;

use glam::DVec2;

use self::layers::Home;
use self::names::Declared;
use self::sprites::Target;
use super::assets::Assets;
use super::key::Key;
use super::numbers::{Amount, Fraction};
use super::report::Report;
use super::source::Span;
use super::tables::SceneFile;
use crate::import::Files;
use crate::scene::{Id, Image, Item, Scene};

/// The scene, which is of use only if nothing was reported as a mistake.
pub(super) fn scene(tables: &SceneFile, assets: Assets, files: &mut Files<'_>, report: Report<'_>) -> Scene {
    let mut builder = Builder {
        scene: Scene::new(),
        assets,
        files,
        report,
        images: Declared::new("image", tables.image.is_mistaken(), report),
        layers: Declared::new("layer", tables.layer.has_gaps(), report),
        sprites: Declared::new("sprite", tables.sprite.has_gaps(), report),
        frames: 0,
    };
    builder.add_images(tables);
    builder.add_layers(tables);
    builder.add_sprites(tables);
    builder.add_tilemaps(tables);
    builder.add_texts(tables);
    builder.set_view(tables);
    builder.scene
}

struct Builder<'a, 'f> {
    scene: Scene,
    assets: Assets,
    files: &'a mut Files<'f>,
    report: Report<'a>,
    /// `None` for one that has a mistake.
    images: Declared<'a, Option<Id<Image>>>,
    layers: Declared<'a, Home>,
    sprites: Declared<'a, Target>,
    /// Frames cut or made into tiles so far.
    frames: u64,
}

impl Builder<'_, '_> {
    fn add<T: Item>(&mut self, name: &Key<String>, item: T) -> Id<T> {
        match name.value() {
            Some(name) => self.scene.add_named(name, item),
            None => self.scene.add(item),
        }
    }

    /// The value of a key that the table at `table` must have.
    fn required<'k, T>(&self, key: &'k Key<T>, name: &str, table: Span) -> Option<(&'k T, Span)> {
        if key.is_absent() {
            self.report.error(table, || format!("missing key `{name}`"));
        }
        key.given()
    }

    /// Warns if the table at `table` lacks a key without which it does nothing.
    fn expect<T>(&self, key: &Key<T>, name: &str, table: Span) {
        if key.is_absent() {
            self.report.warning(table, || format!("this table has no effect without `{name}`"));
        }
    }

    /// The value of a key as `clamp` leaves it, with a warning if that is not as it was written.
    fn clamped<T, U>(&self, key: &Key<T>, name: &str, clamp: impl Fn(U) -> U) -> Option<U>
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

    fn fraction(&self, key: &Key<Fraction>, name: &str) -> Option<f32> {
        self.clamped(key, name, |fraction: f32| fraction.clamp(0.0, 1.0))
    }

    fn amount(&self, key: &Key<Amount>, name: &str) -> Option<f64> {
        self.clamped(key, name, |amount: f64| amount.max(0.0))
    }

    fn amounts<T: Copy + Into<DVec2>>(&self, key: &Key<T>, name: &str) -> Option<DVec2> {
        self.clamped(key, name, |amounts: DVec2| amounts.max(DVec2::ZERO))
    }

    /// Warns of a key, if it is given, that does nothing where it stands.
    fn needless<T>(&self, key: &Key<T>, name: &str, why: &str) {
        if let Some(span) = key.span() {
            self.report.warning(span, || format!("`{name}` has no effect {why}"));
        }
    }

    /// Refuses a key, if it is given, that names a part of something that is not there.
    fn misplaced<T>(&self, key: &Key<T>, name: &str, needs: &str) {
        if let Some(span) = key.span() {
            self.report.error(span, || format!("`{name}` needs {needs}"));
        }
    }
}
