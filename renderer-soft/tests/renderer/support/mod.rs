//! Scenes to draw, and ways to draw and compare them.

pub mod abbey;
pub mod props;
pub mod room;
mod shot;

use proptest::test_runner::{Config, RngSeed};
use quake_renderer_soft::{Features, Jobs, Options};

pub use shot::{Format, Shot};

pub fn presets() -> [Options; 2] {
    [Options::classic(), Options::default()]
}

pub fn without(feature: Features) -> Options {
    Options { features: Features::default().difference(feature), ..Options::default() }
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1996),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Gives each job a thread of its own.
pub struct Threads(pub usize);

impl Jobs for Threads {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        assert!(count <= self.0);
        let start = &std::sync::Barrier::new(count);
        std::thread::scope(|scope| {
            for number in 0..count {
                scope.spawn(move || {
                    start.wait();
                    job(number);
                });
            }
        });
    }
}

/// Claims this many threads, and runs the jobs one after another from the last to the first.
pub struct Reversed(pub usize);

impl Jobs for Reversed {
    fn threads(&self) -> usize {
        self.0
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).rev().for_each(job);
    }
}
