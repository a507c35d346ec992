//! Gives each target a camera, and joins the cameras that coincide into views.

use glam::DVec2;

use super::cells::Site;
use super::spread::{EXTENT, OWN_LAG, scatter, spread};
use super::{Cells, Stage, View};
use crate::projection::{Rect, snap, snap2};
use crate::scene::{Camera, Pose, Scene, Split, SplitMode};

/// Design pixels kept between a target and the edge of its play area, for snapping to use up.
const MARGIN: f64 = 2.0;
/// Cameras closer than this many art pixels are one.
const SAME_CAMERA: f64 = 1e-4;

/// The part of the picture that a camera frames.
#[derive(Clone, Copy)]
struct Seat {
    play: Rect,
    focus: DVec2,
}

/// Turns poses into cameras. It keeps nothing from one frame to the next.
struct Rig<'a> {
    stage: &'a Stage,
    camera: &'a Camera,
    mode: SplitMode,
    /// One for each target.
    seats: Vec<Seat>,
    /// The merge distance on the ground.
    merge: DVec2,
}

pub(super) fn views(scene: &Scene, camera: &Camera, stage: &Stage) -> (Vec<View>, Cells) {
    let targets = scene.targets(camera);
    let rig = Rig::new(stage, camera, &scene.split, targets.len().max(1));
    let squash = stage.optics.squash();
    if targets.is_empty() {
        let position = rig.bounded(camera.position.unwrap_or(stage.design_centre), rig.seats[0]) + camera.offset;
        let snapped_camera = stage.snapped(position * squash);
        return (
            vec![View { stage: *stage, targets, camera: position, focus: stage.focus, snapped_camera }],
            Cells::default(),
        );
    }

    let poses: Vec<Pose> = targets.iter().map(|id| scene.pose(*id)).collect();
    let cameras = rig.cameras(&poses);
    let mut views: Vec<View> = Vec::new();
    let mut sites = Vec::new();
    for (index, &id) in targets.iter().enumerate() {
        let (camera, focus) = (cameras[index], rig.seats[index].focus);
        let shared = views.iter().position(|view| view.focus == focus && view.camera.abs_diff_eq(camera, SAME_CAMERA));
        let view = shared.unwrap_or_else(|| {
            let steady = |axis| rig.steady(&cameras, scene.poses_at_last_step(&targets, index, axis), index, axis);
            let snapped_camera = if stage.snaps { DVec2::new(steady(0), steady(1)) } else { camera * squash };
            views.push(View { stage: *stage, targets: Vec::new(), camera, focus, snapped_camera });
            views.len() - 1
        });
        views[view].targets.push(id);
        sites.push(Site { point: rig.site(index, poses[index].target - camera, poses[index].height), view });
    }

    let width = if scene.split.line_width > 0.0 { scene.split.line_width.min(1e6) * stage.screen.scale } else { 0.0 };
    let cells = if rig.mode == SplitMode::Fixed {
        // Of three targets, the last has both lower quadrants.
        let points = quadrants(stage.play, sites.len()).map(|seat| stage.screen.point(snap2(seat.center())));
        Cells::new(
            points.enumerate().map(|(index, point)| Site { point, view: index.min(views.len() - 1) }).collect(),
            |_, _| width,
        )
    } else {
        let free = rig.unconstrained(&poses);
        Cells::new(sites, |first, second| {
            let apart = cameras[first] - cameras[second];
            let parted = rig.parted(free[first] - free[second]).max(rig.parted(apart));
            // Bounds can bring two cameras together again, and the divider must fade as they meet.
            width * parted.min(apart.length() / 4.0)
        })
    };
    (views, cells)
}

