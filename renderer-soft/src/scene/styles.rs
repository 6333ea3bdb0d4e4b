/// The number of light styles in a frame.
pub const LIGHT_STYLES: usize = 64;

const STEPS_A_SECOND: f64 = 10.0;

/// The value of a light style at `time`. Its pattern has a letter for each tenth of a second, from `a` (dark) through
/// `m` (normal, 264) to `z`. An empty pattern is 256.
pub fn style_value(pattern: &[u8], time: f64) -> i32 {
    step_value(pattern, (time * STEPS_A_SECOND) as i64)
}

/// As [`style_value`], but moving evenly from each letter to the next.
pub fn gliding_style_value(pattern: &[u8], time: f64) -> i32 {
    let steps = time * STEPS_A_SECOND;
    let whole = libm::floor(steps);
    let (from, to) = (step_value(pattern, whole as i64), step_value(pattern, (whole as i64).wrapping_add(1)));
    from + (f64::from(to - from) * (steps - whole)) as i32
}

fn step_value(pattern: &[u8], step: i64) -> i32 {
    match step.checked_rem_euclid(pattern.len() as i64) {
        Some(index) => (i32::from(pattern[index as usize]) - i32::from(b'a')) * 22,
        None => 256,
    }
}
