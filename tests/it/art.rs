//! Files in memory, for the tests of importers.

use std::collections::HashMap;
use std::io::{Cursor, ErrorKind};
use std::path::PathBuf;

use pixloom::Loader;
use pixloom::image::{ImageFormat, RgbaImage};

/// A loader that sees these files and no others.
pub fn loader(files: &[(&str, &[u8])]) -> Loader {
    let files: HashMap<PathBuf, Vec<u8>> = files.iter().map(|(name, bytes)| (name.into(), bytes.to_vec())).collect();
    Loader::new().reader(move |path| files.get(path).cloned().ok_or(ErrorKind::NotFound.into()))
}

pub fn png<const WIDTH: usize>(rows: &[[[u8; 4]; WIDTH]]) -> Vec<u8> {
    let image = RgbaImage::from_raw(WIDTH as u32, rows.len() as u32, rows.as_flattened().concat()).unwrap();
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

/// The messages of the last load's warnings, a line each.
pub fn warnings(loader: &Loader) -> String {
    loader.warnings().iter().map(|warning| warning.message()).collect::<Vec<_>>().join("\n")
}

/// Copies of a file with one to three bytes changed, the same on every run.
pub fn corrupted(file: &[u8], count: usize) -> impl Iterator<Item = Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(file.len() as u64);
    (0..count).map(move |_| {
        let mut copy = file.to_vec();
        for _ in 0..random.usize(1..=3) {
            let choices = [0, 1, 0x7f, 0x80, 0xff, b'-', b'9', b'"', random.u8(..)];
            copy[random.usize(..file.len())] = choices[random.usize(..choices.len())];
        }
        copy
    })
}
