//! Where units can stand, how they get there, and what a blast does to the ground.

use std::collections::{BTreeMap, BTreeSet};

use pixloom::Compass;
use pixloom::glam::{IVec2, ivec2};

/// The highest ledge that a unit climbs or drops. A crater is this deep.
const LEDGE: i32 = 4;
pub const STAIRS_RISE: i32 = 16;
/// What a step costs.
const STRAIGHT: u32 = 2;
const DIAGONAL: u32 = 3;

const SIDES: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];

/// A place to stand. A cell has two of them where the bridge crosses a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub on_bridge: bool,
}

impl Spot {
    pub fn new(cell: IVec2, on_bridge: bool) -> Self {
        Self { x: cell.x, y: cell.y, on_bridge }
    }

    pub fn cell(self) -> IVec2 {
        ivec2(self.x, self.y)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// The height of its middle above the sea.
    pub z: i32,
    pub footing: Footing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Footing {
    Earth,
    Crater,
    Planks,
    /// They rise towards this side.
    Stairs(Compass),
}

impl Floor {
    /// The height of one of its edges. Stairs cannot be entered from the side.
    fn edge(self, side: IVec2) -> Option<i32> {
        match self.footing {
            Footing::Stairs(up) => {
                let climb = up.step().as_ivec2().dot(side);
                (climb != 0).then(|| self.z + climb * STAIRS_RISE / 2)
            }
            _ => Some(self.z),
        }
    }
}

/// The cheapest way to a spot.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    pub cost: u32,
    /// Each spot after the start.
    pub steps: Vec<Spot>,
}

#[derive(Clone)]
pub struct Board {
    pub floors: BTreeMap<Spot, Floor>,
}

impl Board {
    pub fn spots_in(&self, cell: IVec2) -> impl Iterator<Item = Spot> {
        [false, true].map(|on_bridge| Spot::new(cell, on_bridge)).into_iter().filter(|it| self.floors.contains_key(it))
    }

    /// Where a step to one side leads: to the floor whose edge meets this one's.
    fn step(&self, from: Spot, side: IVec2) -> Option<Spot> {
        let edge = self.floors.get(&from)?.edge(side)?;
        let meets = |to: &Spot| self.floors[to].edge(-side).is_some_and(|other| (other - edge).abs() <= LEDGE);
        self.spots_in(from.cell() + side).find(meets)
    }

    /// The spots one straight step away. A blow or a blast reaches these.
    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        SIDES.into_iter().filter_map(move |side| self.step(spot, side))
    }

    /// A diagonal step needs four open spots on one level, so that it cuts no corner.
    fn diagonal(&self, from: Spot, side: IVec2, is_open: impl Fn(Spot) -> bool) -> Option<Spot> {
        let level =
            |at, side| self.step(at, side).filter(|to| is_open(*to) && self.floors[to].z == self.floors[&from].z);
        level(from, side.perp())?;
        level(level(from, side)?, side.perp())
    }

    /// The route to every spot that open spots lead to, by Dijkstra's algorithm.
    pub fn routes(&self, start: Spot, is_open: impl Fn(Spot) -> bool) -> BTreeMap<Spot, Route> {
        let mut routes = BTreeMap::from([(start, Route::default())]);
        let mut frontier = BTreeSet::from([(0, start)]);
        while let Some((cost, from)) = frontier.pop_first() {
            let straight = self.neighbours(from).filter(|to| is_open(*to)).map(|to| (to, cost + STRAIGHT));
            let diagonal =
                SIDES.iter().filter_map(|side| Some((self.diagonal(from, *side, &is_open)?, cost + DIAGONAL)));
            for (to, cost) in straight.chain(diagonal) {
                if routes.get(&to).is_none_or(|known| cost < known.cost) {
                    let steps = [routes[&from].steps.as_slice(), &[to]].concat();
                    routes.insert(to, Route { cost, steps });
                    frontier.insert((cost, to));
                }
            }
        }
        routes
    }

    pub fn blast_area(&self, center: Spot) -> Vec<Spot> {
        [center].into_iter().chain(self.neighbours(center)).collect()
    }

    /// Makes a crater of bare earth, and returns whether it did. The sea takes one that is as low as it is.
    pub fn dig(&mut self, spot: Spot) -> bool {
        let Some(floor) = self.floors.get_mut(&spot).filter(|floor| floor.footing == Footing::Earth) else {
            return false;
        };
        *floor = Floor { z: floor.z - LEDGE, footing: Footing::Crater };
        if floor.z <= 0 {
            self.floors.remove(&spot);
        }
        true
    }
}
