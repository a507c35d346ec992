//! Finds the things over the cells of a terrain, which rise and fall with those cells.

use glam::{DVec3, IVec2};
use rustc_hash::FxHashMap;

use super::change::{Change, Changes, moved};
use crate::edit::draft::{Draft, Live};
use crate::edit::text::{Item, Kind};
use crate::scene::{Layer, Tilemap};

/// The things over each cell, with the positions that they had before the stroke.
#[derive(Default)]
pub(super) struct Carried(FxHashMap<IVec2, Vec<(Item, DVec3)>>);

impl Carried {
    /// The things whose floor is a cell of the tilemap, which has its corner at a world point. A block may span many
    /// cells, and a path passes over many, so neither is carried.
    pub(super) fn by(draft: &Draft, tilemap: &Tilemap, corner: DVec3) -> Self {
        let (scene, mut cells) = (&draft.scene, FxHashMap::<_, Vec<_>>::default());
        let over = |item: Item| {
            let mount = draft.mount(item).filter(|mount| mount.parent.is_none() && !draft.has_points(item))?;
            let origin = match draft.live(item)? {
                Live::Sprite(id) if scene[id].may_be_grounded() => return None,
                Live::Light(_) => DVec3::ZERO,
                _ => scene.layer_of(mount.layer).filter(|layer| layer.is_in_space()).map(Layer::origin)?,
            };
            let point = origin + mount.position;
            let cell = tilemap.grid.cell_at((point - corner).truncate());
            let top = corner.z + tilemap.rise * f64::from(tilemap.height(cell));
            let is_on_top = |z: f64| (z - top).abs() < 0.5;
            (is_on_top(point.z) || point.z > top && is_on_top(scene.floor(point))).then_some((cell, mount.position))
        };
        let kinds = [Kind::Sprite, Kind::Light, Kind::Emitter, Kind::Text];
        for (item, _) in kinds.into_iter().flat_map(|kind| draft.outline.of_kind(kind)) {
            over(item).into_iter().for_each(|(cell, position)| cells.entry(cell).or_default().push((item, position)));
        }
        Self(cells)
    }

    /// Puts the things over a cell this far above where they were.
    pub(super) fn raised(&self, cell: IVec2, rise: f64) -> Changes {
        let raised = |(item, at): &(Item, DVec3)| (*item, vec![Change::Points(vec![moved(*at, DVec3::Z * rise)])]);
        Changes(self.0.get(&cell).into_iter().flatten().map(raised).collect())
    }
}
