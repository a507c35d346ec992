//! Light, shadows and fog, against rays traced here.

use pixloom::glam::{DVec2, DVec3, IVec2, UVec2, dvec2, dvec3};
use pixloom::image::RgbaImage;
use pixloom::{Color, Dither, Fog, Image, Layer, LayerKind, Light, Lighting, Palette, Scene, Sprite, Viewport, Wall};

use crate::support::{assert_alike, assert_pixels, draw, level, light, noise, pixel_at, typed, within};

const SIDE: i32 = 96;
const GROUND: u8 = 200;
const AMBIENT: u8 = 60;

/// Upright art, with its pivot at the middle of its bottom edge.
struct Card {
    foot: DVec2,
    art: RgbaImage,
}

/// A random scene, and what a ray tracer needs to know of it.
struct Yard {
    scene: Scene,
    /// The sine of the pitch.
    squash: f64,
    /// Far to near.
    cards: Vec<Card>,
    walls: Vec<Wall>,
    lights: Vec<Light>,
}

/// How far along a segment of the ground a ray crosses it, and how high.
fn crossing(from: DVec3, to: DVec3, start: DVec2, along: DVec2) -> Option<(f64, f64)> {
    let share = (start - from.truncate()).perp_dot(along) / (to - from).truncate().perp_dot(along);
    let point = from.lerp(to, share);
    (share > 0.0 && share < 1.0).then(|| ((point.truncate() - start).dot(along), point.z))
}

impl Yard {
    fn new(rng: &mut fastrand::Rng, squash: f64) -> Self {
        let mut scene = Scene::new();
        (scene.canvas.size, scene.canvas.background) = (UVec2::splat(SIDE as u32), Color::rgb(GROUND, GROUND, GROUND));
        scene.camera.pitch = squash.asin().to_degrees().round();
        scene.camera.position = Some(f64::from(SIDE / 2) * dvec2(1.0, 1.0 / squash));
        scene.lighting = Some(Lighting::new(Color::rgb(AMBIENT, AMBIENT, AMBIENT)));
        let layer = scene.add(Layer::new(LayerKind::Upright));
        // Some are out of sight.
        let place = |rng: &mut fastrand::Rng| {
            IVec2::new(rng.i32(-20..SIDE + 20), rng.i32(-20..SIDE + 20)).as_dvec2() / dvec2(1.0, squash)
        };

        let mut cards = Vec::new();
        for _ in 0..6 {
            let mut art = noise(2 * rng.u32(2..9), rng.u32(6..30));
            let hole = (rng.u32(..art.width()), rng.u32(..art.height()));
            art.enumerate_pixels_mut()
                .filter(|(x, y, _)| x.abs_diff(hole.0) + y.abs_diff(hole.1) < 6)
                .for_each(|(.., pixel)| pixel[3] = 0);
            cards.push(Card { foot: place(rng), art });
        }
        cards.sort_by(|a, b| a.foot.y.total_cmp(&b.foot.y));
        for Card { foot, art } in &cards {
            let image = scene.add(Image::new(art.clone()));
            scene.add(Sprite::new(image).on(layer).at(*foot));
        }
        let mut walls = Vec::new();
        for height in [f64::INFINITY, 9.0] {
            let start = place(rng);
            let mut wall = Wall::new([start, start + dvec2(within(rng, 30.0), within(rng, 30.0)), start + 17.3]);
            wall.height = height;
            scene.add(wall.clone());
            walls.push(wall);
        }
        let mut lights = Vec::new();
        for index in 0..4 {
            let mut light = Light::new(Color::rgb(rng.u8(90..), rng.u8(90..), rng.u8(90..)), rng.u32(50..140) as f32);
            (light.position, light.shadows) = (place(rng).extend(rng.u32(1..50).into()), index > 0);
            if index == 3 {
                (light.direction, light.angle, light.softness) = (rng.u32(..360) as f32, 140.0, 25.0);
            }
            scene.add(light.clone());
            lights.push(light);
        }
        Self { scene, squash, cards, walls, lights }
    }

    /// The art at a pixel, its world point, and the card that it is on.
    fn surface(&self, x: i32, y: i32) -> ([u8; 4], DVec3, Option<usize>) {
        let centre = IVec2::new(x, y).as_dvec2() + 0.5;
        let on_card = self.cards.iter().enumerate().rev().find_map(|(index, Card { foot, art })| {
            let offset = centre - foot * dvec2(1.0, self.squash);
            let texel = (offset + UVec2::new(art.width() / 2, art.height()).as_dvec2()).floor().as_ivec2();
            let color = pixel_at(art, texel.x, texel.y).filter(|color| color[3] > 0)?;
            Some((color, dvec3(centre.x, foot.y, -offset.y), Some(index)))
        });
        on_card.unwrap_or(([GROUND; 4], dvec3(centre.x, centre.y / self.squash, 0.0), None))
    }

