//! The fighters and their numbers.

use super::board::Spot;

/// A unit's place in the battle's list, which it keeps after it has fallen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnitId(pub usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Ana,
    Di,
    Cy,
    Slime,
    King,
}

pub struct Stats {
    pub health: u32,
    pub damage: u32,
    /// The cost of the longest route that it walks in a turn.
    pub stride: u32,
    pub spells: u32,
}

impl Kind {
    pub fn stats(self) -> Stats {
        match self {
            Self::Ana => Stats { health: 8, damage: 3, stride: 8, spells: 0 },
            Self::Di => Stats { health: 6, damage: 2, stride: 11, spells: 0 },
            Self::Cy => Stats { health: 5, damage: 1, stride: 8, spells: 3 },
            Self::Slime => Stats { health: 3, damage: 2, stride: 7, spells: 0 },
            Self::King => Stats { health: 8, damage: 3, stride: 5, spells: 0 },
        }
    }

    pub fn is_hero(self) -> bool {
        matches!(self, Self::Ana | Self::Di | Self::Cy)
    }
}

#[derive(Clone, Debug)]
pub struct Unit {
    pub kind: Kind,
    pub spot: Spot,
    pub health: u32,
    pub spells: u32,
    /// In each round a unit may walk, and then strike or cast.
    pub may_walk: bool,
    pub may_act: bool,
}

impl Unit {
    pub fn new(kind: Kind, spot: Spot) -> Self {
        let Stats { health, spells, .. } = kind.stats();
        Self { kind, spot, health, spells, may_walk: true, may_act: true }
    }

    pub fn is_foe_of(&self, other: &Self) -> bool {
        self.kind.is_hero() != other.kind.is_hero()
    }
}
