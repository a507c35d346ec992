//! Tiles that leave the grid, in perspective or `native`, are *baked*: drawn from above into a
//! texture, which is then drawn as one filtered quad.
//!
//! Filtering each tile on its own would leave seams, and would sparkle once a pixel spans several.
//! The screen is cut into strips of rows, each with a bake, and a farther strip keeps only every
//! n-th art pixel, as a mip level would. The pixels kept are fixed in the world, so they hold still
//! as the camera moves, and n is odd, so a dither keeps both its colours.

use glam::{DMat2, DVec2, DVec3};

use super::{CullRegion, DrawItem, DrawListBuilder, ItemKind, ListSettings};
use crate::frame::draw::{Bake, DrawData, ListId, ListLighting, Style};
use crate::frame::layout::{HalfPlane, Projector};
use crate::projection::Rect;

/// The largest texture that every device has.
const LARGEST_BAKE: f64 = 2048.0;
/// A strip too large for one bake is halved within these limits, and gets a larger stride beyond them.
const SMALLEST_STRIP: f64 = 256.0;
const MOST_STRIPS: usize = 32;
/// The most texels of a bake under one pixel, across and down.
const FOOTPRINT: DVec2 = DVec2::new(4.0, 6.0);

pub(super) struct BakeStrip {
    /// Takes the items, from above.
    pub(super) builder: DrawListBuilder,
    origin: DVec3,
    /// The part of the ground that is baked, in texels from `origin`.
    texels: Rect,
    stride: DVec2,
    /// The part of the grid that it is drawn on.
    clip: Rect,
}

/// Strips for what `ground` shows of `content`, on a plane with `density` texels to the design pixel.
pub(super) fn strips(ground: &ListSettings, density: f64, origin: DVec3, content: Rect) -> Vec<BakeStrip> {
    let (projector, region) = (&ground.projector, ground.region.rect.whole());
    let projection = &projector.projection;
    let lift = projection.uv(DVec3::Z * origin.z).abs();
    let stride_at = |row: f64| {
        let depth = projector.depth_at_row(row, 0.0).unwrap_or(projection.depth_limits().0);
        let shrink = projection.units_per_pixel_at(depth);
        let per_pixel =
            DVec2::new(shrink, shrink * shrink / projection.units_per_pixel_at(0.0) / projection.axes.squash.y);
        // The bake's axes are the world's, so each takes its share of both.
        let [across, down] = DVec2::AXES.map(|axis| projection.axes.unturned(axis * per_pixel));
        let per_pixel = (across * across + down * down).map(f64::sqrt);
        // On a tiny output, one texel would span far more ground than lies before the horizon.
        let footprint = (per_pixel / density).min(per_pixel.max(DVec2::splat(projection.depth_limits().0.abs())));
        (footprint / FOOTPRINT + 1.0).map(|least| least.log2().ceil().clamp(1.0, 20.0).exp2() - 1.0)
    };

    let mut pending: Vec<(Rect, DVec2)> = Vec::new();
    let step = (region.size().y / 256.0).ceil().max(1.0);
    for index in 0..(region.size().y / step).ceil() as u32 {
        let top = region.min.y + f64::from(index) * step;
        let (rows, stride) = (Rect::new(region.min.with_y(top), region.max.with_y(top + step)), stride_at(top));
        match pending.last_mut() {
            Some((above, same)) if *same == stride => *above = above.union(rows),
            _ => pending.push((rows, stride)),
        }
    }

    let mut strips = Vec::new();
    while let Some((clip, stride)) = pending.pop() {
        // The filter's margin is capped, or on a tiny output every strip would reach the horizon.
        let filtered = clip.grown(DVec2::splat(1.0 + 1.0 / density.max(1.0)));
        let seen = projector.ground_under(filtered, lift).intersection(content.grown(stride));
        let texels = seen.map(|corner| (corner - origin.truncate()) / stride).whole();
        if seen.is_empty() || !texels.size().is_finite() {
            continue;
        }
        if texels.size().max_element() <= LARGEST_BAKE {
            let corner = origin.truncate() + texels.min * stride;
            let sides = sides(projector, filtered, corner, 2.0 * stride.length()).filter(|_| lift == DVec2::ZERO);
            let builder = DrawListBuilder::new(ListSettings {
                projector: Projector::flat(origin.truncate(), -texels.min * stride, true),
                region: CullRegion::new(Rect::new(DVec2::ZERO, texels.size() * stride)).cut(sides),
                lighting: ListLighting::Unlit,
                texels_per_pixel: stride.element_product().recip(),
                ..*ground
            });
            strips.push(BakeStrip { builder, origin, texels, stride, clip });
            continue;
        }
        let axis = usize::from(texels.size().y > texels.size().x);
        // A strip is cut across the side that adds most to the bake's longer one.
        let spans = (projection.axes.turn * DVec2::AXES[axis]).abs() * turned_size(projector, clip);
        let side = usize::from(spans.y > spans.x);
        if clip.size()[side] * density >= SMALLEST_STRIP && clip.size()[side] >= 2.0 && strips.len() < MOST_STRIPS {
            pending.extend(clip.halves_along(side).map(|half| (half, stride)));
        } else {
            pending.push((clip, stride + (stride + 1.0) * DVec2::AXES[axis]));
        }
    }
    strips
}

/// The width and the depth of the ground that `area` shows, in camera coordinates.
fn turned_size(projector: &Projector, area: Rect) -> DVec2 {
    let (farthest, _) = projector.projection.depth_limits();
    let [far, near] = [area.min.y, area.max.y].map(|row| projector.depth_at_row(row, 0.0).unwrap_or(farthest));
    DVec2::new(area.size().x * projector.projection.units_per_pixel_at(far), near - far)
}

/// The sides of the ground that `area` shows, from `corner` and `margin` further out. Perspective and yaw slant them.
fn sides(projector: &Projector, area: Rect, corner: DVec2, margin: f64) -> impl Iterator<Item = HalfPlane> {
    let corners = area.corners().map(|point| projector.ground(point));
    (0..4).filter_map(move |index| {
        let (from, to) = (corners[index]?, corners[(index + 1) % 4]?);
        let normal = (to - from).try_normalize()?.perp();
        Some(HalfPlane { normal, offset: normal.dot(corner - from) + margin })
    })
}

impl BakeStrip {
    /// The list that draws the bake where `ground` would have drawn its items, with this style and kind.
    pub(super) fn finish(
        self,
        ground: &ListSettings,
        (style, kind): (Style, ItemKind),
        data: &mut DrawData,
    ) -> Option<ListId> {
        let list = self.builder.finish();
        let has_maps = list.transforms.iter().any(|transform| data.sources[transform.source as usize].has_maps());
        let size = self.texels.size().as_uvec2();
        let source =
            data.add_list(list).map(|list| data.add_bake(Bake { list, size, stride: self.stride, has_maps }))?;
        let item = DrawItem {
            slide: self.texels.min * self.stride,
            axes: DMat2::from_diagonal(self.stride),
            abuts: true,
            pickable: true,
            kind,
            ..DrawItem::new(self.origin, size, style)
        };
        let mut builder =
            DrawListBuilder::new(ListSettings { region: CullRegion::new(self.clip), clip: Some(self.clip), ..*ground });
        builder.add_source(source, &item, data);
        let list = builder.finish();
        data.add_list(list)
    }
}
