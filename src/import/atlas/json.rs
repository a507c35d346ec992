//! The JSON of Aseprite and TexturePacker: `frames` as a hash or an array, or Phaser's `textures` with `frames` in each.

use std::fmt;
use std::path::Path;

use glam::{I64Vec2, IVec2, UVec2, dvec2, ivec2, uvec2};
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::{Map, Value};

use super::description::{Description, PageEntry, Region, RegionPivot, triangles};
use crate::import::aseprite::{self, Bounds, Direction, Slice, SliceKey};
use crate::import::fault::Fault;
use crate::import::files::Files;
use crate::import::json::{self, Whole, nullable, or_default};

pub(super) fn read(files: &mut Files, path: &Path, text: &str) -> Result<Description, Fault> {
    let mut atlas = Description::default();
    // PixiJS gives each page a file, and the first names the others.
    let others = add(&mut atlas, parse(files, path, text)?).map_err(|message| Fault::new(path, message))?;
    for name in others {
        let other = files.find(&Files::resolve(path, &name)).map_err(|fault| fault.through(path))?;
        let text = files.bytes(&other).and_then(|bytes| files.exported_text(&other, bytes));
        match text.and_then(|text| Ok((parse(files, &other, &text)?, text.len() as u64))) {
            Ok((sheet, length)) => {
                files.budget.keep(8 * length).map_err(|message| Fault::new(path, message))?;
                add(&mut atlas, sheet).map_err(|message| Fault::new(&other, message).through(path))?;
            }
            Err(fault) => files.warn(fault.through(path).so("its frames are left out")),
        }
    }
    Ok(atlas)
}

fn parse(files: &Files, path: &Path, text: &str) -> Result<Sheet, Fault> {
    let parse = |text: &str| json::parse::<Sheet>(files, path, text, "an Aseprite sheet or a TexturePacker atlas");
    // Old versions of Aseprite do not escape the backslashes of a Windows path.
    let sheet = parse(text).or_else(|fault| match text.contains('\\') {
        true => parse(&text.replace('\\', "/")).map_err(|_| fault),
        false => Err(fault),
    })?;
    if sheet.frames.is_none() && sheet.textures.is_empty() {
        return Err(Fault::new(path, "it is not an Aseprite sheet or a TexturePacker atlas: it has no `frames`"));
    }
    Ok(sheet)
}

/// Adds a file to the atlas, and gives the names of the files that continue it.
fn add(atlas: &mut Description, Sheet { frames, textures, animations, meta }: Sheet) -> Result<Vec<String>, String> {
    let own = frames.map(|frames| Texture { image: meta.image, size: meta.size, frames });
    for Texture { image, size, frames } in own.into_iter().chain(textures) {
        let page = atlas.pages.len();
        atlas.pages.push(PageEntry { image, size: size.map(Into::into), is_premultiplied: false });
        for frame in frames.0 {
            atlas.regions.push(frame.into_region(page)?);
        }
    }
    atlas.tags.extend(meta.frame_tags.into_iter().map(Into::into));
    atlas.slices.extend(meta.slices.into_iter().map(Into::into));
    let listed = animations.into_iter().filter_map(|(name, frames)| Some((name, Vec::deserialize(frames).ok()?)));
    atlas.animations.extend(listed);
    Ok(meta.related_multi_packs)
}

#[derive(Deserialize)]
#[serde(expecting = "an object with `frames`")]
struct Sheet {
    frames: Option<Frames>,
    #[serde(default, deserialize_with = "nullable")]
    textures: Vec<Texture>,
    #[serde(default, deserialize_with = "or_default")]
    animations: Map<String, Value>,
    #[serde(default, deserialize_with = "nullable")]
    meta: Meta,
}

