//! The chunks of a `.vox` file, after the two descriptions in MagicaVoxel's `voxel-model` repository.

use std::borrow::Cow;
use std::str::FromStr;

use glam::{I64Vec3, IVec3, UVec3};

use super::document::{Document, Keyframe, Node, NodeKind, Part, Transform};
use crate::import::budget::Budget;
use crate::import::fault::excerpt;
use crate::import::reader::{CutShort, Reader};
use crate::scene::{Color, Cube};

/// The most that a byte of a scene graph's chunk takes once it is parsed.
const BYTES_PER_NODE_BYTE: u64 = 32;

pub(super) fn document<'a>(bytes: &'a [u8], budget: &mut Budget) -> Result<Document<'a>, String> {
    let mut file = Reader(bytes.strip_prefix(b"VOX ").ok_or("it is not a MagicaVoxel file")?);
    let (_version, name, own_length, length) = (file.u32()?, file.array()?, file.u32()?, file.u32()?);
    if &name != b"MAIN" {
        return Err("its first chunk is not `MAIN`".into());
    }
    file.take(own_length as usize)?;
    let mut chunks = Reader(file.take(length as usize)?);

    let (mut parts, mut size) = (Vec::new(), None);
    let (mut colors, mut shine) = (default_palette(), [0.0; 256]);
    let mut document = Document {
        parts: Vec::new(),
        palette: [Cube::EMPTY; 256],
        nodes: <_>::default(),
        hidden_layers: <_>::default(),
    };
    while !chunks.0.is_empty() {
        let (name, own_length, length) = (chunks.array()?, chunks.u32()?, chunks.u32()?);
        let mut chunk = Reader(chunks.take(own_length as usize)?);
        chunks.take(length as usize)?;
        match &name {
            b"SIZE" => size = Some(UVec3::new(chunk.u32()?, chunk.u32()?, chunk.u32()?)),
            b"XYZI" => {
                let (size, count) = (size.ok_or("it has voxels before their `SIZE`")?, chunk.u32()? as usize);
                parts.push(Part { size, voxels: chunk.take(count.saturating_mul(4))?.as_chunks().0 });
            }
            // Entry i is colour index i + 1. MagicaVoxel shows every entry opaque, whatever its alpha.
            b"RGBA" => {
                for color in &mut colors[1..] {
                    *color = Color { a: 255, ..chunk.array::<4>()?.into() };
                }
            }
            b"MATL" | b"MATT" => {
                let index = chunk.u32()? as usize;
                let strength =
                    if &name == b"MATL" { emission(&Dict::read(&mut chunk)?)? } else { old_emission(chunk)? };
                shine.get_mut(index).into_iter().for_each(|shine| *shine = strength);
            }
            b"LAYR" => {
                let layer = chunk.u32()?;
                document.hidden_layers.extend(Dict::read(&mut chunk)?.flag("_hidden").then_some(layer));
            }
            b"nTRN" | b"nGRP" | b"nSHP" => {
                budget.keep(BYTES_PER_NODE_BYTE * u64::from(own_length))?;
                let id = chunk.u32()?;
                document.nodes.insert(id, node(name, chunk).map_err(|message| format!("node {id}: {message}"))?);
            }
            // `IMAP` only orders the editor's swatches, `PACK` counts the parts, and the rest are for its renderer.
            _ => {}
        }
    }
    for ((cube, color), shine) in document.palette.iter_mut().zip(colors).zip(shine).skip(1) {
        *cube = Cube { color, emission: Color { a: (shine * 255.0_f32).round() as u8, ..color } };
    }
    Ok(Document { parts, ..document })
}

/// The colours of a file that has none: a cube of six levels less black, and then ramps of red, green, blue and grey.
fn default_palette() -> Vec<Color> {
    let cube = (1..216_u8).rev().map(|n| Color::rgb(n / 36 * 51, n / 6 % 6 * 51, n % 6 * 51));
    let ramp = |[r, g, b]: [u8; 3]| {
        (1..15_u8).rev().filter(|n| n % 3 > 0).map(move |n| Color::rgb(r * n * 17, g * n * 17, b * n * 17))
    };
    let ramps = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]].into_iter().flat_map(ramp);
    [Color::TRANSPARENT].into_iter().chain(cube).chain(ramps).collect()
}

