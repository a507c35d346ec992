//! Scan conversion of a [`Primitive`](crate::Primitive) into rectangles that do not overlap.
//!
//! `polyline` and `boxed` give the spans of one row at a time, and `rows` joins equal rows. Only the
//! rows inside a clip rectangle are visited, so a huge shape costs no more than the part in sight.

mod boxed;
mod polyline;
mod rows;
mod shape;
#[cfg(test)]
mod tests;
