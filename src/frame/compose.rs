//! Stacks what was painted into each view's planes, and says what falls on the ground.

use glam::{DVec2, Vec4};

use super::easel::Painted;
use super::lens::Lens;
use super::painter::{Painter, Piece, Stance, Window};
use super::planes::Stack;
use super::{Frame, Overlay, Plane, RunId, Sheaf, jobs};
use crate::projection::Rect;
use crate::scene::{Cel, Color, LayerKind, Scene};

pub(super) fn fill(frame: &mut Frame, scene: &Scene, screen_layers: bool) {
    let mut sheaf = Sheaf::default();
    let strata = jobs::paint(frame, scene, screen_layers, &mut sheaf);
    let (world, screen) = strata.split_at(strata.partition_point(|views| views[0].layer.kind != LayerKind::Screen));
    let under_screen = |mut stack: Stack, sheaf: &Sheaf| -> Vec<Plane> {
        for Painted { grid, runs, .. } in screen.iter().flatten() {
            runs.iter().for_each(|run| stack.add(sheaf, *run, *grid, false, &Overlay::default()));
        }
        stack.finish()
    };
    for view in 0..frame.views.len() {
        let world: Vec<&Painted> = world.iter().map(|views| &views[view]).collect();
        let planes = under_screen(stack_world(frame, view, &world, &mut sheaf), &sheaf);
        frame.stacks.push(planes);
    }
    if frame.views.len() > 1 && screen.iter().flatten().any(|painted| !painted.runs.is_empty()) {
        frame.divider = under_screen(Stack::new(&frame.stage, Color { a: 255, ..frame.divider_color }), &sheaf);
    }
    frame.sheaf = sheaf;
}

fn stack_world<'a>(frame: &'a Frame, view: usize, world: &[&Painted], sheaf: &mut Sheaf) -> Stack<'a> {
    let mut stack = Stack::new(&frame.stage, frame.stage.background);
    // The background takes every shadow: one backdrop for each parallax.
    for (index, &Painted { parallax, grid, shadow, .. }) in world.iter().copied().enumerate() {
        if shadow.is_some()
            && shadows(&world[..index], parallax).is_empty()
            && let Some(run) = backdrop(frame.window(view, grid).rect.whole(), sheaf)
        {
            let overlay = Overlay { shadows: shadows(world, parallax), backdrop: true, ..Overlay::default() };
            stack.add(sheaf, run, grid, true, &overlay);
        }
    }
    let in_perspective = frame.stage.optics.perspective.is_some();
    for (index, Painted { layer, parallax, grid, runs, .. }) in world.iter().enumerate() {
        let mut overlay = Overlay::default();
        if layer.kind == LayerKind::Ground {
            overlay.shadows = shadows(&world[index..], *parallax);
            if layer.reflection > 0.0 {
                overlay.mirrored = world[index..].iter().filter_map(|later| later.mirror).collect();
                overlay.reflection = layer.reflection.min(1.0);
            }
        }
        runs.iter().for_each(|run| stack.add(sheaf, *run, *grid, in_perspective, &overlay));
    }
    stack
}

fn shadows(casters: &[&Painted], parallax: DVec2) -> Vec<RunId> {
    casters.iter().filter(|caster| caster.parallax == parallax).filter_map(|caster| caster.shadow).collect()
}

/// One quad over a part of the grid.
fn backdrop(area: Rect, sheaf: &mut Sheaf) -> Option<RunId> {
    let mut painter = Painter::new(Lens::flat(DVec2::ZERO, DVec2::ZERO, true), Stance::Lying, Window::new(area));
    painter.piece(Cel::white(), &Piece::new(area.min.extend(0.0), area.size().as_uvec2(), Vec4::ONE), sheaf);
    sheaf.add_run(painter.finish())
}
