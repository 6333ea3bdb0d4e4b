//! View vectors, with the same bits as [`Axes::from_angles`] in a fraction of its time.

use core::f64::consts::{FRAC_2_PI, TAU};

use quake_math::{Axes, Vec3, sin_cos_degrees};

#[inline(always)]
pub(crate) fn axes(angles: Vec3) -> Axes {
    Axes::from_sin_cos(sin_cos(angles.x), sin_cos(angles.y), sin_cos(angles.z))
}

/// Taylor's coefficients of sin(x)/x and of cos(x), in powers of x². Up to π/4 the rest is below 2^-44.
const SERIES: [[f64; 2]; 8] = {
    let mut series = [[1.0; 2]; 8];
    let mut term = 1;
    while term < series.len() {
        let (power, [sin, cos]) = (2.0 * term as f64, series[term - 1]);
        series[term] = [-sin / (power * (power + 1.0)), -cos / (power * (power - 1.0))];
        term += 1;
    }
    series
};

/// Only the result rounded to f32 matters, so a short series will do unless it falls close to a tie.
#[inline(always)]
fn sin_cos(degrees: f32) -> (f32, f32) {
    /// Adding this leaves the nearest integer in the low bits.
    const ROUNDER: f64 = (3u64 << 51) as f64;
    /// π/2 in two parts, of which the first is short enough to be multiplied exactly.
    const QUARTER_TURN: [f64; 2] = [1.570_796_326_734_125_6, 6.077_100_506_506_192e-11];

    if degrees == 0.0 {
        return (degrees, 1.0);
    }
    let radians = f64::from((f64::from(degrees) * (TAU / 360.0)) as f32);
    let rounded = radians * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let rest = radians - quarters * QUARTER_TURN[0] - quarters * QUARTER_TURN[1];

    let square = rest * rest;
    let fourth = square * square;
    let pair = |low: [f64; 2], high: [f64; 2], power: f64| [low[0] + high[0] * power, low[1] + high[1] * power];
    let [a, b, c, d, e, f, g, h] = SERIES;
    let low = pair(pair(a, b, square), pair(c, d, square), fourth);
    let high = pair(pair(e, f, square), pair(g, h, square), fourth);
    let [sin_over_rest, cos] = pair(low, high, fourth * fourth);
    let sin = sin_over_rest * rest;

    if !(1e-20..4096.0).contains(&degrees.abs()) | near_tie(sin) | near_tie(cos) {
        return exact_sin_cos(degrees);
    }
    let quadrant = rounded.to_bits() as u32;
    let (sin, cos) = ((sin as f32).to_bits(), (cos as f32).to_bits());
    let (sin, cos) = core::hint::select_unpredictable(quadrant & 1 == 0, (sin, cos), (cos, sin));
    let negated_if_second_bit = |bits: u32, quadrant: u32| f32::from_bits(bits ^ (quadrant & 2) << 30);
    (negated_if_second_bit(sin, quadrant), negated_if_second_bit(cos, quadrant.wrapping_add(1)))
}

/// Whether an error of 2^-42 of `value` could change how it rounds to f32.
#[inline(always)]
fn near_tie(value: f64) -> bool {
    const DROPPED_BITS: u32 = f64::MANTISSA_DIGITS - f32::MANTISSA_DIGITS;
    const MARGIN: u32 = 1 << 11;
    (value.to_bits() as u32).wrapping_sub((1 << (DROPPED_BITS - 1)) - MARGIN) % (1 << DROPPED_BITS) <= 2 * MARGIN
}

#[cold]
fn exact_sin_cos(degrees: f32) -> (f32, f32) {
    sin_cos_degrees(degrees)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_exact(degrees: f32) {
        let bits = |(sin, cos): (f32, f32)| (sin.to_bits(), cos.to_bits());
        assert_eq!(bits(sin_cos(degrees)), bits(sin_cos_degrees(degrees)), "{degrees}");
    }

    #[test]
    fn every_network_angle_and_a_spread_of_others_are_exact() {
        (-65536..=65536).for_each(|units| assert_exact(units as f32 * (360.0 / 65536.0)));
        (0..=u32::MAX).step_by(4099).map(f32::from_bits).filter(|degrees| degrees.is_finite()).for_each(assert_exact);
        assert_exact(-0.0);
    }

    #[test]
    #[ignore = "takes half a minute in a release build"]
    fn every_angle_that_takes_the_series_is_exact() {
        for degrees in (1e-20f32.to_bits()..=4096f32.to_bits()).map(f32::from_bits) {
            assert_exact(degrees);
            assert_exact(-degrees);
        }
    }
}
