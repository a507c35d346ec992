//! Joins the targets' cameras into views, and divides the output among them.

use glam::DVec2;

use super::regions::Site;
use super::rig::{Rig, quadrants};
use super::{FrameParams, SplitRegions, View};
use crate::projection::{snap, snap2};
use crate::scene::{Camera, Followed, Following, Split, SplitMode};

/// Cameras closer than this many art pixels are one.
const SAME_CAMERA: f64 = 1e-4;

pub(super) fn views(
    following: &Following,
    camera: &Camera,
    split: &Split,
    params: &FrameParams,
) -> (Vec<View>, SplitRegions) {
    let rig = Rig::new(params, camera, split, following.targets.len().max(1));
    let axes = &params.projection.axes;
    if following.targets.is_empty() {
        let free = camera.position.unwrap_or(params.design_centre);
        let position = rig.faded(&following.bounds, |bounds| vec![rig.bounded(free, 0, bounds)])[0] + camera.offset;
        let (position, velocity) = (position.extend(camera.height), following.free_velocity.map(|it| axes.uv(it)));
        return (
            vec![View::new(*params, position, axes.uv(position), params.focus, velocity)],
            SplitRegions::default(),
        );
    }

    let (poses, height) = rig.localized(following.targets.iter().map(|target| target.pose));
    let cameras = rig.cameras(&poses, &following.bounds);
    let (earlier, earlier_height) = rig.localized(following.targets.iter().map(|target| target.earlier));
    let earlier = rig.cameras(&earlier, &following.earlier_bounds);
    let (mut views, mut sites): (Vec<View>, Vec<Site>) = Default::default();
    for (index, target) in following.targets.iter().enumerate() {
        let (camera, focus) = (cameras[index], rig.areas[index].focus);
        let (position, uv) = (axes.unturned(camera).extend(height), rig.uv(camera, height));
        let shared =
            views.iter().position(|view| view.focus == focus && view.camera.abs_diff_eq(position, SAME_CAMERA));
        let view = shared.unwrap_or_else(|| {
            let velocity = (uv - rig.uv(earlier[index], earlier_height)) / Followed::EARLIER;
            let mut view = View::new(*params, position, uv, focus, Some(velocity));
            if let Some(last_steps) = target.last_steps.as_ref().filter(|_| params.snaps && !params.smooth) {
                for (axis, poses) in last_steps.iter().enumerate() {
                    let (then, height_then) = rig.localized(poses.iter().copied());
                    let then = rig.cameras(&then, &following.bounds);
                    if is_alone(&rig, &cameras, index) && is_alone(&rig, &then, index) {
                        let (now, then) = (view.snapped_camera[axis], rig.uv(then[index], height_then));
                        view.snapped_camera[axis] = snap(then[axis]).max(now - 1.0).min(now + 1.0);
                        view.steps_with[axis] = target.id;
                    }
                }
            }
            views.push(view);
            views.len() - 1
        });
        views[view].targets.extend(target.id);
        sites.push(Site { point: rig.site(index, poses[index].target - camera, poses[index].height), view });
    }

    let width = if split.line_width > 0.0 { split.line_width.min(1e6) * params.screen.scale } else { 0.0 };
    let regions = if rig.mode == SplitMode::Fixed {
        // Of three targets, the last has both lower quadrants.
        let points = quadrants(params.play, sites.len()).map(|area| params.screen.point(snap2(area.center())));
        let sites = points.enumerate().map(|(index, point)| Site { point, view: index.min(views.len() - 1) });
        SplitRegions::new(sites.collect(), |_, _| width)
    } else {
        let free = rig.unconstrained(&poses);
        SplitRegions::new(sites, |first, second| {
            let apart = cameras[first] - cameras[second];
            let parted = rig.parted(free[first] - free[second]).max(rig.parted(apart));
            // Bounds can bring two cameras together again, and the divider must fade as they meet.
            width * parted.min(apart.length() / 4.0)
        })
    };
    (views, regions)
}

/// Whether no other camera is within a pixel of this one. Views about to merge must round alike.
fn is_alone(rig: &Rig, cameras: &[DVec2], own: usize) -> bool {
    let apart = |other: usize| rig.uv(cameras[other] - cameras[own], 0.0).length() > 1.0;
    rig.mode == SplitMode::Fixed || (0..cameras.len()).all(|other| other == own || apart(other))
}
