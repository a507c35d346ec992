//! How the battle looks. Start at `stage`.

mod actor;
mod assets;
mod fire;
mod hud;
mod island;
mod marks;
mod sky;
mod stage;

pub use assets::Result;
pub use hud::Button;
pub use marks::{Choice, Mark};
pub use stage::{Pointed, Stage};
