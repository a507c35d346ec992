//! Random worlds of blocks and cards, and a ray caster for them.

use pixloom::glam::{DVec2, DVec3, dvec2, dvec3};
use pixloom::image::RgbaImage;

use crate::eye::Eye;
use crate::support::within;

pub const BACKGROUND: [u8; 4] = [90, 120, 150, 255];
const SIDES: [(&str, DVec2); 4] =
    [("north", DVec2::NEG_Y), ("east", DVec2::X), ("south", DVec2::Y), ("west", DVec2::NEG_X)];

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    pub position: DVec3,
    pub size: DVec3,
    pub rotation: f64,
    /// An index into `SIDES`.
    pub slope: Option<usize>,
    pub steps: u32,
}

/// The points `p` of a solid's own frame with `normal . p <= offset`.
type Bound = (DVec3, f64);

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub solid: usize,
    pub point: DVec3,
    pub normal: DVec3,
    /// The point of the face's art.
    pub art: DVec2,
    pub distance: f64,
}

impl Solid {
    pub fn random(rng: &mut fastrand::Rng) -> Self {
        let kind = rng.u8(..4);
        Self {
            position: dvec3(rng.i32(-34..14).into(), rng.i32(-28..14).into(), [0.0, 0.0, 7.0][rng.usize(..3)]),
            size: dvec3(rng.i32(8..26).into(), rng.i32(8..22).into(), rng.i32(3..18).into()),
            rotation: if kind == 0 { 360.0 * rng.f32() } else { 0.0 }.into(),
            slope: (kind > 1).then(|| rng.usize(..4)),
            steps: if kind == 3 { rng.u32(2..5) } else { 0 },
        }
    }

    pub fn keys(&self) -> String {
        let Self { position, size, rotation, steps, .. } = self;
        let slope =
            self.slope.map(|side| format!(", slope = '{}', steps = {steps}", SIDES[side].0)).unwrap_or_default();
        format!("layer = 'up', position = {position}, size = {size}, rotation = {rotation}{slope}")
    }

    fn turned(&self, vector: DVec3, sign: f64) -> DVec3 {
        DVec2::from_angle(sign * self.rotation.to_radians()).rotate(vector.truncate()).extend(vector.z)
    }

    /// Its bounds, with stairs as their ramp.
    fn hull(&self) -> Vec<Bound> {
        let mut bounds: Vec<Bound> =
            DVec3::AXES.iter().flat_map(|axis| [(*axis, axis.dot(self.size)), (-*axis, 0.0)]).collect();
        if let Some(side) = self.slope {
            let normal = (-SIDES[side].1 * self.size.z / self.size.truncate()).extend(1.0).normalize();
            bounds[4] = (normal, normal.dot(self.size / 2.0));
        }
        bounds
    }

    fn convex_parts(&self) -> Vec<Vec<Bound>> {
        let Some(side) = self.slope.filter(|_| self.steps > 0) else { return vec![self.hull()] };
        let (up, steps) = (SIDES[side].1.extend(0.0), f64::from(self.steps));
        let part = |step: f64| {
            let riser = self.size * (0.5 + up * (step / steps - 0.5));
            let whole = Self { slope: None, ..*self }.hull();
            [whole, vec![(DVec3::Z, self.size.z * (step + 1.0) / steps), (-up, -up.dot(riser))]].concat()
        };
        (0..self.steps).map(|step| part(step.into())).collect()
    }

    /// For each convex part that the line meets: the least `t` of `start + t * step` in it, and the greatest with its normal.
    pub fn spans(&self, start: DVec3, step: DVec3) -> Vec<(f64, f64, DVec3)> {
        let (start, step) = (self.turned(start - self.position, -1.0), self.turned(step, -1.0));
        let span = |bounds: Vec<Bound>| {
            let (mut least, mut most, mut facing) = (f64::MIN, f64::MAX, DVec3::ZERO);
            for (normal, offset) in bounds {
                let (room, rate) = (offset - normal.dot(start), normal.dot(step));
                if rate.abs() < 1e-9 {
                    (room >= 0.0).then_some(())?;
                } else if rate < 0.0 {
                    least = least.max(room / rate);
                } else if room / rate < most {
                    (most, facing) = (room / rate, normal);
                }
            }
            (least <= most).then(|| (least, most, self.turned(facing, 1.0)))
        };
        self.convex_parts().into_iter().filter_map(span).collect()
    }

    fn art_at(&self, point: DVec3, normal: DVec3) -> DVec2 {
        let (at, normal) = (self.turned(point - self.position, -1.0), self.turned(normal, -1.0).round());
        if self.turned(normal, 1.0).z != 0.0 {
            return at.truncate();
        }
        let across = match (normal.x as i32, normal.y as i32) {
            (0, 1) => at.x,
            (0, _) => self.size.x - at.x,
            (-1, _) => at.y,
            _ => self.size.y - at.y,
        };
        dvec2(across, self.size.z - at.z)
    }

