//! Traces in Quake II's maps.

use anyhow::{Context, Result, ensure};
use quake_collision::quake2::{Body, Contents, Map, Shape, Sweep};
use quake_math::Vec3;

use super::Query;
use crate::formats::{Report, text};

#[derive(clap::Args)]
#[group(id = "quake2")]
pub struct Arguments {
    /// In Quake II, what stops the move: a number such as 0x38, or names such as solid,window,water
    /// [default: what stops a player]
    #[arg(long, value_name = "CONTENTS", value_parser = contents)]
    pub mask: Option<Contents>,
}

fn contents(text: &str) -> Result<Contents> {
    let one = |word: &str| {
        let word = word.trim().to_uppercase().replace('-', "_");
        let number = word.strip_prefix("0X").map_or_else(|| word.parse(), |digits| u32::from_str_radix(digits, 16));
        number
            .ok()
            .map(Contents::from_bits_retain)
            .or_else(|| Contents::from_name(&word))
            .with_context(|| format!("use a number, or some of {}", names(Contents::all()).join(", ")))
    };
    text.split([',', '|']).map(one).collect()
}

fn names(contents: Contents) -> Vec<String> {
    contents.iter_names().map(|(name, _)| name.to_lowercase()).collect()
}

pub(super) fn trace(
    bytes: &[u8],
    &Query { start, end, bounds, model }: &Query,
    arguments: &Arguments,
) -> Result<Report> {
    let map = Map::load(bytes)?;
    ensure!((model as usize) < map.models().len(), "there is no model {model}: the map has {}", map.models().len());
    let sweep = Sweep { start, end, bounds, mask: arguments.mask.unwrap_or(Contents::MASK_PLAYER) };
    let body = Body { shape: Shape::Model(model), origin: Vec3::ZERO, angles: Vec3::ZERO };
    let trace = if model == 0 { map.trace(&sweep) } else { map.trace_body(&body, &sweep) };

    let mut report = Report::new("trace");
    report.float("fraction", trace.fraction).vector("end", trace.end);
    report.fact("start_solid", trace.start_solid).fact("all_solid", trace.all_solid);
    report.vector("normal", trace.plane.normal).float("dist", trace.plane.dist);
    report.fact("contents", trace.contents.bits()).fact("contents_names", names(trace.contents));
    report.fact("surface", text(trace.surface.name())).fact("surface_flags", trace.surface.flags.bits());
    let index = map.leaf_at(trace.end);
    let leaf = &map.leaves()[index];
    report.fact("end_leaf", index).fact("end_cluster", leaf.cluster.map_or(-1, i64::from)).fact("end_area", leaf.area);
    report.fact("end_contents", names(leaf.contents));
    Ok(report)
}
