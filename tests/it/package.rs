//! What `cargo package` would publish.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The limit of crates.io. It counts compressed bytes, so files within it as they are fit with room to spare.
const MOST_BYTES: u64 = 10 << 20;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let shown = paths.filter(|path| !path.file_name().unwrap().as_encoded_bytes().starts_with(b"."));
    shown.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The files that a source file includes by a literal path.
fn included_by(source: &Path) -> Vec<PathBuf> {
    let text = fs::read_to_string(source).unwrap();
    let calls = ["include_str!(\"", "include_bytes!(\""].into_iter().flat_map(|call| text.split(call).skip(1));
    calls.map(|rest| source.with_file_name(rest.split('"').next().unwrap())).collect()
}

#[test]
fn the_package_is_small_and_holds_all_that_the_build_includes() {
    let output =
        Command::new(env!("CARGO")).args("package --list --allow-dirty --offline".split(' ')).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let listed = String::from_utf8(output.stdout).unwrap();
    // Cargo writes two of the files itself.
    let packed = BTreeSet::from_iter(listed.lines().filter_map(|path| fs::canonicalize(path).ok()));
    let bytes: u64 = packed.iter().map(|path| path.metadata().unwrap().len()).sum();
    assert!(bytes < MOST_BYTES, "its files have {bytes} bytes");

    // Macros put paths in these folders together from parts, so all of their files count.
    let mut needed = ["src", "shaders", "assets", "scenes"].map(Path::new).map(files_under).concat();
    let sources = packed.iter().filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    needed.extend(sources.flat_map(|source| included_by(source)));
    assert!(needed.iter().any(|path| path.ends_with("README.md")), "includes are not being found");
    needed.retain(|path| !path.canonicalize().is_ok_and(|path| packed.contains(&path)));
    assert!(needed.is_empty(), "the package lacks {needed:#?}");
}
