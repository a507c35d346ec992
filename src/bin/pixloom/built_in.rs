//! The files that are compiled into the binary.

use std::io;
use std::path::Path;

/// Files of the repository, named from `root` and listed by folder.
macro_rules! embed {
    ($root:literal; $($folder:literal: [$($name:literal),* $(,)?]),* $(,)?) => {
        &[$($((
            concat!($folder, $name),
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $root, $folder, $name)),
        ),)*)*]
    };
}

/// The scene file comes first.
pub const STARTER: &[(&str, &[u8])] = embed! {
    "assets/starter/";
    "": ["scene.toml", "hero.png", "house.png", "tiles.png", "tree.png"],
};

pub const DEMO_SCENE: &str = "scenes/demo.toml";

const DEMO: &[(&str, &[u8])] = embed! {
    "";
    "scenes/": ["demo.toml"],
    "assets/": [
        "ana.json", "ana.png", "bo.json", "bo.png", "cy.json", "cy.png", "di.json", "di.png", "butterfly.png",
        "duck.png", "logo.png", "sails.png", "smoke.png", "props.tsx", "terrain.png", "terrain.tsx", "village.tmx",
    ],
    "assets/props/": [
        "apple.png", "barrel.png", "bench.png", "birch.png", "bluebells.png", "boat.png", "boulder.png", "bush.png",
        "cherry.png", "cottage.png", "crate.png", "daisies.png", "fence.png", "fir.png", "hut.png", "lamp.png",
        "lupins.png", "maple.png", "mill.png", "mushrooms.png", "oak.png", "piling.png", "pine.png", "poppies.png",
        "post.png", "reeds.png", "rock.png", "rosebush.png", "shop.png", "shrub.png", "sign.png", "stall.png",
        "stump.png", "sunflower.png", "tuft.png", "well.png",
        "cottage-emission.png", "hut-emission.png", "lamp-emission.png", "mill-emission.png", "shop-emission.png",
    ],
};

pub fn read_demo(path: &Path) -> io::Result<Vec<u8>> {
    let file = DEMO.iter().find(|(name, _)| Path::new(name) == path);
    file.map(|(_, bytes)| bytes.to_vec()).ok_or_else(|| io::Error::other("it is not part of the built-in demo"))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn assert_lists_what_the_scene_uses(list: &[(&str, &[u8])], root: &str) {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(root);
        let mut loader = pixloom::Loader::new();
        loader.scene(root.join(list[0].0)).unwrap();
        let used: BTreeSet<_> = loader.files().iter().map(|file| file.strip_prefix(&root).unwrap()).collect();
        let listed: BTreeSet<_> = list.iter().map(|(name, _)| Path::new(name)).collect();
        let (missing, unused) = (&used - &listed, &listed - &used);
        assert!(missing.is_empty() && unused.is_empty(), "add {missing:?} to the list, and remove {unused:?}");
    }

    #[test]
    fn the_demo_lists_what_its_scene_uses() {
        assert_lists_what_the_scene_uses(DEMO, "");
    }

    #[test]
    fn the_starter_lists_what_its_scene_uses() {
        assert_lists_what_the_scene_uses(STARTER, "assets/starter");
    }
}
