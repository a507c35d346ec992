use glam::{UVec2, Vec4};
use wgpu::TextureFormat;

use super::pipelines::{PipelineCache, PipelineKey};
use super::resources::{
    BindGroupCache, Draw, FrameData, Geometry, Gpu, Group, Pass, PassKind, RenderTargetPool, Target, Texture,
};
use crate::error::RenderError;
use crate::projection::Rect;
use crate::scene::{Blending, Color};

/// The caches and buffers that one frame's passes are recorded into.
pub(crate) struct Recorder<'a> {
    pub(crate) gpu: &'a Gpu,
    pub(crate) pipelines: &'a mut PipelineCache,
    pub(crate) targets: &'a mut RenderTargetPool,
    pub(crate) bind_groups: &'a mut BindGroupCache,
    pub(crate) data: &'a mut FrameData,
    pub(crate) passes: &'a mut Vec<Pass>,
    pub(crate) blending: Blending,
}

/// A colour as it is blended: premultiplied, in the blending space.
pub(crate) fn blended(color: Color, blending: Blending) -> Vec4 {
    let color = if blending == Blending::Linear { color.to_linear() } else { color.to_unit() };
    (color.truncate() * color.w).extend(color.w)
}

impl Recorder<'_> {
    /// The format of the off-screen textures that colours are blended in.
    pub(crate) fn format(&self) -> TextureFormat {
        Target::offscreen(self.blending).format
    }

    pub(crate) fn group(
        &mut self,
        group: Group,
        textures: &[Option<&Texture>],
    ) -> Result<wgpu::BindGroup, RenderError> {
        self.bind_groups.get(self.gpu, &self.pipelines.layouts, group, textures)
    }

    /// An empty pass into a cleared texture of at least this size.
    pub(crate) fn begin(
        &mut self,
        kind: PassKind,
        size: UVec2,
        format: TextureFormat,
        dither: bool,
    ) -> Result<Pass, RenderError> {
        let target = self.targets.take(self.gpu, size, format)?;
        let thresholds =
            dither.then(|| self.targets.take_exact(self.gpu, target.size, TextureFormat::Rgba8Unorm)).transpose()?;
        Ok(Pass {
            kind,
            target,
            thresholds,
            depth: None,
            clear: wgpu::Color::TRANSPARENT,
            draws: Vec::new(),
            backdrop: None,
            copies: Vec::new(),
        })
    }

    /// The texture into which a pass copies its target for blend modes to read. It is taken on first use.
    pub(crate) fn backdrop(&mut self, pass: &mut Pass) -> Result<Texture, RenderError> {
        if let Some(texture) = &pass.backdrop {
            return Ok(texture.clone());
        }
        Ok(pass.backdrop.insert(self.targets.take_exact(self.gpu, pass.target.size, pass.target.format())?).clone())
    }

    /// Adds a pass to the frame, and returns its target.
    pub(crate) fn end(&mut self, pass: Pass) -> Texture {
        let target = pass.target.clone();
        self.passes.push(pass);
        target
    }

    /// A draw of one rectangle, which reads `textures` as a [`Group::Picture`].
    pub(crate) fn rect(
        &mut self,
        key: &PipelineKey,
        uniforms: [u32; 2],
        textures: &[Option<&Texture>],
        rect: Rect,
    ) -> Result<Draw, RenderError> {
        Ok(Draw {
            pipeline: self.pipelines.get(self.gpu, key)?,
            uniforms,
            groups: vec![self.group(Group::Picture, textures)?],
            first: self.data.push(&rect.to_edges()),
            count: 1,
            geometry: Geometry::Rects,
        })
    }
}
