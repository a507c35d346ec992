//! Takes pictures to the output, with the border and the dividers. `upscale.wgsl` has the technique.
//!
//! A view is drawn as rectangles that cover its region. Only those along a divider run the mask, and
//! each reads only the planes that it touches.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::destination::Destination;
use super::packing::{Picture, Slot};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::frame::layout::CoverRect;
use crate::gpu::pipelines::{Attachments, PipelineKey, ProgramKey, UpscaleFeatures as Features, UpscaleKey, when};
use crate::gpu::recorder::{Recorder, blended};
use crate::gpu::resources::{Draw, Geometry, Gpu, Group, Texture};
use crate::limits::TARGETS;
use crate::projection::Rect;
use crate::scene::{Blending, Color, Filter};

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct Plane {
    pub(crate) origin: [f32; 2],
    pub(crate) step: f32,
    pub(crate) reach: f32,
    pub(crate) first: [f32; 2],
    pub(crate) last: [f32; 2],
    pub(crate) to_transmittance: [f32; 2],
    pub(crate) per_box: f32,
    pub(crate) blend: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct UpscaleDraw {
    pub(crate) viewport: [f32; 4],
    pub(crate) fill: [f32; 4],
    pub(crate) site_x: [f32; TARGETS],
    pub(crate) site_y: [f32; TARGETS],
    pub(crate) divider_widths: [[f32; TARGETS]; TARGETS],
    pub(crate) corner: [f32; 2],
    pub(crate) texel_size: [f32; 2],
    pub(crate) divider_planes: [u32; 2],
    pub(crate) divider_alpha: f32,
    pub(crate) unused: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct RectRecord {
    edges: [f32; 4],
    planes: [u32; 2],
    site: u32,
    features: u32,
}

/// A view's finished picture, and the output pixels that it shows.
pub(crate) struct FinishedTile<'a> {
    pub(crate) view: usize,
    pub(crate) rect: Rect,
    pub(crate) picture: Picture<'a>,
    /// The screen layers over the divider's colour, if there are any.
    pub(crate) divider: Option<Picture<'a>>,
}

/// A picture to upscale, with what all its rectangles have in common.
pub(super) struct UpscaleInput<'a> {
    pub(super) picture: &'a Picture<'a>,
    /// The texture of the screen layers over the divider.
    pub(super) divider: Option<&'a Texture>,
    pub(super) uniforms: UpscaleDraw,
    pub(super) features: Features,
}

/// Rectangles that are drawn together.
struct Batch {
    key: PipelineKey,
    group: Group,
    rects: Vec<RectRecord>,
}

pub(crate) fn key(
    gpu: &Gpu,
    to: &Destination,
    blending: Blending,
    thresholds: bool,
    features: Features,
) -> PipelineKey {
    let attachments = Attachments { thresholds, ..to.attachments(gpu, blending, features.contains(Features::OPAQUE)) };
    attachments.key(ProgramKey::Upscale(UpscaleKey(gpu.tuning.compiled(features))))
}

impl UpscaleDraw {
    pub(super) fn new(destination: &Destination, texture: &Texture) -> Self {
        // Every tile counts from one corner, so that all round alike and agree on who owns a pixel.
        let corner = (destination.corner + destination.visible.min).as_vec2().into();
        Self { corner, texel_size: texture.size.as_vec2().recip().into(), ..Self::zeroed() }
    }
}

impl Plane {
    fn new(slot: &Slot, destination: &Destination, filter: Filter) -> Self {
        let (to_texture, reach) = (slot.texture_from_output(), slot.plane.filter_reach(filter) as f32);
        let tie_break = if reach == 0.0 { crate::frame::draw::Plane::TIE_BREAK } else { 0.0 };
        Self {
            origin: (to_texture.point(destination.visible.min) + tie_break).as_vec2().into(),
            step: to_texture.scale as f32,
            reach,
            first: slot.at.as_vec2().into(),
            last: (slot.at + slot.texels.size() - 1.0).as_vec2().into(),
            to_transmittance: slot.transmittance_at.map_or(DVec2::ZERO, |at| at - slot.at).as_vec2().into(),
            per_box: 0.5 / reach.max(f32::EPSILON),
            blend: f32::from(slot.plane.blend as u8),
        }
    }

