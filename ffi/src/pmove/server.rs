//! NetQuake's settings, and what its moves read of the world.

use core::ffi::c_void;

use quake_collision::{BodyId, Bounds, Contents, Move, Trace, Vec3, World};
use quake_pmove::netquake::{Server, Settings};

use crate::collision::body::QuakeMove;
use crate::collision::types::{QuakeBox, QuakeContents, QuakeTrace};
use crate::collision::world::QuakeCollisionWorld;
use crate::pointer::{borrow, descriptor};
use crate::status::{Failure, QUAKE_ERROR_POINTER};

/// A descriptor: a NetQuake server's settings. Speeds are in units a second.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeNqSettings {
    /// The size of this struct.
    pub size: u32,
    /// Downward acceleration: 800.
    pub gravity: f32,
    /// The share of speed that is lost in a second, on the ground and in water: 4.
    pub friction: f32,
    /// A factor of `friction` at a brink: 2.
    pub edge_friction: f32,
    /// Below this speed, ground friction is as strong as at it: 100.
    pub stop_speed: f32,
    /// The most that a player can wish for: 320.
    pub max_speed: f32,
    /// The share of the wished speed that is gained in a second: 10.
    pub accelerate: f32,
    /// The most speed along each axis: 2000.
    pub max_velocity: f32,
    /// A quarter of how far a player leans when moving sideways: 2.
    pub roll_angle: f32,
    /// The sideways speed at which that is reached: 200.
    pub roll_speed: f32,
    /// Flag: players cannot climb steps.
    pub no_step: u32,
    /// Room for the fields of later versions. Leave it alone.
    pub reserved: [usize; 8],
}

/// What NetQuake's moves read: a world of ours, or else a host's functions. Those run on the calling thread, must
/// return, and are never expected to run game code.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeNqServer {
    /// If not NULL, this is used in place of the fields below.
    pub world: *const QuakeCollisionWorld,
    /// Passed to each function.
    pub context: *mut c_void,
    /// Moves a box among the linked bodies, as id's `SV_Move` does. `out` starts as a trace that hit nothing.
    pub trace: Option<unsafe extern "C" fn(context: *mut c_void, query: *const QuakeMove, out: *mut QuakeTrace)>,
    /// What the map has at `point` (3 floats), with currents as water.
    pub contents: Option<unsafe extern "C" fn(context: *mut c_void, point: *const f32) -> QuakeContents>,
    /// Whether a body is the map or a brush model.
    pub is_brush: Option<unsafe extern "C" fn(context: *mut c_void, body: u32) -> u32>,
    /// Writes the box that a body was last linked with.
    pub reach: Option<unsafe extern "C" fn(context: *mut c_void, body: u32, out: *mut QuakeBox)>,
}

/// id's settings.
#[unsafe(no_mangle)]
pub extern "C" fn quake_nq_settings_default() -> QuakeNqSettings {
    Settings::default().into()
}

impl From<Settings> for QuakeNqSettings {
    fn from(settings: Settings) -> Self {
        Self {
            size: size_of::<Self>() as u32,
            gravity: settings.gravity,
            friction: settings.friction,
            edge_friction: settings.edge_friction,
            stop_speed: settings.stop_speed,
            max_speed: settings.max_speed,
            accelerate: settings.accelerate,
            max_velocity: settings.max_velocity,
            roll_angle: settings.roll_angle,
            roll_speed: settings.roll_speed,
            no_step: settings.no_step.into(),
            reserved: [0; 8],
        }
    }
}

#[inline]
pub(super) unsafe fn settings(settings: *const QuakeNqSettings) -> Result<Settings, Failure> {
    // SAFETY: the caller promises settings, or NULL.
    let settings = unsafe { descriptor(settings, "settings")? };
    Ok(Settings {
        gravity: settings.gravity,
        friction: settings.friction,
        edge_friction: settings.edge_friction,
        stop_speed: settings.stop_speed,
        max_speed: settings.max_speed,
        accelerate: settings.accelerate,
        max_velocity: settings.max_velocity,
        no_step: settings.no_step != 0,
        roll_angle: settings.roll_angle,
        roll_speed: settings.roll_speed,
    })
}

/// A world, or a host whose functions the caller has promised to be safe to call.
pub(super) enum AnyServer<'a> {
    World(&'a World),
    Host {
        context: *mut c_void,
        trace: unsafe extern "C" fn(*mut c_void, *const QuakeMove, *mut QuakeTrace),
        contents: unsafe extern "C" fn(*mut c_void, *const f32) -> QuakeContents,
        is_brush: unsafe extern "C" fn(*mut c_void, u32) -> u32,
        reach: unsafe extern "C" fn(*mut c_void, u32, *mut QuakeBox),
    },
}

#[inline]
pub(super) unsafe fn server<'a>(server: *const QuakeNqServer) -> Result<AnyServer<'a>, Failure> {
    // SAFETY: the caller promises a server, or NULL.
    let QuakeNqServer { world, context, trace, contents, is_brush, reach } = *unsafe { borrow(server, "server")? };
    if !world.is_null() {
        // SAFETY: the caller promises a live world.
        return Ok(AnyServer::World(&unsafe { borrow(world, "world")? }.0));
    }
    let (Some(trace), Some(contents), Some(is_brush), Some(reach)) = (trace, contents, is_brush, reach) else {
        return Err(Failure::new(QUAKE_ERROR_POINTER, "the server has neither a world nor all four functions"));
    };
    Ok(AnyServer::Host { context, trace, contents, is_brush, reach })
}

impl Server for AnyServer<'_> {
    #[inline]
    fn trace(&self, query: &Move) -> Trace {
        match *self {
            Self::World(world) => world.trace(query),
            Self::Host { context, trace, .. } => {
                let mut out = Trace::clear(query.segment.end).into();
                // SAFETY: see `AnyServer`.
                unsafe { trace(context, &(*query).into(), &raw mut out) };
                out.into()
            }
        }
    }

    #[inline]
    fn contents(&self, point: Vec3) -> Contents {
        match *self {
            Self::World(world) => world.contents(point),
            // SAFETY: see `AnyServer`.
            Self::Host { context, contents, .. } => Contents(unsafe { contents(context, point.to_array().as_ptr()) }),
        }
    }

    #[inline]
    fn is_brush(&self, body: BodyId) -> bool {
        match *self {
            Self::World(world) => world.is_brush(body),
            // SAFETY: see `AnyServer`.
            Self::Host { context, is_brush, .. } => unsafe { is_brush(context, body) != 0 },
        }
    }

    #[inline]
    fn is_stuck(&self, query: &Move) -> bool {
        match *self {
            Self::World(world) => world.is_stuck(query),
            Self::Host { .. } => self.trace(query).start_solid,
        }
    }

    #[inline]
    fn liquid(&self, point: Vec3) -> Contents {
        match *self {
            Self::World(world) => world.liquid(point),
            Self::Host { .. } => self.contents(point),
        }
    }

    fn reach(&self, body: BodyId) -> Bounds {
        match *self {
            Self::World(world) => Server::reach(world, body),
            Self::Host { context, reach, .. } => {
                let mut out = QuakeBox::default();
                // SAFETY: see `AnyServer`.
                unsafe { reach(context, body, &raw mut out) };
                out.into()
            }
        }
    }
}
