//! Doors and lifts, and the entities that they push.

use core::cell::Cell;
use core::ffi::c_void;

use quake_collision::{BodyId, Bounds};
use quake_pmove::netquake::{Entity, EntityTable, Motion, Moved, Push};

use super::entity::{QuakeNqEntity, invalid_entity};
use super::motion::{AnyMotion, QuakeNqEvent, QuakeNqMotion, begin, resume, wrong_kind};
use super::server::QuakeNqServer;
use crate::collision::types::QuakeBox;
use crate::pointer::{borrow, output, slice_mut};
use crate::status::{Failure, QUAKE_ERROR_POINTER, QuakeStatus, guard};

/// All that a pusher may move, and the pusher itself, in the order that they are pushed: an array, or else a host's
/// functions. Those run on the calling thread, must return, and are never expected to run game code.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeNqEntities {
    /// How many there are. It may grow from one resumption to the next.
    pub count: usize,
    /// If not NULL, this is used in place of the fields below. A free slot is all zeros.
    pub array: *mut QuakeNqEntity,
    /// Passed to each function.
    pub context: *mut c_void,
    /// Writes the entity at `index`. `out` starts as zeros.
    pub get: Option<unsafe extern "C" fn(context: *mut c_void, index: usize, out: *mut QuakeNqEntity)>,
    /// Stores an entity that `get` gave, without linking it.
    pub set: Option<unsafe extern "C" fn(context: *mut c_void, index: usize, entity: *const QuakeNqEntity)>,
    /// The first index from `from` on whose entity may stand on the body `pusher`, or may have been linked with a box
    /// that meets `reach`; `count` if there is none. It may be NULL, but then every move gets every entity.
    pub next_near:
        Option<unsafe extern "C" fn(context: *mut c_void, from: usize, pusher: u32, reach: *const QuakeBox) -> usize>,
}

/// A push's note of an entity that it has moved, in case it must go back.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeNqMoved {
    /// Private.
    pub opaque: [u32; 4],
}

const _: () = assert!(size_of::<QuakeNqMoved>() == size_of::<Moved>() && align_of::<Moved>() == 4);

/// An array, or a host whose functions the caller has promised to be safe to call.
enum Storage<'a> {
    Array(&'a mut [QuakeNqEntity]),
    Host {
        count: usize,
        context: *mut c_void,
        get: unsafe extern "C" fn(*mut c_void, usize, *mut QuakeNqEntity),
        set: unsafe extern "C" fn(*mut c_void, usize, *const QuakeNqEntity),
        next_near: Option<unsafe extern "C" fn(*mut c_void, usize, u32, *const QuakeBox) -> usize>,
    },
}

impl Storage<'_> {
    unsafe fn of(entities: *const QuakeNqEntities) -> Result<Self, Failure> {
        // SAFETY: the caller promises entities, or NULL.
        let QuakeNqEntities { count, array, context, get, set, next_near } = *unsafe { borrow(entities, "entities")? };
        if !array.is_null() {
            // SAFETY: the caller promises `count` of them.
            return unsafe { slice_mut(array, count, "array") }.map(Self::Array);
        }
        let (get, set) = get.zip(set).ok_or_else(|| {
            Failure::new(QUAKE_ERROR_POINTER, "the entities have neither an array nor `get` and `set`")
        })?;
        Ok(Self::Host { count, context, get, set, next_near })
    }

    #[inline]
    fn get(&self, index: usize) -> Option<QuakeNqEntity> {
        match *self {
            Self::Array(ref array) => array.get(index).copied(),
            Self::Host { count, context, get, .. } => (index < count).then(|| {
                let mut out = QuakeNqEntity::default();
                // SAFETY: see `Storage`.
                unsafe { get(context, index, &raw mut out) };
                out
            }),
        }
    }
}

struct Table<'a> {
    storage: Storage<'a>,
    met_invalid: Cell<bool>,
}

impl EntityTable for Table<'_> {
    #[inline]
    fn get(&self, index: usize) -> Option<Entity> {
        let entity = self.storage.get(index)?.to_entity();
        self.met_invalid.update(|met| met || entity.is_none());
        entity
    }

    #[inline]
    fn next_near(&self, from: usize, pusher: BodyId, reach: &Bounds) -> usize {
        let Storage::Host { context, next_near: Some(next_near), .. } = self.storage else { return from };
        // SAFETY: see `Storage`.
        unsafe { next_near(context, from, pusher, &(*reach).into()) }
    }

    fn set(&mut self, index: usize, entity: &Entity) {
        let Some(mut stored) = self.storage.get(index) else { return };
        stored.store(entity);
        match self.storage {
            Storage::Array(ref mut array) => array[index] = stored,
            // SAFETY: see `Storage`.
            Storage::Host { context, set, .. } => unsafe { set(context, index, &raw const stored) },
        }
    }
}

/// Begins a move of `time` seconds by the door or lift at index `pusher`, for `quake_nq_entities_resume`. `notes` is
/// room for one of each entity that it moves, and is borrowed until it ends. One that there is no room for blocks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_motion_push(
    pusher: usize,
    time: f32,
    notes: *mut QuakeNqMoved,
    capacity: usize,
    out: *mut QuakeNqMotion,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the notes outlive the motion.
    guard(|| unsafe {
        let notes = slice_mut(notes.cast(), capacity, "notes")?;
        begin(output(out, "out")?, AnyMotion::Push(Push::new(pusher, time, notes)));
        Ok(())
    })
}

/// Goes on with a push, to its next event. If it comes to an invalid entity, it fails there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entities_resume(
    entities: *const QuakeNqEntities,
    motion: *mut QuakeNqMotion,
    server: *const QuakeNqServer,
    out: *mut QuakeNqEvent,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        resume(motion, server, out, |motion, server| {
            let AnyMotion::Push(push) = motion else { return Err(wrong_kind()) };
            let mut table = Table { storage: Storage::of(entities)?, met_invalid: false.into() };
            let event = push.resume(&mut table, server);
            if table.met_invalid.get() { Err(invalid_entity()) } else { Ok(event) }
        })
    }
}
