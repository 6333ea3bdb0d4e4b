//! Demos.

mod convert;
pub mod message;

use message::QuakeDemoMessage;
use quake_formats::dem::{Baselines, Demo, Message, Messages, ServerInfo};

use super::bytes::QuakeBytes;
use crate::call::{found, get, load};
use crate::pointer::{borrow_mut, free_handle, output};
use crate::status::{Failure, QuakeError, QuakeStatus, guard_explaining};

/// A demo being read from its start.
pub struct QuakeDemo {
    track: i32,
    messages: Messages<'static>,
    baselines: Baselines,
    level: ServerInfo<'static>,
}

impl QuakeDemo {
    fn new(demo: &Demo<'static>) -> Self {
        Self {
            track: demo.track(),
            messages: demo.messages(),
            baselines: Baselines::default(),
            level: ServerInfo::default(),
        }
    }

    fn next(&mut self) -> Result<QuakeDemoMessage, Failure> {
        let event = found(self.messages.next())?.map_err(Failure::format)?;
        self.baselines.follow(&event.message);
        let message = QuakeDemoMessage::new(&event, &self.baselines);
        if let Message::ServerInfo(level) = event.message {
            self.level = level;
        }
        Ok(message)
    }
}

fn name(names: &[&[u8]], number: u32) -> Result<QuakeBytes, Failure> {
    found(number.checked_sub(1).and_then(|index| names.get(index as usize))).map(|&name| name.into())
}

/// Opens a demo in protocol 15, 666 or 999. The handle borrows `bytes`, which must stay unchanged until it is freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_demo_load(
    bytes: *const u8,
    size: usize,
    demo: *mut *mut QuakeDemo,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { load(bytes, size, demo, error, |bytes| Demo::parse(bytes).map(|demo| QuakeDemo::new(&demo))) }
}

/// Frees a demo.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_demo_free(demo: *mut QuakeDemo) {
    // SAFETY: the header's rules.
    unsafe { free_handle(demo) }
}

/// Gives the CD track that plays instead of the level's own, or -1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_demo_track(demo: *const QuakeDemo, track: *mut i32) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(demo, track, |demo| Ok(demo.track)) }
}

/// Reads the next message. After the last, or after a damaged one, it gives `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_demo_next(
    demo: *mut QuakeDemo,
    message: *mut QuakeDemoMessage,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        guard_explaining(error, || {
            let message = output(message, "message")?;
            message.write(borrow_mut(demo, "demo")?.next()?);
            Ok(())
        })
    }
}

/// Gives the file name of a model of the current level, by its number. Number 1 is the map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_demo_model(demo: *const QuakeDemo, number: u32, out: *mut QuakeBytes) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(demo, out, |demo| name(&demo.level.models, number)) }
}

/// Gives the name under `sound/` of a sound of the current level, by its number, from 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_demo_sound(demo: *const QuakeDemo, number: u32, out: *mut QuakeBytes) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(demo, out, |demo| name(&demo.level.sounds, number)) }
}
