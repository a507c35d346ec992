//! LDtk projects, from version 0.6 on.
//!
//! `schema` is the part of a project's JSON that is read. A project stores every tile that its rules have placed, so
//! loading runs no rule. A layer may stack tiles in a cell, shift them off the grid and fade them one by one, so they
//! become loose tiles. `rules` reads the rules, for when a game changes an IntGrid.

mod background;
mod entities;
mod layers;
mod project;
mod rules;
mod schema;
mod tilesets;

pub(super) use project::load;
