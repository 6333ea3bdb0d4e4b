//! What a renderer allocates, and where the crate is allowed to be unsafe.

use allocation_counter::measure;
use quake_renderer_soft::{Features, Frame, Jobs, OneThread, Options, Pixels, Target, View};

use crate::support::abbey::{self, Scene};
use crate::support::{Format, Reversed};

#[test]
fn a_warm_frame_allocates_nothing() {
    let scenes: Vec<_> = Scene::tour().collect();
    let frames: Vec<_> = scenes.iter().map(|scene| scene.frame(View::new(200, 150))).collect();
    let unusual =
        Options { features: Features::all(), pixel_scale: 2, cache_bytes: Some(30_000), ..Options::default() };
    let ways: [(Options, Format, &dyn Jobs); 4] = [
        (Options::classic(), Format::Indexed, &OneThread),
        (Options::default(), Format::Indexed, &Reversed(4)),
        (Options::default(), Format::Rgba, &OneThread),
        (unusual, Format::Bgra, &Reversed(2)),
    ];
    for (options, format, jobs) in ways {
        let (mut renderer, mut depth) = (abbey::renderer(options), vec![0; 200 * 150]);
        format.lend(&mut vec![0; 200 * 150], |pixels| {
            let mut target = Target::new(pixels, &mut depth, 200);
            let mut count =
                |frame: &Frame| measure(|| assert!(renderer.draw_with(frame, &mut target, jobs).is_ok())).count_total;
            assert!(count(&frames[0]) > 0);
            for (frame, scene) in frames.iter().zip(&scenes) {
                count(frame);
                assert_eq!(count(frame), 0, "{} again, {format:?}, {options:?}", scene.stop.name);
            }
            assert_eq!(frames.iter().map(count).sum::<u64>(), 0, "a second tour, {format:?}, {options:?}");
        });
    }
}

/// The most bytes that a classic renderer holds at any moment of the tour.
fn working_state(width: u32, height: u32) -> u64 {
    let scenes: Vec<_> = Scene::tour().collect();
    let frames: Vec<_> = scenes.iter().map(|scene| scene.frame(View::new(width, height))).collect();
    let (mut color, mut depth) = (vec![0; (width * height) as usize], vec![0; (width * height) as usize]);
    let mut target = Target::new(Pixels::Indexed(&mut color), &mut depth, width as usize);
    let usage = measure(|| {
        let mut renderer = Box::new(abbey::renderer(Options::classic()));
        for frame in &frames {
            renderer.draw(frame, &mut target).unwrap();
        }
    });
    assert_eq!(usage.bytes_current, 0, "dropping a renderer frees everything");
    println!("{width}x{height}: {} KiB", usage.bytes_max >> 10);
    usage.bytes_max
}

#[test]
fn the_working_state_is_small() {
    assert!(working_state(320, 240) < 1536 << 10);
    assert!(working_state(1920, 1080) < 32 << 20);
}

/// The compiler enforces `no_std` and the ban on unsafe code, unless a module opts out.
#[test]
fn only_the_kernel_is_unsafe_and_nothing_uses_std() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert!(std::fs::read_to_string(root.join("lib.rs")).unwrap().contains("#![no_std]"));
    for file in walkdir::WalkDir::new(&root).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file())
    {
        let (name, text) = (file.path().strip_prefix(&root).unwrap(), std::fs::read_to_string(file.path()).unwrap());
        assert!(!text.contains("extern crate std"), "{name:?}");
        assert!(!text.contains("unsafe_code") || name.with_extension("").starts_with("kernel"), "{name:?}");
    }
}
