//! Floors, grounded sprites and walkers among solids. None needs a GPU.

use pixloom::glam::{DVec2, DVec3, dvec2, dvec3};
use pixloom::image::RgbaImage;
use pixloom::*;

use crate::support::{typed, within};

const HERO_HEIGHT: f64 = 12.0;

/// A scene with an upright layer `up`, on which a sprite `hero` has these keys.
fn scene_with(hero: &str, rest: &str) -> (Scene, Id<Sprite>) {
    let text = format!(
        "[[layer]]\nname = 'up'\nkind = 'upright'\n[[sprite]]\nname = 'hero'\nlayer = 'up'\nsize = [6, 12]\n{hero}\n{rest}"
    );
    let scene = typed(&text, &RgbaImage::from_pixel(16, 16, [255; 4].into()));
    let hero = scene.find("hero").unwrap();
    (scene, hero)
}

fn block(position: [i32; 3], size: [i32; 3], more: &str) -> String {
    format!("[[block]]\nlayer = 'up'\nposition = {position:?}\nsize = {size:?}\n{more}\n")
}

/// A ramp up to a bridge, which runs east from x = 32 to 96 with its deck at z = 16.
fn bridge() -> String {
    block([0, 0, 0], [32, 16, 16], "slope = 'east'") + &block([32, 0, 14], [64, 16, 2], "name = 'deck'")
}

fn z(scene: &Scene, sprite: Id<Sprite>) -> f64 {
    scene.position(sprite).unwrap().z
}

#[test]
fn the_floor_is_the_top_of_the_stack_around_a_point_or_the_highest_below_it() {
    let blocks = [
        block([0, 0, 8], [16, 16, 8], ""),
        block([0, 0, 0], [16, 16, 8], ""),
        block([0, 0, 40], [16, 16, 2], "cutaway = true"),
        block([16, 0, 0], [16, 16, 6], "opacity = 0.5"),
        block([32, 0, 0], [16, 16, 8], "slope = 'south'\nsteps = 4"),
        block([48, 0, 0], [16, 16, 8], "slope = 'west'"),
        block([64, 0, -20], [16, 16, 8], ""),
    ];
    let (scene, _) = scene_with("", &blocks.concat());
    for (point, floor) in [
        ([8.0, 8.0, 0.0], 16.0),
        ([8.0, 8.0, 39.0], 16.0),
        ([8.0, 8.0, 41.0], 42.0),
        ([8.0, 8.0, 99.0], 42.0),
        // A solid has its north and west edges, and not the other two.
        ([0.0, 0.0, 0.0], 16.0),
        ([16.0, 8.0, 0.0], 0.0),
        ([8.0, 16.0, 0.0], 0.0),
        ([40.0, 1.0, 0.0], 2.0),
        ([40.0, 4.0, 0.0], 4.0),
        ([40.0, 15.0, 99.0], 8.0),
        ([52.0, 8.0, 0.0], 6.0),
        ([70.0, 8.0, 0.0], -12.0),
        ([f64::NAN, 8.0, 0.0], 0.0),
    ] {
        assert!((scene.floor(point) - floor).abs() < 1e-9, "{point:?}: {}", scene.floor(point));
    }
}

#[test]
fn a_sprite_with_control_is_grounded_only_among_solids() {
    for (keys, rest, due) in [
        ("control = 'wasd'", String::new(), 5.0),
        ("control = 'wasd'", block([9000, 0, 0], [8, 8, 8], ""), 0.0),
        ("control = 'wasd'", block([0, 0, 0], [16, 16, 8], ""), 8.0),
        ("", block([0, 0, 0], [16, 16, 8], ""), 5.0),
        ("grounded = true", String::new(), 0.0),
    ] {
        let (scene, hero) = scene_with(&format!("position = [8, 8, 5]\n{keys}"), &rest);
        assert_eq!(z(&scene, hero), due, "{keys} {rest}");
    }
}