/// The halves or quadrants of a fixed split.
fn quadrants(play: Rect, count: usize) -> impl Iterator<Item = Rect> {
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
    fn new(stage: &'a Stage, camera: &'a Camera, split: &Split, count: usize) -> Self {
        let whole = Seat { play: stage.play, focus: stage.focus };
        let mode = if count > 1 { split.mode } else { SplitMode::Dynamic };
        let mut seats = vec![whole; count];
        if mode == SplitMode::Fixed {
            for (index, part) in quadrants(stage.play, count).enumerate() {
                let play = if index < count { part } else { part.union(seats[count - 1].play) };
                seats[index.min(count - 1)] = Seat { play, focus: snap2(play.center()) };
            }
        }
        let mut rig = Self { stage, camera, mode, seats, merge: DVec2::ONE };

        let asked = split.merge_distance.filter(|distance| !distance.is_nan()).unwrap_or(stage.play.size() / 2.0);
        let asked = asked / stage.zoom() / stage.optics.squash();
        let (north, south) = rig.depth_room(whole);
        let down = asked.y.min(south.min(-north) / EXTENT[count]);
        let across = asked.x.min(rig.room(whole).x * stage.optics.shrink_at(down * EXTENT[count]) / EXTENT[count]);
        rig.merge = DVec2::new(across, down).max(DVec2::splat(1e-3));
        rig
    }

    /// How far from the focus a target may be shown, in unzoomed design pixels.
    fn room(&self, seat: Seat) -> DVec2 {
        let half = (seat.focus - seat.play.min).min(seat.play.max - seat.focus) / self.stage.zoom();
        (half - MARGIN).max(half / 4.0).max(DVec2::splat(1e-3))
    }

    /// How far north and south of the camera a target may stand.
    fn depth_room(&self, seat: Seat) -> (f64, f64) {
        let (optics, rows) = (&self.stage.optics, self.room(seat).y);
        let (far, near) = optics.depth_limits();
        let at_row = |row| optics.depth_at_row(row, 0.0).unwrap_or(far);
        (at_row(-rows).max(far / 2.0), at_row(rows).min(near / 2.0))
    }

    /// From 0 for cameras that coincide to 1 for those half a merge distance apart.
    fn parted(&self, apart: DVec2) -> f64 {
        (2.0 * (apart / self.merge).length()).min(1.0)
    }

    fn unconstrained(&self, poses: &[Pose]) -> Vec<DVec2> {
        let aims = poses.iter().map(|pose| pose.aim);
        match self.mode {
            SplitMode::Fixed => aims.collect(),
            SplitMode::Off => vec![Rect::around(aims).center(); poses.len()],
            SplitMode::Dynamic => {
                let aims = self.reined_in(poses);
                let points: Vec<DVec2> = aims.iter().map(|aim| (aim - aims[0]) / self.merge).collect();
                aims.iter().zip(spread(&points)).map(|(aim, shown)| aim - shown * self.merge).collect()
            }
        }
    }

    /// Aims whose lag cannot carry one target's shown point over another's.
    ///
    /// A group that is together lags as one. As it scatters, each target gets a short lag of its own.
    fn reined_in(&self, poses: &[Pose]) -> Vec<DVec2> {
        let lag = |pose: &Pose| pose.target - pose.aim;
        let shared = poses.iter().map(lag).sum::<DVec2>() / poses.len() as f64;
        let points: Vec<DVec2> = poses.iter().map(|pose| (pose.target - poses[0].target) / self.merge).collect();
        let (scatter, most) = (scatter(&points), OWN_LAG[poses.len()] * self.merge);
        poses.iter().map(|pose| pose.target - shared.lerp(lag(pose).clamp(-most, most), scatter)).collect()
    }

    fn cameras(&self, poses: &[Pose]) -> Vec<DVec2> {
        let mut cameras = self.keeping_in_sight(&self.unconstrained(poses), poses, Rect::EVERYTHING);
        for (camera, seat) in cameras.iter_mut().zip(&self.seats) {
            *camera = self.bounded(*camera, *seat);
        }
        // Bounds are measured at the focus, and perspective shows less than that of the nearer ground.
        if let (Some(bounds), Some(_)) = (self.camera.bounds, self.stage.optics.perspective) {
            cameras = self.keeping_in_sight(&cameras, poses, bounds);
        }
        cameras.into_iter().map(|camera| camera + self.camera.offset).collect()
    }

    /// Moves each camera as little as keeps its target, held `within` some ground, in the play area.
    ///
    /// Cameras that coincide must move alike, so each also minds its neighbours' targets, less and
    /// less as they part. Its own target comes last, and wins.
    fn keeping_in_sight(&self, cameras: &[DVec2], poses: &[Pose], within: Rect) -> Vec<DVec2> {
        let keep = |own: usize| {
            let seat = self.seats[own];
            let neighbours = (0..poses.len()).filter(|other| *other != own && self.mode == SplitMode::Dynamic);
            let points = neighbours.chain([own]).map(|other| {
                let apart = cameras[own] - cameras[other];
                let point =
                    poses[own].target + (poses[other].target + apart - poses[own].target) * (1.0 - self.parted(apart));
                point.clamp(within.min, within.max)
            });
            let (north, south) = self.depth_room(seat);
            let y = points.clone().fold(cameras[own].y, |y, point| y.min(point.y - north).max(point.y - south));
            let x = points.fold(cameras[own].x, |x, point| {
                let room = self.room(seat).x * self.stage.optics.shrink_at((point.y - y).min(south));
                x.min(point.x + room).max(point.x - room)
            });
            DVec2::new(x, y)
        };
        if self.mode == SplitMode::Off { cameras.to_vec() } else { (0..poses.len()).map(keep).collect() }
    }

    /// The nearest camera whose play area stays inside the bounds, even once it is snapped.
    fn bounded(&self, camera: DVec2, seat: Seat) -> DVec2 {
        let Some(bounds) = self.camera.bounds else { return camera };
        let (optics, squash) = (&self.stage.optics, self.stage.optics.squash());
        let seen = seat.play.map(|corner| (corner - seat.focus) / self.stage.zoom() * optics.shrink_at(0.0));
        let mut range = Rect::new(bounds.min * squash - seen.min, bounds.max * squash - seen.max);
        let centred = range.center();
        if self.stage.snaps && optics.perspective.is_none() {
            range = Rect::new((range.min - 1e-7).ceil(), (range.max + 1e-7).floor());
        }
        DVec2::select(
            range.min.cmple(range.max),
            camera.max(range.min / squash).min(range.max / squash),
            centred / squash,
        )
    }

    /// The snapped `u` or `v` of a target's camera.
    ///
    /// If a target and its camera each stepped when they pleased, the target would tremble. So the
    /// camera of a view's only target stays where it was at the target's last step, if that is
    /// within a pixel. Then both step together, and neither the target nor the scenery steps back.
    fn steady(&self, cameras: &[DVec2], last_step: Option<&[Pose]>, own: usize, axis: usize) -> f64 {
        let squash = self.stage.optics.squash();
        let alone = |cameras: &[DVec2]| {
            let apart = |other: usize| ((cameras[other] - cameras[own]) * squash).length() > 1.0;
            self.mode == SplitMode::Fixed || (0..cameras.len()).all(|other| other == own || apart(other))
        };
        let now = snap(cameras[own][axis] * squash[axis]);
        match last_step.filter(|_| !self.stage.smooth).map(|poses| self.cameras(poses)) {
            Some(then) if alone(&then) && alone(cameras) => {
                snap(then[own][axis] * squash[axis]).max(now - 1.0).min(now + 1.0)
            }
            _ => now,
        }
    }

    /// The output point that shows a target, held inside the picture so that its cell never vanishes.
    fn site(&self, own: usize, offset: DVec2, height: f64) -> DVec2 {
        let optics = &self.stage.optics;
        let shown = optics.uv(offset.extend(height)) / optics.shrink_at(offset.y.min(optics.depth_limits().1));
        let design = self.seats[own].focus + shown * self.stage.zoom();
        self.stage.screen.point(design.max(self.stage.picture.min).min(self.stage.picture.max))
    }
}
