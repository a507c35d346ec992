//! What users stored with a release opens in every later one.

use pixloom::{Color, Emitter, Layer, Light, Loader, Primitive, Sprite, Text};

use crate::support::draw;

#[test]
fn a_scene_with_every_key_of_format_1_opens_whole() {
    // A palette has either `file` or `colors`.
    for (palette, colors) in [("palette.dither=4", 4), ("palette={ colors = ['#000', '#fff'] }", 2)] {
        let mut loader = Loader::new().set(palette);
        let scene = loader.scene("tests/released/every-key.toml").unwrap_or_else(|error| panic!("{error}"));
        // Its font is a bitmap, to which two of the keys do not apply.
        assert!(
            loader.warnings().iter().all(|warning| warning.to_string().contains("font")),
            "{:?}",
            loader.warnings()
        );
        assert_eq!(scene.warnings(), []);
        let counts =
            [scene.count::<Layer>(), scene.count::<Sprite>(), scene.count::<Text>(), scene.count::<Primitive>()];
        assert_eq!((counts, scene.count::<Emitter>(), scene.count::<Light>()), ([3, 6, 3, 2], 2, 2));
        assert_eq!(scene.canvas.border, Color::rgb(0x11, 0x11, 0x11));
        let shown: std::collections::HashSet<_> = draw(&scene, 160, 90).pixels().copied().collect();
        assert!(shown.len() >= colors, "{shown:?}");
    }
}
