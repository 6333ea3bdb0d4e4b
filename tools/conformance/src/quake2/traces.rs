//! `quake2-trace` files.

use std::hint::black_box;

use anyhow::Result;
use quake::quake2::trace::{QuakeQ2Body, QuakeQ2Sweep, QuakeQ2Trace};
use quake_formats::read::until_nul;
use serde::Deserialize;

use super::api::Api;
use super::{BodyLine, Exact, Job, compare};
use crate::options::Options;
use crate::suite::Tally;
use crate::vectors::VectorFile;

/// How many traces go into one call with `--batch`.
const BATCH: usize = 256;

#[derive(Deserialize)]
struct Line {
    start: [f32; 3],
    end: [f32; 3],
    mins: [f32; 3],
    maxs: [f32; 3],
    mask: u32,
    body: Option<BodyLine>,
    expect: Outcome,
}

#[derive(Debug, PartialEq, Deserialize)]
struct Outcome {
    fraction: Exact,
    end: [Exact; 3],
    all_solid: bool,
    start_solid: bool,
    contents: u32,
    normal: [Exact; 3],
    dist: Exact,
    r#type: u8,
    signbits: u8,
    surface: Option<(String, u32, i32)>,
}

impl Line {
    fn sweep<A: Api>(&self) -> A::Sweep {
        let &Self { start, end, mins, maxs, mask, .. } = self;
        QuakeQ2Sweep { start, end, mins, maxs, mask }.into()
    }

    fn body<A: Api>(&self) -> Option<A::Body> {
        self.body.map(|body| QuakeQ2Body::from(body).into())
    }
}

/// The trace's map must still be loaded.
unsafe fn outcome(trace: QuakeQ2Trace) -> Outcome {
    // SAFETY: a trace's surface is never NULL, and lives as long as its map.
    let surface = unsafe { &*trace.surface };
    let name = String::from_utf8_lossy(until_nul(bytemuck::cast_slice(&surface.name))).into_owned();
    Outcome {
        fraction: Exact(trace.fraction),
        end: trace.end.map(Exact),
        all_solid: trace.all_solid != 0,
        start_solid: trace.start_solid != 0,
        contents: trace.contents,
        normal: trace.plane.normal.map(Exact),
        dist: Exact(trace.plane.dist),
        r#type: trace.plane.kind,
        signbits: trace.plane.sign_bits,
        surface: Some((name, surface.flags, surface.value)),
    }
}

pub fn check<A: Api>(map: &A, file: &VectorFile, options: &Options) -> Result<Tally> {
    let lines: Vec<Line> = file.lines()?;
    let batched = lines.iter().filter(|line| options.batch && line.body.is_none());
    let sweeps: Vec<_> = batched.map(Line::sweep::<A>).collect();
    let mut traces = vec![A::Trace::default(); sweeps.len()];
    map.trace_many(&sweeps, &mut traces)?;

    let (mut tally, mut traces) = (Tally::default(), traces.into_iter());
    for (mut line, number) in lines.into_iter().zip(2..) {
        let mut trace = A::Trace::default();
        match line.body.is_none().then(|| traces.next()).flatten() {
            Some(from_batch) => trace = from_batch,
            None => map.trace(line.body::<A>().as_ref(), &line.sweep::<A>(), &mut trace)?,
        }
        // Where the game reads outside its table, the library gives the empty surface.
        line.expect.surface.get_or_insert_default();
        // SAFETY: `map` is loaded.
        compare(&mut tally, number, &line.expect, &unsafe { outcome(trace.into()) });
    }
    Ok(tally)
}

pub fn job<'a, A: Api>(map: &'a A, file: &VectorFile, keep: impl Fn(bool) -> bool, batch: bool) -> Result<Job<'a>> {
    let mut lines: Vec<Line> = file.lines()?;
    lines.retain(|line| keep(line.body.is_some()));
    let (together, alone): (Vec<_>, Vec<_>) = lines.iter().partition(|line| batch && line.body.is_none());
    let together: Vec<_> = together.into_iter().map(Line::sweep::<A>).collect();
    let alone: Vec<_> = alone.into_iter().map(|line| (line.body::<A>(), line.sweep::<A>())).collect();
    let mut traces = vec![A::Trace::default(); BATCH];
    let run = move || {
        for sweeps in together.chunks(BATCH) {
            map.trace_many(sweeps, black_box(&mut traces[..sweeps.len()]))?;
        }
        alone.iter().try_for_each(|(body, sweep)| map.trace(body.as_ref(), sweep, black_box(&mut traces[0])))
    };
    Ok(Job { cases: lines.len(), run: Box::new(run) })
}
