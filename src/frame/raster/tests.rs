use std::collections::HashMap;

use glam::{DMat2, DVec2, IVec2, UVec2, dvec2, ivec2};

use crate::projection::Rect;
use crate::scene::{Color, Geometry, Primitive, rotation};

const INK: Color = Color::WHITE;
const FILL: Color = Color::rgb(255, 0, 0);
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

type Pixels = HashMap<IVec2, Color>;

/// Fails if a pixel is painted twice, or outside the shape's bounds.
fn pixels_through(shape: &Primitive, axes: DMat2, clip: Rect) -> Pixels {
    let (mut pixels, bounds) = (Pixels::new(), shape.bounds(axes));
    shape.rasterize(axes, clip, &mut |corner, size, color| {
        for pixel in (0..size.y as i32).flat_map(|y| (0..size.x as i32).map(move |x| corner + ivec2(x, y))) {
            assert!(pixels.insert(pixel, color).is_none(), "{pixel} is painted twice in {shape:?}");
            assert!(bounds.contains(pixel.as_dvec2()));
        }
    });
    pixels
}

fn pixels(shape: &Primitive) -> Pixels {
    pixels_through(shape, DMat2::IDENTITY, Rect::EVERYTHING)
}

fn point(rng: &mut fastrand::Rng) -> DVec2 {
    ivec2(rng.i32(-20..20), rng.i32(-20..20)).as_dvec2()
}

fn any_shape(rng: &mut fastrand::Rng) -> Primitive {
    let size = UVec2::new(rng.u32(1..30), rng.u32(1..30));
    let points = (0..rng.usize(2..7)).map(|_| point(rng)).collect();
    let geometry = match rng.u8(..4) {
        0 => Geometry::Line(points),
        1 => Geometry::Polygon(points),
        2 => Geometry::Rect(size),
        _ => Geometry::Ellipse(size),
    };
    Primitive { width: rng.u32(1..4), ..Primitive::new(geometry, INK).filled(FILL) }
}

fn assert_closed(pixels: &Pixels, shape: &Primitive) {
    for (pixel, _) in pixels.iter().filter(|(_, color)| **color == FILL) {
        assert!(NEIGHBOURS.iter().all(|step| pixels.contains_key(&(pixel + step))), "a gap at {pixel} in {shape:?}");
    }
}

#[test]
fn a_line_has_one_pixel_for_each_step_and_is_the_same_either_way() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        let (from, to) = (point(&mut rng), point(&mut rng));
        let drawn = pixels(&Primitive::line([from, to], INK));
        assert_eq!(drawn, pixels(&Primitive::line([to, from], INK)));
        let (delta, long) = (to - from, (to - from).abs().max_position());
        let mut steps: Vec<_> = drawn.keys().map(|pixel| pixel[long]).collect();
        steps.sort_unstable();
        assert!(steps.into_iter().eq(from.min(to)[long] as i32..=from.max(to)[long] as i32));
        assert!(drawn.contains_key(&from.as_ivec2()) && drawn.contains_key(&to.as_ivec2()));
        assert!(drawn.keys().all(|pixel| 2.0 * delta.perp_dot(pixel.as_dvec2() - from).abs() <= delta[long].abs()));
    }
}

#[test]
fn a_wide_line_is_the_thin_one_stamped_with_a_square() {
    let mut rng = fastrand::Rng::with_seed(2);
    for width in (2..6).cycle().take(100) {
        let thin = Primitive::line([(); 3].map(|()| point(&mut rng)), INK);
        let brush = || (0..width * width).map(move |i| ivec2(i % width, i / width) - (width - 1) / 2);
        let stamped: Pixels = pixels(&thin).keys().flat_map(|pixel| brush().map(move |at| (pixel + at, INK))).collect();
        assert_eq!(pixels(&Primitive { width: width as u32, ..thin }), stamped);
    }
}

#[test]
fn a_polygon_is_its_outline_over_the_pixels_inside_by_the_even_odd_rule() {
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..100 {
        let points: Vec<_> = (0..rng.usize(3..8)).map(|_| point(&mut rng)).collect();
        let ring = || points.iter().chain(&points[..1]).copied();
        let mut expected = pixels(&Primitive::line(ring(), INK));
        for at in (-20..20).flat_map(|y| (-20..20).map(move |x| ivec2(x, y).as_dvec2())) {
            let crosses = |(a, b): &(DVec2, DVec2)| {
                (a.y <= at.y) != (b.y <= at.y) && at.x < a.x + (at.y - a.y) * (b.x - a.x) / (b.y - a.y)
            };
            if ring().zip(ring().skip(1)).filter(crosses).count() % 2 == 1 {
                expected.entry(at.as_ivec2()).or_insert(FILL);
            }
        }
        let shape = Primitive::polygon(points.clone(), INK).filled(FILL);
        assert_eq!(pixels(&shape), expected);
        expected.values_mut().for_each(|color| *color = FILL);
        assert_eq!(pixels(&Primitive { color: None, ..shape }), expected);
    }
}

