//! Still and animated PNG, with straight alpha.

use std::io::{self, Write};

use pixloom::glam::UVec2;
use pixloom::image::RgbaImage;

fn encoder<W: Write>(file: W, size: UVec2) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(file, size.x, size.y);
    encoder.set_color(png::ColorType::Rgba);
    // Pixel art compresses best unfiltered, where deflate can match its exact repeats.
    encoder.set_filter(png::Filter::NoFilter);
    encoder
}

pub fn write_still(file: impl Write, picture: &RgbaImage) -> io::Result<()> {
    let mut writer = encoder(file, picture.dimensions().into()).write_header()?;
    writer.write_image_data(picture)?;
    Ok(writer.finish()?)
}

/// An animation that loops for ever.
pub struct Animation<W: Write>(png::Writer<W>);

impl<W: Write> Animation<W> {
    pub fn new(file: W, size: UVec2, frames: usize) -> io::Result<Self> {
        let mut encoder = encoder(file, size);
        encoder.set_animated(frames as u32, 0)?;
        Ok(Self(encoder.write_header()?))
    }

    pub fn add(&mut self, picture: &RgbaImage, (numerator, denominator): (u16, u16)) -> io::Result<()> {
        self.0.set_frame_delay(numerator, denominator)?;
        Ok(self.0.write_image_data(picture)?)
    }

    pub fn finish(self) -> io::Result<()> {
        Ok(self.0.finish()?)
    }
}
