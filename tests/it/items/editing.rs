//! Changing many items at once, and items that remove themselves.

use pixloom::glam::{DVec2, DVec3, UVec2, dvec2};
use pixloom::*;

fn plan(scene: &Scene) -> Frame {
    scene.plan(Viewport::new(320, 180))
}

#[test]
fn iter_mut_and_retain_go_in_order_and_reach_sprites_that_were_standing_still() {
    let mut scene = Scene::new();
    let far = |n| Sprite::solid(UVec2::ONE, Color::WHITE).at(dvec2(f64::from(n), 9000.0));
    let mut ids: Vec<_> = (0..10).map(|n| scene.add(far(n))).collect();
    scene.remove(ids.remove(0));
    ids.push(scene.add(far(0)));
    scene.advance(0.1);

    let moved = scene.iter_mut::<Sprite>().map(|(id, sprite)| (id, std::mem::take(&mut sprite.position.y)));
    assert!(moved.eq(ids.iter().map(|id| (*id, 9000.0))));
    scene.retain(|_, sprite: &Sprite| sprite.position.x != 4.0);
    for _ in 0..3 {
        assert_eq!([3.5, 4.5].map(|x| plan(&scene).pick(dvec2(x, 0.5)).sprite), [Some(ids[2]), None]);
        (0..40).for_each(|_| scene.advance(0.1));
    }
}

#[test]
fn a_frame_has_one_set_of_debug_shapes_wherever_in_the_loop_they_are_drawn() {
    for (before, after, steps) in [(2, 0, 1), (0, 2, 1), (1, 2, 1), (2, 0, 3)] {
        let mut scene = Scene::new();
        for frame in 0..20 {
            let shape = Primitive::circle(DVec2::ZERO, 4, Color::WHITE).at(DVec2::splat(frame.into()));
            for _ in 0..steps {
                (0..before).for_each(|_| scene.debug_draw(shape.clone()));
                scene.advance(0.01);
            }
            (0..after).for_each(|_| scene.debug_draw(shape.clone()));
            let shown: Vec<_> = scene.iter::<Primitive>().map(|(_, shape)| shape.position).collect();
            assert!(frame == 0 || shown == vec![shape.position; before + after], "{shown:?}");
        }
        (0..2).for_each(|_| scene.advance(0.01));
        assert_eq!(scene.count::<Primitive>(), 0);
    }
}

#[test]
fn a_burst_removes_itself_when_its_last_particle_dies() {
    let mut scene = Scene::new();
    scene.set_time(7.0);
    let mut sparks = Emitter::default();
    (sparks.life, sparks.scatter) = (0.25..=0.5, DVec3::ONE);
    let [first, second] = [(); 2].map(|()| scene.burst(sparks.clone(), 20));
    assert_ne!(scene[first].seed, scene[second].seed);
    scene.advance(0.49);
    assert!(scene.get(first).is_some() && scene.is_animated());
    scene.advance(0.02);
    assert!(scene.iter::<Emitter>().count() == 0 && !scene.is_animated());
}

#[test]
fn time_animates_only_what_depends_on_it() {
    let animates = |edit: &dyn Fn(&mut Scene)| {
        let mut scene = Scene::new();
        edit(&mut scene);
        scene.set_time(3.0);
        scene.is_animated()
    };
    for is_on in [false, true] {
        let light = |scene: &mut Scene| {
            let light = scene.add(Light::default());
            scene[light].flicker = f32::from(is_on);
        };
        let emitter = |scene: &mut Scene| {
            let emitter = scene.add(Emitter::default());
            scene[emitter].duration = Some(if is_on { 2.5 } else { 1.5 });
        };
        let recolor = |scene: &mut Scene| {
            let sprite = scene.add(Sprite::default());
            scene[sprite].recolor = Some(scene.add(Recolor::cycle([Color::BLACK, Color::WHITE], is_on.into())));
        };
        let effect = |scene: &mut Scene| {
            let factor = if is_on { "pixel.time" } else { "0.5" };
            let wgsl = format!("fn shade(pixel: Pixel) -> vec4f {{ return pixel.color * {factor}; }}");
            let shader = scene.add(Shader::new(&wgsl).unwrap());
            scene.add(Effect::new(shader, EffectSource::World));
        };
        let text = |scene: &mut Scene| {
            let text = scene.add(Text::new("Seven!!"));
            scene[text].reveal = if is_on { 1.0 } else { 10.0 };
        };
        let edits: [&dyn Fn(&mut Scene); 5] = [&light, &emitter, &recolor, &effect, &text];
        assert_eq!(edits.map(animates), [is_on; 5]);
    }
}
