//! `netquake`, in one call wherever no body reacts to a touch, and `netquake-stages`, stage by stage.

use std::hint::black_box;
use std::ops::Range;

use anyhow::{Context, Result};
use quake::collision::world::{QuakeTriggerCursor, quake_collision_world_next_trigger};
use quake::pmove::entity::quake_nq_entity_limit_velocity;
use quake::pmove::motion::*;
use quake::pmove::player::*;
use quake::pmove::server::{QuakeNqServer, QuakeNqSettings};
use quake_collision::{Body, Vec3, World};
use quake_pmove::netquake::{Clock, Command, Event, Player, Settings, finish};

use super::Moved;
use super::netquake_lines::{Line, Reaction, Start, Touch};
use crate::collision::compare;
use crate::collision::maps::{Map, c_output};
use crate::collision::moves::{Bodies, CWorld};
use crate::options::Options;
use crate::suite::{Tally, best_pass, c_status, timed};
use crate::vectors::VectorFile;

/// What happened in a frame, beside the player's last state.
#[derive(Default)]
pub struct Log {
    reactions: Vec<(u32, Reaction)>,
    touches: Vec<Touch>,
    /// The player after each stage, if that is wanted.
    stages: Option<Vec<Player>>,
    /// Room for the events that C reports.
    events: Vec<QuakeNqEvent>,
}

impl Log {
    #[inline]
    fn touch(&mut self, body: u32, player: &mut Player) {
        let (origin, velocity) = (player.entity.origin.into(), player.entity.velocity.into());
        self.touches.push(if self.stages.is_some() {
            Touch::Staged { body, origin, velocity }
        } else {
            Touch::Body(body)
        });
        if let Some((_, reaction)) = self.reactions.iter().find(|&&(id, _)| id == body) {
            reaction.apply(&mut player.entity);
        }
    }

    #[inline]
    fn react(&mut self, event: Event, player: &mut Player) {
        if let Event::Impact { other, .. } | Event::Trigger { trigger: other, .. } = event {
            self.touch(other, player);
        }
    }

    #[inline]
    fn stage<W: Frames>(&mut self, player: &W::Player) -> Result<()> {
        if let Some(stages) = &mut self.stages {
            stages.push(W::read(player)?);
        }
        Ok(())
    }
}

/// A world that can run a player's frame, through either interface.
pub trait Frames: Bodies {
    type Player: Copy + From<Player>;
    type Input;

    fn input(command: Command, settings: Settings, clock: Clock) -> Self::Input;
    fn read(player: &Self::Player) -> Result<Player>;
    fn frame(&mut self, player: &mut Self::Player, input: &Self::Input, log: &mut Log) -> Result<()>;
}

impl Frames for World {
    type Player = Player;
    type Input = (Command, Settings, Clock);

    fn input(command: Command, settings: Settings, clock: Clock) -> Self::Input {
        (command, settings, clock)
    }

    fn read(player: &Player) -> Result<Player> {
        Ok(*player)
    }

    #[inline]
    fn frame(&mut self, player: &mut Player, (command, settings, clock): &Self::Input, log: &mut Log) -> Result<()> {
        if log.stages.is_none() {
            player.run(command, settings, *clock, self, |event, player, _| log.react(event, player));
            return Ok(());
        }
        player.steer(command, settings, *clock, self);
        log.stage::<Self>(player)?;
        player.apply_rules(command, *clock, self);
        log.stage::<Self>(player)?;
        player.entity.limit_velocity(settings);
        let motion = player.prepare(command, settings, *clock, self);
        log.stage::<Self>(player)?;
        finish(motion, player, self, |event, player, _| log.react(event, player));
        Ok(())
    }
}

#[allow(clippy::undocumented_unsafe_blocks, reason = "each passes a live handle and references")]
impl Frames for CWorld {
    type Player = QuakeNqPlayer;
    type Input = (QuakeNqCommand, QuakeNqSettings);

