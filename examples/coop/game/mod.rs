//! The game, with no window in it. Start at `rules`.
//!
//! Each of the two levels is a `World`, with a scene of its own. A scene file in `assets/coop` holds
//! its scenery and lights, and the code adds what moves.

mod assets;
mod effects;
mod hud;
mod input;
mod level;
mod menu;
mod minimap;
mod painter;
mod player;
mod rules;
mod slime;
mod talk;
mod world;

pub use input::{Input, Pad};
pub use painter::Painter;
pub use rules::Game;
