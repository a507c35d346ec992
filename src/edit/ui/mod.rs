//! The editor's buttons, keys, handles and hints. They are drawn as a scene of their own, over the user's.

mod bars;
mod command;
mod overlay;
mod paint;

pub(super) use bars::{Bars, Question, State};
pub(super) use command::Command;
pub use overlay::Overlay;
pub(super) use paint::{draw_bars, draw_handles, draw_marks};
