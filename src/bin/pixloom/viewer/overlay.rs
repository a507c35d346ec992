//! The overlay: guides over the picture, and a readout of what is under the pointer.

use std::time::Duration;

use pixloom::glam::{DVec2, DVec3};
use pixloom::projection::Rect;
use pixloom::{Color, Frame, Id, Projection, Scene, Sprite};

use super::panels::Table;
use super::session::Session;
use super::settings::{self, FILTERS, FITS};
use super::ui::Ui;

const GRID: Color = Color::rgba(0, 0, 0, 0x38);
const DESIGN_AREA: Color = Color::rgb(0xff, 0x50, 0xdc);
const PLAY_AREA: Color = Color::rgb(0x40, 0xe8, 0xff);
const PIVOT: Color = Color::WHITE;
const PICKED: Color = Color::rgb(0xff, 0xd8, 0x30);
/// Below this scale the grid would hide the art.
const FINEST_GRID: f64 = 4.0;
const MAX_PIVOTS: usize = 2000;

pub fn guides(scene: &Scene, frame: &Frame, pointer: Option<DVec2>) -> Frame {
    let mut ui = Ui::new(frame.viewport().size, 1);
    let pick = pointer.map(|point| frame.pick(point));
    grid(&mut ui, scene, frame, pick.as_ref().map_or(0, |pick| pick.view));

    let design = Rect::new(frame.origin(), frame.origin() + frame.scale() * scene.canvas.size.as_dvec2());
    outline(&mut ui, design, DESIGN_AREA);
    // Just inside, so that both show when they are the same.
    outline(&mut ui, Rect::new(frame.play_area().min + 2.0, frame.play_area().max - 2.0), PLAY_AREA);

    let shown = |id| frame.locate(scene, id).filter(|&point| frame.picture().contains(point));
    let pivots = scene.iter::<Sprite>().filter(|(_, sprite)| sprite.visible).filter_map(|(id, _)| shown(id));
    pivots.take(MAX_PIVOTS).for_each(|point| cross(&mut ui, point, 4.0, PIVOT));
    if let Some(point) = pick.and_then(|pick| shown(pick.sprite?)) {
        cross(&mut ui, point, 8.0, PICKED);
    }
    ui.plan()
}

pub fn readout(session: &Session, frame: &Frame, pointer: Option<DVec2>, frame_time: Duration) -> Table {
    let scene = session.scene();
    let (design, window) = (scene.canvas.size, frame.viewport().size);
    let pick = pointer.map(|point| frame.pick(point));
    let ground = pick.as_ref().and_then(|pick| pick.ground).map(|ground| format!("{:.1}, {:.1}", ground.x, ground.y));
    let sprite = pick.and_then(|pick| pick.sprite).map(|id| describe(scene, id));
    let fit = format!("{}, {}", settings::name(FITS, scene.canvas.fit), settings::name(FILTERS, scene.canvas.filter));
    vec![
        ("size", format!("{}×{} in {}×{}", design.x, design.y, window.x, window.y)),
        ("fit", fit),
        ("scale", format!("{:.3}, zoom {:.2}", frame.scale(), scene.camera.zoom)),
        ("time", format!("{:.2} s", scene.time())),
        ("frame", format!("{:.1} ms", frame_time.as_secs_f64() * 1000.0)),
        ("ground", ground.unwrap_or_else(|| "-".into())),
        ("sprite", sprite.unwrap_or_else(|| "-".into())),
    ]
}

fn describe(scene: &Scene, id: Id<Sprite>) -> String {
    let image = || Some(format!("unnamed ({})", scene.name(scene.get(id)?.image?)?));
    scene.name(id).map(str::to_owned).or_else(image).unwrap_or_else(|| "unnamed".into())
}

/// The canvas pixels of one view.
fn grid(ui: &mut Ui, scene: &Scene, frame: &Frame, view: usize) {
    let Some(view) = frame.views().get(view).filter(|view| view.scale() >= FINEST_GRID) else { return };
    // A point that is always on the grid: the focus in perspective, and otherwise the world's origin.
    let known =
        if scene.camera.projection == Projection::Perspective { view.camera().extend(0.0) } else { DVec3::ZERO };
    let Some(corner) = view.project(known) else { return };
    let picture = frame.picture();
    for axis in 0..2 {
        let first = picture.min[axis] + (corner[axis] - picture.min[axis]).rem_euclid(view.scale());
        let lines = (0..).map(|line| first + f64::from(line) * view.scale());
        for at in lines.take_while(|&at| at < picture.max[axis]) {
            let mut line = picture;
            (line.min[axis], line.max[axis]) = (at, at + ui.scale());
            fill(ui, line, GRID);
        }
    }
}

fn outline(ui: &mut Ui, area: Rect, color: Color) {
    for axis in 0..2 {
        let (mut near, mut far) = (area, area);
        (near.max[axis], far.min[axis]) = (area.min[axis] + 2.0, area.max[axis] - 2.0);
        fill(ui, near, color);
        fill(ui, far, color);
    }
}

fn cross(ui: &mut Ui, centre: DVec2, arm: f64, color: Color) {
    for (edge, color) in [(1.0, Color::BLACK), (0.0, color)] {
        for half in [DVec2::new(arm, 1.0) + edge, DVec2::new(1.0, arm) + edge] {
            fill(ui, Rect::new(centre - half, centre + half), color);
        }
    }
}

/// For an area in the window's pixels.
fn fill(ui: &mut Ui, area: Rect, color: Color) {
    ui.fill(Rect::new(area.min / ui.scale(), area.max / ui.scale()), color);
}
