//! The command line.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use quake::simd::{QUAKE_SIMD_AUTO, QUAKE_SIMD_AVX2, QUAKE_SIMD_AVX512, QUAKE_SIMD_BASELINE, QuakeSimd};
use quake_simd::{InstructionSet, SimdLevel};

/// Checks libquake against reference vectors, or times it on them.
#[derive(Parser)]
pub struct Options {
    /// The folder that holds the data folders
    #[arg(long, value_name = "DIR", default_value = "../shared/data")]
    pub data: PathBuf,
    /// The interface to call
    #[arg(long, value_enum, default_value_t = Abi::Rust)]
    pub abi: Abi,
    /// The instruction set to run on
    #[arg(long, value_enum, default_value_t = Simd::Auto)]
    simd: Simd,
    /// How many threads to use
    #[arg(long, value_name = "N", default_value = "1")]
    pub threads: NonZeroUsize,
    /// Keep only the frames of this view
    #[arg(long, value_name = "N")]
    pub view: Option<usize>,
    /// Send traces through the many-at-once call
    #[arg(long)]
    pub batch: bool,
    /// Run the benchmark on the files, which are all of one kind
    #[arg(long)]
    pub time: bool,
    /// Which benchmark to run, where a kind has several
    #[arg(long, value_name = "NAME")]
    pub bench: Option<String>,
    /// Print one JSON object for each file
    #[arg(long)]
    pub json: bool,
    /// Vector files: gzip'd JSON Lines
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Abi {
    Rust,
    C,
}

#[derive(Clone, Copy, ValueEnum)]
enum Simd {
    Auto,
    Baseline,
    Avx2,
    Avx512,
}

impl Options {
    /// `--simd` for the Rust interface.
    pub fn simd_level(&self) -> Result<SimdLevel> {
        Ok(match self.simd {
            Simd::Auto => SimdLevel::best(),
            Simd::Baseline => SimdLevel::BASELINE,
            Simd::Avx2 => SimdLevel::new(InstructionSet::Avx2)?,
            Simd::Avx512 => SimdLevel::new(InstructionSet::Avx512)?,
        })
    }

    /// `--simd` for the C interface.
    pub fn c_simd(&self) -> QuakeSimd {
        match self.simd {
            Simd::Auto => QUAKE_SIMD_AUTO,
            Simd::Baseline => QUAKE_SIMD_BASELINE,
            Simd::Avx2 => QUAKE_SIMD_AVX2,
            Simd::Avx512 => QUAKE_SIMD_AVX512,
        }
    }

    /// The bytes of `path` in the data folder `folder`.
    pub fn read_data(&self, folder: &str, path: &str) -> Result<Vec<u8>> {
        crate::vectors::read(&self.data.join(folder).join(path))
    }
}
