//! The JSON that Aseprite exports beside a sheet image, as a hash or an array.

use std::fmt;
use std::path::{Path, PathBuf};

use glam::{I64Vec2, IVec2, UVec2, ivec2, uvec2};
use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use super::Warnings;
use super::animation::{self, Animation, Bounds, Direction, Slice, SliceKey};
use super::blend::{CLEAR, Pixel};
use super::pack::Packed;
use crate::import::{Fault, Files, png};
use crate::limits::IMAGE_FRAMES;
use crate::scene::Cel;

pub(super) fn load(files: &mut Files, path: &Path, warnings: &mut Warnings) -> Result<Animation, Fault> {
    let Sheet { frames, meta } = serde_json::from_str(&files.text(path)?).map_err(|error| {
        Fault::new(path, format!("it is not an Aseprite sheet: {error}")).at_line(error.line().max(1))
    })?;
    if !(1..=IMAGE_FRAMES).contains(&(frames.len() as u64)) {
        return Err(Fault::new(path, format!("it has {} frames, and may have 1 to {IMAGE_FRAMES}", frames.len())));
    }
    let image_path = find_image(files, path, &meta.image, warnings);
    let image = Cel::whole(png::load(files, &image_path).map_err(|fault| fault.through(path))?);
    if let Some(Size { w, h }) = meta.size.filter(|&size| UVec2::from(size) != image.size) {
        warnings.insert(format!(
            "it describes an image of {w}x{h}, but {} is {}x{}",
            image_path.display(),
            image.size.x,
            image.size.y
        ));
    }
    Ok(Animation {
        frames: cut(files, path, &frames, &image, warnings)?,
        milliseconds: frames.iter().map(|frame| frame.duration.unwrap_or(100.0)).collect(),
        tags: meta.frame_tags.into_iter().map(Into::into).collect(),
        slices: meta.slices.into_iter().map(Into::into).collect(),
    })
}

/// Aseprite writes the image's path as it was given: absolute, or relative to the folder in which it ran.
fn find_image(files: &mut Files, sheet: &Path, written: &str, warnings: &mut Warnings) -> PathBuf {
    let namesake = sheet.with_extension("png");
    let name = written.rsplit(['/', '\\']).next().unwrap_or_default();
    if name.is_empty() {
        return namesake;
    }
    let (beside, as_written) = (Files::resolve(sheet, name), Files::resolve(sheet, written));
    if beside == as_written {
        return beside;
    }
    let is_absolute = written.starts_with(['/', '\\']) || written.get(1..2) == Some(":");
    let places = if is_absolute { vec![&beside, &as_written, &namesake] } else { vec![&as_written, &beside] };
    let found = places.iter().copied().find(|place| files.bytes(place).is_ok()).unwrap_or(places[0]);
    if *found != beside && *found != as_written {
        warnings.insert(format!("its image `{written}` is missing, so {} is used", found.display()));
    }
    found.clone()
}

/// Every frame at its full size. One that the image holds in full shares the image's pixels.
fn cut(
    files: &mut Files,
    path: &Path,
    frames: &[Frame],
    image: &Cel,
    warnings: &mut Warnings,
) -> Result<Vec<Cel>, Fault> {
    let fault = |message| Fault::new(path, message);
    let piece =
        |(number, frame)| Piece::new(frame, image).map_err(|message| fault(format!("frame {number} {message}")));
    let pieces: Vec<Piece> = frames.iter().enumerate().map(piece).collect::<Result<_, _>>()?;
    if let Some(number) = pieces.iter().position(Piece::sticks_out) {
        warnings.insert(format!("frames that stick out of their `sourceSize` are cropped, from frame {number} on"));
    }
    let partial = || pieces.iter().filter(|piece| !piece.is_whole());
    let sizes: Vec<UVec2> = partial().map(|piece| piece.full_size).collect();
    let mut packed = Packed::new(&sizes).map_err(fault)?;
    files.count_pixels(path, sizes.iter().map(|size| size.as_u64vec2().element_product()).sum())?;
    for (index, piece) in partial().enumerate() {
        packed.fill(index, |at| piece.pixel(at));
    }
    let mut restored = packed.into_cels().into_iter();
    Ok(pieces
        .into_iter()
        .filter_map(|piece| if piece.is_whole() { Some(piece.stored) } else { restored.next() })
        .collect())
}

/// The part of a frame that the image holds.
struct Piece {
    stored: Cel,
    /// Whether it is stored a quarter turn clockwise.
    rotated: bool,
    /// Its corner within the frame, and its size there.
    offset: I64Vec2,
    size: UVec2,
    full_size: UVec2,
}

impl Piece {
    fn new(frame: &Frame, image: &Cel) -> Result<Self, String> {
        let Bounds { origin, mut size } = frame.frame.into();
        let content = frame.sprite_source_size.map_or(Bounds { origin: IVec2::ZERO, size }, Bounds::from);
        // "Inner padding" is counted in `frame` and not in `spriteSourceSize`.
        let padding = size.saturating_sub(content.size).min_element() / 2;
        size -= 2 * padding;
        let stored_size = if frame.rotated { uvec2(size.y, size.x) } else { size };
        let stored = UVec2::try_from(origin).ok().and_then(|origin| image.part(origin + padding, stored_size));
        let stored =
            stored.ok_or_else(|| format!("lies outside the image, which is {}x{}", image.size.x, image.size.y))?;
        let full_size = frame.source_size.map_or(size, UVec2::from);
        if full_size.min_element() == 0 {
            return Err("has no size".into());
        }
        Ok(Self { stored, rotated: frame.rotated, offset: content.origin.as_i64vec2(), size, full_size })
    }

