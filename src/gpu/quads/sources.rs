//! Where each of a frame's sources is on the GPU.

use std::sync::Arc;

use glam::IVec2;

use super::instance::SmallQuad;
use crate::error::RenderError;
use crate::frame::draw::Source;
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{Atlas, AtlasEntry, Coverage, Group, PAGE_SIDE, Texture};
use crate::scene::Cel;

/// A [`Group::AtlasPage`]: an index into [`Sources::pages`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PageId(usize);

/// One texture that holds some or all of a source.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub(super) page: PageId,
    /// The texel of the source's top left corner, which may be outside the texture.
    pub(super) origin: IVec2,
}

/// What a small quad needs of its source.
#[derive(Clone, Copy)]
pub(super) struct SmallSource {
    pub(super) page: PageId,
    pub(super) is_cutout: bool,
    pub(super) quad: SmallQuad,
}

#[derive(Default)]
pub(super) struct Sources {
    pages: Vec<(Texture, wgpu::BindGroup)>,
    /// The placements of each source. A bake has none until it is drawn.
    pub(super) placements: Vec<Vec<Placement>>,
    /// For each source, its small quad, or `None` if it is not in a shared atlas page.
    pub(super) small: Vec<Option<SmallSource>>,
    /// For each source, its atlas entry, or `None` for a bake.
    entries: Vec<Option<Arc<AtlasEntry>>>,
}

impl Sources {
    /// Uploads the frame's new art. `held` keeps it in the atlas until the output's next frame.
    pub(super) fn new(
        rec: &mut Recorder,
        atlas: &mut Atlas,
        sources: &[Source],
        held: &mut Vec<Arc<AtlasEntry>>,
    ) -> Result<Self, RenderError> {
        let mut placed = Self::default();
        for source in sources {
            let (mut placements, mut small, mut kept) = (Vec::new(), None, None);
            if let Source::Art(Cel { bitmap, origin, size, .. }) = source {
                let entry = atlas.entry(rec.gpu, bitmap)?;
                for piece in &entry.pieces {
                    let origin = origin.as_ivec2() + piece.offset;
                    if origin.cmplt(piece.textures[0].size.as_ivec2()).all()
                        && (origin + size.as_ivec2()).min_element() > 0
                    {
                        placements.push(Placement { page: placed.page(rec, &piece.textures)?, origin });
                    }
                }
                small = placements.first().filter(|_| bitmap.size().max_element() <= PAGE_SIDE).map(
                    |Placement { page, origin }| SmallSource {
                        page: *page,
                        is_cutout: entry.is_cutout,
                        quad: SmallQuad::showing(origin.as_uvec2(), *size),
                    },
                );
                held.push(kept.insert(entry).clone());
            }
            placed.placements.push(placements);
            placed.small.push(small);
            placed.entries.push(kept);
        }
        Ok(placed)
    }

    pub(super) fn page(&mut self, rec: &mut Recorder, textures: &[Texture]) -> Result<PageId, RenderError> {
        if let Some(index) = self.pages.iter().position(|(first, _)| *first == textures[0]) {
            return Ok(PageId(index));
        }
        let group = rec.group(Group::AtlasPage, &textures.iter().map(Some).collect::<Vec<_>>())?;
        self.pages.push((textures[0].clone(), group));
        Ok(PageId(self.pages.len() - 1))
    }

    /// The coverage of the whole bitmap that a source is cut from. `cel` must be that source's.
    pub(super) fn coverage(&self, source: u32, cel: &Cel) -> &Coverage {
        let entry = self.entries[source as usize].as_ref().expect("art is in the atlas");
        entry.coverage.get_or_init(|| Coverage::of(cel.bitmap.pixels()))
    }

    pub(super) fn group(&self, page: PageId) -> wgpu::BindGroup {
        self.pages[page.0].1.clone()
    }
}
