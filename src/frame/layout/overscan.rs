//! What a view needs beyond the part of the output that it shows: glow shines in from just out of sight, and
//! water seen from the side mirrors what is above the picture.

use glam::DVec2;

use super::{LayerCamera, View};
use crate::projection::{Rect, snap};
use crate::scene::{Glow, Layer, LayerKind, Scene};

/// Water mirrors nothing that is more than this many heights of a view above that view.
const MIRROR_REACH: f64 = 3.0;

/// All lengths are in output pixels. The default needs nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Overscan {
    /// How far glow spreads.
    pub(crate) glow: f64,
    /// The row of the highest waterline.
    waterline: Option<f64>,
    /// How far above the view a mirror image may start.
    mirror_reach: f64,
}

impl Overscan {
    /// `height` is that of the picture.
    pub(super) fn new(scene: &Scene, view: &View, glow: Option<Glow>, height: f64) -> Self {
        let rows = scene.iter::<Layer>().filter(|(_, layer)| layer.visible).filter_map(|(_, layer)| {
            let row = waterline_row(scene, view, layer)?;
            Some(view.grid(layer.parallax).point(DVec2::splat(row)).y)
        });
        Self {
            glow: glow.map_or(0.0, |glow| (f64::from(glow.radius.ceil()) + 2.0) * view.scale() + 2.0),
            waterline: rows.reduce(f64::min),
            mirror_reach: MIRROR_REACH * height,
        }
    }

    /// Whether a view that shows `rect` may need pixels that lie beyond its dividers by more than glow spreads.
    pub(crate) fn mirrors(&self, rect: Rect) -> bool {
        self.waterline.is_some_and(|row| row < rect.max.y)
    }

    /// All the output pixels, on or off the picture, that a view needs in order to show `rect`.
    pub(crate) fn around(&self, rect: Rect) -> Rect {
        let mirrored = self.waterline.map_or(f64::INFINITY, |row| 2.0 * row - rect.max.y - 2.0);
        let top = mirrored.max(rect.min.y - self.mirror_reach).min(rect.min.y - self.glow);
        let grown = rect.grown(DVec2::splat(self.glow));
        Rect::new(grown.min.with_y(top), grown.max)
    }
}

/// The edge between two rows of a view's grid that a layer mirrors about, if it mirrors about a waterline.
pub(crate) fn waterline_row(scene: &Scene, view: &View, layer: &Layer) -> Option<f64> {
    let y = layer.waterline.filter(|_| layer.kind == LayerKind::Ground && layer.reflection > 0.0)?;
    let projector = LayerCamera::for_view(scene, view, layer, layer.parallax).projector;
    // Under a yaw the line slants, and its row is taken where it passes the focus.
    let x = projector.ground(view.focus)?.x;
    let (offset, _) = projector.project(DVec2::new(x, y + layer.offset.y).extend(0.0))?;
    Some(snap(projector.centre.y + offset.y)).filter(|row| row.is_finite())
}
