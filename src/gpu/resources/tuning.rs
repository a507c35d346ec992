//! The two ways in which a frame can be drawn. Both give the same picture.

/// The kind of device that pipelines and draws are shaped for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tuning {
    /// A graphics card: few pipelines, which branch on their data, and one draw call for each batch.
    Gpu,
    /// A software rasteriser: a pipeline for each set of features, short draws, and occlusion culling.
    Cpu,
}

impl Tuning {
    /// Goes by the device's type, unless the environment variable `PIXLOOM_TUNING` is `gpu` or `cpu`.
    pub(super) fn of(device: wgpu::DeviceType) -> Self {
        match (std::env::var("PIXLOOM_TUNING").as_deref(), device) {
            (Ok("gpu"), _) => Self::Gpu,
            (Ok("cpu"), _) | (_, wgpu::DeviceType::Cpu) => Self::Cpu,
            _ => Self::Gpu,
        }
    }

    /// `features` if they are to be compiled into a pipeline, or `None` if its shader is to branch on them.
    pub(crate) fn compiled<F>(self, features: F) -> Option<F> {
        (self == Self::Cpu).then_some(features)
    }

    /// The most quads in one draw call. Mesa's rasteriser fills pairs of triangles as rectangles, in half the
    /// time, but only in a draw of under 1024 indices into a BGRA texture.
    pub(crate) fn quads_per_draw(self) -> u32 {
        if self == Self::Cpu { 170 } else { 1 << 20 }
    }

    /// The fewest small quads that get a batch of their own between general quads. A shorter run is stored as
    /// general quads, which costs less than two more draws.
    pub(crate) fn shortest_small_batch(self) -> usize {
        if self == Self::Cpu { 64 } else { 512 }
    }
}
