//! The values of the drawing options.

use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use quake_math::Vec3;
use quake_renderer_soft::{MAX_SCREEN_SIZE, Perspective, Rect};
use quake_simd::{InstructionSet, SimdLevel};

fn list<T: FromStr>(text: &str, separators: &[char]) -> Option<Vec<T>> {
    text.split(separators).map(str::trim).filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

fn finite_numbers(text: &str) -> Vec<f32> {
    list(text, &[',', ' ']).filter(|numbers: &Vec<f32>| numbers.iter().all(|x| x.is_finite())).unwrap_or_default()
}

fn between(text: &str, least: f32, most: f32) -> Result<f32> {
    let number = text.trim().parse().ok().filter(|number| (least..=most).contains(number));
    number.with_context(|| format!("expected a number from {least} to {most}"))
}

pub fn share(text: &str) -> Result<f32> {
    between(text, 0.0, 1.0)
}

pub fn fov(text: &str) -> Result<f32> {
    between(text, 1.0, 179.0)
}

pub fn mip_bias(text: &str) -> Result<f32> {
    between(text, -16.0, 16.0)
}

pub fn seconds(text: &str) -> Result<f64> {
    text.trim().parse().ok().filter(|seconds: &f64| seconds.is_finite()).context("expected a number of seconds")
}

pub fn point(text: &str) -> Result<Vec3> {
    <[f32; 3]>::try_from(finite_numbers(text)).ok().map(Vec3::from).context("expected three numbers, as in -480,0,110")
}

pub fn angles(text: &str) -> Result<Vec3> {
    match finite_numbers(text)[..] {
        [pitch, yaw] => Ok(Vec3::new(pitch, yaw, 0.0)),
        [pitch, yaw, roll] => Ok(Vec3::new(pitch, yaw, roll)),
        _ => anyhow::bail!("expected pitch, yaw and perhaps roll in degrees, as in -10,90"),
    }
}

pub fn color(text: &str) -> Result<[f32; 3]> {
    let color = <[f32; 3]>::try_from(finite_numbers(text)).ok();
    let color = color.filter(|color| color.iter().all(|channel| (0.0..=1.0).contains(channel)));
    color.context("expected red, green and blue from 0 to 1, as in 0.4,0.3,0.3")
}

pub fn size(text: &str) -> Result<[u32; 2]> {
    let size = list(text, &['x', 'X', '×', ',']).and_then(|sides| <[u32; 2]>::try_from(sides).ok());
    let size = size.context("expected a width and a height, as in 1920x1080")?;
    ensure!(size.iter().all(|side| (1..=MAX_SCREEN_SIZE).contains(side)), "a side is 1 to {MAX_SCREEN_SIZE} pixels");
    Ok(size)
}

pub fn rect(text: &str) -> Result<Rect> {
    const EXPECTED: &str = "expected a size and its top left corner, as in 640x360+320+0";
    let (sides, corner) = text.split_once('+').context(EXPECTED)?;
    let [x, y] = list(corner, &['+']).and_then(|corner| <[u32; 2]>::try_from(corner).ok()).context(EXPECTED)?;
    size(sides).map(|[width, height]| Rect::new(x, y, width, height))
}

pub fn pair<T: FromStr>(text: &str) -> Result<[T; 2]> {
    list(text, &[',', ' ']).and_then(|pair| pair.try_into().ok()).context("expected two whole numbers, as in 8,4")
}

/// `WHAT@PLACE`.
pub fn at<T: FromStr, P>(text: &str, parse_place: fn(&str) -> Result<P>) -> Result<(T, P)> {
    let (what, place) = text.rsplit_once('@').context("expected @ and a place after it")?;
    Ok((what.parse().ok().with_context(|| format!("{what} is out of range"))?, parse_place(place)?))
}

pub fn perspective(text: &str) -> Result<Perspective> {
    let pixels = if text.eq_ignore_ascii_case("exact") { Some(1) } else { text.parse().ok() };
    pixels.and_then(Perspective::every).context("expected exact, 4, 8, 16, 32 or 64")
}

pub fn simd(text: &str) -> Result<SimdLevel> {
    Ok(match text.to_ascii_lowercase().replace('-', "").as_str() {
        "auto" => SimdLevel::best(),
        "baseline" => SimdLevel::BASELINE,
        "avx2" => SimdLevel::new(InstructionSet::Avx2)?,
        "avx512" => SimdLevel::new(InstructionSet::Avx512)?,
        _ => anyhow::bail!("expected auto, baseline, avx2 or avx512"),
    })
}