    /// The features that reading it needs, beside [`Features::STACK`].
    fn features(&self) -> Features {
        when(self.reach > 0.5, Features::SHRINKS)
            | when(self.to_transmittance != [0.0; 2] || self.blend != 0.0, Features::BLENDS)
    }
}

/// The draws that put the border and every tile on a target, in a pass with this viewport.
pub(crate) fn record(
    rec: &mut Recorder,
    frame: &Frame,
    (destination, viewport): (&Destination, [f32; 4]),
    tiles: &[FinishedTile],
) -> Result<Vec<Draw>, RenderError> {
    profiling::scope!("pixloom upscale");
    let (layout, mut all) = (&frame.layout, Vec::new());
    let (params, regions) = (&layout.params, &layout.regions);
    let (Rect { min, max }, picture) = (destination.visible, destination.picture(frame));
    let bars = [
        Rect::new(min, max.with_y(picture.min.y)),
        Rect::new(min.with_y(picture.max.y), max),
        Rect::new(picture.min.with_x(min.x), picture.max.with_x(picture.min.x)),
        Rect::new(picture.min.with_x(picture.max.x), picture.max.with_x(max.x)),
    ];
    let features = when(params.border.a == 255, Features::OPAQUE);
    let record = |bar: Rect| RectRecord {
        edges: bar.moved(destination.corner).to_edges(),
        features: features.bits(),
        ..RectRecord::zeroed()
    };
    let rects: Vec<_> = bars.into_iter().filter(|bar| !bar.is_empty()).map(record).collect();
    if !rects.is_empty() {
        let fill = blended(params.border, rec.blending).into();
        let uniforms = rec.data.push_uniforms(&UpscaleDraw { viewport, fill, ..UpscaleDraw::zeroed() });
        let key = key(rec.gpu, destination, rec.blending, false, features);
        all.push(Batch { key, group: Group::Picture, rects }.draw(rec, uniforms, &[])?);
    }

    let sites: [_; TARGETS] = std::array::from_fn(|index| {
        regions.sites.get(index).map_or(DVec2::splat(1e15), |site| site.point - min).as_vec2()
    });
    for FinishedTile { view, rect, picture, divider } in tiles {
        let mut features =
            when(frame.is_opaque(), Features::OPAQUE) | when(divider.is_some(), Features::COVERED_DIVIDER);
        let first = rec.data.end();
        for plane in
            divider.iter().flat_map(|it| &it.packed.slots).map(|slot| Plane::new(slot, destination, params.filter))
        {
            features |= plane.features();
            rec.data.push(&plane);
        }
        let uniforms = UpscaleDraw {
            viewport,
            fill: blended(Color { a: 255, ..layout.divider_color }, rec.blending).into(),
            site_x: sites.map(|site| site.x),
            site_y: sites.map(|site| site.y),
            divider_widths: regions.widths.map(|row| row.map(|width| width as f32)),
            divider_planes: [first, rec.data.end()],
            divider_alpha: layout.divider_color.to_unit().w,
            ..UpscaleDraw::new(destination, &picture.texture)
        };
        let mut cover = Vec::new();
        regions.cover(*view, *rect, &mut cover);
        let input = UpscaleInput { picture, divider: divider.as_ref().map(|it| &it.texture), uniforms, features };
        all.extend(draws(rec, frame, destination, input, &cover)?);
    }
    Ok(all)
}