    fn input(command: Command, settings: Settings, Clock { time, dt }: Clock) -> Self::Input {
        let Command { angles, forward, side, up, jump, fix_angle } = command;
        let (angles, jump, fix_angle) = (angles.into(), jump.into(), fix_angle.into());
        (QuakeNqCommand { time, dt, angles, forward, side, up, jump, fix_angle }, settings.into())
    }

    fn read(player: &QuakeNqPlayer) -> Result<Player> {
        player.to_player().context("the player is invalid")
    }

    fn frame(&mut self, player: &mut QuakeNqPlayer, (command, settings): &Self::Input, log: &mut Log) -> Result<()> {
        if log.stages.is_none() && log.reactions.is_empty() {
            let (list, capacity) = (log.events.as_mut_ptr(), log.events.len());
            let count = c_output(0, |out| unsafe {
                quake_nq_player_run(player, command, settings, self.0, list, capacity, out)
            })?;
            let events = log.events.get(..count).context("too many touches")?;
            log.touches.extend(events.iter().map(|event| Touch::Body(event.other)));
            return Ok(());
        }
        let (world, context) = (self.0, std::ptr::null_mut());
        let server = &QuakeNqServer { world, context, trace: None, contents: None, is_brush: None, reach: None };
        c_status(unsafe { quake_nq_player_steer(player, command, settings, server) })?;
        log.stage::<Self>(player)?;
        c_status(unsafe { quake_nq_player_apply_rules(player, command, server) })?;
        log.stage::<Self>(player)?;
        c_status(unsafe { quake_nq_entity_limit_velocity(&raw mut player.entity, settings) })?;
        let motion = QuakeNqMotion { opaque: [0; _] };
        let motion =
            &mut c_output(motion, |out| unsafe { quake_nq_player_prepare(player, command, settings, server, out) })?;
        log.stage::<Self>(player)?;
        let mut touch = |body, player: &mut QuakeNqPlayer| {
            let mut touched = Self::read(player)?;
            log.touch(body, &mut touched);
            *player = touched.into();
            anyhow::Ok(())
        };
        loop {
            let event = c_output(QuakeNqEvent::default(), |out| unsafe {
                quake_nq_player_resume(player, motion, server, out)
            })?;
            match event.kind {
                QUAKE_NQ_EVENT_DONE => return Ok(()),
                QUAKE_NQ_EVENT_LINK => {
                    self.relink(event.body, event.origin)?;
                    let cursor = &mut QuakeTriggerCursor::default();
                    let mut next = || {
                        c_output(0, |out| unsafe { quake_collision_world_next_trigger(world, event.body, cursor, out) })
                    };
                    while let trigger @ 0.. = next()? {
                        touch(trigger.cast_unsigned(), player)?;
                    }
                }
                _ => touch(event.other, player)?,
            }
        }
    }
}

struct Case<W: Frames> {
    player: W::Player,
    input: W::Input,
    /// What is done to the other bodies first.
    changes: Range<usize>,
}

enum Change {
    Clear,
    Define(u32, Body, Option<Reaction>),
    Move(Moved),
}

struct Work<W: Frames> {
    world: W,
    lines: Vec<Line>,
    cases: Vec<Case<W>>,
    changes: Vec<Change>,
    /// The player's body, which comes after all others.
    player_id: u32,
    log: Log,
}

