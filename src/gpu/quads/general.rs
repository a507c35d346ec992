//! Writes general quads. A record is the same for every pass, so the faces of solids, which several passes draw, are
//! written once a frame.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::depth::DepthTables;
use super::instance::GeneralQuad;
use super::sources::{PageId, Placement, Sources};
use crate::frame::draw::{DrawData, DrawList, FaceDepth, Masks, MaterialId, QuadDepth, Source, Style, Transform};
use crate::gpu::pipelines::{QuadFeatures as Features, when};
use crate::gpu::resources::FrameData;
use crate::scene::{AlphaKind, Cel};
use crate::solid::Face;

/// What a quad itself brings to the choice of its batch.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct QuadTraits {
    /// The features that it has in any pass that allows them.
    pub(super) features: Features,
    pub(super) page: PageId,
    pub(super) material: Option<MaterialId>,
    pub(super) masks: Masks,
}

/// Neighbours in a list that have the same traits, and one record each from `first` on.
pub(super) struct Run {
    pub(super) traits: QuadTraits,
    pub(super) quads: Range<usize>,
    pub(super) first: u32,
}

#[derive(Clone, Copy)]
pub(super) struct GeneralWriter<'a> {
    pub(super) data: &'a DrawData,
    pub(super) sources: &'a Sources,
    pub(super) depth: &'a DepthTables,
}

impl GeneralWriter<'_> {
    /// Writes a whole list whose quads have no blend mode.
    pub(super) fn write_list(self, to: &mut FrameData, list: &DrawList) -> Vec<Run> {
        let mut runs: Vec<Run> = Vec::new();
        for index in 0..list.quads.len() {
            self.write(to, list, index, Features::empty(), |traits, first| match runs.last_mut() {
                Some(last) if last.traits == traits && last.quads.end == index => last.quads.end += 1,
                _ => runs.push(Run { traits, quads: index..index + 1, first }),
            });
        }
        runs
    }

    /// Writes one quad, once for each texture that holds some of its art, and gives `written` each record's address.
    /// `blending` are the features of its blend mode.
    #[inline]
    pub(super) fn write(
        self,
        to: &mut FrameData,
        list: &DrawList,
        index: usize,
        blending: Features,
        mut written: impl FnMut(QuadTraits, u32),
    ) {
        let (data, quad) = (self.data, &list.quads[index]);
        let (transform, style) = (&data.transform(list, quad), &data.styles[quad.flags.style()]);
        let source = &data.sources[transform.source as usize];
        let face = match transform.depth {
            Some(QuadDepth::Face(face)) => Some(&data.depth.faces[face as usize]),
            _ => None,
        };
        let (is_baked, has_own_light) =
            (matches!(source, Source::Baked(_)), transform.world.is_some_and(|world| world.has_own_light));
        let is_turned = || list.perspective.is_some() || !Transform { shift: Vec2::ZERO, ..*transform }.keeps_to_grid();
        let features = blending
            | face.map_or(Features::empty(), |face| self.face_features(face, transform.source, style))
            | if has_own_light { Features::PIXEL_LIT } else { Features::GROUND_LIT }
            | when(is_baked, Features::BAKED)
            | when(style.masks != Masks::NONE, Features::MASKED)
            | when(style.is_clean && face.is_none() && is_turned(), Features::CLEAN)
            | when(source.has_maps(), Features::MAPS)
            | when(!data.styles.swaps.is_empty() && !is_baked && !list.fills, Features::RECOLORS);
        let solid = matches!(source, Source::Art(cel) if Arc::ptr_eq(&cel.bitmap, &Cel::white().bitmap));
        for &Placement { page, origin } in &self.sources.placements[transform.source as usize] {
            let mut record = GeneralQuad::new(quad, transform, style, (origin, source.size()), solid);
            record.features = features.bits();
            record.depth = transform.depth.map_or([0; 4], |depth| self.depth.words(&data.depth, depth));
            if let Some([left, top, right, bottom]) = face.map(|face| face.rect.to_edges()) {
                (record.world, record.caster) = ([left, top, right], bottom);
            }
            written(QuadTraits { features, page, material: style.material, masks: style.masks }, to.push(&record));
        }
    }

    fn face_features(self, face: &FaceDepth, source: u32, style: &Style) -> Features {
        let solid = self.data.depth.solids.get(face.solid as usize);
        let is_opaque = style.material.is_none() && self.data.known_alpha(source) == Some(AlphaKind::Opaque);
        let is_whole = face.cut == Face::UNCUT.as_vec3() && solid.is_some_and(|it| !it.is_drawn && it.dissolved == 0.0);
        Features::FACE
            | when(solid.is_some_and(|solid| solid.is_drawn), Features::DRAWN_SOLID)
            | when(is_opaque, Features::OPAQUE_ART)
            | when(is_opaque && is_whole && style.hides(), Features::PLAIN_FACE)
    }
}
