use bytemuck::{Pod, Zeroable};
use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, UVec2, Vec4Swizzles};

use crate::frame::draw::{DrawList, Quad, Transform, shader_time};
use crate::frame::layout::ScaleOffset;
use crate::projection::{Rect, screen_from_clip, snap2};

/// A rectangle of a render target, and how the grid lands on it.
#[derive(Clone, Copy)]
pub(crate) struct Surface {
    pub(crate) rect: Rect,
    /// A grid point is at `origin + scale * point` in the target.
    pub(crate) scale: DVec2,
    pub(crate) origin: DVec2,
    /// Whether its texels are output pixels.
    pub(crate) native: bool,
    pub(crate) output_from_target: ScaleOffset,
}

/// The uniforms of a draw of quads. `quad/finish.wgsl` explains them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub(crate) struct QuadDraw {
    pub(crate) clip_from_ground: [f32; 16],
    pub(crate) scale: [f32; 2],
    pub(crate) origin: [f32; 2],
    pub(crate) target_size: [f32; 2],
    pub(crate) dither_corner: [f32; 2],
    pub(crate) world_origin: [f32; 3],
    pub(crate) time: f32,
    pub(crate) output_scale: f32,
    pub(crate) reflection: f32,
    pub(crate) dither_side: f32,
    pub(crate) first_style: u32,
    pub(crate) flags: u32,
    pub(crate) features: u32,
    pub(crate) right: [f32; 2],
    pub(crate) masks: [u32; 2],
    pub(crate) mirror_flip: f32,
    pub(crate) allowed_features: u32,
    pub(crate) space: SpaceDraw,
}

/// The uniforms of a draw that is part of a space. `quad/finish.wgsl` explains them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct SpaceDraw {
    pub(crate) ray_start: [[f32; 4]; 3],
    pub(crate) ray_step: [[f32; 4]; 3],
    pub(crate) anchor: [f32; 2],
    pub(crate) id_offset: [f32; 2],
    pub(crate) sun_color: [f32; 4],
    pub(crate) near: [f32; 2],
    pub(crate) sun_direction: [f32; 2],
    pub(crate) sun_origin: [f32; 2],
    pub(crate) sun_size: [f32; 2],
    pub(crate) sun_cells_per_unit: f32,
    pub(crate) sun_first_cell: u32,
    pub(crate) first_plane: u32,
    pub(crate) unused: u32,
}

impl QuadDraw {
    pub(super) const UPRIGHT: u32 = 1;
    pub(super) const SHADOWS_ONLY: u32 = 2;
    pub(super) const AMBIENT_ONLY: u32 = 4;
    pub(super) const DITHERS_BY_QUAD: u32 = 8;
    pub(super) const LIGHTS_BY_GRID: u32 = 16;
    pub(super) const BEHIND_TRANSLUCENT: u32 = 1024;
}

impl Surface {
    /// The texels that a list may draw on, unless there are none.
    pub(super) fn scissor(&self, list: &DrawList) -> Option<Rect> {
        let clip = list
            .clip
            .map_or(Rect::EVERYTHING, |clip| clip.map(|corner| self.origin + self.scale * corner).by_centres());
        Some(self.rect.intersection(clip)).filter(|scissor| !scissor.is_empty())
    }

    /// The whole texels that quads of a list may touch, through any filter, if they lie within `bounds`.
    pub(super) fn texels_under(&self, list: &DrawList, bounds: Rect) -> Rect {
        let on_grid = bounds.grown(DVec2::ONE).map(|corner| self.origin + self.scale * corner);
        if list.perspective.is_some() { self.rect } else { on_grid.grown(DVec2::ONE).whole() }
    }

    /// Whether the grid's pixels are its texels, as small quads need.
    pub(super) fn is_on_texels(&self) -> bool {
        self.scale == DVec2::ONE && self.origin == self.origin.floor()
    }

    /// The homography from a quad's points to the target, and the row that gives a point's homogeneous depth.
    pub(super) fn project(&self, list: &DrawList, quad: &Quad, transform: &Transform) -> (DMat3, DVec3) {
        let (axes, corner) = (transform.axes.as_dmat2(), snap2(quad.at.as_dvec2()) + transform.shift.as_dvec2());
        let columns = [(axes.x_axis, 0.0, 0.0), (axes.y_axis, 0.0, 0.0), (corner, transform.height.into(), 1.0)]
            .map(|column| list.perspective.unwrap_or(DMat4::IDENTITY) * DVec4::from(column));
        let [x, y, w] = columns.map(|it| (it.xy() * self.scale + it.w * self.origin).extend(it.w));
        (DMat3::from_cols(x, y, w), columns.map(|column| column.z).into())
    }

    /// The uniforms that depend only on the surface and the list. The others are zero.
    pub(super) fn uniforms(&self, list: &DrawList, target_size: UVec2) -> QuadDraw {
        let texel_from_grid =
            DMat4::from_translation(self.origin.extend(0.0)) * DMat4::from_scale(DVec3::from((self.scale, 1.0)));
        let clip_from_ground = |matrix| screen_from_clip(target_size.as_dvec2()).inverse() * texel_from_grid * matrix;
        let dither_origin = list.dither_origin.unwrap_or_default().floor().rem_euclid(DVec2::splat(8.0));
        QuadDraw {
            clip_from_ground: list.perspective.map_or(DMat4::IDENTITY, clip_from_ground).as_mat4().to_cols_array(),
            scale: self.scale.as_vec2().into(),
            origin: self.origin.as_vec2().into(),
            target_size: target_size.as_vec2().into(),
            dither_corner: (self.origin + self.scale * dither_origin).as_vec2().into(),
            world_origin: list.world_origin.as_vec3().into(),
            right: list.right.as_vec2().into(),
            time: shader_time(list.time),
            ..QuadDraw::zeroed()
        }
    }
}
