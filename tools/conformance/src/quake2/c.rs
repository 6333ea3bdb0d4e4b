//! The C interface. Every pointer passed here is to a live value of the size that the header asks for.

use std::ffi::c_void;

use anyhow::Result;
use quake::quake2::bsp::quake_q2_bsp_checksum;
use quake::quake2::map::*;
use quake::quake2::movement::*;
use quake::quake2::portals::*;
use quake::quake2::scene::*;
use quake::quake2::trace::*;
use quake_collision::quake2::Sense;

use super::Exact;
use super::api::Api;
use super::movement::{Outcome, Rule, Scene, State, Step};
use crate::options::Options;
use crate::suite::{c_call, c_status};

/// Calls a function of the header. `=> _` adds an output as its last argument, and gives its value.
macro_rules! call {
    ($function:ident($($argument:expr),*)) => {{
        // SAFETY: see the top of this file.
        c_status(unsafe { $function($($argument),*) })
    }};
    ($function:ident($($argument:expr),*) => _) => {{
        let mut output = Default::default();
        call!($function($($argument,)* &raw mut output)).map(|()| output)
    }};
}

pub struct C(*mut QuakeQ2Map);

impl Drop for C {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { quake_q2_map_free(self.0) }
    }
}

pub struct Portals(*mut QuakeQ2Portals);

impl Drop for Portals {
    fn drop(&mut self) {
        // SAFETY: the handle is ours.
        unsafe { quake_q2_portals_free(self.0) }
    }
}

impl Api for C {
    type Sweep = QuakeQ2Sweep;
    type Body = QuakeQ2Body;
    type Trace<'map> = QuakeQ2Trace;
    type Portals = Portals;
    type Step = (QuakeQ2Player, QuakeQ2Command, QuakeQ2MoveOptions);
    type Moved = (QuakeQ2Player, QuakeQ2MoveReport);

    fn checksum(bytes: &[u8]) -> Result<u32> {
        call!(quake_q2_bsp_checksum(bytes.as_ptr(), bytes.len()) => _)
    }

    fn load(bytes: &[u8], options: &Options) -> Result<Self> {
        let mut map = std::ptr::null_mut();
        // SAFETY: see the top of this file.
        c_call(|error| unsafe {
            quake_q2_map_load(bytes.as_ptr(), bytes.len(), options.c_simd(), &raw mut map, error)
        })?;
        Ok(Self(map))
    }

    fn info(&self) -> Result<QuakeQ2MapInfo> {
        call!(quake_q2_map_info(self.0) => _)
    }

    fn model(&self, index: u32) -> Result<QuakeQ2Model> {
        call!(quake_q2_map_model(self.0, index) => _)
    }

    fn leaf(&self, index: u32) -> Result<QuakeQ2Leaf> {
        call!(quake_q2_map_leaf(self.0, index) => _)
    }

