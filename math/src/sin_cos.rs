//! Sines and cosines with the bits that the games get from the C library.

use core::f64::consts::TAU;

/// Up to so many radians, the table gives the same `f32` as `libm` for every input.
const TABLE_LIMIT: f64 = 1024.0;
const STEPS: usize = 256;
const QUARTER: usize = STEPS / 4;
const STEP: f64 = TAU / STEPS as f64;
/// A step in two parts. The first is short enough for its multiples to be exact.
const STEP_HIGH: f64 = f64::from_bits(STEP.to_bits() & !0xF_FFFF);
const STEP_LOW: f64 = (STEP - STEP_HIGH) + 2.449_293_598_294_706_4e-16 / STEPS as f64;
/// Adding this rounds to a whole number, and leaves it in the low bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// The sine of each step of a turn and a quarter.
static SINES: [f64; STEPS + QUARTER] = {
    let (mut sines, mut step) = ([0.0; _], 0);
    while step < sines.len() {
        let from_zero = QUARTER - (step % (2 * QUARTER)).abs_diff(QUARTER);
        let size = if from_zero <= QUARTER / 2 { taylor(from_zero, 1) } else { taylor(QUARTER - from_zero, 0) };
        sines[step] = if step % STEPS < 2 * QUARTER { size } else { -size };
        step += 1;
    }
    sines
};

/// The series that begins with `first_power`: 0 for the cosine of so many steps, and 1 for the sine.
const fn taylor(steps: usize, first_power: u32) -> f64 {
    let angle = steps as f64 * STEP_HIGH + steps as f64 * STEP_LOW;
    let (mut tail, mut power) = (0.0, first_power + 20);
    while power > first_power {
        tail = -(1.0 + tail) * angle * angle / (power * (power - 1)) as f64;
        power -= 2;
    }
    if first_power == 0 { 1.0 + tail } else { angle + angle * tail }
}

/// Quirk: the radians are rounded to f32, but the functions are the f64 ones.
#[inline(always)]
fn radians(degrees: f32) -> f64 {
    f64::from((f64::from(degrees) * (TAU / 360.0)) as f32)
}

/// Turns from the nearest step by what is left. It has no branch: the quadrant of an angle cannot be predicted.
#[inline(always)]
fn by_table(radians: f64) -> (f32, f32) {
    let rounded = radians * (1.0 / STEP) + ROUNDER;
    let (steps, nearest) = (rounded - ROUNDER, rounded.to_bits() as usize % STEPS);
    let rest = radians - steps * STEP_HIGH - steps * STEP_LOW;
    let square = rest * rest;
    let rise = rest + rest * square * (square * (1.0 / 120.0) - 1.0 / 6.0);
    let sag = square * (0.5 + square * (square * (1.0 / 720.0) - 1.0 / 24.0));
    let (sin, cos) = (SINES[nearest], SINES[nearest + QUARTER]);
    ((sin + (cos * rise - sin * sag)) as f32, (cos - (sin * rise + cos * sag)) as f32)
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
    if radians == 0.0 {
        (radians as f32, 1.0)
    } else if radians.abs() <= TABLE_LIMIT {
        by_table(radians)
    } else {
        by_libm(radians)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn agree_on_every(step: usize) {
        let bits = |(sin, cos): (f32, f32)| (sin.to_bits(), cos.to_bits());
        for magnitude in (1..=(TABLE_LIMIT as f32).to_bits()).step_by(step) {
            for radians in [1.0, -1.0].map(|sign| sign * f64::from(f32::from_bits(magnitude))) {
                assert_eq!(bits(by_table(radians)), bits(by_libm(radians)), "at {radians}");
            }
        }
    }

    #[test]
    fn the_table_agrees_with_libm() {
        agree_on_every(4099);
    }

    #[test]
    #[ignore = "takes half a minute with --release"]
    fn the_table_agrees_with_libm_on_every_input() {
        agree_on_every(1);
    }
}
