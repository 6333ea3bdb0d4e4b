//! What the checks ask of an interface. Inputs are converted to the interface's own types before any timing.

use anyhow::Result;
use quake::quake2::map::{QuakeQ2Leaf, QuakeQ2MapInfo, QuakeQ2Model};
use quake::quake2::trace::{QuakeQ2Body, QuakeQ2Sweep, QuakeQ2Trace};
use quake_collision::quake2::Sense;

use super::movement::{Outcome, Scene, Step};
use crate::options::Options;

/// A loaded map, behind one of the two interfaces.
pub trait Api: Sized {
    type Sweep: Copy + From<QuakeQ2Sweep>;
    type Body: Copy + From<QuakeQ2Body>;
    type Trace<'map>: Clone + Default + Into<QuakeQ2Trace>
    where
        Self: 'map;
    type Portals;
    /// A state, a command and its options.
    type Step: Copy + From<Step>;
    /// A new state and its report.
    type Moved: Into<Outcome>;

    fn checksum(bytes: &[u8]) -> Result<u32>;
    fn load(bytes: &[u8], options: &Options) -> Result<Self>;
    fn info(&self) -> Result<QuakeQ2MapInfo>;
    fn model(&self, index: u32) -> Result<QuakeQ2Model>;
    fn leaf(&self, index: u32) -> Result<QuakeQ2Leaf>;

    fn trace<'map>(
        &'map self,
        body: Option<&Self::Body>,
        sweep: &Self::Sweep,
        trace: &mut Self::Trace<'map>,
    ) -> Result<()>;
    fn trace_many<'map>(&'map self, sweeps: &[Self::Sweep], traces: &mut [Self::Trace<'map>]) -> Result<()>;

    fn leaf_at(&self, point: &[f32; 3]) -> Result<u32>;
    fn contents(&self, point: &[f32; 3]) -> Result<u32>;
    fn body_contents(&self, body: &Self::Body, point: &[f32; 3]) -> Result<u32>;
    /// Returns how many leaves were written, and the top node.
    fn leaves_in_box(&self, head: i32, corners: [[f32; 3]; 2], leaves: &mut [u32]) -> Result<(usize, i32)>;
    fn cluster_set(&self, cluster: i32, sense: Sense, set: &mut [u8]) -> Result<()>;
    fn any_leaf_in_set(&self, head: i32, set: &[u8]) -> Result<bool>;

    fn portals(&self) -> Result<Self::Portals>;
    fn set_open(portals: &mut Self::Portals, portal: u32, open: bool) -> Result<()>;
    fn connected(portals: &Self::Portals, from: u32, to: u32) -> Result<bool>;
    fn area_bits(portals: &Self::Portals, area: u32, bits: &mut [u8]) -> Result<()>;

    fn advance(&self, scene: &Scene<Self::Body>, step: &Self::Step) -> Result<Self::Moved>;
}
