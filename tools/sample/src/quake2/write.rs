//! A naive compiler: it splits space on each brush's sides in turn.

use alloc::vec::Vec;

use super::Brush;
use super::geometry::{Plane, Point, THICKNESS, corners, distance, flipped, main_axis, polygon};

const ENTITIES: usize = 0;
const PLANES: usize = 1;
const VERTICES: usize = 2;
const VISIBILITY: usize = 3;
const NODES: usize = 4;
const TEXINFOS: usize = 5;
const FACES: usize = 6;
const LIGHTING: usize = 7;
const LEAVES: usize = 8;
const LEAF_BRUSHES: usize = 10;
const EDGES: usize = 11;
const SURFACE_EDGES: usize = 12;
const MODELS: usize = 13;
const BRUSHES: usize = 14;
const BRUSH_SIDES: usize = 15;
const AREAS: usize = 17;
const AREA_PORTALS: usize = 18;
const LUMPS: usize = 19;

/// Which of the two layouts to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// With 16-bit indices.
    Ibsp,
    /// With 32-bit indices.
    Qbsp,
}

/// A field of a record.
#[derive(Clone, Copy)]
enum Field<'a> {
    Words(&'a [i32]),
    Floats(&'a [f32]),
    Bytes(&'a [u8]),
    /// As wide as the layout says.
    Indices(&'a [i32]),
    /// A node's or a leaf's box, which is left at zero.
    Box,
}

use Field::{Bytes, Floats, Indices, Words};

struct Compiler {
    layout: Layout,
    lumps: [Vec<u8>; LUMPS],
    counts: [i32; LUMPS],
}

/// The file of a map with these models. Each has a face for each side, and a texinfo for each brush.
///
/// Where x is positive is cluster 0 and area 1, and the rest is cluster 1 and area 2. Portal 1 joins the areas. Each
/// cluster sees itself and hears both. The first face has an even grey lightmap, and no other has any.
pub fn compile(models: &[Vec<Brush>], layout: Layout) -> Vec<u8> {
    let mut compiler = Compiler { layout, lumps: Default::default(), counts: [0; LUMPS] };
    compiler.add(ENTITIES, &[Bytes(b"{\n\"classname\" \"worldspawn\"\n\"message\" \"The Yard\"\n}\n\0")]);
    compiler.add(VISIBILITY, &[Words(&[2, 20, 22, 21, 22]), Bytes(&[1, 2, 3])]);
    compiler.add(AREAS, &[Words(&[0, 0, 1, 0, 1, 1])]);
    compiler.add(AREA_PORTALS, &[Words(&[1, 2, 1, 1])]);
    compiler.add(LIGHTING, &[Bytes(&[100; 3 * 256])]);
    compiler.add(EDGES, &[Indices(&[0, 0])]);
    compiler.add_leaf(1, &[], 0);
    models.iter().for_each(|brushes| compiler.add_model(brushes));

    let mut file = Vec::from(if layout == Layout::Ibsp { *b"IBSP\x26\0\0\0" } else { *b"QBSP\x26\0\0\0" });
    let mut offset = file.len() + LUMPS * 8;
    for lump in &compiler.lumps {
        file.extend([offset, lump.len()].map(|number| (number as u32).to_le_bytes()).as_flattened());
        offset += lump.len();
    }
    file.extend(compiler.lumps.concat());
    file
}

impl Compiler {
    /// Appends a record, and returns its index.
    fn add(&mut self, lump: usize, fields: &[Field]) -> i32 {
        let (bytes, width) = (&mut self.lumps[lump], if self.layout == Layout::Ibsp { 2 } else { 4 });
        for field in fields {
            match *field {
                Words(words) => bytes.extend(words.iter().flat_map(|word| word.to_le_bytes())),
                Floats(floats) => bytes.extend(floats.iter().flat_map(|float| float.to_le_bytes())),
                Bytes(more) => bytes.extend(more),
                Indices(indices) => indices.iter().for_each(|index| bytes.extend(&index.to_le_bytes()[..width])),
                Field::Box => bytes.resize(bytes.len() + 6 * width, 0),
            }
        }
        self.counts[lump] += 1;
        self.counts[lump] - 1
    }

    fn add_plane(&mut self, plane: Plane) -> i32 {
        let axis = main_axis(plane);
        let kind = if plane.0[axis].abs() == 1.0 { axis } else { 3 + axis };
        self.add(PLANES, &[Floats(&plane.0), Floats(&[plane.1]), Words(&[kind as i32])])
    }

    fn add_model(&mut self, brushes: &[Brush]) {
        let first_face = self.counts[FACES];
        let numbered: Vec<_> = brushes.iter().map(|brush| (self.add_brush(brush), brush)).collect();
        let head = self.add_node(([1.0, 0.0, 0.0], 0.0), &numbered, &[], [1, 2]);
        let all: Vec<Point> = brushes.iter().flat_map(|brush| corners(&brush.sides)).collect();
        let extreme = |pick: fn(f64, f64) -> f64| {
            [0, 1, 2].map(|axis| all.iter().map(|at| at[axis]).reduce(pick).unwrap_or(0.0) as f32)
        };
        let faces = self.counts[FACES] - first_face;
        self.add(
            MODELS,
            &[
                Floats(&extreme(f64::min)),
                Floats(&extreme(f64::max)),
                Floats(&[0.0; 3]),
                Words(&[head, first_face, faces]),
            ],
        );
    }

    fn add_brush(&mut self, brush: &Brush) -> i32 {
        let mut name = [0; 32];
        name[..brush.texture.len()].copy_from_slice(brush.texture.as_bytes());
        let axes = Floats(&[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]);
        let texinfo = self.add(TEXINFOS, &[axes, Words(&[brush.flags as i32, 0]), Bytes(&name), Words(&[-1])]);
        let first_side = self.counts[BRUSH_SIDES];
        for &side in &brush.sides {
            let plane = self.add_plane(side);
            self.add(BRUSH_SIDES, &[Indices(&[plane, texinfo])]);
            self.add_face(&polygon(side, &brush.sides), plane, texinfo);
        }
        self.add(BRUSHES, &[Words(&[first_side, brush.sides.len() as i32, brush.contents as i32])])
    }

    fn add_face(&mut self, corners: &[Point], plane: i32, texinfo: i32) {
        let (first_vertex, first_edge, count) =
            (self.counts[VERTICES], self.counts[SURFACE_EDGES], corners.len() as i32);
        if count < 3 {
            return;
        }
        for (corner, index) in corners.iter().zip(1..) {
            let vertex = self.add(VERTICES, &[Floats(&corner.map(|along| along as f32))]);
            let edge = self.add(EDGES, &[Indices(&[vertex, first_vertex + index % count])]);
            self.add(SURFACE_EDGES, &[Words(&[edge])]);
        }
        let light = Words(if self.counts[FACES] == 0 { &[!0xFF, 0] } else { &[-1, -1] });
        self.add(FACES, &[Indices(&[plane, 0]), Words(&[first_edge]), Indices(&[count, texinfo]), light]);
    }

    /// Splits the space that is behind all of `limits`. `areas` are those of the front and the back.
    fn add_node(&mut self, mut plane: Plane, brushes: &[(i32, &Brush)], limits: &[Plane], areas: [i32; 2]) -> i32 {
        // The game takes an axial node to face up its axis.
        if plane.0[main_axis(plane)] < 0.0 {
            plane = flipped(plane);
        }
        let (number, children_at) = (self.add_plane(plane), self.lumps[NODES].len() + 4);
        let node = self.add(NODES, &[Words(&[number, 0, 0]), Field::Box, Indices(&[0, 0])]);
        for (side, limit) in [flipped(plane), plane].into_iter().enumerate() {
            let is_there = |(_, brush): &(i32, &Brush)| {
                corners(&[&brush.sides, limits].concat()).iter().any(|corner| distance(limit, corner) < -THICKNESS)
            };
            let brushes: Vec<_> = brushes.iter().copied().filter(is_there).collect();
            let child = self.add_child(&brushes, &[limits, &[limit]].concat(), areas[side]);
            self.lumps[NODES][children_at + 4 * side..][..4].copy_from_slice(&child.to_le_bytes());
        }
        node
    }

    fn add_child(&mut self, brushes: &[(i32, &Brush)], limits: &[Plane], area: i32) -> i32 {
        let mut sides = brushes.iter().flat_map(|(_, brush)| brush.sides.iter().map(move |&side| (side, brush)));
        let splitter = sides.find(|(side, brush)| {
            !limits.contains(side) && polygon(*side, &[&brush.sides, limits].concat()).len() >= 3
        });
        if let Some((plane, _)) = splitter {
            return self.add_node(plane, brushes, limits, [area; 2]);
        }
        let contents = brushes.iter().fold(0, |contents, (_, brush)| contents | brush.contents);
        let numbers: Vec<_> = brushes.iter().map(|&(number, _)| number).collect();
        !self.add_leaf(contents, &numbers, if contents & 1 == 0 { area } else { 0 })
    }

    fn add_leaf(&mut self, contents: u32, brushes: &[i32], area: i32) -> i32 {
        let listed = [0, 0, self.counts[LEAF_BRUSHES], brushes.len() as i32];
        brushes.iter().for_each(|&brush| _ = self.add(LEAF_BRUSHES, &[Indices(&[brush])]));
        self.add(LEAVES, &[Words(&[contents as i32]), Indices(&[area - 1, area]), Field::Box, Indices(&listed)])
    }
}
