//! What models and sprites share: items that play by themselves, and how their clocks start.

use alloc::vec::Vec;

use zerocopy::IntoBytes;
use zerocopy::little_endian::{F32, U32};

use crate::read::take_many;
use crate::{Part, Result, Warnings};

/// A skin or frame: one item, or a group whose members play in a loop.
#[derive(Clone, Debug, PartialEq)]
pub enum Animated<'a, T> {
    /// One item.
    Single(T),
    /// Several items. In a checked file there is at least one, with an interval for each.
    Group {
        /// When each member ends, in seconds from the start of the loop, as the file has it: any float can occur.
        intervals: &'a [F32],
        /// The members in order.
        members: Vec<T>,
    },
}

/// The member of a group with these intervals that shows at `time`, by id's rule, and the time since the loop began.
pub fn member_at<F: Copy + Into<f32>>(intervals: &[F], time: f32) -> (usize, f32) {
    let Some((&period, earlier)) = intervals.split_last() else { return (0, 0.0) };
    let phase = time - (time / period.into()) as i32 as f32 * period.into();
    (earlier.iter().position(|&end| end.into() > phase).unwrap_or(earlier.len()), phase)
}

impl<'a, T> Animated<'a, T> {
    /// The single item, or the group's members.
    pub fn members(&self) -> &[T] {
        match self {
            Self::Single(item) => core::slice::from_ref(item),
            Self::Group { members, .. } => members,
        }
    }

    /// The group's intervals; none for a single item.
    pub fn intervals(&self) -> &'a [F32] {
        match self {
            Self::Single(_) => &[],
            Self::Group { intervals, .. } => intervals,
        }
    }

    /// Which of [`Self::members`] shows at `time` seconds, by id's rule. Any time gives a member.
    pub fn index_at(&self, time: f32) -> usize {
        member_at(self.intervals(), time).0
    }

    pub(crate) fn check(&self, part: Part, warnings: &mut Warnings) -> Result<()> {
        let Self::Group { intervals, members } = self else { return Ok(()) };
        if members.is_empty() {
            return Err(part.invalid("the group is empty"));
        }
        if members.len() != intervals.len() {
            return Err(part.invalid("the group needs one interval for each member"));
        }
        if !intervals.iter().all(|end| end.get() > 0.0) {
            warnings.add(|| part.invalid("an interval of the group is not positive"));
        }
        Ok(())
    }

    /// Writes all that comes before the members. `extra` goes between a group's count and its intervals.
    pub(crate) fn write_header(&self, extra: &[u8], out: &mut Vec<u8>) {
        match self {
            Self::Single(_) => out.extend(0u32.to_le_bytes()),
            Self::Group { intervals, members } => {
                out.extend([1, members.len() as u32].map(U32::new).as_bytes());
                out.extend(extra);
                out.extend(intervals.as_bytes());
            }
        }
    }
}

/// Whether the entities that show a model play its groups in step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SyncType {
    /// All in step.
    #[default]
    Together,
    /// Each entity adds a random offset to the time.
    Random,
}

impl SyncType {
    pub(crate) fn from_disk(value: i32) -> Self {
        if value == 1 { Self::Random } else { Self::Together }
    }
}

/// Reads a group's intervals, which follow its header, and then a member for each.
pub(crate) fn take_group<'a, T>(
    bytes: &mut &'a [u8],
    count: U32,
    part: Part,
    mut take_member: impl FnMut(&mut &'a [u8]) -> Result<T>,
) -> Result<Animated<'a, T>> {
    let intervals = take_many(bytes, count.get() as usize, part)?;
    let members = intervals.iter().map(|_| take_member(bytes)).collect::<Result<_>>()?;
    Ok(Animated::Group { intervals, members })
}
