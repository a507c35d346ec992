//! Finds the roofs that are over a view's targets, and how far each has dissolved.

use glam::{DVec2, DVec3, IVec2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::projection::Rect;
use crate::scene::{Scene, Solid, SolidId};
use crate::solid::{FacePlane, edges};

/// A roof is gone once its target is this far inside its outline.
const DISSOLVES_OVER: f64 = 4.0;
/// The spacing of the points of an edge that are tested for lying on the roof's outline.
const EDGE_STEP: f64 = 0.25;
/// The most solids that go together.
const MOST_SOLIDS: usize = 4096;

/// The share that is gone of each solid that is being cut away.
pub(super) type Cutaways = FxHashMap<SolidKey, f32>;

/// The layers of one map may each have a solid in a cell, so a cell's key also has the bits of its bottom's z.
pub(super) type SolidKey = (SolidId, Option<(IVec2, u64)>);

pub(super) fn key(id: SolidId, cell: Option<IVec2>, bottom: f64) -> SolidKey {
    (id, cell.map(|cell| (cell, bottom.to_bits())))
}

pub(super) fn cutaways(scene: &Scene, targets: impl Iterator<Item = DVec3>) -> Cutaways {
    let mut all = Cutaways::default();
    for target in targets {
        let roof = roof_over(scene, target);
        let gone = (depth_inside(scene, &roof, target) / DISSOLVES_OVER) as f32;
        for solid in roof {
            let most = all.entry(key(solid.id, solid.cell, solid.prism.origin.z)).or_default();
            *most = most.max(gone);
        }
    }
    all
}

fn is_over(solid: &Solid, target: DVec3) -> bool {
    solid.prism.origin.z > target.z + FacePlane::THICKNESS
}

/// The solids with `cutaway` that are over a point, and all those that touch them, in turn.
fn roof_over(scene: &Scene, target: DVec3) -> Vec<Solid> {
    let (ground, mut roof, mut known) = (target.truncate(), Vec::<Solid>::new(), Cutaways::default());
    let mut add = |area: Rect, joins: &dyn Fn(&Solid) -> bool, roof: &mut Vec<Solid>| {
        scene.solids_near(area.grown(DVec2::splat(FacePlane::THICKNESS)), &mut |solid| {
            // The floor that the target stands on stays, even where a wall joins it to the roof.
            let is_above = solid.prism.origin.z + solid.prism.height > target.z + FacePlane::THICKNESS;
            if solid.cutaway
                && is_above
                && !known.contains_key(&key(solid.id, solid.cell, solid.prism.origin.z))
                && joins(&solid)
            {
                known.insert(key(solid.id, solid.cell, solid.prism.origin.z), 0.0);
                roof.push(solid);
            }
        });
    };
    add(Rect::new(ground, ground), &|solid| is_over(solid, target) && solid.prism.distance(ground) == 0.0, &mut roof);
    let mut next = 0;
    while let Some(prism) = roof.get(next).filter(|_| roof.len() < MOST_SOLIDS).map(|solid| scene.hull_of(solid)) {
        add(prism.bounds(), &|solid| solid.prism.touches(&prism), &mut roof);
        next += 1;
    }
    roof
}

/// How far a point is inside the outline of all of a roof together, up to [`DISSOLVES_OVER`].
fn depth_inside(scene: &Scene, roof: &[Solid], target: DVec3) -> f64 {
    if roof.is_empty() {
        return 0.0;
    }
    // `roof` has only one of a model's boxes, so the solids nearby are looked up again.
    let (ground, reach, mut near) = (target.truncate(), DISSOLVES_OVER + 1.0, Vec::new());
    let key_of = |solid: &Solid| key(solid.id, solid.cell, solid.prism.origin.z);
    let keys = FxHashSet::from_iter(roof.iter().map(key_of));
    scene.solids_near(Rect::new(ground - reach, ground + reach), &mut |solid| {
        if keys.contains(&key_of(&solid)) && is_over(&solid, target) && solid.prism.distance(ground) < reach {
            near.push(solid.prism);
        }
    });
    let mut depth = DISSOLVES_OVER;
    for [from, to] in near.iter().flat_map(|prism| edges(&prism.corners()).collect::<Vec<_>>()) {
        let (along, length) = (to - from).normalize_and_length();
        let (nearest, steps) = ((ground - from).dot(along), (DISSOLVES_OVER / EDGE_STEP) as i32);
        for step in -steps..=steps {
            let point = from + along * (nearest + f64::from(step) * EDGE_STEP).clamp(0.0, length);
            let outside = point - along.perp() * 2.0 * FacePlane::THICKNESS;
            if point.distance(ground) < depth && near.iter().all(|prism| prism.distance(outside) > 1e-6) {
                depth = point.distance(ground);
            }
        }
    }
    depth
}
