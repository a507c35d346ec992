//! The viewer's interface is drawn as transparent scenes, over or under the user's.

use std::sync::LazyLock;

use pixloom::edit::Overlay;
use pixloom::glam::UVec2;
use pixloom::image::{Rgba, RgbaImage};
use pixloom::{Frame, Image};

/// Window pixels to one of the font's: two on an ordinary display, and fewer if help would not fit.
pub fn text_scale(window: UVec2, display_scale: f64) -> u32 {
    ((2.0 * display_scale).round() as u32).min((window / UVec2::new(280, 180)).min_element()).max(1)
}

/// The checkerboard that shows through a translucent scene.
pub fn checkerboard(window: UVec2) -> Frame {
    // Shared between frames, so that it is uploaded once.
    static CHECKS: LazyLock<Image> = LazyLock::new(|| {
        let shades = [Rgba([0x50, 0x50, 0x58, 255]), Rgba([0x60, 0x60, 0x68, 255])];
        Image::new(RgbaImage::from_fn(32, 32, |x, y| shades[(x + y) as usize % 2]))
    });
    let mut ui = Overlay::new(window, 12);
    ui.tile(CHECKS.clone());
    ui.plan()
}
