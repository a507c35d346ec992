//! A grid of coloured cubes.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{U16Vec3, UVec2, UVec3};
use image::RgbaImage;

use super::bitmap::{Bitmap, Cel, Texel};
use super::mesh::Mesh;
use crate::error::DataError;
use crate::limits::{MODEL_CUBES, MODEL_SIDE};
use crate::scene::color::Color;
use crate::solid::voxels;

/// One cell of a [`Model`], a world unit on each side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cube {
    /// Its colour. A cube is opaque, and a colour with alpha under a half leaves its cell empty.
    pub color: Color,
    /// The colour in which it shines by itself, by its alpha, while lighting is on.
    pub emission: Color,
}

impl Cube {
    /// No cube.
    pub const EMPTY: Self = Self { color: Color::TRANSPARENT, emission: Color::TRANSPARENT };
}

/// A cube that does not shine.
impl From<Color> for Cube {
    fn from(color: Color) -> Self {
        Self { color, emission: Color::TRANSPARENT }
    }
}

/// A grid of cubes, with x to the east, y to the south and z up. Clones share their cubes until one is changed.
///
/// A sprite shows a model through an [`Image`](crate::Image), each of whose frames may be one.
///
/// ```
/// use pixloom::{Color, Cube, Image, Model, glam::uvec3};
///
/// let mut post = Model::new(uvec3(1, 1, 8))?;
/// for z in 0..8 {
///     post.set(uvec3(0, 0, z), Color::rgb(90, 60, 40))?;
/// }
/// post.set(uvec3(0, 0, 7), Cube { color: Color::WHITE, emission: Color::rgb(255, 220, 120) })?;
/// let image = Image::from(post);
/// assert_eq!(image.model(0).map(Model::size), Some(uvec3(1, 1, 8)));
/// # Ok::<(), pixloom::DataError>(())
/// ```
#[derive(Clone)]
pub struct Model {
    size: UVec3,
    cells: Arc<Cells>,
}

/// RGBA values in rows from west to east, which run from north to south in slices from the bottom up.
#[derive(Clone)]
struct Cells {
    /// Alpha is 255 for a cube and 0 for none.
    colors: Vec<[u8; 4]>,
    /// Empty until a cube shines.
    emission: Vec<[u8; 4]>,
    derived: Derived,
}

/// What is worked out from the cubes when it is first needed, and dropped when they change.
#[derive(Default)]
struct Derived {
    top_view: OnceLock<Cel>,
    mesh: OnceLock<Mesh>,
    boxes: OnceLock<Vec<[U16Vec3; 2]>>,
}

/// Cells are cloned in order to be changed, so the copy starts with nothing.
impl Clone for Derived {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Model {
    /// A model with no cubes yet.
    ///
    /// # Errors
    ///
    /// If a side is 0 or over 4,096, or there are more than 2^27 cells.
    pub fn new(size: UVec3) -> Result<Self, DataError> {
        let colors = vec![[0; 4]; Self::cell_count(size)?];
        Ok(Self { size, cells: Arc::new(Cells { colors, emission: Vec::new(), derived: Derived::default() }) })
    }

    /// A stack of pictures seen from above, from the bottom up. Each pixel with alpha of a half or more is a cube.
    ///
    /// # Errors
    ///
    /// If there are no slices, if they differ in size, or as [`new`](Self::new).
    pub fn from_slices(slices: impl IntoIterator<Item = RgbaImage>) -> Result<Self, DataError> {
        Self::from_cels(&slices.into_iter().map(Cel::whole).collect::<Vec<_>>())
    }

    /// As [`from_slices`](Self::from_slices), with the slices' emission maps.
    pub(crate) fn from_cels(slices: &[Cel]) -> Result<Self, DataError> {
        let base = slices.first().map_or(UVec2::ZERO, |slice| slice.size);
        if let Some(other) = slices.iter().find(|slice| slice.size != base) {
            return Err(DataError::UnequalSlices(base, other.size));
        }
        let mut model = Self::new(base.extend(slices.len() as u32))?;
        let cubes = (0..).zip(slices).flat_map(|(z, slice)| {
            (0..base.y).flat_map(move |y| (0..base.x).map(move |x| UVec2::new(x, y))).map(move |at| {
                let shine = slice.bitmap.emission().map(|map| map[(slice.origin + at).into()].0);
                (at.extend(z), Cube { color: slice.pixel(at).0.into(), emission: shine.unwrap_or_default().into() })
            })
        });
        model.fill(cubes);
        Ok(model)
    }

