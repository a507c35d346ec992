//! Loads a level's scene file, and reads from its map where things start and where one may stand.

use pixloom::glam::{DVec2, dvec2};
use pixloom::projection::Rect;
use pixloom::{Id, Layer, LayerKind, Map, MapLayer, Scene, Sprite};

use super::assets::{INK, Result, loader};

/// The corners of the ground that a player or a slime covers.
const FEET: [DVec2; 4] = [dvec2(-4.0, -3.0), dvec2(4.0, -3.0), dvec2(-4.0, 0.0), dvec2(4.0, 0.0)];
const MEADOW_SLIMES: [DVec2; 3] = [dvec2(376.0, 130.0), dvec2(540.0, 256.0), dvec2(310.0, 410.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Meadow,
    Cellar,
}

pub struct Level {
    pub bounds: Rect,
    /// The upright layer, on which players and slimes sort with the scenery.
    pub things: Id<Layer>,
    /// Over the world and unlit, for health bars and numbers.
    pub labels: Id<Layer>,
    pub door: Id<Sprite>,
    /// Where the players stand after coming through the door.
    pub arrival: DVec2,
    pub slimes: Vec<DVec2>,
    pub coins: Vec<DVec2>,
    map: Id<Map>,
    obstacles: Vec<Rect>,
}

impl Level {
    pub fn load(place: Place) -> Result<(Scene, Self)> {
        let mut scene = loader().scene(match place {
            Place::Meadow => "coop/meadow.toml",
            Place::Cellar => "coop/cellar.toml",
        })?;
        let things: Id<Layer> = scene.find("things").ok_or("the level has no layer `things`")?;
        let door = scene.find("door").ok_or("the level has no `door`")?;
        let arrival: Id<Sprite> = scene.find("arrival").ok_or("the level has no `arrival`")?;
        let labels = scene.add(Layer::new(LayerKind::Ground));
        scene[labels].lit = false;

        let map = scene[things].map.ok_or("the level has no map")?;
        let objects = |class| scene[map].objects().filter(move |object| object.class == class);
        let points = |class| objects(class).map(|object| object.position).collect();
        let (slimes, obstacles) = match place {
            Place::Meadow => (MEADOW_SLIMES.into(), objects("wall").map(|wall| wall.bounds()).collect()),
            Place::Cellar => {
                let props = scene[map].layer("props").map_or(&[][..], MapLayer::objects);
                let base = |prop: Rect| Rect::new(prop.min.with_y(prop.max.y - 6.0), prop.max);
                (points("enemy"), props.iter().map(|prop| base(prop.bounds())).collect())
            }
        };
        let bounds = Rect::new(DVec2::ZERO, (scene[map].size() * scene[map].cell_size()).as_dvec2());
        let arrival = scene[arrival].position.truncate();
        let level = Self { bounds, things, labels, door, arrival, slimes, coins: points("coin"), map, obstacles };

        scene.camera.bounds = Some(bounds);
        (scene.camera.damping, scene.camera.transition) = (DVec2::splat(0.12), 0.6);
        (scene.split.line_width, scene.split.line_color) = (2.0, INK);
        Ok((scene, level))
    }

    /// As much of a step as is free. Each axis is tried alone, so that a walker slides along walls.
    pub fn slide(&self, scene: &Scene, walker: Id<Sprite>, step: DVec2) -> DVec2 {
        let has_room = |step| !FEET.iter().any(|&foot| self.is_solid(scene, ground(scene, walker) + step + foot));
        [step.with_y(0.0), step.with_x(0.0)]
            .into_iter()
            .fold(DVec2::ZERO, |gone, part| if has_room(gone + part) { gone + part } else { gone })
    }

    fn is_solid(&self, scene: &Scene, point: DVec2) -> bool {
        let blocks = |layer: &MapLayer| {
            let tile = layer.tiles().and_then(|grid| grid.kind(grid.cell_at(point)));
            tile.is_some_and(|tile| {
                matches!(layer.name.as_str(), "rock" | "walls")
                    || tile.properties.get("solid").and_then(|solid| solid.as_bool()) == Some(true)
            })
        };
        !self.bounds.contains(point)
            || self.obstacles.iter().any(|obstacle| obstacle.contains(point))
            || scene[self.map].layers.iter().any(blocks)
    }
}

/// The ground point under a sprite that has no parent.
pub fn ground(scene: &Scene, sprite: Id<Sprite>) -> DVec2 {
    scene[sprite].position.truncate()
}
