//! A tilemap's `rows` or `heights`, as a grid of characters.

use glam::IVec2;

use super::spelling::text_block;

pub(crate) struct Rows {
    lines: Vec<Vec<char>>,
    ends_with_newline: bool,
}

impl Rows {
    pub(crate) const EMPTY: char = ' ';

    pub(crate) fn new(text: &str) -> Self {
        let lines = text.lines().map(|line| line.chars().collect()).collect();
        Self { lines, ends_with_newline: text.is_empty() || text.ends_with('\n') }
    }

    pub(crate) fn size(&self) -> IVec2 {
        IVec2::new(self.lines.iter().map(Vec::len).max().unwrap_or(0) as i32, self.lines.len() as i32)
    }

    pub(crate) fn get(&self, cell: IVec2) -> char {
        let found = || self.lines.get(usize::try_from(cell.y).ok()?)?.get(usize::try_from(cell.x).ok()?);
        found().copied().unwrap_or(Self::EMPTY)
    }

    /// Writes a cell whose coordinates are not negative. The rows grow to hold it, with `padding` in the gap.
    pub(crate) fn set(&mut self, cell: IVec2, character: char, padding: char) {
        if self.get(cell) == character {
            return;
        }
        let (x, y) = (cell.x as usize, cell.y as usize);
        self.lines.resize(self.lines.len().max(y + 1), Vec::new());
        let line = &mut self.lines[y];
        line.resize(line.len().max(x + 1), padding);
        line[x] = character;
        while character == Self::EMPTY && line.pop_if(|last| *last == Self::EMPTY).is_some() {}
    }

    /// Adds empty columns on the left and empty rows above.
    pub(crate) fn indent(&mut self, cells: IVec2) {
        if self.lines.is_empty() {
            return;
        }
        for line in self.lines.iter_mut().filter(|line| !line.is_empty()) {
            line.splice(..0, vec![Self::EMPTY; cells.x as usize]);
        }
        self.lines.splice(..0, vec![Vec::new(); cells.y as usize]);
    }

    /// Drops the cells beyond a size.
    pub(crate) fn crop(&mut self, size: IVec2) {
        self.lines.truncate(size.y as usize);
        self.lines.iter_mut().for_each(|line| line.truncate(size.x as usize));
    }

    /// The rows as a TOML value.
    pub(crate) fn spelt(&self) -> String {
        let lines = Vec::from_iter(self.lines.iter().map(String::from_iter)).join("\n");
        text_block(&if self.ends_with_newline && !self.lines.is_empty() { lines + "\n" } else { lines })
    }
}