    /// How many cells a model of this size has, if it is within the limits.
    pub(crate) fn cell_count(size: UVec3) -> Result<usize, DataError> {
        let is_allowed = size.min_element() > 0
            && size.max_element() <= MODEL_SIDE
            && size.as_u64vec3().element_product() <= MODEL_CUBES;
        is_allowed.then(|| size.element_product() as usize).ok_or(DataError::ModelSize(size))
    }

    /// Its width, depth and height.
    pub fn size(&self) -> UVec3 {
        self.size
    }

    /// The cube in a cell, if there is one.
    pub fn get(&self, at: UVec3) -> Option<Cube> {
        let [color, emission] = at.cmplt(self.size).all().then(|| self.texel(at))?.map(Color::from);
        (color.a > 0).then_some(Cube { color, emission })
    }

    /// Puts a cube, or a [`Color`], in a cell. [`Cube::EMPTY`] clears it.
    ///
    /// # Errors
    ///
    /// If the cell is outside the model.
    pub fn set(&mut self, at: UVec3, cube: impl Into<Cube>) -> Result<(), DataError> {
        if at.cmpge(self.size).any() {
            return Err(DataError::OutsideModel(at, self.size));
        }
        self.fill([(at, cube.into())]);
        Ok(())
    }

    /// Sets many cells, which must be inside the model.
    pub(crate) fn fill(&mut self, cubes: impl IntoIterator<Item = (UVec3, Cube)>) {
        let Cells { colors, emission, derived } = Arc::make_mut(&mut self.cells);
        *derived = Derived::default();
        cubes.into_iter().for_each(|(at, Cube { color, emission: shine })| {
            let index = index(at, self.size);
            colors[index] = if color.a < 128 { [0; 4] } else { [color.r, color.g, color.b, 255] };
            if shine.a > 0 && emission.is_empty() {
                *emission = vec![[0; 4]; colors.len()];
            }
            // Memory that is never written takes no room, and few cubes shine.
            if let Some(cell) = emission.get_mut(index).filter(|cell| cell[3] > 0 || shine.a > 0) {
                *cell = shine.into();
            }
        });
    }

    /// How many sides of cubes no other cube covers. The mesh has a texel for each.
    pub(crate) fn surface(&self) -> u64 {
        let (colors, mut touching) = (&self.cells.colors[..], 0);
        // Along each axis, a cell's neighbour is `step` cells later within a block of `length` cells.
        let [row, slice] = [self.size.x, self.size.x * self.size.y].map(|count| count as usize);
        for (step, length) in [(1, row), (row, slice), (slice, colors.len())] {
            for block in colors.chunks(length) {
                touching += block.iter().zip(&block[step..]).filter(|(this, next)| this[3] & next[3] > 0).count();
            }
        }
        6 * colors.iter().filter(|color| color[3] > 0).count() as u64 - 2 * touching as u64
    }

    /// The highest cube of each column.
    pub(super) fn top_view(&self) -> &Cel {
        self.cells.derived.top_view.get_or_init(|| {
            let size = self.size.truncate();
            let mut highest = vec![None; size.element_product() as usize];
            for (z, slice) in (0..).zip(self.cells.colors.chunks(highest.len())) {
                highest.iter_mut().zip(slice).filter(|(_, color)| color[3] > 0).for_each(|(top, _)| *top = Some(z));
            }
            let columns = (0..size.y).flat_map(|y| (0..size.x).map(move |x| UVec2::new(x, y))).zip(highest);
            let texels = columns.filter_map(|(at, z)| Some((at, self.texel(at.extend(z?)))));
            Cel { bitmap: Bitmap::of_texels(size, [0; 4], self.shines(), texels), origin: UVec2::ZERO, size }
        })
    }

    pub(crate) fn mesh(&self) -> &Mesh {
        let patches = || voxels::patches(self.size, self.is_filled());
        self.cells.derived.mesh.get_or_init(|| Mesh::new(patches(), self.shines(), |cell| self.texel(cell)))
    }

    /// Boxes that hold exactly its cubes, each as its lowest corner and its size.
    pub(crate) fn boxes(&self) -> &[[U16Vec3; 2]] {
        self.cells.derived.boxes.get_or_init(|| voxels::boxes(self.size, self.is_filled()))
    }

    fn is_filled(&self) -> impl Fn(usize) -> bool {
        let colors = &self.cells.colors[..];
        move |index| colors[index][3] > 0
    }

    fn shines(&self) -> bool {
        !self.cells.emission.is_empty()
    }

    #[inline]
    fn texel(&self, cell: UVec3) -> Texel {
        let index = index(cell, self.size);
        [self.cells.colors[index], self.cells.emission.get(index).copied().unwrap_or_default()]
    }
}

fn index(at: UVec3, size: UVec3) -> usize {
    (at.x + size.x * (at.y + size.y * at.z)) as usize
}

impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Model({})", self.size)
    }
}
