//! Why an item that was built in code does not show. Drawing leaves such items out without a word.

use std::any::TypeId;
use std::fmt;

use super::camera::Camera;
use super::root::Scene;
use super::store::checker::Checker;
use super::store::id::Id;
use super::store::kinds::{Item, for_each_kind};
use crate::limits::TARGETS;

/// One reason why a part of a scene is not drawn as its fields ask. `Display` gives it on one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SceneWarning {
    item: String,
    id: Option<(TypeId, Id<()>)>,
    message: String,
}

impl SceneWarning {
    /// The kind of item, and its name or else its handle as `Debug` prints that: ``sprite `hero` ``.
    pub fn item(&self) -> &str {
        &self.item
    }

    /// The item's handle, if it is of this kind: `warning.id::<Sprite>()`.
    pub fn id<T: Item>(&self) -> Option<Id<T>> {
        self.id.filter(|(kind, _)| *kind == TypeId::of::<T>()).map(|(_, id)| id.cast())
    }

    /// What is wrong with it.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for SceneWarning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.item, self.message)
    }
}

impl Scene {
    /// Why items do not show: handles to removed items, unknown clips and frames, numbers that are not
    /// finite, fields that do nothing on their layer, and shader values that do not fit.
    ///
    /// What is hidden on purpose, by `visible` or `opacity`, is not listed. It looks at every item, so
    /// call it while debugging and not every frame.
    pub fn warnings(&self) -> Vec<SceneWarning> {
        let camera = Checker::run(self, |checker| check_camera(&self.camera, checker)).into_iter();
        let mut warnings: Vec<_> =
            camera.map(|message| SceneWarning { item: "camera".to_owned(), id: None, message }).collect();
        for_each_kind!(T => self.add_warnings::<T>(&mut warnings));
        warnings
    }

    fn add_warnings<T: Item>(&self, warnings: &mut Vec<SceneWarning>) {
        for (id, item) in self.iter::<T>() {
            for message in Checker::run(self, |checker| item.check(checker)) {
                let item =
                    self.name(id).map_or_else(|| format!("{} {id:?}", T::NAME), |name| format!("{} `{name}`", T::NAME));
                warnings.push(SceneWarning { item, id: Some((TypeId::of::<T>(), id.cast())), message });
            }
        }
    }
}

fn check_camera(camera: &Camera, checker: &mut Checker) {
    for id in &camera.follow {
        checker.find(Some(*id), "follow");
    }
    let is_long = camera.follow.len() > TARGETS;
    checker.warn_if(is_long, format_args!("it follows only the first {TARGETS} sprites in `follow`"));
}
