//! Draws the markers, outlines, handles and bars.

use glam::DVec2;

use super::bars::{Bars, Button, Face, PADDING};
use super::overlay::Overlay;
use crate::edit::draft::Live;
use crate::edit::text::{Kind, Target};
use crate::edit::view::{Grip, Stage};
use crate::projection::Rect;
use crate::scene::{Color, Image};

const BAR: Color = Color::rgb(0x1a, 0x16, 0x26);
const PANEL: Color = Color::rgba(0x1a, 0x16, 0x26, 0xd8);
const BANNER: Color = Color::rgb(0x8c, 0x1c, 0x2c);
const BUTTON: Color = Color::rgb(0x33, 0x2d, 0x48);
const HOVERED: Color = Color::rgb(0x4c, 0x44, 0x69);
const DIM: Color = Color::rgb(0x74, 0x6d, 0x8c);
const ACCENT: Color = Color::rgb(0xfc, 0xc8, 0x4b);
const PATH: Color = Color::rgb(0x6f, 0xe0, 0xf0);
/// With more selected than this, each gets only a dot, so that a drag stays quick.
const MOST_OUTLINES: usize = 200;

/// A square with a dark edge, which shows on any art. `at` is in output pixels.
fn dot(overlay: &mut Overlay, at: DVec2, radius: f64, color: Color) -> Rect {
    let area = Rect::from_size((at / overlay.scale()).floor() - radius, DVec2::splat(2.0 * radius + 1.0));
    overlay.fill(area.grown(DVec2::ONE), BAR);
    overlay.fill(area, color);
    area
}

/// A dot with a sign on it, given as rows of five bits.
fn icon(overlay: &mut Overlay, at: DVec2, color: Color, rows: [u8; 5]) {
    let corner = dot(overlay, at, 3.0, color).min + 1.0;
    for (x, y) in
        (0..5_u8).flat_map(|y| (0..5_u8).map(move |x| (x, y))).filter(|(x, y)| rows[usize::from(*y)] << x & 16 != 0)
    {
        overlay.fill(Rect::from_size(corner + DVec2::new(x.into(), y.into()), DVec2::ONE), BAR);
    }
}

/// Shows the things that have no art, and what is selected or is under the pointer.
pub(crate) fn draw_marks(overlay: &mut Overlay, stage: Stage<'_>, selection: &[Target], hovered: Option<Target>) {
    let whole = || selection.iter().filter(|target| target.point.is_none()).map(|target| target.item);
    let outlined = whole().filter(|_| selection.len() <= MOST_OUTLINES).map(|item| (item, ACCENT));
    let hovered =
        hovered.filter(|target| target.point.is_none()).map(|target| (target.item, Color::rgba(255, 255, 255, 0xa0)));
    for (item, color) in hovered.into_iter().chain(outlined) {
        stage.outline(item).into_iter().chain(stage.plumb_line(item)).for_each(|line| overlay.line(line, color));
    }
    let paths = stage
        .with_points(selection)
        .into_iter()
        .map(|item| (item, stage.shown_points(item, &stage.draft.points(item))));
    let paths = Vec::from_iter(paths.filter(|(item, _)| item.kind == Kind::Wall || selection.len() <= MOST_OUTLINES));
    for (item, points) in &paths {
        let is_closed = match stage.draft.live(*item) {
            Some(Live::Wall(id)) => stage.draft.scene[id].closed,
            _ => stage
                .draft
                .entry(*item)
                .is_some_and(|entry| entry.keys["path"]["repeat"].as_str().unwrap_or("loop") == "loop"),
        };
        overlay.line(points.iter().chain(points.first().filter(|_| is_closed)).map(|(_, at)| *at), PATH);
    }
    overlay.next_layer();
    let selected = std::collections::BTreeSet::from_iter(selection);
    for (item, at) in stage.markers() {
        let color = if selected.contains(&Target::from(item)) { ACCENT } else { Color::WHITE };
        match item.kind {
            Kind::Light => icon(overlay, at, color, [0b10101, 0b01110, 0b11011, 0b01110, 0b10101]),
            Kind::Emitter => icon(overlay, at, color, [0b10010, 0b00000, 0b01001, 0b00000, 0b00100]),
            _ => icon(overlay, at, color, [0b00100, 0b00100, 0b11111, 0b00100, 0b00100]),
        }
    }
    for at in whole().filter(|_| selection.len() > MOST_OUTLINES).filter_map(|item| stage.pivot(item)) {
        overlay.fill(Rect::from_size(at / overlay.scale() - 1.0, DVec2::splat(3.0)), ACCENT);
    }
    for (target, at) in paths.into_iter().flat_map(|(_, points)| points) {
        let is_selected = selected.contains(&target)
            || target.item.kind == Kind::Wall && selected.contains(&Target::from(target.item));
        dot(overlay, at, 2.0, if is_selected { ACCENT } else { PATH });
    }
}

