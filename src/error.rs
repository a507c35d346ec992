//! One error type for each phase: building data, loading files and drawing.

use glam::{IVec2, UVec2, UVec3};

use crate::limits::{MODEL_CUBES, MODEL_SIDE};

/// A value that cannot become scene data.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum DataError {
    /// Text that is not a colour.
    #[error("`{0}` is not a colour: write #rgb, #rgba, #rrggbb or #rrggbbaa")]
    NotAColor(String),
    /// A sheet that holds not even one frame.
    #[error("no frame of {}x{} fits in an image of {}x{}", frame.x, frame.y, image.x, image.y)]
    #[non_exhaustive]
    NoFrameFits {
        /// The size asked for.
        frame: UVec2,
        /// The sheet's size.
        image: UVec2,
    },
    /// A sheet cut too finely.
    #[error("that makes {count} frames, and the limit is {limit}")]
    #[non_exhaustive]
    TooManyFrames {
        /// How many there would be.
        count: u64,
        /// How many there may be.
        limit: u64,
    },
    /// A rectangle that is empty, or that sticks out of its image.
    #[error("{}x{} at ({}, {}) is not inside an image of {}x{}", size.x, size.y, origin.x, origin.y, image.x, image.y)]
    #[non_exhaustive]
    OutsideImage {
        /// The rectangle's top left corner.
        origin: UVec2,
        /// The rectangle's size.
        size: UVec2,
        /// The image's size.
        image: UVec2,
    },
    /// A polygon that cannot be a footprint. The text says why.
    #[error("a footprint {0}")]
    BadFootprint(&'static str),
    /// A frame that the image lacks.
    #[error("the image has no frame {0}")]
    NoSuchFrame(u32),
    /// A [`SheetLayout`](crate::SheetLayout) whose block sticks out of its sheet.
    #[error("that layout is {width} frames wide, and the sheet has {room} from its first frame to its edge")]
    #[non_exhaustive]
    LayoutTooWide {
        /// The frames in a row of the block.
        width: u32,
        /// The frames that are left in the sheet's row.
        room: u32,
    },
    /// A [`SheetLayout`](crate::SheetLayout) that has no frames for corners.
    #[error("that layout is only for blobs")]
    OnlyForBlobs,
    /// A name that no terrain of a Tiled tileset has.
    #[error("the tileset has no terrain named `{0}`")]
    NoSuchTerrain(String),
    /// A name that several terrains have. These are their full names.
    #[error("several terrains have that name: write one of `{}`", .0.join("`, `"))]
    AmbiguousTerrain(Vec<String>),
    /// A name that no IntGrid layer of a map has.
    #[error("the map has no IntGrid layer named `{0}`")]
    NoSuchIntGrid(String),
    /// A cell that its LDtk level lacks.
    #[error("cell ({}, {}) is outside the level", .0.x, .0.y)]
    OutsideLevel(IVec2),
    /// A model that would be empty or too large.
    #[error(
        "a model of {}x{}x{} is not possible: a side is at least 1 and at most {}, and the limit is {} cells",
        .0.x, .0.y, .0.z, MODEL_SIDE, MODEL_CUBES
    )]
    ModelSize(UVec3),
    /// The sizes of two slices of one model, which differ.
    #[error("a model's slices must be of one size, and these are {}x{} and {}x{}", .0.x, .0.y, .1.x, .1.y)]
    UnequalSlices(UVec2, UVec2),
    /// A cell, and the size of the model that it is not in.
    #[error("{} is not inside a model of {}x{}x{}", .0, .1.x, .1.y, .1.z)]
    OutsideModel(UVec3, UVec3),
    /// A normal or emission map that is not laid out as its image is. The text says how they differ.
    #[error("{0}")]
    OtherLayout(String),
    /// Bytes that cannot be used as a TrueType or OpenType font. The text says why.
    #[error("{0}")]
    BadFont(String),
}

/// Why a frame was not drawn. The renderer stays usable after each.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// No GPU, and no software driver.
    #[error(
        "no graphics adapter was found ({0}). Install your GPU's Vulkan, Metal, DirectX 12 or OpenGL driver, \
         or a software one: on Debian and Ubuntu, `apt install mesa-vulkan-drivers`"
    )]
    NoAdapter(String),
    /// The device refused or failed.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// A [`Target`](crate::Target) that this device cannot draw to.
    #[error("cannot draw to that target: {0}")]
    UnsupportedTarget(String),
    /// The frame's images do not fit in the atlas's budget or the device's memory.
    #[error("the atlas cannot grow to hold an image of {}x{}", .0.x, .0.y)]
    AtlasFull(UVec2),
    /// The frame is past one of the stated limits.
    #[error("the picture is too large to draw: {0}")]
    TooLarge(String),
}
