use alloc::vec::Vec;

use quake_formats::{Animated, member_at};

/// A frame or skin: one item, or several that play in a loop. A model's items are numbered in one sequence.
pub struct Group {
    first: usize,
    /// When each member ends. Empty for a single item.
    ends: Vec<f32>,
}

impl Group {
    /// Numbers the members from `next` on.
    pub fn new<T>(animated: &Animated<T>, next: &mut usize) -> Self {
        let first = core::mem::replace(next, *next + animated.members().len());
        Self { first, ends: animated.intervals().iter().map(|end| end.get()).collect() }
    }

    /// Number `index` of some frames or skins, or the first if there is no such one.
    pub fn pick<T>(groups: &[T], index: i32) -> &T {
        groups.get(index as usize).unwrap_or(&groups[0])
    }

    /// The item that shows at `time`.
    pub fn at(&self, time: f32) -> usize {
        self.first + member_at(&self.ends, time).0
    }

    /// The item that shows after the one at `time`, and how much of the wait for it is over.
    pub fn next_at(&self, time: f32) -> (usize, f32) {
        let (member, phase) = member_at(&self.ends, time);
        let Some(&end) = self.ends.get(member) else { return (self.first, 0.0) };
        let start = member.checked_sub(1).map_or(0.0, |previous| self.ends[previous]);
        let share = (phase - start) / (end - start);
        (self.first + (member + 1) % self.ends.len(), if share > 0.0 { share.min(1.0) } else { 0.0 })
    }
}
