//! The overlay: guides over the picture, and a readout of what is under the pointer.

use std::time::Duration;

use pixloom::edit::Overlay;
use pixloom::glam::{DVec2, DVec3};
use pixloom::projection::Rect;
use pixloom::{Color, DrawStats, Frame, Id, Layer, Light, Projection, Scene, Sprite, TileGrid, Tilemap, View, Wall};

use super::panels::Table;
use super::session::Session;
use super::settings::{self, FILTERS, FITS};

const GRID: Color = Color::rgba(0, 0, 0, 0x38);
const DESIGN_AREA: Color = Color::rgb(0xff, 0x50, 0xdc);
const PLAY_AREA: Color = Color::rgb(0x40, 0xe8, 0xff);
const PIVOT: Color = Color::WHITE;
const PICKED: Color = Color::rgb(0xff, 0xd8, 0x30);
const LIGHT: Color = Color::rgb(0xff, 0x90, 0x20);
const WALL: Color = Color::rgb(0x60, 0xff, 0x60);
/// Below this scale the grid would hide the art.
const FINEST_GRID: f64 = 4.0;
const MAX_PIVOTS: usize = 2000;
const MAX_LIGHTS: usize = 256;
const MAX_WALL_SEGMENTS: usize = 2000;
/// Window pixels between the dots on blocks.
const STIPPLE: usize = 16;
const ARC_SEGMENTS: u32 = 48;

/// What the scene's last frame took.
#[derive(Clone, Copy, Default)]
pub struct FrameCost {
    /// The time to plan and submit it.
    pub time: Duration,
    pub drawn: DrawStats,
    pub pipelines: usize,
}

