//! The one budget of a load, which is charged before anything is allocated or unpacked.
//!
//! Its limit bounds two totals. One is the bytes that the load keeps. The other is steps of work, each a nanosecond or
//! two, because a small file can ask for much unpacking and blending while it keeps little.

use bytemuck::Zeroable;
use glam::UVec2;
use image::RgbaImage;

use crate::limits::IMAGE_PIXELS;

const RAISE: &str = "raise it with `--memory` or `Loader::budget`";

pub(crate) struct Budget {
    limit: u64,
    bytes: u64,
    steps: u64,
}

impl Budget {
    pub(super) fn new(limit: u64) -> Self {
        Self { limit, bytes: 0, steps: 0 }
    }

    pub(super) fn limit(&self) -> u64 {
        self.limit
    }

    /// Charges work that is about to be done.
    pub(crate) fn work(&mut self, steps: u64) -> Result<(), String> {
        let total = self.steps.saturating_add(steps);
        if total > self.limit {
            let (needed, limit) = (total.div_ceil(1 << 20), self.limit >> 20);
            return Err(format!(
                "unpacking it takes the work of a load of {needed} MiB, and the limit is {limit} MiB: {RAISE}"
            ));
        }
        self.steps = total;
        Ok(())
    }

    /// Charges data that the load keeps.
    pub(crate) fn keep(&mut self, bytes: u64) -> Result<(), String> {
        self.lend(bytes)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Takes back the charge for what has been freed.
    pub(super) fn refund(&mut self, bytes: u64) {
        self.bytes -= bytes;
    }

    /// A zeroed buffer that is soon freed. Nothing is charged.
    pub(super) fn scratch<T: Zeroable>(&self, length: u64) -> Result<Vec<T>, String> {
        let bytes = length.saturating_mul(size_of::<T>() as u64);
        self.lend(bytes)?;
        let buffer = usize::try_from(length).ok().and_then(|length| bytemuck::try_zeroed_vec(length).ok());
        buffer.ok_or_else(|| out_of_memory(bytes))
    }

    /// Transparent pixels that the load keeps.
    pub(super) fn pixels(&mut self, size: UVec2) -> Result<RgbaImage, String> {
        let bytes = area(size).saturating_mul(4);
        let pixels = RgbaImage::from_raw(size.x, size.y, self.scratch(bytes)?).ok_or_else(|| out_of_memory(bytes))?;
        self.bytes += bytes;
        Ok(pixels)
    }

    /// Checks that the budget has room for data that is soon freed. Nothing is charged.
    pub(super) fn lend(&self, bytes: u64) -> Result<(), String> {
        let total = self.bytes.saturating_add(bytes);
        if total > self.limit {
            let (needed, limit) = (total.div_ceil(1 << 20), self.limit >> 20);
            return Err(format!("with it the load takes {needed} MiB, and the limit is {limit} MiB: {RAISE}"));
        }
        Ok(())
    }
}

pub(super) fn area(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

/// Refuses a picture that is too large to be one bitmap, whatever the budget.
pub(super) fn check_size(size: UVec2) -> Result<(), String> {
    if area(size) > IMAGE_PIXELS {
        return Err(format!("it is {}x{}, and the limit is {IMAGE_PIXELS} pixels", size.x, size.y));
    }
    Ok(())
}

pub(super) fn out_of_memory(bytes: u64) -> String {
    format!("there is not enough memory for the {} MiB that it needs", bytes.div_ceil(1 << 20))
}
