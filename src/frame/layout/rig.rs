//! Places one camera for each target.
//!
//! How it works: `spread` says where on screen each target is shown, and a camera is its target's
//! aim less that offset. Targets within the merge distance keep their true offsets, so their cameras
//! coincide. Cameras are then clamped to keep targets in sight and the play area inside the bounds.
//! Every step is continuous and stateless, so the picture cannot jump as views part or merge.
//!
//! Positions here are in camera coordinates, `(right, near)`, on the plane at the cameras' height.

use glam::{DMat2, DVec2};

use super::FrameParams;
use super::spread::{EXTENT, OWN_LAG, scatter, spread};
use crate::projection::{Rect, ScreenAxes, snap2};
use crate::scene::{Bounds, Camera, FadingBounds, Pose, Split, SplitMode};

/// A target is kept this many design pixels from the edge of its play area, to allow for snapping.
const MARGIN: f64 = 2.0;

/// The part of the picture that a camera frames.
#[derive(Clone, Copy)]
pub(super) struct FramingArea {
    play: Rect,
    pub(super) focus: DVec2,
}

/// Turns the targets' poses into camera positions.
pub(super) struct Rig<'a> {
    params: &'a FrameParams,
    camera: &'a Camera,
    pub(super) mode: SplitMode,
    /// Each target's part of the picture.
    pub(super) areas: Vec<FramingArea>,
    /// The merge distance in camera coordinates.
    merge: DVec2,
}

/// The halves or quadrants of a fixed split.
pub(super) fn quadrants(play: Rect, count: usize) -> impl Iterator<Item = Rect> {
    let (columns, rows) = match count {
        1 => (1, 1),
        2 if play.size().x >= play.size().y => (2, 1),
        2 => (1, 2),
        _ => (2, 2),
    };
    // Whole centres at equal distances from a whole middle put the divider on the grid.
    let size = play.size() / DVec2::new(f64::from(columns), f64::from(rows));
    (0..columns * rows).map(move |index| {
        let side =
            DVec2::new(f64::from(2 * (index % columns) + 1 - columns), f64::from(2 * (index / columns) + 1 - rows));
        let middle = (play.center() + 1e-9).floor();
        let centre = middle + side * snap2(size / 2.0).max(DVec2::ONE);
        Rect::new(centre, centre).grown(size / 2.0)
    })
}

impl<'a> Rig<'a> {
    pub(super) fn new(params: &'a FrameParams, camera: &'a Camera, split: &Split, count: usize) -> Self {
        let whole = FramingArea { play: params.play, focus: params.focus };
        let mode = if count > 1 { split.mode } else { SplitMode::Dynamic };
        let mut areas = vec![whole; count];
        if mode == SplitMode::Fixed {
            for (index, part) in quadrants(params.play, count).enumerate() {
                let play = if index < count { part } else { part.union(areas[count - 1].play) };
                areas[index.min(count - 1)] = FramingArea { play, focus: snap2(play.center()) };
            }
        }
        let mut rig = Self { params, camera, mode, areas, merge: DVec2::ONE };

        let asked = split.merge_distance.filter(|distance| !distance.is_nan()).unwrap_or(params.play.size() / 2.0);
        let asked = asked / params.zoom() / params.projection.axes.squash;
        let (north, south) = rig.depth_range(whole);
        let down = asked.y.min(south.min(-north) / EXTENT[count]);
        let across = asked
            .x
            .min(rig.half_extent(whole).x * params.projection.units_per_pixel_at(down * EXTENT[count]) / EXTENT[count]);
        rig.merge = DVec2::new(across, down).max(DVec2::splat(1e-3));
        rig
    }

    /// Takes poses in the world to the rig's coordinates. It also returns the height that all cameras share.
    pub(super) fn localized(&self, poses: impl Iterator<Item = Pose> + Clone) -> (Vec<Pose>, f64) {
        let projection = &self.params.projection;
        let ScreenAxes { turn, squash, height: height_axis, .. } = projection.axes;
        let height = poses.clone().map(|pose| pose.floor).sum::<f64>() / self.areas.len() as f64;
        let localize = |(pose, area): (Pose, &FramingArea)| {
            // A target on another floor is followed as the point of the cameras' plane that is shown at the same place.
            let lift = (pose.floor - height) * height_axis / squash;
            // An orthographic layer's parallax counts from the view's corner, not from its focus.
            let fixed = if projection.perspective.is_some() { DVec2::ZERO } else { area.focus / squash };
            let scaled = pose.parallax.cmpne(DVec2::ONE) & pose.parallax.abs().cmpgt(DVec2::splat(1e-6));
            let map = |point: DVec2| DVec2::select(scaled, (point - fixed) / pose.parallax + fixed, point);
            let [target, aim] = [pose.target, pose.aim].map(|point| map(turn * point + lift));
            Pose { target, aim, height: pose.height - pose.floor, floor: 0.0, parallax: DVec2::ONE }
        };
        (poses.zip(&self.areas).map(localize).collect(), height)
    }

