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

/// Cuts a file short, changes or drops bytes, or puts an extreme number in place of a digit.
pub fn damage(bytes: &mut Vec<u8>, rng: &mut fastrand::Rng) {
    const NUMBERS: [&str; 10] =
        ["0", "-1", "0.5", "1e-300", "1e999", "4194304", "268435454", "2147483647", "-2147483648", "4294967295"];
    let at = rng.usize(..bytes.len());
    match rng.u8(0..8) {
        0 => bytes.truncate(at + 1),
        1 => bytes[at] = rng.u8(..),
        2 => bytes[at] = rng.alphanumeric() as u8,
        3 => _ = bytes.drain(at + 1..bytes.len().min(at + rng.usize(1..30))),
        // Most damage is a syntax error. An extreme number gets farther.
        _ => {
            if let Some(digit) = (at..bytes.len()).find(|&at| bytes[at].is_ascii_digit()) {
                bytes.splice(digit..=digit, NUMBERS[rng.usize(..NUMBERS.len())].bytes());
            }
        }
    }
}
