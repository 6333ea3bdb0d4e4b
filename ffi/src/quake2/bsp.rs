//! A map's file.

use quake_formats::quake2::bsp::checksum;

use crate::pointer::{output, slice};
use crate::status::{QuakeStatus, guard};

/// The number by which a server and its clients agree that they have the same map, from the whole of its file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_bsp_checksum(bytes: *const u8, size: usize, sum: *mut u32) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (bytes, sum) = unsafe { (slice(bytes, size, "bytes")?, output(sum, "sum")?) };
        sum.write(checksum(bytes));
        Ok(())
    })
}
