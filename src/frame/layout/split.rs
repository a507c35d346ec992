//! Joins the targets' cameras into views, and divides the output among them.

use glam::DVec2;

use super::regions::Site;
use super::rig::{Rig, quadrants};
use super::{FrameParams, SplitRegions, View};
use crate::projection::{snap, snap2};
use crate::scene::{Camera, Followed, Following, Pose, Split, SplitMode};

/// Cameras closer than this many art pixels are one.
const SAME_CAMERA: f64 = 1e-4;

pub(super) fn views(
    following: &Following,
    camera: &Camera,
    split: &Split,
    params: &FrameParams,
) -> (Vec<View>, SplitRegions) {
    let rig = Rig::new(params, camera, split, following.targets.len().max(1));
    if following.targets.is_empty() {
        let position = rig.bounded(camera.position.unwrap_or(params.design_centre), rig.areas[0]) + camera.offset;
        return (vec![View::new(*params, position, params.focus, following.free_velocity)], SplitRegions::default());
    }

    let poses = on_ground(&rig, following.targets.iter().map(|target| target.pose));
    let cameras = rig.cameras(&poses);
    let earlier = rig.cameras(&on_ground(&rig, following.targets.iter().map(|target| target.earlier)));
    let (mut views, mut sites): (Vec<View>, Vec<Site>) = Default::default();
    for (index, target) in following.targets.iter().enumerate() {
        let (camera, focus) = (cameras[index], rig.areas[index].focus);
        let shared = views.iter().position(|view| view.focus == focus && view.camera.abs_diff_eq(camera, SAME_CAMERA));
        let view = shared.unwrap_or_else(|| {
            let mut view = View::new(*params, camera, focus, Some((camera - earlier[index]) / Followed::EARLIER));
            if let Some(last_steps) = target.last_steps.as_ref().filter(|_| params.snaps && !params.smooth) {
                for (axis, poses) in last_steps.iter().enumerate() {
                    let then = rig.cameras(&on_ground(&rig, poses.iter().copied()));
                    if is_alone(&rig, params, &cameras, index) && is_alone(&rig, params, &then, index) {
                        let (now, then) = (view.snapped_camera[axis], then[index] * params.projection.squash());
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

fn on_ground(rig: &Rig, poses: impl Iterator<Item = Pose>) -> Vec<Pose> {
    poses.enumerate().map(|(index, pose)| rig.without_parallax(index, pose)).collect()
}

/// Whether no other camera is within a pixel of this one. Views about to merge must round alike.
fn is_alone(rig: &Rig, params: &FrameParams, cameras: &[DVec2], own: usize) -> bool {
    let apart = |other: usize| ((cameras[other] - cameras[own]) * params.projection.squash()).length() > 1.0;
    rig.mode == SplitMode::Fixed || (0..cameras.len()).all(|other| other == own || apart(other))
}