/// The draws that lay a picture's planes over each other in the rectangles of `cover`.
pub(super) fn draws(
    rec: &mut Recorder,
    frame: &Frame,
    destination: &Destination,
    UpscaleInput { picture, divider, uniforms, features }: UpscaleInput,
    cover: &[CoverRect],
) -> Result<Vec<Draw>, RenderError> {
    let (slots, thresholds) = (&picture.packed.slots, picture.thresholds.as_ref());
    let planes: Vec<_> = slots.iter().map(|slot| Plane::new(slot, destination, frame.layout.params.filter)).collect();
    let can_filter = picture.texture.linear_view.is_some() && thresholds.is_none();
    let mut batches: Vec<Batch> = Vec::new();
    for CoverRect { rect, mask } in cover {
        split(*rect, slots, &(0..slots.len()).collect::<Vec<_>>(), &mut |rect, under| {
            let under: Vec<Plane> = under.iter().map(|index| planes[*index]).collect();
            let features = cheapest(&under, features | when(mask.is_some(), Features::MASKED), can_filter);
            let first = rec.data.end();
            rec.data.texels.extend_from_slice(bytemuck::cast_slice(&under));
            let record = RectRecord {
                edges: rect.moved(destination.corner).to_edges(),
                planes: [first, rec.data.end()],
                site: mask.unwrap_or(0) as u32,
                features: features.bits(),
            };
            let key = key(rec.gpu, destination, rec.blending, thresholds.is_some(), features);
            let group = if features.contains(Features::ONE_TAP) { Group::FilteredPicture } else { Group::Picture };
            match batches.iter_mut().find(|batch| batch.key == key && batch.group == group) {
                Some(batch) => batch.rects.push(record),
                None => batches.push(Batch { key, group, rects: vec![record] }),
            }
        });
    }
    let (uniforms, textures) = (rec.data.push_uniforms(&uniforms), [Some(&picture.texture), divider.or(thresholds)]);
    batches.into_iter().map(|batch| batch.draw(rec, uniforms, &textures)).collect()
}

/// Cuts a rectangle at the edges of planes, until each part is wholly inside every plane that it touches.
fn split(rect: Rect, slots: &[Slot], candidates: &[usize], visit: &mut impl FnMut(Rect, &[usize])) {
    let under: Vec<usize> =
        candidates.iter().copied().filter(|index| slots[*index].plane.bounds.overlaps(rect)).collect();
    let edges = under
        .iter()
        .map(|index| slots[*index].plane.bounds)
        .flat_map(|bounds| [(1, bounds.min.y), (1, bounds.max.y), (0, bounds.min.x), (0, bounds.max.x)]);
    // The edge nearest the middle keeps the parts few and the recursion shallow.
    let off_centre = |(axis, at): &(usize, f64)| (at - rect.center()[*axis]).abs() / rect.size()[*axis];
    let inside = edges.filter(|(axis, at)| rect.min[*axis] < *at && *at < rect.max[*axis]);
    match inside.min_by(|a, b| off_centre(a).total_cmp(&off_centre(b))) {
        Some((axis, at)) => rect.cut(axis, at).into_iter().for_each(|part| split(part, slots, &under, visit)),
        None => visit(rect, &under),
    }
}

/// Adds to `features` the cheapest way to read these planes. `can_filter` says whether a sampler can do it.
fn cheapest(planes: &[Plane], features: Features, can_filter: bool) -> Features {
    let needs_loop = Features::SHRINKS | Features::BLENDS | Features::COVERED_DIVIDER;
    let masked = features.contains(Features::MASKED);
    // So far those flags are the divider's, which only a masked rectangle shows.
    let features = planes.iter().fold(features - when(!masked, needs_loop), |all, plane| all | plane.features());
    let is_unfiltered = planes.iter().all(|plane| plane.reach == 0.0);
    features
        | match planes.len() {
            _ if features.intersects(needs_loop) => Features::STACK,
            count @ 1..=4 if is_unfiltered && (count == 1 || !masked) => Features::unfiltered(count),
            1 if features.contains(Features::OPAQUE) && !masked && can_filter => Features::ONE_TAP,
            1 => Features::FOUR_TAPS,
            _ => Features::STACK,
        }
}

impl Batch {
    fn draw(self, rec: &mut Recorder, uniforms: u32, textures: &[Option<&Texture>]) -> Result<Draw, RenderError> {
        let first = rec.data.end();
        rec.data.texels.extend_from_slice(bytemuck::cast_slice(&self.rects));
        Ok(Draw {
            pipeline: rec.pipelines.get(rec.gpu, &self.key)?,
            uniforms: [uniforms, 0],
            groups: vec![rec.group(self.group, textures)?],
            first,
            count: self.rects.len() as u32,
            geometry: Geometry::Rects,
        })
    }
}
