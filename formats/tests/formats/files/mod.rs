//! Every format but maps and sounds. Fixtures are laid out here byte by byte, so that they share nothing with the
//! writers.

/// The little-endian bytes of numbers, and the bytes of strings and slices, in a row.
macro_rules! bytes {
    () => { Vec::<u8>::new() };
    ($($piece:expr),+ $(,)?) => {{
        let mut bytes = Vec::<u8>::new();
        $(crate::files::Piece::append_to(&$piece, &mut bytes);)+
        bytes
    }};
}

mod damage;
mod demos;
mod doom;
mod models;
mod pak;
mod pictures;
#[cfg(feature = "std")]
mod search;
#[cfg(feature = "tga")]
mod tga;

trait Piece {
    fn append_to(&self, bytes: &mut Vec<u8>);
}

macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Piece for $number {
            fn append_to(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8, i8, u16, i16, i32, f32);

impl<T: Piece, const N: usize> Piece for [T; N] {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|piece| piece.append_to(bytes));
    }
}

impl Piece for &[u8] {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(*self);
    }
}

impl Piece for Vec<u8> {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self);
    }
}

impl Piece for &str {
    fn append_to(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.as_bytes());
    }
}

/// `name` padded with NULs.
fn field(name: &str, size: usize) -> Vec<u8> {
    let mut field = name.as_bytes().to_vec();
    field.resize(size, 0);
    field
}

fn patched(bytes: &[u8], offset: usize, patch: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[offset..offset + patch.len()].copy_from_slice(patch);
    bytes
}

#[track_caller]
fn message<T: std::fmt::Debug>(result: quake_formats::Result<T>) -> String {
    result.unwrap_err().to_string()
}
