//! Edits a scene by pointing at it, with no GPU and no window. [`Editor`] is all that a host needs.
//!
//! The text of the scene file is the one source of truth. A tool changes the fewest bytes of it, and the editor shows
//! the scene that the result loads to. Only a drag runs ahead of the text, which it writes when it ends.

mod actions;
mod draft;
mod editor;
mod gestures;
mod input;
mod showing;
mod text;
mod tools;
mod ui;
mod view;

pub use editor::Editor;
pub use input::{Input, Response};
pub use text::Document;
pub use ui::Overlay;
