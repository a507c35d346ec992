//! Tests of what no picture shows.

mod division;
mod frames;
mod ground;
mod shaders;
mod support;
mod tunings;
