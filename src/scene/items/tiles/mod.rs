//! Tile grids: sparse chunks of four-byte cells, laid out on a lattice and visited by area.

mod chunks;
mod column_art;
mod columns;
mod drawing;
mod drawn_solids;
mod edges;
mod from_image;
mod grid;
mod heights;
mod joining;
mod lattice;
mod level_frame;
mod loose;
mod painting;
mod place;
#[cfg(test)]
mod tests;
mod tile;
mod tilemap;
mod tileset;

pub(crate) use column_art::LooseTops;
pub(crate) use columns::{Column, Columns};
pub(crate) use drawn_solids::DrawnSolids;
pub(crate) use grid::RenderOrder;
pub use grid::TileGrid;
pub(crate) use heights::Heights;
pub use lattice::Stagger;
pub(crate) use lattice::{Lattice, Squares};
pub(crate) use level_frame::LevelFrame;
pub(crate) use loose::{LooseOrder, LooseTile};
pub(crate) use place::GridPlace;
pub use tile::Tile;
pub(crate) use tile::{TileArt, rotation};
pub use tilemap::Tilemap;
pub(crate) use tileset::{Animation, Extent, Sizing};
pub use tileset::{TileKind, Tileset};
