//! The values that a drag changes. Each can be shown in the scene at once, and written into the text later.

use glam::DVec3;

use crate::edit::draft::{Draft, Live, Refusal};
use crate::edit::text::{Assignment, Item, Kind, spell_point};
use crate::scene::{Path, Repeat};

#[derive(Clone, Debug)]
pub(crate) enum Change {
    /// As [`Draft::points`] gives them.
    Points(Vec<DVec3>),
    Size(DVec3),
    Steps(u32),
    Rotation(f64),
    Radius(f64),
    Direction(f64),
    Angle(f64),
}

/// Each item is listed once.
#[derive(Default)]
pub(crate) struct Changes(pub(super) Vec<(Item, Vec<Change>)>);

/// A point after a step, without the error of the sum. A coordinate that does not move keeps every digit.
pub(super) fn moved(point: DVec3, step: DVec3) -> DVec3 {
    DVec3::select(step.abs().cmplt(DVec3::splat(1e-4)), point, ((point + step) * 1e3).round() / 1e3)
}

impl Changes {
    pub(crate) fn show(&self, draft: &mut Draft) {
        for (item, change) in self.0.iter().flat_map(|(item, changes)| changes.iter().map(|change| (*item, change))) {
            let (Some(live), scene) = (draft.live(item), &mut draft.scene) else { continue };
            match (live, change) {
                (Live::Block(id), Change::Size(size)) => scene[id].size = *size,
                (Live::Block(id), Change::Steps(steps)) => scene[id].steps = *steps,
                (Live::Block(id), Change::Rotation(degrees)) => scene[id].rotation = *degrees as f32,
                (Live::Light(id), Change::Radius(radius)) => scene[id].set_radius(*radius),
                (Live::Light(id), Change::Direction(degrees)) => scene[id].set_direction(*degrees),
                (Live::Light(id), Change::Angle(degrees)) => scene[id].set_angle(*degrees),
                (_, Change::Points(points)) => show_points(draft, item, live, points),
                _ => {}
            }
        }
    }

    pub(crate) fn write(&self, draft: &mut Draft) -> Result<(), Refusal> {
        let assignments = self.assignments(draft);
        draft.edit(|document| document.assign(&assignments))
    }

    pub(super) fn assignments(&self, draft: &Draft) -> Vec<Assignment> {
        let assignment = |(item, changes): &(Item, Vec<Change>)| {
            Assignment::new(*item, Vec::from_iter(changes.iter().map(|change| change.spelt(draft, *item))).join("\n"))
        };
        self.0.iter().map(assignment).collect()
    }
}

fn show_points(draft: &mut Draft, item: Item, live: Live, points: &[DVec3]) {
    let (has_points, scene) = (draft.has_points(item), &mut draft.scene);
    // The clock stands at zero, where any path is at its first point.
    let walk = |position: &mut DVec3, path: &mut Option<Box<Path>>| {
        *position = points[0];
        path.iter_mut().for_each(|path| **path = Path::new(points.iter().copied(), path.speed, Repeat::Once));
    };
    macro_rules! walk {
        ($id:expr) => {{
            let item = &mut scene[$id];
            walk(&mut item.position, &mut item.path)
        }};
    }
    match live {
        Live::Sprite(id) => walk!(id),
        Live::Block(id) => walk!(id),
        Live::Light(id) => walk!(id),
        Live::Emitter(id) => walk!(id),
        Live::Text(id) => scene[id].position = points[0],
        Live::Shape(id) => scene[id].position = points[0],
        Live::Tilemap(id) => scene[id].position = points[0],
        Live::Wall(id) => scene[id].points = points.iter().map(|point| point.truncate()).collect(),
    }
    if has_points {
        draft.moved_points.insert(item, points.to_vec());
    }
}

impl Change {
    /// As a line of TOML.
    fn spelt(&self, draft: &Draft, item: Item) -> String {
        let nothing = serde_json::Value::Null;
        match (self, draft.entry(item)) {
            (Self::Points(points), Some(entry)) if draft.has_points(item) => {
                let written = entry.written_points(item.kind).iter().chain(std::iter::repeat(&nothing));
                let points = Vec::from_iter(points.iter().zip(written).map(|(new, old)| spell_point(*new, old)));
                format!("{}points = [{}]", if item.kind == Kind::Wall { "" } else { "path." }, points.join(", "))
            }
            (Self::Points(points), entry) => {
                format!("position = {}", spell_point(points[0], entry.map_or(&nothing, |it| &it.keys["position"])))
            }
            (Self::Size(size), _) => format!("size = {}", spell_point(*size, &nothing)),
            (Self::Steps(steps), _) => format!("steps = {steps}"),
            (Self::Rotation(degrees), _) => format!("rotation = {degrees}"),
            (Self::Radius(radius), _) => format!("radius = {radius}"),
            (Self::Direction(degrees), _) => format!("direction = {degrees}"),
            (Self::Angle(degrees), _) => format!("angle = {degrees}"),
        }
    }
}
