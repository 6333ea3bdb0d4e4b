//! The flames, the armillary sphere and the will-o'-the-wisp.

mod mesh;

use std::f32::consts::{PI, TAU};

use libm::{atan2f, cosf, hypotf, sinf};
use quake_formats::mdl::Flags;
use quake_formats::spr::{self, Picture, PixelFormat, Sprite};
use quake_formats::{Animated, Result};
use quake_math::Vec3;
use zerocopy::little_endian::F32;

use crate::noise::fractal;
use crate::paint::{Canvas, Spot, Texel};
use crate::palette::{FLAME, Palette, SPIRIT, gradient, rgb};
use mesh::{Mesh, Ring, ring};

/// When each member of a group ends, in seconds.
static INTERVALS: [F32; 6] = [F32::new(0.1), F32::new(0.2), F32::new(0.3), F32::new(0.4), F32::new(0.5), F32::new(0.6)];

fn animation<T>(mut members: Vec<T>) -> Animated<'static, T> {
    match members.len() {
        1 => Animated::Single(members.remove(0)),
        count => Animated::Group { intervals: &INTERVALS[..count], members },
    }
}

/// The angles of a full turn, one for each member of a group.
fn phases() -> impl Iterator<Item = f32> {
    (0..INTERVALS.len()).map(|step| TAU * step as f32 / INTERVALS.len() as f32)
}

/// A flame that stands on height 0.
const TONGUE: [Ring; 5] =
    [ring(0.0, 20.0, 0), ring(1.2, 13.0, 6), ring(3.2, 8.0, 12), ring(4.6, 3.5, 18), ring(3.0, 0.0, 23)];

/// Fire in the top 24 rows, then an iron cup and a wooden handle.
fn torch_skin(spot: Spot) -> Texel {
    let streaks = fractal(spot.uv, [7, 2], 157);
    match spot.y {
        ..24.0 => Texel::Glow(gradient(&FLAME, 0.3 + spot.y / 44.0 + 0.34 * streaks)),
        ..28.0 => Texel::Matte(rgb(60, 56, 58) * (1.0 + 0.3 * streaks), 0.0),
        _ => Texel::Matte(rgb(84, 56, 34) * (1.0 + 0.3 * streaks), 0.0),
    }
}

/// Poses in which waves climb whatever is above height 0. Each point is then placed by `place`.
fn flicker(points: &[Vec3], place: impl Fn(Vec3) -> Vec3) -> Vec<Vec<Vec3>> {
    let sway = |point: Vec3, phase: f32| {
        let (height, wave) = (point.z.max(0.0), point.z * 0.36 - phase);
        let lick = sinf(2.0 * atan2f(point.y, point.x) + 2.0 * phase);
        point + Vec3::new(0.11 * sinf(wave), 0.09 * cosf(wave + 0.6), 0.16 * lick) * height
    };
    phases().map(|phase| points.iter().map(|&point| place(sway(point, phase))).collect()).collect()
}

pub fn torch(palette: &Palette) -> Result<Vec<u8>> {
    let mut mesh = Mesh::new(Canvas::paint(16, 32, torch_skin));
    mesh.turn(5, &TONGUE);
    mesh.turn(4, &[ring(0.0, 0.0, 25), ring(5.0, 0.0, 25), ring(1.8, -5.0, 28), ring(0.0, -22.0, 31)]);
    mesh.to_mdl(&[flicker(&mesh.points, |point| point)], Flags::empty(), palette)
}

/// Frame 0 is small and frame 1 large, as Quake's game code expects.
pub fn fire(palette: &Palette) -> Result<Vec<u8>> {
    let mut mesh = Mesh::new(Canvas::paint(16, 32, torch_skin));
    mesh.turn(6, &TONGUE);
    let frames = [1.2, 2.6].map(|size| flicker(&mesh.points, |point| (point - Vec3::new(0.0, 0.0, 6.5)) * size));
    mesh.to_mdl(&frames, Flags::empty(), palette)
}

/// Golden hoops in the top 33 rows, with holes between them, and a crystal below.
fn armillary_skin(spot: Spot) -> Texel {
    if spot.y > 33.0 {
        return Texel::Glow(gradient(
            &SPIRIT,
            0.7 + 0.25 * cosf(spot.uv[0] * 2.0 * TAU) - (spot.y - 37.0).abs() / 12.0,
        ));
    }
    let latitude = spot.y - 16.5;
    let meridian = (spot.x % 16.0 - 8.0).abs() * cosf(latitude * PI / 33.0);
    let ecliptic = (latitude - 7.0 * sinf(spot.uv[0] * TAU)).abs();
    let to_hoop = meridian.min(ecliptic).min(latitude.abs());
    let gold = rgb(200, 150, 56) * (1.1 - 0.25 * to_hoop + 0.15 * fractal(spot.uv, [8, 4], 163));
    if to_hoop < 1.0 { Texel::Matte(gold, 0.0) } else { Texel::Hole }
}

/// A cage around a crystal, which is swollen in frame 1.
pub fn armillary(palette: &Palette) -> Result<Vec<u8>> {
    let mut mesh = Mesh::new(Canvas::paint(64, 40, armillary_skin));
    mesh.turn(4, &[ring(0.0, 11.0, 34), ring(6.0, 0.0, 37), ring(0.0, -11.0, 39)]);
    let crystal = mesh.points.len();
    let parallel = |step: i32| {
        let radius = if step % 6 == 0 { 0.0 } else { 22.0 * sinf(step as f32 * PI / 6.0) };
        ring(radius, 22.0 * cosf(step as f32 * PI / 6.0), step * 32 / 6)
    };
    mesh.turn(9, &[0, 1, 2, 3, 4, 5, 6].map(parallel));
    mesh.turn(9, &[6, 5, 4, 3, 2, 1, 0].map(parallel));

    let mut swollen = mesh.points.clone();
    swollen[..crystal].iter_mut().for_each(|point| *point *= 1.5);
    mesh.to_mdl(&[vec![mesh.points.clone()], vec![swollen]], Flags::CUT_OUT, palette)
}

/// A twinkling ball of light.
pub fn wisp(palette: &Palette) -> Result<Vec<u8>> {
    const SIDE: i32 = 21;
    let twinkle = |spot: Spot, phase: f32| {
        let [x, y] = [spot.x, spot.y].map(|at| (at - SIDE as f32 / 2.0).abs());
        let ball = 1.0 - hypotf(x, y) / (5.6 + 0.5 * sinf(phase));
        let rays = 1.0 - x.max(y) / (9.5 + 1.2 * cosf(phase)) - 0.45 * x.min(y);
        let glow = ball.max(rays);
        if glow > 0.0 { Texel::Glow(gradient(&SPIRIT, 0.3 + glow)) } else { Texel::Hole }
    };
    let paint = |phase| Canvas::paint(SIDE as usize, SIDE as usize, |spot| twinkle(spot, phase)).indices(0, palette);
    let pixels: Vec<_> = phases().map(paint).collect();
    let (width, height) = (SIDE as u32, SIDE as u32);
    let pictures = pixels.iter().map(|pixels| Picture { left: -SIDE / 2, top: SIDE / 2, width, height, pixels });
    let properties = spr::Properties { radius: 15.0, max_width: SIDE, max_height: SIDE, ..Default::default() };
    let frames = vec![animation(pictures.collect())];
    Ok(Sprite::new(spr::Parts { properties, format: PixelFormat::Indexed, frames })?.to_bytes())
}
