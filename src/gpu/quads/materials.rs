//! Writes a frame's styles, and the shader values and colour swaps that they point to.

use std::sync::Arc;

use glam::Vec4;
use rustc_hash::FxHashSet;

use crate::error::RenderError;
use crate::frame::draw::{MaterialId, Styles};
use crate::gpu::pipelines::UserCode;
use crate::gpu::recorder::Recorder;
use crate::gpu::resources::{Atlas, AtlasEntry, Texture};
use crate::scene::{Blend, Color};

const ADDS: u32 = 1;
const UNLIT: u32 = 2;
const MOST_SWAPS: usize = 4095;
/// The most different shaders in one frame. Each needs pipelines of its own.
const MOST_PROGRAMS: usize = 128;

/// Where the frame's styles are in its data.
pub(crate) struct Materials {
    pub(super) first_style: u32,
    first_param: u32,
    /// For each shader, the atlas pages that hold its textures.
    pub(crate) textures: Vec<[Option<Texture>; 4]>,
}

impl Materials {
    /// Writes the styles, which must be the first thing in the frame's data. `held` keeps textures in the atlas.
    pub(super) fn new(
        rec: &mut Recorder,
        atlas: &mut Atlas,
        styles: &Styles,
        held: &mut Vec<Arc<AtlasEntry>>,
    ) -> Result<Self, RenderError> {
        let programs: FxHashSet<_> = styles.shaders.iter().map(UserCode::from).collect();
        if programs.len() > MOST_PROGRAMS {
            return Err(RenderError::TooLarge(format!("it uses more than {MOST_PROGRAMS} different shaders")));
        }
        let mut textures = vec![[const { None }; 4]; styles.shaders.len()];
        for (shader, textures) in styles.shaders.iter().zip(&mut textures) {
            let mut rects = [[0.0, 0.0, 1.0, 1.0]; 4];
            for ((cel, rect), texture) in shader.textures().iter().zip(&mut rects).zip(textures) {
                let entry = atlas.entry(rec.gpu, &cel.bitmap)?;
                let [piece] = &entry.pieces[..] else { return Err(RenderError::AtlasFull(cel.bitmap.size())) };
                *rect = Vec4::from(((cel.origin.as_ivec2() + piece.offset).as_vec2(), cel.size.as_vec2())).into();
                *texture = Some(piece.textures[0].clone());
                held.push(entry);
            }
            rec.data.push(&rects);
        }

        let data = &mut *rec.data;
        let bits = Color::to_bits;
        let first_param = data.end();
        data.texels.extend(&styles.params);
        let first_swap = data.end();
        data.texels.extend(styles.swaps.iter().map(|(from, to)| [bits(Color { a: 0, ..*from }), bits(*to), 0, 0]));
        let first_style = data.end();
        for style in &styles.all {
            let swaps = style.recolor.map_or(0..0, |recolor| recolor.swaps());
            let (shader, params) = style.material.map_or((0, 0), |material| (material.shader, material.params));
            let flags = (u32::from(style.blend == Blend::Add) * ADDS) | (u32::from(!style.lit) * UNLIT);
            let flags = flags | ((swaps.len().min(MOST_SWAPS) as u32) << 4) | (shader << 16);
            data.texels.push(bytemuck::cast(style.tint.to_array()));
            data.texels.push([
                bits(style.flash),
                flags,
                first_swap + swaps.start,
                (first_param + params) | (u32::from(style.glow) << 24),
            ]);
        }
        Ok(Self { first_style, first_param, textures })
    }

    /// The value of `material` in `material.wgsl`: the shader's index, and the first texel of its parameters.
    pub(crate) fn address(&self, material: MaterialId) -> [u32; 2] {
        [material.shader, self.first_param + material.params]
    }
}
