//! Tests of what no picture shows.

mod frames;
mod magnification;
mod occlusion;
mod shaders;
