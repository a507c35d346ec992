use std::ops::{Index, IndexMut};

use glam::{DVec2, UVec2};
use rustc_hash::FxHashMap;

use super::{Budget, DepthData, DrawList, FrameMask, ListId, Quad, Styles, Transform};
use crate::scene::{AlphaKind, Cel};

/// A piece of ground drawn from above into a texture, which is then drawn as one quad.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bake {
    pub(crate) list: ListId,
    pub(crate) size: UVec2,
    /// The number of art pixels in one texel of the bake.
    pub(crate) stride: DVec2,
    /// Whether any of its art has a normal or an emission map, which are then baked too.
    pub(crate) has_maps: bool,
}

/// Where a quad's pixels come from.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Art(Cel),
    Baked(Bake),
}

/// Whether a cel has a normal or an emission map.
pub(crate) fn has_maps(cel: &Cel) -> bool {
    cel.bitmap.normals().is_some() || cel.bitmap.emission().is_some()
}

impl Source {
    pub(crate) fn size(&self) -> UVec2 {
        match self {
            Self::Art(cel) => cel.size,
            Self::Baked(bake) => bake.size,
        }
    }

    pub(crate) fn has_maps(&self) -> bool {
        match self {
            Self::Art(cel) => has_maps(cel),
            Self::Baked(bake) => bake.has_maps,
        }
    }
}

/// All the draw lists of a frame, and the tables that their quads point into.
#[derive(Clone, Debug)]
pub(crate) struct DrawData {
    pub(crate) sources: Vec<Source>,
    pub(crate) styles: Styles,
    pub(crate) budget: Budget,
    pub(crate) depth: DepthData,
    pub(crate) masks: Vec<FrameMask>,
    lists: Vec<DrawList>,
    /// Which alphas each source has. It is filled only for the art of faces.
    alphas: Vec<Option<AlphaKind>>,
    /// Finds a source by its cel's bitmap, origin and size. `sources` keeps each bitmap's address from being reused.
    known: FxHashMap<(usize, UVec2, UVec2), u32>,
}

impl DrawData {
    pub(crate) fn new(budget: Budget) -> Self {
        Self {
            sources: Vec::new(),
            styles: Styles::new(),
            budget,
            depth: DepthData::default(),
            masks: Vec::new(),
            lists: Vec::new(),
            alphas: Vec::new(),
            known: FxHashMap::default(),
        }
    }

    /// The index of a cel among the sources.
    pub(crate) fn art(&mut self, cel: &Cel) -> u32 {
        let key = (std::sync::Arc::as_ptr(&cel.bitmap).addr(), cel.origin, cel.size);
        self.known.get(&key).copied().unwrap_or_else(|| {
            self.known.insert(key, self.sources.len() as u32);
            self.sources.push(Source::Art(cel.clone()));
            self.sources.len() as u32 - 1
        })
    }

    /// Which alphas a source has. Its pixels are read once a frame at most.
    pub(crate) fn alpha(&mut self, source: u32) -> AlphaKind {
        self.alphas.resize(self.sources.len(), None);
        *self.alphas[source as usize].get_or_insert_with(|| match &self.sources[source as usize] {
            Source::Art(cel) => cel.alpha(),
            Source::Baked(_) => AlphaKind::Translucent,
        })
    }

    pub(crate) fn alpha_of(&mut self, cel: &Cel) -> AlphaKind {
        let source = self.art(cel);
        self.alpha(source)
    }

    /// What [`alpha`](Self::alpha) has given for a source.
    pub(crate) fn known_alpha(&self, source: u32) -> Option<AlphaKind> {
        *self.alphas.get(source as usize)?
    }

    pub(crate) fn add_bake(&mut self, bake: Bake) -> u32 {
        self.sources.push(Source::Baked(bake));
        self.sources.len() as u32 - 1
    }

    /// Keeps a list, unless it is empty.
    pub(crate) fn add_list(&mut self, list: DrawList) -> Option<ListId> {
        (!list.quads.is_empty()).then(|| {
            self.lists.push(list);
            ListId(self.lists.len() - 1)
        })
    }

    /// A quad's transform, even if it is small.
    pub(crate) fn transform(&self, list: &DrawList, quad: &Quad) -> Transform {
        if quad.flags.is_small() {
            Transform::small(quad.index, self.sources[quad.index as usize].size(), quad.flags.flip())
        } else {
            list.transforms[quad.index as usize]
        }
    }
}

impl Index<ListId> for DrawData {
    type Output = DrawList;

    fn index(&self, id: ListId) -> &DrawList {
        &self.lists[id.0]
    }
}

impl IndexMut<ListId> for DrawData {
    fn index_mut(&mut self, id: ListId) -> &mut DrawList {
        &mut self.lists[id.0]
    }
}
