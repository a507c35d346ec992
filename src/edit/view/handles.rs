//! The outline of a selected item, and the handles that change its shape.

use glam::{DMat2, DVec2, DVec3};

use super::space::Space;
use super::stage::Stage;
use crate::edit::draft::Live;
use crate::edit::text::{Item, Kind, Target};
use crate::projection::Rect;
use crate::scene::{LayerKind, rotation};
use crate::solid::{Compass, Prism};

/// Pixels of the overlay between an item and a handle that stands beside it.
const GAP: f64 = 10.0;
/// The least distance between two handles, in the same pixels.
const APART: f64 = 9.0;
/// The share of a light's radius at which the handle of its cone stands.
const CONE_HANDLE: f64 = 0.6;

/// What a handle changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Grip {
    /// The height of the whole selection.
    Lift,
    Side(Compass),
    Top,
    Turn,
    /// A light's radius, and the direction of its cone.
    Radius,
    Cone,
}

/// A block in its own coordinates.
#[derive(Clone, Copy)]
pub(crate) struct BlockShape {
    pub(crate) position: DVec3,
    pub(crate) size: DVec3,
    pub(crate) rotation: f64,
    pub(crate) steps: u32,
}

impl BlockShape {
    pub(crate) fn turn(&self) -> DMat2 {
        rotation(self.rotation)
    }

    /// The point at these shares of its width, depth and height.
    pub(crate) fn at(&self, ground: DVec2, height: f64) -> DVec3 {
        self.position + (self.turn() * (ground * self.size.truncate())).extend(height * self.size.z)
    }

    /// The same block with another rotation about its middle, and with its corner on a whole unit.
    pub(crate) fn turned_to(self, degrees: f64) -> Self {
        let (turned, middle) = (Self { rotation: degrees.rem_euclid(360.0), ..self }, DVec2::splat(0.5));
        let shift = (self.at(middle, 0.0) - turned.at(middle, 0.0)).round();
        Self { position: self.position + shift, ..turned }
    }

    /// The point of a face that its handle stands on. A side's is on its top edge, where no other handle can be.
    pub(crate) fn face(&self, side: Option<Compass>) -> DVec3 {
        self.at(0.5 + side.map_or(DVec2::ZERO, Compass::step) / 2.0, 1.0)
    }
}

/// The edges of a prism with a flat top, as lines through points.
fn edges(prism: &Prism) -> Vec<Vec<DVec3>> {
    let (corners, levels) = (prism.corners(), [prism.origin.z, prism.origin.z + prism.height]);
    let rings = levels.map(|z| corners.iter().chain(corners.first()).map(|corner| corner.extend(z)).collect());
    rings.into_iter().chain(corners.iter().map(|corner| levels.map(|z| corner.extend(z)).to_vec())).collect()
}

/// A light in the world.
#[derive(Clone, Copy)]
pub(crate) struct LightShape {
    pub(crate) centre: DVec3,
    pub(crate) radius: f64,
    pub(crate) heading: f64,
    /// The degrees that its parents add to its `direction`.
    pub(crate) inherited: f64,
    pub(crate) angle: f64,
}

impl LightShape {
    fn at(&self, degrees_off_heading: f64, share: f64) -> DVec3 {
        self.centre + (rotation(self.heading + degrees_off_heading).x_axis * self.radius * share).extend(0.0)
    }
}

fn shown(space: &Space, line: impl IntoIterator<Item = DVec3>) -> Vec<DVec2> {
    line.into_iter().filter_map(|point| space.show(point)).collect()
}

