//! Quake II's formats.

mod films;
mod maps;
mod models;
mod pictures;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

fn words(words: &[i32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn padded(text: &str, size: usize) -> Vec<u8> {
    text.bytes().chain(std::iter::repeat(0)).take(size).collect()
}

fn with_word(mut file: Vec<u8>, at: usize, word: i32) -> Vec<u8> {
    file[at..at + 4].copy_from_slice(&word.to_le_bytes());
    file
}

fn lines(warnings: &quake_formats::Warnings) -> Vec<String> {
    warnings.iter().map(ToString::to_string).collect()
}

/// `read` says whether it took a file. It must take this one, refuse its first bytes, and never panic on damage.
fn survives_damage(file: &[u8], cases: u32, read: impl Fn(&[u8]) -> bool) {
    assert!(read(file) && !read(&file[..11]));
    let places = prop_oneof![0..file.len().min(160), 0..file.len(), file.len().saturating_sub(160)..file.len()];
    let damage = (prop::collection::vec((places, any::<u8>()), 1..5), prop_oneof![Just(file.len()), 0..file.len()]);
    let config = Config { cases, rng_seed: RngSeed::Fixed(38), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&damage, |(changes, length)| {
        let mut damaged = file.to_vec();
        changes.into_iter().for_each(|(at, value)| damaged[at] = value);
        read(&damaged[..length]);
        Ok(())
    });
    outcome.unwrap();
}