#[test]
fn a_sprite_is_never_its_own_floor_but_is_that_of_others() {
    let cargo = "[[block]]\nparent = 'hero'\nposition = [-4, -4, 0]\nsize = [8, 8, 30]
        [[sprite]]\nname = 'cat'\nlayer = 'up'\nposition = [8, 8]\ngrounded = true";
    let keys = "position = [8, 8]\ngrounded = true\nfootprint = [10, 10]\nheight = 5";
    let (mut scene, table) = scene_with(keys, &(block([0, 0, 0], [16, 16, 8], "") + cargo));
    for _ in 0..40 {
        assert_eq!([table, scene.find("cat").unwrap()].map(|id| z(&scene, id)), [8.0, 13.0]);
        scene.advance(0.1);
    }
}

#[test]
fn a_path_goes_up_the_ramp_over_the_bridge_and_back_under_it_at_any_frame_rate() {
    let path = "grounded = true\npath = { points = [[-20, 8], [120, 8], [60, 8], [60, 40], [-20, 40]], speed = 20 }";
    let round = (140.0 + 60.0 + 32.0 + 80.0 + 32.0) / 20.0;
    for (time, floor) in [(0.5, 0.0), (1.8, 8.0), (4.0, 16.0), (6.5, 0.0), (9.5, 0.0), (4.0 + 5000.0 * round, 16.0)] {
        for frames in [1, 7] {
            let (mut scene, hero) = scene_with(path, &bridge());
            (1..=frames).for_each(|frame| scene.set_time(time * f64::from(frame) / f64::from(frames)));
            assert!((z(&scene, hero) - floor).abs() < 1e-6, "{} at {time} in {frames}", z(&scene, hero));
            scene.set_time(3.0);
            assert_eq!(z(&scene, hero), 16.0);
        }
    }
}

#[test]
fn the_camera_climbs_a_cliff_but_not_a_jump() {
    for damping in [0.0, 0.1] {
        let (mut scene, hero) = scene_with("position = [-20, 8]", &bridge());
        (scene.camera.follow, scene.camera.damping) = (vec![hero], DVec2::splat(damping));
        let shown = |scene: &Scene| scene.plan(Viewport::new(320, 180)).locate(scene, hero).unwrap().y;
        for (position, due) in [([-20.0, 8.0, 10.0], 80.0), ([60.0, 8.0, 16.0], 90.0), ([60.0, 8.0, 26.0], 80.0)] {
            scene[hero].position = position.into();
            scene.advance(0.01);
            assert!(damping > 0.0 || shown(&scene) == due);
            assert!(damping == 0.0 || position[2] != 16.0 || shown(&scene) < 80.0, "the camera lags");
            (0..40).for_each(|_| scene.advance(0.05));
            assert_eq!((shown(&scene), scene.is_animated()), (due, false), "{position:?}");
        }
    }
}

#[test]
fn a_followed_hero_does_not_tremble_on_a_ramp() {
    let (mut scene, hero) = scene_with("position = [-10, 8]\ncontrol = 'wasd'\nspeed = 23", &bridge());
    scene.camera.follow = vec![hero];
    for _ in 0..150 {
        scene.steer(hero, DVec2::X, 1.0 / 60.0);
        scene.advance(1.0 / 60.0);
        assert_eq!(scene.plan(Viewport::new(320, 180)).locate(&scene, hero), Some(dvec2(160.0, 90.0)));
    }
    assert_eq!(scene[hero].position.z, 16.0);
}

#[test]
fn a_resting_sprite_stays_in_sight_on_a_floor_that_rises() {
    let (mut scene, hero) =
        scene_with("position = [8, 8]\ngrounded = true", &block([0, 0, 0], [16, 16, 1], "name = 'lift'"));
    let lift: Id<Block> = scene.find("lift").unwrap();
    for height in (1..100).map(|frame| f64::from(frame) * 20.0) {
        (scene[lift].size.z, scene.camera.position) = (height, Some(dvec2(8.0, 8.0 - height)));
        scene.advance(0.02);
        assert_eq!(scene.plan(Viewport::new(320, 180)).pick(dvec2(160.0, 80.0)).sprite, Some(hero), "{height}");
    }
}

