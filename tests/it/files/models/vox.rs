//! MagicaVoxel files, written here from the format's description.

use pixloom::glam::{IVec3, UVec3, ivec3, uvec3};
use pixloom::{Color, Image};

use super::{color, slices};
use crate::art::{corrupted, loader, warnings};

type Chunk = Vec<u8>;

fn words(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

fn chunk(name: &str, parts: &[&[u8]]) -> Chunk {
    [name.as_bytes(), &words(&[parts.concat().len() as i32, 0]), &parts.concat()].concat()
}

/// Entries are written as `key=value,key=value`.
fn dict(entries: &str) -> Vec<u8> {
    let texts: Vec<_> = entries.split([',', '=']).filter(|text| !text.is_empty()).collect();
    let bytes = texts.iter().flat_map(|text| [words(&[text.len() as i32]), text.as_bytes().into()].concat());
    words(&[texts.len() as i32 / 2]).into_iter().chain(bytes).collect()
}

/// Each voxel is its place and a letter.
pub(super) fn part(size: [i32; 3], voxels: &[([u8; 3], char)]) -> Chunk {
    let bytes: Vec<_> = voxels.iter().flat_map(|&([x, y, z], letter)| [x, y, z, letter as u8 - b'a' + 1]).collect();
    [chunk("SIZE", &[&words(&size)]), chunk("XYZI", &[&words(&[voxels.len() as i32]), &bytes])].concat()
}

fn transform(id: i32, attributes: &str, child: i32, layer: i32, keys: &[&str]) -> Chunk {
    let count = keys.len() as i32;
    let keys: Vec<_> = keys.iter().flat_map(|key| dict(key)).collect();
    chunk("nTRN", &[&words(&[id]), &dict(attributes), &words(&[child, -1, layer, count]), &keys])
}

fn group(id: i32, children: &[i32]) -> Chunk {
    chunk("nGRP", &[&words(&[id, 0, children.len() as i32]), &words(children)])
}

fn shape(id: i32, attributes: &str, keys: &[(i32, &str)]) -> Chunk {
    let bytes: Vec<_> = keys.iter().flat_map(|(part, key)| [words(&[*part]), dict(key)].concat()).collect();
    chunk("nSHP", &[&words(&[id]), &dict(attributes), &words(&[keys.len() as i32]), &bytes])
}

fn bare_file(chunks: &[Chunk]) -> Vec<u8> {
    [b"VOX \xc8\0\0\0MAIN".into(), words(&[0, chunks.concat().len() as i32]), chunks.concat()].concat()
}

/// With a palette of the letters, whose swatches the editor shows in reverse.
pub(super) fn file(chunks: &[Chunk]) -> Vec<u8> {
    let palette: Vec<_> = (0..256).flat_map(|entry| <[u8; 4]>::from(color(b'a' + (entry % 26) as u8))).collect();
    bare_file(&[chunks.concat(), chunk("RGBA", &[&palette]), chunk("IMAP", &[&Vec::from_iter((0..=255).rev())])])
}

fn load(chunks: &[Chunk]) -> Image {
    let mut loader = loader(&[("a.vox", &file(chunks))]);
    let image = loader.image("a.vox").unwrap();
    assert_eq!(warnings(&loader), "");
    image
}

fn frames(image: &Image) -> Vec<String> {
    (0..image.frame_count()).map(|frame| slices(image.model(frame).unwrap())).collect()
}

#[test]
fn north_is_the_files_y() {
    let image = load(&[part([2, 3, 2], &[([0, 0, 0], 'a'), ([1, 2, 0], 'b'), ([0, 1, 1], 'z')])]);
    assert_eq!(frames(&image), [".b/../a. ../z./.."]);
}

#[test]
fn a_file_with_no_palette_has_the_editors() {
    let indices = [1, 2, 7, 37, 215, 216, 217, 218, 226, 245, 246, 255];
    let voxels: Vec<_> = (0..).zip(indices).flat_map(|(x, index)| [x, 0, 0, index]).collect();
    let file = bare_file(&[chunk("SIZE", &[&words(&[12, 1, 1])]), chunk("XYZI", &[&words(&[12]), &voxels])]);
    let image = loader(&[("a", &file)]).image("a").unwrap();
    let expected = "#fff #ffc #fcf #cff #003 #e00 #d00 #b00 #0e0 #001 #eee #111".split(' ');
    for (x, text) in (0..).zip(expected) {
        assert_eq!(image.model(0).unwrap().get(uvec3(x, 0, 0)).unwrap().color, text.parse().unwrap(), "{text}");
    }
}

#[test]
fn every_rotation_turns_a_part_about_its_middle() {
    let voxels = [([0, 0, 0], 'a'), ([2, 0, 0], 'b'), ([0, 3, 0], 'c'), ([1, 2, 4], 'd')];
    let rotations = (0..128).filter(|bits| bits & 3 != bits >> 2 & 3 && bits & 3 < 3 && bits >> 2 & 3 < 3);
    for bits in rotations {
        // An empty part of 20 cubed fixes the model's corner at -10. The parent turns by a quarter, to (-y, x, z).
        let image = load(&[
            part([3, 4, 5], &voxels),
            part([20; 3], &[]),
            transform(0, "", 1, -1, &[""]),
            group(1, &[2, 4]),
            transform(2, "", 3, 0, &["_r=4"]),
            shape(3, "", &[(1, "")]),
            transform(4, "", 5, 0, &["_r=17,_t=1 0 -2"]),
            group(5, &[6]),
            transform(6, "", 7, 0, &[&format!("_r={bits},_t=3 -1 2")]),
            shape(7, "", &[(0, "")]),
        ]);
        let columns = [bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)];
        for (at, letter) in voxels {
            // Twice the cube's centre, which is whole.
            let centre = 2 * (IVec3::from(at.map(i32::from)) - ivec3(1, 2, 2)) + 1;
            let turned = [0, 1, 2].map(|row| centre[columns[row]] * (1 - 2 * (bits as i32 >> (4 + row) & 1)));
            let inner = IVec3::from(turned) + 2 * ivec3(3, -1, 2);
            let cell = (ivec3(-inner.y, inner.x, inner.z) + 2 * ivec3(1, 0, -2)).div_euclid(IVec3::splat(2)) + 10;
            let cube = image.model(0).unwrap().get(cell.with_y(19 - cell.y).as_uvec3());
            assert_eq!(cube, Some(color(letter as u8).into()), "{letter} at rotation {bits}");
        }
    }
}

