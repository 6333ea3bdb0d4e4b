//! Finding the damage that the view works around. Loading does not need this, so it is done on request.

use alloc::format;

use super::table::Context;
use super::{Bsp, Child, ClipChild, Leaf, Lightmaps, Model, Node, Record, Table, TexInfo};
use crate::{Part, Warnings};

/// The most texels across a lit face in the engines that allow most, when its lightmap follows its texture.
const ENGINE_MAX_EXTENT: u32 = 2000;

impl<'a> Bsp<'a> {
    /// Looks through the map for damage that engines, and this view, work around. This takes longer than parsing.
    pub fn warnings(&self) -> Warnings {
        let mut warnings = self.header.warnings.clone();
        self.audit_references(&mut warnings);
        self.audit_numbers(&mut warnings);
        self.audit_faces(&mut warnings);
        if let Err(error) = self.brushes() {
            warnings.add(|| error);
        }
        self.audit_textures(&mut warnings);
        warnings
    }

    /// A table in which references to things that do not exist are left as they are.
    fn unmended<T: Record>(&self) -> Table<'a, T> {
        let [leaves, clip_nodes, textures, visibility_bytes] = [u32::MAX; 4];
        Table::new(self.lump(T::LUMP), Context { leaves, clip_nodes, textures, visibility_bytes, ..self.context })
    }

    fn audit_references(&self, warnings: &mut Warnings) {
        let Context { leaves, clip_nodes, textures, visibility_bytes, .. } = self.context;
        let mut check = |name, at, what, index: Option<u32>, count: u32| {
            if let Some(index) = index.filter(|&index| index >= count) {
                warnings.add(|| Part::new(name).at(at).out_of_range(what, index, count as usize));
            }
        };
        let leaf = |child| if let Child::Leaf(leaf) = child { Some(leaf) } else { None };
        for (at, node) in self.unmended::<Node>().iter().enumerate() {
            node.children.into_iter().for_each(|child| check("node", at, "leaf", leaf(child), leaves));
        }
        for (at, texinfo) in self.unmended::<TexInfo>().iter().enumerate().filter(|_| textures > 0) {
            check("texinfo", at, "texture", texinfo.texture, textures);
        }
        for (at, leaf) in self.unmended::<Leaf>().iter().enumerate().filter(|_| visibility_bytes > 0) {
            check("leaf", at, "visibility byte", leaf.visibility_offset, visibility_bytes);
        }
        for (at, model) in self.unmended::<Model>().iter().enumerate() {
            check("model", at, "leaf", leaf(model.root), leaves);
            check("model", at, "visible leaf", (at == 0).then_some(model.visible_leaves), leaves);
            for root in model.clip_roots.into_iter().take(self.variant().clip_hulls()).filter(|_| clip_nodes > 0) {
                check(
                    "model",
                    at,
                    "clip node",
                    if let ClipChild::Node(node) = root { Some(node) } else { None },
                    clip_nodes,
                );
            }
        }
    }

    fn audit_numbers(&self, warnings: &mut Warnings) {
        fn finite<T: Record>(name: &'static str, table: Table<'_, T>, test: fn(T) -> bool, warnings: &mut Warnings) {
            for (at, _) in table.iter().map(test).enumerate().filter(|&(_, finite)| !finite) {
                warnings.add(|| Part::new(name).at(at).invalid("it holds a number that is not finite"));
            }
        }
        finite("vertex", self.vertices(), |vertex| vertex.is_finite(), warnings);
        finite("plane", self.planes(), |map| map.plane.normal.is_finite() && map.plane.dist.is_finite(), warnings);
        let axes =
            |texinfo: TexInfo| texinfo.axes.iter().all(|axis| axis.direction.is_finite() && axis.offset.is_finite());
        finite("texinfo", self.texinfos(), axes, warnings);
    }

    fn audit_faces(&self, warnings: &mut Warnings) {
        let lightmaps = Lightmaps::new(self, warnings);
        let decoupled = self.bspx().get("DECOUPLED_LM").is_some();
        for (at, face) in self.faces().iter().enumerate() {
            let part = Part::new("face").at(at);
            if face.edge_count < 3 {
                warnings.add(|| part.invalid(format!("it has only {} edges", face.edge_count)));
            }
            if self.texinfos().at(face.texinfo as usize).is_special() {
                continue;
            }
            let [width, height] = if decoupled { [0; 2] } else { self.face_extents(&face).size };
            let extent = part.check_limit("its extent in texels", width.max(height).into(), ENGINE_MAX_EXTENT.into());
            if let Err(error) = extent.and_then(|()| lightmaps.read(at)) {
                warnings.add(|| error);
            }
        }
    }

    fn audit_textures(&self, warnings: &mut Warnings) {
        for at in 0..self.textures.len() {
            let part = Part::new("texture").at(at);
            match self.textures.read(at) {
                None => warnings.add(|| part.invalid("it is missing")),
                Some(Err(error)) => warnings.add(|| error),
                Some(Ok(texture)) => texture.audit(part, warnings),
            }
        }
    }
}
