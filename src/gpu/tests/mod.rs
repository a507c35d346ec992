//! Tests of what no picture shows.

mod frames;
mod occlusion;
mod shaders;
