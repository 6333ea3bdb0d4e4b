//! A map with bodies and triggers linked into it.

mod area;
mod body;
mod index;
mod moves;

use alloc::vec::Vec;

use quake_math::{Bounds, Vec3};
use quake_simd::SimdLevel;

use crate::lanes::Extent;
use crate::{Contents, Error, Model};
use area::AreaOrder;

pub use body::{Body, BodyId, Move, MoveMode, Solidity, WORLD_BODY};
use index::{BoxIndex, Search};

/// Body numbers are below this.
pub const MAX_BODIES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    body: Body,
    /// The body's reach when it was last linked.
    reach: Bounds,
    /// How many links had been made with that one.
    serial: u64,
}

/// The bodies on a map.
///
/// As in id's server, a body is found by the reach and the kind (solid or trigger) that it had when it was last
/// linked, but collides by the fields that it has now. Only [`Self::insert`] and [`Self::add_model`] allocate.
#[derive(Debug)]
pub struct World {
    models: Vec<Model>,
    entries: Vec<Entry>,
    solids: BoxIndex,
    triggers: BoxIndex,
    order: AreaOrder,
    links_made: u64,
    edits_made: u64,
    simd: SimdLevel,
}

/// A world at one moment. It differs from an earlier one if any body may have changed meanwhile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Revision {
    changes: u64,
    /// Tells a world from the one that it has replaced.
    models_address: usize,
}

/// How far the search for a body's triggers has come. It stays valid whatever happens to the world meanwhile.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TriggerCursor {
    /// The rank of the last trigger found.
    pub after: u64,
    /// Triggers linked after this many links are left out, so that one that links itself again is not found for ever.
    /// It is 0 until the first is found.
    pub links_made: u64,
}

impl World {
    /// A world that holds only the map, which is the first of `models`.
    pub fn new(models: &[Model]) -> Result<Self, Error> {
        let map = models.first().ok_or(Error::NoModels)?;
        let mut world = Self {
            models: models.into(),
            entries: Vec::new(),
            solids: BoxIndex::new(0),
            triggers: BoxIndex::new(0),
            order: AreaOrder::new(map.bounds().grown(1.0)),
            links_made: 0,
            edits_made: 0,
            simd: map.hulls()[0].simd(),
        };
        world.entries.push(Entry { body: Body { solidity: Solidity::Brush, ..Body::default() }, ..Entry::default() });
        Ok(world)
    }

    /// The models that brushes can name.
    #[inline]
    pub fn models(&self) -> &[Model] {
        &self.models
    }

    /// Adds a model from another file, and returns its index.
    pub fn add_model(&mut self, model: Model) -> u32 {
        self.models.push(model);
        self.edits_made += 1;
        self.models.len() as u32 - 1
    }

    /// Adds or replaces a body, and links it.
    pub fn insert(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        if id == WORLD_BODY || id as usize >= MAX_BODIES {
            return Err(Error::BodyNumber { id });
        }
        if body.solidity == Solidity::Brush && body.model as usize >= self.models.len() {
            return Err(Error::NoSuchModel { model: body.model, count: self.models.len() });
        }
        if id as usize >= self.entries.len() {
            self.entries.resize(id as usize + 1, Entry::default());
            self.solids.reserve(self.entries.len());
            self.triggers.reserve(self.entries.len());
        }
        self.entries[id as usize].body = body;
        self.link(id, body.origin);
        Ok(())
    }

    /// A body, if `id` is no higher than one that has been inserted.
    #[inline]
    pub fn body(&self, id: BodyId) -> Option<&Body> {
        self.entries.get(id as usize).map(|entry| &entry.body)
    }

    /// A body other than the map, to be changed without linking it, as game code does.
    #[inline]
    pub fn body_mut(&mut self, id: BodyId) -> Option<&mut Body> {
        self.edits_made += 1;
        self.entries.get_mut(id as usize).filter(|_| id != WORLD_BODY).map(|entry| &mut entry.body)
    }

