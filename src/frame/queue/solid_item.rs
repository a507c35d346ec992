//! A solid as the queues take it.

use glam::{DVec2, DVec3, IVec2, UVec2};

use super::DrawItem;
use crate::frame::draw::Style;
use crate::frame::layout::Correction;
use crate::projection::Rect;
use crate::scene::{Cel, Color, SolidId};
use crate::solid::{Face, Neighbours, Prism};

/// A face with its art, which repeats over it.
#[derive(Clone, Copy)]
pub(crate) struct PaintedFace<'a> {
    pub(crate) face: Face,
    pub(crate) cel: &'a Cel,
    /// Multiplies the art, before any shader. It is the colour of a face whose art is the white pixel.
    pub(crate) color: Color,
    /// The edges of the art that do not repeat, as a [`DrawItem`] has them.
    pub(crate) slices: [UVec2; 2],
}

impl<'a> PaintedFace<'a> {
    pub(crate) fn new(face: Face, cel: &'a Cel, color: Color) -> Self {
        Self { face, cel, color, slices: [UVec2::ZERO; 2] }
    }

    /// An item's art with its pivot at `foot`. One step right in the item's plane is `basis[0]`, and one down `basis[1]`.
    pub(crate) fn of_item(cel: &'a Cel, item: &DrawItem, foot: DVec3, basis: [DVec3; 2]) -> Self {
        let in_world = |step: DVec2| step.x * basis[0] + step.y * basis[1];
        let (origin, axes) = (foot + in_world(item.corner), [item.axes.x_axis, item.axes.y_axis].map(in_world));
        let face = Face::new(origin, axes, item.size.as_dvec2(), basis[0].cross(basis[1]).normalize());
        Self { face: Face { rect: item.local_rect(), ..face }, cel, color: Color::WHITE, slices: item.slices }
    }
}

/// What a solid is made of.
#[derive(Clone, Copy)]
pub(crate) enum SolidShape<'a> {
    /// The faces of a prism that its neighbours leave open.
    Prism(&'a Prism, Neighbours, &'a [PaintedFace<'a>]),
    /// Art that is drawn as a card is, and that counts as this prism.
    Drawn(&'a Prism, &'a Cel, &'a DrawItem),
    /// The faces of a closed shape that need not be convex, and the box around it. No card leans on it.
    Mesh(&'a Prism, &'a [PaintedFace<'a>]),
    /// One face that is seen from both sides.
    TwoSided(&'a PaintedFace<'a>),
}

/// A solid, as the walk hands it to a queue. Its points are in the world, with its layer's offset and without that
/// layer's drift.
#[derive(Clone, Copy)]
pub(crate) struct SolidItem<'a> {
    pub(crate) id: SolidId,
    pub(crate) cell: Option<IVec2>,
    pub(crate) shape: SolidShape<'a>,
    /// The point that is snapped to the grid, and takes the whole solid with it. Solids that share one have no cracks.
    pub(crate) anchor: DVec3,
    /// The offset from `anchor` to a child's own pivot. It is snapped by itself, so the child never trembles.
    pub(crate) offset: DVec3,
    pub(crate) style: Style,
    pub(crate) shade: f32,
    /// Of two faces in one plane, that with the higher order is drawn.
    pub(crate) order: i32,
    pub(crate) shadow: bool,
    pub(crate) reflection: bool,
    pub(crate) pickable: bool,
    pub(crate) cutaway: bool,
    /// The colour of a line of one pixel around all that is seen of it.
    pub(crate) outline: Color,
    pub(crate) silhouette: Color,
}

impl<'a> SolidItem<'a> {
    /// A solid that snaps with the world's origin, casts shadows, is mirrored and can be picked.
    pub(crate) fn new(id: SolidId, shape: SolidShape<'a>, style: Style) -> Self {
        Self {
            id,
            cell: None,
            shape,
            anchor: DVec3::ZERO,
            offset: DVec3::ZERO,
            style,
            shade: 0.0,
            order: 0,
            shadow: true,
            reflection: true,
            pickable: true,
            cutaway: false,
            outline: Color::TRANSPARENT,
            silhouette: Color::TRANSPARENT,
        }
    }

    /// The solid's faces. Drawn art has none.
    pub(super) fn faces(&self) -> &'a [PaintedFace<'a>] {
        match self.shape {
            SolidShape::Prism(_, _, faces) | SolidShape::Mesh(_, faces) => faces,
            SolidShape::TwoSided(face) => std::slice::from_ref(face),
            SolidShape::Drawn(..) => &[],
        }
    }

    /// The box around it on the ground, and how far it reaches from z = 0, up or down.
    pub(crate) fn bounds(&self) -> (Rect, f64) {
        let (prism, art) = match self.shape {
            SolidShape::Prism(prism, ..) | SolidShape::Mesh(prism, _) => (prism, 0.0),
            SolidShape::Drawn(prism, _, item) => (prism, item.reach()),
            SolidShape::TwoSided(_) => {
                let corners = self.faces().iter().flat_map(|it| it.face.corners());
                let (least, most) =
                    corners.fold((DVec3::MAX, DVec3::MIN), |(least, most), at| (least.min(at), most.max(at)));
                return (Rect::new(least.truncate(), most.truncate()), most.z.max(-least.z));
            }
        };
        (prism.bounds().grown(DVec2::splat(art)), prism.origin.z.abs() + prism.height.max(art))
    }
}

/// Where one copy of a solid is drawn, in one view.
#[derive(Clone, Copy)]
pub(crate) struct SolidPlace {
    /// How far its layer's drift and repeats move it.
    pub(crate) moved: DVec3,
    pub(crate) correction: Correction,
    /// The index of the solid's group among those of the frame.
    pub(crate) group: usize,
    pub(crate) dissolved: f32,
}