impl Stage<'_> {
    pub(crate) fn block(&self, item: Item) -> Option<BlockShape> {
        let Live::Block(id) = self.draft.live(item)? else { return None };
        let block = &self.draft.scene[id];
        Some(BlockShape {
            position: block.position,
            size: block.size,
            rotation: block.rotation.into(),
            steps: block.steps,
        })
    }

    pub(crate) fn light(&self, item: Item) -> Option<LightShape> {
        let (scene, Live::Light(id)) = (&self.draft.scene, self.draft.live(item)?) else { return None };
        let (light, centre) = (&scene[id], self.space(item)?.to_world.transform_point3(scene[id].position));
        let placed = scene.placed_light(id).filter(|_| light.parent.is_some());
        let heading = f64::from(placed.map_or(light.direction, |placed| placed.direction));
        let inherited = heading - f64::from(light.direction);
        Some(LightShape { centre, radius: light.radius.into(), heading, inherited, angle: light.angle.into() })
    }

    /// The space that a sprite takes in the world, if it is a model, has a pose or stands on a footprint.
    fn hull(&self, item: Item) -> Option<Prism> {
        let (scene, Live::Sprite(id)) = (&self.draft.scene, self.draft.live(item)?) else { return None };
        scene.sprite_hull(&scene[id], self.world_point(item)?)
    }

    /// Whether an item repeats or is larger than the picture. It may then leave no empty space to start a box from.
    pub(crate) fn is_backdrop(&self, item: Item) -> bool {
        let Some(layer) = self.layer(item) else { return false };
        let size = Rect::around(self.outline(item).into_iter().flatten()).size();
        layer.repeat.any() || size.cmpgt(self.frame.picture().size()).any()
    }

    /// The lines that show that an item is selected.
    pub(crate) fn outline(&self, item: Item) -> Vec<Vec<DVec2>> {
        if let Some((block, space)) = self.block(item).zip(self.space(item)) {
            let prism = Prism { turn: block.turn(), ..Prism::block(block.position, block.size) };
            return edges(&prism).into_iter().map(|edge| shown(&space, edge)).collect();
        }
        if let Some((hull, space)) = self.hull(item).zip(self.space(item)) {
            return edges(&hull).into_iter().map(|edge| shown(&space.for_world(), edge)).collect();
        }
        if let Some(light) = self.light(item) {
            let arc = (0..=48).map(|step| light.at(light.angle * (f64::from(step) / 48.0 - 0.5), 1.0));
            let centre = (light.angle < 360.0).then_some(light.centre);
            return vec![shown(&self.world(), centre.into_iter().chain(arc).chain(centre))];
        }
        Vec::from_iter(self.art_corners(item).map(|[a, b, c, d]| vec![a, b, c, d, a]))
    }

    /// A line from a raised item down to the floor, without which its height cannot be told from its depth.
    pub(crate) fn plumb_line(&self, item: Item) -> Option<Vec<DVec2>> {
        let (space, point) = (self.space(item)?.for_world(), self.world_point(item)?);
        // A solid is its own floor, so the search starts below it.
        let floor = self.draft.scene.floor(point - DVec3::Z / 2.0);
        (floor < point.z).then(|| shown(&space, [point, point.with_z(floor)]))
    }

    /// The handles of the last thing that was selected. Those that change a shape show only if it is alone.
    pub(crate) fn handles(&self, selection: &[Target]) -> Vec<(Grip, DVec2)> {
        self.handles_of(selection).unwrap_or_default()
    }

    fn handles_of(&self, selection: &[Target]) -> Option<Vec<(Grip, DVec2)>> {
        let Target { item, point } = *selection.last().filter(|target| target.item.kind < Kind::Wall)?;
        let (space, gap) = (self.space(item)?, GAP * self.ui_scale);
        let pivot = space.show(match point {
            Some(point) => *self.draft.points(item).get(point)?,
            None => self.draft.mount(item)?.position,
        })?;
        let has_body = point.is_none() && item.kind != Kind::Light;
        let body = Rect::around(self.outline(item).into_iter().flatten().filter(|_| has_body).chain([pivot]));
        let lift = DVec2::new(body.min.x - gap - if has_body { 0.0 } else { gap / 2.0 }, body.center().y - gap);
        let mut handles = Vec::from_iter((!self.is_on(item, LayerKind::Screen)).then_some((Grip::Lift, lift)));
        if selection.len() > 1 || point.is_some() {
            return Some(handles);
        }
        if let Some(block) = self.block(item) {
            let top = space.show(block.face(None))?;
            // On a thin block, a side's handle steps outward so as not to hide the top's.
            let side_handle = |side| {
                let way = space.show(block.face(Some(side)))? - top;
                let stretch = (APART * self.ui_scale / way.abs().max_element()).max(1.0);
                Some((Grip::Side(side), top + way * stretch)).filter(|(_, at)| at.is_finite())
            };
            handles.extend([(Grip::Top, top)].into_iter().chain(Compass::ALL.into_iter().filter_map(side_handle)));
            handles.push((Grip::Turn, DVec2::new(body.max.x + gap, body.max.y)));
        } else if let Some(light) = self.light(item) {
            let points = [(Grip::Radius, light.at(0.0, 1.0)), (Grip::Cone, light.at(light.angle / 2.0, CONE_HANDLE))];
            handles.extend(points.into_iter().filter_map(|(grip, point)| Some((grip, self.world().show(point)?))));
        }
        Some(handles)
    }
}
