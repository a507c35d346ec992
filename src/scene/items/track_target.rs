//! Makes tracks: ties their values to a field of an item or of the scene.

use std::any::Any;
use std::sync::Arc;

use super::mix::Mix;
use super::track::{Channel, Progress, Subject, Track, Writer};
use crate::scene::{Effect, EffectSource, Id, Item, Layer, LayerKind, Scene};

/// Gives the address of a track's field, which tells whether two tracks are on the same one.
type Locator<T> = Box<dyn Fn(&mut T) -> usize + Send + Sync>;

/// The way from a scene to what a track changes.
trait Target: Send + Sync + 'static {
    type Data;

    fn get_mut<'s>(&self, scene: &'s mut Scene) -> Option<&'s mut Self::Data>;

    /// Whether it keeps the screen's time. `None` if it is not in the scene.
    fn is_on_screen(&self, scene: &Scene) -> Option<bool>;
}

impl Target for () {
    type Data = Scene;

    fn get_mut<'s>(&self, scene: &'s mut Scene) -> Option<&'s mut Scene> {
        Some(scene)
    }

    fn is_on_screen(&self, _: &Scene) -> Option<bool> {
        Some(false)
    }
}

impl<T: Item> Target for Id<T> {
    type Data = T;

    fn get_mut<'s>(&self, scene: &'s mut Scene) -> Option<&'s mut T> {
        scene.get_mut(*self)
    }

    fn is_on_screen(&self, scene: &Scene) -> Option<bool> {
        let item = scene.get(*self)?;
        let any: &dyn Any = item;
        let layer = scene.layer_holding(item).or(any.downcast_ref::<Layer>());
        let is_output = any.downcast_ref::<Effect>().is_some_and(|effect| effect.on == EffectSource::Output);
        Some(is_output || layer.is_some_and(|layer| layer.kind == LayerKind::Screen))
    }
}

/// A target, and one of its fields.
struct Field<T: Target>(T, Writer<T::Data>, Option<Locator<T::Data>>);

impl<T: Target> Channel for Field<T> {
    fn write(&self, scene: &mut Scene, progress: Progress) {
        if let Some(data) = self.0.get_mut(scene) {
            self.1(data, progress);
        }
    }

    fn field(&self, scene: &mut Scene) -> Option<usize> {
        Some(self.2.as_ref()?(self.0.get_mut(scene)?))
    }

    fn is_on_screen(&self, scene: &Scene) -> Option<bool> {
        self.0.is_on_screen(scene)
    }
}

impl Subject {
    fn of<T: Item>(item: Id<T>) -> Self {
        fn as_kind<T: Item>(id: &dyn Any, subject: fn(Id<T>) -> Subject) -> Option<Subject> {
            id.downcast_ref().copied().map(subject)
        }
        let id = &item;
        (as_kind(id, Self::Sprite).or(as_kind(id, Self::Block)).or(as_kind(id, Self::Emitter)))
            .or(as_kind(id, Self::Layer).or(as_kind(id, Self::Text)).or(as_kind(id, Self::Shape)))
            .unwrap_or(Self::Other(item.slot()))
    }
}

impl Track {
    /// A track on a field of an item, through keyframes that are each a time and a value.
    ///
    /// A repeated time is a jump. A keyframe whose time is not finite is left out.
    pub fn new<T: Item, V: Mix>(
        item: Id<T>,
        field: impl Fn(&mut T) -> &mut V + Clone + Send + Sync + 'static,
        keyframes: impl IntoIterator<Item = (f64, V)>,
    ) -> Self {
        Self::on_field(item, Subject::of(item), field, keyframes)
    }

    /// As [`new`](Self::new), on a setting of the scene: the camera's, the lighting's, and so on.
    pub fn on_scene<V: Mix>(
        field: impl Fn(&mut Scene) -> &mut V + Clone + Send + Sync + 'static,
        keyframes: impl IntoIterator<Item = (f64, V)>,
    ) -> Self {
        Self::on_field((), Subject::Scene, field, keyframes)
    }

    fn on_field<T: Target, V: Mix>(
        target: T,
        subject: Subject,
        field: impl Fn(&mut T::Data) -> &mut V + Clone + Send + Sync + 'static,
        keyframes: impl IntoIterator<Item = (f64, V)>,
    ) -> Self {
        let mut keyframes: Vec<_> = keyframes.into_iter().filter(|(time, _)| time.is_finite()).collect();
        keyframes.sort_by(|a, b| a.0.total_cmp(&b.0));
        let ((times, values), same): ((Vec<_>, Vec<_>), _) = (keyframes.into_iter().unzip(), field.clone());
        let write: Writer<T::Data> = Box::new(move |data, progress| *field(data) = progress.value(&values, V::mix));
        let locate: Locator<T::Data> = Box::new(move |data| std::ptr::from_mut(same(data)).addr());
        Self::through(times, subject, Arc::new(Field(target, write, Some(locate))))
    }

    /// A file's track on an item. `write` has a value for each time.
    pub(crate) fn writing_item<T: Item>(item: Id<T>, times: Vec<f64>, write: Writer<T>) -> Self {
        Self::through(times, Subject::of(item), Arc::new(Field(item, write, None)))
    }

    pub(crate) fn writing_scene(times: Vec<f64>, write: Writer<Scene>) -> Self {
        Self::through(times, Subject::Scene, Arc::new(Field((), write, None)))
    }
}
