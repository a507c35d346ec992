//! Finds the solids in a part of the world, as they are now.

use glam::{DMat2, DVec2, DVec3, IVec2};

use super::pixel_grid::PixelGrid;
use crate::limits::ATTACHMENTS;
use crate::projection::Rect;
use crate::scene::{Block, Cel, Id, Layer, LayerKind, Scene, Sprite, Tilemap, rotation};
use crate::solid::{Compass, Facing, Prism, Slope};

/// The item that a face or a tile belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SolidId {
    /// A block.
    Block(Id<Block>),
    /// A tilemap, flat or with heights.
    Tilemap(Id<Tilemap>),
    /// The map of this layer.
    Layer(Id<Layer>),
    /// A sprite whose art is a solid.
    Sprite(Id<Sprite>),
}

/// One convex solid: a block, a cell of a grid or a sprite's prism.
#[derive(Clone, Debug)]
pub(crate) struct Solid {
    pub(crate) id: SolidId,
    pub(crate) cell: Option<IVec2>,
    /// In the world, with its layer's offset and drift.
    pub(crate) prism: Prism,
    pub(crate) cutaway: bool,
    pub(crate) is_translucent: bool,
}

impl Layer {
    /// Whether its positions are the world's, so that it has floors and walls.
    pub(in crate::scene) fn is_in_world(&self) -> bool {
        self.kind != LayerKind::Screen && self.parallax == DVec2::ONE && self.turns
    }

    /// Whether it shares its solids with the upright layers next to it.
    pub(crate) fn is_in_space(&self) -> bool {
        self.kind == LayerKind::Upright && self.parallax == DVec2::ONE && !self.repeat.any() && self.turns
    }
}

impl Scene {
    /// The name of the item that a pick found, if it has one.
    pub fn solid_name(&self, solid: SolidId) -> Option<&str> {
        match solid {
            SolidId::Block(id) => self.name(id),
            SolidId::Tilemap(id) => self.name(id),
            SolidId::Layer(id) => self.name(id),
            SolidId::Sprite(id) => self.name(id),
        }
    }

    pub(super) fn layer_of_solid(&self, solid: SolidId) -> Option<&Layer> {
        match solid {
            SolidId::Block(id) => self.get(id).and_then(|it| self.inherited_layer(it.layer, it.parent)),
            SolidId::Tilemap(id) => self.layer_of(self.get(id)?.layer),
            SolidId::Layer(id) => self.get(id),
            SolidId::Sprite(id) => self.get(id).and_then(|it| self.inherited_layer(it.layer, it.parent)),
        }
    }

    /// The sprite without a parent that a solid is, or that carries it.
    pub(crate) fn root_of_solid(&self, solid: SolidId) -> Option<Id<Sprite>> {
        let sprite = match solid {
            SolidId::Sprite(id) => Some(id),
            SolidId::Block(id) => self.get(id)?.parent,
            _ => None,
        };
        std::iter::successors(sprite, |id| self.get(*id)?.parent).take(ATTACHMENTS + 1).last()
    }