    fn is_leant_on(&self, pivot: DVec3, reach: f64, to_eye: impl Fn(DVec3) -> DVec3) -> bool {
        let at = self.turned(pivot - self.position, -1.0);
        let gap = at.truncate().distance(at.clamp(DVec3::ZERO, self.size).truncate());
        let shows = |(normal, offset): &Bound| {
            let on_plane = self.position + self.turned(normal * offset, 1.0);
            self.turned(*normal, 1.0).dot(to_eye(on_plane)) > 1e-9 && normal.dot(at) - offset >= -1.0 / 16.0
        };
        gap <= reach && self.hull().iter().any(shows)
    }
}

pub struct World {
    pub eye: Eye,
    pub solids: Vec<Solid>,
    /// The feet of cards that are `CARD` large, in the order of adding.
    pub cards: Vec<DVec3>,
}

pub const CARD: DVec2 = dvec2(10.0, 14.0);

impl World {
    pub fn random(rng: &mut fastrand::Rng, eye: Eye, solids: usize, cards: usize) -> Self {
        let solids = (0..solids).map(|_| Solid::random(rng)).collect();
        let foot = |_| dvec3(within(rng, 30.0), within(rng, 26.0), [0.0, 0.0, 9.0][rng.usize(..3)]);
        Self { eye, solids, cards: (0..cards).map(foot).collect() }
    }

    pub fn card_color(index: usize) -> [u8; 4] {
        [255, 10 * index as u8, 255, 255]
    }

    /// A scene file. `art` gives each block's other keys.
    pub fn text(&self, art: impl Fn(usize) -> String, card_keys: &str) -> String {
        let block =
            |(index, solid): (usize, &Solid)| format!("{{ name = 'b{index}', {}, {} }},\n", solid.keys(), art(index));
        let card = |(index, foot): (usize, &DVec3)| {
            let green = Self::card_color(index)[1];
            format!(
                "{{ name = 'c{index}', layer = 'up', position = {foot}, size = {CARD}, color = '#ff{green:02x}ff'{card_keys} }},\n"
            )
        };
        let blocks: String = self.solids.iter().enumerate().map(block).collect();
        let cards: String = self.cards.iter().enumerate().map(card).collect();
        format!("{}canvas.background = '#5a7896'\nblock = [{blocks}]\nsprite = [{cards}]\n", self.eye.keys())
    }

    /// The face that a line meets last.
    pub fn cast(&self, start: DVec3, step: DVec3) -> Option<Hit> {
        let hits = self.solids.iter().enumerate().flat_map(|(index, solid)| {
            solid.spans(start, step).into_iter().map(move |(_, distance, normal)| {
                let point = start + step * distance;
                let art =
                    if normal.z.abs() > 1e-9 { solid.art_at(point, DVec3::Z) } else { solid.art_at(point, normal) };
                Hit { solid: index, point, normal, art, distance }
            })
        });
        hits.reduce(|best, hit| if hit.distance > best.distance - 1e-7 { hit } else { best })
    }

    pub fn face_at(&self, pixel: DVec2) -> Option<Hit> {
        let (start, step) = self.eye.ray(pixel);
        self.cast(start, step)
    }

    /// Whether a solid lies between a point and `point + reach * step`.
    pub fn is_blocked(&self, point: DVec3, step: DVec3, reach: f64) -> bool {
        self.solids
            .iter()
            .flat_map(|solid| solid.spans(point, step))
            .any(|(least, most, _)| most > 1e-4 && least < reach)
    }

    /// Each card over a pixel, nearest first, and whether a face hides it there.
    pub fn cards_at(&self, pixel: DVec2) -> Vec<(usize, bool)> {
        let (eye, face) = (&self.eye, self.face_at(pixel));
        let to_eye = |point: DVec3| match eye.perspective {
            false => eye.ray(pixel).1,
            true => {
                let ((start, step), cos) = (eye.ray(Eye::FOCUS), eye.pitch.to_radians().cos());
                start + step * (Eye::FOCUS.y / 30_f64.to_radians().tan() / cos) - point
            }
        };
        let over = |(index, foot): (usize, &DVec3)| {
            let (shown, scale) = eye.shown(*foot);
            let at = (pixel - shown) / scale;
            let hides = |hit: Hit| {
                eye.near(hit.point) > eye.near(*foot)
                    && hit.normal.dot(hit.point - foot) > 1.0 / 16.0
                    && !self.solids[hit.solid].is_leant_on(*foot, CARD.x / 2.0, to_eye)
            };
            (at.x.abs() < CARD.x / 2.0 && (-CARD.y..0.0).contains(&at.y)).then(|| (index, face.is_some_and(hides)))
        };
        let mut found: Vec<_> = self.cards.iter().enumerate().filter_map(over).collect();
        found.sort_by(|a, b| eye.near(self.cards[b.0]).total_cmp(&eye.near(self.cards[a.0])));
        found
    }

    pub fn card_at(&self, pixel: DVec2) -> Option<usize> {
        self.cards_at(pixel).into_iter().find(|(_, is_hidden)| !is_hidden).map(|(index, _)| index)
    }
}

pub fn texel(art: &RgbaImage, at: DVec2) -> [u8; 4] {
    art[(at.x.rem_euclid(art.width().into()) as u32, at.y.rem_euclid(art.height().into()) as u32)].0
}
