//! Packing little-endian fields.

pub fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as i16).to_le_bytes()).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn name(text: &str, length: usize) -> Vec<u8> {
    text.bytes().chain(std::iter::repeat(0)).take(length).collect()
}

/// Bytes that count up and wrap.
pub fn ramp(length: usize) -> Vec<u8> {
    (0..length).map(|index| index as u8).collect()
}

/// What follows the pixels of a Half-Life picture.
pub fn own_palette() -> Vec<u8> {
    [shorts(&[256]), ramp(768), shorts(&[0])].concat()
}

/// A wall texture with its four mips.
pub fn texture(text: &str, width: i32, height: i32) -> Vec<u8> {
    let area = width * height;
    let offsets = [0, 64, 80, 84].map(|before| 40 + area * before / 64);
    [name(text, 16), ints(&[width, height]), ints(&offsets), ramp(area as usize * 85 / 64)].concat()
}
