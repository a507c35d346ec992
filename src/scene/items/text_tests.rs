//! What is cached and shared. Pictures are tested in `tests/it/text`.

use std::sync::Arc;

use glam::{DVec3, uvec2};
use image::RgbaImage;
use rustc_hash::FxHashSet;

use crate::scene::store::kind::Kind;
use crate::scene::{Color, Font, Image, Pivot, Scene, Text};
use crate::text::TextQuad;

fn quads(text: &Text, time: f64, opacity: f32) -> Arc<[TextQuad]> {
    text.quads(&Scene::new().text_layout(text).unwrap(), time, opacity)
}

fn bitmaps(quads: &[TextQuad]) -> FxHashSet<usize> {
    quads.iter().map(|quad| Arc::as_ptr(&quad.cel.bitmap).addr()).collect()
}

fn outlined(words: &str) -> Text {
    Text { outline: Some(Color::BLACK), markup: true, ..Text::new(words) }
}

#[test]
fn a_layout_lasts_until_what_it_depends_on_changes() {
    let font = |width| Font::monospaced(&Image::new(RgbaImage::new(width, 4)), "a").unwrap();
    let mut scene = Scene::new();
    let id = scene.add(font(3));
    let mut text = Text { font: Some(id), ..Text::new("aa") };
    let first = scene.text_layout(&text).unwrap();

    (text.text, text.position, text.color) = ("aa".into(), DVec3::ONE, Color::BLACK);
    assert!(Arc::ptr_eq(&first, &scene.text_layout(&text).unwrap()));
    assert_eq!(text, Text { font: Some(id), position: DVec3::ONE, color: Color::BLACK, ..Text::new("aa") });

    text.text.push('a');
    assert_eq!(scene.text_layout(&text).unwrap().size.as_uvec2(), uvec2(9, 4));
    scene[id] = font(5);
    assert_eq!(scene.text_layout(&text).unwrap().size.as_uvec2(), uvec2(15, 4));
}

#[test]
fn texts_share_their_glyphs_and_outlines() {
    assert_eq!(bitmaps(&quads(&outlined("stop"), 0.0, 1.0)), bitmaps(&quads(&outlined("post pots"), 0.0, 1.0)));
}

#[test]
fn a_fade_and_a_repeated_wave_make_no_new_bitmaps() {
    let still = outlined("Fading");
    assert!(Arc::ptr_eq(&quads(&still, 0.0, 0.9), &quads(&still, 1.5, 0.2)));

    let waving = outlined("[wave]Round again[/wave]");
    let second =
        |start: f64| (0..60).map(|frame| quads(&waving, start + f64::from(frame) / 60.0, 0.5)).collect::<Vec<_>>();
    let (first, next) = (second(0.0).concat(), second(1.0).concat());
    assert_eq!(bitmaps(&first), bitmaps(&next));
}

#[test]
fn bounds_and_reach_hold_every_quad() {
    let mut text = outlined("É[wave]jÅ\ngy[/wave]");
    text.pivot = Some(Pivot::Pixels((-30, 9).into()));
    let (layout, reach) = (Scene::new().text_layout(&text).unwrap(), text.reach(&Scene::new()).unwrap().art);
    for quad in (0..16).flat_map(|step| quads(&text, f64::from(step) / 16.0, 1.0).to_vec()) {
        for corner in [quad.offset, quad.offset + quad.cel.size.as_ivec2()].map(|corner| corner.as_dvec2()) {
            assert!(corner.cmpge(layout.bounds.min).all() && corner.cmple(layout.bounds.max).all());
            assert!(corner.distance((-30.0, 9.0).into()) <= reach);
        }
    }
}
