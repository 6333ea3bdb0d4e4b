//! Entity text.

use core::ffi::c_char;

use quake_formats::entities::{Entities, Entity};

use super::bytes::QuakeBytes;
use crate::call::{found, get};
use crate::pointer::{borrow, free_handle, into_handle, output, room_for, slice, slice_mut, string};
use crate::status::{Failure, QuakeError, QuakeStatus, guard, guard_explaining};

/// The entities of a map or an `.ent` file. Where a key is repeated, the getters take its last value; where it is
/// absent, they give `QUAKE_ERROR_NOT_FOUND`.
pub struct QuakeEntities(Entities<'static>);

/// A key and its value as written. They last until the entities are freed.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeEntityField {
    /// The key.
    pub key: QuakeBytes,
    /// The value.
    pub value: QuakeBytes,
}

/// Parses entity text. The handle borrows `text`, which must stay unchanged until it is freed. `count` gets the number
/// of entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_load(
    text: *const u8,
    size: usize,
    entities: *mut *mut QuakeEntities,
    count: *mut usize,
    error: *mut QuakeError,
) -> QuakeStatus {
    // SAFETY: the header's rules, and the promise that the text outlives the handle.
    unsafe {
        guard_explaining(error, || {
            let (entities, count) = (output(entities, "entities")?, output(count, "count")?);
            let parsed = Entities::parse(slice(text, size, "text")?).map_err(Failure::format)?;
            count.write(parsed.len());
            entities.write(into_handle(QuakeEntities(parsed)));
            Ok(())
        })
    }
}

/// Frees entities.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_free(entities: *mut QuakeEntities) {
    // SAFETY: the header's rules.
    unsafe { free_handle(entities) }
}

/// Writes what `getter` finds in an entity.
unsafe fn find<T>(
    entities: *const QuakeEntities,
    entity: usize,
    out: *mut T,
    getter: impl FnOnce(&Entity<'static>) -> Result<Option<T>, Failure>,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { get(entities, out, |entities| found(getter(found(entities.0.get(entity))?)?)) }
}

/// Gives an entity's field number `index`. Count up from 0 until `QUAKE_ERROR_NOT_FOUND`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_field(
    entities: *const QuakeEntities,
    entity: usize,
    index: usize,
    out: *mut QuakeEntityField,
) -> QuakeStatus {
    let field = |entity: &Entity<'_>| {
        Ok(entity
            .fields
            .get(index)
            .map(|field| QuakeEntityField { key: (*field.key).into(), value: (*field.value).into() }))
    };
    // SAFETY: the header's rules.
    unsafe { find(entities, entity, out, field) }
}

/// Writes a value as a string in the game, with `\n` as a new line, and a NUL. `out` has room for `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_text(
    entities: *const QuakeEntities,
    entity: usize,
    key: *const c_char,
    out: *mut c_char,
    size: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (key, out, entity) = unsafe {
            (
                string(key, "key")?,
                slice_mut(out.cast::<u8>(), size, "out")?,
                found(borrow(entities, "entities")?.0.get(entity))?,
            )
        };
        let text = found(entity.text(key))?;
        room_for(out, text.len() + 1)?[text.len()] = 0;
        out[..text.len()].copy_from_slice(&text);
        Ok(())
    })
}

/// Gives a value as a number, read as `atof` does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_number(
    entities: *const QuakeEntities,
    entity: usize,
    key: *const c_char,
    out: *mut f32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { find(entities, entity, out, |entity| Ok(entity.number(string(key, "key")?))) }
}

/// Gives a value as a whole number, such as `spawnflags`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_integer(
    entities: *const QuakeEntities,
    entity: usize,
    key: *const c_char,
    out: *mut i32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { find(entities, entity, out, |entity| Ok(entity.integer(string(key, "key")?))) }
}

/// Writes a value as three numbers. Those that it leaves out are 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_vector(
    entities: *const QuakeEntities,
    entity: usize,
    key: *const c_char,
    out: *mut f32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe {
        find::<[f32; 3]>(entities, entity, out.cast(), |entity| Ok(entity.vector(string(key, "key")?).map(Into::into)))
    }
}

/// Writes three numbers: the pitch, yaw and roll from `angles` or `angle`, or zeros.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_entities_angles(
    entities: *const QuakeEntities,
    entity: usize,
    out: *mut f32,
) -> QuakeStatus {
    // SAFETY: the header's rules.
    unsafe { find(entities, entity, out.cast(), |entity| Ok(Some(entity.angles().to_array()))) }
}