pub(crate) fn draw_handles(overlay: &mut Overlay, handles: &[(Grip, DVec2)], hovered: Option<Grip>) {
    for &(grip, at) in handles {
        let color = if hovered == Some(grip) { Color::WHITE } else { ACCENT };
        match grip {
            Grip::Lift => icon(overlay, at, color, [0b00100, 0b01110, 0b00100, 0b01110, 0b00100]),
            Grip::Top => icon(overlay, at, color, [0b00100, 0b01110, 0b11111, 0b00100, 0b00100]),
            Grip::Turn => icon(overlay, at, color, [0b01101, 0b10011, 0b10111, 0b10000, 0b01110]),
            Grip::Cone => icon(overlay, at, color, [0b00011, 0b01100, 0b10000, 0b01100, 0b00011]),
            Grip::Side(_) | Grip::Radius => _ = dot(overlay, at, 2.0, color),
        }
    }
}

/// `hint` is a line along the bottom of the picture, and `warning` one along its top.
pub(crate) fn draw_bars(
    overlay: &mut Overlay,
    bars: &Bars<'_>,
    pointer: Option<DVec2>,
    hint: &str,
    warning: Option<&str>,
) {
    let (picture, room, padding) = (bars.picture, overlay.size(), DVec2::new(PADDING, 2.0));
    overlay.next_layer();
    overlay.fill(Rect::new(DVec2::ZERO, DVec2::new(room.x, picture.min.y)), BAR);
    overlay.fill(Rect::new(DVec2::new(0.0, picture.max.y), room), BAR);
    for (words, color) in
        [(hint, PANEL), (warning.unwrap_or_default(), BANNER)].into_iter().filter(|it| !it.0.is_empty())
    {
        let (text, size) = overlay.text(words, Color::WHITE, Some(room.x - 2.0 * PADDING));
        let size = DVec2::new(room.x, size.y + 2.0 * padding.y);
        let corner = if color == BANNER { picture.min } else { picture.max - size };
        overlay.fill(Rect::from_size(corner, size), color);
        overlay.place(text, corner + padding);
    }
    let hovered = pointer.and_then(|pointer| bars.button_at(pointer / overlay.scale())).map(|button| button.command);
    bars.buttons.iter().for_each(|button| draw_button(overlay, button, hovered == Some(button.command)));
    if let Some((area, words, answers)) = &bars.question {
        overlay.next_layer();
        overlay.fill(Rect::new(DVec2::ZERO, room), Color::rgba(0, 0, 0, 0x80));
        overlay.fill(area.grown(DVec2::ONE), ACCENT);
        overlay.fill(*area, BAR);
        let (text, _) = overlay.text(words, Color::WHITE, Some(area.size().x - 4.0 * PADDING));
        overlay.place(text, area.min + 2.0 * PADDING);
        answers.iter().for_each(|button| draw_button(overlay, button, hovered == Some(button.command)));
    }
}

fn draw_button(overlay: &mut Overlay, Button { face, area, is_on, is_enabled, .. }: &Button<'_>, is_hovered: bool) {
    let plain = if is_hovered && *is_enabled { HOVERED } else { BUTTON };
    overlay.fill(*area, if *is_on { ACCENT } else { plain });
    let inside = area.grown(DVec2::NEG_ONE);
    match face {
        Face::Words { label, key } => {
            let colors = match (is_on, is_enabled) {
                (true, _) => [BAR, HOVERED],
                (_, true) => [Color::WHITE, ACCENT],
                (_, false) => [DIM, DIM],
            };
            for ((words, color), row) in [label, key].into_iter().zip(colors).zip([0.28, 0.74]) {
                let (text, size) = overlay.text(words, color, None);
                overlay.place(text, (area.min + area.size() * DVec2::new(0.5, row) - size / 2.0).round());
            }
        }
        Face::Art(cel, mark) => {
            overlay.fill(inside, plain);
            overlay.thumbnail(Image::from_cels(vec![(*cel).clone()]), inside);
            if let Some(mark) = mark {
                let (text, size) = overlay.text(&mark.to_string(), ACCENT, None);
                overlay.fill(Rect::new(inside.max - size - DVec2::X, inside.max), BAR);
                overlay.place(text, inside.max - size);
            }
        }
        Face::Color(color) => overlay.fill(inside.grown(DVec2::NEG_ONE), *color),
    }
}
