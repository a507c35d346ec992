//! What each tool does. While a drag lasts it changes only the scene, and it writes the text once, at its end.

mod adding;
mod building;
mod canvas;
mod carried;
mod change;
mod moving;
mod options;
mod painting;
mod pulling;
mod selected;

pub(super) use adding::{add, images};
pub(super) use building::Build;
pub(super) use canvas::Canvas;
pub(super) use change::Changes;
pub(super) use moving::Move;
pub(super) use options::{Area, BlockForm, Brush, COLORS, Options, Stamp, Tool};
pub(super) use painting::Stroke;
pub(super) use pulling::Pull;
pub(super) use selected::{copy, delete, recolor, reshape, turn};
