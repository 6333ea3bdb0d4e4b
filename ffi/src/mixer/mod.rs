//! Sound.

pub mod handle;
pub mod output;
pub mod pcm;
pub mod sample;
pub mod voices;

use crate::status::{Failure, QUAKE_ERROR_ARGUMENT, QUAKE_ERROR_FORMAT};

fn failure(cause: quake_mixer::Error) -> Failure {
    Failure::new(QUAKE_ERROR_ARGUMENT, cause)
}

/// For a call whose only doubtful input is a file.
fn file_failure(cause: quake_mixer::Error) -> Failure {
    let is_argument = matches!(cause, quake_mixer::Error::SampleNumber { .. });
    Failure::new(if is_argument { QUAKE_ERROR_ARGUMENT } else { QUAKE_ERROR_FORMAT }, cause)
}
