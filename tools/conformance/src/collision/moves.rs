//! `move`: a moving box among linked bodies.

use std::hint::black_box;
use std::ptr::null_mut;

use anyhow::{Context, Result};
use quake::collision::body::{QuakeBody, QuakeMove};
use quake::collision::types::{QuakeBox, QuakeTrace};
use quake::collision::world::*;
use quake_collision::{Body, Bounds, Move, MoveMode, Segment, Solidity, Trace, World};
use serde::Deserialize;

use super::maps::{CMap, Map, RustMap, c_output};
use super::traces::TraceResult;
use super::{compare, only_bench};
use crate::options::Options;
use crate::suite::{Tally, best_pass, c_call, c_status, timed};
use crate::vectors::VectorFile;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Solid {
    Bsp,
    Box,
    Slidebox,
    Trigger,
    Not,
}

impl From<Solid> for Solidity {
    fn from(solid: Solid) -> Self {
        match solid {
            Solid::Bsp => Self::Brush,
            Solid::Box | Solid::Slidebox => Self::Box,
            Solid::Trigger => Self::Trigger,
            Solid::Not => Self::Not,
        }
    }
}

#[derive(Deserialize)]
pub struct BodyFields {
    solid: Solid,
    origin: [f32; 3],
    mins: [f32; 3],
    maxs: [f32; 3],
    #[serde(default)]
    model: u32,
    #[serde(default)]
    owner: u32,
    #[serde(default)]
    monster: bool,
    #[serde(default)]
    item: bool,
}

