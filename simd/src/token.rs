//! From a [`SimdLevel`] to a `fearless_simd` token. For libquake's own crates: not part of the stable interface.
#![allow(unsafe_code)]

pub use fearless_simd::Simd;

use crate::{InstructionSet, SimdLevel};

/// Evaluates `$body` with `$simd` bound to the token for `$level`, compiled for that instruction set.
///
/// Unlike `fearless_simd::dispatch!`, it compiles the body only for the levels that can be chosen. Whatever the body
/// calls must be `#[inline(always)]`, or must call `simd.vectorize` itself.
#[doc(hidden)]
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $simd:ident => $body:expr) => {
        match $crate::token::Token::of($level) {
            $crate::token::Token::Baseline($simd) => $crate::token::apart(#[inline(always)] || $crate::dispatch!(@on $simd, $body)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::token::Token::Avx2($simd) => $crate::dispatch!(@on $simd, $body),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            $crate::token::Token::Avx512($simd) => $crate::dispatch!(@on $simd, $body),
        }
    };
    (@on $simd:ident, $body:expr) => {
        $crate::token::Simd::vectorize($simd, #[inline(always)] || $body)
    };
}

/// Where there is a choice of kernels, keeps the baseline's stack frame and saved registers out of the others' way.
#[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), inline(never))]
#[cfg_attr(not(any(target_arch = "x86", target_arch = "x86_64")), inline(always))]
pub fn apart<T>(kernel: impl FnOnce() -> T) -> T {
    kernel()
}

/// The token of the instruction set that the compilation target guarantees.
#[cfg(target_feature = "sse2")]
pub type Baseline = fearless_simd::Sse2;
/// The token of the instruction set that the compilation target guarantees.
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub type Baseline = fearless_simd::Neon;
/// The token of the instruction set that the compilation target guarantees.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
pub type Baseline = fearless_simd::WasmSimd128;
/// The token of the instruction set that the compilation target guarantees.
#[cfg(not(any(
    target_feature = "sse2",
    all(target_arch = "aarch64", target_feature = "neon"),
    all(target_arch = "wasm32", target_feature = "simd128")
)))]
pub type Baseline = fearless_simd::Fallback;

/// Proof that an instruction set can be used.
#[derive(Clone, Copy, Debug)]
pub enum Token {
    /// See [`InstructionSet::Baseline`].
    Baseline(Baseline),
    /// See [`InstructionSet::Avx2`].
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx2(fearless_simd::Avx2),
    /// See [`InstructionSet::Avx512`].
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    Avx512(fearless_simd::Avx512),
}

impl Token {
    /// The token for a level.
    #[inline(always)]
    pub fn of(level: SimdLevel) -> Self {
        match level.instruction_set() {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            // SAFETY: a `SimdLevel` is made only after `cpu_has` has found its instruction set.
            InstructionSet::Avx2 => Self::Avx2(unsafe { fearless_simd::Avx2::assume_supported() }),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            // SAFETY: as above.
            InstructionSet::Avx512 => Self::Avx512(unsafe { fearless_simd::Avx512::assume_supported() }),
            _ => Self::Baseline(baseline()),
        }
    }
}

/// The token that needs no detection.
#[inline(always)]
pub fn baseline() -> Baseline {
    use fearless_simd::Level;
    match Level::baseline() {
        #[cfg(target_feature = "sse2")]
        level => level.as_sse2().expect("the target has SSE2"),
        #[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
        level => level.as_neon().expect("the target has NEON"),
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        level => level.as_wasm_simd128().expect("the target has SIMD128"),
        #[cfg(not(any(
            target_feature = "sse2",
            all(target_arch = "aarch64", target_feature = "neon"),
            all(target_arch = "wasm32", target_feature = "simd128")
        )))]
        _ => Baseline::new(),
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
pub(crate) fn cpu_has(set: InstructionSet) -> bool {
    // The features that the tokens enable and cpufeatures can name. The rest (LZCNT, MOVBE, F16C, XSAVE, VNNI) came
    // no later than these in every CPU family.
    cpufeatures::new!(avx2, "avx2", "bmi1", "bmi2", "fma", "popcnt");
    cpufeatures::new!(
        avx512,
        "adx",
        "aes",
        "avx512bitalg",
        "avx512bw",
        "avx512cd",
        "avx512dq",
        "avx512f",
        "avx512ifma",
        "avx512vbmi",
        "avx512vbmi2",
        "avx512vl",
        "avx512vpopcntdq",
        "gfni",
        "pclmulqdq",
        "vaes",
        "vpclmulqdq"
    );
    match set {
        InstructionSet::Baseline => true,
        InstructionSet::Avx2 => avx2::get(),
        InstructionSet::Avx512 => avx2::get() && avx512::get(),
    }
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
pub(crate) fn cpu_has(set: InstructionSet) -> bool {
    set == InstructionSet::Baseline
}

/// Asks for the cache line of `value` ahead of its use, on CPUs where that is known to pay.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has SSE.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(core::ptr::from_ref(value).cast());
    }
    let _ = value;
}
