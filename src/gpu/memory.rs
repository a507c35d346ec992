//! Textures and buffers that are kept from frame to frame, so that a steady frame creates none.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::error::RenderError;

/// The most texels that one output draws off screen: a gibibyte.
const SCRATCH_TEXELS: u64 = 1 << 28;
/// Scratch textures grow in steps of this, so that dragging a window's edge seldom makes a new one.
const SCRATCH_STEP: u32 = 64;
/// Frames for which a scratch texture is kept unused.
const SCRATCH_LIFE: u32 = 240;

/// The host's device and queue.
#[derive(Debug)]
pub(super) struct Gpu {
    pub(super) device: wgpu::Device,
    pub(super) queue: wgpu::Queue,
    /// Of a group that holds one texture and its sampler.
    pub(super) texture_layout: wgpu::BindGroupLayout,
    pub(super) largest_side: u32,
    nearest: wgpu::Sampler,
    bilinear: wgpu::Sampler,
    /// Whether a `Unorm` texture can also be read as sRGB, which OpenGL cannot do.
    has_srgb_views: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Texture {
    pub(super) view: wgpu::TextureView,
    /// Reads the nearest texel.
    pub(super) group: wgpu::BindGroup,
    /// Of a texture that is drawn into: reads it bilinearly as linear light, where the device can.
    pub(super) as_light: Option<wgpu::BindGroup>,
    pub(super) size: UVec2,
}

pub(super) fn texture_entry(
    binding: u32,
    visibility: wgpu::ShaderStages,
    filterable: bool,
) -> wgpu::BindGroupLayoutEntry {
    let sample_type = wgpu::TextureSampleType::Float { filterable };
    let ty =
        wgpu::BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false };
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}

/// The entry of a `T` at a dynamic offset.
pub(super) fn uniform_entry<T>() -> wgpu::BindGroupLayoutEntry {
    let min_binding_size = wgpu::BufferSize::new(size_of::<T>() as u64);
    let ty =
        wgpu::BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size };
    wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::VERTEX_FRAGMENT, ty, count: None }
}

pub(super) fn uniform_binding<T>(buffer: &wgpu::Buffer) -> wgpu::BindGroupEntry<'_> {
    let binding = wgpu::BufferBinding { buffer, offset: 0, size: wgpu::BufferSize::new(size_of::<T>() as u64) };
    wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(binding) }
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

