//! Convex solids and how textures lie on them.

use std::fmt;

use quake_math::Vec3;

pub const EAST: Vec3 = Vec3::new(1.0, 0.0, 0.0);
pub const NORTH: Vec3 = Vec3::new(0.0, 1.0, 0.0);
pub const UP: Vec3 = Vec3::new(0.0, 0.0, 1.0);

/// Where a texture's top left corner lies, and the directions of its rows and columns in texels per unit.
#[derive(Clone, Copy)]
pub struct Projection {
    pub corner: Vec3,
    pub right: Vec3,
    pub down: Vec3,
}

impl Projection {
    /// Level courses on walls, whichever way they face, and the world's grid on floors.
    fn natural(normal: Vec3, texture: &str) -> Self {
        // Lightmaps follow the texture's scale, so stretching those of the broad surfaces keeps the files small.
        let (across, along) = match texture {
            "ashlar" | "paving" | "brick" | "planks" | "*water" => (0.75, 0.75),
            "copper" | "mosaic" | "*lava" => (0.5, 0.5),
            "dressed" | "frieze" => (0.75, 1.0),
            _ => (1.0, 1.0),
        };
        let (right, down) = if normal.z.abs() > 0.8 { (EAST, -NORTH) } else { (UP.cross(normal).normalized(), -UP) };
        Self { corner: Vec3::ZERO, right: right * across, down: down * along }
    }
}

struct Face {
    /// Clockwise, seen from outside.
    points: [Vec3; 3],
    normal: Vec3,
    texture: &'static str,
    projection: Projection,
}

/// A convex solid.
pub struct Brush(Vec<Face>);

impl Brush {
    /// The solid between two polygons whose corners correspond. The second may shrink to a point.
    pub fn loft(first: &[Vec3], second: &[Vec3], texture: &'static str) -> Self {
        let snap = |polygon: &[Vec3]| polygon.iter().map(|point| point.map(f32::round)).collect::<Vec<_>>();
        let (first, second) = (snap(first), snap(second));
        let count = first.len();
        let middle = first.iter().chain(&second).fold(Vec3::ZERO, |sum, &point| sum + point) * (0.5 / count as f32);

        let caps = [&first, &second].map(|polygon| [polygon[0], polygon[1], polygon[2]]);
        let sides = (0..count).map(|i| [first[i], first[(i + 1) % count], second[i]]);
        let faces = caps.into_iter().chain(sides).filter_map(|[a, b, c]| {
            let (normal, area) = (a - b).cross(c - b).direction_and_length();
            let (points, normal) =
                if normal.dot(a - middle) > 0.0 { ([a, b, c], normal) } else { ([c, b, a], -normal) };
            (area > 0.0).then(|| Face { points, normal, texture, projection: Projection::natural(normal, texture) })
        });
        Self(faces.collect())
    }

    /// A polygon swept along `path`.
    pub fn prism(polygon: &[Vec3], path: Vec3, texture: &'static str) -> Self {
        Self::loft(polygon, &polygon.iter().map(|&point| point + path).collect::<Vec<_>>(), texture)
    }

    /// A box between two coordinates on each axis, given in either order.
    pub fn block([x0, x1]: [i32; 2], [y0, y1]: [i32; 2], [z0, z1]: [i32; 2], texture: &'static str) -> Self {
        let base = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|(x, y)| point(x, y, z0));
        Self::prism(&base, point(0, 0, z1 - z0), texture)
    }

    /// Gives the faces that look towards `direction` another texture.
    pub fn facing(mut self, direction: Vec3, texture: &'static str) -> Self {
        for face in self.0.iter_mut().filter(|face| face.normal.dot(direction) > 0.8) {
            face.texture = texture;
            face.projection = Projection::natural(face.normal, texture);
        }
        self
    }

    /// Lays the texture anew on the faces that `projection` can cover without smearing it.
    pub fn projected(mut self, projection: Projection) -> Self {
        let axis = projection.right.cross(projection.down).normalized();
        for face in self.0.iter_mut().filter(|face| face.normal.dot(axis).abs() > 0.8) {
            face.projection = projection;
        }
        self
    }
}

/// The brush in the "Valve 220" dialect of the map format, which spells out the texture axes.
impl fmt::Display for Brush {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{{")?;
        for Face { points, texture, projection, .. } in &self.0 {
            for Vec3 { x, y, z } in points {
                write!(f, "( {x} {y} {z} ) ")?;
            }
            write!(f, "{texture}")?;
            for axis in [projection.right, projection.down] {
                // Sixty-fourths are exact in any float format, so every engine finds the same lightmap size.
                let axis = axis.map(|value| (value * 64.0).round() / 64.0 + 0.0);
                write!(f, " [ {} {} {} {} ]", axis.x, axis.y, axis.z, 0.0 - axis.dot(projection.corner).round())?;
            }
            writeln!(f, " 0 1 1")?;
        }
        writeln!(f, "}}")
    }
}

pub fn point(x: i32, y: i32, z: i32) -> Vec3 {
    Vec3::new(x as f32, y as f32, z as f32)
}

/// A level square, `radius` from its centre to each side.
pub fn square(x: i32, y: i32, z: i32, radius: i32) -> [Vec3; 4] {
    [(1, 1), (-1, 1), (-1, -1), (1, -1)].map(|(east, north)| point(x + east * radius, y + north * radius, z))
}

/// A level octagon, `radius` from its centre to each side.
pub fn octagon(x: i32, y: i32, z: i32, radius: i32) -> [Vec3; 8] {
    let (far, near) = (radius, (radius * 5 + 6) / 12);
    [(far, near), (near, far), (-near, far), (-far, near), (-far, -near), (-near, -far), (near, -far), (far, -near)]
        .map(|(east, north)| point(x + east, y + north, z))
}