#[test]
fn an_ellipse_touches_its_box_and_is_symmetric_and_closed() {
    for size in (1..24).flat_map(|y| [1, 2, 3, 4, 5, 8, 13, 16, 31, 201].map(|x| ivec2(x, y))) {
        for width in [1, 3] {
            let shape = Primitive { width, ..Primitive::ellipse(size.as_uvec2(), INK).filled(FILL) };
            let drawn = pixels(&shape);
            let extent = Rect::around(drawn.keys().map(|pixel| pixel.as_dvec2()));
            assert_eq!(extent, Rect::new(DVec2::ZERO, (size - 1).as_dvec2()), "{size}");
            for (pixel, color) in &drawn {
                let mirrored = size - 1 - pixel;
                assert_eq!([pixel.with_x(mirrored.x), pixel.with_y(mirrored.y)].map(|at| drawn[&at]), [*color; 2]);
            }
            assert_closed(&drawn, &shape);
            let share = drawn.len() as f64 / f64::from(size.element_product());
            assert!(size.min_element() < 12 || (share - std::f64::consts::FRAC_PI_4).abs() < 0.06, "{size}: {share}");
            assert!(size.min_element() < 3 || !drawn.contains_key(&IVec2::ZERO), "{size} has a corner");
        }
    }
}

#[test]
fn a_rectangles_outline_grows_inwards() {
    for width in 0..8 {
        let drawn = pixels(&Primitive { width, ..Primitive::rect(UVec2::new(20, 11), INK).filled(FILL) });
        assert_eq!(drawn.len(), 20 * 11);
        for (pixel, color) in drawn {
            let depth = pixel.min(ivec2(19, 10) - pixel).min_element();
            assert_eq!(color, if depth < width as i32 { INK } else { FILL });
        }
    }
}

#[test]
fn a_clipped_shape_is_that_part_of_the_whole_under_any_transform() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let shape = any_shape(&mut rng);
        let axes = rotation(f64::from(rng.u8(..24)) * 15.0) * DMat2::from_diagonal(dvec2(rng.f64() * 4.0 - 2.0, 1.0));
        let clip = Rect::around([point(&mut rng), point(&mut rng)]);
        let mut whole = pixels_through(&shape, axes, Rect::EVERYTHING);
        assert_closed(&whole, &shape);
        whole.retain(|pixel, _| clip.contains(pixel.as_dvec2()));
        assert_eq!(pixels_through(&shape, axes, clip), whole);
    }
}

#[test]
fn a_box_under_a_mirror_or_a_quarter_turn_is_the_same_pixels_moved() {
    let rect = Primitive { width: 2, ..Primitive::rect(UVec2::new(9, 6), INK).filled(FILL) };
    for shape in [rect, Primitive::ellipse(UVec2::new(13, 8), INK).filled(FILL)] {
        for axes in [rotation(90.0), DMat2::from_diagonal(dvec2(-1.0, 1.0))] {
            let moved = |(pixel, color): (IVec2, Color)| ((axes * (pixel.as_dvec2() + 0.5)).floor().as_ivec2(), color);
            let expected: Pixels = pixels(&shape).into_iter().map(moved).collect();
            assert_eq!(pixels_through(&shape, axes, Rect::EVERYTHING), expected);
        }
    }
}

#[test]
fn a_huge_shape_costs_only_its_part_in_sight_and_a_broken_one_draws_nothing() {
    let clip = Rect::new(DVec2::ZERO, DVec2::splat(8.0));
    let diagonal = Primitive::line([DVec2::splat(-5e8), DVec2::splat(5e8)], INK);
    assert_eq!(pixels_through(&diagonal, DMat2::IDENTITY, clip), (0..8).map(|i| (IVec2::splat(i), INK)).collect());
    for far in [f64::NAN, f64::INFINITY, 1e300] {
        assert!(pixels(&Primitive::line([DVec2::ZERO, DVec2::splat(far)], INK)).is_empty());
    }
    assert!(pixels(&Primitive::line([DVec2::ZERO; 0], INK)).is_empty());
    assert!(pixels(&Primitive::ellipse(UVec2::MAX, INK)).is_empty());
    assert!(pixels(&Primitive { width: u32::MAX, ..diagonal }).is_empty());
    assert!(pixels_through(&Primitive::rect(UVec2::ONE, INK), DMat2::NAN, clip).is_empty());
}
