//! Measuring binary trees that may hold cycles or share subtrees, in linear time and without recursion.

use alloc::vec;
use alloc::vec::Vec;

use super::Lump;
use super::limits::{MAX_DEPTH, max_uses};
use crate::{Part, Result};

/// What is known of the tree below a node.
#[derive(Clone, Copy, PartialEq)]
struct Subtree {
    /// Its nodes, with shared ones counted each time that they are reached.
    size: u32,
    depth: u32,
}

impl Subtree {
    const LEAF: Self = Self { size: 0, depth: 0 };
    const UNKNOWN: Self = Self { size: 0, depth: u32::MAX };
}

/// Nodes that are known to be free of cycles, and within the limits of depth and sharing.
pub(crate) struct Forest {
    name: &'static str,
    /// One for each node, and a last one that stands for every leaf.
    subtrees: Vec<Subtree>,
    depth: u32,
}

impl Forest {
    /// Measures `count` nodes, called `name` in messages. `children` gives `None` for a leaf.
    #[inline]
    pub fn measure(name: &'static str, count: usize, children: impl Fn(usize) -> [Option<u32>; 2]) -> Result<Self> {
        let mut subtrees = vec![Subtree::UNKNOWN; count + 1];
        subtrees[count] = Subtree::LEAF;
        let max_size = max_uses(count).min(u64::from(u32::MAX));
        let (mut ancestors, mut deepest) = (Vec::new(), 0);

        // Compilers put children after their parents, so going backwards seldom has to descend.
        for start in (0..count).rev() {
            let mut node = start;
            loop {
                let part = Part::new(name).at(node);
                let children = children(node);
                for child in children {
                    if child.unwrap_or(0) as usize >= count {
                        return Err(part.out_of_range("child", child.unwrap_or(0), count));
                    }
                }
                let slots = children.map(|child| child.map_or(count, |child| child as usize));
                let [front, back] = slots.map(|slot| subtrees[slot]);
                let below = front.depth.max(back.depth);
                if below == Subtree::UNKNOWN.depth {
                    ancestors.push(node);
                    node = slots[usize::from(front != Subtree::UNKNOWN)];
                    if ancestors.len() >= MAX_DEPTH && ancestors.contains(&node) {
                        return Err(Part::new(name).at(node).invalid("it is its own descendant"));
                    }
                    let depth = ancestors.len() as u64;
                    Part::new(name).at(start).check_limit("the depth of its tree", depth, MAX_DEPTH as u64)?;
                    continue;
                }
                let (size, depth) = (u64::from(front.size) + u64::from(back.size) + 1, below + 1);
                part.check_limit("the depth of its tree", depth.into(), MAX_DEPTH as u64)?;
                part.check_limit("the size of its tree with shared subtrees unfolded", size, max_size)?;
                subtrees[node] = Subtree { size: size as u32, depth };
                deepest = deepest.max(depth);
                let Some(parent) = ancestors.pop() else { break };
                node = parent;
            }
        }
        Ok(Self { name, subtrees, depth: deepest })
    }

    /// Checks each model's roots, and that walking all their trees takes time in proportion to the nodes.
    pub fn check_roots(&self, models: impl Iterator<Item = impl IntoIterator<Item = Option<u32>>>) -> Result<()> {
        let count = self.subtrees.len() - 1;
        let mut total = 0;
        for (model, roots) in models.enumerate() {
            for root in roots.into_iter().flatten() {
                let root = Part::new("model").at(model).check_index(self.name, root, count)?;
                total += u64::from(self.subtrees[root].size);
            }
        }
        Lump::Models.part().check_limit("the total size of its overlapping trees", total, max_uses(count))
    }

    /// The most nodes on any path.
    pub fn depth(&self) -> usize {
        self.depth as usize
    }
}
