//! Where the items of a scene are on screen, and which of them is under the pointer.

use glam::{DAffine3, DMat2, DVec2, DVec3, IVec2};

use super::space::Space;
use crate::edit::draft::{Draft, Live};
use crate::edit::text::{Item, Kind, Target};
use crate::frame::layout::{Attachment, CameraProjection, LayerCamera, Layout, Placement, Projector, ScaleOffset};
use crate::frame::{Frame, Pick};
use crate::projection::Rect;
use crate::scene::{Anchor, Block, Layer, LayerKind, Pivot, SolidId, rotation};

/// How near to a marker or a handle the pointer has to be, in pixels of the overlay.
const REACH: f64 = 5.0;

/// The scene through the editor's camera. Its points are output pixels.
#[derive(Clone, Copy)]
pub(crate) struct Stage<'a> {
    pub(crate) draft: &'a Draft,
    pub(crate) frame: &'a Frame,
    /// Output pixels for each of the overlay's.
    pub(crate) ui_scale: f64,
}

impl<'a> Stage<'a> {
    fn layout(&self) -> &'a Layout {
        &self.frame.layout
    }

    pub(crate) fn world(&self) -> Space {
        Space::world(self.layout())
    }

    /// The layer that an item is on. A light and a wall are on none.
    pub(crate) fn layer(&self, item: Item) -> Option<&'a Layer> {
        let mount = self.draft.mount(item).filter(|_| !matches!(item.kind, Kind::Light | Kind::Wall))?;
        self.draft.scene.inherited_layer(mount.layer, mount.parent)
    }

    pub(crate) fn is_on(&self, item: Item, kind: LayerKind) -> bool {
        self.layer(item).is_some_and(|layer| layer.kind == kind)
    }

    pub(crate) fn space(&self, item: Item) -> Option<Space> {
        let (scene, layout, mount) = (&self.draft.scene, self.layout(), self.draft.mount(item)?);
        if mount.parent.is_none() && self.layer(item).is_none() {
            return Some(self.world());
        }
        let (links, attachment) = ((mount.layer, mount.parent), Attachment::new(mount.anchor, mount.attach));
        let placed = |position| Placement::new(scene, &layout.params, links, attachment, |_| position);
        let place = placed(DVec3::ZERO)?;
        let (camera, anchor) = match place.layer.kind {
            LayerKind::Screen => {
                let anchor = layout.anchor_points(scene, place.attachment).first()?.point;
                (LayerCamera::for_screen(&layout.params, place.layer, place.time), anchor)
            }
            _ => (LayerCamera::for_view(scene, &layout.views[0], place.layer, place.layer.parallax), DVec2::ZERO),
        };
        let in_world = |position| match self.draft.live(item)? {
            Live::Block(id) => {
                let block = Block { position, parent: mount.parent, layer: scene[id].layer, ..Block::default() };
                Some(scene.block_prism(&block, layout.params.grid)?.origin)
            }
            _ => placed(position).map(|place| place.pivot + place.offset + anchor.extend(0.0)),
        };
        let origin = in_world(DVec3::ZERO)?;
        let axis = |step| if mount.parent.is_some() { Some(in_world(step)? - origin) } else { Some(step) };
        let to_world = DAffine3::from_cols(axis(DVec3::X)?, axis(DVec3::Y)?, axis(DVec3::Z)?, origin);
        let LayerCamera { mut projector, mut grid, .. } = camera;
        if place.is_child && item.kind != Kind::Block && projector.projection.perspective.is_some() {
            // In perspective a child is drawn flat, at the scale of its family's root.
            let (root, scale) = projector.project(place.pivot)?;
            grid = ScaleOffset { origin: grid.point(projector.centre + root), scale: grid.scale * scale };
            let projection = CameraProjection::orthographic(projector.projection.axes);
            projector = Projector { projection, eye: place.pivot, centre: DVec2::ZERO, ..projector };
        }
        Some(Space::new(layout, &projector, grid, to_world))
    }

    /// Where an item's position is shown.
    pub(crate) fn pivot(&self, item: Item) -> Option<DVec2> {
        self.space(item)?.show(self.draft.mount(item)?.position)
    }

    /// Where an item's position is in the world.
    pub(crate) fn world_point(&self, item: Item) -> Option<DVec3> {
        Some(self.space(item)?.to_world.transform_point3(self.draft.mount(item)?.position))
    }

    /// The corners of the art of a sprite, a text or a shape.
    pub(crate) fn art_corners(&self, item: Item) -> Option<[DVec2; 4]> {
        let (scene, is_upright) = (&self.draft.scene, self.is_on(item, LayerKind::Upright));
        let around = |pivot: Option<Pivot>, size: IVec2| {
            let pivot = pivot.unwrap_or(Pivot::At(if is_upright { Anchor::Bottom } else { Anchor::TopLeft }));
            Rect::from_size(-pivot.of(size), size)
        };
        let (area, degrees, scale) = match self.draft.live(item)? {
            Live::Sprite(id) => {
                let sprite = &scene[id];
                let image = sprite.image.and_then(|image| scene.get(image));
                let frame = image.map_or(0, |image| sprite.frame_at(image, 0.0, scene.camera.yaw));
                let size = sprite.size.or_else(|| image?.frame_size(frame))?;
                let pivot = sprite.pivot.or_else(|| image?.frame_pivot(frame));
                (around(pivot, size.as_ivec2()), sprite.rotation, sprite.scale)
            }
            Live::Text(id) => {
                (around(scene[id].pivot, scene.text_size(id)?.as_ivec2()), scene[id].rotation, scene[id].scale)
            }
            Live::Shape(id) => (scene[id].bounds(DMat2::IDENTITY), 0.0, glam::Vec2::ONE),
            _ => return None,
        };
        let (space, position) = (self.space(item)?, self.draft.mount(item)?.position);
        let down = if is_upright { DVec3::NEG_Z } else { DVec3::Y };
        let right = if is_upright { space.right() } else { DVec3::X };
        let [a, b, c, d] = area.corners().map(|corner| {
            let corner = rotation(degrees.into()) * (corner * scale.as_dvec2());
            space.show(position + right * corner.x + down * corner.y)
        });
        Some([a?, b?, c?, d?])
    }

    /// The things that have no art to point at, each with the place of its marker.
    pub(crate) fn markers(&self) -> Vec<(Item, DVec2)> {
        let (outline, picture) = (&self.draft.outline, self.frame.picture());
        let blank = outline.of_kind(Kind::Sprite).map(|(item, _)| item).filter(|item| {
            let Some(Live::Sprite(id)) = self.draft.live(*item) else { return false };
            let sprite = &self.draft.scene[id];
            (!sprite.visible || sprite.image.is_none() && sprite.size.is_none()) && sprite.fill.is_none()
        });
        let others =
            [Kind::Emitter, Kind::Light].into_iter().flat_map(|kind| outline.of_kind(kind)).map(|(item, _)| item);
        let shown = blank.chain(others).filter_map(|item| Some((item, self.pivot(item)?)));
        shown.filter(|(_, at)| picture.contains(*at)).collect()
    }

    /// Each point of an item's path or wall that is in front of the eye.
    pub(crate) fn shown_points(&self, item: Item, points: &[DVec3]) -> Vec<(Target, DVec2)> {
        let Some(space) = self.space(item).filter(|_| self.draft.has_points(item)) else { return Vec::new() };
        let shown = |(index, point): (usize, &DVec3)| Some((Target { item, point: Some(index) }, space.show(*point)?));
        points.iter().enumerate().filter_map(shown).collect()
    }

    /// The items whose points can be selected: every wall, and what is selected and has a path.
    pub(crate) fn with_points(&self, selection: &[Target]) -> Vec<Item> {
        let walls = self.draft.outline.of_kind(Kind::Wall).map(|(item, _)| item);
        let walkers = selection.iter().map(|target| target.item).filter(|item| self.draft.has_points(*item));
        let mut items = Vec::from_iter(walls.chain(walkers));
        items.sort_unstable();
        items.dedup();
        items
    }

    fn points(&self, selection: &[Target]) -> Vec<Vec<(Target, DVec2)>> {
        self.with_points(selection).into_iter().map(|item| self.shown_points(item, &self.draft.points(item))).collect()
    }

    /// Of some things on screen, the nearest that is within reach of the pointer.
    pub(crate) fn nearest<T>(&self, pointer: DVec2, things: impl IntoIterator<Item = (T, DVec2)>) -> Option<T> {
        let distances = things.into_iter().map(|(thing, at)| (thing, (at - pointer).abs().max_element()));
        let near = distances.filter(|(_, distance)| *distance <= REACH * self.ui_scale);
        near.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(thing, _)| thing)
    }

    /// What a press selects. Small things come first, because they lie over large ones.
    pub(crate) fn target_at(&self, pointer: DVec2, selection: &[Target]) -> Option<Target> {
        let lines = self.points(selection);
        let markers = self.markers().into_iter().map(|(item, at)| (Target::from(item), at));
        let walls = lines.iter().flat_map(|line| line.windows(2)).filter(|ends| ends[0].0.item.kind == Kind::Wall).map(
            |ends| {
                let (from, along) = (ends[0].1, ends[1].1 - ends[0].1);
                let share = ((pointer - from).dot(along) / along.length_squared().max(1e-9)).clamp(0.0, 1.0);
                (Target::from(ends[0].0.item), from + along * share)
            },
        );
        let small = self.nearest(pointer, lines.iter().flatten().copied().chain(markers));
        small.or_else(|| self.nearest(pointer, walls)).or_else(|| self.art_at(pointer).map(Target::from))
    }

    fn art_at(&self, pointer: DVec2) -> Option<Item> {
        let boxed = |kind| {
            let holds =
                |item: &Item| self.art_corners(*item).is_some_and(|corners| Rect::around(corners).contains(pointer));
            self.draft.outline.of_kind(kind).map(|(item, _)| item).filter(holds).last()
        };
        let picked = || match self.frame.pick(pointer) {
            Pick { sprite: Some(id), .. } => self.draft.item_of(Kind::Sprite, Live::Sprite(id)),
            Pick { solid: Some(SolidId::Block(id)), .. } => self.draft.item_of(Kind::Block, Live::Block(id)),
            _ => None,
        };
        boxed(Kind::Text).or_else(picked).or_else(|| boxed(Kind::Shape))
    }

    /// What a box selects: each item whose position is shown in it, and each point of a wall.
    pub(crate) fn targets_in(&self, area: Rect) -> Vec<Target> {
        let items = self.draft.outline.iter().map(|(item, _)| item).filter(|item| item.kind < Kind::Wall);
        let items = items.filter_map(|item| Some((Target::from(item), self.pivot(item)?)));
        let all = items.chain(self.points(&[]).into_iter().flatten());
        all.filter(|(_, at)| area.contains(*at)).map(|(target, _)| target).collect()
    }
}
