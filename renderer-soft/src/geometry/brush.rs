//! Brush entities. Their faces are cut along the world's planes, so that each piece can take a leaf's rank.

use alloc::vec::Vec;

use quake_math::{Bounds, Vec3};

use super::outline::{Outliner, Owner, Pending};
use super::{Surfaces, Walk};
use crate::assets::{BrushModel, Shape, Tree};
use crate::camera::{Camera, FACING, Placement, Sides};
use crate::pipeline::{EntityId, Scene};

/// The surfaces of brush entities.
#[derive(Default)]
pub struct BrushSurfaces {
    /// The entities that own surfaces, with the camera as each sees it.
    pub owners: Vec<(EntityId, Camera)>,
    outliner: Outliner,
    /// A stack of polygons, each a run of edges.
    polygons: Vec<[Vec3; 2]>,
    behind: Vec<[Vec3; 2]>,
}

/// What stays the same while one entity's faces are cut.
struct Cutting<'a> {
    tree: &'a Tree,
    walk: &'a Walk,
    placement: Placement,
    owner: Owner<'a>,
}

impl BrushSurfaces {
    pub fn surfaces(&self) -> &Surfaces {
        &self.outliner.surfaces
    }

    pub fn outline(&mut self, scene: &Scene, walk: &Walk) {
        self.owners.clear();
        self.outliner.begin(0);
        for (id, entity) in scene.entities(&walk.statics) {
            let Shape::Brush(model) = entity.model.shape() else { continue };
            let bounds = Bounds::new(model.bounds.min * entity.scale, model.bounds.max * entity.scale);
            let Some(sides) = sides_crossed(&scene.camera, bounds, entity.origin, entity.angles) else { continue };
            // Quirk: the box is not turned with the entity.
            let Some(cell) = first_divider(&scene.map.tree, walk, bounds.translated(entity.origin)) else { continue };

            let placement = Placement::new(entity.origin, entity.angles, entity.scale);
            let camera = scene.camera.seen_by(&scene.lens, &placement);
            self.owners.push((id, camera));
            let number = self.owners.len() as u32;
            let owner = Owner { number, level: scene.level, lens: &scene.lens, camera: &camera };
            let cutting = Cutting { tree: &scene.map.tree, walk, placement, owner };
            self.add_faces(&cutting, scene, model, entity.opacity, cell, sides);
            self.outliner.flush(&cutting.owner);
        }
        // In a leaf, what can be seen through comes first, nearest foremost, and is sorted out by depth later.
        self.outliner.surfaces.list.sort_unstable_by_key(|surface| {
            let farness = if surface.see_through { !surface.nearness.to_bits() } else { u32::MAX };
            (surface.rank, farness, surface.edges.start)
        });
    }

    fn add_faces(
        &mut self,
        cutting: &Cutting,
        scene: &Scene,
        model: &BrushModel,
        opacity: f32,
        cell: u32,
        sides: Sides,
    ) {
        let map = model.map.data();
        for index in model.faces.clone() {
            let face = &map.faces[index];
            let distance = face.plane.distance(cutting.owner.camera.eye);
            if face.edges().is_empty() || distance.abs() <= FACING || face.flipped != (distance < 0.0) {
                continue;
            }
            let see_through = scene.is_see_through(face.kind, opacity);
            let pending = Pending { face: index as u32, plane: face.plane, rank: 0, sides, see_through };
            if let Some(leaf) = cutting.tree.leaf_of_cell(cell) {
                let pending = Pending { rank: cutting.walk.leaf_rank(leaf), ..pending };
                self.outliner.add_face(&cutting.owner, &map.corners, face, pending, false);
            } else if !face.edges().is_empty() {
                self.polygons.clear();
                self.polygons.extend(face.edges().map(|at| [map.corners.get(at), map.corners.get(at + 1)]));
                self.cut(cutting, pending, cell, 0);
            }
        }
    }

    /// Sends the topmost polygon, which starts at `first`, down the tree from `cell`, and pops it.
    fn cut(&mut self, cutting: &Cutting, pending: Pending, mut cell: u32, first: usize) {
        while cutting.walk.in_sight(cell) {
            let node = &cutting.tree.cells[cell as usize];
            if let Some(leaf) = cutting.tree.leaf_of_cell(cell) {
                if !node.is_solid() {
                    let pending = Pending { rank: cutting.walk.leaf_rank(leaf), ..pending };
                    self.outliner.add_piece(&cutting.owner, &self.polygons[first..], pending);
                }
                break;
            }

            let plane = cutting.placement.localize(node.plane);
            let in_front = plane.distance(self.polygons[first][0]) > 0.0;
            if self.polygons[first..].iter().all(|&[start, _]| (plane.distance(start) > 0.0) == in_front) {
                // Quirk: every node reverses the order of the edges, which breaks ties between them.
                self.polygons[first..].reverse();
                cell = node.children[usize::from(!in_front)];
                continue;
            }

            let (end, mut entry, mut exit) = (self.polygons.len(), Vec3::ZERO, Vec3::ZERO);
            self.behind.clear();
            for at in first..end {
                let [start, end] = self.polygons[at];
                let (from, to) = (plane.distance(start), plane.distance(end));
                let cut = start + (end - start) * (from / (from - to));
                match (from > 0.0, to > 0.0) {
                    (true, true) => self.polygons.push([start, end]),
                    (false, false) => self.behind.push([start, end]),
                    (true, false) => {
                        exit = cut;
                        self.polygons.push([start, cut]);
                        self.behind.push([cut, end]);
                    }
                    (false, true) => {
                        entry = cut;
                        self.behind.push([start, cut]);
                        self.polygons.push([cut, end]);
                    }
                }
            }
            self.polygons.push([exit, entry]);
            self.behind.push([entry, exit]);
            self.polygons[end..].reverse();
            self.polygons.splice(first..end, self.behind.iter().rev().copied());
            self.cut(cutting, pending, node.children[0], first + self.behind.len());
            cell = node.children[1];
        }
        self.polygons.truncate(first);
    }
}

/// The sides of the view that an entity crosses, or `None` if it is outside one.
fn sides_crossed(camera: &Camera, bounds: Bounds, origin: Vec3, angles: Vec3) -> Option<Sides> {
    let radius = f64::from(bounds.min.zip(bounds.max, |min, max| min.abs().max(max.abs())).length());
    let placed = bounds.translated(origin);
    let mut crossed = 0;
    for (side, plane) in camera.sides.iter().enumerate() {
        let (is_outside, crosses) = if angles == Vec3::ZERO {
            let [nearest, furthest] = crate::assets::reach(placed, plane.normal);
            (furthest <= plane.dist, nearest <= plane.dist)
        } else {
            let distance = f64::from(origin.dot(plane.normal)) - f64::from(plane.dist);
            (distance <= -radius, distance <= radius)
        };
        if is_outside {
            return None;
        }
        crossed |= Sides::from(crosses) << side;
    }
    Some(crossed)
}

/// The first node that divides the box, or else the leaf that holds it, unless that is out of sight or solid.
fn first_divider(tree: &Tree, walk: &Walk, bounds: Bounds) -> Option<u32> {
    let mut at = tree.root;
    while walk.in_sight(at) {
        let cell = &tree.cells[at as usize];
        if tree.leaf_of_cell(at).is_some() {
            return (!cell.is_solid()).then_some(at);
        }
        match cell.sides_reached(bounds) {
            [true, true] => return Some(at),
            [front, _] => at = cell.children[usize::from(!front)],
        }
    }
    None
}
