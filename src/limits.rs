//! The stated limits. Past one, Pixloom refuses before it allocates.

/// Bytes in one file that a scene reads.
pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// Pixels in one image, or in all the frames of one animation together.
pub(crate) const IMAGE_PIXELS: u64 = 1 << 27;
/// Frames in one image.
pub(crate) const IMAGE_FRAMES: u64 = 1 << 20;
/// Pixels that are merged to flatten one Aseprite file, over all its layers and frames.
pub(crate) const LAYERED_PIXELS: u64 = 1 << 30;
/// Groups around one layer.
pub(crate) const GROUP_DEPTH: usize = 64;
/// Pixels along one side of the design area.
pub(crate) const CANVAS_SIDE: u32 = 8192;
/// Pixels along one side of a picture drawn with no window.
pub(crate) const OUTPUT_SIDE: u32 = 16384;
/// Pixels along one side of a sprite's `size`. Past it, `f32` cannot name a pixel's centre.
pub(crate) const SPRITE_SIDE: u32 = 1 << 22;
/// Quads in one frame, over all its views.
pub(crate) const FRAME_QUADS: usize = 1 << 22;
/// Sprites that one camera follows.
pub(crate) const TARGETS: usize = 4;
