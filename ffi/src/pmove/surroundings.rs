//! What a QuakeWorld or mvdsv player moves through.

use core::ffi::c_void;

use quake_collision::{Contents, Obstacle, Segment, Trace, TraceRule, Vec3};
use quake_pmove::quakeworld::{Obstacles, Surroundings};

use crate::collision::model::{self, QuakeBrushModel, QuakeObstacle};
use crate::collision::types::{QuakeContents, QuakeSegment, QuakeTrace};
use crate::pointer::{borrow, slice};
use crate::status::{Failure, QUAKE_ERROR_POINTER};

/// A host's own collision code, for the player's box. The functions run on the calling thread, and must return.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQwHost {
    /// Passed to each function.
    pub context: *mut c_void,
    /// Moves the player's box. `out` starts as a trace that hit nothing. It must name a `body` if its `fraction` is
    /// below 1, and have a `fraction` of 0 if it starts in solid. Body 0 is the map.
    pub trace: Option<unsafe extern "C" fn(context: *mut c_void, segment: *const QuakeSegment, out: *mut QuakeTrace)>,
    /// Whether the player's box at `origin` (3 floats) is in no solid.
    pub is_free: Option<unsafe extern "C" fn(context: *mut c_void, origin: *const f32) -> u32>,
    /// What the map has at `point` (3 floats).
    pub contents: Option<unsafe extern "C" fn(context: *mut c_void, point: *const f32) -> QuakeContents>,
    /// For mvdsv's water jump: solid if the map or any brush is solid at `point`, and empty only if all are.
    /// If NULL, `contents` is used.
    pub brush_contents: Option<unsafe extern "C" fn(context: *mut c_void, point: *const f32) -> QuakeContents>,
    /// For mvdsv's `rampjump`: writes the normal (3 floats) of one of the map's clip nodes, and says whether it has
    /// one. If NULL, the trace's normal is used.
    pub clip_node_normal: Option<unsafe extern "C" fn(context: *mut c_void, node: u32, out: *mut f32) -> u32>,
}

/// What a QuakeWorld or mvdsv player moves through: a map and a list of bodies, or else a host.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeQwScene {
    /// The map's model 0, which is body 0.
    pub map: *const QuakeBrushModel,
    /// The other bodies, which are numbered from 1.
    pub obstacles: *const QuakeObstacle,
    /// How many of those there are.
    pub obstacle_count: usize,
    /// If not NULL, this is used in place of the fields above.
    pub host: *const QuakeQwHost,
}

impl QuakeQwScene {
    #[inline]
    pub(super) unsafe fn obstacles<'a>(
        &self,
    ) -> Result<Obstacles<'a, impl Iterator<Item = Obstacle<'a>> + Clone + use<'a>>, Failure> {
        // SAFETY: the caller promises live models and as many obstacles as it says.
        unsafe {
            let others = slice(self.obstacles, self.obstacle_count, "obstacles")?.iter().map(|each| each.read());
            Ok(Obstacles::from_iter(model::model(self.map)?, others))
        }
    }

    pub(super) unsafe fn host(&self) -> Result<Host, Failure> {
        // SAFETY: the caller promises a host, or NULL.
        let host = *unsafe { borrow(self.host, "host")? };
        let (Some(trace), Some(is_free), Some(contents)) = (host.trace, host.is_free, host.contents) else {
            return Err(Failure::new(QUAKE_ERROR_POINTER, "the host lacks `trace`, `is_free` or `contents`"));
        };
        let brush_contents = host.brush_contents.unwrap_or(contents);
        Ok(Host { context: host.context, trace, is_free, contents, brush_contents, normal: host.clip_node_normal })
    }
}

/// A host whose functions the caller has promised to be safe to call.
pub(super) struct Host {
    context: *mut c_void,
    trace: unsafe extern "C" fn(*mut c_void, *const QuakeSegment, *mut QuakeTrace),
    is_free: unsafe extern "C" fn(*mut c_void, *const f32) -> u32,
    contents: unsafe extern "C" fn(*mut c_void, *const f32) -> QuakeContents,
    brush_contents: unsafe extern "C" fn(*mut c_void, *const f32) -> QuakeContents,
    normal: Option<unsafe extern "C" fn(*mut c_void, u32, *mut f32) -> u32>,
}

impl Surroundings for Host {
    fn trace(&self, _: TraceRule, segment: Segment) -> Trace {
        let mut trace = Trace::clear(segment.end).into();
        // SAFETY: see `Host`.
        unsafe { (self.trace)(self.context, &segment.into(), &raw mut trace) };
        trace.into()
    }

    fn is_free(&self, origin: Vec3) -> bool {
        // SAFETY: see `Host`.
        unsafe { (self.is_free)(self.context, origin.to_array().as_ptr()) != 0 }
    }

    fn contents(&self, point: Vec3) -> Contents {
        // SAFETY: see `Host`.
        Contents(unsafe { (self.contents)(self.context, point.to_array().as_ptr()) })
    }

    fn brush_contents(&self, point: Vec3) -> Contents {
        // SAFETY: see `Host`.
        Contents(unsafe { (self.brush_contents)(self.context, point.to_array().as_ptr()) })
    }

    fn clip_node_normal(&self, node: u32) -> Option<Vec3> {
        let mut normal = [0.0; 3];
        // SAFETY: see `Host`.
        (unsafe { self.normal?(self.context, node, normal.as_mut_ptr()) } != 0).then(|| normal.into())
    }
}
