//! Projects, culls and sorts items into draw lists. Sprites, tiles, glyphs and particles are all items.

mod cards;
mod cull;
mod face_set;
mod ground_bake;
mod item;
mod layer_queue;
mod list_builder;
mod place;
mod place_face;
mod settings;
mod solid_item;
mod solid_sight;
mod space_queue;

pub(crate) use cards::{Card, CardList};
pub(crate) use cull::CullRegion;
pub(crate) use item::{DrawItem, ItemKind, PlainFrame, solid_cel};
pub(crate) use layer_queue::{CardCasters, LayerLists, LayerQueue, QueueSettings};
pub(crate) use list_builder::DrawListBuilder;
pub(crate) use settings::{ListSettings, Orientation, copies};
pub(crate) use solid_item::{PaintedFace, SolidItem, SolidPlace, SolidShape};
pub(crate) use solid_sight::SolidSight;
pub(crate) use space_queue::{CasterFace, SolidCasters, SpaceCards, SpaceQueue};
