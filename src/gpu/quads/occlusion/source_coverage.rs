//! Where a frame's sources are empty or opaque.

use glam::DVec2;
use rustc_hash::FxHashMap;

use crate::frame::draw::{Bake, DrawData, Quad, Source};
use crate::gpu::quads::sources::Sources;
use crate::gpu::resources::{Coverage, Opacity};
use crate::projection::{Rect, snap2};

/// The side of a bake's blocks, in art pixels. Usual tiles are a whole number of blocks.
const BAKE_BLOCK: f64 = 8.0;
const MOST_BAKE_BLOCKS: f64 = 16384.0;

pub(super) enum SourceCoverage<'a> {
    /// A bitmap's coverage, and the cel's rectangle in it.
    Art(&'a Coverage, Rect),
    /// A bake's coverage in art pixels, and the bake's stride.
    Baked(Coverage, DVec2),
}

impl<'a> SourceCoverage<'a> {
    pub(super) fn new(data: &'a DrawData, sources: &'a Sources, source: u32) -> Self {
        match &data.sources[source as usize] {
            Source::Art(cel) => {
                let rect = Rect::new(cel.origin.as_dvec2(), (cel.origin + cel.size).as_dvec2());
                Self::Art(sources.coverage(source, cel), rect)
            }
            Source::Baked(bake) => Self::Baked(of_bake(data, sources, bake), bake.stride),
        }
    }

    pub(super) fn within(&self, texels: Rect) -> Opacity {
        match self {
            Self::Art(coverage, cel) => coverage.within(texels.moved(cel.min).intersection(*cel)),
            Self::Baked(coverage, stride) => coverage.within(texels.whole().map(|corner| corner * *stride)),
        }
    }
}

/// A bake's pixels are only on the GPU, so this goes by its quads: a block is opaque inside an opaque tile.
fn of_bake(data: &DrawData, sources: &Sources, bake: &Bake) -> Coverage {
    let (list, size) = (&data[bake.list], bake.size.as_dvec2() * bake.stride);
    let mut opaque_sources = FxHashMap::default();
    let mut placed = |quad: &Quad| {
        let (transform, style) = (data.transform(list, quad), &data.styles[quad.flags.style()]);
        let extent = Rect::new(DVec2::ZERO, transform.size.as_dvec2()).grown(DVec2::splat(style.margin().into()));
        let corner = snap2(quad.at.as_dvec2()) + transform.shift.as_dvec2();
        let is_opaque = *opaque_sources.entry(transform.source).or_insert_with(|| {
            SourceCoverage::new(data, sources, transform.source).within(Rect::EVERYTHING) == Opacity::Opaque
        });
        let hides = is_opaque && style.hides() && (quad.flags.is_small() || transform.keeps_to_grid());
        (extent.transformed(transform.axes.as_dmat2()).moved(corner), hides)
    };
    let side = (size.element_product() / MOST_BAKE_BLOCKS).sqrt().max(size.max_element() / MOST_BAKE_BLOCKS);
    let side = side.max(BAKE_BLOCK).log2().ceil().exp2();
    // Blocks line up with the first quad, and so with a grid of tiles.
    let origin = placed(&list.quads[0]).0.min.rem_euclid(DVec2::splat(side)) - side;
    let count = ((size - origin) / side).ceil().as_uvec2();
    let mut blocks = vec![Opacity::Empty; count.element_product() as usize];
    let mut raise = |rect: Rect, opacity: Opacity| {
        let (from, to) = (rect.min.as_uvec2(), rect.max.as_uvec2().min(count));
        for index in (from.y..to.y).flat_map(|y| (from.x..to.x).map(move |x| (y * count.x + x) as usize)) {
            blocks[index] = blocks[index].max(opacity);
        }
    };
    for (rect, hides) in list.quads.range(0..list.quads.len()).map(placed) {
        let in_blocks = |rect: Rect| rect.map(|corner| (corner - origin) / side);
        if hides {
            raise(Rect::new(in_blocks(rect).min.ceil(), in_blocks(rect).max.floor()), Opacity::Opaque);
        }
        raise(in_blocks(rect.whole()).whole(), Opacity::Mixed);
    }
    Coverage::new(origin, side, count, |block| blocks[(block.y * count.x + block.x) as usize])
}