#[test]
fn nothing_is_too_thin_to_stop_a_fast_walker() {
    let fence = "[image.tile]\nfile = 'a.png'\n[[layer]]\nname = 'fence'\nwalls = true
        [[tilemap]]\nimage = 'tile'\nlayer = 'fence'\nposition = [50, -8]\nrows = 'a'\nlegend = { a = 0 }";
    let wall = "[[wall]]\npoints = [[50, -9], [50, 9]]";
    for obstacle in [wall, fence, "[[block]]\nlayer = 'up'\nposition = [50, -9]\nsize = [0.001, 18, 5]"] {
        for (keys, due) in [("", 46.0), ("radius = 10", 40.0), ("radius = 0", 49.99), ("collides = false", 900.0)] {
            let (mut scene, hero) = scene_with(&format!("control = 'wasd'\nspeed = 900\n{keys}"), obstacle);
            scene.steer(hero, DVec2::X, 1.0);
            assert!((scene[hero].position.x - due).abs() < 1e-5, "{}: {keys} {obstacle}", scene[hero].position);
        }
    }
}

#[test]
fn a_walker_climbs_a_step_and_passes_under_what_is_above_its_art() {
    for (bottom, height, keys, due) in [
        (0, 4, "", [30.0, 4.0]),
        (0, 5, "", [16.0, 0.0]),
        (0, 5, "step = 5", [30.0, 5.0]),
        (0, 1, "step = 0", [16.0, 0.0]),
        (12, 4, "", [30.0, 0.0]),
        (11, 4, "", [16.0, 0.0]),
        (12, 4, "scale = 2", [16.0, 0.0]),
    ] {
        let (mut scene, hero) =
            scene_with(&format!("control = 'wasd'\n{keys}"), &block([20, -20, bottom], [40, 40, height], ""));
        scene.slide(hero, [30.0, 0.0]);
        assert!(scene[hero].position.abs_diff_eq(dvec3(due[0], 0.0, due[1]), 1e-6), "{bottom} {height} {keys}");
    }
}

#[test]
fn a_sprite_that_is_not_grounded_keeps_its_height() {
    let (mut scene, hero) = scene_with(
        "position = [0, 0, 10]",
        &(block([10, -9, 0], [8, 18, 9], "") + &block([50, -9, 0], [8, 18, 20], "")),
    );
    scene.slide(hero, [80.0, 0.0]);
    assert!(scene[hero].position.abs_diff_eq(dvec3(46.0, 0.0, 10.0), 1e-6), "{}", scene[hero].position);
}

#[test]
fn terrain_is_walked_as_blocks_are() {
    let terrain = "[image.tile]\nfile = 'a.png'\n[[tilemap]]\nimage = 'tile'\nlayer = 'up'\nposition = [0, 0, 3]
        legend = { g = 0, r = { top = 0, slope = 'east' }, s = { top = 0, slope = 'east', steps = 2 } }
        rows = \"grsg\\ngggg\"\nheights = \"0012\\n0022\"";
    for (y, due) in [(8.0, dvec3(56.0, 8.0, 19.0)), (24.0, dvec3(28.0, 24.0, 3.0))] {
        let (mut scene, hero) = scene_with(&format!("control = 'wasd'\nposition = [8, {y}, 3]"), terrain);
        assert_eq!(z(&scene, hero), 3.0);
        scene.slide(hero, [48.0, 0.0]);
        assert!(scene[hero].position.abs_diff_eq(due, 1e-6), "{}", scene[hero].position);
    }
}

/// A cliff of 2 x 2 blocks with a ramp on its west, steep stairs on its south and a bridge on its east, and an acute
/// corner of walls to its north. It is turned about `origin`. Places are given in its own frame.
struct Yard {
    scene: Scene,
    hero: Id<Sprite>,
    origin: DVec2,
    turn: DVec2,
}