impl Gpu {
    pub(super) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let texture = texture_entry(0, wgpu::ShaderStages::FRAGMENT, true);
        let ty = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let entries = &[texture, wgpu::BindGroupLayoutEntry { binding: 1, ty, ..texture }];
        let sampler = |filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        };
        Self {
            nearest: sampler(wgpu::FilterMode::Nearest),
            bilinear: sampler(wgpu::FilterMode::Linear),
            has_srgb_views: device.adapter_info().backend != wgpu::Backend::Gl,
            texture_layout: device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("pixloom texture"), entries }),
            largest_side: device.limits().max_texture_dimension_2d,
            device: device.clone(),
            queue: queue.clone(),
        }
    }

    /// Catches an error that would otherwise go to the host's handler. On the web, errors come too late to catch.
    pub(super) fn guarded<T>(&self, filter: wgpu::ErrorFilter, create: impl FnOnce() -> T) -> Result<T, String> {
        let scope = self.device.push_error_scope(filter);
        let created = create();
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(Some(error)) => Err(error.to_string()),
            _ => Ok(created),
        }
    }

    /// `other_format` is one that it can also be viewed in.
    pub(super) fn bare_texture(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        other_format: Option<TextureFormat>,
        usage: TextureUsages,
    ) -> Result<wgpu::Texture, RenderError> {
        let descriptor = wgpu::TextureDescriptor {
            label: Some(label),
            size: extent(size),
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::TEXTURE_BINDING,
            view_formats: other_format.as_slice(),
        };
        self.guarded(wgpu::ErrorFilter::OutOfMemory, || self.device.create_texture(&descriptor))
            .map_err(RenderError::Device)
    }

    pub(super) fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<Texture, RenderError> {
        let readable = usage.contains(TextureUsages::RENDER_ATTACHMENT) && (format.is_srgb() || self.has_srgb_views);
        let srgb = readable.then(|| format.add_srgb_suffix());
        let texture = self.bare_texture(label, size, format, srgb.filter(|srgb| *srgb != format), usage)?;
        let view =
            |format| texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        let group = |view: &wgpu::TextureView, sampler| {
            let entries = &[
                wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(view) },
                wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(sampler) },
            ];
            self.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some(label),
                layout: &self.texture_layout,
                entries,
            })
        };
        let (as_light, view) = (srgb.map(|srgb| group(&view(srgb), &self.bilinear)), view(format));
        Ok(Texture { group: group(&view, &self.nearest), as_light, view, size })
    }

    /// Writes rows that start `row_bytes` apart into a rectangle of a texture.
    pub(super) fn write(&self, texture: &wgpu::Texture, origin: UVec2, size: UVec2, bytes: &[u8], row_bytes: u32) {
        let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        let destination = wgpu::TexelCopyTextureInfo { origin, ..texture.as_image_copy() };
        self.queue.write_texture(destination, bytes, layout, extent(size));
    }

    /// Puts `bytes` in the buffer. One that is too small is replaced, and `replaced` is called.
    pub(super) fn upload<'a>(
        &self,
        buffer: &'a mut Option<wgpu::Buffer>,
        usage: BufferUsages,
        bytes: &[u8],
        replaced: impl FnOnce(),
    ) -> Result<&'a wgpu::Buffer, RenderError> {
        let (needed, largest) = (bytes.len() as u64, self.device.limits().max_buffer_size);
        if needed > largest {
            return Err(RenderError::TooLarge(format!("it needs a buffer of {needed} bytes")));
        }
        buffer.take_if(|buffer| buffer.size() < needed);
        let buffer = buffer.get_or_insert_with(|| {
            replaced();
            let size = (2 * needed).next_power_of_two().max(1 << 16).min(largest);
            let usage = usage | BufferUsages::COPY_DST;
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("pixloom"),
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(buffer, 0, bytes);
        Ok(buffer)
    }
}

/// Uniform blocks, one after another at offsets that any device accepts.
#[derive(Debug, Default)]
pub(super) struct Uniforms(pub(super) Vec<u8>);

impl Uniforms {
    const ALIGNMENT: usize = 256;

    pub(super) fn push(&mut self, block: &impl bytemuck::Pod) -> u32 {
        let offset = self.0.len().next_multiple_of(Self::ALIGNMENT);
        self.0.resize(offset, 0);
        self.0.extend_from_slice(bytemuck::bytes_of(block));
        offset as u32
    }
}

/// The textures that one output draws into.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Each with the frames since it was last used.
    textures: Vec<(Texture, u32)>,
    texels_taken: u64,
}

impl Scratch {
    pub(super) fn begin_frame(&mut self) {
        self.texels_taken = 0;
        self.textures.retain_mut(|(_, idle)| {
            *idle += 1;
            *idle <= SCRATCH_LIFE
        });
    }

    /// A texture of at least this size, for this frame.
    pub(super) fn take(&mut self, gpu: &Gpu, size: UVec2, format: TextureFormat) -> Result<Texture, RenderError> {
        let texels = |size: UVec2| size.as_u64vec2().element_product();
        self.texels_taken += texels(size);
        if self.texels_taken > SCRATCH_TEXELS {
            return Err(RenderError::TooLarge(format!("it needs more than {SCRATCH_TEXELS} pixels off screen")));
        }
        let free = self.textures.iter_mut().filter(|(texture, idle)| {
            *idle > 0 && texture.size.cmpge(size).all() && texture.view.texture().format() == format
        });
        if let Some((texture, idle)) = free.min_by_key(|(texture, _)| texels(texture.size)) {
            *idle = 0;
            return Ok(texture.clone());
        }
        let size = size.map(|side| side.max(1).next_multiple_of(SCRATCH_STEP).min(gpu.largest_side));
        // What the new texture can stand in for, and the last frame did without, is not coming back.
        self.textures.retain(|(texture, idle)| *idle < 2 || texture.size.cmpgt(size).any());
        let texture = gpu.texture("pixloom scratch", size, format, TextureUsages::RENDER_ATTACHMENT)?;
        self.textures.push((texture.clone(), 0));
        Ok(texture)
    }
}
