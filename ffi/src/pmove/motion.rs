//! NetQuake's moves that return at each event.

use core::ffi::c_void;
use core::mem::MaybeUninit;

use quake_pmove::netquake::{Chase, Dice, Event, Goal, Motion, Moved, PlayerMove, Push, Toss};

use super::entity::{self, QuakeNqEntity, QuakeNqMoveType, invalid_entity};
use super::server::{self, AnyServer, QuakeNqServer, QuakeNqSettings};
use crate::collision::types::QuakeBox;
use crate::pointer::{borrow, borrow_mut, output};
use crate::status::{Failure, QUAKE_ERROR_POINTER, QuakeStatus, guard};

/// A move that is under way. Resume it until its event is `QUAKE_NQ_EVENT_DONE`; in between, the host may change
/// anything. It may be copied, and needs no cleaning up: if game code removes the mover or raises an
/// error, just stop.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeNqMotion {
    /// Private.
    pub opaque: [u64; 64],
}

/// One of the `QUAKE_NQ_EVENT_*` values.
pub type QuakeNqEventKind = u32;
/// The motion has ended.
pub const QUAKE_NQ_EVENT_DONE: QuakeNqEventKind = 0;
/// `body` has moved: link it with `origin` and `bounds`, and touch its triggers if `touches_triggers` says so.
pub const QUAKE_NQ_EVENT_LINK: QuakeNqEventKind = 1;
/// `body` has run into `other`. id runs the touch function of the first, then of the second.
pub const QUAKE_NQ_EVENT_IMPACT: QuakeNqEventKind = 2;
/// `body` is in the trigger `other`. Only `quake_nq_player_run` reports this.
pub const QUAKE_NQ_EVENT_TRIGGER: QuakeNqEventKind = 3;
/// The pusher `body` has gone back, because `other` is in its way. Take the move's time off its `ltime` again.
pub const QUAKE_NQ_EVENT_BLOCKED: QuakeNqEventKind = 4;
/// The tossed `body` has gone into or out of liquid.
pub const QUAKE_NQ_EVENT_SPLASH: QuakeNqEventKind = 5;
/// The monster `body` has landed hard.
pub const QUAKE_NQ_EVENT_THUD: QuakeNqEventKind = 6;

/// What the host must do, or may react to, before a motion goes on. Fields that its kind does not name are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeNqEvent {
    /// What has happened.
    pub kind: QuakeNqEventKind,
    /// To which body.
    pub body: u32,
    /// The other body.
    pub other: u32,
    /// Flag: see `QUAKE_NQ_EVENT_LINK`.
    pub touches_triggers: u32,
    /// Where the body is now.
    pub origin: [f32; 3],
    /// Its box, which a pusher can have squashed.
    pub bounds: QuakeBox,
}

/// What a monster is heading for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeNqGoal {
    /// Where it is.
    pub origin: [f32; 3],
    /// The box that it was last linked with.
    pub reach: QuakeBox,
    /// Flag: the monster has an enemy, and so stops within a step of the goal.
    pub has_enemy: u32,
    /// The z of that enemy's origin.
    pub enemy_height: f32,
}

impl From<Option<Event>> for QuakeNqEvent {
    #[inline]
    fn from(event: Option<Event>) -> Self {
        let plain = |kind, body, other| Self { kind, body, other, ..Self::default() };
        match event {
            None => Self::default(),
            Some(Event::Link { body, origin, size, touches_triggers }) => Self {
                touches_triggers: touches_triggers.into(),
                origin: origin.into(),
                bounds: size.into(),
                ..plain(QUAKE_NQ_EVENT_LINK, body, 0)
            },
            Some(Event::Impact { body, other }) => plain(QUAKE_NQ_EVENT_IMPACT, body, other),
            Some(Event::Trigger { body, trigger }) => plain(QUAKE_NQ_EVENT_TRIGGER, body, trigger),
            Some(Event::Blocked { body, other }) => plain(QUAKE_NQ_EVENT_BLOCKED, body, other),
            Some(Event::Splash { body }) => plain(QUAKE_NQ_EVENT_SPLASH, body, 0),
            Some(Event::Thud { body }) => plain(QUAKE_NQ_EVENT_THUD, body, 0),
        }
    }
}

/// A function that the caller has promised to be safe to call until the chase is done.
pub(super) struct HostDice {
    random: unsafe extern "C" fn(*mut c_void) -> u32,
    context: *mut c_void,
}

impl Dice for HostDice {
    fn roll(&mut self) -> u32 {
        // SAFETY: see `HostDice`.
        unsafe { (self.random)(self.context) }
    }
}

