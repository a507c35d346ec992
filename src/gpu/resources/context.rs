use std::pin::pin;
use std::sync::Arc;
use std::task::{Context, Poll, Waker};

use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::Tuning;
use super::texture::{Texture, Views};
use crate::error::RenderError;

/// The host's device and queue.
#[derive(Debug)]
pub(crate) struct Gpu {
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) tuning: Tuning,
    /// The width and height of the device's largest texture.
    pub(crate) largest_side: u32,
    /// Whether a `Unorm` texture can also be read as sRGB, which OpenGL cannot do.
    pub(crate) has_srgb_views: bool,
    /// Whether an error scope has its result at once. On WebGPU it arrives in a later task.
    has_prompt_errors: bool,
}

fn extent(size: UVec2) -> wgpu::Extent3d {
    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 }
}

impl Gpu {
    pub(crate) fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let adapter = device.adapter_info();
        if adapter.device_type == wgpu::DeviceType::Cpu && cfg!(target_env = "gnu") {
            // Mesa frees its lists of triangles after each pass, and glibc gives those pages back, to fault them in again
            // a frame later. It keeps twice as much as the largest block that has been freed, so this frees a large one.
            drop(std::hint::black_box(Vec::<u8>::with_capacity(24 << 20)));
        }
        Self {
            tuning: Tuning::of(adapter.device_type),
            has_prompt_errors: adapter.backend != wgpu::Backend::BrowserWebGpu,
            has_srgb_views: adapter.backend != wgpu::Backend::Gl,
            largest_side: device.limits().max_texture_dimension_2d,
            device: device.clone(),
            queue: queue.clone(),
        }
    }

    /// Catches errors that would otherwise go to the host's handler. On WebGPU they come too late to
    /// return, so there they are left for that handler.
    pub(crate) fn guarded<T>(&self, create: impl FnOnce() -> T) -> Result<T, String> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        if !self.has_prompt_errors {
            return Ok(create());
        }
        let scopes = [Validation, Internal, OutOfMemory].map(|filter| self.device.push_error_scope(filter));
        let mut result = Ok(create());
        for scope in scopes.into_iter().rev() {
            if let Poll::Ready(Some(error)) = pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
                result = result.and(Err(error.to_string()));
            }
        }
        result
    }

    pub(crate) fn texture(
        &self,
        label: &str,
        size: UVec2,
        format: TextureFormat,
        usage: TextureUsages,
    ) -> Result<Texture, RenderError> {
        let linear = format.add_srgb_suffix();
        let readable = usage.contains(TextureUsages::RENDER_ATTACHMENT)
            && linear.is_srgb()
            && (format == linear || self.has_srgb_views);
        let other_format = (readable && format != linear).then_some(linear);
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
        let texture = self.guarded(|| self.device.create_texture(&descriptor)).map_err(RenderError::Device)?;
        let view =
            |format| texture.create_view(&wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() });
        Ok(Texture(Arc::new(Views { view: view(format), linear_view: readable.then(|| view(linear)), size })))
    }

    /// Writes rows that start `row_bytes` apart into a rectangle of a texture.
    pub(crate) fn write(&self, texture: &Texture, origin: UVec2, size: UVec2, bytes: &[u8], row_bytes: u32) {
        let origin = wgpu::Origin3d { x: origin.x, y: origin.y, z: 0 };
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(row_bytes), rows_per_image: None };
        let destination = wgpu::TexelCopyTextureInfo { origin, ..texture.view.texture().as_image_copy() };
        self.queue.write_texture(destination, bytes, layout, extent(size));
    }
}
