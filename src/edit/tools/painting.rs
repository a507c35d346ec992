//! Paints the cells of a `[[tilemap]]`, and raises and lowers them.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::canvas::{Canvas, legend};
use super::carried::Carried;
use super::change::{Changes, moved};
use super::options::{Area, Brush, Options, Tool};
use crate::edit::draft::{Draft, Refusal};
use crate::edit::text::{Assignment, Entry, Rows, spell_point};
use crate::format::quoted;
use crate::frame::Frame;
use crate::scene::Tile;

/// One stroke makes a tilemap at most this many cells larger on each side. Near the horizon, it could be millions.
const MOST_GROWTH: i32 = 64;
/// A height is one digit in this base.
const HEIGHTS: u32 = 36;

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
    carried: Carried,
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
        let corner = canvas.space.to_world.transform_point3(canvas.position);
        let carried = matches!(ink, Ink::Rise(_)).then(|| Carried::by(draft, &draft.scene[canvas.id], corner));
        let mut stroke = Self {
            canvas,
            picture,
            rows,
            heights,
            ink,
            carried: carried.unwrap_or_default(),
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
        let from = std::mem::replace(&mut self.last, cell);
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
                left.into_iter().for_each(|cell| self.show(draft, cell, false));
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| IVec2::new(x, y))).collect()
            }
        };
        for cell in covered {
            if self.cells.insert(cell) {
                self.show(draft, cell, true);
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

    /// Puts the things over a cell where they are before or after the stroke.
    fn carry(&self, draft: &Draft, cell: IVec2, is_after: bool) -> Changes {
        let steps = f64::from(self.height(cell, is_after)) - f64::from(self.height(cell, false));
        self.carried.raised(cell, steps * draft.scene[self.canvas.id].rise)
    }

    fn show(&self, draft: &mut Draft, cell: IVec2, is_after: bool) {
        let tilemap = &mut draft.scene[self.canvas.id];
        let Ink::Tile { character, new_frame } = self.ink else {
            tilemap.set_height(cell, self.height(cell, is_after));
            return self.carry(draft, cell, is_after).show(draft);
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
        let carried = changed.iter().flat_map(|cell| self.carry(draft, *cell, true).assignments(draft));
        let mut assignments = Vec::from_iter(carried);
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
        assignments.push(Assignment::new(item, keys.join("\n")));
        draft.edit(|document| document.assign(&assignments))
    }
}

/// A character that a legend does not use. Each is one column wide and needs no escape.
fn free_character(entry: &Entry) -> Option<char> {
    let ranges = ['a'..='z', 'A'..='Z', '0'..='9', '('..='/', ':'..='@', '\u{c0}'..='\u{24f}'];
    ranges.into_iter().flatten().find(|character| entry.keys["legend"].get(character.to_string()).is_none())
}
