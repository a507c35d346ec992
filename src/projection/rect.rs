use glam::{DMat2, DVec2};

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: DVec2,
    /// The bottom right corner.
    pub max: DVec2,
}

impl Rect {
    pub(crate) const EVERYTHING: Self = Self::new(DVec2::NEG_INFINITY, DVec2::INFINITY);
    /// The empty rectangle: its union with another is the other.
    pub(crate) const NOTHING: Self = Self::new(DVec2::INFINITY, DVec2::NEG_INFINITY);

    /// The rectangle between two corners.
    pub const fn new(min: DVec2, max: DVec2) -> Self {
        Self { min, max }
    }

    /// The rectangle with this top left corner and this size, as a scene file gives one.
    pub fn from_size(corner: impl Into<DVec2>, size: impl Into<DVec2>) -> Self {
        let min = corner.into();
        Self { min, max: min + size.into() }
    }

    /// Its width and height.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// Whether a point is inside. The right and bottom edges are outside.
    pub fn contains(self, point: DVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max).all()
    }

    pub(crate) fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::NOTHING, |rect, point| rect.union(Self::new(point, point)))
    }

    pub(crate) fn center(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    pub(crate) fn corners(self) -> [DVec2; 4] {
        [self.min, DVec2::new(self.max.x, self.min.y), self.max, DVec2::new(self.min.x, self.max.y)]
    }

    pub(crate) fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether the insides meet. Nothing meets a rectangle with a NaN in it.
    #[inline]
    pub(crate) fn overlaps(self, other: Self) -> bool {
        (self.min.x < other.max.x)
            & (self.min.y < other.max.y)
            & (other.min.x < self.max.x)
            & (other.min.y < self.max.y)
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self::new(self.min.min(other.min), self.max.max(other.max))
    }

    pub(crate) fn intersection(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The rectangle with each edge moved outwards by a distance along its axis. A negative one shrinks it.
    pub fn grown(self, margin: DVec2) -> Self {
        Self::new(self.min - margin, self.max + margin)
    }

    pub(crate) fn moved(self, offset: DVec2) -> Self {
        Self::new(self.min + offset, self.max + offset)
    }

    /// Both corners through a function that keeps their order.
    pub(crate) fn map(self, function: impl Fn(DVec2) -> DVec2) -> Self {
        Self::new(function(self.min), function(self.max))
    }

    /// The box around it after a linear map.
    pub(crate) fn transformed(self, matrix: DMat2) -> Self {
        let span =
            |axis: DVec2, from: f64, to: f64| Self::new((axis * from).min(axis * to), (axis * from).max(axis * to));
        let (across, down) = (span(matrix.x_axis, self.min.x, self.max.x), span(matrix.y_axis, self.min.y, self.max.y));
        Self::new(across.min + down.min, across.max + down.max)
    }

    /// The whole cells that it touches, allowing for rounding error.
    pub(crate) fn whole(self) -> Self {
        Self::new((self.min + 1e-7).floor(), (self.max - 1e-7).ceil())
    }

    /// The whole cells whose centres it contains.
    pub(crate) fn by_centres(self) -> Self {
        self.map(|corner| (corner - 0.5).ceil())
    }

    /// Its two halves, cut at a whole number across its longer side.
    pub(crate) fn halves(self) -> [Self; 2] {
        self.halves_along(usize::from(self.size().y > self.size().x))
    }

    pub(crate) fn halves_along(self, axis: usize) -> [Self; 2] {
        self.cut(axis, self.center()[axis].floor())
    }

    /// The parts before and after a coordinate along an axis.
    pub(crate) fn cut(self, axis: usize, at: f64) -> [Self; 2] {
        let (mut first, mut second) = (self, self);
        (first.max[axis], second.min[axis]) = (at, at);
        [first, second]
    }

    /// Left, top, right and bottom, for a shader.
    pub(crate) fn to_edges(self) -> [f32; 4] {
        glam::DVec4::from((self.min, self.max)).as_vec4().into()
    }
}
