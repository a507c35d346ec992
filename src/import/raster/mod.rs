//! PNG, JPEG, GIF, BMP, TGA, WebP and QOI, as plain sRGB: gamma and colour profiles are ignored.
//!
//! The `image` crate decodes them. `apng`, `bmp` and `tga` cover the files that it refuses or reads without their alpha.

mod animation;
mod apng;
mod bmp;
mod still;
mod tga;

use image::ImageFormat;

use super::budget::Budget;
use super::fault::Warnings;
use crate::scene::{Cel, Image};

pub(super) use still::straightened;

/// Frame 0 is the still image. If that is not part of the file's animation, the animation's frames follow it.
pub(super) fn decode(
    bytes: &[u8],
    format: ImageFormat,
    budget: &mut Budget,
    warnings: &mut Warnings,
) -> Result<Image, String> {
    let still = Cel::whole(match format {
        ImageFormat::Bmp => bmp::decode(bytes, budget)?,
        ImageFormat::Tga => tga::decode(bytes, budget)?,
        _ => still::decode(bytes, format, budget)?,
    });
    let animated = animation::open(bytes, format, still.size).map_err(|error| error.to_string());
    let animated = animated.and_then(|frames| frames.map(|it| it.decode(&still, budget, warnings)).transpose());
    let animated = animated.unwrap_or_else(|cause| {
        warnings.insert(format!("only its still image is read, not its animation: {cause}"));
        None
    });
    Ok(animated.flatten().unwrap_or_else(|| Image::from_cels(vec![still])))
}
