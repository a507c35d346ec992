//! Glow, masks, clean turns and water seen from the side.

mod clean_turns;
mod glow;
mod masks;
mod waterline;