fn dots() -> Chunk {
    ['a', 'b', 'c'].map(|letter| part([1; 3], &[([0; 3], letter)])).concat()
}

fn row_of_nodes() -> Vec<Chunk> {
    let shown = |n, attributes, layer| {
        [transform(n, attributes, n + 10, layer, &[&format!("_t={n} 0 0")]), shape(n + 10, "", &[(n % 3, "")])].concat()
    };
    vec![
        dots(),
        transform(0, "", 1, -1, &[""]),
        group(1, &[2, 3, 4, 5, 6]),
        [shown(2, "_hidden=1", 0), shown(3, "_hidden=0", 0), shown(4, "", 7), shown(5, "", 0), shown(6, "", 7)]
            .concat(),
        chunk("LAYR", &[&words(&[7]), &dict("_name=notes,_hidden=1"), &words(&[-1])]),
        chunk("MATL", &[&words(&[1]), &dict("_type=_emit,_emit=0.2,_flux=1")]),
        chunk("MATL", &[&words(&[3]), &dict("_type=_metal,_weight=1,_emit=1")]),
    ]
}

#[test]
fn hidden_nodes_and_layers_are_left_out() {
    assert_eq!(frames(&load(&row_of_nodes())), ["a.c"]);
}

#[test]
fn an_emissive_material_shines_in_its_own_colour() {
    let emission = |image: &Image, x| image.model(0).unwrap().get(uvec3(x, 0, 0)).unwrap().emission;
    let image = load(&row_of_nodes());
    assert_eq!((emission(&image, 0), emission(&image, 2).a), (Color { a: 102, ..color(b'a') }, 0));
    let old = load(&[dots(), chunk("MATT", &[&words(&[1, 3]), &1.0_f32.to_le_bytes(), &words(&[0])])]);
    assert_eq!(emission(&old, 0), color(b'a'));
}

