//! The largest screens and the most crowded scenes lose nothing.

use quake_math::Vec3;
use quake_renderer_soft::{Entity, Features, Frame, Light, Options, Particle, Pixels, Renderer, Target, View};

use crate::support::abbey::{self, Scene};
use crate::support::room::{self, MATTE, PROP, Room, Texture, WALL};
use crate::support::{Format, Threads, presets, props};

/// The colours of a frame of a sealed map, in which no pixel may show empty space.
fn without_cracks(renderer: &mut Renderer, frame: &Frame) -> Vec<u8> {
    let [width, height] = frame.view.screen.map(|side| side as usize);
    let (mut color, mut depth) = (vec![0; width * height], vec![0; width * height]);
    renderer.draw_with(frame, &mut Target::new(Pixels::Indexed(&mut color), &mut depth, width), &Threads(2)).unwrap();
    let crack = depth.iter().position(|&depth| depth as i16 <= 0).map(|at| [at % width, at / width]);
    assert_eq!(crack, None, "from {:?}, {:?}", frame.origin, renderer.options().features);
    color
}

#[test]
fn a_room_has_no_cracks_at_8k() {
    let map = Room::default().map();
    let (origin, angles) = (Vec3::new(-90.3, -70.1, 40.7), Vec3::new(17.0, 33.0, 11.0));
    let frame = Frame { origin, angles, ..Frame::new(&map, View::new(7680, 4320)) };
    for preset in presets() {
        assert!(without_cracks(&mut room::renderer(preset), &frame).iter().all(|&pixel| pixel == WALL));
    }
}

#[test]
fn the_level_has_no_cracks_at_8k() {
    for preset in presets() {
        for scene in ["court", "pool"].map(Scene::named) {
            without_cracks(&mut abbey::renderer(preset), &scene.frame(View::new(7680, 4320)));
        }
    }
}

#[test]
fn the_level_has_no_cracks_on_screens_of_extreme_shapes() {
    for preset in presets() {
        // The tall screen sees the floor within one unit of the eye, where id's depth would read as empty space.
        let mut renderer = abbey::renderer(Options { features: preset.features | Features::CLAMPED_DEPTH, ..preset });
        for [width, height] in [[8192, 9], [128, 8192], [2046, 40], [2047, 40], [2049, 40]] {
            for scene in Scene::tour() {
                without_cracks(&mut renderer, &scene.frame(View::new(width, height)));
            }
        }
    }
}

#[test]
fn a_wall_that_comes_within_one_unit_of_the_eye_has_the_nearest_depth() {
    let (map, origin) = (Room::default().map(), Vec3::new(Room::default().reach - 0.5, 0.0, 0.0));
    for yaw in [0.0, 60.0, -60.0] {
        let frame = Frame { origin, angles: Vec3::new(0.0, yaw, 0.0), ..Frame::new(&map, View::new(64, 48)) };
        let shot = room::shoot(Options::default(), &frame, Format::Indexed);
        let depths = || shot.depth.iter().map(|&depth| depth as i16);
        assert!(depths().all(|depth| depth > 0) && depths().any(|depth| depth == i16::MAX), "at {yaw} degrees");
    }
}

#[test]
fn thousands_of_entities_are_all_drawn() {
    const SIDE: u32 = 60;
    let map = Room::default().map();
    // At this distance a unit is four pixels, and each entity has a cell of eight pixels.
    let cells = || (0..SIDE * SIDE).map(|number| [number % SIDE, number / SIDE]);
    let origin = |[x, y]: [u32; 2]| Vec3::new(60.0, 59.0 - 2.0 * x as f32, 59.0 - 2.0 * y as f32);
    for model in &props::one_of_each_kind(&map) {
        let entities: Vec<_> =
            cells().map(|cell| Entity { scale: 1.0 / 32.0, ..Entity::new(model, origin(cell)) }).collect();
        let frame = Frame { entities: &entities, ..Frame::new(&map, View::new(8 * SIDE, 8 * SIDE)) };
        let shot = room::shoot(Options::default(), &frame, Format::Indexed);
        for cell in cells() {
            let levels = [4, 0].map(|offset| shot.level(cell.map(|place| 8 * place + offset)));
            assert_eq!(levels, [PROP, WALL], "{:?} at {cell:?}", model.kind());
        }
    }
}

#[test]
fn the_last_of_100_000_particles_is_drawn() {
    let map = Room::default().map();
    let scattered = |number: u32| {
        let [x, y, z] = [251, 241, 239].map(|period| (number % period) as f32 - 119.25);
        Particle { origin: Vec3::new(x, y, z), color: 100 }
    };
    let nearest = Particle { origin: Vec3::new(8.5, 0.0, 0.0), color: PROP.into() };
    let particles: Vec<_> = (1..100_000).map(scattered).chain([nearest]).collect();
    for preset in presets() {
        let shot = room::shoot(preset, &Frame { particles: &particles, ..room::frame(&map) }, Format::Indexed);
        assert_eq!(shot.center()[0], PROP);
        assert!(shot.showing(100).len() > 5000);
    }
}

#[test]
fn the_last_of_hundreds_of_lights_shines() {
    let map = Room::of(Texture::plain("wall", MATTE)).map();
    let mut lights = vec![Light::new(Vec3::new(-120.0, 0.0, 0.0), 30.0); 300];
    lights.push(Light::new(Vec3::new(120.0, 0.0, 0.0), 100.0));
    let shoot = |lights| room::shoot(Options::classic(), &Frame { lights, ..room::frame(&map) }, Format::Indexed);
    shoot(&lights).assert_same(&shoot(&lights[300..]), "the others are behind the eye");
    assert!(shoot(&lights).center()[0] > MATTE + 20);
}
