//! From where a voice is to how loud it is on each side.

use fearless_simd::{f32x16, i32x16, prelude::*};
use quake_math::Vec3;

use super::{AMBIENTS, Listener, Voices};
use crate::{Channels, MAX_VOICES};

pub(super) const LANES: usize = 16;

/// The loudest side of one voice: nearly 16 times full level, and low enough that no sum of voices overflows.
pub(super) const MAX_SIDE: f32 = 4000.0;
const _: () = assert!(MAX_VOICES as u64 * MAX_SIDE as u64 * 128 <= i32::MAX as u64);

/// The distance at which a sound of attenuation 1 has faded out.
const EARSHOT: f32 = 1000.0;

/// Sixteen voices' places, one a lane.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Emitters {
    origin: [[f32; LANES]; 3],
    level: [f32; LANES],
    /// The share of the level that is lost with each unit of distance.
    falloff: [f32; LANES],
}

/// What each lane of some [`Emitters`] sounds like to a listener.
struct Placed<'a> {
    emitters: &'a Emitters,
    sides: [[i32; LANES]; 2],
}

impl Placed<'_> {
    #[inline(always)]
    fn sides(&self, lane: usize, is_listeners_own: bool) -> [u32; 2] {
        if is_listeners_own {
            [self.emitters.level[lane] as u32; 2]
        } else {
            [self.sides[0][lane] as u32, self.sides[1][lane] as u32]
        }
    }
}

impl Emitters {
    #[inline(always)]
    fn place<S: Simd>(&self, simd: S, listener: &Listener, channels: Channels) -> Placed<'_> {
        let (zero, one) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 1.0));
        let x = f32x16::load_array_ref(simd, &self.origin[0]) - listener.origin.x;
        let y = f32x16::load_array_ref(simd, &self.origin[1]) - listener.origin.y;
        let z = f32x16::load_array_ref(simd, &self.origin[2]) - listener.origin.z;
        let distance = (x * x + y * y + z * z).sqrt();
        let pan = if channels == Channels::Stereo {
            // Quirk: multiplying by the reciprocal rounds differently from dividing.
            let scale = distance.simd_eq(zero).select(one, one / distance);
            x * scale * listener.right.x + y * scale * listener.right.y + z * scale * listener.right.z
        } else {
            zero
        };
        let lost = distance * f32x16::load_array_ref(simd, &self.falloff);
        let level = f32x16::load_array_ref(simd, &self.level);
        Placed { emitters: self, sides: [side(simd, level, lost, one - pan), side(simd, level, lost, one + pan)] }
    }
}

#[inline(always)]
fn side<S: Simd>(simd: S, level: f32x16<S>, lost: f32x16<S>, share: f32x16<S>) -> [i32; LANES] {
    // Quirk: this difference and product alone are in double precision.
    let ((lost_low, lost_high), (share_low, share_high)) = (lost.widen(), share.widen());
    let side = level * ((1.0 - lost_low) * share_low).narrow((1.0 - lost_high) * share_high);
    // NaN fails the comparison, and so is silent.
    side.simd_gt(0.0).select(side.min(MAX_SIDE), f32x16::splat(simd, 0.0)).to_int::<i32x16<S>>().to_array()
}

impl Voices {
    /// Puts a voice somewhere, and gives it its sides.
    pub(super) fn place_new(&mut self, slot: usize, origin: Vec3, level: u16, attenuation: f32) {
        let (emitters, lane) = (&mut self.emitters[slot / LANES], slot % LANES);
        for (axis, coordinates) in emitters.origin.iter_mut().enumerate() {
            coordinates[lane] = origin[axis];
        }
        emitters.level[lane] = f32::from(level).min(MAX_SIDE);
        emitters.falloff[lane] = attenuation / EARSHOT;
        let (listener, config) = (&self.listener, &self.config);
        let placed = quake_simd::dispatch!(config.simd, simd => emitters.place(simd, listener, config.channels));
        self.slots[slot].sides = placed.sides(lane, self.slots[slot].entity == listener.entity);
    }

    /// Gives every voice but the ambients its sides anew.
    pub(crate) fn place_all(&mut self) {
        quake_simd::dispatch!(self.config.simd, simd => self.place_all_with(simd));
    }

    #[inline(always)]
    fn place_all_with<S: Simd>(&mut self, simd: S) {
        let slots = self.slots.as_mut_slice();
        for (first, emitters) in (0..slots.len()).step_by(LANES).zip(&self.emitters) {
            let placed = emitters.place(simd, &self.listener, self.config.channels);
            for slot in first.max(AMBIENTS)..slots.len().min(first + LANES) {
                let voice = &mut slots[slot];
                voice.sides = placed.sides(slot % LANES, voice.entity == self.listener.entity);
                // Quirk: a room full of torches is one voice, so they all crackle in step.
                if let Some(twin) = voice.merges_into {
                    let [left, right] = core::mem::take(&mut voice.sides);
                    let merged = &mut slots[usize::from(twin)].sides;
                    *merged = [merged[0] + left, merged[1] + right];
                }
            }
        }
    }
}