    /// A body's [reach](Body::reach) when it was last linked: QuakeC's `absmin` and `absmax`.
    #[inline]
    pub fn reach(&self, id: BodyId) -> Option<Bounds> {
        self.entries.get(id as usize).map(|entry| entry.reach)
    }

    /// For a caller that keeps what it has learnt of the world while game code runs.
    #[inline]
    pub fn revision(&self) -> Revision {
        Revision { changes: self.links_made + self.edits_made, models_address: self.models.as_ptr().addr() }
    }

    /// Moves a body to `origin` and links it. It does nothing for the map or an unknown body.
    #[inline]
    pub fn link(&mut self, id: BodyId, origin: Vec3) {
        if let Some(&Body { size, .. }) = self.body(id) {
            self.link_sized(id, origin, size);
        }
    }

    /// As [`Self::link`], and gives the body a new box.
    #[inline(always)]
    pub fn link_sized(&mut self, id: BodyId, origin: Vec3, size: Bounds) {
        let Some(entry) = self.entries.get_mut(id as usize).filter(|_| id != WORLD_BODY) else { return };
        self.links_made += 1;
        let reach = Body { origin, size, ..entry.body }.reach();
        (entry.body.origin, entry.body.size, entry.reach, entry.serial) = (origin, size, reach, self.links_made);
        let (joins, leaves) = match entry.body.solidity {
            Solidity::Not => return self.unlink(id),
            Solidity::Trigger => (&mut self.triggers, &mut self.solids),
            Solidity::Box | Solidity::Brush => (&mut self.solids, &mut self.triggers),
        };
        leaves.remove(id);
        joins.insert(id, &reach);
    }

    /// Takes a body out of collision until it is linked again. Its fields stay.
    pub fn unlink(&mut self, id: BodyId) {
        if self.body_mut(id).is_some() {
            self.solids.remove(id);
            self.triggers.remove(id);
        }
    }

    /// The next trigger that a linked body touches, in id's order. Game code may change anything between calls.
    #[inline(always)]
    pub fn next_trigger(&self, id: BodyId, cursor: &mut TriggerCursor) -> Option<BodyId> {
        // Quirk: a body that one trigger has made non-solid, as by killing it, still touches the rest.
        let is_first = cursor.links_made == 0;
        let toucher =
            self.entries.get(id as usize).filter(|entry| !is_first || entry.body.solidity != Solidity::Not)?;
        let links_made = if is_first { self.links_made } else { cursor.links_made };
        let mut first: Option<(u64, BodyId)> = None;
        self.triggers.visit(&self.search(Extent::of(toucher.reach), id), |other| {
            let Entry { body, reach, serial } = &self.entries[other as usize];
            let rank = self.order.rank(reach, *serial);
            let due = rank > cursor.after && *serial <= links_made;
            if due && body.solidity == Solidity::Trigger && first.is_none_or(|(best, _)| rank < best) {
                first = Some((rank, other));
            }
        });
        let (after, trigger) = first?;
        *cursor = TriggerCursor { after, links_made };
        Some(trigger)
    }

    /// The triggers that a linked body touches, in id's order.
    pub fn triggers(&self, id: BodyId) -> impl Iterator<Item = BodyId> {
        let mut cursor = TriggerCursor::default();
        core::iter::from_fn(move || self.next_trigger(id, &mut cursor))
    }

    /// Visits every linked body, solid or trigger, whose reach touches `bounds`, in no particular order.
    pub fn for_each_in(&self, bounds: Bounds, mut visit: impl FnMut(BodyId)) {
        let search = self.search(Extent::of(bounds), WORLD_BODY);
        self.solids.visit(&search, &mut visit);
        self.triggers.visit(&search, &mut visit);
    }

    /// What the map has at `point`. Currents count as water.
    #[inline]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.models[0].hulls()[0].contents(point).without_current()
    }

    #[inline(always)]
    fn search(&self, extent: Extent, except: BodyId) -> Search {
        Search { extent, except, simd: self.simd }
    }
}
