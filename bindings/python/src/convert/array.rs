//! Arrays that Rust writes to.

use std::ffi::c_int;

use bytemuck::Pod;
use numpy::prelude::*;
use numpy::{Element, PY_ARRAY_API, PyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray};
use pyo3::exceptions::PyTypeError;
use pyo3::marker::Ungil;
use pyo3::prelude::*;

use super::{Any, Result, invalid};

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// Fewer queries than this take microseconds, and getting the GIL back from a busy thread takes milliseconds.
const WORTH_RELEASING: usize = 32;

/// Runs a job of `count` queries, without the GIL unless it is tiny.
pub fn work<R: Ungil>(py: Python, count: usize, job: impl Ungil + FnOnce() -> R) -> R {
    if count < WORTH_RELEASING { job() } else { py.detach(job) }
}

/// An array that `write` fills. Unlike with rust-numpy's constructors, too large a shape is an exception.
#[expect(unsafe_code)]
pub fn new_array<'py, T: Element + Pod>(
    py: Python<'py>,
    shape: &[usize],
    write: impl FnOnce(&mut [T]) -> Result<()>,
) -> Result<Array<'py, T>> {
    let (rank, sides) = (shape.len() as c_int, shape.as_ptr().cast_mut().cast());
    // SAFETY: `sides` has `rank` values of `npy_intp`'s size, which NumPy checks and only reads. It takes over the
    // reference to the dtype, and gives a new array of that dtype or NULL.
    let array: Array<T> = unsafe {
        let array = PY_ARRAY_API.PyArray_Empty(py, rank, sides, T::get_dtype(py).into_dtype_ptr(), 0);
        Bound::from_owned_ptr_or_err(py, array)?.cast_into_unchecked()
    };
    // SAFETY: nothing else refers to the array yet, and any bytes are a `T`.
    write(unsafe { array.as_slice_mut() }.map_err(invalid)?)?;
    Ok(array)
}

/// An array whose every item is set by `write(index, item)`, without the GIL.
pub fn write_array<'py, T: Element + Pod>(
    py: Python<'py>,
    shape: &[usize],
    mut write: impl Send + FnMut(usize, &mut T),
) -> Result<Array<'py, T>> {
    new_array(py, shape, move |items| {
        work(py, items.len(), move || items.iter_mut().enumerate().for_each(|(index, item)| write(index, item)));
        Ok(())
    })
}

/// An array of `item(index)` for each index, worked out without the GIL.
pub fn fill_array<'py, T: Element + Pod>(
    py: Python<'py>,
    shape: &[usize],
    mut item: impl Send + FnMut(usize) -> T,
) -> Result<Array<'py, T>> {
    write_array(py, shape, move |index, place| *place = item(index))
}

/// A copy of `values`, which have as many bytes as an array of this shape.
pub fn array_of<'py, T: Element + Pod>(py: Python<'py>, shape: &[usize], values: &[impl Pod]) -> Result<Array<'py, T>> {
    new_array(py, shape, |items: &mut [T]| {
        bytemuck::cast_slice_mut::<T, u8>(items).copy_from_slice(bytemuck::cast_slice(values));
        Ok(())
    })
}

/// The caller's array, the argument `name`, to be written in row-major order.
pub fn in_place<'py, T: Element>(name: &str, object: &Any<'py>) -> Result<PyReadwriteArrayDyn<'py, T>> {
    let Ok(array) = object.cast::<PyArrayDyn<T>>() else {
        let given = object.cast::<PyUntypedArray>().map_or(object.get_type().into_any(), |it| it.dtype().into_any());
        let wanted = T::get_dtype(object.py());
        return Err(PyTypeError::new_err(format!("{name} must be an array of {wanted}, not {given}")).into());
    };
    if !array.is_c_contiguous() || !array.is_aligned() {
        return Err(invalid(format_args!("{name} must be C-contiguous and aligned")));
    }
    array.try_readwrite().map_err(|cause| invalid(format_args!("{name} cannot be written: {cause}")))
}
