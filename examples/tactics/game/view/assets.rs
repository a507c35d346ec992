//! The game's files, which are compiled in so that it also runs in a browser.

use std::io::ErrorKind;
use std::path::Path;

use pixloom::{Color, Id, Item, Loader, Scene};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const INK: Color = Color::rgb(0x2a, 0x1f, 0x3d);
pub const CREAM: Color = Color::rgb(0xff, 0xfa, 0xf0);
pub const GOLD: Color = Color::rgb(0xfc, 0xc8, 0x4b);
pub const ORANGE: Color = Color::rgb(0xee, 0x84, 0x49);
pub const PINK: Color = Color::rgb(0xf4, 0xa3, 0xb5);

/// Pairs each path under `assets/` with its bytes.
macro_rules! embed {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($((concat!($folder, $name), include_bytes!(concat!("../../../../assets/", $folder, $name))),)*)*]
    };
}

static FILES: &[(&str, &[u8])] = embed! {
    "": "ana.json" "ana.png" "cy.json" "cy.png" "di.json" "di.png";
    "props/": "bluebells.png" "daisies.png" "lupins.png" "mushrooms.png" "poppies.png" "reeds.png" "sunflower.png"
        "tuft.png";
    "tactics/": "barrel.vox" "boat.vox" "button.png" "cherry.png" "crystal.vox" "fir.png" "fire.png" "glint.png"
        "house-emission.png" "house.png" "icons.png" "island.toml" "ivy.png" "king-emission.png" "king.png"
        "lamp-emission.png" "lamp.png" "lantern-emission.png" "lantern.png" "marks.png" "oak.png" "pips.png"
        "rock.vox" "sea.png" "shore.png" "slash.png" "slime-emission.png" "slime.png" "tiles-emission.png"
        "tiles.png" "trestle.vox";
};

pub fn load_scene() -> Result<Scene> {
    let mut loader = Loader::new().reader(|path| {
        let file = FILES.iter().find(|(name, _)| Path::new(name) == path);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.to_vec())
    });
    Ok(loader.scene("tactics/island.toml")?)
}

pub fn find<T: Item>(scene: &Scene, name: &str) -> Result<Id<T>> {
    Ok(scene.find(name).ok_or_else(|| format!("island.toml has no `{name}`"))?)
}
