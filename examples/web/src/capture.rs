//! Draws a picture off screen and reads it back, with the alpha that a canvas would drop.

use std::sync::mpsc::{self, Receiver};

use pixloom::{Alpha, Frame, RenderError, Renderer, Target};
use wasm_bindgen::prelude::*;
use wgpu::{BufferUsages, TextureUsages};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// A picture on its way from the device.
#[wasm_bindgen]
pub struct Capture {
    device: wgpu::Device,
    buffer: wgpu::Buffer,
    width: u32,
    mapped: Receiver<Result<(), wgpu::BufferAsyncError>>,
}

/// The bytes from one row of the buffer to the next.
fn stride(width: u32) -> u32 {
    (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

impl Capture {
    pub(crate) fn start(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        renderer: &mut Renderer,
        frame: &Frame,
    ) -> Result<Self, RenderError> {
        let [width, height] = frame.viewport().size.to_array();
        let mut target = Target::new(FORMAT);
        target.alpha = Alpha::Straight;
        let mut output = renderer.output(target)?;
        let mut encoder = device.create_command_encoder(&Default::default());
        renderer.prepare(&mut encoder, frame, &mut output)?;

        let size = wgpu::Extent3d { width, height, depth_or_array_layers: 1 };
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("capture"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("capture"),
            size: u64::from(stride(width)) * u64::from(height),
            usage: BufferUsages::MAP_READ | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        output.render(&mut clear(&mut encoder, &texture, wgpu::Color::TRANSPARENT));
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride(width)), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, size);
        queue.submit([encoder.finish()]);

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result));
        Ok(Self { device: device.clone(), buffer, width, mapped })
    }
}

#[wasm_bindgen]
impl Capture {
    /// The rows of sRGB pixels with straight alpha, once they have arrived. Until then, ask again in a later task.
    pub fn take(&self) -> Result<Option<Vec<u8>>, JsError> {
        self.device.poll(wgpu::PollType::Poll)?;
        let Ok(mapped) = self.mapped.try_recv() else { return Ok(None) };
        mapped?;
        let rows = self.buffer.get_mapped_range(..)?;
        let rows: Vec<_> =
            rows.chunks(stride(self.width) as usize).map(|row| &row[..4 * self.width as usize]).collect();
        Ok(Some(rows.concat()))
    }
}

/// Begins a pass that clears a texture.
pub(crate) fn clear<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    texture: &wgpu::Texture,
    color: wgpu::Color,
) -> wgpu::RenderPass<'a> {
    let view = &texture.create_view(&Default::default());
    let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(color), store: wgpu::StoreOp::Store };
    let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() })
}