    fn is_whole(&self) -> bool {
        !self.rotated && self.offset == I64Vec2::ZERO && self.size == self.full_size
    }

    fn sticks_out(&self) -> bool {
        self.offset.min_element() < 0 || (self.offset + self.size.as_i64vec2()).cmpgt(self.full_size.as_i64vec2()).any()
    }

    fn pixel(&self, at: UVec2) -> Pixel {
        match UVec2::try_from(at.as_i64vec2() - self.offset).ok().filter(|at| at.cmplt(self.size).all()) {
            Some(at) if self.rotated => self.stored.pixel(uvec2(self.size.y - 1 - at.y, at.x)).0,
            Some(at) => self.stored.pixel(at).0,
            None => CLEAR,
        }
    }
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
struct Sheet {
    #[serde(deserialize_with = "in_file_order")]
    frames: Vec<Frame>,
    #[serde(default)]
    meta: Meta,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Frame {
    frame: Rect,
    #[serde(default)]
    rotated: bool,
    sprite_source_size: Option<Rect>,
    source_size: Option<Size>,
    duration: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Meta {
    image: String,
    size: Option<Size>,
    frame_tags: Vec<Tag>,
    slices: Vec<SheetSlice>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    #[serde(deserialize_with = "whole")]
    from: u32,
    #[serde(deserialize_with = "whole")]
    to: u32,
    #[serde(default)]
    direction: Direction,
    #[serde(default, deserialize_with = "quoted_count")]
    repeat: u16,
}

#[derive(Deserialize)]
struct SheetSlice {
    name: String,
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Point>,
}

#[derive(Clone, Copy, Deserialize)]
struct Rect {
    #[serde(deserialize_with = "whole")]
    x: i32,
    #[serde(deserialize_with = "whole")]
    y: i32,
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    #[serde(deserialize_with = "whole")]
    w: u32,
    #[serde(deserialize_with = "whole")]
    h: u32,
}

#[derive(Deserialize)]
struct Point {
    #[serde(deserialize_with = "whole")]
    x: i32,
    #[serde(deserialize_with = "whole")]
    y: i32,
}

impl From<Rect> for Bounds {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { origin: ivec2(x, y), size: uvec2(w, h) }
    }
}

impl From<Size> for UVec2 {
    fn from(Size { w, h }: Size) -> Self {
        uvec2(w, h)
    }
}

impl From<Tag> for animation::Tag {
    fn from(Tag { name, from, to, direction, repeat }: Tag) -> Self {
        Self { name, from, to, direction, repeat }
    }
}

impl From<SheetSlice> for Slice {
    fn from(SheetSlice { name, keys }: SheetSlice) -> Self {
        let key = |Key { bounds, center, pivot }| SliceKey {
            bounds: bounds.into(),
            center: center.map(Into::into),
            pivot: pivot.map(|Point { x, y }| ivec2(x, y)),
        };
        Self { name, keys: keys.into_iter().map(key).collect() }
    }
}

/// An array, or the values of an object. A map would lose frames, whose names need not differ.
fn in_file_order<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Frame>, D::Error> {
    struct Frames;

    impl<'de> Visitor<'de> for Frames {
        type Value = Vec<Frame>;

        fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
            f.write_str("an array or an object of frames")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut array: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| array.next_element().transpose()).collect()
        }

        fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| object.next_entry().transpose())
                .map(|entry| entry.map(|(IgnoredAny, frame)| frame))
                .collect()
        }
    }

    deserializer.deserialize_any(Frames)
}

/// A script that makes a sheet may well write 16 as `16.0`.
fn whole<'de, D: Deserializer<'de>, T: TryFrom<i64>>(deserializer: D) -> Result<T, D::Error> {
    let number = f64::deserialize(deserializer)?;
    let whole = T::try_from(number as i64).ok().filter(|_| number.fract() == 0.0);
    whole.ok_or_else(|| D::Error::custom(format!("`{number}` is not a whole number, or is out of range")))
}

/// Aseprite writes a repeat count as a string.
fn quoted_count<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    let value = serde_json::Value::deserialize(deserializer)?;
    let count = value.as_str().map_or_else(|| value.to_string().parse(), str::parse);
    count.map_err(|_| D::Error::custom(format!("`repeat` is {value}, and must be a count up to 65535")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::SCENE_PIXELS;

    #[test]
    fn restored_frames_count_towards_a_scenes_pixels() {
        let trimmed = r#"[{ "frame": { "x": 0, "y": 0, "w": 1, "h": 1 }, "sourceSize": { "w": 10, "h": 10 } }]"#;
        let (frames, path): (Vec<Frame>, _) = (serde_json::from_str(trimmed).unwrap(), Path::new("hero.json"));
        let mut files = Files::on_disk();
        files.count_pixels(path, SCENE_PIXELS - 199).unwrap();
        let fits = [(); 2].map(|()| cut(&mut files, path, &frames, Cel::white(), &mut Warnings::new()).is_ok());
        assert_eq!(fits, [true, false]);
    }
}
