//! `trace` and `mvdsv-trace`: a segment through one hull.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use quake_collision::{Segment, Side, Trace, TraceRule};
use serde::Deserialize;

use super::compare;
use super::maps::Map;
use crate::options::Options;
use crate::suite::{Tally, best_pass, timed};
use crate::vectors::VectorFile;

#[derive(Debug, Deserialize)]
#[allow(dead_code, reason = "it is compared as text")]
pub struct TraceResult {
    fraction: f32,
    end: [f32; 3],
    normal: [f32; 3],
    dist: f32,
    all_solid: bool,
    start_solid: bool,
    in_open: bool,
    in_water: bool,
    node: Option<u32>,
    side: Option<u8>,
    body: Option<u32>,
}

impl From<Trace> for TraceResult {
    fn from(trace: Trace) -> Self {
        Self {
            fraction: trace.fraction,
            end: trace.end.into(),
            normal: trace.plane.normal.into(),
            dist: trace.plane.dist,
            all_solid: trace.all_solid,
            start_solid: trace.start_solid,
            in_open: trace.in_open,
            in_water: trace.in_water,
            node: trace.hit.map(|hit| hit.node),
            side: trace.hit.map(|hit| u8::from(hit.side == Side::Back)),
            body: trace.body,
        }
    }
}

#[derive(Deserialize)]
struct Line {
    tag: String,
    model: u32,
    hull: u32,
    start: [f32; 3],
    end: [f32; 3],
    expect: TraceResult,
}

/// A file's traces in the order that they are run: as they stand or, for `--batch`, hull by hull.
struct Work<'a, M: Map + 'a> {
    rule: TraceRule,
    /// Runs of segments through one hull, each with its length.
    runs: Vec<(M::Hull<'a>, usize)>,
    segments: Vec<Segment>,
    line_indices: Vec<usize>,
    batch: bool,
}

impl<'a, M: Map> Work<'a, M> {
    fn new(map: &'a M, file: &VectorFile, lines: &[Line], batch: bool) -> Result<Self> {
        let mut groups = BTreeMap::<_, Vec<usize>>::new();
        for (index, line) in lines.iter().enumerate() {
            groups.entry((if batch { 0 } else { index }, line.model, line.hull)).or_default().push(index);
        }
        let runs = groups.iter().map(|(&(_, model, hull), group)| Ok((map.hull(model, hull)?, group.len())));
        let runs = runs.collect::<Result<_>>()?;
        let line_indices: Vec<usize> = groups.into_values().flatten().collect();
        let segments = line_indices.iter().map(|&at| Segment::new(lines[at].start.into(), lines[at].end.into()));
        let rule = if file.kind == "trace" { TraceRule::Id } else { TraceRule::Mvdsv };
        Ok(Self { rule, runs, segments: segments.collect(), line_indices, batch })
    }

    fn run(&self, results: &mut [M::Trace]) -> Result<()> {
        if !self.batch {
            let mut cases = self.runs.iter().zip(&self.segments).zip(results);
            return cases.try_for_each(|((&(hull, _), segment), result)| M::trace(hull, self.rule, segment, result));
        }
        let mut done = 0;
        for &(hull, count) in &self.runs {
            M::trace_many(hull, self.rule, &self.segments[done..][..count], &mut results[done..][..count])?;
            done += count;
        }
        Ok(())
    }
}

pub fn check<M: Map>(file: &VectorFile, options: &Options) -> Result<Tally> {
    let (map, lines) = (M::load(file, options)?, file.lines::<Line>()?);
    let work = Work::new(&map, file, &lines, options.batch)?;
    let mut results = vec![M::Trace::default(); lines.len()];
    work.run(&mut results)?;
    let mut tally = Tally::default();
    for (&index, result) in work.line_indices.iter().zip(results) {
        compare(&mut tally, index, &TraceResult::from(result.into()), &lines[index].expect);
    }
    Ok(tally)
}

/// `--bench` keeps the lines of one tag, such as `step` or `ray`.
pub fn time<M: Map>(files: &[VectorFile], options: &Options) -> Result<f64> {
    let tag = options.bench.as_deref().filter(|&name| !["all", "trace", &files[0].kind].contains(&name));
    let maps = files.iter().map(|file| M::load(file, options)).collect::<Result<Vec<_>>>()?;
    let works = maps.iter().zip(files).map(|(map, file)| {
        let mut lines = file.lines::<Line>()?;
        lines.retain(|line| tag.is_none_or(|tag| line.tag == tag));
        Work::new(map, file, &lines, options.batch)
    });
    let works = works.collect::<Result<Vec<_>>>()?;
    let counts = works.iter().map(|work| work.segments.len());
    let cases: usize = counts.clone().sum();
    ensure!(cases > 0, "no line has the tag {:?}: try step or ray", tag.unwrap_or_default());
    let mut results = vec![M::Trace::default(); counts.max().unwrap_or_default()];
    let best = best_pass(|| timed(|| works.iter().try_for_each(|work| work.run(std::hint::black_box(&mut results)))))?;
    Ok(best.as_secs_f64() * 1e9 / cases as f64)
}
