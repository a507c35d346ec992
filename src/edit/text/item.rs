//! Names for the items of a scene file, which stay the same from one load to the next.

use super::spelling::Value;

/// A list of tables in a scene file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    Sprite,
    Block,
    Light,
    Emitter,
    Text,
    Shape,
    Wall,
    Tilemap,
    Layer,
    Track,
}

impl Kind {
    pub(crate) const ALL: [Self; 10] = {
        use Kind::*;
        [Sprite, Block, Light, Emitter, Text, Shape, Wall, Tilemap, Layer, Track]
    };

    pub(crate) fn key(self) -> &'static str {
        ["sprite", "block", "light", "emitter", "text", "shape", "wall", "tilemap", "layer", "track"][self as usize]
    }

    /// Its items in a parsed file.
    pub(super) fn list<'a>(self, root: &'a Value<'a>) -> &'a [Value<'a>] {
        root.get_ref().get(self.key()).and_then(|list| list.get_ref().as_array()).map_or(&[], |list| list)
    }

    /// The indices of the items that are of this kind, in rising order.
    pub(crate) fn indices(self, items: &[Item]) -> Vec<usize> {
        let mut indices = Vec::from_iter(items.iter().filter(|item| item.kind == self).map(|item| item.index));
        indices.sort_unstable();
        indices.dedup();
        indices
    }
}

/// An item, by its place in its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Item {
    pub(crate) kind: Kind,
    pub(crate) index: usize,
}

/// What can be selected: a whole item, or one point of its path or its wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Target {
    pub(crate) item: Item,
    pub(crate) point: Option<usize>,
}

impl From<Item> for Target {
    fn from(item: Item) -> Self {
        Self { item, point: None }
    }
}
