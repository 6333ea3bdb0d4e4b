//! `quaketool shot`: one picture of a map, a model or a sprite.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use quake_formats::bsp::Contents;

use crate::camera::{Camera, EyeArguments, Overlay, Settings};
use crate::game::GameArguments;
use crate::scene::Scene;
use crate::terminal;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Arguments {
    /// The map, model or sprite: a path, or a name in the game
    file: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "OUT.png")]
    output: PathBuf,
    /// Also write each pixel's distance, in sixteenths of a unit, as 16-bit grey
    #[arg(long, value_name = "DEPTH.png")]
    depth: Option<PathBuf>,
    #[command(flatten)]
    game: GameArguments,
    #[command(flatten)]
    eye: EyeArguments,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    overlay: Overlay,
}

pub fn run(arguments: Arguments) -> Result<()> {
    for path in [&arguments.output].into_iter().chain(&arguments.depth) {
        let is_png = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("png"));
        ensure!(is_png, "cannot write {}: pictures are PNG files", path.display());
    }
    ensure!(arguments.depth.as_ref() != Some(&arguments.output), "the picture and its depth need a file each");

    let input = arguments.game.open(&arguments.file)?;
    let scene = Scene::new(&input, &arguments.settings.scene)?;
    let mut camera = Camera::new(&scene, &arguments.settings)?;
    let eye = camera.aim(&arguments.eye);
    if scene.world.map.contents(eye.origin) == Contents::SOLID.0 {
        terminal::warn("the eye is in a wall or outside the map: place it with --eye");
    }
    camera.draw(eye, 0.0)?;
    arguments.overlay.draw(camera.canvas()?, &input.game)?;
    camera.picture().save(&arguments.output)?;
    if let Some(path) = &arguments.depth {
        camera.depth_picture().save(path)?;
    }
    Ok(())
}
