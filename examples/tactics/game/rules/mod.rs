//! The rules. Start at `battle`.

mod battle;
mod board;
mod slimes;
mod unit;

pub use battle::{Battle, Event, Order, Outcome, ROUNDS};
pub use board::{Board, Floor, Footing, STAIRS_RISE, Spot};
pub use unit::{Kind, Unit, UnitId};
