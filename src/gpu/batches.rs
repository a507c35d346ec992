//! Turns the steps of planes into passes and batches, and quads into records.

use std::sync::Arc;

use glam::{DMat4, DVec2, DVec3, IVec2, UVec2, UVec4, Vec4};
use wgpu::TextureFormat;

use super::atlas::{Atlas, Entry, PAGE_SIDE, Piece};
use super::memory::{Gpu, Scratch, Texture};
use super::panes::{Pane, Slot};
use super::sprite::{Batch, Canvas, Mix, Pass, PlainQuad, SpriteWork, StyledQuad, Variant};
use crate::error::RenderError;
use crate::frame::{Bake, Frame, Plane, Quad, Run, RunId, Sampling, Source, Style};
use crate::projection::{Rect, screen_from_clip};
use crate::scene::{Blend, Blending, Cel, Color};

/// Fewer plain quads than this, among styled ones, are not worth a batch of their own.
const SHORTEST_PLAIN_BATCH: usize = 64;

/// Where a source's pixels are.
enum Placed {
    Art {
        entry: Arc<Entry>,
        origin: IVec2,
    },
    /// Drawn when it is first needed.
    Baked(Bake, Option<Texture>),
}

/// What a plain quad needs of its source.
#[derive(Clone, Copy, PartialEq)]
struct Packed {
    /// Tells textures apart. `None` for a source that a plain record cannot describe.
    page: Option<u16>,
    is_cutout: bool,
    origin: f32,
    size: f32,
}

/// A rectangle of a texture, and how the grid lands on it.
#[derive(Clone, Copy)]
struct Surface {
    texture_size: UVec2,
    rect: Rect,
    scale: DVec2,
    origin: DVec2,
}

/// The textures that some quads receive, and how.
#[derive(Clone, Default)]
struct Received {
    groups: [Option<wgpu::BindGroup>; 2],
    reflection: f32,
    backdrop: bool,
}

/// Takes quads that share a surface, and joins those that can be drawn together.
struct Sink<'a> {
    batches: &'a mut Vec<Batch>,
    canvas: u32,
    scissor: UVec4,
    received: &'a Received,
}

impl Sink<'_> {
    fn add(&mut self, variant: Variant, art: &Texture, first_record: usize, quads: usize) {
        match self.batches.last_mut() {
            Some(last) if (last.canvas, last.variant) == (self.canvas, variant) && last.art == art.group => {
                last.quads += quads as u32
            }
            _ => self.batches.push(Batch {
                variant,
                canvas: self.canvas,
                scissor: self.scissor,
                art: art.group.clone(),
                overlays: self.received.groups.clone(),
                first_record: first_record as u32,
                quads: quads as u32,
            }),
        }
    }
}

pub(super) struct Batcher<'a> {
    gpu: &'a Gpu,
    frame: &'a Frame,
    scratch: &'a mut Scratch,
    work: &'a mut SpriteWork,
    format: TextureFormat,
    /// By source, then the white that fills are drawn with.
    placed: Vec<Placed>,
    packed: Vec<Packed>,
}

/// A colour as it is blended: premultiplied, in the blending space.
pub(super) fn blended(color: Color, blending: Blending) -> Vec4 {
    let to_light = |srgb: f32| if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) };
    let unit = color.to_unit();
    let rgb = if blending == Blending::Linear { unit.truncate().map(to_light) } else { unit.truncate() };
    (rgb * unit.w).extend(unit.w)
}