#[derive(Deserialize)]
struct Texture {
    #[serde(default, deserialize_with = "nullable")]
    image: String,
    #[serde(default, deserialize_with = "or_default")]
    size: Option<Size>,
    frames: Frames,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a frame")]
struct Frame {
    #[serde(default)]
    filename: Value,
    frame: Rect,
    #[serde(default)]
    rotated: Value,
    #[serde(default)]
    trimmed: Value,
    sprite_source_size: Option<Rect>,
    source_size: Option<Size>,
    duration: Option<f64>,
    #[serde(default, deserialize_with = "or_default")]
    anchor: Option<Fraction>,
    #[serde(default, deserialize_with = "or_default")]
    pivot: Option<Fraction>,
    /// PixiJS's form of a nine-patch.
    #[serde(default, deserialize_with = "or_default")]
    borders: Option<Borders>,
    /// Phaser's form of a nine-patch, which gives the centre.
    #[serde(default, deserialize_with = "or_default")]
    scale9_borders: Option<Rect>,
    #[serde(default, rename = "verticesUV", deserialize_with = "or_default")]
    vertices_uv: Vec<[f64; 2]>,
    #[serde(default, deserialize_with = "or_default")]
    triangles: Vec<[f64; 3]>,
}

impl Frame {
    fn into_region(mut self, page: usize) -> Result<Region, String> {
        // Engines ignore the sizes left over on a frame that is not trimmed. Aseprite's frames, which have a duration,
        // need them for their padding.
        if self.trimmed == false && self.duration.is_none() {
            (self.sprite_source_size, self.source_size) = (None, None);
        }
        let Bounds { origin, size } = self.frame.into();
        let content = self.sprite_source_size.map_or(Bounds { origin: IVec2::ZERO, size }, Bounds::from);
        // Aseprite counts "inner padding" in `frame` and not in `spriteSourceSize`.
        let padding = size.saturating_sub(content.size).min_element() / 2;
        let size = size - 2 * padding;
        let full_size = self.source_size.map(UVec2::from).filter(|size| size.min_element() > 0).unwrap_or(size);

        // With "split grid", the offset is from the whole sprite's corner while `sourceSize` is one cell's.
        let (offset, cell) = (content.origin.as_i64vec2(), full_size.max(UVec2::ONE).as_i64vec2());
        let in_cell = offset.rem_euclid(cell);
        let is_cell = offset.cmpge(cell).any() && (in_cell + size.as_i64vec2()).cmple(cell).all();
        let offset = if is_cell { in_cell } else { offset };
        let borders = self.borders.map(|Borders { left, top, right, bottom }| [left.0, top.0, right.0, bottom.0]);
        Ok(Region {
            name: match self.filename {
                Value::String(name) => name,
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            },
            index: None,
            page,
            origin: origin.as_i64vec2() + I64Vec2::splat(padding.into()),
            size,
            turns: u8::from(self.rotated == true || self.rotated == 1 || self.rotated == "true"),
            offset: if self.trimmed == false { I64Vec2::ZERO } else { offset },
            full_size,
            milliseconds: self.duration,
            pivot: self.anchor.or(self.pivot).map(|Fraction { x, y }| RegionPivot::Fraction(dvec2(x, y))),
            slices: borders.or_else(|| Bounds::from(self.scale9_borders?).edges(full_size)),
            triangles: triangles(self.vertices_uv.as_flattened(), self.triangles.as_flattened())?,
        })
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Meta {
    #[serde(deserialize_with = "nullable")]
    image: String,
    #[serde(deserialize_with = "or_default")]
    size: Option<Size>,
    #[serde(rename = "frameTags", deserialize_with = "nullable")]
    frame_tags: Vec<Tag>,
    #[serde(deserialize_with = "nullable")]
    slices: Vec<SheetSlice>,
    #[serde(deserialize_with = "or_default")]
    related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
struct Tag {
    name: String,
    from: Whole<i64>,
    to: Whole<i64>,
    #[serde(default, deserialize_with = "nullable")]
    direction: Direction,
    #[serde(default, deserialize_with = "nullable")]
    repeat: Whole<u16>,
}

#[derive(Deserialize)]
struct SheetSlice {
    #[serde(default, deserialize_with = "or_default")]
    name: String,
    #[serde(default)]
    keys: Vec<Key>,
}

#[derive(Deserialize)]
struct Key {
    #[serde(default, deserialize_with = "or_default")]
    frame: Whole<u32>,
    #[serde(default, deserialize_with = "or_default")]
    bounds: Rect,
    center: Option<Rect>,
    pivot: Option<Point>,
}

#[derive(Clone, Copy, Default, Deserialize)]
struct Rect {
    x: Whole<i32>,
    y: Whole<i32>,
    w: Whole<u32>,
    h: Whole<u32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Size {
    w: Whole<u32>,
    h: Whole<u32>,
}

#[derive(Deserialize)]
struct Point {
    x: Whole<i32>,
    y: Whole<i32>,
}

#[derive(Deserialize)]
struct Fraction {
    x: f64,
    y: f64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Borders {
    left: Whole<u32>,
    top: Whole<u32>,
    right: Whole<u32>,
    bottom: Whole<u32>,
}

impl From<Rect> for Bounds {
    fn from(Rect { x, y, w, h }: Rect) -> Self {
        Self { origin: ivec2(x.0, y.0), size: uvec2(w.0, h.0) }
    }
}

impl From<Size> for UVec2 {
    fn from(Size { w, h }: Size) -> Self {
        uvec2(w.0, h.0)
    }
}

impl From<Tag> for aseprite::Tag {
    fn from(Tag { name, from, to, direction, repeat }: Tag) -> Self {
        // A frame number below 0 is as stale as one past the end.
        let [from, to] = [from, to].map(|frame| frame.0.try_into().unwrap_or(u32::MAX));
        Self { name, from, to, direction, repeat: repeat.0 }
    }
}

impl From<SheetSlice> for Slice {
    fn from(SheetSlice { name, keys }: SheetSlice) -> Self {
        let key = |Key { frame, bounds, center, pivot }| SliceKey {
            frame: frame.0,
            bounds: bounds.into(),
            center: center.map(Into::into),
            pivot: pivot.map(|Point { x, y }| ivec2(x.0, y.0)),
        };
        Self { name, keys: keys.into_iter().map(key).collect() }
    }
}

/// An array, or an object by name in file order. A map would lose frames, whose names need not differ.
struct Frames(Vec<Frame>);

impl<'de> Deserialize<'de> for Frames {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Frames {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array or an object of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(frame) = array.next_element()? {
            self.0.push(frame);
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((name, frame)) = object.next_entry()? {
            self.0.push(Frame { filename: Value::String(name), ..frame });
        }
        Ok(self)
    }
}
