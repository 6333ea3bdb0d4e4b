//! Why something cannot be prepared or linked.

use crate::{BodyId, MAX_BODIES, MAX_DEPTH};

/// Why a map, a hull or a body was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error(transparent)]
    Format(#[from] quake_formats::Error),
    #[error("there are {count} {what}, and collision takes at most {limit}")]
    TooLarge { what: &'static str, count: usize, limit: usize },
    #[error("node {node} is named, but there are only {count}")]
    NoSuchNode { node: u32, count: usize },
    #[error("plane {plane} is named, but there are only {count}")]
    NoSuchPlane { plane: u32, count: usize },
    #[error("the tree below node {node} has a cycle, or more than {MAX_DEPTH} levels")]
    TooDeep { node: u32 },
    #[error("the tree below node {node} reuses its nodes too often to be walked")]
    TooShared { node: u32 },
    #[error("a model of these sizes has {expected} hulls, not {count}")]
    HullCount { count: usize, expected: usize },
    #[error("a world needs at least one model: the map")]
    NoModels,
    #[error("model {model} is named, but there are only {count}")]
    NoSuchModel { model: u32, count: usize },
    #[error("a body's number must be above 0, which is the map, and below {MAX_BODIES}, not {id}")]
    BodyNumber { id: BodyId },
}
