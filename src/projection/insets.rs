use glam::DVec2;

use super::Rect;

/// The room that UI panels take at each edge of a screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Insets {
    pub left: f64,
    pub right: f64,
    pub top: f64,
    pub bottom: f64,
}

impl Insets {
    /// The same insets in a unit that is `factor` times smaller.
    ///
    /// ```
    /// # use pixloom::projection::Insets;
    /// assert_eq!(Insets { top: 20.0, ..Insets::default() }.scaled(1.5).top, 30.0);
    /// ```
    #[must_use]
    pub fn scaled(self, factor: f64) -> Self {
        Self {
            left: self.left * factor,
            right: self.right * factor,
            top: self.top * factor,
            bottom: self.bottom * factor,
        }
    }

    /// What the insets leave of a screen.
    ///
    /// Opposite insets that would leave less than one pixel shrink in proportion until they leave
    /// one. An inset that is negative or not finite counts as zero.
    ///
    /// ```
    /// # use pixloom::{glam::DVec2, projection::Insets};
    /// let panel = Insets { left: 80.0, ..Insets::default() };
    /// assert_eq!(panel.play_area(DVec2::new(320.0, 180.0)).size(), DVec2::new(240.0, 180.0));
    /// assert_eq!(panel.play_area(DVec2::new(41.0, 30.0)).size(), DVec2::new(1.0, 30.0));
    /// ```
    pub fn play_area(self, resolution: DVec2) -> Rect {
        let valid = |inset: f64| if inset.is_finite() { inset.clamp(0.0, 1e15) } else { 0.0 };
        let (before, after) =
            (DVec2::new(self.left, self.top).map(valid), DVec2::new(self.right, self.bottom).map(valid));
        let room = (resolution - 1.0).max(DVec2::ZERO);
        let share = DVec2::select((before + after).cmpgt(room), room / (before + after), DVec2::ONE);
        Rect::new(before * share, resolution - after * share)
    }
}

/// A UI that is laid out for one resolution and scaled to others.
///
/// ```
/// use pixloom::glam::DVec2;
/// use pixloom::projection::{UiMatch, UiScale};
///
/// let ui = UiScale::new(DVec2::new(1920.0, 1080.0), UiMatch::Width);
/// let window = DVec2::new(1439.0, 657.0);
/// assert!(ui.canvas_size(window).abs_diff_eq(DVec2::new(1920.0, 876.6088), 1e-4));
/// assert!((ui.pixels_per_unit(window) - 0.749479).abs() < 1e-6);
/// assert_eq!((188.0 * ui.pixels_per_unit(window)).round(), 141.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct UiScale {
    /// The resolution at which one unit is one pixel.
    pub reference: DVec2,
    /// The side that always measures the same number of units.
    pub matched: UiMatch,
}

/// The side of the screen that a [`UiScale`] keeps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum UiMatch {
    #[default]
    Width,
    Height,
}

impl UiScale {
    /// A UI laid out for `reference`.
    pub fn new(reference: DVec2, matched: UiMatch) -> Self {
        Self { reference, matched }
    }

    /// The size of one unit on a screen.
    pub fn pixels_per_unit(self, resolution: DVec2) -> f64 {
        match self.matched {
            UiMatch::Width => resolution.x / self.reference.x,
            UiMatch::Height => resolution.y / self.reference.y,
        }
    }

    /// The size of a screen in units.
    pub fn canvas_size(self, resolution: DVec2) -> DVec2 {
        resolution / self.pixels_per_unit(resolution)
    }
}
