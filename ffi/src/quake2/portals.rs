//! Areas, and the portals between them.

use quake_collision::quake2::Portals;

use super::map::QuakeQ2Map;
use crate::pointer::{borrow, borrow_mut, free_handle, into_handle, output, room_for, slice_mut};
use crate::status::{QuakeStatus, guard};

/// The state of a map's area portals: one for each game that is played on it. It does not borrow the map.
pub struct QuakeQ2Portals(Portals);

/// Makes the state for a map, with every portal closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_portals_new(
    map: *const QuakeQ2Map,
    portals: *mut *mut QuakeQ2Portals,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Map(map), portals) = unsafe { (borrow(map, "map")?, output(portals, "portals")?) };
        portals.write(into_handle(QuakeQ2Portals(Portals::new(map))));
        Ok(())
    })
}

/// Frees the state.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_portals_free(portals: *mut QuakeQ2Portals) {
    // SAFETY: the header's rules.
    unsafe { free_handle(portals) }
}

/// Opens or closes a portal. A number that the map does not use changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_portals_set_open(
    portals: *mut QuakeQ2Portals,
    portal: u32,
    open: u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        unsafe { borrow_mut(portals, "portals")? }.0.set_open(portal as usize, open != 0);
        Ok(())
    })
}

/// Whether a portal is open, for saving a game.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_portals_is_open(
    portals: *const QuakeQ2Portals,
    portal: u32,
    open: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Portals(portals), open) = unsafe { (borrow(portals, "portals")?, output(open, "open")?) };
        open.write(portals.is_open(portal as usize).into());
        Ok(())
    })
}

/// Whether open portals lead from one area to the other. An area that does not exist is joined to nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_portals_connected(
    portals: *const QuakeQ2Portals,
    from: u32,
    to: u32,
    connected: *mut u32,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let (QuakeQ2Portals(portals), connected) =
            unsafe { (borrow(portals, "portals")?, output(connected, "connected")?) };
        connected.write(portals.connected(from as usize, to as usize).into());
        Ok(())
    })
}

/// Writes the areas that are joined to `area`: area n is bit `n % 8` of byte `n / 8`. For area 0, that is all of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn quake_q2_portals_area_bits(
    portals: *const QuakeQ2Portals,
    area: u32,
    bits: *mut u8,
    capacity: usize,
) -> QuakeStatus {
    guard(|| {
        // SAFETY: the header's rules.
        let QuakeQ2Portals(portals) = unsafe { borrow(portals, "portals")? };
        // SAFETY: the header's rules.
        portals.area_bits(
            area as usize,
            room_for(unsafe { slice_mut(bits, capacity, "bits")? }, portals.area_bits_size())?,
        );
        Ok(())
    })
}
