//! Traces in the maps of Quake, Hexen II and Half-Life.

use anyhow::{Context, Result};
use quake_collision::{CollisionMap, Contents, Segment, Side, TraceRule};
use quake_math::Vec3;

use super::Query;
use crate::formats::Report;

#[derive(clap::Args)]
#[group(id = "quake")]
pub struct Arguments {
    /// In Quake, the hull to trace in place of a box: 0 for a point, 1 for a player, 2 for a large monster
    #[arg(long, value_name = "N", conflicts_with_all = ["mins", "maxs", "mask"])]
    hull: Option<usize>,
    /// In Quake, trace as mvdsv does, not as id's code does
    #[arg(long, conflicts_with = "mask")]
    mvdsv: bool,
}

impl Arguments {
    pub fn are_given(&self) -> bool {
        self.hull.is_some() || self.mvdsv
    }
}

fn name(contents: Contents) -> String {
    let names = ["air", "solid", "water", "slime", "lava", "sky"];
    let known = (1..).zip(names).find_map(|(number, name)| (contents.0 == -number).then_some(name));
    known.map_or_else(|| contents.0.to_string(), String::from)
}

pub(super) fn trace(
    bytes: &[u8],
    &Query { start, end, bounds, model }: &Query,
    arguments: &Arguments,
) -> Result<Report> {
    let map = CollisionMap::load(bytes)?;
    let missing = |what, number, count| format!("there is no {what} {number}: the map has {count}");
    let models = map.models();
    let model = models.get(model as usize).with_context(|| missing("model", model as usize, models.len()))?;
    let (hull, offset) = match arguments.hull {
        Some(hull) => {
            (model.hulls().get(hull).with_context(|| missing("hull", hull, model.hulls().len()))?, Vec3::ZERO)
        }
        None => model.hull_for(bounds),
    };
    let rule = if arguments.mvdsv { TraceRule::Mvdsv } else { TraceRule::Id };
    let trace = hull.trace_by(rule, Segment::new(start - offset, end - offset));

    let mut report = Report::new("trace");
    report.float("fraction", trace.fraction).vector("end", trace.end + offset);
    report.fact("start_solid", trace.start_solid).fact("all_solid", trace.all_solid);
    report.vector("normal", trace.plane.normal).float("dist", trace.plane.dist);
    report.fact("in_open", trace.in_open).fact("in_water", trace.in_water);
    report.fact("start_contents", name(hull.contents(start - offset)));
    if let Some(hit) = trace.hit {
        report.fact("node", hit.node).fact("side", u8::from(hit.side == Side::Back));
    }
    Ok(report)
}
