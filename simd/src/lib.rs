//! Chooses the instruction set that libquake's vector kernels run on.
//!
//! - `no_std`: the CPU is asked directly, so a plain build with no compiler flags gets the widest kernels.
//! - A [`SimdLevel`] exists only for an instruction set that the CPU has.
//! - The level changes speed, never results.
//!
//! ```
//! use quake_simd::{InstructionSet, SimdLevel};
//!
//! println!("running on {}", SimdLevel::best());
//! assert_eq!(SimdLevel::new(InstructionSet::Baseline), Ok(SimdLevel::BASELINE));
//! ```
#![no_std]

use core::fmt;

#[doc(hidden)]
pub mod token;

/// An instruction set that kernels are compiled for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum InstructionSet {
    /// What the compilation target guarantees: SSE2 on x86-64, NEON on AArch64, SIMD128 on wasm built with it.
    Baseline,
    /// x86-64-v3: Haswell, Zen and later.
    Avx2,
    /// Ice Lake's AVX-512, with VBMI and VBMI2: also Zen 4 and later.
    Avx512,
}

impl fmt::Display for InstructionSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::Baseline => "baseline",
            Self::Avx2 => "AVX2",
            Self::Avx512 => "AVX-512",
        })
    }
}

/// The CPU lacks the instruction set that was asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("this CPU lacks {0}")]
pub struct Unsupported(pub InstructionSet);

/// An instruction set that this CPU is known to have. The default is the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SimdLevel(InstructionSet);

impl SimdLevel {
    /// The level that every CPU has.
    pub const BASELINE: Self = Self(InstructionSet::Baseline);

    /// The level for `set`, if the CPU has it.
    pub fn new(set: InstructionSet) -> Result<Self, Unsupported> {
        if token::cpu_has(set) { Ok(Self(set)) } else { Err(Unsupported(set)) }
    }

    /// The fastest level that the CPU has.
    pub fn best() -> Self {
        Self::available().next_back().unwrap_or(Self::BASELINE)
    }

    /// Every level that the CPU has, slowest first.
    pub fn available() -> impl DoubleEndedIterator<Item = Self> {
        [InstructionSet::Baseline, InstructionSet::Avx2, InstructionSet::Avx512]
            .into_iter()
            .filter_map(|set| Self::new(set).ok())
    }

    /// Which instruction set this is.
    #[inline]
    pub fn instruction_set(self) -> InstructionSet {
        self.0
    }
}

impl Default for SimdLevel {
    fn default() -> Self {
        Self::best()
    }
}

impl fmt::Display for SimdLevel {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
