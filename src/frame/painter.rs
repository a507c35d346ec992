//! Projects, culls and sorts the pieces of one layer, for one view.

use glam::{BVec2, DMat2, DMat4, DVec2, DVec3, UVec2, Vec4};

use super::cells::Fence;
use super::lens::Lens;
use super::quad_list::Depth;
use super::stamps::Stamp;
use super::{Quad, Run, Sheaf, Source, Style};
use crate::limits::{FRAME_QUADS, SPRITE_SIDE};
use crate::projection::{self, Rect, snap, snap2};
use crate::scene::{Blend, Cel, Color, Id, Shadow, Sprite};

/// A rectangle of art in the world. Its point `p` is at `corner + axes * p` from the pivot, along
/// the ground or standing up as its layer has it.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub(super) pivot: DVec3,
    /// A further step along the ground. What lies flat is not snapped again for it, so all the
    /// pieces that share a pivot make one surface.
    pub(super) slide: DVec2,
    pub(super) axes: DMat2,
    pub(super) corner: DVec2,
    pub(super) size: UVec2,
    pub(super) slices: [UVec2; 2],
    pub(super) tint: Vec4,
    pub(super) flash: Color,
    pub(super) blend: Blend,
    pub(super) owner: Option<Id<Sprite>>,
    /// Whether it meets its neighbours edge to edge, as a tile does.
    pub(super) welded: bool,
    pub(super) nudge: DVec2,
}

impl Piece {
    pub(super) fn new(pivot: DVec3, size: UVec2, tint: Vec4) -> Self {
        Self {
            pivot,
            slide: DVec2::ZERO,
            axes: DMat2::IDENTITY,
            corner: DVec2::ZERO,
            size: size.min(UVec2::splat(SPRITE_SIDE)),
            slices: [UVec2::ZERO; 2],
            tint,
            flash: Color::TRANSPARENT,
            blend: Blend::Normal,
            owner: None,
            welded: false,
            nudge: DVec2::ZERO,
        }
    }

    /// The box around its art, from its pivot.
    pub(super) fn extent(&self) -> Rect {
        extent(self.axes, self.size).moved(self.corner)
    }
}

fn extent(axes: DMat2, size: UVec2) -> Rect {
    let (across, down) = (axes.x_axis * f64::from(size.x), axes.y_axis * f64::from(size.y));
    Rect::new(across.min(DVec2::ZERO) + down.min(DVec2::ZERO), across.max(DVec2::ZERO) + down.max(DVec2::ZERO))
}

/// How pieces stand, and what is drawn of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stance {
    Lying,
    Standing,
    Shadow(Shadow),
    Mirrored,
}

/// The part of the grid that a painter's run can be seen in.
#[derive(Clone, Debug)]
pub(super) struct Window {
    pub(super) rect: Rect,
    pub(super) fences: Vec<Fence>,
}

impl Window {
    pub(super) fn new(rect: Rect) -> Self {
        Self { rect, fences: Vec::new() }
    }

    #[inline]
    fn shows(&self, rect: Rect) -> bool {
        self.rect.overlaps(rect) && self.fences.iter().all(|fence| fence.depths(rect).1 > 0.0)
    }
}

pub(super) struct Painter {
    pub(super) lens: Lens,
    pub(super) stance: Stance,
    pub(super) window: Window,
    /// The distance between repeats, or zero along an axis without them.
    period: DVec2,
    /// Takes the world to its shadow or its mirror image.
    cast: DMat4,
    /// Whether art that is only moved stays as it was drawn.
    pub(super) keeps_art: bool,
    run: Run,
    sorts: bool,
}

impl Painter {
    pub(super) fn new(lens: Lens, stance: Stance, window: Window) -> Self {
        let cast = match stance {
            Stance::Lying | Stance::Standing => DMat4::IDENTITY,
            Stance::Shadow(shadow) => projection::shadow(shadow.direction),
            Stance::Mirrored => projection::mirror(),
        };
        let mut painter = Self {
            lens,
            stance,
            window,
            period: DVec2::ZERO,
            cast,
            keeps_art: false,
            run: Run::default(),
            sorts: false,
        };
        let orthographic = lens.optics.perspective.is_none();
        painter.keeps_art = orthographic
            && lens.snaps
            && matches!(stance, Stance::Lying | Stance::Standing)
            && lens.optics.uv(painter.downward()) == DVec2::Y;
        painter.run.perspective =
            (!orthographic && matches!(stance, Stance::Lying | Stance::Shadow(_))).then(|| lens.matrix());
        painter
    }

