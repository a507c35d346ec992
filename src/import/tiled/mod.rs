//! Tiled maps and worlds, with their tilesets and templates.
//!
//! Both syntaxes are first read into one tree of `element`s, so that each rule of the format is written once and any
//! file may name a file of the other syntax.

mod catalog;
mod cells;
mod context;
mod document;
mod element;
mod images;
mod json;
mod json_value;
mod layers;
mod layout;
mod map;
mod objects;
mod project;
mod properties;
mod templates;
mod terrains;
mod tileset;
mod tileset_image;
mod tileset_list;
mod world;
mod xml;

pub(super) use map::load;
pub(super) use tileset_image::load as load_tileset;
pub(super) use world::load as load_world;
