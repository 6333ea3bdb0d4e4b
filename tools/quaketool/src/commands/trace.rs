//! `quaketool trace`.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use quake_collision::{CollisionMap, Contents, Segment, Side, Trace, TraceRule, Vec3};

use crate::game::GameArguments;
use crate::terminal::say;

#[derive(clap::Args)]
pub struct Arguments {
    /// A path, or a name in the game such as e1m1
    map: PathBuf,
    /// Where the segment starts, such as 0,-64,24 or "0 -64 24"
    #[arg(long, visible_alias = "start", value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    from: Vec3,
    /// Where it ends
    #[arg(long, visible_alias = "end", value_name = "X,Y,Z", value_parser = point, allow_hyphen_values = true)]
    to: Vec3,
    /// 0 for a point, 1 for a player, 2 for a large monster; Half-Life and Hexen II have more
    #[arg(long, value_name = "N", default_value_t = 0)]
    hull: usize,
    /// 0 for the world, or a brush model's number
    #[arg(long, value_name = "N", default_value_t = 0)]
    model: usize,
    /// Trace as mvdsv does, not as id's code does
    #[arg(long)]
    mvdsv: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameArguments,
}

fn point(text: &str) -> Result<Vec3> {
    let numbers = text.split([',', ' ', '\t']).filter(|number| !number.is_empty()).map(str::parse);
    let numbers: [f32; 3] =
        numbers.collect::<Result<Vec<_>, _>>()?.try_into().map_err(|_| anyhow!("a point has three numbers"))?;
    ensure!(Vec3::from(numbers).is_finite(), "a point's numbers must be finite");
    Ok(numbers.into())
}

pub fn run(arguments: Arguments) -> Result<()> {
    let input = arguments.game.open(&arguments.map)?;
    let map = CollisionMap::load(&input.bytes).with_context(|| input.label.clone())?;
    let missing = |what, count: usize| format!("{} has only {what} 0 to {}", input.label, count - 1);
    let model = map.models().get(arguments.model).with_context(|| missing("models", map.models().len()))?;
    let hull = model.hulls().get(arguments.hull).with_context(|| missing("hulls", model.hulls().len()))?;
    let rule = if arguments.mvdsv { TraceRule::Mvdsv } else { TraceRule::Id };
    let trace = hull.trace_by(rule, Segment::new(arguments.from, arguments.to));
    let contents = hull.contents(arguments.from);
    if arguments.json { print_json(&trace, contents) } else { print(&trace, contents) }
}

fn print(trace: &Trace, contents: Contents) -> Result<()> {
    let words = |Vec3 { x, y, z }| format!("{x} {y} {z}");
    let names = ["air", "solid", "water", "slime", "lava", "sky"];
    let name = (1..).zip(names).find_map(|(number, name)| (contents.0 == -number).then_some(name));
    say!("starts in  {}", name.map_or_else(|| format!("contents {}", contents.0), String::from))?;
    say!("fraction   {}", trace.fraction)?;
    say!("end        {}", words(trace.end))?;
    match trace.hit {
        Some(hit) => {
            say!("hit        node {}, from the {}", hit.node, if hit.side == Side::Back { "back" } else { "front" })?;
            say!("plane      {} at {}", words(trace.plane.normal), trace.plane.dist)?;
        }
        None if trace.all_solid => say!("hit        nothing: it never leaves solid")?,
        None => say!("hit        nothing")?,
    }
    Ok(())
}

fn print_json(trace: &Trace, contents: Contents) -> Result<()> {
    let result = serde_json::json!({
        "start_contents": contents.0,
        "fraction": trace.fraction,
        "end": trace.end.to_array(),
        "normal": trace.plane.normal.to_array(),
        "dist": trace.plane.dist,
        "all_solid": trace.all_solid,
        "start_solid": trace.start_solid,
        "in_open": trace.in_open,
        "in_water": trace.in_water,
        "node": trace.hit.map(|hit| hit.node),
        "side": trace.hit.map(|hit| u8::from(hit.side == Side::Back)),
    });
    Ok(say!("{result}")?)
}