    pub(super) fn sorting(self, by_depth: bool) -> Self {
        Self { sorts: by_depth, ..self }
    }

    pub(super) fn repeating(self, period: DVec2) -> Self {
        Self { period, keeps_art: self.keeps_art && period == DVec2::ZERO, ..self }
    }

    /// An empty painter that repeats and sorts as this one does.
    pub(super) fn seen_from(&self, lens: Lens, window: Window) -> Self {
        Self::new(lens, self.stance, window).repeating(self.period).sorting(self.sorts)
    }

    /// Where one row down a piece's art leads in the world.
    fn downward(&self) -> DVec3 {
        if self.stance == Stance::Lying { DVec3::Y } else { self.cast.transform_vector3(DVec3::NEG_Z) }
    }

    pub(super) fn repeats(&self) -> BVec2 {
        self.period.cmpgt(DVec2::ZERO)
    }

    /// The ground on which a pivot must be for art within `reach` of it, across and up, to be seen.
    pub(super) fn ground_in_sight(&self, reach: DVec2) -> Rect {
        let rise = self.cast.transform_vector3(DVec3::Z) * reach.y;
        let lying = if self.stance == Stance::Lying { reach.y } else { 0.0 };
        let lift = self.lens.optics.uv(DVec3::Z * rise.z).abs();
        self.lens.ground_under(self.window.rect, lift).grown(DVec2::new(reach.x, lying) + rise.truncate().abs())
    }

    /// The steps along the ground to each repeat of `content` that touches `ground`.
    pub(super) fn copies(&self, content: Rect, ground: Rect, sheaf: &mut Sheaf) -> impl Iterator<Item = DVec2> + use<> {
        let (period, repeats) = (self.period, self.repeats());
        let first = DVec2::select(repeats, ((ground.min - content.max) / period).ceil(), DVec2::ZERO);
        let last = DVec2::select(repeats, ((ground.max - content.min) / period).floor(), DVec2::ZERO);
        let mut count = (last - first + 1.0).max(DVec2::ZERO);
        // Asked of each axis, because none by endlessly many is NaN.
        if !count.cmpgt(DVec2::ZERO).all() {
            count = DVec2::ZERO;
        } else if repeats.any() {
            sheaf.repeats += count.element_product();
            if sheaf.repeats > FRAME_QUADS as f64 {
                (sheaf.overflowed, count) = (true, DVec2::ZERO);
            }
        }
        let count = count.as_uvec2();
        (0..count.y).flat_map(move |y| (0..count.x).map(move |x| (first + UVec2::new(x, y).as_dvec2()) * period))
    }

    /// The quick way, for a painter that `keeps_art`: art that is neither turned, scaled nor coloured.
    #[inline(always)]
    pub(super) fn plain(&mut self, stamp: &mut Stamp, pivot: DVec3, owner: Option<Id<Sprite>>, sheaf: &mut Sheaf) {
        let at = self.lens.unsnapped(self.lens.optics.uv(pivot - self.lens.eye.extend(0.0))) + stamp.corner;
        if self.window.shows(Rect::new(at, at + stamp.size)) {
            let (source, depth) = (stamp.source(sheaf), Depth::new(pivot.y));
            self.push(Quad { at: at.as_vec2(), source, style: Quad::PLAIN, owner, depth }, sheaf);
        }
    }

    /// Paints a piece and its repeats.
    pub(super) fn repeated(&mut self, cel: &Cel, piece: &Piece, sheaf: &mut Sheaf) {
        if !self.repeats().any() {
            return self.piece(cel, piece, sheaf);
        }
        let (extent, at) = (piece.extent(), piece.pivot.truncate() + piece.slide);
        let reach = extent.min.abs().max(extent.max.abs()) + DVec2::Y * piece.pivot.z.abs();
        for step in self.copies(Rect::new(at, at), self.ground_in_sight(reach), sheaf) {
            self.piece(cel, &Piece { slide: piece.slide + step, welded: true, ..*piece }, sheaf);
        }
    }

