//! Cuts trees into groups of nodes, and lays the groups out in treelets.

use alloc::vec;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::source::{Checked, Child, as_measured};
use super::treelet::{Link, Treelet, WIDTH};

/// Connected nodes that will share a treelet. The first is their root.
pub(super) type Group = ArrayVec<Member, { WIDTH - 1 }>;

pub(super) struct Member {
    pub(super) node: u32,
    pub(super) children: [Branch; 2],
}

#[derive(Clone, Copy)]
pub(super) enum Branch {
    /// Another member of the group.
    Member(usize),
    Exit(Child),
}

pub(super) struct Packer<'a> {
    source: &'a Checked<'a>,
    pub(super) treelets: Vec<Treelet>,
    /// For each node, where it was first placed.
    pub(super) links: Vec<Option<Link>>,
    /// The treelets that have room for another group, by their number of free exits.
    unfilled: [Vec<usize>; WIDTH],
}

/// The next free slot and exit of the treelet being filled.
struct Cursor {
    treelet: usize,
    slot: usize,
    exit: usize,
}

impl<'a> Packer<'a> {
    /// Places every node that `roots` reach, once.
    pub(super) fn new(source: &'a Checked<'a>, roots: &[Child]) -> Self {
        let links = vec![None; source.nodes.len()];
        let mut packer = Self { source, treelets: Vec::new(), links, unfilled: Default::default() };
        let mut claimed = vec![false; source.nodes.len()];
        let mut groups = Vec::new();
        let mut pending = roots.to_vec();
        while let Some(root) = pending.pop() {
            let group = grow(source, root, |child| match child {
                Child::Node(node) if !claimed[node as usize] => Some(node),
                _ => None,
            });
            for member in &group {
                claimed[member.node as usize] = true;
                pending.extend(member.children.iter().filter_map(|branch| match *branch {
                    Branch::Exit(child @ Child::Node(_)) => Some(child),
                    _ => None,
                }));
            }
            groups.extend((!group.is_empty()).then(|| group.into_iter().collect::<Vec<_>>()));
        }
        // An exit can lead to a group that is placed later, so exits are filled in once all have their places.
        let mut exits = Vec::new();
        for group in &groups {
            packer.place(group, &mut exits);
        }
        packer.connect(&mut exits);
        packer
    }

    pub(super) fn link(&self, child: Child) -> Link {
        match child {
            Child::Node(node) => self.links[node as usize].unwrap_or(Link::SOLID),
            Child::Leaf(link) => link,
        }
    }

    pub(super) fn connect(&mut self, exits: &mut Vec<(usize, usize, Child)>) {
        for (treelet, exit, child) in exits.drain(..) {
            self.treelets[treelet].exits[exit] = self.link(child);
        }
    }

    /// Puts a group in the fullest treelet that has room, and lists its exits for [`Self::connect`].
    pub(super) fn place(&mut self, group: &[Member], exits: &mut Vec<(usize, usize, Child)>) -> Link {
        let needed = group.len() + 1;
        let fitting = (needed..WIDTH).find_map(|room| Some((self.unfilled[room].pop()?, room)));
        let (treelet, room) = fitting.unwrap_or_else(|| {
            self.treelets.push(Treelet::BLANK);
            (self.treelets.len() - 1, WIDTH)
        });
        if room - needed >= 2 {
            self.unfilled[room - needed].push(treelet);
        }
        self.place_member(group, 0, &mut Cursor { treelet, slot: WIDTH - room, exit: WIDTH - room }, (0, 0), exits)
    }

    fn place_member(
        &mut self,
        group: &[Member],
        member: usize,
        cursor: &mut Cursor,
        (path, turns): (u16, u16),
        exits: &mut Vec<(usize, usize, Child)>,
    ) -> Link {
        let Member { node, children } = group[member];
        let (slot, link) = (cursor.slot, Link::node(cursor.treelet, cursor.slot, cursor.exit));
        cursor.slot += 1;
        self.links[node as usize].get_or_insert(link);
        let stored = self.source.nodes[node as usize].plane;
        let plane = as_measured(stored);
        let treelet = &mut self.treelets[cursor.treelet];
        for (column, component) in treelet.normals.iter_mut().zip(plane.normal.to_array()) {
            column[slot] = component;
        }
        treelet.dists[slot] = plane.dist;
        treelet.nodes[slot] = node;
        treelet.axial |= u32::from(stored.axis().is_some()) << slot;

        for (side, branch) in children.into_iter().enumerate() {
            let way = (path | 1 << slot, turns | (side as u16) << slot);
            self.treelets[cursor.treelet].children[slot][side] = match branch {
                Branch::Member(member) => self.place_member(group, member, cursor, way, exits).0 as u8,
                Branch::Exit(child) => {
                    let (treelet, exit) = (&mut self.treelets[cursor.treelet], cursor.exit);
                    (treelet.paths[exit], treelet.turns[exit]) = way;
                    exits.push((cursor.treelet, exit, child));
                    cursor.exit += 1;
                    exit as u8
                }
            };
        }
        link
    }
}

/// Grows a group from `root`, always by the node with the most below it, which is likely to be visited most.
/// `available` says which children may join.
fn grow(source: &Checked, root: Child, available: impl Fn(Child) -> Option<u32>) -> Group {
    let member = |node: u32| Member { node, children: source.nodes[node as usize].children.map(Branch::Exit) };
    let mut group: Group = available(root).map(member).into_iter().collect();
    while !group.is_full() {
        let branches = (0..group.len()).flat_map(|parent| [(parent, 0), (parent, 1)]);
        let candidates = branches.filter_map(|(parent, side)| match group[parent].children[side] {
            Branch::Exit(child) => Some((source.summary(child).size, available(child)?, parent, side)),
            Branch::Member(_) => None,
        });
        let Some((_, node, parent, side)) = candidates.max() else { break };
        group[parent].children[side] = Branch::Member(group.len());
        group.push(member(node));
    }
    group
}
