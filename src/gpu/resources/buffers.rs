//! What one frame uploads: uniform blocks, and a texture of data in place of a storage buffer.

use bytemuck::Pod;
use glam::{DMat3, UVec2};
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use super::bindings::{Layouts, UNIFORM_BYTES};
use super::{Gpu, Texture};
use crate::error::RenderError;

const DATA_WIDTH: usize = 2048;

pub(crate) type DataTexel = [u32; 4];

/// A `mat3x3f` of a uniform block, whose columns are padded.
pub(crate) fn padded(matrix: DMat3) -> [[f32; 4]; 3] {
    [0, 1, 2].map(|column| matrix.col(column).as_vec3().extend(0.0).into())
}

#[derive(Debug, Default)]
pub(crate) struct FrameData {
    pub(crate) texels: Vec<DataTexel>,
    uniforms: Vec<u8>,
    texture: Option<Texture>,
    buffer: Option<wgpu::Buffer>,
    /// Bind group 0, which exists once the frame is uploaded.
    pub(crate) group: Option<wgpu::BindGroup>,
    /// The number of times that the texture or the buffer has had to grow.
    pub(crate) created: usize,
}

impl FrameData {
    pub(crate) fn clear(&mut self) {
        self.texels.clear();
        self.uniforms.clear();
    }

    /// The index of the next texel.
    pub(crate) fn end(&self) -> u32 {
        self.texels.len() as u32
    }

    /// Appends a record of whole texels, and returns the index of its first.
    pub(crate) fn push(&mut self, record: &impl Pod) -> u32 {
        let first = self.end();
        self.texels.extend_from_slice(bytemuck::cast_slice(std::slice::from_ref(record)));
        first
    }

    /// Appends a uniform block, and returns its dynamic offset.
    pub(crate) fn push_uniforms<T: Pod>(&mut self, block: &T) -> u32 {
        const { assert!(size_of::<T>() <= UNIFORM_BYTES) };
        let offset = self.uniforms.len();
        self.uniforms.extend_from_slice(bytemuck::bytes_of(block));
        self.uniforms.resize(offset + UNIFORM_BYTES, 0);
        offset as u32
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, layouts: &Layouts) -> Result<&wgpu::BindGroup, RenderError> {
        profiling::scope!("pixloom upload");
        let rows = self.texels.len().div_ceil(DATA_WIDTH).max(1) as u32;
        let (bytes, most_bytes) = (self.uniforms.len() as u64, gpu.device.limits().max_buffer_size);
        if rows > gpu.largest_side || bytes > most_bytes {
            return Err(RenderError::TooLarge("it has more quads than the device's largest texture can list".into()));
        }
        let texture = match self.texture.take().filter(|texture| texture.size.y >= rows) {
            Some(texture) => texture,
            None => {
                self.group = None;
                let size =
                    UVec2::new(DATA_WIDTH as u32, (rows + rows / 2).next_power_of_two().clamp(16, gpu.largest_side));
                gpu.texture("pixloom data", size, TextureFormat::Rgba32Uint, TextureUsages::COPY_DST)?
            }
        };
        let texture = self.texture.insert(texture);
        let width = self.texels.len().clamp(1, DATA_WIDTH);
        self.texels.resize(rows as usize * width, DataTexel::default());
        let row_bytes = (width * size_of::<DataTexel>()) as u32;
        gpu.write(texture, UVec2::ZERO, UVec2::new(width as u32, rows), bytemuck::cast_slice(&self.texels), row_bytes);

        self.buffer.take_if(|buffer| buffer.size() < bytes);
        let buffer = self.buffer.get_or_insert_with(|| {
            self.group = None;
            let size = (2 * bytes).next_power_of_two().max(1 << 16).min(most_bytes);
            let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
            gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("pixloom"),
                size,
                usage,
                mapped_at_creation: false,
            })
        });
        gpu.queue.write_buffer(buffer, 0, &self.uniforms);

        Ok(self.group.get_or_insert_with(|| {
            self.created += 1;
            let block = BindingResource::Buffer(wgpu::BufferBinding {
                buffer,
                offset: 0,
                size: wgpu::BufferSize::new(UNIFORM_BYTES as u64),
            });
            let resources = [(0, block.clone()), (1, block), (2, BindingResource::TextureView(&texture.view))];
            let entries = &resources.map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("pixloom frame"),
                layout: &layouts.frame,
                entries,
            })
        }))
    }
}