    pub(super) fn piece(&mut self, cel: &Cel, piece: &Piece, sheaf: &mut Sheaf) {
        if let Some((at, style)) = self.place(piece).filter(|_| cel.size.min_element() > 0) {
            let plain = self.run.perspective.is_none() && style == Style::plain(cel.size);
            self.add(piece, at, sheaf.art(cel), (!plain).then_some(style), sheaf);
        }
    }

    /// Paints a piece whose pixels are not a cel's.
    pub(super) fn surface(&mut self, source: Source, piece: &Piece, sheaf: &mut Sheaf) {
        if let Some((at, style)) = self.place(piece) {
            self.add(piece, at, sheaf.add_source(source), Some(style), sheaf);
        }
    }

    fn add(&mut self, piece: &Piece, at: DVec2, source: u32, style: Option<Style>, sheaf: &mut Sheaf) {
        let index = style.map_or(Quad::PLAIN, |_| self.run.styles.len() as u32);
        self.run.styles.extend(style);
        let depth = Depth::new(piece.pivot.y + piece.slide.y);
        self.push(Quad { at: at.as_vec2(), source, style: index, owner: piece.owner, depth }, sheaf);
    }

    #[inline]
    fn push(&mut self, quad: Quad, sheaf: &mut Sheaf) {
        if self.run.quads.len() == FRAME_QUADS {
            self.run.styles.truncate(FRAME_QUADS);
            sheaf.overflowed = true;
            return;
        }
        self.run.quads.push(quad);
    }

    /// The piece's unsnapped pivot and its style, if it can be seen.
    fn place(&self, piece: &Piece) -> Option<(DVec2, Style)> {
        let (foot, slide) = match self.stance {
            Stance::Lying => (piece.pivot, piece.slide),
            _ => (self.cast.transform_point3(piece.pivot + piece.slide.extend(0.0)), DVec2::ZERO),
        };
        let (lens, optics) = (&self.lens, &self.lens.optics);
        let (at, basis, slide) = if self.run.perspective.is_some() {
            let basis = DMat2::from_cols(DVec2::X, self.downward().truncate());
            (DVec2::ZERO, basis, foot.truncate() - lens.eye + slide)
        } else {
            let (offset, scale) = lens.project(foot)?;
            let basis = DMat2::from_cols(DVec2::X, optics.uv(self.downward())) * scale;
            let (at, rest) = match (lens.snaps, piece.welded && optics.perspective.is_some()) {
                (true, false) => (lens.unsnapped(offset), DVec2::ZERO),
                // Columns of standing tiles that each snapped sideways would part.
                (true, true) => (lens.centre, DVec2::new(offset.x, snap(offset.y))),
                (false, _) => (DVec2::ZERO, lens.centre + offset),
            };
            (at, basis, rest + slide * optics.squash())
        };
        let (axes, shift) = (basis * piece.axes, slide + basis * piece.corner);

        let covered = extent(axes, piece.size).moved(snap2(at) + shift);
        let seen = match self.run.perspective {
            Some(_) => lens
                .ground_under(self.window.rect, optics.uv(DVec3::Z * foot.z).abs())
                .overlaps(covered.moved(lens.eye)),
            None => self.window.shows(covered),
        };
        let area = axes.as_mat2().determinant().abs();
        if !(seen
            && area > 1e-12
            && area.is_finite()
            && covered.size().is_finite()
            && foot.is_finite()
            && piece.tint.w > 0.0)
        {
            return None;
        }

        // Whole pixels move from the shift to the pivot, where `f32` holds them exactly.
        let whole = snap2(shift);
        let mut style = Style {
            axes: axes.as_mat2(),
            shift: (shift - whole).as_vec2(),
            height: self.run.perspective.map_or(0.0, |_| foot.z as f32),
            slices: piece.slices,
            tint: piece.tint,
            flash: piece.flash,
            blend: piece.blend,
            nudge: piece.nudge,
            ..Style::plain(piece.size)
        };
        style.soft = !(piece.welded || lens.snaps && style.keeps_to_grid());
        if let Stance::Shadow(Shadow { color, .. }) = self.stance {
            let tint = Vec4::ONE.with_w(style.tint.w * color.to_unit().w);
            style = Style { tint, flash: Color { a: 255, ..color }, blend: Blend::Normal, ..style };
        }
        Some((at + whole, style))
    }

    pub(super) fn finish(mut self) -> Run {
        if self.sorts {
            self.run.quads.sort_by_depth();
        }
        self.run
    }
}
