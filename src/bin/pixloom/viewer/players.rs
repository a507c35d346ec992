//! Sprites with `control`, and the keys that are walking them.

use std::collections::HashSet;

use pixloom::glam::{DVec2, DVec3};
use pixloom::{Control, Id, Keys, Scene, Sprite};
use winit::keyboard::KeyCode;

struct Player {
    sprite: Id<Sprite>,
    control: Control,
    /// Where its file puts it.
    start: DVec3,
}

pub struct Players {
    players: Vec<Player>,
    held: HashSet<KeyCode>,
}

impl Players {
    pub fn new(scene: &Scene) -> Self {
        let players = scene
            .iter::<Sprite>()
            .filter_map(|(id, sprite)| Some(Player { sprite: id, control: sprite.control?, start: sprite.position }));
        Self { players: players.collect(), held: HashSet::new() }
    }

    /// Switches to a reloaded scene, and returns where its players had walked to in the old one.
    ///
    /// Players are matched by name and starting position, so editing its `position` puts it there.
    pub fn carry_over(&mut self, old: &Scene, new: &Scene) -> Vec<(Id<Sprite>, DVec3)> {
        let mut earlier = std::mem::replace(&mut self.players, Self::new(new).players);
        let places = self.players.iter().filter_map(|player| {
            let same = |was: &Player| was.start == player.start && old.name(was.sprite) == new.name(player.sprite);
            let was = earlier.remove(earlier.iter().position(same)?);
            Some((player.sprite, old[was.sprite].position))
        });
        places.collect()
    }

    /// Returns whether the key is one that walks a player.
    pub fn press(&mut self, key: KeyCode, pressed: bool) -> bool {
        let used = self.players.iter().any(|player| heading(player.control.keys, key).is_some());
        if pressed && used {
            self.held.insert(key);
        } else {
            self.held.remove(&key);
        }
        used
    }

    pub fn release(&mut self) {
        self.held.clear();
    }

    pub fn are_walking(&self) -> bool {
        !self.held.is_empty()
    }

    pub fn walk(&self, scene: &mut Scene, seconds: f64) {
        for Player { sprite, control, .. } in &self.players {
            let sum: DVec2 = self.held.iter().filter_map(|&key| heading(control.keys, key)).sum();
            scene.steer(*sprite, sum.clamp(DVec2::NEG_ONE, DVec2::ONE), seconds);
        }
    }
}

fn heading(keys: Keys, key: KeyCode) -> Option<DVec2> {
    use KeyCode::*;
    let cluster: &[KeyCode] = match keys {
        Keys::Wasd => &[KeyW, KeyA, KeyD, KeyS],
        Keys::Arrows => &[ArrowUp, ArrowLeft, ArrowRight, ArrowDown],
        Keys::Ijkl => &[KeyI, KeyJ, KeyL, KeyK],
        Keys::Numpad => &[Numpad8, Numpad4, Numpad6, Numpad2, Numpad5],
        _ => &[],
    };
    let headings = [DVec2::NEG_Y, DVec2::NEG_X, DVec2::X, DVec2::Y, DVec2::Y];
    cluster.iter().position(|&member| member == key).map(|index| headings[index])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_cluster_walks_up_left_down_and_right() {
        use KeyCode::*;
        for (name, keys) in [
            ("wasd", [KeyW, KeyA, KeyS, KeyD]),
            ("arrows", [ArrowUp, ArrowLeft, ArrowDown, ArrowRight]),
            ("ijkl", [KeyI, KeyJ, KeyK, KeyL]),
            ("numpad", [Numpad8, Numpad4, Numpad2, Numpad6]),
            ("numpad", [Numpad8, Numpad4, Numpad5, Numpad6]),
        ] {
            let text = format!("sprite = [{{ name = 'ana', control = '{name}', speed = 7 }}]");
            let mut scene = pixloom::Loader::new().reader(move |_| Ok(text.clone().into())).scene("a.toml").unwrap();
            let (mut players, ana) = (Players::new(&scene), scene.find::<Sprite>("ana").unwrap());
            let places = keys.map(|key| {
                players.release();
                players.press(key, true);
                players.walk(&mut scene, 1.0);
                scene[ana].position.truncate().to_array()
            });
            assert_eq!(places, [[0.0, -7.0], [-7.0, -7.0], [-7.0, 0.0], [0.0, 0.0]], "{name}");
        }
    }
}
