//! Demos: every message in turn, or the frequent ones as tables.

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use quake_formats::dem::{Baselines, Demo, EntityState, Event, Message, Messages};
use quake_math::Vec3;

use super::message::{describe, velocity};
use crate::convert::{Array, Dict, Flag, Result, array_of, messages, triple, zeroed};

records! {
    pub struct Sighting {
        block: u32,
        time: f32,
        origin: Vec3,
        angles: Vec3,
        entity: u16,
        model: u16,
        frame: u16,
        skin: u8,
        colormap: u8,
        effects: u8,
    }

    pub struct Status {
        block: u32,
        time: f32,
        angles: Vec3,
        velocity: Vec3,
        items: u32,
        health: i16,
        armor: u16,
        ammo: u16,
        stocks: [u16; 4],
        weapon_model: u16,
        view_height: i8,
        on_ground: Flag,
        in_water: Flag,
    }
}

/// The rows that `row` makes of the messages, given the server's time.
fn rows<T>(data: &[u8], mut row: impl FnMut(&Event, f32) -> Option<T>) -> Result<Vec<T>> {
    let (mut rows, mut time) = (Vec::new(), 0.0);
    for event in Demo::parse(data)?.messages() {
        let event = event?;
        if let Message::Time(now) = event.message {
            time = now;
        }
        rows.extend(row(&event, time));
    }
    Ok(rows)
}

/// The CD track and the warnings.
#[pyfunction]
pub fn demo_info(py: Python, data: &[u8]) -> Result<(i32, Vec<String>)> {
    let demo = py.detach(|| Demo::parse(data))?;
    Ok((demo.track(), messages(demo.warnings())))
}

#[pyfunction]
pub fn demo_entities<'py>(py: Python<'py>, data: &[u8]) -> Result<Array<'py, Sighting>> {
    let mut baselines = Baselines::default();
    let row = |event: &Event, time| {
        baselines.follow(&event.message);
        let Message::Update(update) = &event.message else { return None };
        let EntityState { origin, angles, model, frame, skin, colormap, .. } = baselines.apply(update);
        let (block, entity, effects) = (event.block as u32, update.entity, update.effects.unwrap_or(0));
        Some(Sighting { block, time, origin, angles, entity, model, frame, skin, colormap, effects, ..zeroed() })
    };
    let rows = py.detach(|| rows(data, row))?;
    array_of(py, &[rows.len()], &rows)
}

#[pyfunction]
pub fn demo_client<'py>(py: Python<'py>, data: &[u8]) -> Result<Array<'py, Status>> {
    let row = |event: &Event, time| {
        let Message::ClientData(client) = event.message else { return None };
        Some(Status {
            block: event.block as u32,
            time,
            angles: event.view_angles,
            velocity: velocity(&client),
            items: client.items,
            health: client.health,
            armor: client.armor,
            ammo: client.ammo,
            stocks: client.stocks,
            weapon_model: client.weapon_model,
            view_height: client.view_height,
            on_ground: client.on_ground.into(),
            in_water: client.in_water.into(),
            ..zeroed()
        })
    };
    let rows = py.detach(|| rows(data, row))?;
    array_of(py, &[rows.len()], &rows)
}

self_cell::self_cell!(
    struct Reading {
        owner: PyBackedBytes,
        #[covariant]
        dependent: Messages,
    }
);

/// A message's kind, its fields, its block and that block's view angles.
type Described<'py> = (&'static str, Dict<'py>, usize, (f32, f32, f32));

#[pyclass(module = "libquake._native")]
pub struct DemoMessages(Reading, Baselines);

#[pymethods]
impl DemoMessages {
    #[new]
    fn new(data: PyBackedBytes) -> Result<Self> {
        Ok(Self(Reading::try_new(data, |data| Demo::parse(data).map(|demo| demo.messages()))?, Baselines::default()))
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> Result<Option<Described<'py>>> {
        self.0.with_dependent_mut(|_, messages| {
            let Some(Event { block, view_angles, message }) = messages.next().transpose()? else { return Ok(None) };
            self.1.follow(&message);
            let (kind, fields) = describe(py, message, &self.1)?;
            Ok(Some((kind, fields, block, triple(view_angles))))
        })
    }
}
