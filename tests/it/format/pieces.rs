//! The keys of light, parents, shapes and particles reach their fields.

use pixloom::glam::{DVec2, dvec2, dvec3, uvec2};
use pixloom::projection::Rect;
use pixloom::*;

use super::keys::named;
use super::{EVERY_KEY, lines, load, refuse};

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

#[test]
fn lights_walls_and_fog() {
    let scene = load(EVERY_KEY);
    assert_eq!(scene.lighting.map(|it| (it.ambient, it.steps, it.behind)), Some((BLUE, 4, 0.5)));
    assert_eq!(scene.fog, Some(Fog::new(RED, 10.0, 20.0)));
    let torch: &Light = named(&scene, "torch");
    assert_eq!((torch.position, torch.parent, torch.color), (dvec3(1.0, 2.0, 3.0), scene.find("ana"), RED));
    let numbers = [torch.intensity, torch.radius, torch.direction, torch.angle, torch.softness, torch.flicker];
    assert_eq!((numbers, torch.shadows, torch.visible), ([1.5, 40.0, 90.0, 60.0, 5.0, 0.25], false, false));
    assert!(named::<Light>(&scene, "firefly").path.is_some());
    let fence: &Wall = named(&scene, "fence");
    let [a, b, c] = [DVec2::ZERO, dvec2(8.0, 0.0), dvec2(8.0, 4.5)];
    assert_eq!((fence.segments().collect::<Vec<_>>(), fence.height), (vec![[a, b], [b, c], [c, a]], 12.0));
}

#[test]
fn shapes_and_emitters() {
    let scene = load(EVERY_KEY);
    let bar: &Primitive = named(&scene, "bar");
    assert_eq!(
        (&bar.geometry, bar.color, bar.fill, bar.width),
        (&Geometry::Rect(uvec2(9, 5)), Some(RED), Some(BLUE), 2)
    );
    assert_eq!((bar.layer, bar.position, bar.anchor), (scene.find("hud"), dvec3(1.0, 2.0, 0.0), Anchor::Top));
    assert_eq!((bar.opacity, bar.order, bar.visible), (0.5, -1, false));
    let blade: &Primitive = named(&scene, "blade");
    assert_eq!(blade.geometry, Geometry::Polygon(vec![DVec2::ZERO, dvec2(4.0, 0.0), dvec2(0.0, 4.0)]));
    assert_eq!((blade.color, blade.fill, blade.parent, blade.lit), (None, Some(RED), scene.find("ana"), false));

    let smoke: &Emitter = named(&scene, "smoke");
    assert_eq!((smoke.rate, smoke.burst, smoke.start, smoke.duration), (5.0, 7, -1.0, Some(3.0)));
    assert_eq!((&smoke.life, smoke.drag, smoke.seed), (&(0.5..=2.0), 0.5, Some(9)));
    let vectors = [smoke.position, smoke.velocity, smoke.scatter, smoke.area, smoke.gravity].map(|it| it.to_array());
    assert_eq!(vectors, [[1.0, 1.0, 0.0], [1.0, 2.0, 3.0], [4.0, 4.0, 0.0], [5.0, 6.0, 0.0], [0.0, 0.0, -7.0]]);
    assert_eq!((smoke.image, smoke.frame, smoke.clip.as_deref()), (scene.find("hero"), 1, Some("go")));
    assert_eq!((smoke.size, smoke.tint, &smoke.colors), (Some(uvec2(2, 2)), RED, &vec![RED, BLUE]));
    assert_eq!((smoke.blend, smoke.opacity, smoke.order, smoke.visible, smoke.lit), (Blend::Add, 0.5, 2, false, false));
    assert_eq!((smoke.layer, smoke.parent, smoke.path.is_some()), (scene.find("water"), scene.find("ana"), true));
}

