//! The Rust interface.

use anyhow::{Context, Result};
use quake::quake2::map::{QuakeQ2Leaf, QuakeQ2MapInfo, QuakeQ2Model};
use quake_collision::quake2::{Body, Contents, Map, Obstacle, Portals, Rule, Scene, Sense, Sweep, Trace, Vicinity};
use quake_math::Bounds;
use quake_pmove::quake2::{Report, State, advance};

use super::Exact;
use super::api::Api;
use super::movement::{self, Outcome, Step};
use crate::options::Options;

pub struct Rust(Map);

impl Api for Rust {
    type Sweep = Sweep;
    type Body = Body;
    type Trace<'map> = Trace<'map>;
    type Portals = Portals;
    type Step = Step;
    type Moved = (State, Report<Obstacle>);

    fn checksum(bytes: &[u8]) -> Result<u32> {
        Ok(quake_formats::quake2::bsp::checksum(bytes))
    }

    fn load(bytes: &[u8], options: &Options) -> Result<Self> {
        Ok(Self(Map::load(bytes)?.with_simd(options.simd_level()?)))
    }

    fn info(&self) -> Result<QuakeQ2MapInfo> {
        Ok((&self.0).into())
    }

    fn model(&self, index: u32) -> Result<QuakeQ2Model> {
        self.0.models().get(index as usize).map(Into::into).context("no such model")
    }

    fn leaf(&self, index: u32) -> Result<QuakeQ2Leaf> {
        self.0.leaves().get(index as usize).map(Into::into).context("no such leaf")
    }

    #[inline]
    fn trace<'map>(&'map self, body: Option<&Body>, sweep: &Sweep, trace: &mut Trace<'map>) -> Result<()> {
        *trace = body.map_or_else(|| self.0.trace(sweep), |body| self.0.trace_body(body, sweep));
        Ok(())
    }

    fn trace_many<'map>(&'map self, sweeps: &[Sweep], traces: &mut [Trace<'map>]) -> Result<()> {
        self.0.trace_many(sweeps, traces);
        Ok(())
    }

    fn leaf_at(&self, &point: &[f32; 3]) -> Result<u32> {
        Ok(self.0.leaf_at(point.into()) as u32)
    }

    #[inline]
    fn contents(&self, &point: &[f32; 3]) -> Result<u32> {
        Ok(self.0.contents(point.into()).bits())
    }

    fn body_contents(&self, body: &Body, &point: &[f32; 3]) -> Result<u32> {
        Ok(self.0.body_contents(body, point.into()).bits())
    }

    fn leaves_in_box(&self, head: i32, [min, max]: [[f32; 3]; 2], leaves: &mut [u32]) -> Result<(usize, i32)> {
        let met = self.0.leaves_in_box(head.into(), Bounds::new(min.into(), max.into()), leaves);
        Ok((met.count, met.top.map_or(-1, u32::cast_signed)))
    }

    fn cluster_set(&self, cluster: i32, sense: Sense, set: &mut [u8]) -> Result<()> {
        self.0.cluster_set(cluster.try_into().ok(), sense, set);
        Ok(())
    }

    fn any_leaf_in_set(&self, head: i32, set: &[u8]) -> Result<bool> {
        Ok(self.0.any_leaf_in_set(head.into(), set))
    }

    fn portals(&self) -> Result<Portals> {
        Ok(Portals::new(&self.0))
    }

    fn set_open(portals: &mut Portals, portal: u32, open: bool) -> Result<()> {
        portals.set_open(portal as usize, open);
        Ok(())
    }

    fn connected(portals: &Portals, from: u32, to: u32) -> Result<bool> {
        Ok(portals.connected(from as usize, to as usize))
    }

    fn area_bits(portals: &Portals, area: u32, bits: &mut [u8]) -> Result<()> {
        portals.area_bits(area as usize, bits);
        Ok(())
    }

    #[inline]
    fn advance(&self, scene: &movement::Scene<Body>, step: &Step) -> Result<Self::Moved> {
        let rule = match scene.rule {
            movement::Rule::Server => Rule::Server,
            movement::Rule::Client => Rule::Client,
        };
        let mask = Contents::from_bits_retain(scene.mask);
        let mut world = Vicinity::new(Scene { map: &self.0, bodies: &scene.bodies, rule }, mask);
        let mut state = step.state;
        let report = advance(&mut world, &mut state, &step.command, step.options);
        Ok((state, report))
    }
}

impl From<(State, Report<Obstacle>)> for Outcome {
    fn from((state, report): (State, Report<Obstacle>)) -> Self {
        let State { mode, origin, velocity, flags, timer: time, gravity, delta_angles } = state;
        let number = |obstacle| match obstacle {
            Obstacle::World => 0,
            Obstacle::Body(index) => index as usize + 1,
        };
        Self {
            state: movement::State {
                r#type: mode as u8,
                origin,
                velocity,
                flags: flags.bits(),
                time,
                gravity,
                delta_angles,
            },
            view_angles: report.view_angles.to_array().map(Exact),
            view_height: Exact(report.view_height),
            mins: report.bounds.min.to_array().map(Exact),
            maxs: report.bounds.max.to_array().map(Exact),
            water_level: report.water_level.into(),
            water_type: report.water_type.bits(),
            ground: report.ground.map(number),
            touches: report.touches.iter().map(number).collect(),
        }
    }
}
