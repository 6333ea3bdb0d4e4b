//! What a trace needs of a tree, which may be a hull, a patch of one, or a box.

use fearless_simd::Simd;

use super::treelet::Link;
use crate::Contents;
use crate::lanes::{Lanes, Piece};

/// A tree that a walk can go down. It is made of groups of planes, each of which a point leaves by one numbered exit.
pub(super) trait Partition: Copy {
    type Group: Copy;
    /// No more far parts than this can wait at once.
    const MOST_LEVELS: usize;

    /// Stands in until a walk has entered a group.
    fn no_group() -> Self::Group;

    /// A node or leaf below which the whole of `piece` lies.
    fn entry(self, piece: Piece) -> Link;

    /// The group of the node `at`, and the exits below that node that the ends of `piece` take.
    fn enter<S: Simd>(self, simd: S, at: Link, piece: &Piece) -> (Self::Group, [u32; 2]);

    fn follow(self, group: Self::Group, exit: u32) -> Link;

    /// The slot of the plane at which the ways to two exits part, and whether the first is behind it.
    fn parting(self, group: Self::Group, exits: [u32; 2]) -> (u32, bool);

    /// The exits that `point` takes from in front of a slot's plane, and from behind it.
    fn exits_below<S: Simd>(self, simd: S, group: Self::Group, slot: u32, point: Lanes) -> [u32; 2];

    /// The plane that distances are measured from.
    fn plane(self, group: Self::Group, slot: u32) -> Lanes;

    /// A node's index and its plane, as the caller knows them.
    fn describe(self, group: Self::Group, slot: u32) -> (u32, Lanes);

    fn contents<S: Simd>(self, simd: S, point: Lanes) -> Contents;
}
