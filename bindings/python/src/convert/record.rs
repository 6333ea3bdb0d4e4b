//! Structs that are the elements of NumPy's structured arrays.

use bytemuck::{Pod, Zeroable};
use numpy::prelude::*;
use numpy::{Element, PyArrayDescr};
use pyo3::prelude::*;
use quake_math::Vec3;

use super::tuple;

/// Defines structs with their dtypes. List fields from the widest alignment down, and end a literal with `..zeroed()`,
/// which clears the padding at the end.
macro_rules! records {
    ($($(#[$doc:meta])* $visibility:vis struct $name:ident { $($field:ident: $type:ty,)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
        #[repr(C)]
        $visibility struct $name {
            $($field: $type,)+
            _padding: [u8; (0_usize $(+ size_of::<$type>())+).wrapping_neg() % align_of::<($($type,)+)>()],
        }

        // SAFETY: it is plain data, and `record_dtype` checks that NumPy lays it out alike.
        #[expect(unsafe_code)]
        unsafe impl numpy::Element for $name {
            const IS_COPY: bool = true;

            fn get_dtype(py: pyo3::Python<'_>) -> pyo3::Bound<'_, numpy::PyArrayDescr> {
                static DTYPE: pyo3::sync::PyOnceLock<pyo3::Py<numpy::PyArrayDescr>> = pyo3::sync::PyOnceLock::new();
                let fields = || vec![$((stringify!($field), <$type as $crate::convert::Field>::format())),+];
                DTYPE.get_or_init(py, || $crate::convert::record_dtype::<Self>(py, fields())).bind(py).clone()
            }

            fn clone_ref(&self, _: pyo3::Python) -> Self {
                *self
            }
        }
    )+};
}

pub fn record_dtype<T: Element>(py: Python, fields: Vec<(&str, (&str, Vec<usize>))>) -> Py<PyArrayDescr> {
    let format = |code, shape: &[usize]| if shape.is_empty() { String::from(code) } else { tuple(shape) + code };
    let fields: Vec<_> = fields.iter().map(|(name, (code, shape))| (name, format(*code, shape))).collect();
    let is_aligned = true;
    let dtype = py.get_type::<PyArrayDescr>().call1((fields, is_aligned)).expect("the fields make a dtype");
    let dtype = dtype.cast_into::<PyArrayDescr>().expect("a class makes its instances");
    assert_eq!((dtype.itemsize(), dtype.alignment()), (size_of::<T>(), align_of::<T>()));
    dtype.unbind()
}

/// A `bool` that is sound whatever Python has written to its byte.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Flag(u8);

impl From<bool> for Flag {
    fn from(value: bool) -> Self {
        Self(value.into())
    }
}

impl From<Flag> for bool {
    fn from(flag: Flag) -> Self {
        flag.0 != 0
    }
}

pub trait Field {
    /// NumPy's code for the type, and the shape.
    fn format() -> (&'static str, Vec<usize>);
}

macro_rules! scalars {
    ($($type:ty => $code:literal),+) => {$(
        impl Field for $type {
            fn format() -> (&'static str, Vec<usize>) {
                ($code, Vec::new())
            }
        }
    )+};
}
scalars!(Flag => "?", u8 => "u1", i8 => "i1", u16 => "u2", i16 => "i2", u32 => "u4", i32 => "i4", f32 => "f4");
scalars!(f64 => "f8", Name<16> => "S16", Name<32> => "S32");

impl<T: Field, const N: usize> Field for [T; N] {
    fn format() -> (&'static str, Vec<usize>) {
        let (code, shape) = T::format();
        (code, [&[N], &shape[..]].concat())
    }
}

impl Field for Vec3 {
    fn format() -> (&'static str, Vec<usize>) {
        <[f32; 3]>::format()
    }
}

/// Bytes that are padded with zeros.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub struct Name<const N: usize>(pub [u8; N]);

impl<const N: usize> From<&[u8]> for Name<N> {
    fn from(name: &[u8]) -> Self {
        Self(padded(name.iter().copied(), 0))
    }
}

/// The first `N` of `values`, and then `filler`.
#[inline]
pub fn padded<T: Copy, const N: usize>(values: impl IntoIterator<Item = T>, filler: T) -> [T; N] {
    let mut array = [filler; N];
    overwrite(&mut array, values);
    array
}

/// Writes as many of `values` as fit. In a hot loop this beats [`padded`], whose copy must wait for its small stores.
#[inline]
pub fn overwrite<T>(places: &mut [T], values: impl IntoIterator<Item = T>) {
    places.iter_mut().zip(values).for_each(|(place, value)| *place = value);
}

#[inline]
pub fn zeroed<T: Zeroable>() -> T {
    T::zeroed()
}
