//! A device that draws frames off screen, times them with timestamp queries, and reads them back.

use std::sync::mpsc;
use std::time::Duration;

use pixloom::glam::UVec2;
use pixloom::image::RgbaImage;
use pixloom::wgpu::{self, BufferUsages, Features, TextureFormat, TextureUsages};
use pixloom::{Frame, Output, RenderError, Renderer, Target};

const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const TIMESTAMP_BYTES: u64 = 2 * wgpu::QUERY_SIZE as u64;

pub struct Device {
    pub info: wgpu::AdapterInfo,
    pub renderer: Renderer,
    pub output: Output,
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// What wgpu would otherwise panic on.
    errors: mpsc::Receiver<String>,
    timestamps: Option<Timestamps>,
}

/// The times at which the GPU starts and ends a frame.
struct Timestamps {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

fn failed(error: impl ToString) -> RenderError {
    RenderError::Device(error.to_string())
}

fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("pixloom bench"),
        size,
        usage,
        mapped_at_creation: false,
    })
}

impl Device {
    pub fn open() -> Result<Self, RenderError> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or_default();
        let options = wgpu::RequestAdapterOptions { power_preference, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options))
            .map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        let required_features = adapter.features() & Features::TIMESTAMP_QUERY;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_features, required_limits, ..Default::default() };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted)).map_err(failed)?;
        let (sender, errors) = mpsc::channel();
        device.on_uncaptured_error(std::sync::Arc::new(move |error| _ = sender.send(error.to_string())));

        let timestamps = (!required_features.is_empty()).then(|| Timestamps {
            queries: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: buffer(&device, TIMESTAMP_BYTES, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(&device, TIMESTAMP_BYTES, BufferUsages::MAP_READ | BufferUsages::COPY_DST),
        });
        let renderer = Renderer::new(&device, &queue);
        let output = renderer.output(Target::new(FORMAT))?;
        Ok(Self { info: adapter.get_info(), renderer, output, device, queue, errors, timestamps })
    }

    /// A texture to draw frames of this size into.
    pub fn target(&self, size: UVec2) -> Result<wgpu::TextureView, RenderError> {
        let largest = self.device.limits().max_texture_dimension_2d;
        if size.max_element() > largest {
            return Err(RenderError::TooLarge(format!("this device's largest texture is {largest} a side")));
        }
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: Some("pixloom bench"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Ok(texture.create_view(&Default::default()))
    }

    /// Records a frame between two timestamps.
    pub fn record(&mut self, frame: &Frame, target: &wgpu::TextureView) -> Result<wgpu::CommandBuffer, RenderError> {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let pass = |encoder: &mut wgpu::CommandEncoder, load, [start, end]: [Option<u32>; 2]| {
            let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
            let color = wgpu::RenderPassColorAttachment { view: target, depth_slice: None, resolve_target: None, ops };
            let descriptor = wgpu::RenderPassDescriptor {
                label: Some("pixloom bench"),
                color_attachments: &[Some(color)],
                timestamp_writes: self.timestamps.as_ref().map(|it| wgpu::RenderPassTimestampWrites {
                    query_set: &it.queries,
                    beginning_of_pass_write_index: start,
                    end_of_pass_write_index: end,
                }),
                ..Default::default()
            };
            encoder.begin_render_pass(&descriptor).forget_lifetime()
        };
        // Only a pass can write a timestamp everywhere, so the frame starts with one that clears the target.
        pass(&mut encoder, wgpu::LoadOp::Clear(wgpu::Color::BLACK), [Some(0), None]);
        self.renderer.prepare(&mut encoder, frame, &mut self.output)?;
        self.output.render(&mut pass(&mut encoder, wgpu::LoadOp::Load, [None, Some(1)]));
        if let Some(Timestamps { queries, resolved, readable }) = &self.timestamps {
            encoder.resolve_query_set(queries, 0..2, resolved, 0);
            encoder.copy_buffer_to_buffer(resolved, 0, readable, 0, TIMESTAMP_BYTES);
        }
        Ok(encoder.finish())
    }

    /// Draws a recorded frame, and returns the GPU's time for it if the adapter can tell.
    pub fn submit_and_wait(&self, commands: wgpu::CommandBuffer) -> Result<Option<Duration>, RenderError> {
        self.queue.submit([commands]);
        let Some(timestamps) = &self.timestamps else { return self.wait().map(|()| None) };
        let [start, end]: [u64; 2] = bytemuck::pod_read_unaligned(&self.read(&timestamps.readable)?);
        let nanoseconds = end.saturating_sub(start) as f64 * f64::from(self.queue.get_timestamp_period());
        Ok(Some(Duration::from_nanos(nanoseconds as u64)))
    }

    /// Draws a frame whose width is a multiple of 64, so that its rows need no padding, and reads it back.
    pub fn picture(&mut self, frame: &Frame) -> Result<RgbaImage, RenderError> {
        let size = frame.viewport().size;
        let target = self.target(size)?;
        let drawn = self.record(frame, &target)?;
        let bytes = u64::from(4 * size.element_product());
        let buffer = &buffer(&self.device, bytes, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * size.x), rows_per_image: None };
        let (mut encoder, texture) = (self.device.create_command_encoder(&Default::default()), target.texture());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer, layout },
            texture.size(),
        );
        self.queue.submit([drawn, encoder.finish()]);
        Ok(RgbaImage::from_raw(size.x, size.y, self.read(buffer)?).unwrap_or_default())
    }

    fn wait(&self) -> Result<(), RenderError> {
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        self.errors.try_recv().map_or(Ok(()), |error| Err(failed(error)))
    }

    fn read(&self, buffer: &wgpu::Buffer) -> Result<Vec<u8>, RenderError> {
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.wait()?;
        let bytes = buffer.get_mapped_range(..).map_err(failed)?.to_vec();
        buffer.unmap();
        Ok(bytes)
    }
}
