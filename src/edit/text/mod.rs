//! Changes a scene file's text, and keeps every byte that need not change.
//!
//! `splices` finds the least changes that give the text the meaning that is wanted, and `spelling` writes the new
//! values. `lists` adds, copies and removes whole items. `outline` is what the tools read of the text.

mod document;
mod history;
mod item;
mod lists;
mod outline;
mod rows;
mod spelling;
mod splices;

pub(super) use document::Assignment;
pub use document::Document;
pub(super) use history::History;
pub(super) use item::{Item, Kind, Target};
pub(super) use outline::{Entry, Outline, spell_point};
pub(super) use rows::Rows;
