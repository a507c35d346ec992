//! The platformer's rules. They need no window and no GPU.

use std::error::Error;

use pixloom::glam::{DVec2, IVec2, UVec2, dvec2, dvec3};
use pixloom::projection::Rect;
use pixloom::{Color, Emitter, Geometry, Id, Primitive, Scene, Sprite, Tile, Tilemap, Track};

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

/// Speeds are pixels a second.
const RUN: f64 = 80.0;
const JUMP: f64 = 200.0;
const DASH: f64 = 240.0;
const GRAVITY: f64 = 620.0;
const DASH_SECONDS: f64 = 0.18;
const WIPE_SECONDS: f64 = 0.5;
/// In a frame this long, nothing crosses a whole tile.
const LONGEST_FRAME: f64 = 1.0 / 40.0;
const LAKE_BED: f64 = 165.0;

#[derive(Clone, Copy, Default)]
pub struct Input {
    /// From -1, left, to 1.
    pub run: f64,
    pub jump: bool,
    pub dash: bool,
}

/// What the game is doing. All but `Playing` end after some seconds.
#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Playing,
    Dashing,
    ChangingRoom,
    Closing,
    Opening,
}

pub struct Game {
    pub scene: Scene,
    hero: Id<Sprite>,
    cliffs: Id<Tilemap>,
    iris: Id<Primitive>,
    curtain: Id<Sprite>,
    brick: Tile,
    phase: Phase,
    seconds_left: f64,
    velocity: DVec2,
    facing: f64,
    is_on_ground: bool,
    can_dash: bool,
    /// Where the hero came into this room.
    entrance: DVec2,
}

impl Game {
    pub fn new() -> Result<Self> {
        let scene = Scene::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/platformer/level.toml"))?;
        let hero: Id<Sprite> = scene.find("hero").ok_or("the level has no hero")?;
        let cliffs: Id<Tilemap> = scene.find("cliffs").ok_or("the level has no cliffs")?;
        Ok(Self {
            iris: scene.find("iris").ok_or("the level has no iris")?,
            curtain: scene.find("curtain").ok_or("the level has no curtain")?,
            brick: *scene[cliffs].legend.get(&'%').ok_or("the level has no bricks")?,
            entrance: scene[hero].position.truncate(),
            phase: Phase::Opening,
            seconds_left: WIPE_SECONDS,
            velocity: DVec2::ZERO,
            facing: 1.0,
            is_on_ground: true,
            can_dash: true,
            hero,
            cliffs,
            scene,
        })
    }

    pub fn update(&mut self, input: Input, seconds: f64) -> Result {
        let seconds = seconds.min(LONGEST_FRAME);
        self.seconds_left -= seconds;
        match self.phase {
            Phase::Playing => self.play(input, seconds)?,
            Phase::Closing if self.seconds_left <= 0.0 => {
                (self.scene[self.hero].position, self.velocity) = (self.entrance.extend(0.0), DVec2::ZERO);
                self.scene.cut_camera();
                self.begin(Phase::Opening, WIPE_SECONDS);
            }
            _ if self.seconds_left <= 0.0 => self.phase = Phase::Playing,
            Phase::Dashing => self.move_hero(dvec2(self.facing * DASH, 0.0) * seconds),
            Phase::ChangingRoom | Phase::Closing | Phase::Opening => {}
        }
        self.draw_wipe();
        // The camera slides to the next room while the world waits.
        self.scene.paused = self.phase == Phase::ChangingRoom;
        self.scene.advance(seconds);
        Ok(())
    }

    fn begin(&mut self, phase: Phase, seconds: f64) {
        (self.phase, self.seconds_left) = (phase, seconds);
    }

    fn play(&mut self, input: Input, seconds: f64) -> Result {
        self.facing = if input.run == 0.0 { self.facing } else { input.run.signum() };
        let side = if self.facing < 0.0 { "left" } else { "right" };
        self.scene.play(self.hero, &format!("{}-{side}", if input.run == 0.0 { "idle" } else { "walk" }))?;
        self.can_dash |= self.is_on_ground;
        if input.dash && self.can_dash {
            (self.can_dash, self.velocity) = (false, DVec2::ZERO);
            self.begin(Phase::Dashing, DASH_SECONDS);
            return Ok(());
        }
        let fall = if input.jump && self.is_on_ground { -JUMP } else { self.velocity.y + GRAVITY * seconds };
        self.velocity = dvec2(input.run * RUN, fall);
        self.move_hero(self.velocity * seconds);
        Ok(())
    }

