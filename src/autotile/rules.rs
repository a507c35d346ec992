//! LDtk's auto-layer rules, which place tiles where a pattern of IntGrid values matches.

use std::sync::Arc;

use glam::{BVec2, IVec2, UVec2, ivec2};

use super::ldtk_random::{below, perlin};
use crate::scene::Tile;

#[derive(Debug)]
pub(crate) struct Rule {
    /// The editor's number for it, which is part of its seed.
    pub(crate) uid: i32,
    /// Its tiles are drawn over those of a lower rank.
    pub(crate) rank: u32,
    pub(crate) conditions: Vec<Condition>,
    /// The value of a cell outside the level. Without one, a pattern that reaches such a cell does not match.
    pub(crate) outside: Option<u32>,
    /// Along which axes it is also tried mirrored.
    pub(crate) flips: BVec2,
    /// Whether a match keeps later rules from the cell.
    pub(crate) breaks: bool,
    pub(crate) chance: f64,
    pub(crate) perlin: Option<Perlin>,
    /// It applies to every so many columns and rows, counted from `phase`. Neither is under 1.
    pub(crate) modulo: IVec2,
    pub(crate) phase: IVec2,
    pub(crate) checker: Checker,
    /// One is chosen at random. There is at least one.
    pub(crate) stamps: Vec<Stamp>,
    /// The least and the greatest random offset, in art pixels.
    pub(crate) offsets: [IVec2; 2],
    pub(crate) opacity: f32,
    /// Whether a mirrored match makes other random choices than a plain one, as it does in later versions of the editor.
    pub(crate) reseeds_flips: bool,
}

/// One cell of a pattern.
#[derive(Debug)]
pub(crate) struct Condition {
    pub(crate) step: IVec2,
    pub(crate) test: Test,
    /// Whether the test has to pass or to fail.
    pub(crate) expected: bool,
}

#[derive(Debug)]
pub(crate) enum Test {
    NotEmpty,
    Is(u32),
    InGroup(Arc<[u32]>),
}

/// A rule with this applies only where the noise is not negative.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Perlin {
    pub(crate) seed: i32,
    pub(crate) scale: f64,
    pub(crate) octaves: u8,
}

/// Which way every other repeat of a rule's modulo is moved by a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Checker {
    None,
    Horizontal,
    Vertical,
}

/// One tile, or several that are placed together.
#[derive(Debug)]
pub(crate) struct Stamp {
    /// Each with its offset from the cell, in art pixels.
    pub(crate) tiles: Vec<(Tile, IVec2)>,
    /// Whether it hides its cell, which then needs no later rule.
    pub(crate) hides_cell: bool,
}

/// A tile that a rule places.
pub(crate) struct RuleTile<'a> {
    pub(crate) rule: &'a Rule,
    pub(crate) tile: Tile,
    /// Art pixels from its cell's corner.
    pub(crate) offset: IVec2,
}

/// The rules that are switched on in one layer of one level, in the order in which they are tried.
#[derive(Clone, Debug)]
pub(crate) struct RuleSet {
    rules: Arc<[Arc<Rule>]>,
    seed: i32,
    /// No pattern reaches farther than this many cells.
    pub(crate) radius: i32,
    /// No tile is farther than this from the cell that places it, in art pixels.
    pub(crate) reach: IVec2,
}

/// A copy of a rectangle of an IntGrid, since rules read each cell many times.
pub(crate) struct IntGridWindow {
    first: IVec2,
    width: usize,
    /// Along rows. A cell outside the level has `None`.
    values: Vec<Option<u32>>,
}

impl IntGridWindow {
    /// The cells from `first` to `last`, of a level with `size` columns and rows.
    pub(crate) fn new([first, last]: [IVec2; 2], size: UVec2, value: impl Fn(IVec2) -> u32) -> Self {
        let cells = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| ivec2(x, y)));
        let values = cells.map(|cell| cell.as_uvec2().cmplt(size).all().then(|| value(cell))).collect();
        Self { first, width: (last.x - first.x + 1) as usize, values }
    }

    #[inline]
    fn get(&self, cell: IVec2) -> Option<u32> {
        let IVec2 { x, y } = cell - self.first;
        self.values[y as usize * self.width + x as usize]
    }
}

impl RuleSet {
    pub(crate) fn new(rules: Arc<[Arc<Rule>]>, seed: i32) -> Self {
        let steps = rules.iter().flat_map(|rule| &rule.conditions).map(|condition| condition.step.abs().max_element());
        let reach = rules.iter().map(|rule| rule.reach()).fold(IVec2::ZERO, IVec2::max);
        Self { radius: steps.max().unwrap_or(0), reach, rules, seed }
    }

