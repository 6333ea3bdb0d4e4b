//! The mixer vectors.

use crate::suite::Suite;

pub const SUITE: Suite =
    Suite { kinds: &[], check: |_, _| anyhow::bail!("no kinds"), time: |_, _| anyhow::bail!("no kinds") };