    #[inline]
    fn trace<'map>(
        &'map self,
        body: Option<&QuakeQ2Body>,
        sweep: &QuakeQ2Sweep,
        trace: &mut Self::Trace<'map>,
    ) -> Result<()> {
        match body {
            Some(body) => call!(quake_q2_map_trace_body(self.0, body, sweep, trace)),
            None => call!(quake_q2_map_trace(self.0, sweep, trace)),
        }
    }

    fn trace_many<'map>(&'map self, sweeps: &[QuakeQ2Sweep], traces: &mut [Self::Trace<'map>]) -> Result<()> {
        assert_eq!(sweeps.len(), traces.len());
        call!(quake_q2_map_trace_many(self.0, sweeps.as_ptr(), sweeps.len(), traces.as_mut_ptr()))
    }

    fn leaf_at(&self, point: &[f32; 3]) -> Result<u32> {
        call!(quake_q2_map_leaf_at(self.0, point.as_ptr()) => _)
    }

    #[inline]
    fn contents(&self, point: &[f32; 3]) -> Result<u32> {
        call!(quake_q2_map_contents(self.0, point.as_ptr()) => _)
    }

    fn body_contents(&self, body: &QuakeQ2Body, point: &[f32; 3]) -> Result<u32> {
        call!(quake_q2_map_body_contents(self.0, body, point.as_ptr()) => _)
    }

    fn leaves_in_box(&self, head: i32, [mins, maxs]: [[f32; 3]; 2], leaves: &mut [u32]) -> Result<(usize, i32)> {
        let (mins, maxs) = (mins.as_ptr(), maxs.as_ptr());
        let met = call!(quake_q2_map_leaves_in_box(self.0, head, mins, maxs, leaves.as_mut_ptr(), leaves.len()) => _)?;
        Ok((met.count as usize, met.top))
    }

    fn cluster_set(&self, cluster: i32, sense: Sense, set: &mut [u8]) -> Result<()> {
        let sense = if sense == Sense::Sight { QUAKE_Q2_PVS } else { QUAKE_Q2_PHS };
        call!(quake_q2_map_cluster_set(self.0, cluster, sense, set.as_mut_ptr(), set.len()))
    }

    fn any_leaf_in_set(&self, head: i32, set: &[u8]) -> Result<bool> {
        Ok(call!(quake_q2_map_any_leaf_in_set(self.0, head, set.as_ptr(), set.len()) => _)? != 0)
    }

    fn portals(&self) -> Result<Portals> {
        call!(quake_q2_portals_new(self.0) => _).map(Portals)
    }

    fn set_open(portals: &mut Portals, portal: u32, open: bool) -> Result<()> {
        call!(quake_q2_portals_set_open(portals.0, portal, open.into()))
    }

    fn connected(portals: &Portals, from: u32, to: u32) -> Result<bool> {
        Ok(call!(quake_q2_portals_connected(portals.0, from, to) => _)? != 0)
    }

    fn area_bits(portals: &Portals, area: u32, bits: &mut [u8]) -> Result<()> {
        call!(quake_q2_portals_area_bits(portals.0, area, bits.as_mut_ptr(), bits.len()))
    }

    #[inline]
    fn advance(&self, scene: &Scene<QuakeQ2Body>, &(mut player, command, options): &Self::Step) -> Result<Self::Moved> {
        let rule = match scene.rule {
            Rule::Server => QUAKE_Q2_RULE_SERVER,
            Rule::Client => QUAKE_Q2_RULE_CLIENT,
        };
        let (bodies, body_count) = (scene.bodies.as_ptr(), scene.bodies.len());
        let world = QuakeQ2Scene { rule, map: self.0, bodies, body_count, ..quake_q2_scene_default() };
        let report = call!(quake_q2_player_move(&mut player, &command, options, &world, scene.mask) => _)?;
        Ok((player, report))
    }
}

impl From<Step> for (QuakeQ2Player, QuakeQ2Command, QuakeQ2MoveOptions) {
    fn from(Step { state, command, options }: Step) -> Self {
        let quake_pmove::quake2::State { mode, origin, velocity, flags, timer, gravity, delta_angles } = state;
        let quake_pmove::quake2::Command { msec, angles, forward, side, up } = command;
        (
            QuakeQ2Player { mode: mode as i32, origin, velocity, flags: flags.bits(), timer, gravity, delta_angles },
            QuakeQ2Command { msec, angles, forward, side, up, ..QuakeQ2Command::default() },
            u32::from(options.air_accelerate) * QUAKE_Q2_MOVE_AIR_ACCELERATE
                + u32::from(options.snap_initial) * QUAKE_Q2_MOVE_SNAP_INITIAL,
        )
    }
}

impl From<(QuakeQ2Player, QuakeQ2MoveReport)> for Outcome {
    fn from((player, report): (QuakeQ2Player, QuakeQ2MoveReport)) -> Self {
        let QuakeQ2Player { mode, origin, velocity, flags, timer: time, gravity, delta_angles } = player;
        let number = |entity: &*mut c_void| entity.addr().checked_sub(1);
        Self {
            state: State { r#type: mode as u8, origin, velocity, flags, time, gravity, delta_angles },
            view_angles: report.view_angles.map(Exact),
            view_height: Exact(report.view_height),
            mins: report.mins.map(Exact),
            maxs: report.maxs.map(Exact),
            water_level: report.water_level,
            water_type: report.water_type,
            ground: number(&report.ground),
            touches: report.touches[..report.touch_count as usize].iter().filter_map(number).collect(),
        }
    }
}