    /// The `(u, v)` of a camera.
    pub(super) fn uv(&self, camera: DVec2, height: f64) -> DVec2 {
        let axes = &self.params.projection.axes;
        camera * axes.squash + height * axes.height
    }

    /// How far from the focus a target may be shown, in unzoomed design pixels.
    fn half_extent(&self, area: FramingArea) -> DVec2 {
        let half = (area.focus - area.play.min).min(area.play.max - area.focus) / self.params.zoom();
        // A target walks right up to a room's edge, and the camera must not move for that.
        let margin = if self.camera.room.is_some() { 0.0 } else { MARGIN };
        (half - margin).max(half / 4.0).max(DVec2::splat(1e-3))
    }

    /// The least and the greatest depth at which a target may stand.
    fn depth_range(&self, area: FramingArea) -> (f64, f64) {
        let (projection, rows) = (&self.params.projection, self.half_extent(area).y);
        let (far, near) = projection.depth_limits();
        let at_row = |row| projection.depth_at_row(row, 0.0).unwrap_or(far);
        (at_row(-rows).max(far / 2.0), at_row(rows).min(near / 2.0))
    }

    /// How far two cameras have parted: 0 if they coincide, rising to 1 at half a merge distance.
    pub(super) fn parted(&self, apart: DVec2) -> f64 {
        (2.0 * (apart / self.merge).length()).min(1.0)
    }

    pub(super) fn unconstrained(&self, poses: &[Pose]) -> Vec<DVec2> {
        let aims = poses.iter().map(|pose| pose.aim);
        match self.mode {
            SplitMode::Fixed => aims.collect(),
            SplitMode::Off => vec![Rect::around(aims).center(); poses.len()],
            SplitMode::Dynamic => {
                let aims = self.limited_aims(poses);
                let points: Vec<DVec2> = aims.iter().map(|aim| (aim - aims[0]) / self.merge).collect();
                aims.iter().zip(spread(&points)).map(|(aim, shown)| aim - shown * self.merge).collect()
            }
        }
    }

    /// Aims with their lag limited, so that it cannot move one target's shown point past another's.
    ///
    /// Targets that are together share their mean lag. As they scatter, each gets its own, clamped.
    fn limited_aims(&self, poses: &[Pose]) -> Vec<DVec2> {
        if self.camera.room.is_some() && poses.iter().all(|pose| pose.aim.abs_diff_eq(poses[0].aim, 1e-4)) {
            return vec![poses[0].aim; poses.len()];
        }
        let lag = |pose: &Pose| pose.target - pose.aim;
        let shared = poses.iter().map(lag).sum::<DVec2>() / poses.len() as f64;
        let points: Vec<DVec2> = poses.iter().map(|pose| (pose.target - poses[0].target) / self.merge).collect();
        let (scatter, most) = (scatter(&points), OWN_LAG[poses.len()] * self.merge);
        poses.iter().map(|pose| pose.target - shared.lerp(lag(pose).clamp(-most, most), scatter)).collect()
    }

    pub(super) fn cameras(&self, poses: &[Pose], bounds: &FadingBounds) -> Vec<DVec2> {
        let (free, projection) =
            (self.keeping_in_sight(&self.unconstrained(poses), poses, None), &self.params.projection);
        let axes = &projection.axes;
        self.faded(bounds, |bounds| {
            if bounds[0].is_none() {
                return free.clone();
            }
            let bounded = |own: usize| axes.turn * self.bounded(axes.unturned(free[own]), own, bounds);
            let cameras: Vec<_> = (0..free.len()).map(bounded).collect();
            // A play area that is not square to the bounds cannot reach into their corners, and nor can the
            // near edge of a perspective. There the bounds are relaxed to keep the target visible.
            let is_relaxed = projection.perspective.is_some() || !axes.is_square();
            if is_relaxed { self.keeping_in_sight(&cameras, poses, Some(bounds)) } else { cameras }
        })
        .into_iter()
        .map(|camera| camera + axes.turn * self.camera.offset)
        .collect()
    }

