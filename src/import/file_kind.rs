//! What a file can be used as, for tools that take files from users.

use std::path::Path;

use super::kind::Kind;

/// What a [`Loader`](crate::Loader) can read a file as.
///
/// ```
/// use pixloom::FileKind;
///
/// assert_eq!(FileKind::of("level.json", br#"{ "orientation": "orthogonal" }"#), FileKind::Map);
/// assert_eq!(FileKind::of("hero.png", b"8BPS"), FileKind::Foreign("a Photoshop document"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// A raster image, an Aseprite file or an atlas.
    Image,
    /// A Tiled map or world, or an LDtk project.
    Map,
    /// A tileset, a template or a level, which only a map can name.
    MapPart,
    /// A bitmap or outline font.
    Font,
    /// A list of colours.
    Palette,
    /// A format that is recognised and not read, with what to call it.
    Foreign(&'static str),
    /// Anything else. Scene files and shaders are among these, since nothing marks them.
    Unknown,
}

impl FileKind {
    /// Goes by the file's content, and by its extension where that does not tell. It does not look for damage.
    pub fn of(path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        match Kind::of(path.as_ref(), bytes) {
            kind if kind.is_image() => Self::Image,
            kind if kind.is_map() => Self::Map,
            kind if kind.is_map_part() => Self::MapPart,
            Kind::BmFont | Kind::OutlineFont => Self::Font,
            Kind::Palette => Self::Palette,
            Kind::Other(name) => Self::Foreign(name),
            _ => Self::Unknown,
        }
    }
}