#[test]
fn the_smaller_keys() {
    let scene = load(EVERY_KEY);
    assert_eq!((scene.camera.room, scene.camera.transition), (Some(dvec2(320.0, 180.0)), 0.5));
    let [water, things, hud] = ["water", "things", "hud"].map(|name| named::<Layer>(&scene, name));
    assert_eq!((water.order, water.lit, water.walls, things.walls), (-2, false, Some(16.0), Some(f64::INFINITY)));
    assert_eq!(hud.crop, Some(Rect::new(dvec2(1.0, 2.0), dvec2(31.0, 42.0))));
    let ana: &Sprite = named(&scene, "ana");
    assert_eq!((ana.order, ana.lit, ana.clip_speed), (3, false, 0.5));
    let idle = &ana.walk.as_ref().unwrap().idle;
    assert_eq!([&idle.up, &idle.left, &idle.down_left].map(|clip| clip.as_deref().unwrap()), ["rest", "go", "go"]);
    let fade = load("[[layer]]\nname = 'default'\nkind = 'screen'\n[[sprite]]\nname = 'a'\nfill = 'all'");
    assert_eq!(named::<Sprite>(&fade, "a").fill, Some(Fill::All));
}

#[test]
fn every_kind_of_item_takes_its_shader_and_colour_swap() {
    let scene = load(EVERY_KEY);
    let (water, ana): (&Layer, &Sprite) = (named(&scene, "water"), named(&scene, "ana"));
    let (floor, smoke): (&Tilemap, &Emitter) = (named(&scene, "floor"), named(&scene, "smoke"));
    for (material, amount) in [&water.material, &ana.material, &floor.material, &smoke.material].into_iter().zip(1..) {
        let expected = Material::new(scene.find("dim").unwrap()).with("amount", amount);
        assert_eq!(material.as_deref(), Some(&expected));
    }
    assert_eq!([water.recolor, ana.recolor, floor.recolor], [Some(scene.find("team").unwrap()); 3]);
}

#[test]
fn keys_that_are_left_out_have_their_defaults() {
    let scene = load(
        "[lighting]\n[fog]\n[[light]]\nname = 'a'\n[[wall]]\nname = 'a'\npoints = [[0, 0], [1, 0]]\n\
         [[emitter]]\nname = 'a'\nvelocity = 0\n[[shape]]\nname = 'a'\nkind = 'ellipse'\nsize = [3, 4]",
    );
    assert_eq!((scene.lighting, scene.fog), (Some(Lighting::default()), Some(Fog::default())));
    assert_eq!(named::<Light>(&scene, "a"), &Light::default());
    assert_eq!(named::<Wall>(&scene, "a"), &Wall::new([DVec2::ZERO, DVec2::X]));
    assert_eq!(named::<Emitter>(&scene, "a"), &Emitter::default());
    assert_eq!(named::<Primitive>(&scene, "a"), &Primitive::ellipse(uvec2(3, 4), Color::WHITE));
}

#[test]
fn a_parent_may_come_later_and_lends_its_layer_unless_the_child_names_one() {
    let scene = load(
        "sprite = [{ name = 'hand', parent = 'arm', shadow = true }, { name = 'arm', parent = 'body' },\n\
         { name = 'body', layer = 'up' }, { name = 'blob', parent = 'body', layer = 'default' }]\n\
         [[layer]]\nname = 'up'\nkind = 'upright'",
    );
    let [hand, blob] = ["hand", "blob"].map(|name| named::<Sprite>(&scene, name));
    assert_eq!((hand.parent, hand.layer), (scene.find("arm"), None));
    assert_eq!(scene[blob.layer.unwrap()], Layer::default());
}

#[test]
fn a_chain_of_parents_may_have_sixteen_links() {
    let chain = |links| (1..=links).map(|n| format!("{{ name = '{n}', parent = '{}' }},\n", n - 1)).collect::<String>();
    load(&format!("sprite = [{} {{ name = '0' }}]", chain(16)));
    let error = refuse(&format!("sprite = [{} {{ name = '0' }}]", chain(17)));
    assert!(lines(&error) == [17] && error.to_string().contains("more than 16 parents"), "{error}");
}
