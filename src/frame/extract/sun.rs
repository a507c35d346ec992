//! Finds what shades faces and cards from the sun. The ground needs none of this, as its shadows are drawn as quads.

use glam::{DVec2, DVec3};

use super::masks::Masks;
use crate::frame::draw::{Caster, CasterMask, FrameSun, SunCaster};
use crate::frame::layout::Layout;
use crate::frame::queue::{CardCasters, SolidCasters};
use crate::projection::Rect;
use crate::scene::Shadow;
use crate::solid::FacePlane;

/// `cards` and `solids` are by view.
pub(super) fn casters(sun: Shadow, layout: &Layout, cards: &[CardCasters], solids: &[Vec<SolidCasters>]) -> FrameSun {
    let (mut masks, mut views, to_sun) = (Masks::new(), Vec::new(), (-sun.direction).extend(1.0));
    // `corners` count from the view's world origin.
    let caster = |corners: [DVec3; 4], normal: DVec3, mask: CasterMask, id: u32| {
        let plane = FacePlane::through(corners[0], normal * normal.dot(to_sun).signum());
        let top = corners.iter().map(|corner| corner.z).fold(f64::MIN, f64::max);
        let shadow = Rect::around(corners.map(|corner| corner.truncate() + corner.z * sun.direction));
        (plane.normal.dot(to_sun) > 1e-6)
            .then_some(SunCaster { caster: Caster { plane, distance: -top, mask, id }, shadow })
    };
    for ((view, cards), solids) in layout.views.iter().zip(cards).zip(solids) {
        let (origin, mut all) = (view.world_origin(), Vec::new());
        for face in solids.iter().flat_map(|space| &space.of_sun) {
            let corners = face.face.corners().map(|corner| corner - origin);
            all.extend(caster(corners, face.face.normal, masks.of_face(face, origin), Caster::SOLID));
        }
        // A face is shaded or not, so what is under half opaque casts nothing on it.
        for card in cards.of_sun.iter().filter(|card| card.item.style.tint.w >= 0.5) {
            let foot = card.foot - origin;
            let corners = card.item.art_extent().corners().map(|at| foot + DVec3::new(at.x, 0.0, -at.y));
            all.extend(masks.of_card(card, foot, DVec2::X).and_then(|mask| caster(corners, DVec3::Y, mask, card.id)));
        }
        all.sort_unstable_by(|a, b| a.caster.distance.total_cmp(&b.caster.distance));
        views.push(all);
    }
    FrameSun { shadow: sun, views, masks: masks.all }
}
