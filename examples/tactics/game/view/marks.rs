//! The cursor, the range and the route, which lie on the terrain.

use pixloom::glam::dvec3;
use pixloom::{Block, Color, FaceArt, Id, Image, Layer, Scene};

use super::super::rules::{Board, Floor, Footing, STAIRS_RISE, Spot, UnitId};
use super::assets::{CREAM, GOLD, Result, find};
use super::island::{CELL, center};

/// Later ones are drawn over earlier ones.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Range,
    Aim,
    Harm,
    Step,
    Hero,
    Cursor,
}

/// What the player is in the middle of choosing.
pub struct Choice {
    pub hero: UnitId,
    pub is_aiming: bool,
    pub can_cast: bool,
    pub awaits_tap: bool,
    pub marks: Vec<(Mark, Spot)>,
}

pub struct Marks {
    image: Id<Image>,
    layer: Id<Layer>,
    shown: Vec<(Mark, Spot)>,
    blocks: Vec<Id<Block>>,
}

impl Marks {
    pub fn new(scene: &Scene) -> Result<Self> {
        Ok(Self { image: find(scene, "marks")?, layer: find(scene, "world")?, shown: Vec::new(), blocks: Vec::new() })
    }

    pub fn show(&mut self, scene: &mut Scene, board: &Board, marks: Vec<(Mark, Spot)>) {
        if marks != self.shown {
            self.blocks.iter().for_each(|block| _ = scene.remove(*block));
            let blocks =
                marks.iter().filter_map(|(mark, spot)| Some(self.block(*mark, *spot, *board.floors.get(spot)?)));
            self.blocks = blocks.map(|block| scene.add(block)).collect();
            self.shown = marks;
        }
    }

    /// A block with the floor's own shape, of which only the top shows. Faces that coincide never flicker.
    fn block(&self, mark: Mark, spot: Spot, floor: Floor) -> Block {
        let (frame, tint) = match mark {
            Mark::Range => (0, Color::rgb(0x58, 0xb8, 0xff)),
            Mark::Aim => (0, Color::rgb(0xc8, 0x88, 0xff)),
            Mark::Harm => (0, Color::rgb(0xff, 0x38, 0x38)),
            Mark::Step => (2, CREAM),
            Mark::Hero => (3, GOLD),
            Mark::Cursor => (1, CREAM),
        };
        let (slope, bottom, height) = match floor.footing {
            Footing::Stairs(up) => (Some(up), floor.z - STAIRS_RISE / 2, STAIRS_RISE),
            _ => (None, floor.z - 1, 1),
        };
        let block = Block {
            slope,
            steps: 4,
            top: Some(FaceArt::Frame(self.image, frame)),
            color: Color::TRANSPARENT,
            tint,
            order: mark as i32,
            lit: false,
            shadow: false,
            reflection: false,
            pickable: false,
            ..Block::new(dvec3(CELL, CELL, height.into()))
        };
        block.on(self.layer).at(center(spot) - CELL / 2.0).raised(bottom)
    }
}
