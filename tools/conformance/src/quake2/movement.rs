//! `quake2-pmove` files.

use std::hint::black_box;

use anyhow::{Context, Result};
use quake::quake2::trace::QuakeQ2Body;
use quake_pmove::quake2::{Command, Flags, Mode, Options};
use serde::Deserialize;

use super::api::Api;
use super::{BodyLine, Exact, Job, compare};
use crate::suite::Tally;
use crate::vectors::VectorFile;

#[derive(Deserialize)]
struct Line {
    scene: Option<Scene<BodyLine>>,
    state: Option<State>,
    #[serde(default)]
    snap_initial: bool,
    msec: u8,
    r#move: [i16; 3],
    angles: [i16; 3],
    expect: Outcome,
}

#[derive(Deserialize)]
pub struct Scene<B> {
    pub rule: Rule,
    pub mask: u32,
    air_accelerate: bool,
    pub bodies: Vec<B>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Rule {
    Server,
    Client,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct State {
    pub r#type: u8,
    pub origin: [i16; 3],
    pub velocity: [i16; 3],
    pub flags: u8,
    pub time: u8,
    pub gravity: i16,
    pub delta_angles: [i16; 3],
}

/// In `ground` and `touches`, 0 is the world and the bodies count from 1.
#[derive(Debug, PartialEq, Deserialize)]
pub struct Outcome {
    #[serde(flatten)]
    pub state: State,
    pub view_angles: [Exact; 3],
    pub view_height: Exact,
    pub mins: [Exact; 3],
    pub maxs: [Exact; 3],
    pub water_level: u32,
    pub water_type: u32,
    pub ground: Option<usize>,
    pub touches: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Step {
    pub state: quake_pmove::quake2::State,
    pub command: Command,
    pub options: Options,
}

/// A scene, and the commands that run in it.
struct Run<A: Api> {
    scene: Scene<A::Body>,
    steps: Vec<A::Step>,
}

fn read<A: Api>(file: &VectorFile) -> Result<(Vec<Run<A>>, Vec<Outcome>)> {
    let (mut runs, mut outcomes) = (Vec::<Run<A>>::new(), Vec::<Outcome>::new());
    for line in file.lines::<Line>()? {
        if let Some(Scene { rule, mask, air_accelerate, bodies }) = line.scene {
            // The C interface hands these names back. The world's is 1.
            let name = |(body, name): (BodyLine, _)| QuakeQ2Body {
                entity: std::ptr::without_provenance_mut(name),
                ..body.into()
            };
            let bodies = bodies.into_iter().zip(2..).map(name).map(A::Body::from).collect();
            runs.push(Run { scene: Scene { rule, mask, air_accelerate, bodies }, steps: Vec::new() });
        }
        let run = runs.last_mut().context("the first command has no scene")?;
        let state = line.state.or(outcomes.last().map(|last| last.state)).context("the first command has no state")?;
        let State { r#type, origin, velocity, flags, time: timer, gravity, delta_angles } = state;
        let modes = [Mode::Normal, Mode::Spectator, Mode::Dead, Mode::Gib, Mode::Frozen];
        let (&mode, flags) = (modes.get(usize::from(r#type)).context("unknown type")?, Flags::from_bits_retain(flags));
        let [forward, side, up] = line.r#move;
        run.steps.push(A::Step::from(Step {
            state: quake_pmove::quake2::State { mode, origin, velocity, flags, timer, gravity, delta_angles },
            command: Command { msec: line.msec, angles: line.angles, forward, side, up },
            options: Options { air_accelerate: run.scene.air_accelerate, snap_initial: line.snap_initial },
        }));
        outcomes.push(line.expect);
    }
    Ok((runs, outcomes))
}

pub fn check<A: Api>(map: &A, file: &VectorFile) -> Result<Tally> {
    let ((runs, outcomes), mut tally) = (read::<A>(file)?, Tally::default());
    let steps = runs.iter().flat_map(|run| run.steps.iter().map(move |step| (&run.scene, step)));
    for (((scene, step), expected), number) in steps.zip(&outcomes).zip(2..) {
        compare(&mut tally, number, expected, &map.advance(scene, step)?.into());
    }
    Ok(tally)
}

pub fn job<'a, A: Api>(map: &'a A, file: &VectorFile, keep: impl Fn(bool) -> bool) -> Result<Job<'a>> {
    let (mut runs, _) = read::<A>(file)?;
    runs.retain(|run| keep(!run.scene.bodies.is_empty()));
    let cases = runs.iter().map(|run| run.steps.len()).sum();
    let run = move || {
        for Run { scene, steps } in &runs {
            for step in steps {
                black_box(&map.advance(scene, step)?);
            }
        }
        Ok(())
    };
    Ok(Job { cases, run: Box::new(run) })
}
