//! The stated limits. Past one, Pixloom refuses before it allocates.

/// Bytes in one file that a scene reads.
pub(crate) const FILE_BYTES: u64 = 256 << 20;
/// Pixels in one image, or in all the frames of one animation together.
pub(crate) const IMAGE_PIXELS: u64 = 1 << 27;
/// Pixels in all the images of one scene.
pub(crate) const SCENE_PIXELS: u64 = 1 << 29;
/// Frames that one scene file cuts from sheets and makes into tiles.
pub(crate) const SCENE_FRAMES: u64 = 1 << 22;
/// Sprites in one scene file.
pub(crate) const SCENE_SPRITES: u64 = 1 << 20;
/// Tables in one scene file, counting each dot in a key as one.
pub(crate) const SCENE_TABLES: u64 = 1 << 21;
/// Keys and list items in one scene file.
pub(crate) const SCENE_VALUES: u64 = 1 << 24;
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
/// Links in a chain of items that are each attached to the next.
pub(crate) const ATTACHMENTS: usize = 16;
/// Cells in all the layers of one map, with each layer's or chunk's sides rounded up to 16.
pub(crate) const MAP_CELLS: u64 = 1 << 26;
/// Tiles and animation frames in all the tilesets of one map.
pub(crate) const MAP_TILES: u64 = 1 << 20;
/// Levels of groups, classes or templates in a map.
pub(crate) const MAP_DEPTH: usize = 32;
/// XML nodes or JSON values in one of a map's files, apart from a JSON layer's cells.
pub(crate) const MAP_NODES: u32 = 1 << 23;
/// Bytes that a map's objects and layers copy from their templates, tiles and groups.
pub(crate) const MAP_COPIED_BYTES: u64 = 256 << 20;

/// Whether this much can be allocated now. Where memory is capped, an allocation that fails aborts.
pub(crate) fn has_room(bytes: u64) -> bool {
    let mut probe = Vec::<u8>::new();
    let found = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    // The optimiser may take an unused allocation to succeed.
    std::hint::black_box(probe);
    found
}
