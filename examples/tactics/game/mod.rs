//! The game, with no window in it.
//!
//! `rules` decides what happens, and knows nothing of the scene. It lists what happened as events, which `view` acts
//! out one by one. `play` turns the player's input into orders. The level is `assets/tactics/island.toml`.

mod play;
pub mod rules;
mod view;

pub use play::{Game, Input};
pub use view::Button;
