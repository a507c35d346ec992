//! Step 2, one walk of the scene: each item goes to the queue of every view. Tile grids are visited by area, for each list.
//!
//! `walk.rs` has the order. `layers.rs` and `groups.rs` set the queues up, `extractor.rs` is what the
//! walk carries, and each other file handles one kind of item.

mod casters;
mod crop;
mod cutaway;
mod extractor;
mod grid_solids;
mod groups;
mod layers;
mod lights;
mod mask_lists;
mod masks;
mod materials;
mod particles;
mod primitives;
mod resolved_sprite;
mod solids;
mod spaces;
mod sprite_cache;
mod sprites;
mod sun;
mod text;
mod tiles;
mod walk;

pub(super) use groups::GroupLists;
pub(super) use walk::{Extracted, extract};