pub fn guides(scene: &Scene, frame: &Frame, pointer: Option<DVec2>) -> Frame {
    let mut ui = Overlay::new(frame.viewport().size, 1);
    let pick = pointer.map(|point| frame.pick(point));
    if let Some(view) = frame.views().get(pick.map_or(0, |pick| pick.view)) {
        grid(&mut ui, scene, frame, view);
        walls(&mut ui, scene, view, frame.picture());
        blocks(&mut ui, scene, view, frame.picture());
        lights(&mut ui, scene, view, frame.picture());
    }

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

pub fn readout(session: &Session, frame: &Frame, pointer: Option<DVec2>, cost: FrameCost) -> Table {
    let scene = session.scene();
    let (design, window) = (scene.canvas.size, frame.viewport().size);
    let pick = pointer.map(|point| frame.pick(point));
    let ground = pick.as_ref().and_then(|pick| pick.ground).map(|ground| format!("{:.1}, {:.1}", ground.x, ground.y));
    let surface = pick.and_then(|pick| pick.surface).map(|at| format!("{:.1}, {:.1}, {:.1}", at.x, at.y, at.z));
    let sprite = pick.and_then(|pick| pick.sprite).map(|id| describe(scene, id));
    let fit = format!("{}, {}", settings::name(FITS, scene.canvas.fit), settings::name(FILTERS, scene.canvas.filter));
    vec![
        ("size", format!("{}×{} in {}×{}", design.x, design.y, window.x, window.y)),
        ("fit", fit),
        ("scale", format!("{:.3}, zoom {:.2}", frame.scale(), scene.camera.zoom)),
        ("time", format!("{:.2} s", scene.time())),
        ("frame", format!("{:.1} ms", cost.time.as_secs_f64() * 1000.0)),
        ("draws", format!("{} in {} passes", cost.drawn.draws, cost.drawn.passes + 1)),
        ("quads", cost.drawn.quads.to_string()),
        ("pipelines", cost.pipelines.to_string()),
        ("ground", ground.unwrap_or_else(|| "-".into())),
        ("surface", surface.unwrap_or_else(|| "-".into())),
        ("sprite", sprite.unwrap_or_else(|| "-".into())),
    ]
}

fn describe(scene: &Scene, id: Id<Sprite>) -> String {
    let image = || Some(format!("unnamed ({})", scene.name(scene.get(id)?.image?)?));
    scene.name(id).map(str::to_owned).or_else(image).unwrap_or_else(|| "unnamed".into())
}

/// The canvas pixels of one view.
fn grid(ui: &mut Overlay, scene: &Scene, frame: &Frame, view: &View) {
    if view.scale() < FINEST_GRID {
        return;
    }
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

/// Each wall's foot.
fn walls(ui: &mut Overlay, scene: &Scene, view: &View, picture: Rect) {
    let segments = scene.iter::<Wall>().flat_map(|(_, wall)| wall.segments());
    let shown = segments.map(|ends| project(view, ends)).filter(|ends| may_cross(picture, ends));
    shown.take(MAX_WALL_SEGMENTS).for_each(|ends| ui.line(ends, WALL));
}

/// Dots over the filled cells of layers with `walls`. The cost goes by the window, not by the map.
fn blocks(ui: &mut Overlay, scene: &Scene, view: &View, picture: Rect) {
    let solid = scene.iter::<Layer>().filter(|(_, layer)| layer.visible && layer.walls.is_some());
    let grids: Vec<_> = solid.flat_map(|(id, layer)| tile_grids(scene, id, layer)).collect();
    if grids.is_empty() {
        return;
    }
    let steps = |axis| (picture.min[axis] as u32..picture.max[axis] as u32).step_by(STIPPLE).map(f64::from);
    for point in steps(1).flat_map(|y| steps(0).map(move |x| DVec2::new(x, y))) {
        let Some(ground) = view.ground(point + 1.0) else { continue };
        if grids.iter().any(|(grid, origin)| grid.get(grid.cell_at(ground - origin)).is_some()) {
            fill(ui, Rect::new(point, point + 2.0), WALL);
        }
    }
}

/// A layer's grids, each with its origin in the world.
fn tile_grids<'a>(scene: &'a Scene, id: Id<Layer>, layer: &'a Layer) -> impl Iterator<Item = (&'a TileGrid, DVec2)> {
    let named = |name| layer.include.as_ref().is_none_or(|names| names.contains(name)) && !layer.exclude.contains(name);
    let parts = layer.map.and_then(|map| scene.get(map)).into_iter().flat_map(|map| &map.layers);
    let mapped = parts.filter(move |part| part.visible && named(&part.name));
    let typed = scene.iter::<Tilemap>().filter(move |(_, tilemap)| tilemap.layer == Some(id));
    let grids = mapped.filter_map(|part| Some((part.tiles()?, part.offset())));
    let grids = grids.chain(typed.map(|(_, tilemap)| (&tilemap.grid, tilemap.position.truncate())));
    grids.map(|(grid, origin)| (grid, origin + layer.offset + layer.velocity * scene.time()))
}

/// Each light, a line down to the ground, and the edge of the ground that it reaches.
fn lights(ui: &mut Overlay, scene: &Scene, view: &View, picture: Rect) {
    let placed = scene.iter::<Light>().filter_map(|(id, _)| scene.placed_light(id));
    let edges = placed.map(|light| (light.position, project(view, reach(&light))));
    for (position, edge) in edges.filter(|(_, edge)| may_cross(picture, edge)).take(MAX_LIGHTS) {
        ui.line(edge, LIGHT);
        if let Some((light, foot)) = view.project(position).zip(view.project(position.with_z(0.0))) {
            ui.line([light, foot], LIGHT);
            cross(ui, light, 6.0, LIGHT);
        }
    }
}

/// The closed outline of the ground within a light's radius and cone.
fn reach(light: &Light) -> impl Iterator<Item = DVec2> + use<> {
    let center = light.position.truncate();
    let radius = (f64::from(light.radius).powi(2) - light.position.z.powi(2)).max(0.0).sqrt();
    let (direction, angle) = (f64::from(light.direction), f64::from(light.angle).clamp(0.0, 360.0));
    let arc = (0..=ARC_SEGMENTS).map(move |step| {
        let bearing = direction + angle * (f64::from(step) / f64::from(ARC_SEGMENTS) - 0.5);
        center + radius * DVec2::from_angle(bearing.to_radians())
    });
    let apex = (angle < 360.0).then_some(center);
    apex.into_iter().chain(arc).chain(apex)
}

/// Ground points in window pixels, without any that are outside a perspective's range.
fn project(view: &View, ground: impl IntoIterator<Item = DVec2>) -> Vec<DVec2> {
    ground.into_iter().filter_map(|point| view.project(point.extend(0.0))).collect()
}

/// Whether the points' bounding box overlaps the picture.
fn may_cross(picture: Rect, points: &[DVec2]) -> bool {
    let (min, max) = (points.iter().copied().reduce(DVec2::min), points.iter().copied().reduce(DVec2::max));
    min.zip(max).is_some_and(|(min, max)| min.cmple(picture.max).all() && max.cmpge(picture.min).all())
}

fn outline(ui: &mut Overlay, area: Rect, color: Color) {
    for axis in 0..2 {
        let (mut near, mut far) = (area, area);
        (near.max[axis], far.min[axis]) = (area.min[axis] + 2.0, area.max[axis] - 2.0);
        fill(ui, near, color);
        fill(ui, far, color);
    }
}

fn cross(ui: &mut Overlay, centre: DVec2, arm: f64, color: Color) {
    for (edge, color) in [(1.0, Color::BLACK), (0.0, color)] {
        for half in [DVec2::new(arm, 1.0) + edge, DVec2::new(1.0, arm) + edge] {
            fill(ui, Rect::new(centre - half, centre + half), color);
        }
    }
}

/// For an area in the window's pixels.
fn fill(ui: &mut Overlay, area: Rect, color: Color) {
    ui.fill(Rect::new(area.min / ui.scale(), area.max / ui.scale()), color);
}
