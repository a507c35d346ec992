//! Paints the cells of a `[[tilemap]]`, and raises and lowers them.

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::FxHashSet;
use serde_json::Value as Json;

use super::adding::Home;
use super::building::SHADE;
use super::change::moved;
use super::options::{Area, Brush, Options, Tool};
use crate::edit::draft::{Draft, Live, Refusal};
use crate::edit::text::{Assignment, Entry, Item, Kind, Rows, spell_point};
use crate::edit::view::{Space, Stage};
use crate::format::quoted;
use crate::frame::Frame;
use crate::scene::{Id, LayerKind, SolidId, Tile, Tilemap};

/// One stroke makes a tilemap at most this many cells larger on each side. Near the horizon, it could be millions.
const MOST_GROWTH: i32 = 64;
/// A height is one digit in this base.
const HEIGHTS: u32 = 36;

/// The tilemap that is being painted.
#[derive(Clone, Copy)]
pub(crate) struct Canvas {
    pub(crate) item: Item,
    id: Id<Tilemap>,
    space: Space,
    position: DVec3,
    cell_size: DVec2,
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
        let on_base =
            || Some(((self.space.level(pointer, self.position)? - self.position).truncate() / self.cell_size).floor());
        pick.cell.filter(|_| pick.solid == Some(SolidId::Tilemap(self.id))).or_else(|| Some(on_base()?.as_ivec2()))
    }

    /// A line around the top of a cell.
    pub(crate) fn outline(&self, draft: &Draft, cell: IVec2) -> Vec<DVec2> {
        let top = DVec3::Z * draft.scene[self.id].rise * f64::from(draft.scene[self.id].height(cell));
        let corners = [IVec2::ZERO, IVec2::X, IVec2::ONE, IVec2::Y, IVec2::ZERO]
            .map(|corner| cell.as_dvec2() + corner.as_dvec2());
        corners
            .iter()
            .filter_map(|at| self.space.show(self.position + top + (at * self.cell_size).extend(0.0)))
            .collect()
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

fn legend(entry: &Entry) -> impl Iterator<Item = (char, &Json)> {
    let entries = entry.keys["legend"].as_object().into_iter().flatten();
    entries.filter_map(|(key, value)| Some((key.parse().ok().filter(|key| *key != Rows::EMPTY)?, value)))
}

/// What a stroke does to each cell.
#[derive(Clone, Copy)]
enum Ink {
    Tile {
        character: char,
        /// The frame to add to the legend for it.
        new_frame: Option<u32>,
    },
    Rise(i32),
}

pub(crate) struct Stroke {
    canvas: Canvas,
    /// The picture before the stroke, so that a cell which rises does not move under the pointer.
    picture: Frame,
    rows: Rows,
    heights: Rows,
    ink: Ink,
    area: Area,
    first: IVec2,
    last: IVec2,
    cells: FxHashSet<IVec2>,
}

impl Stroke {
    pub(crate) fn new(
        draft: &mut Draft,
        canvas: Canvas,
        picture: Frame,
        pointer: DVec2,
        options: &Options,
    ) -> Option<Self> {
        let entry = draft.entry(canvas.item)?;
        let [rows, heights] = ["rows", "heights"].map(|key| Rows::new(entry.text(key).unwrap_or_default()));
        let ink = match options.brush {
            _ if options.tool == Tool::Height => Ink::Rise(options.rise),
            Brush::Erase => Ink::Tile { character: Rows::EMPTY, new_frame: None },
            Brush::Legend(character) => Ink::Tile { character, new_frame: None },
            Brush::Frame(frame) => match legend(entry).find(|(_, value)| value.as_f64() == Some(frame.into())) {
                Some((character, _)) => Ink::Tile { character, new_frame: None },
                None => Ink::Tile { character: free_character(entry)?, new_frame: Some(frame) },
            },
        };
        let first = canvas.cell_at(&picture, pointer)?;
        let mut stroke = Self {
            canvas,
            picture,
            rows,
            heights,
            ink,
            area: options.area,
            first,
            last: first,
            cells: Default::default(),
        };
        stroke.first = stroke.within_reach(first);
        stroke.last = stroke.first;
        stroke.to(draft, pointer);
        Some(stroke)
    }

    fn within_reach(&self, cell: IVec2) -> IVec2 {
        cell.clamp(IVec2::splat(-MOST_GROWTH), self.rows.size() + MOST_GROWTH)
    }

    pub(crate) fn to(&mut self, draft: &mut Draft, pointer: DVec2) -> Option<()> {
        let cell = self.within_reach(self.canvas.cell_at(&self.picture, pointer)?);
        let (from, tilemap) = (std::mem::replace(&mut self.last, cell), &mut draft.scene[self.canvas.id]);
        let covered = match self.area {
            Area::Fill if self.cells.is_empty() => self.region(),
            Area::Fill => Vec::new(),
            Area::Brush => {
                let count = (cell - from).abs().max_element().max(1);
                let along = |step: i32| from.as_dvec2().lerp(cell.as_dvec2(), f64::from(step) / f64::from(count));
                (0..=count).map(|step| along(step).round().as_ivec2()).collect()
            }
            Area::Rectangle => {
                let (min, max) = (self.first.min(cell), self.first.max(cell));
                let left: Vec<_> = self.cells.extract_if(|cell| cell.clamp(min, max) != *cell).collect();
                left.into_iter().for_each(|cell| self.show(tilemap, cell, false));
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))).collect()
            }
        };
        for cell in covered {
            if self.cells.insert(cell) {
                self.show(tilemap, cell, true);
            }
        }
        Some(())
    }

    /// The cells within the rows that are joined to the first, and have its tile or, for heights, its height.
    fn region(&self) -> Vec<IVec2> {
        let look = |cell| match self.ink {
            Ink::Tile { .. } => u32::from(self.rows.get(cell)),
            Ink::Rise(_) if self.rows.get(cell) == Rows::EMPTY => u32::MAX,
            Ink::Rise(_) => self.height(cell, false),
        };
        let (size, mut seen, mut open) = (self.rows.size(), FxHashSet::default(), vec![self.first]);
        while let Some(cell) = open.pop() {
            if cell.min_element() >= 0 && cell.cmplt(size).all() && look(cell) == look(self.first) && seen.insert(cell)
            {
                open.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| cell + step));
            }
        }
        seen.into_iter().collect()
    }

    /// A cell's height before or after the stroke.
    fn height(&self, cell: IVec2, is_after: bool) -> u32 {
        let before = self.heights.get(cell).to_digit(HEIGHTS).unwrap_or(0);
        match self.ink {
            Ink::Rise(by) if is_after && self.rows.get(cell) != Rows::EMPTY => {
                before.saturating_add_signed(by).min(HEIGHTS - 1)
            }
            _ => before,
        }
    }

    fn show(&self, tilemap: &mut Tilemap, cell: IVec2, is_after: bool) {
        let Ink::Tile { character, new_frame } = self.ink else {
            return tilemap.set_height(cell, self.height(cell, is_after));
        };
        let character = if is_after { character } else { self.rows.get(cell) };
        let tile = tilemap.legend.get(&character).copied().or(new_frame.filter(|_| is_after).map(Tile::new));
        tilemap.grid.set(cell, tile);
    }

    pub(crate) fn write(mut self, draft: &mut Draft) -> Result<(), Refusal> {
        let (Canvas { item, position, cell_size, .. }, mut keys) = (self.canvas, Vec::new());
        let changed = Vec::from_iter(self.cells.iter().copied().filter(|cell| match self.ink {
            Ink::Tile { character, .. } => self.rows.get(*cell) != character,
            Ink::Rise(_) => self.height(*cell, true) != self.height(*cell, false),
        }));
        match (self.ink, draft.entry(item)) {
            (Ink::Rise(_), _) if changed.is_empty() => {
                return Err("A cell needs a tile to have a height, which goes from 0 to 35.".into());
            }
            (Ink::Rise(_), _) => {
                if self.heights.size() == IVec2::ZERO {
                    // A full grid of digits lines up with the rows, so it is easier to read and to type in.
                    let size = self.rows.size();
                    (0..size.y).for_each(|y| self.heights.set(IVec2::new(size.x - 1, y), '0', '0'));
                }
                for cell in changed {
                    self.heights.set(cell, char::from_digit(self.height(cell, true), HEIGHTS).unwrap_or('0'), '0');
                }
                keys.push(format!("heights = {}", self.heights.spelt()));
            }
            (Ink::Tile { character, new_frame }, Some(entry)) if !changed.is_empty() => {
                // Rows have no negative cells, so a tilemap grows north and west by moving its corner.
                let growth = -changed.iter().fold(IVec2::ZERO, |least, cell| least.min(*cell));
                if growth != IVec2::ZERO {
                    let corner = moved(position, (-growth.as_dvec2() * cell_size).extend(0.0));
                    keys.push(format!("position = {}", spell_point(corner, &entry.keys["position"])));
                    self.rows.indent(growth);
                    self.heights.indent(growth);
                }
                changed.into_iter().for_each(|cell| self.rows.set(cell + growth, character, Rows::EMPTY));
                // Heights may not reach past the rows, which erasing can shorten.
                self.heights.crop(self.rows.size());
                keys.extend(entry.text("heights").map(|_| format!("heights = {}", self.heights.spelt())));
                keys.extend(new_frame.map(|frame| format!("legend.{} = {frame}", quoted(&character.to_string()))));
                keys.push(format!("rows = {}", self.rows.spelt()));
            }
            _ => {}
        }
        draft.edit(|document| document.assign(&[Assignment::new(item, keys.join("\n"))]))
    }
}

/// A character that a legend does not use. Each is one column wide and needs no escape.
fn free_character(entry: &Entry) -> Option<char> {
    let ranges = ['a'..='z', 'A'..='Z', '0'..='9', '('..='/', ':'..='@', '\u{c0}'..='\u{24f}'];
    ranges.into_iter().flatten().find(|character| entry.keys["legend"].get(character.to_string()).is_none())
}