    /// Visits the tiles that a cell places. `window` has to reach `radius` cells around it.
    pub(crate) fn run(&self, cell: IVec2, window: &IntGridWindow, mut place: impl FnMut(RuleTile)) {
        for rule in self.rules.iter() {
            let mut is_hidden = false;
            for flips in rule.orientations() {
                if !(rule.matches(cell, flips, window, None) && rule.applies_at(cell, self.seed)) {
                    continue;
                }
                let (stamp, shift) = rule.choose(cell, flips, self.seed);
                for &(tile, offset) in &stamp.tiles {
                    let tile = tile.with_flip_x(flips.x).with_flip_y(flips.y);
                    place(RuleTile { rule, tile, offset: (offset + shift) * signs(flips) });
                }
                if rule.breaks {
                    return;
                }
                is_hidden |= stamp.hides_cell;
            }
            if is_hidden {
                return;
            }
        }
    }

    /// The cells at which some rule starts or stops matching when `edited` goes from one value to the other. `window`
    /// has to reach twice `radius` around it.
    pub(crate) fn affected(&self, edited: IVec2, [old, new]: [u32; 2], window: &IntGridWindow) -> Vec<IVec2> {
        let mut cells = Vec::new();
        for rule in self.rules.iter() {
            for condition in rule.conditions.iter().filter(|it| it.test.passes(old) != it.test.passes(new)) {
                for flips in rule.orientations() {
                    let cell = edited - condition.step * signs(flips);
                    if rule.matches(cell, flips, window, Some(edited))
                        && !cells.contains(&cell)
                        && window.get(cell).is_some()
                        && rule.applies_at(cell, self.seed)
                    {
                        cells.push(cell);
                    }
                }
            }
        }
        cells
    }
}

impl Rule {
    fn reach(&self) -> IVec2 {
        let offsets = self.stamps.iter().flat_map(|stamp| &stamp.tiles).map(|(_, offset)| offset.abs());
        offsets.fold(IVec2::ZERO, IVec2::max) + self.offsets[0].abs().max(self.offsets[1].abs())
    }

    fn orientations(&self) -> impl Iterator<Item = BVec2> {
        let all = [BVec2::FALSE, BVec2::new(true, false), BVec2::new(false, true), BVec2::TRUE];
        all.into_iter().filter(|flips| *flips & self.flips == *flips)
    }

    /// Whether the pattern matches, if any value will do in the cell `ignored`.
    #[inline]
    fn matches(&self, cell: IVec2, flips: BVec2, window: &IntGridWindow, ignored: Option<IVec2>) -> bool {
        self.conditions.iter().all(|Condition { step, test, expected }| {
            let cell = cell + step * signs(flips);
            Some(cell) == ignored || window.get(cell).or(self.outside).is_some_and(|it| test.passes(it) == *expected)
        })
    }

    /// Whether its modulo, chance and noise let it apply to a cell.
    fn applies_at(&self, cell: IVec2, seed: i32) -> bool {
        let mut counted = cell - self.phase;
        match self.checker {
            Checker::Horizontal => counted.x = cell.x + cell.y / self.modulo.y % 2,
            Checker::Vertical => counted.y = cell.y + cell.x / self.modulo.x % 2,
            Checker::None => {}
        }
        let noise = |it: Perlin| perlin(seed.wrapping_add(it.seed), cell.as_dvec2() * it.scale, it.octaves);
        counted % self.modulo == IVec2::ZERO
            && f64::from(below(100, seed.wrapping_add(self.uid), cell)) < self.chance * 100.0
            && self.perlin.is_none_or(|it| noise(it) >= 0.0)
    }

    /// The stamp for a match, and its random offset.
    fn choose(&self, cell: IVec2, flips: BVec2, seed: i32) -> (&Stamp, IVec2) {
        let seed = seed.wrapping_add(self.uid);
        let flipped = seed.wrapping_add(if self.reseeds_flips { flips.bitmask() as i32 } else { 0 });
        let [least, greatest] = self.offsets;
        let range = (greatest - least + 1).max(IVec2::ONE).as_uvec2();
        let random = UVec2::new(below(range.x, flipped, cell), below(range.y, seed.wrapping_add(1), cell));
        (&self.stamps[below(self.stamps.len() as u32, flipped, cell) as usize], least + random.as_ivec2())
    }
}

impl Test {
    #[inline]
    fn passes(&self, value: u32) -> bool {
        match self {
            Self::NotEmpty => value != 0,
            Self::Is(wanted) => value == *wanted,
            Self::InGroup(values) => values.contains(&value),
        }
    }
}

#[inline]
fn signs(flips: BVec2) -> IVec2 {
    IVec2::select(flips, IVec2::NEG_ONE, IVec2::ONE)
}
