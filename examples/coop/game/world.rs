//! One level in play: its scene, and everyone who walks and fights in it.

use pixloom::glam::{DVec2, dvec2};
use pixloom::{Id, Primitive, Scene, Sprite};

use super::assets::{Art, CREAM, GOLD, PINK, PURPLE, RED, Result};
use super::effects::{Numbers, spray};
use super::hud::Hud;
use super::input::Pad;
use super::level::{Level, Place, ground};
use super::menu::Menu;
use super::minimap::Minimap;
use super::player::{Player, REACH};
use super::slime::{Slime, TOUCH};
use super::talk::Talk;

/// Of Ana's sword and Bo's axe.
const DAMAGE: [u32; 2] = [4, 5];
/// How near a player must be to pick up a coin, or to help the other up.
const ARM: f64 = 12.0;

pub struct World {
    pub scene: Scene,
    pub level: Level,
    pub players: [Player; 2],
    pub slimes: Vec<Slime>,
    pub coins: Vec<Id<Sprite>>,
    pub hud: Hud,
    pub minimap: Minimap,
    pub talk: Talk,
    pub menu: Menu,
    numbers: Numbers,
}

impl World {
    pub fn new(place: Place) -> Result<Self> {
        let (mut scene, level) = Level::load(place)?;
        let art = Art::add_to(&mut scene)?;
        let players = [0, 1].map(|index| Player::new(&mut scene, &level, &art, index));
        let slimes = level.slimes.iter().map(|&at| Slime::new(&mut scene, &level, &art, at));
        let slimes = slimes.collect::<Result<Vec<_>>>()?;
        let coins: Vec<_> =
            level.coins.iter().map(|&at| scene.add(Sprite::new(art.coin).on(level.things).at(at))).collect();
        for &coin in &coins {
            scene.play(coin, "spin")?;
        }

        let hud = Hud::new(&mut scene, &art);
        let minimap = Minimap::new(&mut scene, &level, hud.layer);
        minimap.mark(&mut scene, level.door, GOLD);
        slimes.iter().for_each(|slime| minimap.mark(&mut scene, slime.body, RED));
        players.iter().for_each(|player| minimap.mark(&mut scene, player.body, CREAM));
        let (talk, menu) = (Talk::new(&mut scene, &art), Menu::new(&mut scene, &art));
        Ok(Self { scene, level, players, slimes, coins, hud, minimap, talk, menu, numbers: Numbers::default() })
    }

    /// Puts the players side by side, with the camera already on them.
    pub fn arrive(&mut self, at: DVec2, health: [u32; 2]) {
        for ((player, health), x) in self.players.iter_mut().zip(health).zip([-12.0, 12.0]) {
            self.scene[player.body].position = (at + dvec2(x, 0.0)).extend(0.0);
            player.health = health;
        }
        self.aim_camera();
        self.scene.cut_camera();
    }

    /// Follows those who stand, or looks at the door. The camera glides whenever that changes.
    pub fn aim_camera(&mut self) {
        if self.talk.page().is_some_and(|page| page.shows_door) {
            self.scene.camera.follow = vec![self.level.door];
        } else if self.standing().next().is_some() {
            self.scene.camera.follow = self.standing().map(|player| player.body).collect();
        }
    }

    pub fn standing(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| player.is_standing())
    }

    /// Whether a player stands within a distance of a sprite.
    pub fn is_near(&self, player: &Player, sprite: Id<Sprite>, distance: f64) -> bool {
        player.is_standing() && ground(&self.scene, player.body).distance(ground(&self.scene, sprite)) < distance
    }

    pub fn anyone_near(&self, sprite: Id<Sprite>, distance: f64) -> bool {
        self.players.iter().any(|player| self.is_near(player, sprite, distance))
    }

    /// Moves everyone on. In a `truce`, slimes neither chase nor hurt.
    pub fn update(&mut self, pads: [Pad; 2], truce: bool, seconds: f64) -> Result {
        for (index, pad) in pads.into_iter().enumerate() {
            if self.players[index].update(&mut self.scene, &self.level, pad, seconds) {
                self.strike(index)?;
            }
            let body = self.players[index].body;
            if !truce
                && self
                    .slimes
                    .iter()
                    .any(|slime| slime.is_alive() && self.is_near(&self.players[index], slime.body, TOUCH))
            {
                self.hurt(index);
            } else if !self.players[index].is_standing() && self.anyone_near(body, ARM) {
                self.players[index].health = 2;
            }
        }
        let prey: Vec<_> = self.standing().filter(|_| !truce).map(|player| ground(&self.scene, player.body)).collect();
        self.slimes.retain_mut(|slime| slime.update(&mut self.scene, &self.level, &prey, seconds));
        self.numbers.update(&mut self.scene, seconds);

        while let Some(index) = self.coins.iter().position(|&coin| self.anyone_near(coin, ARM)) {
            let coin = self.coins.swap_remove(index);
            let at = ground(&self.scene, coin);
            spray(&mut self.scene, self.level.labels, at, [CREAM, GOLD], 6);
            self.scene.remove(coin);
        }
        Ok(())
    }

    fn strike(&mut self, player: usize) -> Result {
        let Self { scene, level, players, slimes, numbers, .. } = self;
        let (from, aim) = (ground(scene, players[player].body), players[player].aim(scene));
        for slime in slimes.iter_mut().filter(|slime| slime.is_alive()) {
            let at = ground(scene, slime.body);
            if at.distance(aim) < REACH {
                slime.hit(scene, DAMAGE[player], from)?;
                numbers.add(scene, level.labels, at, DAMAGE[player], GOLD);
                spray(scene, level.labels, at, [PINK, PURPLE], if slime.is_alive() { 8 } else { 30 });
            }
        }
        Ok(())
    }

    fn hurt(&mut self, player: usize) {
        if self.players[player].hurt(&self.scene) {
            let at = ground(&self.scene, self.players[player].body);
            self.numbers.add(&mut self.scene, self.level.labels, at, 1, RED);
        }
    }

    /// Shows, for one frame, where swings land and where slimes hurt.
    pub fn draw_hitboxes(&mut self) {
        let swings = self.players.iter().map(|player| Primitive::circle(player.aim(&self.scene), REACH as u32, GOLD));
        let slimes =
            self.slimes.iter().map(|slime| Primitive::circle(ground(&self.scene, slime.body), TOUCH as u32, RED));
        for circle in swings.chain(slimes).collect::<Vec<_>>() {
            self.scene.debug_draw(circle.on(self.level.labels));
        }
    }
}