    /// The cameras within each of the bounds, mixed by their shares.
    pub(super) fn faded(&self, bounds: &FadingBounds, within: impl Fn(&Bounds) -> Vec<DVec2>) -> Vec<DVec2> {
        bounds[1..].iter().fold(within(&bounds[0].0), |cameras, (bounds, share)| {
            cameras.iter().zip(within(bounds)).map(|(from, to)| to + (from - to) * (1.0 - share)).collect()
        })
    }

    /// Moves each camera as little as keeps its target, clamped to the ground `within`, in the play area.
    ///
    /// Coinciding cameras must move alike, so each is also clamped to its neighbours' targets, with a
    /// weight that fades as they part. Its own target is applied last, so it takes priority.
    fn keeping_in_sight(&self, cameras: &[DVec2], poses: &[Pose], within: Option<&Bounds>) -> Vec<DVec2> {
        let axes = &self.params.projection.axes;
        let keep = |own: usize| {
            let (area, within) = (self.areas[own], within.and_then(|bounds| bounds[own]));
            let neighbours = (0..poses.len()).filter(|other| *other != own && self.mode == SplitMode::Dynamic);
            let points = neighbours.chain([own]).map(|other| {
                let apart = cameras[own] - cameras[other];
                let point =
                    poses[own].target + (poses[other].target + apart - poses[own].target) * (1.0 - self.parted(apart));
                within.map_or(point, |ground| axes.turn * axes.unturned(point).clamp(ground.min, ground.max))
            });
            let (north, south) = self.depth_range(area);
            let y = points.clone().fold(cameras[own].y, |y, point| y.min(point.y - north).max(point.y - south));
            let x = points.fold(cameras[own].x, |x, point| {
                let room =
                    self.half_extent(area).x * self.params.projection.units_per_pixel_at((point.y - y).min(south));
                x.min(point.x + room).max(point.x - room)
            });
            DVec2::new(x, y)
        };
        if self.mode == SplitMode::Off { cameras.to_vec() } else { (0..poses.len()).map(keep).collect() }
    }

    /// The nearest camera whose play area stays inside the bounds, even once it is snapped. Both cameras
    /// are points of the world's ground.
    pub(super) fn bounded(&self, camera: DVec2, own: usize, bounds: &Bounds) -> DVec2 {
        let (Some(bounds), area) = (bounds[own], self.areas[own]) else { return camera };
        let (projection, axes) = (&self.params.projection, &self.params.projection.axes);
        let seen =
            area.play.map(|corner| (corner - area.focus) / self.params.zoom() * projection.units_per_pixel_at(0.0));
        // The range is measured in pixels along the ground's axes. Where those are not the grid's, snapping needs a margin.
        let squash = DVec2::new(axes.ground.x_axis.length(), axes.ground.y_axis.length());
        let margin = DVec2::splat(if axes.is_square() { 0.0 } else { 0.5 });
        let along_ground = DMat2::from_cols(axes.ground.x_axis / squash.x, axes.ground.y_axis / squash.y).inverse();
        let seen = seen.grown(margin).transformed(along_ground);
        let mut range = Rect::new(bounds.min * squash - seen.min, bounds.max * squash - seen.max);
        let centred = range.center();
        if self.params.has_ground_grid() && axes.is_square() {
            let inwards = |scale: f64| {
                Rect::new((range.min * scale - 1e-7).ceil() / scale, (range.max * scale + 1e-7).floor() / scale)
            };
            // Smooth scrolling rounds the camera to an output pixel, which must not pass the bounds.
            let by_output = if self.params.smooth { inwards(self.params.world_scale) } else { Rect::EVERYTHING };
            range = inwards(1.0).intersection(by_output);
        }
        DVec2::select(
            range.min.cmple(range.max),
            camera.max(range.min / squash).min(range.max / squash),
            centred / squash,
        )
    }

    /// The output point that shows a target, clamped to the picture so that its region never vanishes.
    pub(super) fn site(&self, own: usize, offset: DVec2, height: f64) -> DVec2 {
        let projection = &self.params.projection;
        let shown = self.uv(offset, height) / projection.units_per_pixel_at(offset.y.min(projection.depth_limits().1));
        let design = self.areas[own].focus + shown * self.params.zoom();
        self.params.screen.point(design.max(self.params.picture.min).min(self.params.picture.max))
    }
}
