//! Models turned on a lathe, and their packing into MDL.

use std::f32::consts::TAU;

use quake_formats::Animated;
use quake_formats::mdl::{Flags, Frame, Mdl, NORMALS, Parts, Pose, Properties, TexCoord, Triangle, Vertex};
use quake_math::Vec3;

use crate::paint::Canvas;
use crate::palette::Palette;

/// One circle of a turned shape.
#[derive(Clone, Copy)]
pub struct Ring {
    pub radius: f32,
    pub z: f32,
    /// The row of the skin that is wrapped around it.
    pub row: i32,
}

pub const fn ring(radius: f32, z: f32, row: i32) -> Ring {
    Ring { radius, z, row }
}

pub struct Mesh {
    skin: Canvas,
    pub points: Vec<Vec3>,
    tex_coords: Vec<TexCoord>,
    triangles: Vec<Triangle>,
}

impl Mesh {
    pub fn new(skin: Canvas) -> Self {
        Self { skin, points: Vec::new(), tex_coords: Vec::new(), triangles: Vec::new() }
    }

    /// Adds a surface around the z axis. It faces outwards if `rings` go from the top down, and inwards if they rise.
    pub fn turn(&mut self, sides: u32, rings: &[Ring]) {
        let first = self.points.len() as u32;
        for ring in rings {
            // The last side has vertices of its own, at the skin's right edge.
            for side in 0..=sides {
                let (sin, cos) = libm::sincosf(TAU * (side % sides) as f32 / sides as f32);
                self.points.push(Vec3::new(ring.radius * cos, ring.radius * sin, ring.z));
                self.tex_coords.push(TexCoord::new(
                    ((self.skin.width as u32 - 1) * side / sides) as i32,
                    ring.row,
                    false,
                ));
            }
        }
        for (level, pair) in (0..).zip(rings.windows(2)) {
            for upper in (0..sides).map(|side| first + level * (sides + 1) + side) {
                let lower = upper + sides + 1;
                let halves = [(pair[0], [upper, upper + 1, lower]), (pair[1], [upper + 1, lower + 1, lower])];
                let with_area = halves.into_iter().filter(|(ring, _)| ring.radius > 0.0);
                self.triangles.extend(with_area.map(|(_, corners)| Triangle::new(corners, true)));
            }
        }
    }

    /// Each triangle's outward normal times twice its area, with the vertices at `points`.
    fn facets(&self, points: &[Vec3]) -> impl Iterator<Item = ([usize; 3], Vec3)> {
        let corners = self.triangles.iter().map(Triangle::indices);
        corners.map(|[a, b, c]| ([a, b, c], (points[c] - points[a]).cross(points[b] - points[a])))
    }

    fn pack(&self, points: &[Vec3], grid: &Properties) -> Vec<Vertex> {
        let mut normals = vec![Vec3::ZERO; points.len()];
        for (corners, normal) in self.facets(points) {
            corners.into_iter().for_each(|corner| normals[corner] += normal);
        }
        let vertex = |(&point, normal): (&Vec3, Vec3)| {
            let likeness = |index: u8| NORMALS[usize::from(index)].dot(normal);
            Vertex {
                position: (point - grid.origin)
                    .zip(grid.scale, |at, step| at / step)
                    .to_array()
                    .map(|at| at.round() as u8),
                normal: (0..NORMALS.len() as u8).max_by(|&a, &b| likeness(a).total_cmp(&likeness(b))).unwrap_or(0),
            }
        };
        points.iter().zip(normals).map(vertex).collect()
    }

    /// The file. Each frame is a list of poses, which play in a loop if there are several; a pose moves `points`.
    pub fn to_mdl(&self, frames: &[Vec<Vec<Vec3>>], flags: Flags, palette: &Palette) -> quake_formats::Result<Vec<u8>> {
        let all = || frames.iter().flatten().flatten().copied();
        let [low, high] = [f32::min, f32::max].map(|pick| all().fold(Vec3::ZERO, |best, point| best.zip(point, pick)));
        let area: f32 = self.facets(&self.points).map(|(_, normal)| normal.length() / 2.0).sum();
        let properties = Properties {
            scale: (high - low) * (1.0 / 255.0),
            origin: low,
            radius: all().map(Vec3::length).fold(0.0, f32::max),
            skin_width: self.skin.width as u32,
            skin_height: self.skin.height as u32,
            flags,
            size: area / self.triangles.len() as f32,
            ..Properties::default()
        };

        let pack_all = |poses: &Vec<Vec<Vec3>>| poses.iter().map(|pose| self.pack(pose, &properties)).collect();
        let packed: Vec<Vec<_>> = frames.iter().map(pack_all).collect();
        let names: Vec<_> = (1..=frames.len()).map(|number| format!("frame{number}")).collect();
        let frames = packed.iter().zip(&names).map(|(poses, name)| {
            Frame::new(super::animation(poses.iter().map(|pose| Pose::new(name.as_bytes(), pose)).collect()))
        });
        let skin = self.skin.indices(0, palette);
        let (tex_coords, triangles) = (&self.tex_coords, &self.triangles);
        let skins = vec![Animated::Single(&skin[..])];
        Mdl::new(Parts { properties, skins, tex_coords, triangles, frames: frames.collect() })?.to_bytes()
    }
}
