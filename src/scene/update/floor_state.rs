//! What a scene remembers for its floors.

use std::collections::BTreeMap;

use crate::scene::{Id, Sprite};

/// The few sprites that matter to floors.
#[derive(Clone, Debug, Default)]
pub(in crate::scene) struct Census {
    /// The sprites that may be grounded on a path.
    pub(super) path_walkers: Vec<Id<Sprite>>,
    /// Whether any sprite has ever been found to be a solid.
    pub(super) has_solid_sprites: bool,
    /// The newest sprite that has been looked at.
    pub(super) newest: Option<Id<Sprite>>,
}

/// The floor on which each sleeping, grounded sprite went to sleep.
#[derive(Clone, Debug, Default)]
pub(in crate::scene) struct Sleepers {
    pub(super) floors: BTreeMap<Id<Sprite>, f64>,
    pub(super) last_checked: Option<Id<Sprite>>,
}
