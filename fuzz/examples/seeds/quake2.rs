//! Quake II's files.

use quake_formats::quake2::Bsp;

use crate::bytes::{floats, ints, name, ramp, shorts};
use crate::room;

pub fn seeds() -> Vec<Vec<u8>> {
    [map(false, 4), map(true, 3), map(false, 18)].into_iter().flat_map(crate::with_controls).collect()
}

/// The room with a brush behind each side. In a QBSP (`wide`), indices have 32 bits and boxes are floats.
fn map(wide: bool, walls: usize) -> Vec<u8> {
    const SOLID: i32 = 1;
    const WATER: i32 = 32;
    const LADDER: i32 = 1 << 29;
    let indices = if wide { ints } else { shorts };
    let corners = [-2.0, -2.0, -2.0, 2.0, 2.0, 2.0].map(|corner| corner * room::SIZE);
    let bounds = if wide { floats(&corners) } else { shorts(&corners.map(|corner| corner as i32)) };
    let sides = room::sides(walls);
    let count = sides.len() as i32;
    let leaf = |contents, cluster, faces, brushes: [i32; 2]| {
        [ints(&[contents]), indices(&[cluster, 1]), bounds.clone(), indices(&[0, faces]), indices(&brushes)].concat()
    };

    let (mut planes, mut vertices, mut nodes, mut faces) = (vec![], vec![], vec![], vec![]);
    let (mut brushes, mut brush_sides) = (vec![], vec![]);
    let mut leaves = [leaf(SOLID, -1, 0, [0, 0]), leaf(0, 0, count, [0, 0])].concat();
    for (index, side) in (0..).zip(&sides) {
        let contents = [SOLID, SOLID, WATER, SOLID | LADDER][index as usize % 4];
        let outline = [ints(&[vertices.len() as i32 / 12]), indices(&[side.corners.len() as i32, 0])].concat();
        faces.extend([indices(&[index, 0]), outline, vec![0, 255, 255, 255], ints(&[0])].concat());
        planes.extend([floats(&side.plane.normal.to_array()), floats(&[side.plane.dist]), ints(&[5])].concat());
        vertices.extend(side.corners.iter().flat_map(|corner| floats(&corner.to_array())));
        let inside = if index + 1 < count { index + 1 } else { -2 };
        nodes.extend([ints(&[index, inside, -3 - index]), bounds.clone(), indices(&[index, 1])].concat());
        leaves.extend(leaf(contents, if contents == WATER { 1 } else { -1 }, 0, [index, 1]));
        brushes.extend(ints(&[7 * index, 7, contents]));
        brush_sides.extend((count..count + 6).chain([index]).flat_map(|plane| indices(&[plane, 0])));
    }
    // The box that closes every brush.
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let normal = [0, 1, 2].map(|other| if other == axis { sign } else { 0.0 });
        planes.extend([floats(&normal), floats(&[2.0 * room::SIZE]), ints(&[if sign > 0.0 { axis } else { axis + 3 }])].concat());
    }
    let edges: Vec<i32> = room::edges(&sides).as_flattened().iter().map(|&vertex| vertex as i32).collect();
    let each_side = indices(&(0..count).collect::<Vec<_>>());
    let model = |head| [floats(&corners), floats(&[0.0; 3]), ints(&[head, 0, count])].concat();
    let lumps = [
        b"{\"classname\" \"worldspawn\"}\0".to_vec(),
        planes,
        vertices,
        [ints(&[2, 20, 20, 21, 20]), vec![3, 0, 1]].concat(),
        nodes,
        [floats(&[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]), ints(&[0, 0]), name("wall", 32), ints(&[-1])].concat(),
        faces,
        ramp(3 * 14 * 14),
        leaves,
        each_side.clone(),
        each_side,
        indices(&edges),
        ints(&(0..edges.len() as i32 / 2).collect::<Vec<_>>()),
        [model(0), model(count - 1)].concat(),
        brushes,
        brush_sides,
        vec![],
        ints(&[0, 0, 1, 0, 1, 1]),
        ints(&[1, 2, 1, 1]),
    ];
    let mut file = [if wide { b"QBSP" } else { b"IBSP" }.to_vec(), ints(&[38])].concat();
    let mut offset = 8 + 8 * lumps.len();
    for lump in &lumps {
        file.extend(ints(&[offset as i32, lump.len() as i32]));
        offset += lump.len();
    }
    file.extend(lumps.concat());
    Bsp::parse(&file).unwrap();
    file
}
