//! Pulls a handle: a block's faces and rotation, or a light's radius and cone.

use glam::{DVec2, DVec3};

use super::building::steps;
use super::change::{Change, Changes, moved};
use super::options::{BlockForm, Grid};
use crate::edit::text::Item;
use crate::edit::view::{BlockShape, Grip, LightShape, Space, Stage};
use crate::solid::Compass;

/// A cone that is pulled wider than this shines all round.
const WIDEST_CONE: f64 = 345.0;

#[derive(Clone, Copy)]
enum Shape {
    Block(BlockShape),
    Light(LightShape),
}

/// All that it holds is as it was when the drag began.
pub(crate) struct Pull {
    item: Item,
    grip: Grip,
    space: Space,
    shape: Shape,
    points: Vec<DVec3>,
    handle: DVec2,
    pointer: DVec2,
}

impl Pull {
    pub(crate) fn new(stage: Stage<'_>, item: Item, (grip, handle): (Grip, DVec2), pointer: DVec2) -> Option<Self> {
        let (space, shape) = match stage.block(item) {
            Some(block) => (stage.space(item)?, Shape::Block(block)),
            None => (stage.world(), Shape::Light(stage.light(item)?)),
        };
        Some(Self { item, grip, space, shape, points: stage.draft.points(item), handle, pointer })
    }

    pub(crate) fn to(&self, pointer: DVec2, grid: Grid) -> Option<Changes> {
        let handle = self.handle + pointer - self.pointer;
        let changes = match self.shape {
            Shape::Block(block) => self.block(block, handle, grid)?,
            Shape::Light(light) => self.light(light, handle, grid)?,
        };
        Some(Changes(vec![(self.item, changes)]))
    }

    fn block(&self, block: BlockShape, handle: DVec2, grid: Grid) -> Option<Vec<Change>> {
        let shifted = |step| Change::Points(self.points.iter().map(|point| moved(*point, step)).collect());
        let side = match self.grip {
            Grip::Side(side) => Some(side),
            Grip::Top => None,
            _ => {
                let middle = block.at(DVec2::splat(0.5), 0.0);
                let [from, to] =
                    [self.handle, handle].map(|at| Some((self.space.level(at, middle)? - middle).truncate()));
                let turned = block.turned_to(grid.snap_angle(block.rotation + from?.angle_to(to?).to_degrees()));
                return Some(vec![Change::Rotation(turned.rotation), shifted(turned.position - block.position)]);
            }
        };
        let outward = side.map_or(DVec3::Z, |side| (block.turn() * side.step()).extend(0.0));
        let (axis, mut size) = (side.map_or(2, |side| usize::from(side.step().x == 0.0)), block.size);
        let [from, to] = [self.handle, handle].map(|at| self.space.along(at, block.face(side), outward));
        size[axis] = grid.snap(size[axis] + to? - from?).max(1.0);
        let moves_corner = matches!(side, Some(Compass::North | Compass::West));
        let shift = moves_corner.then(|| shifted(outward * (size[axis] - block.size[axis])));
        // Stairs of the usual height stay so, or a walker could no longer climb them.
        let [usual, needed] = [block.size.z, size.z].map(|height| steps(BlockForm::Stairs, height));
        let stairs = (block.steps == usual).then_some(Change::Steps(needed));
        Some([Change::Size(size)].into_iter().chain(shift).chain(stairs).collect())
    }

    fn light(&self, light: LightShape, handle: DVec2, grid: Grid) -> Option<Vec<Change>> {
        let offset = (self.space.level(handle, light.centre)? - light.centre).truncate();
        let degrees = offset.to_angle().to_degrees();
        if self.grip == Grip::Cone {
            let angle = 2.0 * ((degrees - light.heading + 180.0).rem_euclid(360.0) - 180.0).abs();
            return Some(vec![Change::Angle(if angle > WIDEST_CONE {
                360.0
            } else {
                grid.snap_angle(angle).max(1.0)
            })]);
        }
        let direction = Change::Direction(grid.snap_angle(degrees - light.inherited).rem_euclid(360.0));
        let radius = Change::Radius(grid.snap(offset.length()).max(1.0));
        Some([radius].into_iter().chain((light.angle < 360.0).then_some(direction)).collect())
    }
}
