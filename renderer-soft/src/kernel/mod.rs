//! The few vector operations that `fearless_simd` lacks.

mod reads;

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8};

pub use reads::{Filler, Shades, Table, Windows};

/// The most 32-bit lanes that any instruction set has. Arrays that are read a vector at a time have this much slack.
pub const MAX_LANES: usize = 16;

/// The 32-bit lanes of `S`.
#[inline(always)]
pub const fn lanes<S: Simd>() -> usize {
    S::i32s::LEN
}

/// Whether `S` can rearrange bytes by a vector of indices. SSE2 and plain scalar code only pretend to.
#[inline(always)]
pub fn can_shuffle<S: Simd>() -> bool {
    let pretends = cfg!(not(any(target_arch = "aarch64", target_feature = "simd128")));
    lanes::<S>() > 4 || !pretends
}

/// A constant that a loop on wasm should keep at hand. V8 builds a vector that it can see anew in every turn, and LLVM
/// converts lanes that it knows to be positive as unsigned ones, which x86 is slow at.
#[inline(always)]
pub fn pinned<T>(constant: T) -> T {
    if cfg!(target_feature = "simd128") { core::hint::black_box(constant) } else { constant }
}

/// 0, 1, 2 and so on.
#[inline(always)]
pub fn lane_numbers<S: Simd>(simd: S) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32)
}

/// `start`, and seven steps from it.
#[inline(always)]
pub fn ramp<S: Simd>(simd: S, start: i32, step: i32) -> i32x8<S> {
    if can_shuffle::<S>() {
        return i32x8::from_fn(simd, |lane| lane as i32) * step + start;
    }
    // SSE2 cannot multiply 32-bit lanes either.
    let step = i32x4::splat(simd, step);
    let low = (step & i32x4::simd_from(simd, [0, -1, 0, -1]))
        + ((step + step) & i32x4::simd_from(simd, [0, 0, -1, -1]))
        + start;
    low.combine(low + (step << 2))
}

/// The vector at `at`.
#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, values: &[V::Element], at: usize) -> V {
    V::from_slice(simd, &values[at..at + V::LEN])
}

/// Writes the vector at `at`.
#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(vector: V, values: &mut [V::Element], at: usize) {
    vector.store_slice(&mut values[at..at + V::LEN]);
}

/// Writes the chosen lanes side by side at `at`: all of them for `None`. What follows them, up to a whole vector, is
/// overwritten.
#[inline(always)]
pub fn store_chosen<S: Simd>(vector: S::i32s, chosen: Option<S::mask32s>, values: &mut [i32], at: usize) {
    let Some(chosen) = chosen else { return store(vector, values, at) };
    if can_shuffle::<S>() {
        return store(vector.compress(chosen), values, at);
    }
    let (values, bits) = (&mut values[at..at + lanes::<S>()], chosen.to_bitmask());
    let mut next = 0;
    for lane in 0..lanes::<S>() {
        values[next % lanes::<S>()] = vector[lane];
        next += (bits >> lane & 1) as usize;
    }
}

/// Each lane's point, given as x, y and z, times `direction`.
#[inline(always)]
pub fn dot<S: Simd>([x, y, z]: [S::f32s; 3], direction: quake_math::Vec3) -> S::f32s {
    x * direction.x + y * direction.y + z * direction.z
}

/// The top halves of the lanes of `first` and of `second`, in turn.
#[inline(always)]
pub fn top_halves<S: Simd>(first: S::i32s, second: S::i32s) -> S::u16s {
    ((first.cast_unsigned() >> 16) | (second.cast_unsigned() & 0xFFFF_0000)).bitcast()
}

/// Truncates as x86 does, on every CPU: what does not fit becomes `i32::MIN`.
#[inline(always)]
pub fn truncate<S: Simd>(_: S, values: S::f32s) -> S::i32s {
    if cfg!(target_feature = "sse2") {
        return values.to_int();
    }
    // The others saturate, which is right for what is too low.
    values.to_int_precise::<S::i32s>().min(values.simd_lt(2_147_483_648.0).to_vector() ^ i32::MIN)
}

/// 2 to the power of each lane, which is from 0 to 31.
#[inline(always)]
pub fn power_of_two<S: Simd>(simd: S, exponents: S::i32s) -> S::i32s {
    if can_shuffle::<S>() && !cfg!(target_feature = "simd128") {
        return S::i32s::splat(simd, 1) << exponents;
    }
    // SSE2 and wasm have no shift by lane. A float's sign and exponent give the negative power, which always fits.
    -((exponents + (256 + 127)) << 23).bitcast::<S::f32s>().to_int::<S::i32s>()
}

/// The position of each lane's lowest set bit, which is below bit 31.
#[inline(always)]
pub fn lowest_bit<S: Simd>(bits: S::i32s) -> S::i32s {
    ((bits & -bits).to_float::<S::f32s>().bitcast::<S::i32s>() >> 23) - 127
}

/// For each lane, the one of `values` that its lowest three bits name.
#[inline(always)]
pub fn pick<S: Simd>(values: &[i32; 8], indices: i32x8<S>) -> i32x8<S> {
    let simd = indices.simd;
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    if let Some(avx2) = simd.level().as_avx2() {
        #[cfg(target_arch = "x86")]
        use core::arch::x86::{__m256i, _mm256_permutevar8x32_epi32};
        #[cfg(target_arch = "x86_64")]
        use core::arch::x86_64::{__m256i, _mm256_permutevar8x32_epi32};
        fearless_simd::kernel!(
            #[inline(always)]
            fn permute(_avx2: Avx2, values: __m256i, indices: __m256i) -> __m256i {
                _mm256_permutevar8x32_epi32(values, indices)
            }
        );
        let picked: [i32; 8] =
            bytemuck::cast(permute(avx2, bytemuck::cast(*values), bytemuck::cast(indices.to_array())));
        return picked.simd_into(simd);
    }
    i32x8::load_array_ref(simd, values).swizzle_dyn(((indices & 7) * 0x0404_0404 + 0x0302_0100).to_bytes())
}

/// The byte of `rows` at each place, whose high half is the row and whose low half is the column among the sixteen
/// beside it. `row_step` is 16 in every lane.
#[inline(always)]
pub fn pick_bytes<S: Simd>(rows: &[S::u8s], mut places: S::u8s, row_step: S::u8s) -> S::u8s {
    if S::u8s::LEN == 16 {
        // On NEON and wasm, a place outside the row gives zero.
        let mut picked = rows[0].swizzle_dyn_precise(places);
        for row in &rows[1..] {
            places -= row_step;
            picked |= row.swizzle_dyn_precise(places);
        }
        return picked;
    }
    let columns = places & 15;
    let mut picked = rows[0].swizzle_dyn_within_blocks(columns);
    for (index, row) in rows.iter().enumerate().skip(1) {
        let is_reached = places.cast_signed().simd_gt(index as i8 * 16 - 1);
        picked = is_reached.select(row.swizzle_dyn_within_blocks(columns), picked);
    }
    picked
}
