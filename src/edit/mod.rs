//! Changes a scene file's text, and keeps every byte that need not change. It needs no GPU and no window.
//!
//! An edit is first made to the parsed file, as `--set` makes it. `splices` then finds the least changes that give
//! the text the same meaning, and `spelling` writes the new values.

mod document;
mod spelling;
mod splices;

pub use document::Document;
