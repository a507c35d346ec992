//! Takes pictures to the output, with the border and the dividers. `upscale.wgsl` has the technique.
//!
//! A view is drawn as rectangles that cover its region. Only those along a divider run the mask, and
//! each reads only the planes that it touches.

use bytemuck::{Pod, Zeroable};
use glam::DVec2;

use super::framing::Framing;
use super::sheet::{Picture, Slot};
use crate::error::RenderError;
use crate::frame::Frame;
use crate::frame::layout::CoverRect;
use crate::gpu::resources::{Draw, Geometry, Group, Program, Reading, Recorder, Switches, Texture, blended};
use crate::limits::TARGETS;
use crate::projection::Rect;
use crate::scene::{Color, Filter};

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
    pub(crate) unused: f32,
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
    unused: u32,
}

/// A view's finished picture, and the output pixels that it shows.
pub(crate) struct FinishedTile<'a> {
    pub(crate) view: usize,
    pub(crate) rect: Rect,
    pub(crate) picture: Picture<'a>,
    /// The screen layers over the divider's colour, if there are any.
    pub(crate) divider: Option<Picture<'a>>,
}

impl UpscaleDraw {
    pub(super) fn new(framing: &Framing, texture: &Texture) -> Self {
        // Every tile counts from one corner, so that all round alike and agree on who owns a pixel.
        let corner = (framing.corner + framing.visible.min).as_vec2().into();
        Self { corner, texel_size: texture.size.as_vec2().recip().into(), ..Self::zeroed() }
    }
}

impl Plane {
    fn new(slot: &Slot, framing: &Framing, filter: Filter) -> Self {
        let (to_texture, reach) = (slot.texture_from_output(), slot.plane.filter_reach(filter) as f32);
        let tie_break = if reach == 0.0 { crate::frame::draw::Plane::TIE_BREAK } else { 0.0 };
        Self {
            origin: (to_texture.point(framing.visible.min) + tie_break).as_vec2().into(),
            step: to_texture.scale as f32,
            reach,
            first: slot.at.as_vec2().into(),
            last: (slot.at + slot.texels.size() - 1.0).as_vec2().into(),
            to_transmittance: slot.transmittance_at.map_or(DVec2::ZERO, |at| at - slot.at).as_vec2().into(),
            per_box: 0.5 / reach.max(f32::EPSILON),
            unused: 0.0,
        }
    }

    /// What reading it in a [`Reading::Stack`] takes.
    fn switches(&self) -> Switches {
        Switches::SHRINKS.when(self.reach > 0.5) | Switches::MULTIPLIES.when(self.to_transmittance != [0.0; 2])
    }
}

/// The draws that put the border and every tile on a target, in a pass with this viewport.
pub(crate) fn record(
    rec: &mut Recorder,
    frame: &Frame,
    (framing, viewport): (&Framing, [f32; 4]),
    tiles: &[FinishedTile],
) -> Result<Vec<Draw>, RenderError> {
    let (layout, mut all) = (&frame.layout, Vec::new());
    let (params, regions) = (&layout.params, &layout.regions);
    let (Rect { min, max }, picture) = (framing.visible, framing.picture(frame));
    let bars = [
        Rect::new(min, max.with_y(picture.min.y)),
        Rect::new(min.with_y(picture.max.y), max),
        Rect::new(picture.min.with_x(min.x), picture.max.with_x(picture.min.x)),
        Rect::new(picture.min.with_x(picture.max.x), picture.max.with_x(max.x)),
    ];
    let bars: Vec<_> = (bars.into_iter().filter(|bar| !bar.is_empty()))
        .map(|bar| RectRecord { edges: bar.moved(framing.corner).to_edges(), ..RectRecord::zeroed() })
        .collect();
    if !bars.is_empty() {
        let uniforms = rec.data.push_uniforms(&UpscaleDraw {
            viewport,
            fill: blended(params.border, rec.blending).into(),
            ..UpscaleDraw::zeroed()
        });
        all.push(draw(
            rec,
            framing,
            (Reading::Fill, Switches::OPAQUE.when(params.border.a == 255)),
            uniforms,
            &[],
            &bars,
        )?);
    }

    let sites: [_; TARGETS] = std::array::from_fn(|index| {
        regions.sites.get(index).map_or(DVec2::splat(1e15), |site| site.point - min).as_vec2()
    });
    for FinishedTile { view, rect, picture, divider } in tiles {
        let mut switches = Switches::OPAQUE.when(frame.is_opaque()) | Switches::COVERED_DIVIDER.when(divider.is_some());
        let first = rec.data.end();
        for plane in divider.iter().flat_map(|it| &it.sheet.slots).map(|slot| Plane::new(slot, framing, params.filter))
        {
            switches |= plane.switches();
            rec.data.push(&plane);
        }
        let block = UpscaleDraw {
            viewport,
            fill: blended(Color { a: 255, ..layout.divider_color }, rec.blending).into(),
            site_x: sites.map(|site| site.x),
            site_y: sites.map(|site| site.y),
            divider_widths: regions.widths.map(|row| row.map(|width| width as f32)),
            divider_planes: [first, rec.data.end()],
            divider_alpha: layout.divider_color.to_unit().w,
            ..UpscaleDraw::new(framing, &picture.texture)
        };
        let mut cover = Vec::new();
        regions.cover(*view, *rect, &mut cover);
        draws(
            rec,
            frame,
            framing,
            (block, switches),
            (picture, divider.as_ref().map(|it| &it.texture)),
            &cover,
            &mut all,
        )?;
    }
    Ok(all)
}

