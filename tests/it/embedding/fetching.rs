//! Loading from a source that cannot give a file at once.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use pixloom::image::{Rgba, RgbaImage};
use pixloom::{LoadError, Loader, Scene};

/// The outcome, and the number of tries that it took.
fn fetch(path: impl AsRef<Path>) -> (Result<Scene, LoadError>, usize) {
    let fetched = Arc::new(Mutex::new(HashSet::<PathBuf>::new()));
    let known = fetched.clone();
    let mut loader = Loader::new().reader(move |path| {
        if known.lock().unwrap().contains(path) { std::fs::read(path) } else { Err(ErrorKind::WouldBlock.into()) }
    });
    for tries in 1..100 {
        let result = loader.scene(&path);
        if loader.pending().is_empty() {
            return (result, tries);
        }
        assert_eq!(result.unwrap_err().diagnostics().len(), 1);
        assert!(loader.warnings().is_empty());
        fetched.lock().unwrap().extend(loader.pending().iter().cloned());
    }
    panic!("the load never ended");
}

#[test]
fn a_fetched_scene_looks_like_one_from_disk() {
    for path in ["scenes/dungeon.toml", "scenes/town.toml"] {
        let (fetched, tries) = fetch(path);
        assert!(tries < 12, "{path} took {tries} tries");
        assert!(fetched.unwrap().to_image(320, 180).unwrap() == Scene::load(path).unwrap().to_image(320, 180).unwrap());
    }
}

#[test]
fn one_try_asks_for_all_the_pictures_of_a_tileset_and_a_missing_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut tiles = String::new();
    for id in 0..40 {
        RgbaImage::from_pixel(8, 8, Rgba([id, 0, 0, 255])).save(folder.path().join(format!("{id}.png"))).unwrap();
        tiles += &format!("<tile id='{id}'><image source='{id}.png' width='8' height='8'/></tile>");
    }
    let map = folder.path().join("map.tmx");
    let text = format!(
        "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>\
         <tileset firstgid='1' name='all' tilewidth='8' tileheight='8' tilecount='40' columns='0'>{tiles}</tileset>\
         <layer name='ground' width='1' height='1'><data encoding='csv'>8</data></layer></map>"
    );
    std::fs::write(&map, text).unwrap();
    let (scene, tries) = fetch(&map);
    assert_eq!((scene.unwrap().to_image(8, 8).unwrap()[(4, 4)], tries), (Rgba([7, 0, 0, 255]), 3));

    std::fs::remove_file(folder.path().join("7.png")).unwrap();
    assert!(fetch(&map).0.unwrap_err().to_string().contains("7.png"));
}
