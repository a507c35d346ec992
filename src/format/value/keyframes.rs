//! Reads a track's `values` as the type of the key that it names.

use glam::DVec3;

use super::node::{Node, Value};
use super::rule::Rule;
use crate::format::path::Part;
use crate::format::report::Message;
use crate::format::source::Span;
use crate::scene::{Mix, Writer};

/// A track on its way to its key.
#[derive(Clone, Copy)]
pub(in crate::format) struct Keyframes<'a> {
    /// The parts of its path that are still to be followed.
    pub(in crate::format) rest: &'a [Part<'a>],
    /// Where its `key` is written.
    pub(in crate::format) span: Span,
    /// Its `values`, under the name of the last part that was followed.
    pub(in crate::format) values: Node<'a>,
}

impl<'a> Keyframes<'a> {
    /// Follows one more part of the path, and gives that part.
    pub(in crate::format) fn next(self) -> Option<(&'a str, Self)> {
        let (part, rest) = self.rest.split_first().or_else(|| self.refuse())?;
        Some((part.get_ref(), Self { rest, values: Node { key: part.get_ref(), ..self.values }, ..self }))
    }

    pub(in crate::format) fn mistake<T>(self, message: impl FnOnce() -> Message) -> Option<T> {
        self.values.report.error(self.span, message);
        None
    }

    /// Reports that the key is not one that a track can change.
    pub(in crate::format) fn refuse<T>(self) -> Option<T> {
        self.mistake(|| {
            let key = self.rest.iter().fold(self.values.key.to_owned(), |key, part| format!("{key}.{part}"));
            Message::new(format!("a track cannot change `{key}`")).help(
                "it can change one number, list of numbers, colour or switch, one of a shader's `params`, \
                 a sprite's `frame` or `clip`, or a text's `text`",
            )
        })
    }

    /// The values, if the path ends here.
    pub(in crate::format) fn read<V: Value>(self, rule: &Rule) -> Option<Vec<V>> {
        let items =
            self.values.value.get_ref().as_array().filter(|_| self.rest.is_empty()).or_else(|| self.refuse())?;
        let values: Vec<_> = items.iter().map(|value| V::read(Node { value, ..self.values }, rule)).collect();
        values.into_iter().collect()
    }

    /// For a key that is set by a function.
    pub(in crate::format) fn setting<T: 'static, V>(self, rule: &Rule, set: fn(&mut T, V)) -> Option<Writer<T>>
    where
        V: Value + Clone + Send + Sync + 'static,
    {
        let mix = V::MIX.or(rule.steps.then_some(|from, _, _| from.clone())).or_else(|| self.refuse())?;
        let values = self.read(rule)?;
        Some(Box::new(move |target, progress| set(target, progress.value(&values, mix))))
    }

    /// For a key that is a field. The path may go on to one number of a vector.
    pub(in crate::format) fn field<T: 'static, V, F>(
        self,
        rule: &Rule,
        field: fn(&mut T) -> &mut F,
    ) -> Option<Writer<T>>
    where
        V: Value + Clone + Send + Sync + 'static,
        F: Slot<V> + 'static,
    {
        if let ([part], Some((count, set))) = (self.rest, V::AXES)
            && let Some(axis) = part.get_ref().parse().ok().filter(|axis| *axis < count)
        {
            let values: Vec<f64> = Self { rest: &[], ..self }.read(rule)?;
            return Some(Box::new(move |target, progress| {
                if let Some(vector) = field(target).value() {
                    set(vector, axis, progress.value(&values, Mix::mix));
                }
            }));
        }
        let write = self.setting(rule, F::put)?;
        Some(Box::new(move |target, progress| write(field(target), progress)))
    }
}

/// A field that holds a `V`.
pub(in crate::format) trait Slot<V> {
    fn put(&mut self, value: V);
    fn value(&mut self) -> Option<&mut V>;
}

impl<V> Slot<V> for V {
    fn put(&mut self, value: V) {
        *self = value;
    }

    fn value(&mut self) -> Option<&mut V> {
        Some(self)
    }
}

/// For a vector that must be written with all three numbers.
impl Slot<[f64; 3]> for DVec3 {
    fn put(&mut self, value: [f64; 3]) {
        *self = value.into();
    }

    fn value(&mut self) -> Option<&mut [f64; 3]> {
        Some(self.as_mut())
    }
}

impl<V> Slot<V> for Option<V> {
    fn put(&mut self, value: V) {
        *self = Some(value);
    }

    fn value(&mut self) -> Option<&mut V> {
        self.as_mut()
    }
}
