use glam::{DMat2, DVec2, DVec3};

use super::*;

fn random_prism(rng: &mut fastrand::Rng) -> Prism {
    let mut side = || 1.0 + 20.0 * rng.f64();
    let mut prism = Prism::block(DVec3::new(side(), -side(), side()), DVec3::new(side(), side(), side()));
    prism.turn = DMat2::from_angle(7.0 * rng.f64());
    match rng.u32(0..4) {
        0 => {}
        1 => {
            let corners = [0.0, 1.0, 2.5, 4.0, 5.0].map(|angle| DVec2::from_angle(angle) * 9.0);
            prism.outline = Outline::Polygon(Footprint::new(corners).unwrap());
        }
        kind => {
            let rise = prism.height / f64::from(rng.u32(1..3));
            prism.slope =
                Some(Slope { towards: Compass::ALL[rng.usize(..4)], rise, steps: (kind - 2) * rng.u32(1..6) });
        }
    }
    prism
}

/// The z at which a ray from `start` crosses each face, with that face's normal.
fn crossings(prism: &Prism, start: DVec3, step: DVec3) -> Vec<(f64, DVec3)> {
    let mut found = Vec::new();
    prism.faces(&Neighbours::default(), |_, face| {
        let hit = glam::DMat3::from_cols(face.axes[0], face.axes[1], -step).inverse() * (start - face.origin);
        assert!(face.rect.min.min_element() > -1e-9 && face.axes.iter().all(|axis| axis.dot(face.normal).abs() < 1e-9));
        if face.rect.contains(hit.truncate()) && face.cut.dot(hit.with_z(1.0)) >= 0.0 && hit.z > 0.0 {
            found.push((hit.z, face.normal));
        }
    });
    found
}

#[test]
fn the_faces_enclose_the_points_between_the_bottom_and_the_top() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut inside_points = 0;
    for _ in 0..300 {
        let prism = random_prism(&mut rng);
        for _ in 0..40 {
            let (bounds, mut unit) = (prism.bounds(), || rng.f64());
            let ground = bounds.min + bounds.size() * DVec2::new(unit(), unit());
            let point = ground.extend(prism.origin.z + prism.height * (1.2 * unit() - 0.1));
            let is_inside = prism.distance(ground) == 0.0 && (prism.origin.z..prism.top_at(ground)).contains(&point.z);
            // A ray from inside leaves once more than it enters.
            let step = DVec3::new(unit(), unit(), unit()) - 0.5;
            let exits: f64 = crossings(&prism, point, step).iter().map(|(_, normal)| normal.dot(step).signum()).sum();
            assert_eq!(exits, f64::from(is_inside), "{point} in {prism:?}");
            inside_points += usize::from(is_inside);
        }
    }
    assert!(inside_points > 2000);
}

#[test]
fn a_neighbour_covers_a_side_up_to_its_own_top() {
    let own = Prism::block(DVec3::ZERO, DVec3::splat(8.0));
    let mut neighbours = Neighbours::default();
    neighbours.add(&own, Compass::East, &Prism { height: 3.0, ..own.clone() });
    neighbours.add(&own, Compass::South, &own);
    let mut rows = Vec::new();
    own.faces(&neighbours, |facing, face| rows.push((facing, face.rect.max.y)));
    assert!(rows.contains(&(Facing::Side(Compass::East), 5.0)) && rows.contains(&(Facing::Side(Compass::West), 8.0)));
    assert!(rows.iter().all(|(facing, _)| *facing != Facing::Side(Compass::South)));
}

#[test]
fn a_footprint_must_be_a_convex_polygon() {
    let polygon = |points: &[(f64, f64)]| Footprint::new(points.iter().map(|point| DVec2::from(*point)));
    assert!(polygon(&[(0.0, 0.0), (0.0, 4.0), (4.0, 0.0), (0.0, 0.0)]).is_ok());
    assert!(polygon(&[(0.0, 0.0), (4.0, 0.0), (1.0, 1.0), (0.0, 4.0)]).is_err());
    assert!(polygon(&[(0.0, 0.0), (1.0, 1.0), (2.0, 2.0)]).is_err());
    assert!(polygon(&[(0.0, 0.0), (4.0, 0.0), (f64::NAN, 1.0)]).is_err());
    assert!(Footprint::new((0..5).map(|corner| DVec2::from_angle(f64::from(corner) * 2.513))).is_err());
}
