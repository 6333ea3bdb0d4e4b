//! `quaketool trace`.

mod quake;
mod quake2;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use quake_formats::quake2::bsp::Format;
use quake_math::{Bounds, Vec3};

use super::info::plain;
use crate::game::GameArguments;
use crate::terminal::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// A path, or a name in the game such as e1m1
    map: PathBuf,
    /// Where the move starts
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    from: Vec3,
    /// Where it would end [default: where it starts, which tests whether the box fits]
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    to: Option<Vec3>,
    /// The least corner of the box that moves
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, default_value = "0,0,0")]
    mins: Vec3,
    /// Its greatest corner
    #[arg(long, value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true, default_value = "0,0,0")]
    maxs: Vec3,
    /// Trace against this model of the map, where it was built, instead of the world
    #[arg(long, value_name = "N", default_value_t = 0)]
    model: u32,
    #[command(flatten)]
    quake: quake::Arguments,
    #[command(flatten)]
    quake2: quake2::Arguments,
    #[command(flatten)]
    game: GameArguments,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// What to trace, in any kind of map.
struct Query {
    start: Vec3,
    end: Vec3,
    bounds: Bounds,
    model: u32,
}

fn point(text: &str) -> Result<Vec3> {
    let numbers = text.split([',', ' ']).filter(|number| !number.is_empty()).map(str::parse);
    let numbers: Option<[f32; 3]> = numbers.collect::<Result<Vec<_>, _>>()?.try_into().ok();
    numbers.map(Vec3::from).filter(|point| point.is_finite()).context("it takes three finite numbers")
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { from: start, to, mins, maxs, model, .. } = arguments;
    ensure!((0..3).all(|axis| mins[axis] <= maxs[axis]), "--mins must not be above --maxs on any axis");
    let query = Query { start, end: to.unwrap_or(start), bounds: Bounds::new(mins, maxs), model };
    let input = arguments.game.open(&arguments.map)?;
    let report = if Format::of(&input.bytes).is_some() {
        ensure!(!arguments.quake.are_given(), "--hull and --mvdsv do not apply to Quake II's maps");
        quake2::trace(&input.bytes, &query, &arguments.quake2)
    } else {
        ensure!(arguments.quake2.mask.is_none(), "--mask applies only to Quake II's maps");
        quake::trace(&input.bytes, &query, &arguments.quake)
    };
    let report = report.with_context(|| input.label.clone())?;
    if arguments.json {
        let facts = report.facts.into_iter().map(|(key, value)| (key.into(), value));
        return Ok(say!("{:#}", serde_json::Value::Object(facts.collect()))?);
    }
    Ok(report.facts.iter().try_for_each(|(key, value)| say!("{:<17} {}", key.replace('_', " "), plain(value)))?)
}