    fn move_hero(&mut self, step: DVec2) {
        let start = self.scene[self.hero].position.truncate();
        if self.phase == Phase::Dashing {
            self.break_bricks(start + step);
        }
        let is_free = |feet| self.cells_at(feet).all(|cell| self.scene[self.cliffs].grid.get(cell).is_none());
        let across = Some(start + step.with_y(0.0)).filter(|feet| is_free(*feet)).unwrap_or(start);
        let is_stopped = !is_free(across + step.with_x(0.0));
        let cell = f64::from(self.scene[self.cliffs].grid.cell_size().y);
        // The hero is two cells tall, so a floor and a ceiling both stop the feet on a cell's edge.
        let feet = across.with_y(if is_stopped { (across.y / cell).round() * cell } else { across.y + step.y });
        (self.is_on_ground, self.velocity.y) =
            (is_stopped && step.y > 0.0, if is_stopped { 0.0 } else { self.velocity.y });
        self.scene[self.hero].position = feet.extend(0.0);

        self.take_coins(feet);
        let room = |feet: DVec2| self.scene.camera.rooms.iter().position(|room| room.contains(feet));
        if feet.y > LAKE_BED {
            self.spray(feet - dvec2(0.0, 20.0), Color::rgb(0xc0, 0xee, 0xea));
            self.begin(Phase::Closing, WIPE_SECONDS);
        } else if room(feet).is_some() && room(feet) != room(self.entrance) {
            self.entrance = feet;
            self.begin(Phase::ChangingRoom, self.scene.camera.transition);
        }
    }

    /// The cells that the hero touches.
    fn cells_at(&self, feet: DVec2) -> impl Iterator<Item = IVec2> + use<> {
        let (grid, body) = (&self.scene[self.cliffs].grid, body(feet).grown(DVec2::splat(-0.01)));
        let (first, last) = (grid.cell_at(body.min), grid.cell_at(body.max));
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    /// The bricks that are left find their new edges by themselves.
    fn break_bricks(&mut self, feet: DVec2) {
        for cell in self.cells_at(feet) {
            if self.scene[self.cliffs].grid.get(cell) == Some(self.brick) {
                self.scene[self.cliffs].grid.set(cell, None);
                self.spray(self.scene[self.cliffs].grid.cell_center(cell), Color::rgb(0xd9, 0xa8, 0x66));
                self.scene.start(Track::on_scene(|scene| &mut scene.camera.shake, [(0.0, 2.0), (0.25, 0.0)]));
            }
        }
    }

    fn take_coins(&mut self, feet: DVec2) {
        let (coin, reach) = (self.scene.find("coin"), body(feet).grown(DVec2::splat(5.0)));
        let is_taken = |sprite: &Sprite| sprite.image == coin && reach.contains(sprite.position.truncate());
        let taken = self.scene.iter::<Sprite>().find(|(_, sprite)| is_taken(sprite));
        if let Some((id, at)) = taken.map(|(id, sprite)| (id, sprite.position.truncate())) {
            self.scene.remove(id);
            self.spray(at, Color::rgb(0xfc, 0xc8, 0x4b));
        }
    }

    fn spray(&mut self, at: DVec2, color: Color) {
        let emitter = Emitter {
            layer: self.scene[self.hero].layer,
            velocity: dvec3(0.0, -60.0, 0.0),
            scatter: dvec3(50.0, 40.0, 0.0),
            gravity: dvec3(0.0, 400.0, 0.0),
            life: 0.3..=0.5,
            size: Some(UVec2::splat(2)),
            colors: vec![color],
            ..Emitter::default()
        };
        self.scene.burst(emitter.at(at), 8);
    }

    /// The curtain is masked by the iris, a circle that the hero carries.
    fn draw_wipe(&mut self) {
        let left = (self.seconds_left / WIPE_SECONDS).clamp(0.0, 1.0);
        let open = match self.phase {
            Phase::Closing => Some(left),
            Phase::Opening => Some(1.0 - left),
            _ => None,
        };
        self.scene[self.curtain].visible = open.is_some();
        if let Some(open) = open {
            let (radius, iris) = ((open * open * 360.0) as u32, &mut self.scene[self.iris]);
            iris.geometry = Geometry::Ellipse(UVec2::splat(2 * radius));
            iris.position = dvec3(0.0, -10.0, 0.0) - DVec2::splat(radius.into()).extend(0.0);
        }
    }
}

fn body(feet: DVec2) -> Rect {
    Rect::from_size(feet - dvec2(4.0, 20.0), dvec2(8.0, 20.0))
}
