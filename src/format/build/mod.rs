//! From the format's tables to a scene: names are looked up, files read, and keys checked together.

mod blocks;
mod builder;
mod colors;
mod images;
mod layers;
mod legends;
mod lights;
mod links;
mod looks;
mod masks;
mod names;
mod pieces;
mod shaders;
mod sprites;
mod stacks;
mod steps;
mod texts;
mod tilemaps;
mod tracks;
mod view;

pub(super) use steps::scene;
