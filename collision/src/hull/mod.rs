//! Hulls: the trees that a point is traced through. A larger box has a hull whose walls are moved out by its size.

mod batch;
mod descent;
mod grid;
mod pack;
mod partition;
mod patch;
mod prune;
mod share;
mod solid_box;
pub(crate) mod source;
pub(crate) mod treelet;
mod walk;

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use quake_formats::bsp::MapPlane;
use quake_math::{Plane, Vec3};
use quake_simd::{SimdLevel, dispatch};

use crate::lanes::{self, Extent, Lanes, Piece, lanes};
use crate::{Contents, Error, Segment, Trace, TraceRule};
use batch::Sink;
use grid::Grid;
use pack::Packer;
use partition::Partition;
pub(crate) use patch::Patch;
pub(crate) use share::CLEARANCE;
pub(crate) use solid_box::SolidBox;
pub use source::HullNode;
use source::{Checked, Child, Node};
use treelet::{Link, Treelet};

/// The most levels of nodes that a hull may have.
pub const MAX_DEPTH: usize = quake_formats::bsp::limits::MAX_DEPTH;

/// Far parts of a segment that can wait without a large stack frame.
const USUAL_DEPTH: usize = 48;
/// Smaller trees are only a few treelets deep, and get no grid.
const LEAST_NODES_FOR_GRID: u32 = 128;
/// More bytes of grid than this for each node gain little.
pub(crate) const GRID_BYTES_A_NODE: usize = 256;

/// What the hulls made from one array of nodes share, beside their treelets.
#[derive(Debug)]
struct Directory {
    /// For each node that a hull reaches, where it is.
    links: Box<[Option<Link>]>,
    /// The nodes, in order, whose type says that they are axial but whose normals say otherwise.
    askew: Box<[(u32, Vec3)]>,
    grid_memory: usize,
}

/// A tree of planes, prepared for traces. It is immutable, and clones share its data.
#[derive(Clone)]
pub struct Hull {
    treelets: Arc<[Treelet]>,
    directory: Arc<Directory>,
    root: Link,
    grid: Option<Grid>,
    /// Everything outside this box is empty.
    occupied: Extent,
    simd: SimdLevel,
}

impl Hull {
    /// Prepares one hull for each of `roots` from a host's own arrays, which are copied once for all of them.
    ///
    /// A root, like a child, is an index into `nodes` or, if negative, contents.
    pub fn from_arrays(
        planes: &[MapPlane],
        nodes: &[HullNode],
        roots: &[i32],
        simd: SimdLevel,
    ) -> Result<Vec<Self>, Error> {
        let nodes = nodes.iter().map(|&HullNode { plane, children }| {
            let plane = *planes.get(plane as usize).ok_or(Error::NoSuchPlane { plane, count: planes.len() })?;
            Ok(Node { plane, children: children.map(Child::node_or_contents) })
        });
        let roots: Vec<_> = roots.iter().copied().map(Child::node_or_contents).collect();
        Self::prepare(&nodes.collect::<Result<Vec<_>, Error>>()?, &roots, GRID_BYTES_A_NODE, simd)
    }

    /// Grids may take `grid_bytes` for each of `nodes`.
    pub(crate) fn prepare(
        nodes: &[Node],
        roots: &[Child],
        grid_bytes: usize,
        simd: SimdLevel,
    ) -> Result<Vec<Self>, Error> {
        let source = Checked::new(nodes, roots)?;
        let mut packer = Packer::new(&source, roots);
        // Trees that share their nodes share the budget too.
        let mut unspent = if grid_bytes == 0 { 0 } else { nodes.len() };
        let mut grid = |root| {
            let size = Some(source.summary(root).size).filter(|&size| size >= LEAST_NODES_FOR_GRID)? as usize;
            let share = Some(size.min(unspent)).filter(|&share| share > size / 4)?;
            unspent -= share;
            Grid::new(&source, &mut packer, root, share * grid_bytes)
        };
        let grids: Vec<_> = roots.iter().map(|&root| grid(root)).collect();
        let askew = (0..).zip(nodes).filter(|(_, node)| node.is_askew());
        let askew = askew.map(|(index, node)| (index, node.plane.plane.normal)).collect();
        let treelets: Arc<[Treelet]> = packer.treelets.as_slice().into();
        let grid_memory = grids.iter().flatten().map(Grid::memory).sum();
        let directory = Arc::new(Directory { links: packer.links.as_slice().into(), askew, grid_memory });
        let hull = |(&root, grid)| Self {
            grid,
            treelets: treelets.clone(),
            directory: directory.clone(),
            root: packer.link(root),
            occupied: Extent::of(source.summary(root).occupied),
            simd,
        };
        Ok(roots.iter().zip(grids).map(hull).collect())
    }

