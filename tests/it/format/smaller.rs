//! An anchored `crop`, a shape's `attach` and `blend`, and a text's `rotation`, as they are drawn.

use pixloom::image::{RgbaImage, imageops};

use super::load;
use crate::support::{assert_alike, assert_pixels, draw};

/// The corners of the pixels that are not black.
fn lit_box(picture: &RgbaImage) -> Option<[u32; 4]> {
    let lit = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel[0] > 0).map(|(x, y, _)| [x, y, x + 1, y + 1]);
    lit.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

#[test]
fn a_crop_moves_with_the_anchor_that_its_items_share() {
    let head = "canvas.size = [41, 30]\nlayer = [{ name = 'box', kind = 'screen', crop = [10, 20, 12, 6] }]\n\
                [[sprite]]\nsize = [1, 1]\nopacity = 0\n\
                [[sprite]]\nname = 'box'\nlayer = 'box'\nsize = [400, 400]\npivot = 'center'\n";
    let shape = "[[shape]]\nkind = 'rect'\nsize = [1, 1]\n";
    for (more, (width, height), [x, y]) in [
        ("anchor = 'bottom'".to_owned(), (41, 30), [10, 20]),
        ("anchor = 'bottom'".to_owned(), (41, 50), [10, 40]),
        ("anchor = 'center'".to_owned(), (71, 30), [25, 20]),
        (format!("anchor = 'right'\n{shape}parent = 'box'"), (71, 30), [40, 20]),
        (format!("anchor = 'right'\n{shape}layer = 'box'\nattach = 'box'"), (71, 30), [40, 20]),
        (format!("anchor = 'right'\n{shape}layer = 'box'\nanchor = 'top'"), (71, 30), [10, 20]),
    ] {
        let mut scene = load(&(head.to_owned() + &more));
        for _ in ["awake", "at rest"] {
            assert_eq!(lit_box(&draw(&scene, width, height)), Some([x, y, x + 12, y + 6]), "{more}");
            (0..100).for_each(|_| scene.advance(0.01));
        }
    }
}

#[test]
fn a_shape_is_attached_and_blended_as_a_sprite_is() {
    let head = "canvas = { size = [40, 30], background = '#804020' }\ncamera = { position = [3, 4], zoom = 2 }\n\
                layer = [{ name = 'hud', kind = 'screen' }]\n[[sprite]]\nname = 'ana'\nposition = [7, 2]\n";
    for (blend, expected) in [("add", [192, 128, 96, 255]), ("multiply", [32, 16, 8, 255])] {
        let bar = "[[shape]]\nkind = 'rect'\nsize = [6, 3]\nfill = '#404040'\nposition = [-3, -8]\nlayer = 'hud'\n";
        let picture = draw(&load(&format!("{head}{bar}attach = 'ana'\nblend = '{blend}'")), 40, 30);
        assert_pixels(&picture, 1, blend, |x, y| {
            Some(if (25..31).contains(&x) && (3..6).contains(&y) { expected } else { [128, 64, 32, 255] })
        });
    }
}

#[test]
fn a_text_turns_about_its_pivot() {
    let turned = |degrees| {
        let text =
            "canvas.size = [80, 80]\n[[text]]\ntext = 'Go!'\noutline = '#f00'\nposition = [40, 40]\nscale = [2, 1]";
        draw(&load(&format!("{text}\nrotation = {degrees}")), 80, 80)
    };
    assert!(lit_box(&turned(0)).is_some());
    assert_alike(&turned(90), &imageops::rotate90(&turned(0)), 0, "a quarter");
    assert_alike(&turned(-540), &imageops::rotate180(&turned(0)), 0, "a half");
}