impl<W: Frames> Work<W> {
    fn new(file: &VectorFile, options: &Options) -> Result<Self> {
        let lines = file.lines::<Line>()?;
        let player_id =
            lines.iter().filter_map(|line| line.bodies.as_ref()).map(Vec::len).max().unwrap_or(0) as u32 + 1;
        let (mut player, mut time, mut vars) = (Player::new(player_id, Vec3::ZERO), 0.0, None);
        let mut world = W::new(&W::Map::load(file, options)?)?;
        world.define(player_id, player.entity.to_body())?;
        let (mut cases, mut changes) = (Vec::new(), Vec::new());
        for line in &lines {
            let vars = *vars.insert(line.vars.or(vars).context("the first line has no vars")?);
            player.entity.gravity = vars.entity_gravity;
            if let Some(start @ Start { dead, pause_time, .. }) = line.state {
                (player, time) = (start.state.over(&Player { dead, pause_time, ..player }), start.time);
            }
            let input = W::input(line.cmd.into(), vars.settings, Clock { time, dt: line.cmd.dt });
            let first_change = changes.len();
            if let Some(bodies) = &line.bodies {
                changes.push(Change::Clear);
                changes.extend((1..).zip(bodies).map(|(id, it)| Change::Define(id, (&it.body).into(), it.on_touch)));
            }
            changes.extend(line.moved.iter().copied().map(Change::Move));
            cases.push(Case { player: player.into(), input, changes: first_change..changes.len() });
            (player, time) = (line.expect.state.over(&player), time + line.cmd.dt);
        }
        let stages = (file.kind == "netquake-stages").then(Vec::new);
        let log = Log { stages, events: vec![QuakeNqEvent::default(); 1024], ..Log::default() };
        Ok(Self { world, lines, cases, changes, player_id, log })
    }

    #[inline]
    fn place_bodies(&mut self, index: usize) -> Result<()> {
        for change in &self.changes[self.cases[index].changes.clone()] {
            match *change {
                Change::Clear => {
                    self.log.reactions.clear();
                    (1..self.player_id).try_for_each(|id| self.world.take_out(id))?;
                }
                Change::Define(id, body, reaction) => {
                    self.log.reactions.extend(reaction.map(|reaction| (id, reaction)));
                    self.world.define(id, body)?;
                }
                Change::Move(Moved { body, origin }) => self.world.relink(body, origin)?,
            }
        }
        Ok(())
    }

    #[inline]
    fn run(&mut self, index: usize, player: &mut W::Player) -> Result<()> {
        self.log.touches.clear();
        self.log.stages.iter_mut().for_each(Vec::clear);
        self.world.frame(player, &self.cases[index].input, &mut self.log)
    }
}

pub fn check<W: Frames>(file: &VectorFile, options: &Options) -> Result<Tally> {
    let mut work = Work::<W>::new(file, options)?;
    let mut tally = Tally::default();
    for index in 0..work.cases.len() {
        let mut player = work.cases[index].player;
        let before = W::read(&player)?;
        work.place_bodies(index)?;
        work.run(index, &mut player)?;
        let expected = &work.lines[index].expect;
        let stages = [expected.after_input, expected.after_rules, expected.before_move].into_iter();
        let stages: Option<Vec<Player>> = stages.map(|stage| Some(stage?.over(&before))).collect();
        let got = (W::read(&player)?, &work.log.touches, &work.log.stages);
        compare(&mut tally, index, &got, &(expected.state.over(&before), &expected.touches, &stages));
    }
    Ok(tally)
}

/// Linking the other bodies is timed alone, and taken off.
pub fn time<W: Frames>(files: &[VectorFile], options: &Options) -> Result<f64> {
    let mut works = files.iter().map(|file| Work::<W>::new(file, options)).collect::<Result<Vec<_>>>()?;
    let cases: usize = works.iter().map(|work| work.cases.len()).sum();
    let mut pass = |with_commands: bool| {
        for work in &mut works {
            for index in 0..work.cases.len() {
                work.place_bodies(index)?;
                if with_commands {
                    let mut player = work.cases[index].player;
                    work.run(index, &mut player)?;
                    black_box(&player);
                }
            }
        }
        Ok(())
    };
    let (all, linking) = (best_pass(|| timed(|| pass(true)))?, best_pass(|| timed(|| pass(false)))?);
    Ok(all.saturating_sub(linking).as_secs_f64() * 1e9 / cases as f64)
}
