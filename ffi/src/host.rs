//! Memory and panics where there is no operating system. The host defines these functions: see `quake_host.h`.

use core::alloc::{GlobalAlloc, Layout};
use core::ffi::{c_char, c_void};
use core::panic::PanicInfo;

use crate::status::{QUAKE_ERROR_INTERNAL, QuakeError};

unsafe extern "C" {
    fn quake_host_alloc(size: usize, alignment: usize) -> *mut c_void;
    fn quake_host_free(memory: *mut c_void, size: usize, alignment: usize);
    fn quake_host_panic(message: *const c_char) -> !;
}

struct HostAllocator;

#[global_allocator]
static ALLOCATOR: HostAllocator = HostAllocator;

// SAFETY: `quake_host.h` asks of the host what `GlobalAlloc` promises.
unsafe impl GlobalAlloc for HostAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller never asks for no bytes, and a layout's alignment is a power of two.
        unsafe { quake_host_alloc(layout.size(), layout.align()).cast() }
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: the caller passes what `alloc` returned for this layout.
        unsafe { quake_host_free(memory.cast(), layout.size(), layout.align()) }
    }
}

/// Allocates nothing, since the cause may be that memory ran out.
#[panic_handler]
fn panic(info: &PanicInfo<'_>) -> ! {
    let error = QuakeError::new(QUAKE_ERROR_INTERNAL, &info.message());
    // SAFETY: the message ends in a NUL.
    unsafe { quake_host_panic(error.message.as_ptr()) }
}
