//! Users' WGSL: what is refused, what a scene file says of it, and what is drawn.

mod drawn;
mod keys;
mod refusals;

use std::path::Path;

use pixloom::image::{ImageFormat, RgbaImage};
use pixloom::{LoadError, Loader, Scene};

/// The scene in `text`, as a file in scenes/, and its warnings. It may name `files` or any in the repository.
pub fn load(text: &str, files: &[(&str, &[u8])]) -> (Result<Scene, LoadError>, String) {
    let own = [("scene.toml", text.as_bytes())];
    let files: Vec<_> = own.iter().chain(files).map(|(name, bytes)| (name.to_string(), bytes.to_vec())).collect();
    let mut loader = Loader::new().reader(move |path: &Path| {
        let given = files.iter().find(|(name, _)| path.ends_with(name));
        given.map_or_else(|| std::fs::read(path), |(_, bytes)| Ok(bytes.clone()))
    });
    let scene = loader.scene("scenes/scene.toml");
    (scene, loader.warnings().iter().map(|warning| format!("{warning}\n")).collect())
}

/// As [`load`], for a scene with no mistake and no warning.
#[track_caller]
pub fn clean(text: &str, files: &[(&str, &[u8])]) -> Scene {
    let (scene, warnings) = load(text, files);
    assert_eq!(warnings, "", "{text}");
    scene.unwrap()
}

/// Checks that a scene has exactly one mistake, and that its message has all of `words`.
#[track_caller]
pub fn assert_mistake(text: &str, files: &[(&str, &[u8])], words: &[&str]) {
    let error = load(text, files).0.err().unwrap_or_else(|| panic!("no mistake was found in\n{text}"));
    let shown = error.to_string();
    assert!(error.diagnostics().len() == 1 && words.iter().all(|word| shown.contains(word)), "{words:?}\n{shown}");
}

pub fn png(image: &RgbaImage) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Keys of `[canvas]` and `[camera]` that each take another path through the renderer.
pub const MODES: [&str; 9] = [
    "[camera]",
    "[camera]\npitch = 30",
    "[camera]\nzoom = 2",
    "[camera]\nscroll = 'smooth'",
    "[camera]\nprojection = 'perspective'\npitch = 50",
    "[camera]\nfollow = ['a', 'b']",
    "native = true\n[camera]",
    "native = true\n[camera]\npitch = 40\nzoom = 0.7",
    "blending = 'linear'\nfilter = 'nearest'\n[camera]",
];

/// A scene of 96 x 64 in one of [`MODES`], with art.png, 16 x 16, used in many ways. Each use has `keys`.
pub fn world(mode: &str, keys: &str) -> String {
    format!(
        "[canvas]\nsize = [96, 64]\n{mode}\nposition = [60.3, 50.6]
        [image.art]\nfile = 'art.png'\nframe_size = [8, 8]
        [[layer]]\nname = 'ground'\nreflection = 0.5\n{keys}
        [[layer]]\nname = 'things'\nkind = 'upright'
        [[layer]]\nname = 'mist'\nparallax = 0.5\nopacity = 0.6\n{keys}
        [[layer]]\nname = 'hud'\nkind = 'screen'\n{keys}
        [[tilemap]]\nlayer = 'ground'\nimage = 'art'\nposition = [24, 32]\nlegend = {{ a = 0, b = 3 }}\nrows = '''abababab\nbabababa'''
        [[sprite]]\nlayer = 'ground'\nimage = 'art.png'\nposition = [70, 56]\nrotation = 20
        [[sprite]]\nname = 'a'\nlayer = 'things'\nimage = 'art'\nframe = 1\nposition = [44, 40]\nflip_x = true\n{keys}
        [[sprite]]\nname = 'b'\nlayer = 'things'\nimage = 'art.png'\nposition = [300, 90]\ntint = '#fc8'\n{keys}
        [[sprite]]\nlayer = 'mist'\nimage = 'art.png'\nposition = [20, 20]\nscale = 2
        [[sprite]]\nlayer = 'hud'\nimage = 'art'\nposition = [3, 3]\n"
    )
}
