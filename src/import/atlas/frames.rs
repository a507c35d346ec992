//! Restores trimmed and rotated regions to whole, upright frames.

use glam::{DVec2, I64Vec2, UVec2, Vec2Swizzles, uvec2};

use super::description::{Description, Region};
use crate::import::budget::{Budget, area};
use crate::import::fault::{Warnings, excerpt};
use crate::import::pack::Packed;
use crate::import::raster::straightened;
use crate::scene::Cel;

/// Restored frames can be far larger than their trimmed page, so they are spread over bitmaps of about this size.
const PIXELS_PER_BITMAP: u64 = 1 << 21;

/// A frame for each region. One that its page holds as it is shares the page's pixels.
pub(super) fn cut(
    atlas: &Description,
    pages: &[Option<Cel>],
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<Vec<Cel>, String> {
    let mut pieces = Vec::new();
    for (number, region) in atlas.regions.iter().enumerate() {
        let page = pages[region.page].as_ref().unwrap_or(Cel::white());
        let piece = Piece::new(region, page, atlas.pages[region.page].is_premultiplied);
        if piece.stored.is_none() && region.size.min_element() > 0 {
            let name = if region.name.is_empty() { String::new() } else { format!(" (`{}`)", excerpt(&region.name)) };
            let UVec2 { x, y } = page.size;
            warnings.insert(format!("frame {number}{name} lies outside its image, which is {x}x{y}, and is blank"));
        }
        pieces.push(piece);
    }
    if let Some(number) = pieces.iter().position(Piece::sticks_out) {
        warnings.insert(format!("frames that stick out of their original size are cropped, from frame {number} on"));
    }

    let partial: Vec<_> = pieces.iter().filter(|piece| piece.whole().is_none()).collect();
    budget.lend(partial.iter().map(|piece| area(piece.full_size).saturating_mul(4)).fold(0, u64::saturating_add))?;
    let (mut restored, mut rest) = (Vec::new(), &partial[..]);
    while !rest.is_empty() {
        let mut pixels = 0;
        let fits = |piece: &&&Piece| {
            pixels += area(piece.full_size);
            pixels <= PIXELS_PER_BITMAP
        };
        let group;
        (group, rest) = rest.split_at(rest.iter().take_while(fits).count().max(1));
        let mut packed = Packed::new(&group.iter().map(|piece| piece.full_size).collect::<Vec<_>>(), budget)?;
        for (index, piece) in group.iter().enumerate() {
            let covered = piece.covered(budget)?;
            packed.fill(index, |at| piece.pixel(at, covered.as_deref()).unwrap_or_default());
        }
        restored.extend(packed.into_cels());
    }
    let mut restored = restored.into_iter();
    Ok(pieces.iter().filter_map(|piece| piece.whole().cloned().or_else(|| restored.next())).collect())
}

/// A region with its pixels.
struct Piece<'a> {
    region: &'a Region,
    /// `None` if it is empty or not on its page.
    stored: Option<Cel>,
    full_size: UVec2,
    is_premultiplied: bool,
}

impl<'a> Piece<'a> {
    fn new(region: &'a Region, page: &Cel, is_premultiplied: bool) -> Self {
        let stored_size = if region.turns % 2 == 1 { region.size.yx() } else { region.size };
        let stored = UVec2::try_from(region.origin).ok().and_then(|origin| page.part(origin, stored_size));
        let stored = stored.filter(|cel| cel.size.min_element() > 0);
        Self { region, stored, full_size: region.full_size.max(UVec2::ONE), is_premultiplied }
    }

    fn whole(&self) -> Option<&Cel> {
        let Region { turns, offset, size, .. } = *self.region;
        let is_whole = turns == 0 && offset == I64Vec2::ZERO && size == self.full_size && !self.is_premultiplied;
        self.stored.as_ref().filter(|_| is_whole && self.region.triangles.is_empty())
    }

    fn sticks_out(&self) -> bool {
        let Region { offset, size, .. } = *self.region;
        let beyond = (offset + size.as_i64vec2()).cmpgt(self.full_size.as_i64vec2()).any();
        self.stored.is_some() && (offset.min_element() < 0 || beyond)
    }

    /// For each stored pixel, row after row, whether its centre is in the region's polygon. `None` if it has no polygon.
    fn covered(&self, budget: &mut Budget) -> Result<Option<Vec<bool>>, String> {
        let Some(stored) = self.stored.as_ref().filter(|_| !self.region.triangles.is_empty()) else { return Ok(None) };
        let mut covered = budget.scratch(area(stored.size))?;
        for triangle in self.region.triangles.iter() {
            let [a, b, c] = triangle.map(|corner| corner - self.region.origin.as_dvec2());
            let [start, end] = [a.min(b).min(c), a.max(b).max(c).ceil()].map(|at| at.as_uvec2().min(stored.size));
            budget.work(4 * area(end.saturating_sub(start)))?;
            for (x, y) in (start.y..end.y).flat_map(|y| (start.x..end.x).map(move |x| (x, y))) {
                let centre = DVec2::new(x.into(), y.into()) + 0.5;
                let sides = [(a, b), (b, c), (c, a)].map(|(from, to)| (to - from).perp_dot(centre - from));
                let is_inside = sides.iter().all(|side| *side >= 0.0) || sides.iter().all(|side| *side <= 0.0);
                covered[(y * stored.size.x + x) as usize] |= is_inside;
            }
        }
        Ok(Some(covered))
    }

    fn pixel(&self, at: UVec2, covered: Option<&[bool]>) -> Option<[u8; 4]> {
        let (Region { turns, offset, size, .. }, stored) = (self.region, self.stored.as_ref()?);
        let at = UVec2::try_from(at.as_i64vec2() - offset).ok().filter(|at| at.cmplt(*size).all())?;
        let opposite = size - 1 - at;
        let at = [at, uvec2(opposite.y, at.x), opposite, uvec2(at.y, opposite.x)][usize::from(*turns)];
        let is_covered = covered.is_none_or(|covered| covered[(at.y * stored.size.x + at.x) as usize]);
        let pixel = is_covered.then(|| stored.pixel(at).0)?;
        Some(if self.is_premultiplied { straightened(pixel) } else { pixel })
    }
}
