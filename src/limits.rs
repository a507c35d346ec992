//! The stated limits. Past one, Pixloom refuses before it allocates.

/// The default budget of one load, in bytes: see `import::budget`.
pub(crate) const LOAD_BUDGET: u64 = 4 << 30;
/// Bytes in one file that a scene reads.
pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// Pixels in one image, or in all the frames of an Aseprite file together.
pub(crate) const IMAGE_PIXELS: u64 = 1 << 27;
/// Tables in one scene file, counting each dot in a key as one.
pub(crate) const SCENE_TABLES: u64 = 1 << 21;
/// Keys and list items in one scene file.
pub(crate) const SCENE_VALUES: u64 = 1 << 24;
/// Frames in one image, or tiles in one sheet.
pub(crate) const IMAGE_FRAMES: u64 = 1 << 20;
/// Pixels of one sprite's art that is given an outline.
pub(crate) const OUTLINED_PIXELS: u64 = 1 << 22;
/// Cells along one side of a model.
pub(crate) const MODEL_SIDE: u32 = 4096;
/// Cells in one model.
pub(crate) const MODEL_CUBES: u64 = 1 << 27;
/// Uncovered sides of cubes in one model that is loaded.
pub(crate) const MODEL_SURFACE: u64 = 1 << 23;
/// Frames in a MagicaVoxel file.
pub(crate) const MODEL_FRAMES: u64 = 4096;
/// Nodes of a MagicaVoxel file's scene graph, counted for each place and frame in which they are shown.
pub(crate) const MODEL_NODES: u64 = 1 << 20;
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
/// Links in a chain of items that are each attached to the next.
pub(crate) const ATTACHMENTS: usize = 16;
/// Levels of groups, classes or templates in a map.
pub(crate) const MAP_DEPTH: usize = 32;
/// XML nodes or JSON values in one of a map's files, apart from a JSON layer's cells.
pub(crate) const MAP_NODES: u32 = 1 << 23;