/// Adds the draws that lay a picture's planes over each other in some rectangles.
/// `second` is the divider's picture, or the dither thresholds.
pub(super) fn draws(
    rec: &mut Recorder,
    frame: &Frame,
    framing: &Framing,
    (block, switches): (UpscaleDraw, Switches),
    (picture, second): (&Picture, Option<&Texture>),
    cover: &[CoverRect],
    draws: &mut Vec<Draw>,
) -> Result<(), RenderError> {
    let slots = &picture.sheet.slots;
    let planes: Vec<_> = slots.iter().map(|slot| Plane::new(slot, framing, frame.layout.params.filter)).collect();
    let mut batches: Vec<((Reading, Switches), Vec<RectRecord>)> = Vec::new();
    for CoverRect { rect, mask } in cover {
        split(*rect, slots, &(0..slots.len()).collect::<Vec<_>>(), &mut |rect, under| {
            let under: Vec<Plane> = under.iter().map(|index| planes[*index]).collect();
            let variant = variant(
                &under,
                switches | Switches::MASKED.when(mask.is_some()),
                picture.texture.linear_view.is_some(),
            );
            let first = rec.data.end();
            rec.data.texels.extend_from_slice(bytemuck::cast_slice(&under));
            let edges = rect.moved(framing.corner).to_edges();
            let record =
                RectRecord { edges, planes: [first, rec.data.end()], site: mask.unwrap_or(0) as u32, unused: 0 };
            match batches.iter_mut().find(|(known, _)| *known == variant) {
                Some((_, rects)) => rects.push(record),
                None => batches.push((variant, vec![record])),
            }
        });
    }
    let uniforms = rec.data.push_uniforms(&block);
    for (variant, rects) in batches {
        draws.push(draw(rec, framing, variant, uniforms, &[Some(&picture.texture), second], &rects)?);
    }
    Ok(())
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

/// The cheapest pipeline that draws these planes.
fn variant(planes: &[Plane], mut switches: Switches, has_linear_view: bool) -> (Reading, Switches) {
    let needs = Switches::SHRINKS | Switches::MULTIPLIES;
    let masked = switches.contains(Switches::MASKED);
    if !masked {
        switches -= needs | Switches::COVERED_DIVIDER;
    }
    switches = planes.iter().fold(switches, |switches, plane| switches | plane.switches());
    let reading = match planes {
        _ if switches.intersects(needs | Switches::COVERED_DIVIDER) => Reading::Stack,
        [only] if only.reach == 0.0 => Reading::Blocks(1),
        [_] if switches.contains(Switches::OPAQUE)
            && !masked
            && has_linear_view
            && !switches.contains(Switches::DITHER) =>
        {
            Reading::OneTap
        }
        [_] => Reading::FourTaps,
        _ if !masked && planes.len() <= 4 && planes.iter().all(|plane| plane.reach == 0.0) => {
            Reading::Blocks(planes.len() as u8)
        }
        _ => Reading::Stack,
    };
    (reading, switches)
}

fn draw(
    rec: &mut Recorder,
    framing: &Framing,
    (reading, switches): (Reading, Switches),
    uniforms: u32,
    textures: &[Option<&Texture>],
    rects: &[RectRecord],
) -> Result<Draw, RenderError> {
    let key = framing.key(rec.gpu, Program::Upscale(reading), switches | rec.switches());
    let first = rec.data.end();
    rec.data.texels.extend_from_slice(bytemuck::cast_slice(rects));
    Ok(Draw {
        pipeline: rec.pipelines.get(rec.gpu, &key)?,
        uniforms: [uniforms, 0],
        groups: vec![
            rec.group(if reading == Reading::OneTap { Group::FilteredPicture } else { Group::Picture }, textures)?,
        ],
        first,
        count: rects.len() as u32,
        geometry: Geometry::Rects,
    })
}