impl From<&BodyFields> for Body {
    fn from(&BodyFields { solid, origin, mins, maxs, model, owner, monster, item }: &BodyFields) -> Self {
        let size = Bounds::new(mins.into(), maxs.into());
        Self { solidity: solid.into(), origin: origin.into(), size, model, owner, monster, item }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Mode {
    Normal,
    NoMonsters,
    Missile,
}

#[derive(Debug, Deserialize)]
#[allow(dead_code, reason = "it is compared as text")]
struct Linked {
    abs_min: [f32; 3],
    abs_max: [f32; 3],
    triggers: Vec<u32>,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Line {
    Define {
        id: u32,
        #[serde(flatten)]
        body: BodyFields,
        expect: Linked,
    },
    Link {
        id: u32,
        origin: [f32; 3],
        expect: Linked,
    },
    Unlink {
        id: u32,
    },
    Write {
        id: u32,
        solid: Solid,
        owner: u32,
    },
    Move {
        start: [f32; 3],
        end: [f32; 3],
        mins: [f32; 3],
        maxs: [f32; 3],
        mode: Mode,
        pass: Option<u32>,
        expect: TraceResult,
    },
}

/// A world, through either interface.
pub trait Bodies: Sized {
    type Map: Map;
    type Move: From<Move>;

    fn new(map: &Self::Map) -> Result<Self>;
    fn define(&mut self, id: u32, body: Body) -> Result<()>;
    fn relink(&mut self, id: u32, origin: [f32; 3]) -> Result<()>;
    fn take_out(&mut self, id: u32) -> Result<()>;
    fn write(&mut self, id: u32, solidity: Solidity, owner: u32) -> Result<()>;
    /// A body's reach, and the triggers that it touches.
    fn linked(&self, id: u32) -> Result<(Bounds, Vec<u32>)>;
    fn sweep(&self, query: &Self::Move) -> Result<<Self::Map as Map>::Trace>;
}

impl Bodies for World {
    type Map = RustMap;
    type Move = Move;

    fn new(map: &RustMap) -> Result<Self> {
        Ok(Self::new(map.0.models())?)
    }

    fn define(&mut self, id: u32, body: Body) -> Result<()> {
        Ok(self.insert(id, body)?)
    }

    fn relink(&mut self, id: u32, origin: [f32; 3]) -> Result<()> {
        self.link(id, origin.into());
        Ok(())
    }

    fn take_out(&mut self, id: u32) -> Result<()> {
        self.unlink(id);
        Ok(())
    }

    fn write(&mut self, id: u32, solidity: Solidity, owner: u32) -> Result<()> {
        let body = self.body_mut(id).context("no such body")?;
        (body.solidity, body.owner) = (solidity, owner);
        Ok(())
    }

    fn linked(&self, id: u32) -> Result<(Bounds, Vec<u32>)> {
        Ok((self.reach(id).context("no such body")?, self.triggers(id).collect()))
    }

    #[inline]
    fn sweep(&self, query: &Move) -> Result<Trace> {
        Ok(self.trace(query))
    }
}

pub struct CWorld(pub *mut QuakeCollisionWorld);

impl Drop for CWorld {
    fn drop(&mut self) {
        // SAFETY: the handle is live, and not used again.
        unsafe { quake_collision_world_free(self.0) };
    }
}

#[allow(clippy::undocumented_unsafe_blocks, reason = "each passes live handles and references")]
impl Bodies for CWorld {
    type Map = CMap;
    type Move = QuakeMove;

    fn new(map: &CMap) -> Result<Self> {
        c_output(null_mut(), |out| unsafe { quake_collision_world_new(map.0, out) }).map(Self)
    }

    fn define(&mut self, id: u32, body: Body) -> Result<()> {
        c_call(|error| unsafe { quake_collision_world_insert(self.0, id, &body.into(), error) })
    }

    fn relink(&mut self, id: u32, origin: [f32; 3]) -> Result<()> {
        c_status(unsafe { quake_collision_world_link(self.0, id, origin.as_ptr()) })
    }

    fn take_out(&mut self, id: u32) -> Result<()> {
        c_status(unsafe { quake_collision_world_unlink(self.0, id) })
    }

    fn write(&mut self, id: u32, solidity: Solidity, owner: u32) -> Result<()> {
        let body = c_output(QuakeBody::default(), |out| unsafe { quake_collision_world_body(self.0, id, out) })?;
        let solid = QuakeBody::from(Body { solidity, ..Body::default() }).solid;
        c_status(unsafe { quake_collision_world_write(self.0, id, &QuakeBody { solid, owner, ..body }) })
    }

    fn linked(&self, id: u32) -> Result<(Bounds, Vec<u32>)> {
        let reach = c_output(QuakeBox::default(), |out| unsafe { quake_collision_world_reach(self.0, id, out) })?;
        let (mut cursor, mut triggers) = (QuakeTriggerCursor::default(), Vec::new());
        while let trigger @ 0.. =
            c_output(0, |out| unsafe { quake_collision_world_next_trigger(self.0, id, &raw mut cursor, out) })?
        {
            triggers.push(trigger.cast_unsigned());
        }
        Ok((reach.into(), triggers))
    }

    #[inline]
    fn sweep(&self, query: &QuakeMove) -> Result<QuakeTrace> {
        c_output(QuakeTrace::default(), |out| unsafe { quake_collision_world_trace(self.0, query, out) })
    }
}

/// A line's inputs.
enum Operation<W: Bodies> {
    Define(u32, Body),
    Link(u32, [f32; 3]),
    Unlink(u32),
    Write(u32, Solidity, u32),
    Move(W::Move),
}

impl<W: Bodies> Operation<W> {
    fn of(line: &Line) -> Self {
        match *line {
            Line::Define { id, ref body, .. } => Self::Define(id, body.into()),
            Line::Link { id, origin, .. } => Self::Link(id, origin),
            Line::Unlink { id } => Self::Unlink(id),
            Line::Write { id, solid, owner } => Self::Write(id, solid.into(), owner),
            Line::Move { start, end, mins, maxs, mode, pass, .. } => {
                let mode = [MoveMode::Normal, MoveMode::NoMonsters, MoveMode::Missile][mode as usize];
                let (segment, size) = (Segment::new(start.into(), end.into()), Bounds::new(mins.into(), maxs.into()));
                Self::Move(Move { segment, size, mode, mover: pass, ignored: None }.into())
            }
        }
    }

    /// Does all but a move, which it returns.
    #[inline]
    fn apply(&self, world: &mut W) -> Result<Option<&W::Move>> {
        match *self {
            Self::Define(id, body) => world.define(id, body)?,
            Self::Link(id, origin) => world.relink(id, origin)?,
            Self::Unlink(id) => world.take_out(id)?,
            Self::Write(id, solidity, owner) => world.write(id, solidity, owner)?,
            Self::Move(ref query) => return Ok(Some(query)),
        }
        Ok(None)
    }
}

pub fn check<W: Bodies>(file: &VectorFile, options: &Options) -> Result<Tally> {
    let mut world = W::new(&W::Map::load(file, options)?)?;
    let mut tally = Tally::default();
    for (index, line) in file.lines::<Line>()?.iter().enumerate() {
        match (line, Operation::of(line).apply(&mut world)?) {
            (Line::Move { expect, .. }, Some(query)) => {
                compare(&mut tally, index, &Trace { hit: None, ..world.sweep(query)?.into() }.into(), expect);
            }
            (Line::Define { id, expect, .. } | Line::Link { id, expect, .. }, _) => {
                let (reach, triggers) = world.linked(*id)?;
                let got = Linked { abs_min: reach.min.into(), abs_max: reach.max.into(), triggers };
                compare(&mut tally, index, &got, expect);
            }
            _ => {}
        }
    }
    Ok(tally)
}

pub fn time<W: Bodies>(files: &[VectorFile], options: &Options) -> Result<f64> {
    only_bench(options, &["move"])?;
    let works = files.iter().map(|file| {
        Ok((W::Map::load(file, options)?, file.lines::<Line>()?.iter().map(Operation::<W>::of).collect::<Vec<_>>()))
    });
    let works = works.collect::<Result<Vec<_>>>()?;
    let pass = |with_moves: bool| {
        let mut worlds = works.iter().map(|(map, _)| W::new(map)).collect::<Result<Vec<_>>>()?;
        timed(|| {
            for (world, (_, operations)) in worlds.iter_mut().zip(&works) {
                for operation in operations {
                    if let Some(query) = operation.apply(world)?.filter(|_| with_moves) {
                        black_box(&world.sweep(query)?);
                    }
                }
            }
            Ok(())
        })
    };
    let moves = works.iter().flat_map(|(_, all)| all).filter(|it| matches!(it, Operation::Move(_))).count();
    Ok(best_pass(|| pass(true))?.saturating_sub(best_pass(|| pass(false))?).as_secs_f64() * 1e9 / moves as f64)
}