    /// A block's shape in the world, with its layer's offset and without that layer's drift.
    pub(crate) fn block_prism(&self, block: &Block, grid: PixelGrid) -> Option<Prism> {
        let (layer, position) = (self.inherited_layer(block.layer, block.parent)?, block.position_at(self.time()));
        let Some(parent) = block.parent else { return block.prism(position + layer.origin(), 0.0) };
        let lineage = self.lineage(parent, DVec3::ZERO, grid)?;
        let root_layer = self.layer_of(lineage.root_sprite.layer)?;
        let carried = root_layer.offset + (root_layer.velocity - layer.velocity) * self.time();
        // The offset turns about the vertical, so that it does not depend on the camera.
        let (axes, stretch) =
            (lineage.turn * lineage.axes, lineage.axes.to_cols_array_2d().map(|it| DVec2::from(it).length()));
        let heading = axes.y_axis.perp().try_normalize().map_or(DVec2::X, |left| -left);
        let (scale, mirror) =
            (DVec3::new(stretch[0], stretch[0], stretch[1]), DVec2::new(axes.determinant().signum(), 1.0));
        let offset = DMat2::from_cols(heading, heading.perp()) * (position.truncate() * mirror) * scale.x + carried;
        let origin = lineage.position() + offset.extend(position.z * scale.z + root_layer.z);
        let (size, degrees) = (block.size * scale, heading.to_angle().to_degrees());
        let own = block.prism(origin, degrees).filter(|_| size.min_element() > 0.0 && size.is_finite())?;
        let slope = own.slope.map(|it| Slope { rise: size.z, ..it });
        let prism = Prism { turn: own.turn, slope, ..Prism::block(origin, size) };
        if mirror.x > 0.0 {
            return Some(prism);
        }
        // A prism cannot be mirrored, so a mirrored one starts from its other side.
        let turn = rotation(degrees - f64::from(block.rotation));
        let mirrored = |side: Compass| if side.step().x == 0.0 { side } else { side.opposite() };
        let slope = slope.map(|it| Slope { towards: mirrored(it.towards), ..it });
        Some(Prism { origin: origin - (turn.x_axis * size.x).extend(0.0), turn, slope, ..prism })
    }

    /// Calls `visit` with each visible solid of a space whose outline may touch `area`.
    pub(crate) fn solids_near(&self, area: Rect, visit: &mut dyn FnMut(Solid)) {
        self.solids_where(area, &|_, _| true, visit);
    }

    /// The same, asking `counts` before it places a solid that is a sprite or a sprite's child. `counts` is given the
    /// root of that family, and whether the solid is a child.
    pub(super) fn solids_where(
        &self,
        area: Rect,
        counts: &dyn Fn(&Sprite, bool) -> bool,
        visit: &mut dyn FnMut(Solid),
    ) {
        self.grid_solids_near(area, visit);
        let is_carried =
            |parent| self.get(parent).and_then(|it| self.root_of(it)).is_some_and(|root| counts(root, true));
        let in_area = |layer: Option<Id<Layer>>, reach: f64| {
            let layer = self.layer_of(layer).filter(|layer| layer.is_in_space());
            Vec::from_iter(
                layer.map(|it| area.grown(DVec2::splat(reach)).moved(-it.offset - it.velocity * self.time())),
            )
        };
        for (id, block) in self.near::<Block>(&in_area).filter(|(_, block)| block.parent.is_none_or(is_carried)) {
            if let Some(solid) = self
                .block_solid(id, block)
                .filter(|it| it.prism.bounds().intersection(area).size().min_element() >= 0.0)
            {
                visit(solid);
            }
        }
        if self.may_have_solid_sprites() {
            let is_counted = |it: &Sprite| it.parent.map_or_else(|| counts(it, false), is_carried);
            for (id, sprite) in self.near::<Sprite>(&in_area).filter(|(_, it)| self.is_solid(it) && is_counted(it)) {
                self.visit_sprite(id, sprite, area, visit);
            }
        }
    }

    fn block_solid(&self, id: Id<Block>, block: &Block) -> Option<Solid> {
        let layer = self
            .inherited_layer(block.layer, block.parent)
            .filter(|it| it.is_in_space() && it.visible && block.visible)?;
        let lineage = block.parent.and_then(|parent| self.lineage(parent, DVec3::ZERO, self.pixel_grid()));
        let opacity = lineage.map_or(Some(1.0), |it| it.visible.then_some(it.opacity))? * block.opacity.min(1.0);
        let mut prism = self.block_prism(block, self.pixel_grid())?;
        prism.origin += (layer.velocity * self.time()).extend(0.0);
        let (cel, color) =
            block.art(Facing::Top).map_or(Some((Cel::white(), block.color)), |art| art.at(self, self.time()))?;
        let alpha = [block.tint.faded(opacity), layer.tint.faded(layer.opacity), color.to_unit()].map(|tint| tint.w);
        let is_translucent = alpha.iter().any(|alpha| *alpha < 1.0) || cel.is_see_through();
        Some(Solid {
            id: SolidId::Block(id),
            cell: None,
            prism,
            cutaway: block.cutaway || layer.cutaway,
            is_translucent,
        })
    }
}
