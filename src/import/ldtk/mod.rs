//! LDtk projects, from version 0.6 on.
//!
//! A project stores every tile that its rules have placed, so no rule is run. `schema` is the part of its JSON that is
//! read. A layer may stack tiles in a cell, shift them off the grid and fade them one by one, which a `TileGrid` cannot:
//! `tilesets` gives a shifted tile a kind of its own, and `stacking` deals a layer's tiles out to several grids.

mod background;
mod entities;
mod layers;
mod project;
mod schema;
mod stacking;
mod tilesets;

pub(super) use project::load;
