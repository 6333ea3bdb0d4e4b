//! The baselines of a level, from which updates get what they leave out.

use alloc::collections::BTreeMap;

use super::{EntityState, EntityUpdate, Message};

/// Turns updates into whole states. Show it every message, in order.
#[derive(Clone, Debug, Default)]
pub struct Baselines(BTreeMap<u16, EntityState>);

impl Baselines {
    /// Keeps a baseline, or forgets them all when a level starts.
    pub fn follow(&mut self, message: &Message) {
        match message {
            Message::ServerInfo(_) => self.0.clear(),
            Message::SpawnBaseline { entity, state } => _ = self.0.insert(*entity, *state),
            _ => {}
        }
    }

    /// The state of the updated entity. One that was spawned after the level began has an empty baseline.
    pub fn apply(&self, update: &EntityUpdate) -> EntityState {
        update.apply(&self.0.get(&update.entity).copied().unwrap_or_default())
    }
}
