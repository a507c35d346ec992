//! What changes as the scene's clock advances.

pub(super) mod animated;
pub(super) mod clock;
pub(super) mod follow;
pub(super) mod hierarchy;
pub(super) mod placed_light;
pub(super) mod trail;
