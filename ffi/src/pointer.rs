//! From C's pointers to Rust's references. NULL and misalignment are caught here; the rest is the caller's promise.

use alloc::boxed::Box;
use alloc::format;
use core::ffi::{CStr, c_char};
use core::mem::MaybeUninit;

use crate::status::{Failure, QUAKE_ERROR_BUFFER, QUAKE_ERROR_POINTER};

#[inline(always)]
fn check<T>(pointer: *const T, name: &'static str) -> Result<(), Failure> {
    #[cold]
    fn unusable(name: &str) -> Failure {
        Failure::new(QUAKE_ERROR_POINTER, format!("`{name}` is NULL or misaligned"))
    }
    if pointer.is_null() || !pointer.is_aligned() { Err(unusable(name)) } else { Ok(()) }
}

#[inline(always)]
fn check_array<T>(pointer: *const T, count: usize, name: &'static str) -> Result<(), Failure> {
    check(pointer, name)?;
    match core::alloc::Layout::array::<T>(count) {
        Ok(_) => Ok(()),
        Err(_) => Err(Failure::argument(format!("`{name}` cannot have {count} elements"))),
    }
}

/// An input or a shared handle.
#[inline(always)]
pub(crate) unsafe fn borrow<'a, T>(pointer: *const T, name: &'static str) -> Result<&'a T, Failure> {
    check(pointer, name)?;
    // SAFETY: the caller promises that a pointer that is not NULL points to a `T`.
    Ok(unsafe { &*pointer })
}

/// An input or a shared handle that may be NULL.
#[inline(always)]
pub(crate) unsafe fn optional<'a, T>(pointer: *const T, name: &'static str) -> Result<Option<&'a T>, Failure> {
    // SAFETY: the caller's promise, as for `borrow`.
    (!pointer.is_null()).then(|| unsafe { borrow(pointer, name) }).transpose()
}

/// A handle or a state that the call changes.
#[inline(always)]
pub(crate) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &'static str) -> Result<&'a mut T, Failure> {
    check(pointer, name)?;
    // SAFETY: the caller promises that a pointer that is not NULL points to a `T` that nothing else is using.
    Ok(unsafe { &mut *pointer })
}

/// An output. Take it before doing the work and write it last, so that a failure leaves it alone.
#[inline(always)]
pub(crate) unsafe fn output<'a, T>(pointer: *mut T, name: &'static str) -> Result<&'a mut MaybeUninit<T>, Failure> {
    // SAFETY: the caller promises room for a `T`, and any bytes are a `MaybeUninit`.
    unsafe { borrow_mut(pointer.cast(), name) }
}

/// An input array, which may be NULL when it is empty.
#[inline(always)]
pub(crate) unsafe fn slice<'a, T>(pointer: *const T, count: usize, name: &'static str) -> Result<&'a [T], Failure> {
    if count == 0 {
        return Ok(&[]);
    }
    check_array(pointer, count, name)?;
    // SAFETY: the caller promises `count` elements.
    Ok(unsafe { core::slice::from_raw_parts(pointer, count) })
}

/// An array that the call writes, which may be NULL when it is empty.
#[inline(always)]
pub(crate) unsafe fn slice_mut<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &'static str,
) -> Result<&'a mut [T], Failure> {
    if count == 0 {
        return Ok(&mut []);
    }
    check_array(pointer, count, name)?;
    // SAFETY: the caller promises `count` elements that nothing else is using.
    Ok(unsafe { core::slice::from_raw_parts_mut(pointer, count) })
}

/// An array that the call writes, and that need not be initialised.
#[inline(always)]
pub(crate) unsafe fn outputs<'a, T>(
    pointer: *mut T,
    count: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>], Failure> {
    // SAFETY: the caller promises room for `count` elements, and any bytes are a `MaybeUninit`.
    unsafe { slice_mut(pointer.cast(), count, name) }
}

/// The first `needed` elements of an array that the call writes.
#[inline(always)]
pub(crate) fn room_for<T>(buffer: &mut [T], needed: usize) -> Result<&mut [T], Failure> {
    let capacity = buffer.len();
    let too_small = || Failure::new(QUAKE_ERROR_BUFFER, format!("the buffer holds {capacity} of {needed} elements"));
    buffer.get_mut(..needed).ok_or_else(too_small)
}

/// An input string, without its NUL.
pub(crate) unsafe fn string<'a>(pointer: *const c_char, name: &'static str) -> Result<&'a [u8], Failure> {
    check(pointer, name)?;
    // SAFETY: the caller promises that a pointer that is not NULL points to a string that ends in a NUL.
    Ok(unsafe { CStr::from_ptr(pointer) }.to_bytes())
}

/// A descriptor: a struct that starts with its own size as a `u32`, which shows that it came from `_default()`. That
/// returns it by value, so the size can never change: new fields take the place of `reserved` words.
/// `T` is plain data, valid for any bytes.
#[inline(always)]
pub(crate) unsafe fn descriptor<'a, T>(pointer: *const T, name: &'static str) -> Result<&'a T, Failure> {
    check(pointer, name)?;
    // SAFETY: every version of every descriptor starts with its size.
    let size = unsafe { pointer.cast::<u32>().read() } as usize;
    if size != size_of::<T>() {
        return Err(Failure::argument(format!(
            "`{name}` gives its size as {size}, not {}: start from its _default() function",
            size_of::<T>()
        )));
    }
    // SAFETY: the caller's struct is as large as ours.
    Ok(unsafe { &*pointer })
}

/// Hands a value to C as an opaque handle.
pub(crate) fn into_handle<T>(value: T) -> *mut T {
    Box::into_raw(Box::new(value))
}

/// Frees a handle made by [`into_handle`], or does nothing for NULL.
pub(crate) unsafe fn free_handle<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: the caller promises a live handle, and gives it up.
        drop(unsafe { Box::from_raw(handle) });
    }
}