#[test]
fn an_animation_is_a_clip_of_ten_frames_a_second() {
    let packed = load(&[chunk("PACK", &[&words(&[4])]), dots(), part([1, 1, 2], &[([0; 3], 'd')])]);
    assert_eq!(frames(&packed), ["a .", "b .", "c .", "d ."]);
    assert_eq!([0.05, 0.15, 0.35, 0.45].map(|time| packed.clips["default"].frame_at(time)), [0, 1, 3, 0]);

    let keyed = |attributes| {
        let moving = transform(0, "", 1, -1, &["_f=4,_t=3 0 0", "_f=1"]);
        frames(&load(&[dots(), moving, shape(1, attributes, &[(0, "_f=0"), (2, "_f=2")])]))
    };
    assert_eq!(keyed(""), ["a...", "a...", ".c..", "..c.", "...c"]);
    assert_eq!(keyed("_loop=1"), ["a...", "a...", ".c..", "..a.", "...a"]);
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let doubling: Vec<_> = (0..40).map(|id| group(id, &[id + 1, id + 1])).chain([group(40, &[])]).collect();
    let deep: Vec<_> = (0..999).map(|id| group(id, &[id + 1])).collect();
    let one = |key| vec![dots(), transform(0, "", 1, -1, &[key]), shape(1, "", &[(0, "")])];
    let far = [transform(1, "", 2, 0, &["_t=2147483647 0 0"]), group(0, &[1, 2]), shape(2, "", &[(0, "")]), dots()];
    let cases = [
        (vec![dots(), transform(0, "", 1, -1, &[""]), group(1, &[0])], "a ring"),
        (doubling, "unfolds to more than"),
        (deep, "nest deeper"),
        (vec![dots(), group(0, &[9])], "lacks node 9"),
        (one("_r=0"), "no rotation"),
        (one("_t=1 2"), "3 whole numbers"),
        (one("_f=2000000000"), "2000000001 frames"),
        (far.into(), "2147483648x1x1"),
        (vec![part([i32::MAX; 3], &[])], "at most 4096"),
        (vec![part([512; 3], &[]).repeat(20)], "the limit is 4096 MiB"),
        (vec![chunk("SIZE", &[&words(&[1; 3])]), chunk("XYZI", &[&words(&[i32::MAX])])], "cut short"),
        (vec![], "no visible model"),
    ];
    for (chunks, cause) in cases {
        let error = loader(&[("a.vox", &file(&chunks))]).image("a.vox").unwrap_err().to_string();
        assert!(error.contains("a.vox") && error.contains(cause), "no `{cause}` in: {error}");
    }
}

#[test]
fn a_stray_voxel_is_left_out_with_a_warning() {
    let mut loader = loader(&[("a.vox", &file(&[part([1; 3], &[([0; 3], 'a'), ([0, 9, 0], 'b')])]))]);
    assert_eq!(loader.image("a.vox").unwrap().model(0).unwrap().size(), UVec3::ONE);
    assert!(warnings(&loader).contains("outside its size"));
}

#[test]
fn a_file_that_is_cut_short_or_damaged_never_panics() {
    let whole = bare_file(&row_of_nodes());
    let load = |file: &[u8]| loader(&[("a.vox", file)]).budget(1 << 20).image("a.vox");
    assert!((0..whole.len()).all(|length| load(&whole[..length]).is_err()));
    let loaded = corrupted(&whole, 2000).filter(|file| load(file).is_ok()).count();
    assert!((1..2000).contains(&loaded));
}
