use glam::UVec2;
use wgpu::{TextureFormat, TextureUsages};

use super::palette_tables::PaletteTables;
use super::{Gpu, Texture};
use crate::error::RenderError;
use crate::scene::Palette;

/// The number of palettes whose tables are kept, so that a game can switch between a few without a rebuild.
const KEPT: usize = 8;

/// The lookup tables of the palettes that were used last.
#[derive(Default)]
pub(crate) struct PaletteCache(Vec<(Palette, Texture)>);

impl PaletteCache {
    pub(crate) fn get(&mut self, gpu: &Gpu, palette: &Palette) -> Result<Texture, RenderError> {
        let texture = match self.0.iter().position(|(known, _)| known == palette) {
            Some(index) => self.0.remove(index).1,
            None => {
                let PaletteTables { size, texels } = PaletteTables::new(palette);
                let texture =
                    gpu.texture("pixloom palette", size, TextureFormat::Rgba8Unorm, TextureUsages::COPY_DST)?;
                gpu.write(&texture, UVec2::ZERO, size, texels.as_flattened(), 4 * size.x);
                texture
            }
        };
        self.0.insert(0, (palette.clone(), texture.clone()));
        self.0.truncate(KEPT);
        Ok(texture)
    }
}
