//! Sines and cosines with the bits that the games get from the C library.

use core::array::from_fn;
use core::f64::consts::{FRAC_2_PI, FRAC_PI_2, TAU};

use crate::Vec3;

/// Up to so many radians, the series below give the same `f32` as `libm` for every input.
const SERIES_LIMIT: f64 = 1024.0;
/// A quarter turn in two parts. The first is short enough for its multiples to be exact.
const QUARTER_HIGH: f64 = f64::from_bits(FRAC_PI_2.to_bits() & !0xF_FFFF);
const QUARTER_LOW: f64 = (FRAC_PI_2 - QUARTER_HIGH) + 6.123_233_995_736_766e-17;
/// Adding this rounds to a whole number, and leaves it in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// Taylor's coefficients after the leading 1, in the angle squared: of the cosine, and of the sine over the angle.
const SERIES: [[f64; 2]; 8] = {
    let (mut series, mut term, mut power) = ([[0.0; 2]; 8], 1.0, 2);
    while power < 18 {
        term /= if power % 2 == 0 { -power } else { power } as f64;
        series[power as usize / 2 - 1][power as usize % 2] = term;
        power += 1;
    }
    series
};

/// Quirk: the radians are rounded to f32, but the functions are the f64 ones.
#[inline(always)]
fn radians(degrees: f32) -> f64 {
    f64::from((f64::from(degrees) * (TAU / 360.0)) as f32)
}

/// Works on several angles side by side, with no branch: the quadrant of a body's angle cannot be predicted.
#[inline(always)]
fn by_series<const N: usize>(radians: [f64; N]) -> [(f32, f32); N] {
    let (mut sines, mut cosines) = ([0.0; N], [0.0; N]);
    for lane in 0..N {
        let rounded = radians[lane] * FRAC_2_PI + ROUNDER;
        let (quarters, quadrant) = (rounded - ROUNDER, rounded.to_bits());
        let rest = radians[lane] - quarters * QUARTER_HIGH - quarters * QUARTER_LOW;
        let (sin, cos) = ((rest * series(1, rest * rest)).to_bits(), series(0, rest * rest).to_bits());
        let swap = (sin ^ cos) & (quadrant & 1).wrapping_neg();
        let signed = |bits: u64, quadrant: u64| f64::from_bits(bits ^ swap ^ (quadrant & 2) << 62) as f32;
        (sines[lane], cosines[lane]) = (signed(sin, quadrant), signed(cos, quadrant.wrapping_add(1)));
    }
    from_fn(|lane| (sines[lane], cosines[lane]))
}

#[inline(always)]
fn series(function: usize, square: f64) -> f64 {
    let (pair, fourth) =
        (|first: usize| SERIES[first][function] + square * SERIES[first + 1][function], square * square);
    1.0 + square * (pair(0) + fourth * pair(2) + fourth * fourth * (pair(4) + fourth * pair(6)))
}

#[cold]
fn by_libm(radians: f64) -> (f32, f32) {
    let (sin, cos) = libm::sincos(radians);
    (sin as f32, cos as f32)
}

/// The sine and cosine of an angle in degrees.
#[inline(always)]
pub fn sin_cos_degrees(degrees: f32) -> (f32, f32) {
    let radians = radians(degrees);
    if radians.abs() <= SERIES_LIMIT { by_series([radians])[0] } else { by_libm(radians) }
}

/// The sines and cosines of three angles in degrees.
#[inline(always)]
pub fn sin_cos_of_each(degrees: Vec3) -> [(f32, f32); 3] {
    let [x, y, z] = [radians(degrees.x), radians(degrees.y), radians(degrees.z)];
    // With one test for all three, they can share vector instructions.
    match (x.abs() <= SERIES_LIMIT) & (y.abs() <= SERIES_LIMIT) & (z.abs() <= SERIES_LIMIT) {
        true => {
            let [x, y, z, _] = by_series([x, y, z, z]);
            [x, y, z]
        }
        false => [by_libm(x), by_libm(y), by_libm(z)],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree_on_every(step: usize) {
        let bits = |(sin, cos): (f32, f32)| (sin.to_bits(), cos.to_bits());
        for magnitude in (0..=(SERIES_LIMIT as f32).to_bits()).step_by(step) {
            for radians in [1.0, -1.0].map(|sign| sign * f64::from(f32::from_bits(magnitude))) {
                assert_eq!(bits(by_series([radians])[0]), bits(by_libm(radians)), "at {radians}");
            }
        }
    }

    #[test]
    fn the_series_agree_with_libm() {
        agree_on_every(4099);
    }

    #[test]
    #[ignore = "takes half a minute with --release"]
    fn the_series_agree_with_libm_on_every_input() {
        agree_on_every(1);
    }
}