#[allow(clippy::large_enum_variant, reason = "it lives in the host's struct, and must not allocate")]
pub(super) enum AnyMotion {
    Player(PlayerMove),
    Toss(Toss),
    Chase(Chase<HostDice>),
    Push(Push<&'static mut [Moved]>),
}

/// What a `QuakeNqMotion` holds.
#[repr(C)]
struct Stored {
    /// `BEGUN`, to catch a struct that was never filled in.
    mark: u64,
    motion: AnyMotion,
}

const BEGUN: u64 = u64::from_le_bytes(*b"NqMotion");
const _: () =
    assert!(size_of::<Stored>() <= size_of::<QuakeNqMotion>() && align_of::<Stored>() <= align_of::<QuakeNqMotion>());

#[inline]
pub(super) fn begin(out: &mut MaybeUninit<QuakeNqMotion>, motion: AnyMotion) {
    // SAFETY: it fits, as asserted above.
    unsafe { out.as_mut_ptr().cast::<Stored>().write(Stored { mark: BEGUN, motion }) };
}

#[inline]
unsafe fn begun<'a>(motion: *mut QuakeNqMotion) -> Result<&'a mut AnyMotion, Failure> {
    // SAFETY: the caller promises a motion, and one that has the mark was written by `begin`.
    unsafe {
        if *borrow(motion.cast::<u64>(), "motion")? != BEGUN {
            return Err(wrong_kind());
        }
        Ok(&mut borrow_mut(motion.cast::<Stored>(), "motion")?.motion)
    }
}

/// Writes the next event of a motion, which `go_on` finds.
#[inline(always)]
pub(super) unsafe fn resume(
    motion: *mut QuakeNqMotion,
    server: *const QuakeNqServer,
    out: *mut QuakeNqEvent,
    go_on: impl FnOnce(&mut AnyMotion, &AnyServer) -> Result<Option<Event>, Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let (server, out) = (server::server(server)?, output(out, "out")?);
        out.write(go_on(begun(motion)?, &server)?.into());
        Ok(())
    })
}

pub(super) fn wrong_kind() -> Failure {
    Failure::argument("`motion` has not been begun, or is of another kind")
}

/// Begins a frame of `dt` seconds for `quake_nq_entity_resume`. What is tossed, bounces or flies moves in a straight
/// line. A monster without ground falls and slides; after it has thought, call `quake_nq_entity_update_water`.
/// `move_type` picks which: id's server goes by what the entity had before it thought.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_motion_toss(
    move_type: QuakeNqMoveType,
    settings: *const QuakeNqSettings,
    dt: f64,
    out: *mut QuakeNqMotion,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let move_type = entity::move_type(move_type).ok_or_else(invalid_entity)?;
        begin(output(out, "out")?, AnyMotion::Toss(Toss::new(move_type, &server::settings(settings)?, dt)));
        Ok(())
    })
}

/// Begins a monster's step of `distance` towards a goal, for `quake_nq_entity_resume`: QuakeC's `movetogoal`. While
/// it is resumed, it calls `random(context)` wherever id's code calls `rand`: up to three times.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_motion_chase(
    goal: *const QuakeNqGoal,
    distance: f32,
    random: Option<unsafe extern "C" fn(context: *mut c_void) -> u32>,
    context: *mut c_void,
    out: *mut QuakeNqMotion,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    guard(|| unsafe {
        let QuakeNqGoal { origin, reach, has_enemy, enemy_height } = *borrow(goal, "goal")?;
        let enemy_height = (has_enemy != 0).then_some(enemy_height);
        let goal = Goal { origin: origin.into(), reach: reach.into(), enemy_height };
        let random = random.ok_or_else(|| Failure::new(QUAKE_ERROR_POINTER, "`random` is NULL"))?;
        begin(output(out, "out")?, AnyMotion::Chase(Chase::new(goal, distance, HostDice { random, context })));
        Ok(())
    })
}

/// Goes on with a toss or a chase, to its next event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_nq_entity_resume(
    entity: *mut QuakeNqEntity,
    motion: *mut QuakeNqMotion,
    server: *const QuakeNqServer,
    out: *mut QuakeNqEvent,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        resume(motion, server, out, |motion, server| match motion {
            AnyMotion::Toss(toss) => entity::change(entity, |entity| toss.resume(entity, server)),
            AnyMotion::Chase(chase) => entity::change(entity, |entity| chase.resume(entity, server)),
            _ => Err(wrong_kind()),
        })
    }
}
