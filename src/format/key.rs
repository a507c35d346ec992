//! The value of one key, with its place in the file.

use super::source::Span;

/// What a file gave for one key or list item: nothing, a value, or a mistake.
///
/// A mistake has been reported already. It does not spoil the table around it, and it is told from
/// nothing so that it causes no second message.
///
/// Most keys of most tables are absent, so one takes only a null pointer. An empty box is a mistake.
#[derive(Clone, Debug)]
pub(super) struct Key<T>(Option<Box<Option<(T, Span)>>>);

impl<T> Default for Key<T> {
    fn default() -> Self {
        Self(None)
    }
}

/// A list whose items keep their places, and can be mistaken one by one.
pub(super) type List<T> = Vec<Key<T>>;

impl<T> Key<T> {
    pub(super) fn new(value: T, span: Span) -> Self {
        Self(Some(Box::new(Some((value, span)))))
    }

    pub(super) fn mistaken() -> Self {
        Self(Some(Box::new(None)))
    }

    pub(super) fn given(&self) -> Option<(&T, Span)> {
        self.0.as_deref()?.as_ref().map(|(value, span)| (value, *span))
    }

    pub(super) fn value(&self) -> Option<&T> {
        self.given().map(|(value, _)| value)
    }

    pub(super) fn span(&self) -> Option<Span> {
        self.given().map(|(_, span)| span)
    }

    pub(super) fn is_absent(&self) -> bool {
        self.0.is_none()
    }

    pub(super) fn is_mistaken(&self) -> bool {
        matches!(self.0.as_deref(), Some(None))
    }
}

impl<T: Clone> Key<T> {
    pub(super) fn get(&self) -> Option<T> {
        self.value().cloned()
    }

    pub(super) fn or(&self, default: T) -> T {
        self.get().unwrap_or(default)
    }
}

impl<T> Key<List<T>> {
    /// The items of a list, less those that are mistaken.
    pub(super) fn items(&self) -> impl Iterator<Item = (&T, Span)> {
        self.value().into_iter().flatten().filter_map(Key::given)
    }

    /// Whether [`items`](Self::items) leaves any out.
    pub(super) fn has_gaps(&self) -> bool {
        self.is_mistaken() || self.value().into_iter().flatten().any(Key::is_mistaken)
    }
}
