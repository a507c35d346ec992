//! Moves the selection along the floor or in height, so that the point that was grabbed stays under the pointer.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use super::change::{Change, Changes, moved};
use super::options::Grid;
use crate::edit::draft::{Draft, Live};
use crate::edit::text::{Item, Kind, Target};
use crate::edit::view::{Floor, Space, Stage, floor_under};
use crate::frame::Frame;
use crate::limits::ATTACHMENTS;
use crate::scene::{Id, LayerKind, Scene, Sprite};

/// One item, with the points that it had when the drag began.
struct Moving {
    item: Item,
    space: Space,
    points: Vec<DVec3>,
    /// The points that move. `None` is all of them.
    chosen: Option<Vec<usize>>,
    has_height: bool,
}

/// A sprite that stands on a floor goes up and down with the floor that it is dragged over.
struct Climb {
    sprite: Id<Sprite>,
    /// The picture without the sprite, which is never its own floor.
    floors: Frame,
    /// From the pointer to the sprite's pivot, on screen.
    to_foot: DVec2,
    rise: f64,
}

pub(crate) struct Move {
    items: Vec<Moving>,
    /// These three are of the target that was grabbed, which is the one that snaps to the grid.
    space: Space,
    start: DVec3,
    grabbed: DVec3,
    /// In a move in height: how far above `start` the pointer was at first.
    lifted_from: Option<f64>,
    climb: Option<Climb>,
}

impl Move {
    /// The last of the selection is the one that is grabbed.
    pub(crate) fn new(stage: Stage<'_>, selection: &[Target], pointer: DVec2, lifts: bool) -> Option<Self> {
        let Target { item, point } = *selection.last()?;
        let (space, start) = (stage.space(item)?, *stage.draft.points(item).get(point.unwrap_or(0))?);
        let on_art = match stage.draft.live(item)? {
            _ if point.is_some() => None,
            live if is_solid(&stage.draft.scene, live) => stage.frame.pick(pointer).surface.map(|surface| {
                let height = (surface - space.to_world.translation).z;
                space.level(pointer, start.with_z(height)).unwrap_or(start)
            }),
            _ if stage.is_on(item, LayerKind::Upright) => space.meet(pointer, start, [space.right(), DVec3::Z]),
            _ => None,
        };
        let grabbed = on_art.or(space.level(pointer, start)).unwrap_or(start);
        let lifted_from = if lifts { Some(space.along(pointer, start, DVec3::Z)?) } else { None };
        Some(Self { items: moving(stage, selection), space, start, grabbed, lifted_from, climb: None })
    }

    /// Lets a lone sprite follow the floor, if it stands on the floor that is seen at its pivot.
    pub(crate) fn find_floors(&mut self, draft: &mut Draft, pointer: DVec2, plan: impl Fn(&Scene) -> Frame) {
        let ([Moving { item, .. }], Some(foot)) = (&self.items[..], self.space.show(self.start)) else { return };
        let Some(Live::Sprite(id)) = draft.live(*item).filter(|_| !draft.has_points(*item)) else { return };
        let sprite = &draft.scene[id];
        let is_in_space = draft.scene.layer_of(sprite.layer).is_some_and(|layer| layer.is_in_space());
        if sprite.parent.is_some() || !is_in_space || self.lifted_from.is_some() {
            return;
        }
        let floors = without(&mut draft.scene, id, plan);
        let mut climb = Climb { sprite: id, floors, to_foot: foot - pointer, rise: 0.0 };
        let floor = climb.floor(draft, pointer).map(|floor| floor - self.space.to_world.translation.z);
        self.climb = floor.filter(|floor| (floor - self.start.z).abs() <= 1.0).map(|_| climb);
    }

    pub(crate) fn to(&mut self, draft: &mut Draft, pointer: DVec2, grid: Grid) -> Option<Changes> {
        if let Some(from) = self.lifted_from {
            let rise = self.space.along(pointer, self.start, DVec3::Z)? - from;
            return Some(self.by(DVec3::Z * (grid.snap(self.start.z + rise) - self.start.z)));
        }
        let standing = self.space.to_world.transform_point3(self.start).z;
        let rise = self.climb.as_mut().map_or(0.0, |climb| {
            climb.rise = climb.floor(draft, pointer).map_or(climb.rise, |floor| floor - standing);
            climb.rise
        });
        let step = self.space.level(pointer, self.grabbed + DVec3::Z * rise)? - self.grabbed;
        Some(self.by(grid.snap_ground(self.start + step) - self.start))
    }

    /// Moves everything by a step in the coordinates of the target that was grabbed.
    pub(crate) fn by(&self, step: DVec3) -> Changes {
        let world = self.space.to_world.matrix3 * step;
        let change = |Moving { item, space, points, chosen, has_height }: &Moving| {
            let step = if *has_height { space.step(world) } else { space.step(world).with_z(0.0) };
            let is_chosen = |index| chosen.as_ref().is_none_or(|chosen| chosen.contains(&index));
            let points =
                points.iter().enumerate().map(|(index, at)| if is_chosen(index) { moved(*at, step) } else { *at });
            (*item, vec![Change::Points(points.collect())])
        };
        Changes(self.items.iter().map(change).collect())
    }
}

impl Climb {
    fn floor(&mut self, draft: &mut Draft, pointer: DVec2) -> Option<f64> {
        match without(&mut draft.scene, self.sprite, |scene| floor_under(&self.floors, scene, pointer + self.to_foot))?
        {
            Floor::Seen(point) => Some(point.z),
            Floor::BelowSide(_) => None,
        }
    }
}

fn is_solid(scene: &Scene, live: Live) -> bool {
    matches!(live, Live::Block(_)) || matches!(live, Live::Sprite(id) if scene.is_solid(&scene[id]))
}

fn without<T>(scene: &mut Scene, sprite: Id<Sprite>, look: impl FnOnce(&Scene) -> T) -> T {
    let was_visible = std::mem::replace(&mut scene[sprite].visible, false);
    let seen = look(scene);
    scene[sprite].visible = was_visible;
    seen
}

/// The selected items, less those that a selected ancestor carries.
fn moving(stage: Stage<'_>, selection: &[Target]) -> Vec<Moving> {
    let (draft, mut items) = (stage.draft, BTreeMap::new());
    for Target { item, point } in selection {
        let chosen: &mut Option<Vec<usize>> = items.entry(*item).or_insert(Some(Vec::new()));
        *chosen = chosen.take().zip(*point).map(|(chosen, point)| [chosen, vec![point]].concat());
    }
    let whole = items.iter().filter(|(_, chosen)| chosen.is_none()).filter_map(|(item, _)| match draft.live(*item) {
        Some(Live::Sprite(id)) => Some(id),
        _ => None,
    });
    let carriers = rustc_hash::FxHashSet::from_iter(whole);
    let moving = |(item, chosen): (Item, Option<Vec<usize>>)| {
        let mount = draft.mount(item)?;
        let above = |id: &Id<Sprite>| draft.scene[*id].parent.or(draft.scene[*id].attach);
        let mut ancestors = std::iter::successors(mount.parent.or(mount.attach), above).take(ATTACHMENTS);
        let has_height = item.kind != Kind::Wall && !stage.is_on(item, LayerKind::Screen);
        let moving = Moving { item, space: stage.space(item)?, points: draft.points(item), chosen, has_height };
        (!ancestors.any(|id| carriers.contains(&id))).then_some(moving)
    };
    items.into_iter().filter_map(moving).collect()
}