/// How strongly a material shines, where 1 is its full colour. Each step of its power doubles that.
fn emission(material: &Dict) -> Result<f32, String> {
    if material.text("_type") != Some("_emit") {
        return Ok(0.0);
    }
    let amount = material.number("_emit")?.or(material.number("_weight")?).unwrap_or(1.0);
    Ok(amount * material.number("_flux")?.unwrap_or(0.0_f32).exp2())
}

fn old_emission(mut material: Reader) -> Result<f32, CutShort> {
    const EMISSIVE: u32 = 3;
    Ok(if material.u32()? == EMISSIVE { f32::from_bits(material.u32()?) } else { 0.0 })
}

fn node(name: [u8; 4], mut chunk: Reader) -> Result<Node, String> {
    let attributes = Dict::read(&mut chunk)?;
    let kind = match &name {
        b"nTRN" => {
            let (child, _reserved, layer) = (chunk.u32()?, chunk.u32()?, chunk.u32()?);
            let keys = keyframes(chunk, |chunk| {
                let key = Dict::read(chunk)?;
                Ok((transform(&key)?, key))
            })?;
            NodeKind::Transform { child, layer, keys }
        }
        b"nGRP" => NodeKind::Group { children: (0..chunk.u32()?).map(|_| chunk.u32()).collect::<Result<_, _>>()? },
        _ => NodeKind::Shape { keys: keyframes(chunk, |chunk| Ok((chunk.u32()? as usize, Dict::read(chunk)?)))? },
    };
    Ok(Node { is_hidden: attributes.flag("_hidden"), loops: attributes.flag("_loop"), kind })
}

fn keyframes<'a, T>(
    mut chunk: Reader<'a>,
    read: impl Fn(&mut Reader<'a>) -> Result<(T, Dict<'a>), String>,
) -> Result<Vec<Keyframe<T>>, String> {
    let mut keys = Vec::new();
    for _ in 0..chunk.u32()? {
        let (value, attributes) = read(&mut chunk)?;
        keys.push(Keyframe { frame: attributes.number("_f")?.unwrap_or(0), value });
    }
    keys.sort_by_key(|key| key.frame);
    Ok(keys)
}

fn transform(key: &Dict) -> Result<Transform, String> {
    // Two bits each give the column of the entry in the first two rows, and three more give the rows' signs. So the
    // identity is 4.
    let bits = key.number("_r")?.unwrap_or(4_usize);
    let (first, second) = (bits & 3, bits >> 2 & 3);
    if first == second || first.max(second) > 2 || bits > 127 {
        return Err(format!("`_r` is `{bits}`, which is no rotation"));
    }
    let mut axes = [I64Vec3::ZERO; 3];
    for (row, column) in [first, second, 3 - first - second].into_iter().enumerate() {
        axes[column][row] = if bits >> (4 + row) & 1 == 0 { 1 } else { -1 };
    }
    let text = key.text("_t").unwrap_or("0 0 0");
    let numbers: Option<Vec<i32>> = text.split_whitespace().map(|number| number.parse().ok()).collect();
    let translation = numbers.and_then(|numbers| <[i32; 3]>::try_from(numbers).ok());
    let translation = translation.ok_or_else(|| format!("`_t` is `{}`, and must be 3 whole numbers", excerpt(text)))?;
    Ok(Transform { axes, translation: IVec3::from(translation).into() })
}

/// Keys and values, all as text.
struct Dict<'a>(Vec<[Cow<'a, str>; 2]>);

impl<'a> Dict<'a> {
    fn read(chunk: &mut Reader<'a>) -> Result<Self, CutShort> {
        let count = chunk.u32()?;
        let mut text = || {
            let length = chunk.u32()?;
            Ok(String::from_utf8_lossy(chunk.take(length as usize)?))
        };
        (0..count).map(|_| Ok([text()?, text()?])).collect::<Result<_, _>>().map(Self)
    }

    fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|[name, _]| name == key).map(|[_, value]| value.trim())
    }

    fn flag(&self, key: &str) -> bool {
        self.text(key) == Some("1")
    }

    fn number<T: FromStr>(&self, key: &str) -> Result<Option<T>, String> {
        let parse = |text: &str| text.parse().map_err(|_| format!("`{key}` cannot be `{}`", excerpt(text)));
        self.text(key).map(parse).transpose()
    }
}
