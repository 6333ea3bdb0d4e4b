//! Clipping a move to one brush, eight sides at a time.

use fearless_simd::f32x8;
use fearless_simd::prelude::*;
use quake_math::{Bounds, Plane, Vec3};

use super::{CLEARANCE, Embedding};
use crate::quake2::Sweep;

/// A plane that bounds a brush, with its type and its surface.
#[derive(Clone, Copy, Debug)]
pub struct Side {
    pub plane: Plane,
    /// The index of the surface, above a byte for the plane's type.
    tag: u32,
}

impl Side {
    pub const MAX_SURFACE: u32 = u32::MAX >> 8;
    pub const NONE: Self = Self::new(Plane { normal: Vec3::ZERO, dist: 0.0 }, 0, 0);

    #[inline(always)]
    pub const fn new(plane: Plane, kind: u8, surface: u32) -> Self {
        Self { plane, tag: surface << 8 | kind as u32 }
    }

    #[inline(always)]
    pub fn kind(self) -> u8 {
        self.tag as u8
    }

    #[inline(always)]
    pub fn surface(self) -> usize {
        (self.tag >> 8) as usize
    }

    /// The bits of the normal, then those of the rest.
    #[inline(always)]
    pub fn bits(self) -> ([u32; 3], [u32; 2]) {
        (bytemuck::cast(self.plane.normal), [self.plane.dist.to_bits(), self.tag])
    }
}

/// Up to eight sides of a brush, one a lane.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub struct Sides {
    normals: [[f32; Self::LANES]; 3],
    dists: [f32; Self::LANES],
    tags: [u32; Self::LANES],
}

/// What a move does to a brush that it does not miss.
#[derive(Clone, Copy)]
pub(super) enum Contact {
    Inside(Embedding),
    Hit {
        fraction: f32,
        /// The fraction of the move that takes it one unit nearer to the side.
        slowness: f32,
        side: Side,
    },
}

impl Sides {
    pub const LANES: usize = 8;

    #[inline(always)]
    pub fn new(sides: &[Side]) -> Self {
        // Everything is behind a spare lane's plane.
        let mut all = Self { normals: [[0.0; Self::LANES]; 3], dists: [1.0; Self::LANES], tags: [0; Self::LANES] };
        for (lane, side) in sides.iter().enumerate() {
            (0..3).for_each(|axis| all.normals[axis][lane] = side.plane.normal[axis]);
            (all.dists[lane], all.tags[lane]) = (side.plane.dist, side.tag);
        }
        all
    }

    #[inline(always)]
    fn side(&self, lane: usize) -> Side {
        let [x, y, z] = &self.normals;
        Side {
            plane: Plane { normal: Vec3::new(x[lane], y[lane], z[lane]), dist: self.dists[lane] },
            tag: self.tags[lane],
        }
    }

    /// The box that a brush's axial sides enclose. Compilers give every brush all six; without one it is open there.
    pub fn bounds(brush: &[Self]) -> Bounds {
        let mut bounds = Bounds::new(Vec3::splat(f32::NEG_INFINITY), Vec3::splat(f32::INFINITY));
        for Plane { normal, dist } in brush.iter().flat_map(|sides| (0..Self::LANES).map(|lane| sides.side(lane).plane))
        {
            for axis in (0..3).filter(|axis| normal[(axis + 1) % 3] == 0.0 && normal[(axis + 2) % 3] == 0.0) {
                match normal[axis] {
                    1.0 => bounds.max[axis] = bounds.max[axis].min(dist),
                    -1.0 => bounds.min[axis] = bounds.min[axis].max(-dist),
                    _ => {}
                }
            }
        }
        bounds
    }

    /// How far in front of each side the box starts and ends.
    #[inline(always)]
    fn distances<S: Simd>(&self, simd: S, sweep: &Sweep) -> (f32x8<S>, f32x8<S>) {
        let x = f32x8::load_array_ref(simd, &self.normals[0]);
        let y = f32x8::load_array_ref(simd, &self.normals[1]);
        let z = f32x8::load_array_ref(simd, &self.normals[2]);
        let Sweep { start, end, bounds: Bounds { min, max }, .. } = *sweep;
        let corner = share(x, min.x, max.x) + share(y, min.y, max.y) + share(z, min.z, max.z);
        let dists = f32x8::load_array_ref(simd, &self.dists) - corner;
        (x * start.x + y * start.y + z * start.z - dists, x * end.x + y * end.y + z * end.z - dists)
    }
}

/// One axis's share of the dot product of each normal with the corner that meets its side first.
#[inline(always)]
fn share<S: Simd>(normals: f32x8<S>, min: f32, max: f32) -> f32x8<S> {
    normals * normals.simd_lt(0.0).select(f32x8::splat(normals.simd, max), f32x8::splat(normals.simd, min))
}

/// `(distances + offsets) / approaches`. Quirk: in f64, rounded once.
#[inline(always)]
fn crossings<S: Simd>(distances: f32x8<S>, offsets: f32x8<S>, approaches: f32x8<S>) -> f32x8<S> {
    // Where the sum is exact in f32, as it nearly always is, dividing in f32 rounds the same way.
    let sums = distances + offsets;
    if ((sums - offsets).simd_eq(distances) & distances.abs().simd_lt(65536.0)).all_true() {
        return sums / approaches;
    }
    let (distances, offsets, approaches) = (distances.widen(), offsets.widen(), approaches.widen());
    ((distances.0 + offsets.0) / approaches.0).narrow((distances.1 + offsets.1) / approaches.1)
}

/// Clips the whole of a move to a brush.
#[inline(always)]
pub(super) fn clip<S: Simd>(simd: S, brush: &[Sides], sweep: &Sweep) -> Option<Contact> {
    let never = f32x8::splat(simd, -1.0);
    let (mut entry, mut exits) = (-1.0, f32x8::splat(simd, 1.0));
    let (mut starts_out, mut ends_out) = (false, false);
    let mut lead = None;
    for sides in brush {
        let (from, to) = sides.distances(simd, sweep);
        let (enters, leaves) = (from.simd_gt(0.0), to.simd_gt(0.0));
        if (enters & to.simd_ge(from)).any_true() {
            return None;
        }
        starts_out |= enters.any_true();
        ends_out |= leaves.any_true();

        let approaches = from - to;
        let offsets = enters.select(f32x8::splat(simd, -CLEARANCE), f32x8::splat(simd, CLEARANCE));
        let fractions = crossings(from, offsets, approaches);
        exits = (leaves & !enters).select(exits.min(fractions), exits);
        let entries = enters.select(fractions, never);
        let latest = entries.reduce_max();
        // Quirk: the first side wins a tie.
        if latest > entry {
            let lane = entries.simd_eq(latest).to_bitmask().trailing_zeros() as usize % Sides::LANES;
            (entry, lead) = (latest, Some((sides, lane, approaches.recip()[lane])));
        }
    }
    if !starts_out {
        return Some(Contact::Inside(if ends_out { Embedding::Start } else { Embedding::All }));
    }
    let (sides, lane, slowness) = lead?;
    let fraction = if entry < 0.0 { 0.0 } else { entry };
    exits.simd_gt(entry).all_true().then(|| Contact::Hit { fraction, slowness, side: sides.side(lane) })
}
