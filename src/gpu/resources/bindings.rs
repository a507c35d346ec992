//! Bind groups, from the one that changes least to the one that changes most.
//!
//! | Group | Quads | Passes over a whole picture |
//! | --- | --- | --- |
//! | 0 | The frame's data, with the draw's and the lighting's uniforms at dynamic offsets | The same |
//! | 1 | [`Group::EarlierPasses`] | [`Group::Picture`] |
//! | 2 | [`Group::AtlasPage`] | |
//! | 3 | [`Group::Material`] | |

use std::ops::Range;

use glam::UVec2;
use rustc_hash::FxHashMap;
use wgpu::{BindingResource, BindingType, ShaderStages, TextureFormat, TextureSampleType, TextureUsages};

use super::texture::{Views, WeakKey};
use super::{Gpu, Texture};
use crate::error::RenderError;

/// Bytes of each uniform binding, and a multiple of every device's alignment.
pub(super) const UNIFORM_BYTES: usize = 512;
/// The binding of a group's integer texture. Its colour textures have the bindings below this.
const INTEGERS: u32 = 6;
const SAMPLER: u32 = 7;
const ID_BUFFER: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Group {
    /// The sun's shadows, the mirror image, the copy that blend modes read, the masks, the ground's light, and an id buffer.
    EarlierPasses,
    /// Colours, normals and emission.
    AtlasPage,
    /// The four textures of a user's shader.
    Material,
    /// A picture, a second one, and four textures.
    Picture,
    /// The same, with the picture read as linear light through a bilinear sampler.
    FilteredPicture,
}

impl Group {
    /// The bindings of its textures, in the order in which they are given.
    fn textures(self) -> impl Iterator<Item = u32> {
        let colors: Range<u32> = match self {
            Self::EarlierPasses => 0..4,
            Self::AtlasPage => 0..3,
            Self::Material => 2..6,
            Self::Picture | Self::FilteredPicture => 0..6,
        };
        colors.chain([INTEGERS, ID_BUFFER].into_iter().filter(move |_| self == Self::EarlierPasses))
    }

    fn has_sampler(self) -> bool {
        !matches!(self, Self::EarlierPasses | Self::Material)
    }
}

/// The bind group layouts, pipeline layouts and samplers, which all outputs of a renderer share.
#[derive(Debug)]
pub(crate) struct Layouts {
    pub(super) frame: wgpu::BindGroupLayout,
    groups: [wgpu::BindGroupLayout; 4],
    pub(crate) quads: wgpu::PipelineLayout,
    pub(crate) glow: wgpu::PipelineLayout,
    pub(crate) pictures: wgpu::PipelineLayout,
    /// The nearest sampler and the bilinear one.
    samplers: [wgpu::Sampler; 2],
}

fn entry(binding: u32, visibility: ShaderStages, ty: BindingType) -> wgpu::BindGroupLayoutEntry {
    wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
}

fn texture_type(integers: bool) -> BindingType {
    let sample_type = if integers { TextureSampleType::Uint } else { TextureSampleType::Float { filterable: true } };
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

impl Layouts {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let label = Some("pixloom");
        let layout =
            |entries: &[_]| device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label, entries });
        let min_binding_size = wgpu::BufferSize::new(UNIFORM_BYTES as u64);
        let uniform =
            BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: true, min_binding_size };
        let frame = layout(&[
            entry(0, ShaderStages::VERTEX_FRAGMENT, uniform),
            entry(1, ShaderStages::FRAGMENT, uniform),
            entry(2, ShaderStages::VERTEX_FRAGMENT, texture_type(true)),
        ]);
        let groups = [Group::EarlierPasses, Group::AtlasPage, Group::Material, Group::Picture].map(|group| {
            let textures = group.textures().map(|binding| (binding, texture_type(binding >= INTEGERS)));
            let sampler =
                group.has_sampler().then_some((SAMPLER, BindingType::Sampler(wgpu::SamplerBindingType::Filtering)));
            layout(
                &textures
                    .chain(sampler)
                    .map(|(binding, ty)| entry(binding, ShaderStages::FRAGMENT, ty))
                    .collect::<Vec<_>>(),
            )
        });
        let pipeline = |bind_group_layouts: &[Option<&wgpu::BindGroupLayout>]| {
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label,
                bind_group_layouts,
                immediate_size: 0,
            })
        };
        let samplers = [wgpu::FilterMode::Nearest, wgpu::FilterMode::Linear].map(|filter| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: filter,
                min_filter: filter,
                ..Default::default()
            })
        });
        let quads = pipeline(&[&frame, &groups[0], &groups[1], &groups[2]].map(Some));
        let pictures = pipeline(&[&frame, &groups[3]].map(Some));
        let glow = pipeline(&[&frame, &groups[0]].map(Some));
        Self { frame, groups, quads, glow, pictures, samplers }
    }
}

type Key = (Group, [Option<WeakKey<Views>>; 6]);

/// One output's bind groups of textures. Each is kept for as long as its textures are.
#[derive(Debug, Default)]
pub(crate) struct BindGroupCache {
    groups: FxHashMap<Key, wgpu::BindGroup>,
    /// A colour texture and an integer one, each of one zero texel. They are bound where a draw has no texture.
    blanks: Option<[Texture; 2]>,
    /// The number of bind groups that it has ever made.
    pub(crate) created: usize,
}

impl BindGroupCache {
    pub(crate) fn begin_frame(&mut self) {
        self.groups.retain(|(_, textures), _| textures.iter().flatten().all(WeakKey::is_alive));
    }

    pub(crate) fn get(
        &mut self,
        gpu: &Gpu,
        layouts: &Layouts,
        group: Group,
        textures: &[Option<&Texture>],
    ) -> Result<wgpu::BindGroup, RenderError> {
        let texture = |index: usize| textures.get(index).copied().flatten();
        let key = (group, std::array::from_fn(|index| texture(index).map(Texture::key)));
        if let Some(known) = self.groups.get(&key) {
            return Ok(known.clone());
        }
        let blank = |format| gpu.texture("pixloom blank", UVec2::ONE, format, TextureUsages::empty());
        let blanks = match &mut self.blanks {
            Some(blanks) => blanks,
            none => none.insert([blank(TextureFormat::Rgba8Unorm)?, blank(TextureFormat::Rgba16Uint)?]),
        };
        let filtered = group == Group::FilteredPicture;
        let views = group.textures().enumerate().map(|(index, binding)| {
            let texture = texture(index).unwrap_or(&blanks[usize::from(binding >= INTEGERS)]);
            let view = texture.linear_view.as_ref().filter(|_| filtered && index == 0).unwrap_or(&texture.view);
            (binding, BindingResource::TextureView(view))
        });
        let sampler =
            group.has_sampler().then(|| (SAMPLER, BindingResource::Sampler(&layouts.samplers[usize::from(filtered)])));
        let entries: Vec<_> =
            views.chain(sampler).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
        let layout = &layouts.groups[(group as usize).min(Group::Picture as usize)];
        let made = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("pixloom"),
            layout,
            entries: &entries,
        });
        self.created += 1;
        Ok(self.groups.entry(key).or_insert(made).clone())
    }
}
