//! Restores trimmed and rotated regions to whole, upright frames.

use glam::{I64Vec2, UVec2, Vec2Swizzles, uvec2};

use super::description::{Description, Region};
use crate::import::budget::{Budget, area};
use crate::import::fault::{Warnings, excerpt};
use crate::import::pack::Packed;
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
            packed.fill(index, |at| piece.pixel(at).unwrap_or_default());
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
        self.stored.as_ref().filter(|_| is_whole)
    }

    fn sticks_out(&self) -> bool {
        let Region { offset, size, .. } = *self.region;
        let beyond = (offset + size.as_i64vec2()).cmpgt(self.full_size.as_i64vec2()).any();
        self.stored.is_some() && (offset.min_element() < 0 || beyond)
    }

    fn pixel(&self, at: UVec2) -> Option<[u8; 4]> {
        let Region { turns, offset, size, .. } = *self.region;
        let at = UVec2::try_from(at.as_i64vec2() - offset).ok().filter(|at| at.cmplt(size).all())?;
        let opposite = size - 1 - at;
        let stored = [at, uvec2(opposite.y, at.x), opposite, uvec2(at.y, opposite.x)][usize::from(turns)];
        let mut pixel = self.stored.as_ref()?.pixel(stored).0;
        let alpha = u32::from(pixel[3]);
        if self.is_premultiplied && alpha > 0 {
            for level in &mut pixel[..3] {
                *level = ((u32::from(*level) * 255 + alpha / 2) / alpha).min(255) as u8;
            }
        }
        Some(pixel)
    }
}
