//! The tilemap that is being painted: where its cells are on screen, and what can be put in them.

use glam::{DVec2, DVec3, IVec2};
use serde_json::Value as Json;

use super::adding::Home;
use super::building::SHADE;
use super::options::{Brush, Options};
use crate::edit::draft::{Draft, Live, Refusal};
use crate::edit::text::{Assignment, Entry, Item, Kind, Rows};
use crate::edit::view::{Space, Stage};
use crate::frame::Frame;
use crate::scene::{Id, LayerKind, SolidId, Tile, Tilemap};
use crate::solid::Compass;

/// How many cells from the pointer the rims of cliffs are shown, which bounds their cost.
const RIM_REACH: i32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    pub(crate) item: Item,
    pub(super) id: Id<Tilemap>,
    pub(super) space: Space,
    pub(super) position: DVec3,
    pub(super) cell_size: DVec2,
    /// Whether its cells rise from its base, as terrain's and standing tiles do.
    stands: bool,
}

impl Canvas {
    pub(crate) fn item(draft: &Draft, options: &Options) -> Option<Item> {
        Some(Item { kind: Kind::Tilemap, index: options.tilemap.checked_rem(draft.outline.list(Kind::Tilemap).len())? })
    }

    pub(crate) fn new(stage: Stage<'_>, options: &Options) -> Option<Self> {
        let item = Self::item(stage.draft, options)?;
        let Live::Tilemap(id) = stage.draft.live(item)? else { return None };
        let Tilemap { position, ref grid, .. } = stage.draft.scene[id];
        Some(Self {
            item,
            id,
            space: stage.space(item)?,
            position,
            cell_size: grid.cell_size().as_dvec2(),
            stands: stage.is_on(item, LayerKind::Upright),
        })
    }

    /// What the strip offers for a tilemap, each with the tile to show for it.
    pub(crate) fn brushes(draft: &Draft, item: Item) -> Vec<(Brush, Tile)> {
        let (Some(Live::Tilemap(id)), Some(entry)) = (draft.live(item), draft.entry(item)) else { return Vec::new() };
        let special = legend(entry).filter(|(_, value)| !value.is_number());
        let special = special
            .filter_map(|(character, _)| Some((Brush::Legend(character), *draft.scene[id].legend.get(&character)?)));
        let frames = draft.scene[id].grid.tileset().iter().map(|(tile, _)| tile);
        let count = image_frames(draft, entry).unwrap_or(1);
        special
            .chain(frames.filter(|tile| tile.index() < count).map(|tile| (Brush::Frame(tile.index()), tile)))
            .collect()
    }

    /// The cell that is seen at the pointer, or else the one of its base.
    pub(crate) fn cell_at(&self, frame: &Frame, pointer: DVec2) -> Option<IVec2> {
        let pick = if self.stands { frame.pick(pointer) } else { Default::default() };
        pick.cell.filter(|_| pick.solid == Some(SolidId::Tilemap(self.id))).or_else(|| self.base_cell(pointer))
    }

    fn base_cell(&self, pointer: DVec2) -> Option<IVec2> {
        let point = self.space.level(pointer, self.position)? - self.position;
        Some((point.truncate() / self.cell_size).floor().as_ivec2())
    }

    /// Where a point of a cell's top is shown. `share` goes from 0 to 1 across the cell.
    fn on_top(&self, tilemap: &Tilemap, cell: IVec2, share: DVec2) -> Option<DVec2> {
        let top = tilemap.rise * f64::from(tilemap.height(cell));
        self.space.show(self.position + ((cell.as_dvec2() + share) * self.cell_size).extend(top))
    }

    /// A line around the top of a cell.
    pub(crate) fn outline(&self, draft: &Draft, cell: IVec2) -> Vec<DVec2> {
        let corners = [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y, DVec2::ZERO];
        corners.into_iter().filter_map(|corner| self.on_top(&draft.scene[self.id], cell, corner)).collect()
    }

    /// The top edges, near a point on screen, beyond which the next cell is lower or empty. With one tile above and
    /// below, the far edge of a hill would not show at all.
    pub(crate) fn rims(&self, draft: &Draft, near: DVec2) -> Vec<[DVec2; 2]> {
        let (tilemap, Some(middle)) = (&draft.scene[self.id], self.base_cell(near)) else { return Vec::new() };
        let level = |cell| tilemap.grid.get(cell).map(|_| tilemap.height(cell));
        let rim = |(cell, side): (IVec2, Compass)| {
            let step = side.step();
            (level(cell + step.as_ivec2()) < level(cell)).then_some(())?;
            let [from, to] = [-1.0, 1.0].map(|way| self.on_top(tilemap, cell, 0.5 + (step + way * step.perp()) / 2.0));
            Some([from?, to?])
        };
        let reach = || -RIM_REACH..=RIM_REACH;
        let cells = reach().flat_map(|y| reach().map(move |x| middle + IVec2::new(x, y)));
        cells.flat_map(|cell| Compass::ALL.map(|side| (cell, side))).filter_map(rim).collect()
    }

    /// Gives a flat tilemap `heights`, and the upright layer that those need. Returns whether the text changed.
    pub(crate) fn make_terrain(draft: &mut Draft, item: Item) -> Result<bool, Refusal> {
        let (Some(entry), Some(mount)) = (draft.entry(item), draft.mount(item)) else { return Ok(false) };
        let Some(layer) = draft.scene.layer_of(mount.layer).filter(|_| entry.text("heights").is_none()) else {
            return Ok(false);
        };
        let (home, moves, origin, mut keys) = (Home::upright(draft), !layer.is_in_space(), layer.origin(), Vec::new());
        keys.extend(moves.then(|| home.key()));
        keys.extend((moves && origin != home.origin).then(|| home.position(mount.position + origin)));
        let is_shaded = entry.keys["shade"].is_number() || home.id.is_some_and(|id| draft.scene[id].shade > 0.0);
        keys.extend((!is_shaded).then(|| format!("shade = {SHADE}")));
        keys.push(r#"heights = """#.to_owned());
        draft.edit(|document| {
            if moves {
                home.declare(document)?;
            }
            document.assign(&[Assignment::new(item, keys.join("\n"))])
        })?;
        Ok(true)
    }
}

fn image_frames(draft: &Draft, entry: &Entry) -> Option<u32> {
    Some(draft.scene[draft.scene.find::<crate::scene::Image>(entry.text("image")?)?].frame_count())
}

pub(super) fn legend(entry: &Entry) -> impl Iterator<Item = (char, &Json)> {
    let entries = entry.keys["legend"].as_object().into_iter().flatten();
    entries.filter_map(|(key, value)| Some((key.parse().ok().filter(|key| *key != Rows::EMPTY)?, value)))
}
