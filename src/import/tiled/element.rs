//! One tree for both of Tiled's syntaxes, in the shape of the XML one.

#[derive(Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    /// The byte of the file at which it starts.
    pub(super) start: usize,
    pub(super) attributes: Vec<(String, String)>,
    pub(super) children: Vec<Element>,
    pub(super) text: String,
    /// Cells that the file lists one by one, which would be too many as children.
    pub(super) gids: Vec<u32>,
}

impl Element {
    /// About what a JSON value takes, parsed and in this tree together.
    pub(super) const BYTES_PER_NODE: u64 = 256;

    pub(super) fn new(name: &str, start: usize) -> Self {
        Self { name: name.to_owned(), start, ..Self::default() }
    }

    pub(super) fn with(mut self, key: &str, value: impl Into<String>) -> Self {
        self.attributes.push((key.to_owned(), value.into()));
        self
    }
}

/// A mistake of syntax, and its line.
pub(super) struct Malformed(pub(super) usize, pub(super) String);

/// Reads `3` or `3.0`.
pub(super) fn whole<T: TryFrom<i64>>(text: &str) -> Option<T> {
    let float = || text.parse().ok().filter(|number: &f64| number.fract() == 0.0 && number.abs() < 9e15);
    T::try_from(text.parse().ok().or_else(|| float().map(|number| number as i64))?).ok()
}
