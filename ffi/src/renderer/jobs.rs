//! The host's job system.

use core::ffi::c_void;
use core::sync::atomic::{AtomicBool, Ordering};

use quake_renderer_soft::{Jobs, OneThread};

use crate::status::{Failure, QUAKE_ERROR_POINTER, QUAKE_OK, guard};

/// The most threads that a frame is shared among. Any more stay idle.
pub const QUAKE_MAX_THREADS: u32 = 256;

/// One of libquake's jobs, for the host to call.
pub type QuakeJob = unsafe extern "C" fn(work: *mut c_void, index: u32);

/// The host's job system: a parallel `for`. A frame calls it once for each of its stages.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeJobs {
    /// Calls `job(work, index)` once for each index below `count`, in any order and on any threads, and returns when
    /// all have returned. `count` is from 2 to `threads`. Jobs never wait for one another, so the calling thread may
    /// run some or all. It must not leave by `longjmp` or an exception.
    pub run: Option<unsafe extern "C" fn(context: *mut c_void, count: u32, job: QuakeJob, work: *mut c_void)>,
    /// The host's own, for `run`.
    pub context: *mut c_void,
    /// How many jobs can run at once. 0 counts as 1.
    pub threads: u32,
}

impl QuakeJobs {
    /// The caller vouches for `run`.
    pub(super) unsafe fn host(&self) -> Result<impl Jobs, Failure> {
        let run = self.run.ok_or_else(|| Failure::new(QUAKE_ERROR_POINTER, "`run` is NULL"))?;
        Ok(Host { run, context: self.context, threads: self.threads.clamp(1, QUAKE_MAX_THREADS) })
    }
}

struct Host {
    run: unsafe extern "C" fn(*mut c_void, u32, QuakeJob, *mut c_void),
    context: *mut c_void,
    threads: u32,
}

struct Work<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    has_panicked: AtomicBool,
}

unsafe extern "C" fn run_job(work: *mut c_void, index: u32) {
    // SAFETY: the host passes on the `Work` that `run` gave it, and only until `run` returns.
    let work = unsafe { &*work.cast::<Work>() };
    let status = guard(|| {
        (work.job)(index as usize);
        Ok(())
    });
    if status != QUAKE_OK {
        work.has_panicked.store(true, Ordering::Relaxed);
    }
}

impl Jobs for Host {
    fn threads(&self) -> usize {
        self.threads as usize
    }

    fn run(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        if count < 2 {
            return OneThread.run(count, job);
        }
        let mut work = Work { job, has_panicked: AtomicBool::new(false) };
        // SAFETY: the host keeps the promises of `QuakeJobs::run`.
        unsafe { (self.run)(self.context, count as u32, run_job, (&raw mut work).cast()) };
        // A panic cannot unwind through the host's frames, so it goes on from here.
        assert!(!work.has_panicked.into_inner(), "a job panicked");
    }
}
