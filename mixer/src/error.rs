//! What can go wrong. Playing and mixing never fail.

use crate::{MAX_RATE, MIN_RATE};

/// Why a mixer or a sample could not be made, or was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The bytes are not a usable WAV file.
    #[error(transparent)]
    Wav(#[from] quake_formats::Error),
    /// The file is one that id's mixer refuses, and [`Faults::FORMATS`](crate::Faults::FORMATS) is set.
    #[error("the exact mode loads only plain mono WAV files of 8 or 16 bits")]
    NotPlainMono,
    /// A rate is out of range.
    #[error("a rate of {0} Hz is not between {MIN_RATE} and {MAX_RATE} Hz")]
    Rate(u32),
    /// PCM has a number of channels that cannot be played.
    #[error("cannot play sound with {0} channels")]
    Channels(u16),
    /// A count is past its limit.
    #[error("{count} {what} are more than the limit of {limit}")]
    TooMany {
        /// What was counted.
        what: &'static str,
        /// How many were asked for.
        count: usize,
        /// How many there can be.
        limit: usize,
    },
    /// A sample number is not below [`Config::samples`](crate::Config::samples).
    #[error("sample number {number} is past the mixer's table of {count}")]
    SampleNumber {
        /// The number given.
        number: u32,
        /// The size of the table.
        count: usize,
    },
    /// A sample was loaded for another output rate.
    #[error("the sample was loaded for {sample} Hz, but the mixer runs at {mixer} Hz")]
    RateMismatch {
        /// The sample's rate.
        sample: u32,
        /// The mixer's rate.
        mixer: u32,
    },
}