    fn is_blocked(&self, from: DVec3, to: DVec3, own: Option<usize>) -> bool {
        let by_card = |(index, Card { foot, art }): (usize, &Card)| {
            let right = (foot - from.truncate()).perp().normalize();
            let hit = crossing(from, to, *foot, right * if right.x < 0.0 { -1.0 } else { 1.0 })
                .filter(|_| own != Some(index));
            hit.and_then(|(along, high)| {
                pixel_at(
                    art,
                    (along + f64::from(art.width() / 2)).floor() as i32,
                    (f64::from(art.height()) - high).floor() as i32,
                )
            })
            .is_some_and(|color| color[3] > 0)
        };
        let by_wall = |wall: &Wall| {
            wall.segments().any(|[start, end]| {
                let hit = crossing(from, to, start, (end - start).normalize());
                hit.is_some_and(|(along, high)| (0.0..=start.distance(end)).contains(&along) && high < wall.height)
            })
        };
        self.cards.iter().enumerate().any(by_card) || self.walls.iter().any(by_wall)
    }

    /// The pixel, and whether any light is blocked there. `None` if a ray grazes an edge.
    fn trace(&self, x: i32, y: i32) -> Option<([u8; 4], bool)> {
        let (art, point, card) = self.surface(x, y);
        let (mut sum, mut is_shadowed) = (DVec3::splat(light(AMBIENT)), false);
        for lamp in &self.lights {
            let ray = point - lamp.position;
            let mut strength = (1.0 - (ray.length() / f64::from(lamp.radius)).min(1.0).powi(2)).powi(2);
            if card.is_some() {
                strength *= 0.25 + 0.75 * (1.0 - ray.y / 8.0).clamp(0.0, 1.0);
            }
            if lamp.angle < 360.0 {
                let off_axis = DVec2::from_angle(f64::from(lamp.direction).to_radians())
                    .angle_to(ray.truncate())
                    .abs()
                    .to_degrees();
                strength *= ((f64::from(lamp.angle) / 2.0 - off_axis) / f64::from(lamp.softness)).clamp(0.0, 1.0);
            }
            if lamp.shadows && strength > 0.0 {
                let blocked = self.is_blocked(lamp.position, point, card);
                let nudges = [
                    dvec3(0.04, 0.04, 0.04),
                    dvec3(-0.04, 0.04, 0.0),
                    dvec3(0.04, -0.04, 0.0),
                    dvec3(-0.04, -0.04, -0.004),
                ];
                nudges
                    .iter()
                    .all(|nudge| self.is_blocked(lamp.position + nudge, point + nudge, card) == blocked)
                    .then_some(())?;
                (strength, is_shadowed) = (if blocked { 0.0 } else { strength }, is_shadowed || blocked);
            }
            sum += DVec3::from([lamp.color.r, lamp.color.g, lamp.color.b].map(light)) * strength;
        }
        let [r, g, b] = [0, 1, 2].map(|channel| level((light(art[channel]) * sum[channel]).min(1.0)));
        Some(([r, g, b, 255], is_shadowed))
    }
}

#[test]
fn random_scenes_match_a_ray_tracer() {
    let (mut rng, mut shadowed) = (fastrand::Rng::with_seed(12), 0);
    for (case, squash) in [1.0, 1.0, 0.5, 1.0, 0.5, 1.0].into_iter().enumerate() {
        let yard = Yard::new(&mut rng, squash);
        let traced: Vec<_> = (0..SIDE * SIDE).map(|index| yard.trace(index % SIDE, index / SIDE)).collect();
        assert!(traced.iter().flatten().count() > traced.len() * 9 / 10);
        shadowed += traced.iter().flatten().filter(|(_, is_shadowed)| *is_shadowed).count();
        let picture = draw(&yard.scene, SIDE as u32, SIDE as u32);
        assert_pixels(&picture, 1, &format!("case {case}"), |x, y| {
            traced[(y * SIDE + x) as usize].map(|(color, _)| color)
        });
    }
    assert!(shadowed > 5000, "{shadowed}");
}