    /// What is at `point`. A point on a plane counts as in front of it.
    #[inline(always)]
    pub fn contents(&self, point: Vec3) -> Contents {
        self.contents_at(lanes(point, 0.0))
    }

    /// The liquid or sky at `point`. It does not tell solid from empty, which is why it is much faster than
    /// [`Self::contents`].
    #[inline(always)]
    pub fn liquid(&self, point: Vec3) -> Option<Contents> {
        let point = lanes(point, 0.0);
        if self.grid.as_ref().is_some_and(|grid| grid.is_dry(point)) {
            return None;
        }
        Some(self.contents_at(point)).filter(|&contents| contents != Contents::EMPTY && contents != Contents::SOLID)
    }

    pub(crate) fn contents_at(&self, point: Lanes) -> Contents {
        dispatch!(self.simd, simd => Partition::contents(self, simd, point))
    }

    /// Follows `segment` until it enters solid, as id's code does.
    #[inline]
    pub fn trace(&self, segment: Segment) -> Trace {
        self.trace_by(TraceRule::Id, segment)
    }

    /// Follows `segment` until it enters solid.
    #[inline(always)]
    pub fn trace_by(&self, rule: TraceRule, segment: Segment) -> Trace {
        let mut trace = Trace::default();
        self.trace_piece(rule, &Piece::whole(segment), &mut trace);
        trace
    }

    pub(crate) fn trace_piece(&self, rule: TraceRule, segment: &Piece, out: &mut Trace) {
        dispatch!(self.simd, simd => walk::trace::<_, _, USUAL_DEPTH>(simd, self, rule, segment, out));
    }

    /// Traces every segment, and gives `report` its index and its result. The results come in no particular order.
    ///
    /// They are those of [`Self::trace_by`], but come faster from a few dozen segments up.
    pub fn trace_each(&self, rule: TraceRule, segments: &[Segment], mut report: impl FnMut(usize, &Trace)) {
        self.trace_batch(rule, segments, Sink::Function(&mut report));
    }

    fn trace_batch(&self, rule: TraceRule, segments: &[Segment], sink: Sink) {
        dispatch!(self.simd, simd => batch::trace(simd, self, rule, segments, sink));
    }

    /// Traces every segment into the same place of `traces`, as [`Self::trace_each`] does.
    /// If one slice is longer, its surplus is left alone.
    pub fn trace_many(&self, rule: TraceRule, segments: &[Segment], traces: &mut [Trace]) {
        self.trace_batch(rule, &segments[..segments.len().min(traces.len())], Sink::Slice(traces));
    }

    /// The plane of a node of the arrays that the hull came from, if any hull made from them reaches that node.
    pub fn node_plane(&self, node: u32) -> Option<Plane> {
        let link = (*self.directory.links.get(node as usize)?)?;
        Some(lanes::plane(self.describe(&self.treelets[link.treelet()], link.slot() as u32).1))
    }

    /// The bytes that this hull holds on the heap, with all the others that came from the same arrays.
    pub fn memory(&self) -> usize {
        let Directory { links, askew, grid_memory } = &*self.directory;
        size_of_val(&*self.treelets) + size_of_val(&**links) + size_of_val(&**askew) + grid_memory
    }

    /// A box outside which everything is empty. It is infinite for a world, which is solid outside.
    #[inline]
    pub(crate) fn occupied(&self) -> &Extent {
        &self.occupied
    }

    #[inline(always)]
    fn has_askew_planes(&self) -> bool {
        !self.directory.askew.is_empty()
    }

    pub(crate) fn simd(&self) -> SimdLevel {
        self.simd
    }

    pub(crate) fn root(&self) -> Link {
        self.root
    }
}

impl core::fmt::Debug for Hull {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_struct("Hull").field("occupied", &self.occupied.bounds()).finish_non_exhaustive()
    }
}
