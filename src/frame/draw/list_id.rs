/// An index into the lists of a [`DrawData`](super::DrawData).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ListId(pub(super) usize);