#[test]
fn a_moving_camera_shifts_light_shadows_and_dither_by_whole_pixels() {
    let mut rng = fastrand::Rng::with_seed(5);
    for (far, dithers) in [(0.0, false), (4_194_000.0, false), (0.0, true)] {
        let mut scene = Yard::new(&mut rng, 1.0).scene;
        let shift = dvec2(far, -far);
        scene.iter_mut::<Sprite>().for_each(|(_, sprite)| sprite.position += shift.extend(0.0));
        scene.iter_mut::<Light>().for_each(|(_, light)| light.position += shift.extend(0.0));
        scene.iter_mut::<Wall>().for_each(|(_, wall)| wall.points.iter_mut().for_each(|point| *point += shift));
        scene.palette =
            Palette::new([0, 70, 150, 255].map(|grey| Color::rgb(grey, grey, grey))).ok().filter(|_| dithers);
        scene.palette.iter_mut().for_each(|palette| palette.dither = Dither::Bayer4);
        let [first, second] = [dvec2(48.0, 48.0), dvec2(61.3, 42.6)].map(|position| {
            scene.camera.position = Some(position + shift);
            draw(&scene, SIDE as u32, SIDE as u32)
        });
        assert!(first.pixels().any(|pixel| *pixel != first[(0, 0)]));
        assert_pixels(&second, 0, &format!("at {far}"), |x, y| pixel_at(&first, x + 13, y - 5));
    }
}

#[test]
fn native_zoom_and_smooth_scrolling_keep_light_on_the_arts_grid() {
    let scene = Yard::new(&mut fastrand::Rng::with_seed(3), 1.0).scene;
    let plain = draw(&scene, 192, 192);
    let changes: [fn(&mut Scene); 3] = [
        |scene| (scene.canvas.native, scene.shadow) = (true, Some(clear_shadow())),
        |scene| (scene.canvas.size, scene.camera.zoom) = (UVec2::splat(192), 2.0),
        |scene| scene.camera.scroll = pixloom::Scroll::Smooth,
    ];
    for (index, change) in changes.into_iter().enumerate() {
        let mut changed = scene.clone();
        change(&mut changed);
        assert_alike(&draw(&changed, 192, 192), &plain, 1, &format!("change {index}"));
    }
}

fn clear_shadow() -> pixloom::Shadow {
    pixloom::Shadow { color: Color::TRANSPARENT, ..Default::default() }
}

const STAGE: &str = "canvas = { size = [64, 64], background = '#fff' }
    lighting.ambient = '#000'
    image.tile = { file = 'art.png' }\n";

fn white(side: u32) -> RgbaImage {
    RgbaImage::from_pixel(side, side, [255; 4].into())
}

