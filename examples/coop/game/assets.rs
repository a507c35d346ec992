//! The game's files, which are compiled in so that it also runs in a browser, and the images made of them.

use std::io::ErrorKind;
use std::path::Path;

use pixloom::glam::{ivec2, uvec2};
use pixloom::{Clip, Color, Id, Image, Loader, Pivot, Repeat, Scene};

pub type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub const INK: Color = Color::rgb(0x2a, 0x1f, 0x3d);
pub const CREAM: Color = Color::rgb(0xff, 0xfa, 0xf0);
pub const GOLD: Color = Color::rgb(0xfc, 0xc8, 0x4b);
pub const RED: Color = Color::rgb(0xcf, 0x4b, 0x4b);
pub const PINK: Color = Color::rgb(0xf4, 0xa3, 0xb5);
pub const PURPLE: Color = Color::rgb(0x7d, 0x58, 0xab);

/// Pairs each path under `assets/` with its bytes.
macro_rules! embed {
    ($($folder:literal: $($name:literal)*;)*) => {
        &[$($((concat!($folder, $name), include_bytes!(concat!("../../../assets/", $folder, $name))),)*)*]
    };
}

static FILES: &[(&str, &[u8])] = embed! {
    "": "ana.json" "ana.png" "bo.json" "bo.png" "coin.json" "coin.png" "cy.json" "cy.png" "dungeon.tmx" "hearts.png"
        "lantern.png" "meadow.tmx" "panel.png" "props.tsx" "terrain.png" "terrain.tsx" "torch-emission.png"
        "torch.png";
    "coop/": "cellar.toml" "meadow.toml" "slime-emission.png" "slime.png" "weapons.png";
    "dungeon/": "brazier-emission.png" "brazier-normals.png" "brazier.png" "broken-pillar-normals.png"
        "broken-pillar.png" "cage-normals.png" "cage.png" "chest-normals.png" "chest.png" "pillar-normals.png"
        "pillar.png" "props.tsx" "statue-normals.png" "statue.png" "tiles-emission.png" "tiles-normals.png"
        "tiles.png" "tiles.tsx";
    "props/": "apple.png" "barrel.png" "bench.png" "birch.png" "bluebells.png" "boat.png" "boulder.png" "bush.png"
        "cherry.png" "cottage.png" "crate.png" "daisies.png" "fence.png" "fir.png" "hut.png" "lamp.png" "lupins.png"
        "maple.png" "mill.png" "mushrooms.png" "oak.png" "piling.png" "pine.png" "poppies.png" "post.png" "reeds.png"
        "rock.png" "rosebush.png" "shop.png" "shrub.png" "sign.png" "stall.png" "stump.png" "sunflower.png" "tuft.png"
        "well.png";
};

pub fn loader() -> Loader {
    Loader::new().reader(|path| {
        let file = FILES.iter().find(|(name, _)| Path::new(name) == path);
        Ok(file.ok_or(ErrorKind::NotFound)?.1.to_vec())
    })
}

/// The images that every level needs.
pub struct Art {
    pub players: [Id<Image>; 2],
    /// One frame for each player.
    pub weapons: Id<Image>,
    pub lantern: Id<Image>,
    pub slime: Id<Image>,
    pub coin: Id<Image>,
    /// Full, half and empty.
    pub hearts: Id<Image>,
    pub panel: Id<Image>,
}

impl Art {
    pub fn add_to(scene: &mut Scene) -> Result<Self> {
        let mut loader = loader();
        let mut players = [loader.image("ana.json")?, loader.image("bo.json")?];
        for player in &mut players {
            for (name, frame) in [("face-up", 9), ("face-left", 13), ("face-right", 17)] {
                player.clips.insert(name.into(), Clip::new([frame], 1.0, Repeat::Loop));
            }
        }

        let mut weapons = loader.image("coop/weapons.png")?.cut(uvec2(9, 16), 0, 0)?;
        weapons.pivot = Some(Pivot::Pixels(ivec2(4, 13)));

        let mut slime = loader.image("coop/slime.png")?;
        slime.set_emission(&loader.image("coop/slime-emission.png")?)?;
        let mut slime = slime.cut(uvec2(20, 18), 0, 0)?;
        slime.clips.insert("hop".into(), Clip::timed([(0, 0.4), (1, 0.1), (2, 0.2), (3, 0.1)], Repeat::Loop));
        slime.clips.insert("flinch".into(), Clip::timed([(4, 0.3)], Repeat::Once));
        slime.clips.insert("melt".into(), Clip::new(4..7, 8.0, Repeat::Once));

        let mut panel = loader.image("panel.png")?;
        panel.slices = Some([8; 4]);

        Ok(Self {
            players: players.map(|image| scene.add(image)),
            weapons: scene.add(weapons),
            lantern: scene.add(loader.image("lantern.png")?),
            slime: scene.add(slime),
            coin: scene.add(loader.image("coin.json")?),
            hearts: scene.add(loader.image("hearts.png")?.cut(uvec2(11, 10), 0, 0)?),
            panel: scene.add(panel),
        })
    }
}
