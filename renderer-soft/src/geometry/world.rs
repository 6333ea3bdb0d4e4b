use super::outline::{Outliner, Owner, Pending};
use super::{Surfaces, Walk};
use crate::assets::MapData;
use crate::pipeline::Scene;

/// The surfaces of the world.
#[derive(Default)]
pub struct WorldSurfaces(Outliner);

impl WorldSurfaces {
    pub fn surfaces(&self) -> &Surfaces {
        &self.0.surfaces
    }

    /// Puts the surfaces of brush entities among the world's.
    pub fn merge(&mut self, others: &Surfaces) {
        self.0.surfaces.merge(others);
    }

    pub fn outline(&mut self, scene: &Scene, walk: &Walk) {
        let map: &MapData = scene.map;
        let owner = Owner { number: 0, level: scene.level, lens: &scene.lens, camera: &scene.camera };
        self.0.begin(map.corners.edge_count);
        for facing in &walk.faces {
            let face = &map.faces[facing.face as usize];
            let see_through = scene.is_see_through(face.kind, 1.0);
            let pending =
                Pending { face: facing.face, plane: face.plane, rank: facing.rank, sides: facing.sides, see_through };
            self.0.add_face(&owner, &map.corners, face, pending, true);
        }
        self.0.flush(&owner);
    }
}
