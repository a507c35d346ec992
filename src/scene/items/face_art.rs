use super::image::Image;
use crate::scene::color::Color;
use crate::scene::store::id::Id;

/// What repeats over a face.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum FaceArt {
    /// One colour.
    Color(Color),
    /// A frame of an image.
    Frame(Id<Image>, u32),
    /// One of an image's clips, which plays from time zero.
    Clip(Id<Image>, String),
}
