//! Choosing an instruction set.

use quake_simd::{InstructionSet, SimdLevel};

use crate::status::{Failure, QUAKE_ERROR_UNSUPPORTED};

/// An instruction set for the vector kernels: one of the `QUAKE_SIMD_*` values. It changes speed, never results.
pub type QuakeSimd = u32;

/// The fastest one that the CPU has.
pub const QUAKE_SIMD_AUTO: QuakeSimd = 0;
/// What every CPU of the target has: SSE2, NEON or wasm's SIMD128.
pub const QUAKE_SIMD_BASELINE: QuakeSimd = 1;
/// x86-64-v3: Haswell, Zen and later.
pub const QUAKE_SIMD_AVX2: QuakeSimd = 2;
/// Ice Lake's AVX-512, with VBMI and VBMI2: also Zen 4 and later.
pub const QUAKE_SIMD_AVX512: QuakeSimd = 3;

/// The instruction set that `QUAKE_SIMD_AUTO` stands for on this CPU.
#[unsafe(no_mangle)]
pub extern "C" fn quake_simd_best() -> QuakeSimd {
    match SimdLevel::best().instruction_set() {
        InstructionSet::Baseline => QUAKE_SIMD_BASELINE,
        InstructionSet::Avx2 => QUAKE_SIMD_AVX2,
        InstructionSet::Avx512 => QUAKE_SIMD_AVX512,
    }
}

pub(crate) fn level(simd: QuakeSimd) -> Result<SimdLevel, Failure> {
    let set = match simd {
        QUAKE_SIMD_AUTO => return Ok(SimdLevel::best()),
        QUAKE_SIMD_BASELINE => InstructionSet::Baseline,
        QUAKE_SIMD_AVX2 => InstructionSet::Avx2,
        QUAKE_SIMD_AVX512 => InstructionSet::Avx512,
        _ => return Err(Failure::argument("`simd` is not one of the QUAKE_SIMD_* values")),
    };
    SimdLevel::new(set).map_err(|cause| Failure::new(QUAKE_ERROR_UNSUPPORTED, cause))
}
