//! Tests of what no picture shows.

mod frames;
mod ground;
mod shaders;
mod support;
mod tunings;
