//! libGDX's and Spine's `.atlas` text, in the form with `xy` and `size` and in the later one with `bounds`.
//!
//! A line with no colon is a name, and `key: value` lines follow it. The first name after a blank line is a page's, and
//! the others are its regions'.

use std::path::Path;

use glam::{I64Vec2, UVec2, i64vec2};

use super::description::{Description, PageEntry, Region};
use crate::import::fault::{Fault, excerpt};

pub(super) fn read(path: &Path, text: &str) -> Result<Description, Fault> {
    let mut entries: Vec<Entry> = Vec::new();
    let mut after_blank = true;
    for (line, content) in (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim)) {
        match content.split_once(':') {
            _ if content.is_empty() => {}
            // Fields before the first name are a header that nothing reads.
            Some((key, value)) => {
                entries.last_mut().into_iter().for_each(|entry| entry.fields.push((key.trim(), value.trim(), line)));
            }
            None => entries.push(Entry { path, name: content, line, after_blank, fields: Vec::new() }),
        }
        after_blank = content.is_empty() || entries.is_empty();
    }

    let mut atlas = Description::default();
    for entry in entries {
        // A stray blank line does not turn a region into a page, nor a lost one a page into a region.
        let has_place = entry.field("xy").or(entry.field("bounds")).is_some();
        if atlas.pages.is_empty() || !has_place && (entry.after_blank || entry.field("filter").is_some()) {
            let size = entry.numbers::<u32, 2>("size").ok().flatten().map(UVec2::from);
            atlas.pages.push(PageEntry {
                image: entry.name.to_owned(),
                size: size.filter(|size| size.min_element() > 0),
                is_premultiplied: entry.field("pma").is_some_and(|(value, _)| value.eq_ignore_ascii_case("true")),
            });
        } else {
            atlas.regions.push(entry.region(atlas.pages.len() - 1)?);
        }
    }
    Ok(atlas)
}

/// A name and its fields.
struct Entry<'a> {
    path: &'a Path,
    name: &'a str,
    line: usize,
    after_blank: bool,
    /// Each key, its value and its line.
    fields: Vec<(&'a str, &'a str, usize)>,
}

impl Entry<'_> {
    fn region(&self, page: usize) -> Result<Region, Fault> {
        // Each later key joins two earlier ones.
        let either = |joined, first, second| -> Result<_, Fault> {
            Ok(match self.numbers::<i32, 4>(joined)? {
                Some([a, b, c, d]) => (Some([a, b]), Some([c, d])),
                None => (self.numbers(first)?, self.numbers(second)?),
            })
        };
        let extent = |sides: [i32; 2]| UVec2::from(sides.map(|side| side.max(0).cast_unsigned()));
        let point = |point: [i32; 2]| I64Vec2::from(point.map(i64::from));
        // A region of a Spine atlas leaves out a place of 0, 0.
        let (origin, Some(size)) = either("bounds", "xy", "size")? else {
            let message = format!("region `{}` has no `bounds` or `size`", excerpt(self.name));
            return Err(Fault::new(self.path, message).at_line(self.line));
        };
        let (offset, full_size) = either("offsets", "offset", "orig")?;
        let (size, offset) = (extent(size), point(offset.unwrap_or_default()));
        let full_size = full_size.map(extent).filter(|size| *size != UVec2::ZERO).unwrap_or(size);
        Ok(Region {
            name: self.name.to_owned(),
            index: self.numbers::<i64, 1>("index")?.and_then(|[index]| index.try_into().ok()),
            page,
            origin: point(origin.unwrap_or_default()),
            size,
            turns: self.turns()?,
            // The file measures the offset from the bottom left corner.
            offset: i64vec2(offset.x, i64::from(full_size.y) - i64::from(size.y) - offset.y),
            full_size,
            // `split` is left, right, top and bottom.
            slices: self.numbers("split").ok().flatten().map(|[left, right, top, bottom]| [left, top, right, bottom]),
            ..Region::default()
        })
    }

    /// `rotate` is anticlockwise.
    fn turns(&self) -> Result<u8, Fault> {
        let Some((value, line)) = self.field("rotate") else { return Ok(0) };
        match value.to_ascii_lowercase().as_str() {
            "false" | "0" => Ok(0),
            "true" | "90" => Ok(3),
            "180" => Ok(2),
            "270" | "-90" => Ok(1),
            _ => Err(self.wrong("rotate", value, line, "true, false or a right angle")),
        }
    }

    fn field(&self, key: &str) -> Option<(&str, usize)> {
        self.fields.iter().rfind(|(name, ..)| *name == key).map(|&(_, value, line)| (value, line))
    }

    fn numbers<T: TryFrom<i64>, const N: usize>(&self, key: &str) -> Result<Option<[T; N]>, Fault> {
        let Some((value, line)) = self.field(key) else { return Ok(None) };
        let whole =
            |text: &str| T::try_from(text.trim().parse().ok().filter(|it: &f64| it.fract() == 0.0)? as i64).ok();
        let numbers = value.split(',').map(whole).collect::<Option<Vec<T>>>().and_then(|all| all.try_into().ok());
        let expected = if N == 1 { "a whole number".into() } else { format!("{N} whole numbers with commas between") };
        numbers.map(Some).ok_or_else(|| self.wrong(key, value, line, &expected))
    }

    fn wrong(&self, key: &str, value: &str, line: usize, expected: &str) -> Fault {
        Fault::new(self.path, format!("`{key}` is `{}`, and must be {expected}", excerpt(value))).at_line(line)
    }
}
