//! A Quake map with bodies on it.

use std::collections::BTreeSet;
use std::sync::RwLock;

use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use quake_collision::{Body, BodyId, Bounds, Move, MoveMode, Obstacle, Segment, Solidity, Vec3};

use super::{CollisionMap, Trace, numbered};
use crate::convert::{Any, Array, Dict, Result, Vector, choose, invalid, new_array, triple, unpoisoned, work};

const MODES: [(&str, MoveMode); 3] =
    [("normal", MoveMode::Normal), ("no_monsters", MoveMode::NoMonsters), ("missile", MoveMode::Missile)];

pub struct Bodies {
    pub world: quake_collision::World,
    ids: BTreeSet<BodyId>,
    /// A number above that of any body or owner.
    pub spare: BodyId,
}

impl Bodies {
    fn body(&self, id: i64) -> Result<(BodyId, &Body)> {
        let known = BodyId::try_from(id).ok().filter(|id| self.ids.contains(id));
        known.and_then(|id| Some((id, self.world.body(id)?))).ok_or_else(|| PyKeyError::new_err(id).into())
    }

    /// The solid bodies in the order of their numbers, as QuakeWorld's movement takes them.
    pub fn obstacles(&self) -> (Vec<BodyId>, Vec<Obstacle<'_>>) {
        let obstacle = |body: &Body| match body.solidity {
            Solidity::Box => Some(Obstacle::solid_box(body.size, body.origin)),
            Solidity::Brush => Some(Obstacle::brush(self.world.models().get(body.model as usize)?, body.origin)),
            Solidity::Not | Solidity::Trigger => None,
        };
        self.ids.iter().filter_map(|&id| Some((id, obstacle(self.world.body(id)?)?))).unzip()
    }
}

#[pyclass(frozen, module = "libquake._native")]
pub struct World(pub RwLock<Bodies>);

#[pymethods]
impl World {
    #[new]
    fn new(map: &CollisionMap) -> Result<Self> {
        let world = quake_collision::World::new(map.map.models()).map_err(invalid)?;
        Ok(Self(RwLock::new(Bodies { world, ids: BTreeSet::new(), spare: 1 })))
    }

    fn ids(&self) -> Vec<BodyId> {
        unpoisoned(self.0.read()).ids.iter().copied().collect()
    }

    fn get<'py>(&self, py: Python<'py>, id: i64) -> Result<Dict<'py>> {
        let body = *unpoisoned(self.0.read()).body(id)?.1;
        Ok(dict!(
            py,
            origin = triple(body.origin),
            model = (body.model != u32::MAX).then_some(body.model),
            mins = triple(body.size.min),
            maxs = triple(body.size.max),
            trigger = body.solidity == Solidity::Trigger,
            owner = body.owner,
            monster = body.monster,
            item = body.item,
        ))
    }

    fn set(&self, id: BodyId, body: &Any) -> Result<()> {
        attributes!(body => origin: Vector, model: Option<u32>, mins: Vector, maxs: Vector);
        attributes!(body => trigger: bool, owner: BodyId, monster: bool, item: bool);
        let bodies = &mut *unpoisoned(self.0.write());
        let (solidity, size) = match model {
            Some(model) => (Solidity::Brush, numbered("model", bodies.world.models(), model.into())?.bounds()),
            None => (Solidity::Box, Bounds::new(mins.0, maxs.0)),
        };
        let (solidity, model) = (if trigger { Solidity::Trigger } else { solidity }, model.unwrap_or(u32::MAX));
        let body = Body { solidity, origin: origin.0, size, model, owner, monster, item };
        bodies.world.insert(id, body).map_err(invalid)?;
        bodies.ids.insert(id);
        bodies.spare = bodies.spare.max(id.max(owner).saturating_add(1));
        Ok(())
    }

    fn remove(&self, id: i64) -> Result<()> {
        let mut bodies = unpoisoned(self.0.write());
        let id = bodies.body(id)?.0;
        bodies.ids.remove(&id);
        bodies.world.unlink(id);
        Ok(())
    }

    fn place(&self, id: &Any, origin: &Any) -> Result<()> {
        broadcast!(let shape; id: u32, origin: Vec3);
        let mut bodies = unpoisoned(self.0.write());
        id.items().iter().try_for_each(|&id| bodies.body(id.into()).map(drop))?;
        (0..shape.iter().product()).for_each(|index| bodies.world.link(id.at(index), origin.at(index)));
        Ok(())
    }

    fn triggers(&self, id: i64) -> Result<Vec<BodyId>> {
        let bodies = unpoisoned(self.0.read());
        Ok(bodies.world.triggers(bodies.body(id)?.0).collect())
    }

    fn trace<'py>(
        &self,
        start: &Any<'py>,
        end: &Any,
        mins: Vector,
        maxs: Vector,
        mode: &str,
        mover: &Any,
    ) -> Result<Array<'py, Trace>> {
        let (py, size, mode) = (start.py(), Bounds::new(mins.0, maxs.0), choose("mode", mode, &MODES)?);
        broadcast!(let shape; start: Vec3, end: Vec3, mover: i32);
        new_array(py, &shape, |traces| {
            work(py, traces.len(), move || {
                let (world, mut found) = (&unpoisoned(self.0.read()).world, quake_collision::Trace::default());
                for (index, trace) in traces.iter_mut().enumerate() {
                    let (segment, mover) = (Segment::new(start.at(index), end.at(index)), mover.at(index).try_into());
                    world.trace_into(&Move { segment, size, mode, mover: mover.ok(), ignored: None }, &mut found);
                    *trace = (&found).into();
                }
            });
            Ok(())
        })
    }
}
