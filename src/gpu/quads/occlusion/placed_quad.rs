//! Finds the art that a quad shows in a rectangle of pixels.

use glam::{DMat3, DVec2, DVec3, UVec2};

use super::source_coverage::SourceCoverage;
use crate::frame::draw::{DrawData, DrawList, Quad, Style, Transform};
use crate::gpu::quads::Surface;
use crate::gpu::resources::Opacity;
use crate::projection::Rect;

/// How far beyond a rectangle its pixels' filter can read, in pixels and then in texels.
const FILTER_REACH: [f64; 2] = [1.0, 0.5];
/// The shader's rounding error, for each pixel of the quad's distance from the surface's corner.
const ROUNDING: f64 = 1e-6;

pub(super) struct PlacedQuad<'a> {
    pub(super) transform: Transform,
    pub(super) style: &'a Style,
    /// The box around it, in the surface's pixels.
    pub(super) bounds: Rect,
    /// Its rectangle in its own coordinates, with a shader's margin.
    extent: Rect,
    art: UVec2,
    pixel_from_point: DMat3,
    /// The row that gives a point's homogeneous depth.
    depth: DVec3,
}

impl<'a> PlacedQuad<'a> {
    pub(super) fn new(data: &'a DrawData, list: &DrawList, quad: &Quad, surface: &Surface) -> Self {
        let (transform, style) = (data.transform(list, quad), &data.styles[quad.flags.style()]);
        let (pixel_from_point, depth) = surface.project(list, quad, &transform);
        let extent = Rect::new(DVec2::ZERO, transform.size.as_dvec2()).grown(DVec2::splat(style.margin().into()));
        Self {
            bounds: projected(extent, pixel_from_point).unwrap_or(Rect::EVERYTHING),
            art: data.sources[transform.source as usize].size(),
            depth,
            transform,
            style,
            extent,
            pixel_from_point,
        }
    }

    /// A function that gives the opacity of its art in a rectangle of pixels.
    pub(super) fn opacity(&self, coverage: SourceCoverage<'a>) -> impl Fn(Rect) -> Opacity {
        let point_from_pixel = self.pixel_from_point.inverse();
        let depth_from_pixel = point_from_pixel.transpose() * self.depth;
        let error = ROUNDING * self.pixel_from_point.z_axis.abs().max_element();
        let Transform { size, slices, .. } = self.transform;
        let tiles = size.cmpgt(self.art) | (slices[0] + slices[1]).cmpgt(UVec2::ZERO);
        move |pixels| {
            let pixels = pixels.grown(DVec2::splat(FILTER_REACH[0] + error));
            let Some(points) = projected(pixels, point_from_pixel) else { return Opacity::Mixed };
            let points = points.grown(DVec2::splat(FILTER_REACH[1]));
            if !points.overlaps(self.extent) {
                return Opacity::Empty;
            }
            let texels = Rect::new(
                DVec2::select(tiles, DVec2::ZERO, points.min),
                DVec2::select(tiles, self.art.as_dvec2(), points.max),
            );
            let is_unclipped = |corner: DVec2| (0.0..=1.0).contains(&depth_from_pixel.dot(corner.extend(1.0)));
            let is_inside =
                || points.union(self.extent) == self.extent && pixels.corners().into_iter().all(is_unclipped);
            // A shader may paint anywhere in its quad.
            match if self.style.material.is_some() { Opacity::Opaque } else { coverage.within(texels) } {
                Opacity::Opaque if !is_inside() => Opacity::Mixed,
                opacity => opacity,
            }
        }
    }
}

/// The box around a rectangle after a homography, unless it reaches the horizon.
fn projected(rect: Rect, matrix: DMat3) -> Option<Rect> {
    let corners = rect.corners().map(|corner| matrix * corner.extend(1.0));
    let is_in_front = corners.iter().all(|corner| corner.z > 0.0 && corner.is_finite());
    is_in_front.then(|| Rect::around(corners.map(|corner| corner.truncate() / corner.z)))
}