impl<'a> Batcher<'a> {
    /// Uploads the frame's new art. `held` keeps it in the atlas until the output's next frame.
    pub(super) fn new(
        gpu: &'a Gpu,
        atlas: &mut Atlas,
        frame: &'a Frame,
        (scratch, work, held): (&'a mut Scratch, &'a mut SpriteWork, &mut Vec<Arc<Entry>>),
    ) -> Result<Self, RenderError> {
        let format = if frame.stage.blending == Blending::Linear {
            TextureFormat::Rgba8UnormSrgb
        } else {
            TextureFormat::Rgba8Unorm
        };
        let mut batcher = Self { gpu, frame, scratch, work, format, placed: Vec::new(), packed: Vec::new() };
        let mut pages: Vec<wgpu::BindGroup> = Vec::new();
        for source in frame.sheaf.sources.iter().chain([&Source::Art(Cel::white().clone())]) {
            let mut packed = Packed { page: None, is_cutout: false, origin: 0.0, size: 0.0 };
            batcher.placed.push(match source {
                Source::Baked(bake) => Placed::Baked(*bake, None),
                Source::Art(cel) => {
                    let entry = atlas.entry(gpu, &cel.bitmap)?;
                    held.push(entry.clone());
                    if cel.bitmap.size().max_element() <= PAGE_SIDE
                        && let [piece] = &entry.pieces[..]
                    {
                        let page = pages.iter().position(|page| *page == piece.texture.group).unwrap_or_else(|| {
                            pages.push(piece.texture.group.clone());
                            pages.len() - 1
                        });
                        let origin = PlainQuad::pack(cel.origin + piece.offset.as_uvec2());
                        packed = Packed {
                            page: page.try_into().ok(),
                            is_cutout: entry.is_cutout,
                            origin,
                            size: PlainQuad::pack(cel.size),
                        };
                    }
                    Placed::Art { entry, origin: cel.origin.as_ivec2() }
                }
            });
            batcher.packed.push(packed);
        }
        Ok(batcher)
    }

    /// Draws a pane's planes, and returns the texture that holds them.
    pub(super) fn pane(&mut self, pane: &Pane<'a>) -> Result<Texture, RenderError> {
        let target = self.scratch.take(self.gpu, pane.sheet_size, self.format)?;
        // A lone plane's fill is the pass's clear.
        let clear = if let [only] = &pane.slots[..] { only.plane.fill } else { Color::TRANSPARENT };
        let mut batches = Vec::new();
        for Slot { plane, texels, at, tint_at } in &pane.slots {
            let surface = |at: DVec2, texture_size: UVec2| Surface {
                texture_size,
                rect: texels.moved(at - texels.min),
                scale: DVec2::splat(plane.texel_from_grid.scale),
                origin: plane.texel_from_grid.origin + at - texels.min,
            };
            if plane.fill != clear {
                self.fill(&mut batches, surface(*at, target.size), plane.fill)?;
            }
            if let Some(at) = tint_at {
                self.fill(&mut batches, surface(*at, target.size), Color::WHITE)?;
            }
            let mut overlays = Vec::new();
            for step in &plane.steps {
                let overlay = &step.overlay;
                let mut texture =
                    |runs, mix| self.overlay(&mut overlays, plane, runs, mix, surface(DVec2::ZERO, UVec2::ZERO));
                let groups = [texture(&overlay.shadows, Mix::Strongest)?, texture(&overlay.mirrored, Mix::Over)?];
                let received = Received { groups, reflection: overlay.reflection, backdrop: overlay.backdrop };
                let run = &self.frame.sheaf[step.run];
                let sampling = self.frame.stage.sampling(plane, run.perspective.is_some());
                for (at, mix) in [(*at, Mix::Over)].into_iter().chain(tint_at.map(|at| (at, Mix::Hide))) {
                    self.quads(
                        &mut batches,
                        surface(at, target.size),
                        (run, &run.quads[step.quads.clone()]),
                        (mix, sampling),
                        &received,
                    )?;
                }
            }
        }
        let [r, g, b, a] = blended(clear, self.frame.stage.blending).as_dvec4().to_array();
        self.work.passes.push(Pass { target: target.clone(), clear: wgpu::Color { r, g, b, a }, batches });
        Ok(target)
    }

