//! Doors and lifts: they carry what stands on them, shove what is in their way, and go back if that will not move.

use quake_collision::{BodyId, Bounds};
use quake_math::Vec3;

use super::motion::Shove;
use super::{Entity, Event, Motion, MoveType, Server};

/// The entities that a pusher may move, and the pusher itself, in the order that they are pushed.
pub trait EntityTable {
    /// The entity at `index`, or `None` from the end on. A free slot is an entity of [`MoveType::None`].
    fn get(&self, index: usize) -> Option<Entity>;

    /// Replaces an entity that [`Self::get`] gave.
    fn set(&mut self, index: usize, entity: &Entity);

    /// The first index from `from` on whose entity may stand on `pusher`, or may have been linked with a box that meets
    /// `reach`; past the end if there is none. It only saves calls of [`Self::get`], so `from` is always right.
    #[inline]
    fn next_near(&self, from: usize, pusher: BodyId, reach: &Bounds) -> usize {
        let _ = (pusher, reach);
        from
    }
}

impl EntityTable for [Entity] {
    #[inline]
    fn get(&self, index: usize) -> Option<Entity> {
        self.get(index).copied()
    }

    #[inline]
    fn set(&mut self, index: usize, entity: &Entity) {
        self[index] = *entity;
    }
}

/// A push's note of an entity that it has moved, in case it must go back.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Moved {
    index: u32,
    from: Vec3,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    Begin,
    /// Looking for the next entity to move.
    Search,
    Shove(Shove),
    /// The entity in the way has been put back, and the pusher is next.
    Retreat,
    Report,
    /// Putting back what was moved, from this note on.
    Undo(usize),
    Done,
}

/// A pusher's move at its velocity.
#[derive(Clone, Copy, Debug)]
pub struct Push<R> {
    stage: Stage,
    pusher: usize,
    time: f32,
    start: Vec3,
    offset: Vec3,
    /// The pusher's reach at the end of the move.
    reach: Bounds,
    /// The entity being dealt with.
    current: usize,
    blocked: bool,
    notes: R,
    note_count: usize,
}

impl<R: AsMut<[Moved]>> Push<R> {
    /// A move of `time` seconds, of the entity at index `pusher` in the table. `notes` is room for one of each entity
    /// that it moves, such as an array. An entity that there is no room for blocks it.
    pub fn new(pusher: usize, time: f32, notes: R) -> Self {
        let (start, offset, reach, current, blocked, note_count) = Default::default();
        Self { stage: Stage::Begin, pusher, time, start, offset, reach, current, blocked, notes, note_count }
    }

    /// Whether the pusher has gone back. id then takes the move's time off its clock, QuakeC's `ltime`.
    pub fn is_blocked(&self) -> bool {
        self.blocked
    }

    fn must_move(&self, pusher: &Entity, entity: &Entity, server: &impl Server) -> bool {
        if matches!(entity.move_type, MoveType::None | MoveType::Push | MoveType::Noclip) {
            return false;
        }
        let is_inside = || {
            let (own, other) = (self.reach, server.reach(entity.body));
            (0..3).all(|axis| other.min[axis] < own.max[axis] && other.max[axis] > own.min[axis])
                && entity.is_stuck_at(server, entity.origin)
        };
        entity.on_ground && entity.ground == pusher.body || is_inside()
    }

    /// Shoves the next entity that must move.
    fn search(&mut self, pusher: &Entity, table: &mut (impl EntityTable + ?Sized), server: &impl Server) -> Stage {
        loop {
            self.current = table.next_near(self.current, pusher.body, &self.reach).max(self.current);
            let Some(mut entity) = table.get(self.current) else { return Stage::Done };
            if self.current != self.pusher && self.must_move(pusher, &entity, server) {
                let Some(note) = self.notes.as_mut().get_mut(self.note_count) else {
                    self.blocked = true;
                    return Stage::Retreat;
                };
                *note = Moved { index: self.current as u32, from: entity.origin };
                self.note_count += 1;
                entity.on_ground &= entity.move_type == MoveType::Walk;
                let shove = Shove::new(&mut entity, server, self.offset, Some(pusher.body));
                table.set(self.current, &entity);
                return Stage::Shove(shove);
            }
            self.current += 1;
        }
    }

    /// Deals with an entity that has been shoved, and puts it back if it blocks the pusher.
    fn settle(&mut self, entity: &mut Entity, server: &impl Server) {
        if entity.is_stuck_at(server, entity.origin) && entity.size.min.x != entity.size.max.x {
            if entity.is_solid() {
                entity.origin = self.notes.as_mut()[self.note_count - 1].from;
                self.blocked = true;
            } else {
                // A corpse is squashed to a point at its feet.
                let feet = Vec3::new(0.0, 0.0, entity.size.min.z);
                entity.size = Bounds::new(feet, feet);
            }
        }
    }
}

impl<T: EntityTable + ?Sized, R: AsMut<[Moved]>> Motion<T> for Push<R> {
    fn resume(&mut self, table: &mut T, server: &impl Server) -> Option<Event> {
        let mut pusher = table.get(self.pusher)?;
        loop {
            match &mut self.stage {
                Stage::Begin if pusher.velocity == Vec3::ZERO => self.stage = Stage::Done,
                Stage::Begin => {
                    (self.start, self.offset) = (pusher.origin, pusher.velocity * self.time);
                    self.reach = server.reach(pusher.body).translated(self.offset);
                    pusher.origin += self.offset;
                    table.set(self.pusher, &pusher);
                    self.stage = Stage::Search;
                    return Some(pusher.link(false));
                }
                Stage::Search => self.stage = self.search(&pusher, table, server),
                Stage::Shove(shove) => {
                    let mut entity = table.get(self.current)?;
                    if let Some(event) = shove.resume(&entity) {
                        return Some(event);
                    }
                    self.settle(&mut entity, server);
                    table.set(self.current, &entity);
                    if self.blocked {
                        self.stage = Stage::Retreat;
                        return Some(entity.link(true));
                    }
                    (self.current, self.stage) = (self.current + 1, Stage::Search);
                }
                Stage::Retreat => {
                    pusher.origin = self.start;
                    table.set(self.pusher, &pusher);
                    self.stage = Stage::Report;
                    return Some(pusher.link(false));
                }
                Stage::Report => {
                    self.stage = Stage::Undo(0);
                    return Some(Event::Blocked { body: pusher.body, other: table.get(self.current)?.body });
                }
                Stage::Undo(next) if *next < self.note_count => {
                    let Moved { index, from } = self.notes.as_mut()[*next];
                    *next += 1;
                    let entity = Entity { origin: from, ..table.get(index as usize)? };
                    table.set(index as usize, &entity);
                    return Some(entity.link(false));
                }
                Stage::Undo(_) | Stage::Done => return None,
            }
        }
    }
}
