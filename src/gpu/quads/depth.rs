//! Writes the planes, faces and cards of a frame's spaces, and the sun's casters. `quad/depth.wgsl` reads them.

use std::ops::Range;

use glam::{DMat3, DVec2, UVec2, Vec4};

use super::bins::{bits, caster_record, write_bins, write_masks};
use super::surface::{SpaceDraw, Surface};
use crate::frame::draw::{DepthData, DepthRole, DrawList, FrameSun, QuadDepth, SpaceId, SunCaster, family};
use crate::frame::{Frame, View};
use crate::gpu::pipelines::{QuadFeatures, when};
use crate::gpu::recorder::blended;
use crate::gpu::resources::{FrameData, Texture, padded};
use crate::projection::Rect;
use crate::scene::SolidId;

/// The bit of a quad's words above its count of planes or leans.
const FLAG: u32 = 1 << 15;
const SMALLEST_CELL: f64 = 8.0;
const MOST_CELLS_A_SIDE: f64 = 128.0;
/// Cells grow until the sun's casters are in about this many each, or fewer.
const MOST_CELLS_A_CASTER: f64 = 16.0;

/// The id buffers of one space, for one tile of its view.
#[derive(Clone)]
pub(crate) struct IdBuffers {
    pub(crate) space: SpaceId,
    /// Where the grid's origin is in them.
    pub(crate) origin: DVec2,
    pub(crate) faces: Option<Texture>,
    pub(crate) cards: Option<Texture>,
}

/// Where a frame's [`DepthData`] is in its data.
#[derive(Default)]
pub(super) struct DepthTables {
    first_plane: u32,
    first_face: u32,
    first_card: u32,
    first_lean: u32,
    /// By view, with only the sun's fields set.
    sun: Vec<SpaceDraw>,
}

impl DepthTables {
    const FACE_TEXELS: u32 = 2;

    pub(super) fn new(data: &mut FrameData, frame: &Frame) -> Self {
        let DepthData { solids, faces, planes, cards, leans, sun, .. } = &frame.data.depth;
        let first_plane = data.end();
        data.texels.extend(planes.iter().map(|plane| plane.normal.extend(plane.offset).to_array().map(bits)));
        let first_face = data.end();
        for face in faces {
            let outlined = solids.get(face.solid as usize).and_then(|solid| solid.outlined_planes);
            let numbers = [
                face.cut.extend(outlined.map_or(0.0, |first| (first + 1) as f32)),
                Vec4::from((face.rise, face.depths)),
            ];
            data.texels.extend(numbers.map(|texel| texel.to_array().map(f32::to_bits)));
        }
        let first_card = data.end();
        data.texels.extend(cards.iter().map(|card| card.pivot.extend(0.0).to_array().map(bits)));
        let first_lean = data.end();
        data.texels.extend(leans.iter().map(|planes| [planes.start + 1, planes.end + 1, 0, 0]));
        let sun = sun.as_ref().map_or_else(Vec::new, |sun| write_sun(data, frame, sun));
        Self { first_plane, first_face, first_card, first_lean, sun }
    }

    /// What `quad/depth.wgsl` calls `quad.depth`.
    pub(super) fn words(&self, depth: &DepthData, of: QuadDepth) -> [u32; 4] {
        match of {
            QuadDepth::Face(index) => {
                let face = &depth.faces[index as usize];
                let solid = depth.solids.get(face.solid as usize);
                let sprite = solid.and_then(|it| if let SolidId::Sprite(id) = it.id { Some(id) } else { None });
                let fields = solid.map_or(0, |solid| {
                    let (dissolved, shade) =
                        ((solid.dissolved * 64.0) as u32, (solid.shade.min(1.0) * 255.0 + 0.5) as u32);
                    (u32::from(solid.shadows_itself) * FLAG) | (dissolved << 17) | (shade << 24)
                });
                [
                    self.first_face + Self::FACE_TEXELS * index,
                    face.planes.start + 1,
                    face.planes.len() as u32 | fields,
                    family(sprite),
                ]
            }
            QuadDepth::Card(index) => {
                let card = &depth.cards[index as usize];
                let fields = (card.leans.len() as u32).min(FLAG - 1) | (u32::from(card.has_silhouette) * FLAG);
                [self.first_card + index, self.first_lean + card.leans.start, fields, card.family]
            }
        }
    }