impl Yard {
    fn new(origin: DVec2, degrees: f32, radius: f64) -> Self {
        let (mut scene, hero) = scene_with(&format!("control = 'wasd'\nradius = {radius}"), "");
        let (layer, turn) = (scene.find("up").unwrap(), DVec2::from_angle(f64::from(degrees).to_radians()));
        let cliff =
            [[0.0, 0.0], [24.0, 0.0], [0.0, 24.0], [24.0, 24.0]].map(|at| (at, 0.0, [24.0, 24.0, 16.0], None, 0));
        let ways = [
            ([-16.0, 12.0], 0.0, [16.0, 24.0, 16.0], Some(Compass::East), 0),
            ([12.0, 48.0], 0.0, [24.0, 8.0, 16.0], Some(Compass::North), 4),
            ([48.0, 12.0], 14.0, [40.0, 24.0, 2.0], None, 0),
        ];
        for (at, z, size, slope, steps) in cliff.into_iter().chain(ways) {
            let block = Block { rotation: degrees, slope, steps, ..Block::new(size) };
            scene.add(block.at(origin + turn.rotate(at.into())).raised(z).on(layer));
        }
        let corner = [[-900.0, -30.0], [0.0, -60.0], [900.0, -30.0]];
        scene.add(Wall::new(corner.map(|point| origin + turn.rotate(point.into()))));
        scene.advance(0.0);
        Self { scene, hero, origin, turn }
    }

    /// The top of the ground, not counting the bridge, worked out apart from the library.
    fn ground(at: DVec2) -> f64 {
        let is_in = |[x, y, right, bottom]: [f64; 4]| at.x > x && at.x < right && at.y > y && at.y < bottom;
        match () {
            () if is_in([0.0, 0.0, 48.0, 48.0]) => 16.0,
            () if is_in([-16.0, 12.0, 0.0, 36.0]) => at.x + 16.0,
            () if is_in([12.0, 48.0, 36.0, 56.0]) => 4.0 * ((56.0 - at.y) / 2.0).ceil(),
            () => 0.0,
        }
    }

    fn put(&mut self, at: [f64; 3]) {
        self.scene[self.hero].position = (self.origin + self.turn.rotate(dvec2(at[0], at[1]))).extend(at[2]);
    }

    fn place(&self) -> DVec3 {
        let position = self.scene[self.hero].position;
        (self.turn * dvec2(1.0, -1.0)).rotate(position.truncate() - self.origin).extend(position.z)
    }

    /// Walks in strides, and checks each.
    fn walk(&mut self, offset: DVec2, stride: f64) -> DVec3 {
        let strides = (offset.length() / stride).ceil();
        for _ in 0..strides as u32 {
            let before = self.place();
            self.scene.slide(self.hero, self.turn.rotate(offset / strides));
            let at = self.place();
            let case = format!("from {before} to {at} by {offset}, turned {}", self.turn);
            let near = [dvec2(1e-5, 1e-5), dvec2(-1e-5, 1e-5), dvec2(1e-5, -1e-5), dvec2(-1e-5, -1e-5)];
            let is_on = |ground: f64| (at.z - ground).abs() < 1e-4;
            let is_on_bridge = is_on(16.0) && at.x > 47.9 && at.x < 88.1 && at.y > 11.9 && at.y < 36.1;
            assert!(
                is_on_bridge || near.iter().any(|by| is_on(Self::ground(at.truncate() + by))),
                "off the floor {case}"
            );
            assert!(at.y > -60.0 + at.x.abs() / 30.0, "through the wall {case}");
            assert!(at.z - before.z <= 4.0 * stride.ceil() + 1.0 + 1e-6, "up a cliff {case}");
            assert!(at.z + HERO_HEIGHT <= 14.0 || at.z >= 16.0 - 1e-6 || at.x < 48.0 + 1e-5, "into the bridge {case}");
            assert!((self.scene.position(self.hero).unwrap().z - at.z).abs() < 1e-6, "inside a solid {case}");
        }
        self.place()
    }
}

fn yards() -> impl Iterator<Item = Yard> {
    [(0.0, 0.0, 4.0), (0.0, 30.0, 4.0), (4e6, 225.0, 2.0), (-4e6, 90.0, 0.0), (0.0, -17.0, 7.0)]
        .into_iter()
        .map(|(origin, degrees, radius)| Yard::new(DVec2::splat(origin), degrees, radius))
}

