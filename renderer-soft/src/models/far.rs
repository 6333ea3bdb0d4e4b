//! A distant model is drawn as points: its vertices, and the midpoints of edges, halved until pixels touch.

use alloc::vec::Vec;

use quake_formats::palette::Colormap;

use super::vertices::Vertices;
use crate::assets::AliasModel;
use crate::camera::Lens;
use crate::kernel::Table;
use crate::raster::{Corner, Image};

/// A model that needs more halvings than this is not as small as its file says.
const MOST_HALVINGS: u32 = 1 << 18;

#[derive(Clone, Copy)]
pub struct Point {
    pub x: i16,
    pub y: i16,
    pub depth: i16,
    pub color: u8,
}

struct Stippler<'a> {
    lens: &'a Lens,
    skin: Table<'a, u8>,
    skin_width: i32,
    shades: &'a [u8; 256],
    halvings_left: u32,
    points: &'a mut Vec<Point>,
}

/// Adds the model's points. If it is too large for that, adds none and returns false.
pub fn add_points(
    lens: &Lens,
    model: &AliasModel,
    vertices: &Vertices,
    candidates: &[i32],
    skin: Image<u8>,
    table: &Colormap,
    points: &mut Vec<Point>,
) -> bool {
    let (first, shades_of) =
        (points.len(), |corner: &Corner| &table.0[(corner.values[Corner::DARKNESS] >> 8) as usize % 64]);
    let mut stippler = Stippler {
        lens,
        skin: Table::new(skin.texels),
        skin_width: skin.stride,
        shades: &table.0[0],
        halvings_left: MOST_HALVINGS,
        points,
    };
    for (index, &texel) in model.vertex_texels.iter().enumerate() {
        let corner = vertices.corner(index, texel);
        stippler.shades = shades_of(&corner);
        stippler.plot(&corner);
    }
    for &number in candidates {
        let (indices, [a, b, c]) = vertices.triangle(model, number as usize);
        if !vertices.are_on_screen(indices) || stippler.halvings_left == 0 {
            points.truncate(first);
            return false;
        }
        stippler.shades = shades_of(&a);
        stippler.halve(a, b, c);
    }
    true
}

impl Stippler<'_> {
    fn halve(&mut self, mut a: Corner, mut b: Corner, mut c: Corner) {
        let touch = |a: &Corner, b: &Corner| (a.x - b.x + 1) as u32 <= 2 && (a.y - b.y + 1) as u32 <= 2;
        while self.halvings_left > 0 {
            (a, b, c) = match (touch(&a, &b), touch(&b, &c), touch(&c, &a)) {
                (false, ..) => (a, b, c),
                (_, false, _) => (b, c, a),
                (.., false) => (c, a, b),
                _ => return,
            };
            self.halvings_left -= 1;
            let values = core::array::from_fn(|index| a.values[index].wrapping_add(b.values[index]) >> 1);
            let middle = Corner { x: (a.x + b.x) >> 1, y: (a.y + b.y) >> 1, values };
            // Of the two triangles on an edge, the one on its right draws it.
            if (b.y, a.x) <= (a.y, b.x) {
                self.plot(&middle);
            }
            self.halve(c, a, middle);
            (a, b, c) = (c, middle, b);
        }
    }

    #[inline(always)]
    fn plot(&mut self, &Corner { x, y, values: [s, t, _, depth] }: &Corner) {
        if (self.lens.left..self.lens.right).contains(&x) && (self.lens.top..self.lens.bottom).contains(&y) {
            let color = self.shades[usize::from(self.skin.get((t >> 16) * self.skin_width + (s >> 16)))];
            self.points.push(Point { x: x as i16, y: y as i16, depth: (depth >> 16) as i16, color });
        }
    }
}
