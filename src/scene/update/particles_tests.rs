use glam::{DVec2, DVec3, dvec2, dvec3};

use super::particles::Particle;
use crate::scene::{Color, Emitter, Id, Path, Repeat, Scene, Sprite};

fn alive(scene: &Scene, id: Id<Emitter>) -> Vec<Particle> {
    let mut found = Vec::new();
    let Some(particles) = scene.particles(id, &scene[id], scene.pixel_grid()) else { return found };
    particles.for_each(|particle| found.push(particle));
    assert!(found.len() as u64 <= particles.upper_bound());
    if let Some([low, high]) = particles.bounds() {
        assert!(found.iter().all(|it| it.position.cmpge(low - 1e-9).all() && it.position.cmple(high + 1e-9).all()));
    }
    found
}

fn at_time(emitter: Emitter, time: f64) -> Vec<Particle> {
    let mut scene = Scene::new();
    let id = scene.add(emitter);
    scene.set_time(time);
    alive(&scene, id)
}

#[test]
fn a_flight_agrees_with_small_steps_at_any_drag() {
    let (velocity, gravity) = (dvec3(70.0, -90.0, 5.0), dvec3(0.0, 160.0, -30.0));
    for drag in [0.0, 1e-12, 1e-4, 2e-4, 1.5, 20.0] {
        let (mut position, mut speed) = (DVec3::ZERO, velocity);
        for _ in 0..9000 {
            let halfway = speed + (gravity - drag * speed) * 0.5e-4;
            (position, speed) = (position + halfway * 1e-4, speed + (gravity - drag * halfway) * 1e-4);
        }
        let particles = at_time(Emitter { rate: 0.0, burst: 1, velocity, gravity, drag, ..Emitter::default() }, 0.9);
        assert!(particles[0].position.abs_diff_eq(position, 1e-4), "{drag}");
    }
}

#[test]
fn particles_live_from_their_birth_until_just_before_their_life_is_up() {
    for start in [-7, 0, 3, 1_000_000] {
        for duration in [None, Some(0), Some(3), Some(25)] {
            for now in start - 2..start + 40 {
                let seconds = |tenths: i32| f64::from(tenths) / 10.0;
                let emitter =
                    Emitter { start: seconds(start), duration: duration.map(seconds), burst: 2, ..Emitter::default() };
                let births = [0, 0].into_iter().chain(0..duration.unwrap_or(99));
                let expected: Vec<_> =
                    births.map(|born| now - start - born).filter(|age| (0..10).contains(age)).collect();
                let ages: Vec<_> =
                    at_time(emitter, seconds(now)).iter().map(|it| (it.age * 10.0).round() as i32).collect();
                assert_eq!(ages, expected, "from {start} for {duration:?}, at {now}");
            }
        }
    }
}

#[test]
fn scatter_area_and_life_are_even_and_follow_the_seed() {
    let burst = Emitter { rate: 0.0, burst: 4000, life: 0.5..=1.5, ..Emitter::default() };
    let reach = dvec3(60.0, 30.0, 5.0);
    for emitter in [Emitter { scatter: reach, ..burst.clone() }, Emitter { area: 2.0 * reach, ..burst }] {
        let particles = at_time(emitter.clone(), 1.0);
        let mut octants = [0; 8];
        for particle in &particles {
            assert!(particle.position.abs().cmple(reach).all());
            octants[particle.position.is_negative_bitmask() as usize] += 1;
        }
        assert!(octants.iter().all(|count| (200..300).contains(count)), "{octants:?}");
        assert_eq!(at_time(Emitter { seed: Some(0), ..emitter.clone() }, 1.0), particles);
        assert_ne!(at_time(Emitter { seed: Some(1), ..emitter }, 1.0), particles);
    }
}

#[test]
fn colours_blend_evenly_over_a_life() {
    let colors = vec![Color::WHITE, Color::rgb(255, 100, 0), Color::TRANSPARENT];
    let emitter = Emitter { rate: 4.0, colors, tint: Color::rgb(0, 255, 255), ..Emitter::default() };
    let tints: Vec<_> = at_time(emitter, 0.75).iter().map(|it| [it.tint.r, it.tint.g, it.tint.a]).collect();
    assert_eq!(tints[..2], [[0, 50, 128], [0, 100, 255]]);
    assert_eq!(tints[3], [0, 255, 255]);
}

#[test]
fn a_trail_is_the_same_whether_a_path_or_a_game_moves_the_emitter_or_its_parent() {
    let path = Some(Box::new(Path::new([DVec3::ZERO, DVec3::X * 900.0], 40.0, Repeat::Once)));
    for (is_child, is_edited) in [(false, false), (false, true), (true, false), (true, true)] {
        let mut scene = Scene::new();
        let path = |applies: bool| path.clone().filter(|_| applies && !is_edited);
        let parent = scene.add(Sprite { path: path(is_child), ..Sprite::default() });
        let id = scene.add(Emitter { path: path(!is_child), parent: is_child.then_some(parent), ..Emitter::default() });
        scene.advance(0.0);
        for frame in 1..=150 {
            let time = f64::from(frame) / 64.0;
            if is_edited {
                *if is_child { &mut scene[parent].position } else { &mut scene[id].position } = DVec3::X * 40.0 * time;
            }
            scene.set_time(time);
            let particles = alive(&scene, id);
            assert!(!particles.is_empty());
            assert!(particles.iter().all(|it| (it.position.x - 40.0 * (time - it.age)).abs() < 1e-9));
        }
    }
}

#[test]
fn particles_in_flight_keep_their_way_when_the_parent_turns_round() {
    let mut scene = Scene::new();
    let parent = scene.add(Sprite::default());
    let emitter = Emitter { velocity: DVec3::X * 10.0, gravity: DVec3::Y * 2.0, ..Emitter::default() };
    let id = scene.add(emitter.at(dvec2(3.0, 0.0)).child_of(parent));
    scene.set_time(0.45);
    let before = alive(&scene, id);
    scene[parent].flip_x = true;
    assert_eq!(alive(&scene, id), before);
    scene.advance(0.01);
    scene.set_time(0.95);
    for Particle { position, age, .. } in alive(&scene, id) {
        let side = if age > 0.5 { 1.0 } else { -1.0 };
        assert!(position.truncate().abs_diff_eq(DVec2::new(side * (3.0 + 10.0 * age), age * age), 1e-9));
    }
}

#[test]
fn absurd_numbers_stay_within_the_limit() {
    for number in [f64::NAN, f64::INFINITY, -1.0, 1e300, -1e300, 1e-300] {
        let default = Emitter::default;
        for emitter in [
            Emitter { rate: number, burst: u32::MAX, ..default() },
            Emitter { start: number, ..default() },
            Emitter { duration: Some(number), ..default() },
            Emitter { life: 0.0..=number, start: -1e12, ..default() },
        ] {
            let mut scene = Scene::new();
            let id = scene.add(emitter);
            scene.set_time(0.5);
            let count =
                scene.particles(id, &scene[id], scene.pixel_grid()).map_or(0, |particles| particles.upper_bound());
            assert!(count <= Emitter::MAX_PARTICLES.into());
        }
    }
}