#[test]
fn a_hero_gets_wherever_there_is_a_way() {
    for mut yard in yards() {
        for stride in [0.7, 9.0] {
            for (name, from, offset, to) in [
                ("up the ramp", [-30.0, 24.0, 0.0], [50.0, 0.0], [20.0, 24.0, 16.0]),
                ("down the ramp", [20.0, 24.0, 16.0], [-50.0, 0.0], [-30.0, 24.0, 0.0]),
                ("up the stairs", [24.0, 70.0, 0.0], [0.0, -40.0], [24.0, 30.0, 16.0]),
                ("down the stairs", [24.0, 30.0, 16.0], [0.0, 40.0], [24.0, 70.0, 0.0]),
                ("over the bridge", [30.0, 24.0, 16.0], [50.0, 0.0], [80.0, 24.0, 16.0]),
                ("under the bridge", [70.0, 0.0, 0.0], [0.0, 50.0], [70.0, 50.0, 0.0]),
                ("off the bridge", [70.0, 24.0, 16.0], [0.0, 30.0], [70.0, 54.0, 0.0]),
            ] {
                yard.put(from);
                let at = yard.walk(offset.into(), stride);
                assert!(at.abs_diff_eq(to.into(), 1e-4), "{name}: {at}, turned {}", yard.turn);
            }
            // Pressed against the cliff, it slides past the seam between two blocks.
            yard.put([10.0, -12.0, 0.0]);
            let at = yard.walk(dvec2(28.0, 60.0), stride);
            assert!((at.x - 38.0).abs() < 1e-4 && at.y < 0.0, "{at}");
            // After a drop it is pushed clear of the cliff, and is not caught on that seam either.
            yard.put([10.0, 1.0, 16.0]);
            let at = yard.walk(dvec2(28.0, -4.0), stride);
            assert!((at.x - 38.0).abs() < 1e-4 && at.z == 0.0, "{at}");
        }
    }
}

#[test]
fn a_hero_who_walks_at_the_yard_from_every_side_never_ends_inside_it() {
    let mut rng = fastrand::Rng::with_seed(2);
    for mut yard in yards() {
        for side in 0..32 {
            let start = 24.0 + DVec2::from_angle(f64::from(side) * std::f64::consts::TAU / 32.0) * 68.0;
            yard.put([start.x, start.y, 0.0]);
            let aim = 24.0 + dvec2(within(&mut rng, 30.0), within(&mut rng, 30.0));
            yard.walk(aim - start, 1.0 + 2.0 * rng.f64());
            for _ in 0..4 {
                let heading = DVec2::from_angle(f64::from(rng.u8(..8)) * std::f64::consts::FRAC_PI_4);
                yard.walk(heading * 20.0, rng.choice([0.5, 1.0, 6.0]).unwrap());
            }
        }
    }
}

#[test]
fn a_walk_starts_now_keeps_to_the_floor_and_leaves_the_sprite_at_its_end() {
    for frame in [1.0 / 60.0, 0.5] {
        let (mut scene, hero) = scene_with("grounded = true\nposition = [-10, 8]", &bridge());
        let run =
            |scene: &mut Scene, seconds: f64| (0..(seconds / frame).round() as u32).for_each(|_| scene.advance(frame));
        scene.advance(100.0);
        scene.walk(hero, [[70.0, 8.0, 0.0], [70.0, 2.0, 0.0]], 40.0);
        assert_eq!(scene.position(hero), Some(dvec3(-10.0, 8.0, 0.0)));
        run(&mut scene, 1.5);
        assert!(!scene.walk_ended(hero) && scene.position(hero).unwrap().abs_diff_eq(dvec3(50.0, 8.0, 16.0), 1e-6));
        run(&mut scene, 1.0);
        assert!(scene.walk_ended(hero) && scene[hero].path.is_none());
        assert_eq!((scene[hero].position, scene[hero].direction), (dvec3(70.0, 2.0, 16.0), 270.0));

        // It steps off the deck, and is then sent back from where it has got to, which leads under the bridge.
        scene.walk(hero, [[70.0, -500.0, 16.0]], 40.0);
        run(&mut scene, 0.5);
        scene.walk(hero, [[f64::NAN; 3], [70.0, 8.0, 16.0]], 26.0);
        run(&mut scene, 1.5);
        assert_eq!((scene[hero].position, scene[hero].direction), (dvec3(70.0, 8.0, 0.0), 90.0));
    }
}

