//! Walks a sprite as a player's keys or stick say, among solids and walls.

use glam::{DVec2, DVec3};

use crate::projection::Rect;
use crate::scene::{Control, Id, Keys, Layer, Scene, Sprite, Tilemap};
use crate::solid::{Collider, Walker};

impl Scene {
    /// Walks a sprite for some seconds in a direction on screen, at the speed of its `control`: x is right and y is
    /// down, however the camera is turned. It [slides](Self::slide) along what is in its way.
    ///
    /// A direction longer than 1 counts as 1, so a diagonal is no faster. Call it in every frame, with zero to stand.
    ///
    /// ```
    /// use pixloom::{Scene, Sprite, glam::DVec3};
    ///
    /// let mut scene = Scene::new();
    /// let hero = scene.add(Sprite::default());
    /// scene.camera.yaw = 90.0;
    /// scene.steer(hero, [0.0, -1.0], 0.5);
    /// assert_eq!((scene[hero].position, scene[hero].direction), (DVec3::X * 30.0, 0.0));
    /// ```
    pub fn steer(&mut self, sprite: Id<Sprite>, on_screen: impl Into<DVec2>, seconds: f64) {
        let (Some(walker), on_screen) = (self.get(sprite), on_screen.into().clamp_length_max(1.0)) else { return };
        let speed = walker.control.unwrap_or(Control::new(Keys::Arrows)).speed;
        let heading = if self.yaw_of(walker) == 0.0 { on_screen } else { self.camera.ground_direction(on_screen) };
        let offset = heading * f64::from(speed) * seconds;
        // A step of no length would end the walk clip while a key is held.
        if offset.is_finite() && (seconds > 0.0 || heading == DVec2::ZERO) {
            self.slide(sprite, offset);
        }
    }

    /// Moves a sprite by as much of a ground offset as is free, and returns the part that was. It turns and shows its
    /// `walk` clips as with [`Sprite::step`].
    ///
    /// It slides along solids, [`Wall`](crate::Wall)s and the cells of layers with `walls`, as its
    /// [`Body`](crate::Body) says, however long the offset is. It climbs low ledges, and passes under what is above its
    /// art. A grounded sprite drops off edges, and any other keeps its height, as in a jump.
    ///
    /// ```
    /// use pixloom::{Block, Color, Layer, LayerKind, Scene, Sprite, glam::DVec2};
    ///
    /// let mut scene = Scene::new();
    /// let things = scene.add(Layer::new(LayerKind::Upright));
    /// scene.add(Block::new([16.0, 200.0, 16.0]).at([20.0, -100.0]).on(things));
    /// let hero = scene.add(Sprite::solid([8, 16], Color::WHITE).on(things));
    /// assert!(scene.slide(hero, [40.0, 30.0]).abs_diff_eq(DVec2::new(16.0, 30.0), 1e-6));
    /// ```
    pub fn slide(&mut self, sprite: Id<Sprite>, offset: impl Into<DVec2>) -> DVec2 {
        let offset = offset.into();
        let Some(walker) = self.get(sprite).filter(|_| offset.is_finite()) else { return DVec2::ZERO };
        let from = walker.position;
        let to = self.slid(walker, offset).unwrap_or(from + offset.extend(0.0));
        self[sprite].position = to;
        self[sprite].walk_towards(offset);
        (to - from).truncate()
    }

    /// The position at which a sprite's move ends, or `None` if nothing can stop it.
    fn slid(&self, sprite: &Sprite, offset: DVec2) -> Option<DVec3> {
        self.layer_of(sprite.layer).filter(|layer| layer.is_in_world() && sprite.parent.is_none())?;
        let (body, shift) = (sprite.body(), self.layer_shift(sprite.layer));
        if !(body.collides && sprite.position.is_finite()) || offset == DVec2::ZERO {
            return None;
        }
        let height = self.height_of(sprite).max(1.0);
        let walker = Walker { radius: body.radius, step: body.step, height, drops: self.is_grounded(sprite) };
        let floor = || self.floor_on_layer(sprite, sprite.position);
        let from = if walker.drops { sprite.position.with_z(floor()) } else { sprite.position } + shift;
        let colliders_in = |area| {
            let mut colliders = self.colliders(area, Some(sprite), true);
            self.add_walls(area, from.truncate(), &mut colliders);
            colliders
        };
        Some(walker.slide(from, offset, colliders_in) - shift)
    }

    /// Adds the walls in an area, and the edges of the cells of layers with `walls`. A walker that starts at `start`
    /// inside such a cell is free to leave its grid.
    fn add_walls(&self, area: Rect, start: DVec2, colliders: &mut Vec<Collider>) {
        for wall in self.walls_near(&[area]) {
            colliders.extend(wall.segments().map(|ends| Collider::wall(ends, 0.0, wall.height)));
        }
        for (id, layer) in self.iter::<Layer>().filter(|(_, layer)| layer.is_in_world()) {
            let Some(height) = layer.walls else { continue };
            let on_layer = |tilemap: &&Tilemap| tilemap.layer.or(self.default_layer()) == Some(id);
            let tilemaps = self.iter::<Tilemap>().map(|(_, tilemap)| tilemap).filter(on_layer);
            let parts = layer.map.and_then(|map| self.get(map)).into_iter().flat_map(|map| &map.layers);
            let parts = parts.filter(|part| layer.takes(part) && part.parallax == DVec2::ONE);
            let grids = parts.filter_map(|part| Some((part.tiles()?, self.map_place(layer, part))));
            for (grid, place) in grids.chain(tilemaps.map(|it| (&it.grid, self.tilemap_place(layer, it)))) {
                let place = self.drifted(layer, place);
                if grid.get(grid.cell_at(place.pixels(Rect::new(start, start)).min)).is_none() {
                    grid.block_edges(place.pixels(area), |ends| {
                        colliders.push(Collider::wall(
                            ends.map(|end| place.point(end).truncate()),
                            place.origin.z,
                            height,
                        ));
                    });
                }
            }
        }
    }

    /// The way that a sprite faces now, in degrees clockwise from east: along its path, or else its `direction`.
    pub fn direction(&self, sprite: Id<Sprite>) -> Option<f64> {
        self.get(sprite).map(|sprite| sprite.direction_at(self.time_of(sprite)).into())
    }

    /// The yaw with which the scene's own camera sees a sprite.
    pub(in crate::scene) fn yaw_of(&self, sprite: &Sprite) -> f64 {
        self.inherited_layer(sprite.layer, sprite.parent).map_or(0.0, |layer| self.pixel_grid().yaw_on(layer))
    }
}
