//! Tile grids: sparse chunks of four-byte cells, laid out on a lattice and visited by area.

mod chunks;
mod grid;
mod lattice;
#[cfg(test)]
mod tests;
mod tile;
mod tilemap;
mod tileset;

pub use grid::TileGrid;
pub(crate) use grid::{RenderOrder, TileArt};
pub(crate) use lattice::{Lattice, Stagger};
pub use tile::Tile;
pub(crate) use tile::rotation;
pub use tilemap::Tilemap;
pub(crate) use tileset::{Animation, Sizing};
pub use tileset::{TileKind, Tileset};
