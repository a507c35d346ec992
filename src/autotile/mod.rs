//! Chooses tiles by their neighbours. Each choice is a pure function of a cell, the cells around it and a seed, so no
//! picture depends on the order of edits. Nothing here knows how a grid is stored.

mod ldtk_random;
mod neighbours;
mod rules;
mod sheets;
mod terrain;

pub(crate) use neighbours::{CORNERS, STEPS, corner_frame, owns_corner, sharers};
pub(crate) use rules::{Checker, Condition, IntGridWindow, Perlin, Rule, RuleSet, RuleTile, Stamp, Test};
pub use sheets::SheetLayout;
pub(crate) use sheets::{Arrangement, blob_sum};
pub(crate) use terrain::{TerrainKind, TerrainSet, Transforms, WangId};
