//! Tile grids: sparse chunks of four-byte cells, laid out on a lattice and visited by area.

mod chunks;
mod drawing;
mod edges;
mod from_image;
mod grid;
mod joining;
mod lattice;
mod level_frame;
mod loose;
mod painting;
#[cfg(test)]
mod tests;
mod tile;
mod tilemap;
mod tileset;

pub(crate) use grid::RenderOrder;
pub use grid::TileGrid;
pub(crate) use lattice::Lattice;
pub use lattice::Stagger;
pub(crate) use level_frame::LevelFrame;
pub(crate) use loose::{LooseOrder, LooseTile};
pub use tile::Tile;
pub(crate) use tile::{TileArt, rotation};
pub use tilemap::Tilemap;
pub(crate) use tileset::{Animation, Extent, Sizing};
pub use tileset::{TileKind, Tileset};
