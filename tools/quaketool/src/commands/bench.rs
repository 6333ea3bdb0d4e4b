//! `quaketool bench`: how fast a map draws, over a full turn at each of many places.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use quake_math::Vec3;

use crate::camera::{Camera, Eye, EyeArguments, FRAME_TIME, Settings};
use crate::game::GameArguments;
use crate::scene::Scene;
use crate::terminal::{self, printable, say};

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The map: a path, or a name in the game
    map: PathBuf,
    /// The most places to visit, chosen evenly among those of the starts, items and monsters
    #[arg(long, value_name = "N", default_value_t = 32, value_parser = value_parser!(u16).range(1..))]
    #[arg(conflicts_with = "eye")]
    places: u16,
    /// The frames of one turn
    #[arg(long, value_name = "N", default_value_t = 60, value_parser = value_parser!(u16).range(1..))]
    turn: u16,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    eye: EyeArguments,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let input = arguments.game.open(&arguments.map)?;
    let scene = Scene::new(&input, &arguments.settings.scene)?;
    let mut camera = Camera::new(&scene, &arguments.settings)?;
    let (start, all) = (camera.aim(&arguments.eye), &scene.world.places);
    let count = all.len().min(arguments.places.into());
    let places = match arguments.eye.eye.is_some() || all.is_empty() {
        true => vec![start.origin],
        false => (0..count).map(|place| all[place * all.len() / count]).collect(),
    };

    // The first frame of all also pays for the buffers' memory.
    camera.draw(start, 0.0)?;
    let (mut arrivals, mut frames) = (Vec::new(), Vec::new());
    let progress = terminal::progress("drawing", places.len() as u64);
    for &origin in progress.wrap_iter(places.iter()) {
        camera.forget_surfaces();
        for step in 0..=arguments.turn {
            let turned = Vec3::new(0.0, 360.0 * f32::from(step) / f32::from(arguments.turn), 0.0);
            let eye = Eye { origin, angles: start.angles + turned };
            let took = camera.draw(eye, frames.len() as f64 * FRAME_TIME)?;
            if step == 0 { &mut arrivals } else { &mut frames }.push(took);
        }
    }
    drop(progress);

    frames.sort();
    say!("{}: {camera}", printable(&input.label))?;
    say!("places           {}", places.len())?;
    say!("frames           {}", frames.len())?;
    say!("mean             {:.3} ms", mean_milliseconds(&frames))?;
    say!("99th percentile  {:.3} ms", 1e3 * frames[(frames.len() * 99).div_ceil(100) - 1].as_secs_f64())?;
    say!("first at a place {:.3} ms", mean_milliseconds(&arrivals))?;
    Ok(say!("frames a second  {:.1}", 1e3 / mean_milliseconds(&frames))?)
}

fn mean_milliseconds(times: &[Duration]) -> f64 {
    1e3 * times.iter().sum::<Duration>().as_secs_f64() / times.len() as f64
}
