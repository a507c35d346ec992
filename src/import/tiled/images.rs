//! The pictures of tilesets and image layers, each decoded once.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, ImageReader, Rgba};

use super::document::Node;
use super::{Import, cells, properties};
use crate::import::{Fault, Files, aseprite, png};
use crate::scene::{Cel, Color};

/// A file, and the colour that is cut out of it.
pub(super) type ImageKey = (PathBuf, Option<Color>);

/// What an `image` element shows. `None` is no picture, or one that is warned of and left out.
pub(super) fn read(import: &mut Import, image: Node) -> Result<Option<Cel>, Fault> {
    let cut_out =
        image.parsed("trans", "#rrggbb", |text| properties::color(&format!("#{}", text.trim_start_matches('#'))))?;
    let Some(path) = image.path("source") else {
        let Some(data) = image.child("data") else { return Ok(None) };
        let bytes = cells::base64(&data.element.text).map_err(|message| data.fault(message))?;
        let cel = decode(import, image, &image.document.path, bytes)?;
        return Ok(cel.map(|cel| keyed(cel, cut_out)));
    };
    let key = (path, cut_out);
    if let Some(cel) = import.images.get(&key) {
        return Ok(cel.clone());
    }
    let cel = load(import, image, &key.0)?.map(|cel| keyed(cel, cut_out));
    import.images.insert(key, cel.clone());
    Ok(cel)
}

fn load(import: &mut Import, image: Node, path: &Path) -> Result<Option<Cel>, Fault> {
    if !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("ase") || end.eq_ignore_ascii_case("aseprite")) {
        let bytes = import.files.bytes(path).map_err(|fault| image.led_to(fault))?;
        return decode(import, image, path, bytes);
    }
    let frames = aseprite::load(import.files, path).map_err(|fault| image.led_to(fault))?;
    let Some(first) = frames.cel(0) else { return Ok(None) };
    import.budget.pixels.spend(first.bitmap.size().as_u64vec2().element_product(), image)?;
    Ok(Some(first.clone()))
}

fn decode(import: &mut Import, image: Node, path: &Path, bytes: Vec<u8>) -> Result<Option<Cel>, Fault> {
    let named_png = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
    if !image::guess_format(&bytes).map_or(named_png, |format| format == ImageFormat::Png) {
        let warning = Fault::new(path, "this image is not drawn: save it as a PNG or an Aseprite file");
        import.files.warnings.push(image.led_to(warning));
        return Ok(None);
    }
    // A header that cannot be read is for the decoder to report.
    if let Ok((width, height)) = ImageReader::with_format(Cursor::new(&bytes), ImageFormat::Png).into_dimensions() {
        import.budget.pixels.spend(u64::from(width) * u64::from(height), image)?;
    }
    let pixels = png::load(&mut Files::new(&|_| Ok(bytes.clone())), path).map_err(|fault| image.led_to(fault))?;
    Ok(Some(Cel::whole(pixels)))
}

fn keyed(cel: Cel, cut_out: Option<Color>) -> Cel {
    let Some(Color { r, g, b, .. }) = cut_out else { return cel };
    let pixel = |x, y| Some(cel.pixel((x, y).into())).filter(|pixel| pixel.0 != [r, g, b, 255]).unwrap_or(Rgba([0; 4]));
    Cel::whole(image::RgbaImage::from_fn(cel.size.x, cel.size.y, pixel))
}