    /// The texture that holds some shadows or a mirror image. A plane draws each only once.
    fn overlay(
        &mut self,
        drawn: &mut Vec<(&'a [RunId], wgpu::BindGroup)>,
        plane: &Plane,
        runs: &'a [RunId],
        mix: Mix,
        surface: Surface,
    ) -> Result<Option<wgpu::BindGroup>, RenderError> {
        if !runs.is_empty() && drawn.iter().all(|(known, _)| *known != runs) {
            let stage = &self.frame.stage;
            drawn.push((
                runs,
                self.offscreen(runs, surface, mix, |run| stage.sampling(plane, run.perspective.is_some()))?.group,
            ));
        }
        Ok(drawn.iter().find(|(known, _)| *known == runs).map(|(_, group)| group.clone()))
    }

    fn offscreen(
        &mut self,
        runs: &[RunId],
        surface: Surface,
        mix: Mix,
        sampling: impl Fn(&Run) -> Sampling,
    ) -> Result<Texture, RenderError> {
        let target = self.scratch.take(self.gpu, surface.rect.max.as_uvec2(), self.format)?;
        let mut batches = Vec::new();
        for run in runs.iter().map(|run| &self.frame.sheaf[*run]) {
            let surface = Surface { texture_size: target.size, ..surface };
            self.quads(&mut batches, surface, (run, &run.quads), (mix, sampling(run)), &Received::default())?;
        }
        self.work.passes.push(Pass { target: target.clone(), clear: wgpu::Color::TRANSPARENT, batches });
        Ok(target)
    }

    fn fill(&mut self, batches: &mut Vec<Batch>, surface: Surface, color: Color) -> Result<(), RenderError> {
        if color.a == 0 {
            return Ok(());
        }
        let quad = Quad { source: self.placed.len() as u32 - 1, style: 0, ..Quad::default() };
        let run = Run {
            styles: vec![Style { tint: color.to_unit(), ..Style::plain(surface.rect.size().as_uvec2()) }],
            ..Run::default()
        };
        let surface = Surface { scale: DVec2::ONE, origin: surface.rect.min, ..surface };
        self.quads(batches, surface, (&run, &[quad]), (Mix::Fill, Sampling::Nearest), &Received::default())
    }

    fn quads(
        &mut self,
        batches: &mut Vec<Batch>,
        surface: Surface,
        (run, mut quads): (&Run, &[Quad]),
        (mix, sampling): (Mix, Sampling),
        received: &Received,
    ) -> Result<(), RenderError> {
        let clip = run
            .clip
            .map_or(Rect::EVERYTHING, |clip| clip.map(|corner| surface.origin + surface.scale * corner).by_centres());
        let scissor = surface.rect.intersection(clip);
        if scissor.is_empty() {
            return Ok(());
        }
        let variant = Variant {
            format: self.format,
            mix,
            sampling,
            styled: false,
            perspective: run.perspective.is_some(),
            baked: false,
            receives: received.groups.iter().any(Option::is_some),
        };
        let scissor = UVec4::from((scissor.min.as_uvec2(), scissor.size().as_uvec2()));
        let mut sink =
            Sink { batches, canvas: self.work.canvases.push(&surface.canvas(run, received)), scissor, received };

        let on_texels =
            sampling == Sampling::Nearest && surface.scale == DVec2::ONE && surface.origin == surface.origin.floor();
        while let Some(first) = quads.first() {
            let start = self.work.records.len();
            let (count, is_cutout) = if on_texels { self.plain_records(quads) } else { (0, false) };
            let (stretch, rest) = quads.split_at(count.max(1));
            if (count >= SHORTEST_PLAIN_BATCH || count == quads.len())
                && let Placed::Art { entry, .. } = &self.placed[first.source as usize]
            {
                let mix = if is_cutout && mix == Mix::Over { Mix::Cutout } else { mix };
                sink.add(Variant { mix, ..variant }, &entry.pieces[0].texture, start, count);
            } else {
                self.work.records.truncate(start);
                stretch.iter().try_for_each(|quad| self.styled(&mut sink, variant, run, quad))?;
            }
            quads = rest;
        }
        Ok(())
    }

    fn styled(&mut self, sink: &mut Sink, variant: Variant, run: &Run, quad: &Quad) -> Result<(), RenderError> {
        self.bake(quad.source)?;
        let style = self.frame.sheaf.style(run, quad);
        let mut variant = Variant { styled: true, ..variant };
        if style.blend == Blend::Multiply {
            // What it multiplies is already shaded.
            variant = Variant { mix: Mix::Multiply, receives: false, ..variant };
        }
        let size = self.frame.sheaf.sources.get(quad.source as usize).map_or(UVec2::ONE, Source::size);
        let mut draw = |variant: Variant, texture: &Texture, origin: IVec2| {
            sink.add(variant, texture, self.work.records.len(), 1);
            self.work.records.extend_from_slice(bytemuck::cast_slice(&[styled_record(quad, &style, origin, size)]));
        };
        match &self.placed[quad.source as usize] {
            Placed::Baked(_, None) => {}
            Placed::Baked(_, Some(texture)) => draw(Variant { baked: true, ..variant }, texture, IVec2::ZERO),
            Placed::Art { entry, origin } => {
                for Piece { texture, offset } in &entry.pieces {
                    let origin = origin + offset;
                    if origin.cmplt(texture.size.as_ivec2()).all() && (origin + size.as_ivec2()).min_element() > 0 {
                        draw(variant, texture, origin);
                    }
                }
            }
        }
        Ok(())
    }

    /// Writes the records of the leading quads that are plain and on one page. Returns how many
    /// they are, and whether all are cutouts.
    fn plain_records(&mut self, quads: &[Quad]) -> (usize, bool) {
        let (packed, records) = (&self.packed[..], &mut self.work.records);
        let (page, start, mut is_cutout) = (packed[quads[0].source as usize].page, records.len(), true);
        for quad in quads {
            let source = &packed[quad.source as usize];
            if quad.style != Quad::PLAIN || page.is_none() || source.page != page {
                break;
            }
            is_cutout &= source.is_cutout;
            records.push(bytemuck::cast(PlainQuad {
                at: quad.at.to_array(),
                cel_origin: source.origin,
                cel_size: source.size,
            }));
        }
        (records.len() - start, is_cutout)
    }

    /// Draws a source that is baked, unless that is done.
    fn bake(&mut self, source: u32) -> Result<(), RenderError> {
        if let Placed::Baked(bake, None) = self.placed[source as usize] {
            let rect = Rect::new(DVec2::ZERO, bake.size.as_dvec2());
            let surface = Surface { texture_size: bake.size, rect, scale: bake.stride.recip(), origin: DVec2::ZERO };
            let texture = self.offscreen(&[bake.run], surface, Mix::Over, |_| Sampling::Nearest)?;
            self.placed[source as usize] = Placed::Baked(bake, Some(texture));
        }
        Ok(())
    }
}

impl Surface {
    fn canvas(&self, run: &Run, received: &Received) -> Canvas {
        let texel_from_grid =
            DMat4::from_translation(self.origin.extend(0.0)) * DMat4::from_scale(DVec3::from((self.scale, 1.0)));
        let clip_from_ground =
            |matrix| screen_from_clip(self.texture_size.as_dvec2()).inverse() * texel_from_grid * matrix;
        Canvas {
            clip_from_ground: run.perspective.map_or(DMat4::IDENTITY, clip_from_ground).as_mat4().to_cols_array(),
            scale: self.scale.as_vec2().into(),
            origin: self.origin.as_vec2().into(),
            texture_size: self.texture_size.as_vec2().into(),
            overlay_origin: self.rect.min.as_vec2().into(),
            reflection: received.reflection,
            backdrop: received.backdrop.into(),
            unused: [0.0; 2],
        }
    }
}

fn styled_record(quad: &Quad, style: &Style, origin: IVec2, size: UVec2) -> StyledQuad {
    StyledQuad {
        at: quad.at.into(),
        shift: style.shift.into(),
        axes: style.axes.to_cols_array(),
        cel: Vec4::from((origin.as_vec2(), size.as_vec2())).into(),
        slices: UVec4::from((style.slices[0], style.slices[1])).as_vec4().into(),
        tint: style.tint.into(),
        flash: style.flash.to_unit().into(),
        size: style.size.as_vec2().into(),
        height: style.height,
        flags: StyledQuad::flags(style.soft, style.blend == Blend::Add),
    }
}
