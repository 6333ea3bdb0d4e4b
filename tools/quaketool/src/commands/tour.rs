//! `quaketool tour`, which is also what no arguments mean: a flight through the built-in level.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use quake_math::Vec3;
use quake_renderer_soft::Step;
use quake_sample::{Stop, TOUR};

use crate::camera::{Camera, Eye, FRAME_TIME, Settings};
use crate::game::Input;
use crate::scene::Scene;
use crate::terminal::{self, say};

/// The frames from one stop to the next.
const LEG: usize = 36;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The folder for the pictures
    #[arg(short, long, value_name = "DIR", default_value = "./tour")]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let scene = Scene::new(&Input::built_in_level(), &arguments.settings.scene)?;
    let mut camera = Camera::new(&scene, &arguments.settings)?;
    let (frames, mut drawing) = (TOUR.len() * LEG, Duration::ZERO);
    let progress = terminal::progress("drawing", frames as u64);
    for frame in progress.wrap_iter(0..frames) {
        let (stop, step) = (frame / LEG, frame % LEG);
        let eye = between(&TOUR[stop], &TOUR[(stop + 1) % TOUR.len()], step as f32 / LEG as f32);
        drawing += camera.draw(eye, frame as f64 * FRAME_TIME)?;
        if step == 0 {
            camera.picture().save(&arguments.output.join(format!("{:02}-{}.png", stop + 1, TOUR[stop].name)))?;
        }
    }
    drop(progress);

    say!("{} pictures of the built-in level are in {}", TOUR.len(), terminal::path(&arguments.output))?;
    let rate = frames as f64 / drawing.as_secs_f64();
    Ok(say!("{rate:.0} frames a second over {frames} frames, drawing alone: {camera}")?)
}

fn between(from: &Stop, to: &Stop, share: f32) -> Eye {
    let [start, end] = [from, to].map(|stop| Vec3::from(stop.origin));
    // A step as long as a leg would count as a teleport, so it gives only the turn.
    let [facing, next] = [from, to].map(|stop| Step { angles: stop.angles.into(), ..Step::default() });
    Eye { origin: start + (end - start) * share, angles: facing.towards(next, share).angles }
}