#[test]
fn a_walk_can_be_stopped_replaced_or_lose_its_sprite() {
    let (mut scene, hero) = scene_with("", "");
    for speed in [0.0, -1.0, f64::NAN] {
        scene[hero].position = DVec3::ZERO;
        scene.walk(hero, [[0.0, 0.0, 20.0]], 10.0);
        scene.advance(1.0);
        scene.walk(hero, [[9.0, 9.0, 9.0]], speed);
        assert!(scene.walk_ended(hero) && scene[hero].position == DVec3::Z * 10.0);
    }
    scene.walk(hero, [[5.0, 0.0, 0.0]], 10.0);
    scene[hero].path = Some(Box::new(Path::new([DVec3::ZERO, DVec3::X], 1.0, Repeat::Once)));
    scene.advance(5.0);
    assert!(scene.walk_ended(hero) && scene[hero].path.is_some(), "the game's own path stays");

    scene.walk(hero, [[50.0, 0.0, 0.0]], 10.0);
    scene.remove(hero);
    scene.advance(1.0);
    scene.walk(hero, [[50.0, 0.0, 0.0]], 10.0);
    assert!(scene.walk_ended(hero));
}

#[test]
fn a_jump_in_time_ends_where_playing_does_if_floors_or_layers_move() {
    let track = |key: &str, values: &str| format!("[[track]]\nkey = '{key}'\ntimes = [0, 4]\nvalues = {values}\n");
    let (lift, rises) = (|more| block([0, -10, 0], [200, 20, 2], more), track("block.0.position.2", "[0, 40]"));
    let walks = "grounded = true\npath = { points = [[5, 0], [150, 0]], speed = 10 }";
    let camera = "[camera]\nfollow = 'hero'\ndamping = 0.5\n";
    for (hero, rest, height) in [
        (walks, lift("") + &rises, 32.0),
        (walks, lift("path = { points = [[0, -10, 0], [0, -10, 40]], speed = 10 }"), 32.0),
        ("grounded = true\nposition = [5, 0, 99]", lift("") + &rises, 32.0),
        ("", track("layer.up.offset", "[[0, 0], [160, 0]]"), 0.0),
    ] {
        let (mut played, hero) = scene_with(hero, &(rest + camera));
        let mut jumped = played.clone();
        (0..180).for_each(|_| played.advance(1.0 / 60.0));
        let focus = |scene: &Scene| scene.plan(Viewport::new(320, 180)).views()[0].project(DVec3::ZERO).unwrap();
        for times in [&[3.0][..], &[3.9, 3.0]] {
            times.iter().for_each(|time| jumped.set_time(*time));
            assert!((z(&jumped, hero) - height).abs() < 1e-6 && (z(&played, hero) - height).abs() < 1e-6);
            assert!(focus(&jumped).abs_diff_eq(focus(&played), 1.0), "{} {}", focus(&jumped), focus(&played));
        }
    }
}

#[test]
fn a_child_block_takes_on_its_parents_visibility_opacity_scale_and_flips() {
    let ramp = block([4, 0, 0], [8, 8, 8], "parent = 'hero'\nslope = 'east'");
    for (parent, floors) in [
        ("", [0.0, 0.0, 2.0, 6.0]),
        ("visible = false", [0.0; 4]),
        ("opacity = 0.5", [0.0; 4]),
        ("flip_x = true", [6.0, 2.0, 0.0, 0.0]),
        ("scale = 2", [0.0, 0.0, 0.0, 2.0]),
    ] {
        let (scene, _) = scene_with(parent, &ramp);
        let found = [-10.0, -6.0, 6.0, 10.0].map(|x| (scene.floor([x, 4.0, 99.0]) * 1e6).round() / 1e6);
        assert_eq!(found, floors, "{parent}");
    }
}

#[test]
fn translucent_art_in_a_pose_is_no_floor() {
    let text = "layer = [{ name = 'default', kind = 'upright' }]
        sprite = [{ image = 'art.png', pose = 'floor', position = [0, 0, 6] }]";
    let floor = |alpha| typed(text, &RgbaImage::from_pixel(8, 8, [9, 9, 9, alpha].into())).floor([4.0, 4.0, 99.0]);
    assert_eq!([255, 128].map(floor), [6.0, 0.0]);
}
