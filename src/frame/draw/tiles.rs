//! Which cell each tile of a list shows, for picks.

use glam::IVec2;

use crate::frame::layout::Projector;
use crate::scene::SolidId;
use crate::solid::FacePlane;

#[derive(Clone, Copy, Debug)]
pub(crate) struct TileRef {
    pub(crate) solid: SolidId,
    /// A map's tile object has none.
    pub(crate) cell: Option<IVec2>,
    /// The plane of the world that it lies in. A tile of a screen layer has none.
    pub(crate) plane: Option<FacePlane>,
}

#[derive(Clone, Debug)]
pub(crate) struct ListTiles {
    pub(crate) projector: Projector,
    /// Each tile has the index at which its quad was added. Those indices rise.
    pub(crate) tiles: Vec<(u32, TileRef)>,
}