    pub(super) fn uniforms(&self, frame: &Frame, ids: &IdBuffers, surface: &Surface) -> SpaceDraw {
        let space = &frame.data.depth.spaces[ids.space.0];
        let per_texel = DMat3::from_scale(surface.scale.recip());
        SpaceDraw {
            ray_start: padded(space.rays.start * per_texel),
            ray_step: padded(space.rays.step * per_texel),
            anchor: (surface.origin + surface.scale * space.rays.anchor).as_vec2().into(),
            id_offset: (ids.origin - surface.origin).round().as_vec2().into(),
            near: space.rays.near.as_vec2().into(),
            first_plane: self.first_plane,
            ..self.sun.get(space.view).copied().unwrap_or_default()
        }
    }
}

/// The ids of the planes of a face with these [`words`](DepthTables::words).
pub(super) fn face_planes([_, first, fields, _]: [u32; 4]) -> Range<u32> {
    first..first + fields % FLAG
}

/// For each view, sorts the casters into cells of the ground by where their shadows fall.
fn write_sun(data: &mut FrameData, frame: &Frame, sun: &FrameSun) -> Vec<SpaceDraw> {
    let masks = write_masks(data, &sun.masks);
    let write_view = |(casters, view): (&Vec<SunCaster>, &View)| {
        // The outermost cells go on without end, so the grid need not hold a huge shadow whole.
        let camera = view.camera() - view.world_origin().truncate();
        let near =
            Rect::new(camera, camera).grown(DVec2::splat(frame.layout.params.picture.size().max_element() * 4.0));
        let area = casters.iter().map(|it| it.shadow).fold(Rect::NOTHING, Rect::union).intersection(near);
        let area = if area.is_empty() { Rect::new(DVec2::ZERO, DVec2::ONE) } else { area.whole() };
        let entries = |cell: f64| {
            casters.iter().map(|it| (it.shadow.size().min(area.size()) / cell + 1.0).element_product()).sum::<f64>()
        };
        let mut cell = SMALLEST_CELL.max(area.size().max_element() / MOST_CELLS_A_SIDE).ceil();
        while entries(cell) > MOST_CELLS_A_CASTER * (casters.len() as f64).max(1024.0) {
            cell *= 2.0;
        }
        let size = (area.size() / cell).ceil();
        let cells_of = |index: usize| {
            let shadow = casters[index].shadow.grown(DVec2::splat(0.05));
            let [low, high] = [shadow.min, shadow.max]
                .map(|corner| ((corner - area.min) / cell).clamp(DVec2::ZERO, size - 1.0).as_uvec2());
            (low.y..=high.y).flat_map(move |y| {
                (low.x..=high.x).map(move |x| UVec2::new(x, y).dot(UVec2::new(1, size.x as u32)) as usize)
            })
        };
        let records: Vec<_> = casters.iter().map(|it| caster_record(&it.caster, &masks)).collect();
        SpaceDraw {
            sun_color: blended(sun.shadow.color, frame.layout.params.blending).into(),
            sun_direction: sun.shadow.direction.as_vec2().into(),
            sun_origin: area.min.as_vec2().into(),
            sun_size: size.as_vec2().into(),
            sun_cells_per_unit: cell.recip() as f32,
            sun_first_cell: write_bins(data, size.element_product() as usize, &records, cells_of),
            ..SpaceDraw::default()
        }
    };
    sun.views.iter().zip(&frame.layout.views).map(write_view).collect()
}

/// The features with which a list is drawn for its role in a space: to the picture, or to an id buffer.
pub(super) fn list_features(depth: &DepthData, list: &DrawList, to_ids: bool) -> QuadFeatures {
    use QuadFeatures as F;
    let Some((space, role)) = list.depth else { return F::empty() };
    let space = &depth.spaces[space.0];
    let sun = when(space.is_sunlit && depth.sun.is_some(), F::SUNLIT);
    match role {
        DepthRole::TranslucentFaces => F::TRANSLUCENT_FACE | when(!to_ids, sun),
        DepthRole::Silhouettes => F::SILHOUETTE,
        _ if to_ids => F::empty(),
        DepthRole::OpaqueFaces => F::WON_FACE | sun,
        DepthRole::Cards | DepthRole::CardsBehindTranslucent => {
            F::CARD_IN_SPACE | when(!space.translucent.is_empty(), F::AMID_TRANSLUCENT) | sun
        }
    }
}
