//! Cuts trees into groups of nodes, and lays the groups out in treelets.

use alloc::vec;
use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::source::{Checked, Child};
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
    /// Exits, by treelet and number, that lead to nodes which may have no place yet.
    loose_exits: Vec<(usize, usize, Child)>,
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
        let (treelets, unfilled, loose_exits) = Default::default();
        let mut packer = Self { source, treelets, links, unfilled, loose_exits };
        let mut pending = roots.to_vec();
        while let Some(root) = pending.pop() {
            let weight = |node| packer.links[node as usize].is_none().then(|| source.summary(Child::Node(node)).size);
            if let Child::Node(root) = root
                && weight(root).is_some()
            {
                let known = packer.loose_exits.len();
                packer.place(&grow(root, |node| source.nodes[node as usize].children, weight));
                pending.extend(packer.loose_exits[known..].iter().map(|&(_, _, child)| child));
            }
        }
        packer.connect();
        packer
    }

    pub(super) fn link(&self, child: Child) -> Link {
        match child {
            Child::Node(node) => self.links[node as usize].unwrap_or(Link::SOLID),
            Child::Leaf(link) => link,
        }
    }

    /// Fills in the exits of the groups placed so far.
    pub(super) fn connect(&mut self) {
        while let Some((treelet, exit, child)) = self.loose_exits.pop() {
            self.treelets[treelet].exits[exit] = self.link(child);
        }
    }

    /// Puts a group in the fullest treelet that has room.
    pub(super) fn place(&mut self, group: &[Member]) -> Link {
        let needed = group.len() + 1;
        let fitting = (needed..WIDTH).find_map(|room| Some((self.unfilled[room].pop()?, room)));
        let (treelet, room) = fitting.unwrap_or_else(|| {
            self.treelets.push(Treelet::BLANK);
            (self.treelets.len() - 1, WIDTH)
        });
        if room - needed >= 2 {
            self.unfilled[room - needed].push(treelet);
        }
        self.place_member(group, 0, &mut Cursor { treelet, slot: WIDTH - room, exit: WIDTH - room }, 0)
    }

    fn place_member(&mut self, group: &[Member], member: usize, cursor: &mut Cursor, path: u16) -> Link {
        let Member { node, children } = group[member];
        let (slot, link) = (cursor.slot, Link::node(cursor.treelet, cursor.slot, cursor.exit));
        cursor.slot += 1;
        self.links[node as usize].get_or_insert(link);
        let stored = self.source.nodes[node as usize].plane;
        let plane = self.source.planes[node as usize];
        let treelet = &mut self.treelets[cursor.treelet];
        for (column, component) in treelet.normals.iter_mut().zip(plane.normal.to_array()) {
            column[slot] = component;
        }
        treelet.dists[slot] = plane.dist;
        treelet.nodes[slot] = node;
        treelet.axial |= u32::from(stored.axis().is_some()) << slot;

        for (side, branch) in children.into_iter().enumerate() {
            let (way, first_exit) = (path | 0x8000 >> slot, cursor.exit);
            match branch {
                Branch::Member(member) => _ = self.place_member(group, member, cursor, way),
                Branch::Exit(child) => {
                    self.treelets[cursor.treelet].paths[cursor.exit] = way;
                    self.loose_exits.push((cursor.treelet, cursor.exit, child));
                    cursor.exit += 1;
                }
            }
            self.treelets[cursor.treelet].sides[slot] |= ((1 << cursor.exit) - (1 << first_exit)) << (WIDTH * side);
        }
        link
    }
}

/// Grows a group from `root`, always by the heaviest node, which is likely to be visited most. A node without a
/// weight may not join.
pub(super) fn grow(root: u32, children: impl Fn(u32) -> [Child; 2], weight: impl Fn(u32) -> Option<u32>) -> Group {
    let mut group = Group::new();
    let mut candidates = ArrayVec::<(u32, u32, usize, usize), WIDTH>::new();
    let mut node = root;
    loop {
        for (side, child) in children(node).into_iter().enumerate() {
            if let Child::Node(child) = child {
                candidates.extend(weight(child).map(|weight| (weight, child, group.len(), side)));
            }
        }
        group.push(Member { node, children: children(node).map(Branch::Exit) });
        let heaviest = (0..candidates.len()).max_by_key(|&index| candidates[index].0).filter(|_| !group.is_full());
        let Some((_, child, parent, side)) = heaviest.map(|index| candidates.swap_remove(index)) else { return group };
        group[parent].children[side] = Branch::Member(group.len());
        node = child;
    }
}
