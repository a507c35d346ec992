//! What many tests share.

use std::sync::{LazyLock, Mutex, PoisonError};

use pixloom::image::RgbaImage;
use pixloom::{Frame, Headless, Scene, Viewport};

pub fn draw_frame(frame: &Frame) -> RgbaImage {
    static HEADLESS: LazyLock<Mutex<Headless>> = LazyLock::new(|| Mutex::new(Headless::new().unwrap()));
    HEADLESS.lock().unwrap_or_else(PoisonError::into_inner).render(frame).unwrap()
}

pub fn draw(scene: &Scene, width: u32, height: u32) -> RgbaImage {
    draw_frame(&scene.plan(Viewport::new(width, height)))
}
