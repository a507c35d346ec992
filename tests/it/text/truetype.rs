//! Writes small TrueType fonts: 8 pixels to the em, 7 of them above the baseline.

/// Font units to a pixel. It is no power of two, so scaling by it is not exact.
const UNIT: i32 = 125;

#[derive(Default)]
pub struct Writer {
    /// Rows of `#` and `.` with `/` between them, standing on the baseline, and the advance. Numbered from 1.
    pub glyphs: Vec<(String, i32)>,
    pub characters: Vec<(char, i32)>,
    /// Left glyph, right glyph and pixels, in order.
    pub kerning: Vec<[i32; 3]>,
    /// A feature of the Arabic script, and the glyph that it replaces with another.
    pub forms: Vec<(&'static str, [i32; 2])>,
    /// Two glyphs of the Latin script, and the ligature that replaces them.
    pub ligature: Option<[i32; 3]>,
    /// Font units by which every outline is moved right and up.
    pub shift: [i32; 2],
    /// Further tables, by their tags.
    pub tables: Vec<(&'static str, Vec<u8>)>,
}

pub fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_be_bytes()).collect()
}

pub fn longs(values: &[usize]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u32).to_be_bytes()).collect()
}

/// A count, then a tag and an offset for each item, then the items.
fn list(items: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut offset = 2 + items.iter().map(|(tag, _)| tag.len() + 2).sum::<usize>();
    let mut bytes = shorts(&[items.len() as i32]);
    for (tag, item) in items {
        bytes.extend(tag.bytes().chain(shorts(&[offset as i32])));
        offset += item.len();
    }
    bytes.extend(items.iter().flat_map(|(_, item)| item));
    bytes
}

/// One square contour for each pixel.
fn outline(rows: &str, shift: [i32; 2]) -> Vec<u8> {
    let pixels =
        (0..).zip(rows.rsplit('/')).flat_map(|(y, row)| row.match_indices('#').map(move |(x, _)| [x as i32, y]));
    let points: Vec<_> = pixels.flat_map(|[x, y]| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]]).collect();
    if points.is_empty() {
        return Vec::new();
    }
    let ends: Vec<_> = (3..points.len() as i32).step_by(4).collect();
    let deltas = |axis: usize| {
        let units = points.iter().map(|point| point[axis] * UNIT + shift[axis]);
        let deltas = units.scan(0, |last, at| Some(at - std::mem::replace(last, at)));
        shorts(&deltas.collect::<Vec<_>>())
    };
    let header = shorts(&[ends.len() as i32, 0, 0, 8 * UNIT, 7 * UNIT]);
    [header, shorts(&ends), shorts(&[0]), vec![1; points.len()], deltas(0), deltas(1)].concat()
}

impl Writer {
    /// A font in which each character has one of these glyphs, followed by a blank column.
    pub fn of(glyphs: &[(char, &str)]) -> Self {
        let advance = |rows: &str| rows.split('/').next().unwrap().len() as i32 + 1;
        Self {
            glyphs: glyphs.iter().map(|(_, rows)| (rows.to_string(), advance(rows))).collect(),
            characters: glyphs.iter().map(|(character, _)| *character).zip(1..).collect(),
            ..Self::default()
        }
    }

    fn substitutions(&self) -> Vec<u8> {
        let single =
            |&(tag, [from, to]): &(&'static str, [i32; 2])| (tag, shorts(&[1, 0, 1, 8, 1, 6, to - from, 1, 1, from]));
        let ligature = |[a, b, both]: [i32; 3]| ("liga", shorts(&[4, 0, 1, 8, 1, 8, 1, 14, 1, 1, a, 1, 4, both, 2, b]));
        let lookups: Vec<_> = self.forms.iter().map(single).chain(self.ligature.map(ligature)).collect();
        let count = lookups.len() as i32;
        let script = [shorts(&[4, 0, 0, -1, count]), shorts(&(0..count).collect::<Vec<_>>())].concat();
        let scripts = list(&[("arab", script.clone()), ("latn", script)]);
        let features = (0..).zip(&lookups).map(|(index, (tag, _))| (*tag, shorts(&[0, 1, index])));
        let features = list(&features.collect::<Vec<_>>());
        let lookups = lookups.iter().map(|(_, lookup)| ("", lookup.clone()));
        let header = [1, 0, 10, 10 + scripts.len() as i32, 10 + (scripts.len() + features.len()) as i32];
        [shorts(&header), scripts, features, list(&lookups.collect::<Vec<_>>())].concat()
    }

    pub fn bytes(&self) -> Vec<u8> {
        let count = self.glyphs.len() as i32 + 1;
        let (mut glyf, mut loca, mut hmtx) = (Vec::new(), vec![0, 0], vec![UNIT, 0]);
        for (rows, advance) in &self.glyphs {
            glyf.extend(outline(rows, self.shift));
            loca.push(glyf.len());
            hmtx.extend([advance * UNIT, 0]);
        }
        let mut groups: Vec<_> =
            self.characters.iter().map(|&(c, glyph)| [c as usize, c as usize, glyph as usize]).collect();
        groups.sort_unstable();
        let cmap = [
            shorts(&[0, 1, 3, 10, 0, 12, 12, 0]),
            longs(&[16 + 12 * groups.len(), 0, groups.len()]),
            longs(&groups.concat()),
        ];
        let pairs: Vec<_> =
            self.kerning.iter().flat_map(|&[left, right, pixels]| [left, right, pixels * UNIT]).collect();
        let kern = [0, 1, 0, 14 + 2 * pairs.len() as i32, 1, self.kerning.len() as i32, 0, 0, 0];
        let head = [&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 8 * UNIT][..], &[0; 15], &[1, 0]].concat();
        let mut tables = vec![
            ("GSUB", self.substitutions()),
            ("cmap", cmap.concat()),
            ("glyf", glyf),
            ("head", shorts(&head)),
            ("hhea", shorts(&[&[1, 0, 7 * UNIT, -UNIT][..], &[0; 13], &[count]].concat())),
            ("hmtx", shorts(&hmtx)),
            ("kern", [shorts(&kern), shorts(&pairs)].concat()),
            ("loca", longs(&loca)),
            ("maxp", shorts(&[&[1, 0, count, 256, 64][..], &[0; 11]].concat())),
        ];
        tables.extend(self.tables.clone());
        tables.sort_by_key(|(tag, _)| *tag);

        let (mut directory, mut body) = (shorts(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
        for (tag, table) in &tables {
            directory.extend(tag.bytes().chain(longs(&[0, 12 + 16 * tables.len() + body.len(), table.len()])));
            body.extend(table);
            body.resize(body.len().next_multiple_of(4), 0);
        }
        [directory, body].concat()
    }
}