#[test]
fn blocks_shadow_the_ground_but_not_each_other() {
    let text = |walls: &str| {
        format!(
            "{STAGE}light = [{{ position = [4, 32, 0], radius = 200 }}]
            layer = [{{ name = 'rock', walls = {walls} }}]
            tilemap = [{{ image = 'tile', layer = 'rock', position = [16, 24], rows = \"##\\n##\", legend = {{ '#' = 0 }} }}]"
        )
    };
    let [open, blocked] = ["false", "true"].map(|walls| draw(&typed(&text(walls), &white(8)), 64, 64));
    assert_pixels(&blocked, 1, "before and on the blocks", |x, y| {
        pixel_at(&open, x, y).filter(|_| x < 16 || (x < 32 && (24..40).contains(&y)))
    });
    assert_pixels(&blocked, 0, "behind them", |x, y| (x >= 32 && (24..40).contains(&y)).then_some([0, 0, 0, 255]));
}

#[test]
fn a_row_of_upright_tiles_has_no_gaps_and_does_not_shadow_itself() {
    let text = |shadows: bool| {
        format!(
            "{STAGE}light = [{{ position = [-20, 60, 4], radius = 300, shadows = {shadows} }}]
            layer = [{{ name = 'fence', kind = 'upright' }}]
            tilemap = [{{ image = 'tile', layer = 'fence', position = [-24, 32], rows = '############', legend = {{ '#' = 0 }} }}]"
        )
    };
    let [open, fenced] = [false, true].map(|shadows| draw(&typed(&text(shadows), &white(8)), 64, 64));
    assert_pixels(&fenced, 0, "a fence", |x, y| if y < 32 { Some([0, 0, 0, 255]) } else { pixel_at(&open, x, y) });
    assert!(open[(30, 20)][0] > 100 && open[(30, 36)][0] > 100);
}

#[test]
fn a_mirror_image_is_lit_as_its_original_is() {
    let text = format!(
        "{STAGE}light = [{{ position = [20, 44, 12], radius = 40 }}]
        layer = [{{ name = 'water', reflection = 1 }}, {{ name = 'things', kind = 'upright' }}]
        sprite = [{{ layer = 'water', size = [64, 32], position = [0, 32] }}, {{ layer = 'things', image = 'tile', position = [32, 32] }}]"
    );
    let picture = draw(&typed(&text, &noise(16, 24)), 64, 64);
    assert_pixels(&picture, 1, "mirror", |x, y| {
        pixel_at(&picture, x, 63 - y).filter(|_| (24..40).contains(&x) && (32..56).contains(&y))
    });
    assert_ne!(picture[(25, 30)].0, [0, 0, 0, 255]);
}

#[test]
fn the_lighting_dims_emission_in_linear_light() {
    for share in [0.0, 0.25, 1.0] {
        let mut scene =
            typed(&format!("canvas.size = [4, 4]\nlighting = {{ ambient = '#000', emission = {share} }}"), &white(1));
        let mut image = Image::new(white(4));
        image.set_emission(&Image::new(white(4))).unwrap();
        let sprite = Sprite::new(scene.add(image));
        scene.add(sprite);
        let grey = crate::support::level(share);
        crate::support::assert_pixels(&draw(&scene, 4, 4), 1, "", |_, _| Some([grey, grey, grey, 255]));
    }
}

#[test]
fn normals_turn_with_their_sprite_and_survive_a_bake() {
    // Every normal points to the right, and everything glows a little.
    let lit = |rotation: f32, light_at: DVec2, tiled_in_perspective: bool| {
        let mut scene = typed(&format!("{STAGE}camera.position = [0, 0]"), &white(1));
        let flat = |color: [u8; 4]| Image::new(RgbaImage::from_pixel(16, 16, color.into()));
        let mut image = Image::new(white(16));
        image.set_normals(&flat([255, 128, 128, 255])).unwrap();
        image.set_emission(&flat([0, 0, 100, 255])).unwrap();
        if tiled_in_perspective {
            let mut grid = pixloom::TileGrid::new(pixloom::Tileset::new(&image), UVec2::splat(16));
            grid.set(IVec2::ZERO, Some(pixloom::Tile::new(0).with_flip_x(rotation != 0.0)));
            let tilemap = scene.add(pixloom::Tilemap::new(grid));
            (scene[tilemap].position, scene.camera.projection) =
                (dvec3(-8.0, -8.0, 0.0), pixloom::Projection::Perspective);
        } else {
            let mut sprite = Sprite::new(scene.add(image));
            (sprite.rotation, sprite.pivot) = (rotation, Some(pixloom::Anchor::Center.into()));
            scene.add(sprite);
        }
        scene.add(Light::new(Color::rgb(255, 0, 0), 2000.0).at(light_at * 100.0));
        draw(&scene, 64, 64)[(32, 32)].0
    };
    for (rotation, facing, baked) in
        [(0.0, DVec2::X, false), (90.0, DVec2::Y, false), (0.0, DVec2::X, true), (180.0, -DVec2::X, true)]
    {
        let [towards, away] = [facing, -facing].map(|side| lit(rotation, side, baked));
        assert!(
            towards[0] > 250 && away[0] == 0 && away[2].abs_diff(100) <= 1,
            "{rotation}, {baked}: {towards:?}, {away:?}"
        );
    }
}

#[test]
fn fog_hides_everything_past_its_end_even_shadows_and_added_light() {
    let mut scene = Yard::new(&mut fastrand::Rng::with_seed(8), 1.0).scene;
    (scene.fog, scene.shadow) = (Some(Fog::new(Color::rgb(90, 120, 150), 4.0, 10.0)), Some(Default::default()));
    let mut glow = Sprite::solid(UVec2::splat(20), Color::WHITE);
    glow.blend = pixloom::Blend::Add;
    scene.add(glow);
    // Upright art goes by its foot, so it may show above the clearing.
    let is_far = |x: i32, y: i32| (x - 48).abs() > 11 || y > 59;
    assert_pixels(&draw(&scene, 300, 96), 1, "fog", |x, y| is_far(x - 102, y).then_some([90, 120, 150, 255]));
}

#[test]
fn past_the_limit_the_strongest_lights_are_kept_in_every_view() {
    let mut scene = typed(STAGE, &white(1));
    let mut rng = fastrand::Rng::with_seed(1);
    let players = [-40.0, 100.0].map(|x| scene.add(Sprite::default().at(dvec2(x, 32.0))));
    for _ in 0..5000 {
        let faint = scene.add(Light::new(Color::rgb(1, 0, 0), 30.0).at(dvec2(30.0 + within(&mut rng, 90.0), 32.0)));
        scene[faint].intensity = 1e-3;
    }
    scene.add(Light::new(Color::rgb(0, 255, 0), 5000.0));
    scene.camera.follow = players.into();
    assert_eq!(scene.plan(Viewport::new(64, 64)).views().len(), 2);
    assert_pixels(&draw(&scene, 64, 64), 1, "many lights", |x, _| ((x - 32).abs() > 2).then_some([0, 255, 0, 255]));
}

#[test]
fn a_torch_keeps_its_place_on_a_carrier_who_walks_beside_the_target() {
    let mut scene = typed(
        &format!(
            "{STAGE}camera.follow = 'ana'
            layer = [{{ name = 'default', kind = 'upright' }}]
            light = [{{ parent = 'bo', position = [3, 2, 6], radius = 20 }}]
            sprite = [
                {{ name = 'ana', path = {{ points = [[0.3, 0], [900, 0]], speed = 37 }} }},
                {{ name = 'bo', size = [4, 8], path = {{ points = [[5.7, 0], [900, 0]], speed = 37 }} }},
            ]"
        ),
        &white(1),
    );
    scene.advance(0.1);
    let first = draw(&scene, 64, 64);
    assert!(first[(40, 34)][0] > 100);
    for frame in 0..8 {
        scene.advance(1.0 / 60.0);
        assert_alike(&draw(&scene, 64, 64), &first, 0, &format!("frame {frame}"));
    }
}

#[test]
fn every_repeat_of_a_layer_of_blocks_casts_and_so_does_a_faded_family() {
    for content in [
        "layer = [{ name = 'rock', walls = true, repeat = 'x', period = 400 }]
        tilemap = [{ image = 'tile', layer = 'rock', position = [-780, 28], rows = '#', legend = { '#' = 0 } }]",
        "layer = [{ name = 'up', kind = 'upright' }]
        sprite = [{ name = 'a', layer = 'up', position = [24, 32], opacity = 0 }, { parent = 'a', image = 'tile' }]",
    ] {
        let text = format!("{STAGE}light = [{{ position = [4, 32, 0], radius = 200 }}]\n{content}");
        let picture = draw(&typed(&text, &white(8)), 64, 64);
        assert!(picture[(50, 32)].0 == [0, 0, 0, 255] && picture[(50, 5)][0] > 200, "{content}");
    }
}

#[test]
fn many_stronger_lights_do_not_take_a_weak_ones_shadow() {
    let mut text = String::from("[lighting]\nambient = '#000'\n[canvas]\nbackground = '#fff'\n");
    text += "[[light]]\nposition = [20, 8]\nradius = 20\nintensity = 0.4\n[[wall]]\npoints = [[24, -30], [24, 40]]\n";
    for index in 0..300 {
        let (x, y) = (80 + index % 20 * 11, 60 + index / 20 * 7);
        text += &format!(
            "[[light]]\nposition = [{x}, {y}]\nradius = 25\n[[wall]]\npoints = [[{x}.5, {y}], [{x}.5, {y}.5]]\n"
        );
    }
    let picture = draw(&typed(&text, &white(1)), 320, 180);
    assert!(picture[(22, 8)][0] > 100);
    assert_eq!(picture[(27, 8)].0, [0, 0, 0, 255]);
}

#[test]
fn the_repeats_of_a_card_cast_as_the_same_cards_written_out() {
    let head = "[canvas]\nsize = [64, 48]\nbackground = '#ccc'\n[[layer]]\nname = 'up'\nkind = 'upright'\n";
    let card = |x: i32, y: i32| format!("[[sprite]]\nlayer = 'up'\nsize = [3, 4]\nposition = [{x}, {y}]\n");
    let light = "[[light]]\nposition = [30, 22, 7]\nradius = 60\n";
    let repeated = format!("{head}repeat = 'both'\nperiod = [13, 11]\n{}{light}", card(5, 3));
    let written: String = (-8..12).flat_map(|y| (-8..12).map(move |x| card(5 + 13 * x, 3 + 11 * y))).collect();
    let [repeated, written] =
        [repeated, format!("{head}{written}{light}")].map(|text| draw(&typed(&text, &white(1)), 64, 48));
    assert_alike(&repeated, &written, 0, "a field of posts");
}

#[test]
fn a_huge_light_over_endless_cards_keeps_only_the_nearest() {
    let text = "[canvas]\nsize = [16, 16]\n[[layer]]\nname = 'up'\nkind = 'upright'\nrepeat = 'both'\nperiod = [1, 1]\n\
                [[sprite]]\nlayer = 'up'\nsize = [1, 1]\n[[light]]\nposition = [8, 8, 4]\nradius = 1e6\n";
    // Visiting every copy in reach would spend the frame's budget, and the frame would be refused.
    let picture = draw(&typed(text, &white(1)), 16, 16);
    assert!(picture[(8, 4)][0] > 100);
}
