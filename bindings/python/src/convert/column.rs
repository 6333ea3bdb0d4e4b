//! Arguments that have a value for each query of a batch, by NumPy's rules of broadcasting.

use bytemuck::Pod;
use numpy::ndarray::ArrayViewD;
use numpy::prelude::*;
use numpy::{Element, PyArrayDyn, PyUntypedArray};
use pyo3::exceptions::{PyMemoryError, PyTypeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyFloat, PyInt, PyList, PyTuple};
use quake_math::Vec3;

use super::{Any, Result, invalid};

/// Reads arguments as [`Values`] of their common shape (`let shape`), or as columns of a given one (`to shape`).
macro_rules! broadcast {
    (let $shape:ident; $($name:ident: $item:ty),+) => {
        $(let $name = $crate::convert::Column::<$item>::read(stringify!($name), $name)?;)+
        let $shape = $crate::convert::common_shape(&[$($name.shape()),+]);
        $(let $name = $name.spread(&$shape)?; let $name = $name.values();)+
    };
    (to $shape:expr; $($name:ident: $item:ty),+) => {
        $(let $name = $crate::convert::Column::<$item>::read(stringify!($name), $name)?.spread($shape)?;)+
    };
}

/// A number that can be made from any of NumPy's.
pub trait Number: Element + Pod {
    /// The least and the greatest value, if only whole ones are held.
    const WHOLE: Option<[f64; 2]>;

    fn narrow(value: f64) -> Self;
}

/// What one query takes: a number, or a vector along an array's last axis.
pub trait Item: Pod + Send + Sync {
    type Number: Number;
    const WIDTH: usize = size_of::<Self>() / size_of::<Self::Number>();
}

macro_rules! numbers {
    ($($number:ty => $whole:expr),+) => {$(
        impl Number for $number {
            const WHOLE: Option<[f64; 2]> = if $whole { Some([Self::MIN as f64, Self::MAX as f64]) } else { None };

            fn narrow(value: f64) -> Self {
                value as Self
            }
        }

        impl Item for $number {
            type Number = Self;
        }
    )+};
}
numbers!(f32 => false, f64 => false, u8 => true, i32 => true, u32 => true);

impl Item for Vec3 {
    type Number = f32;
}

/// A copy of an argument, so that other threads cannot change it while the GIL is released.
pub struct Column<T: Item> {
    name: &'static str,
    shape: Vec<usize>,
    items: Box<[T]>,
}

impl<T: Item> Column<T> {
    pub fn read(name: &'static str, object: &Any) -> Result<Self> {
        if let Some(values) = plain_item(object, T::WIDTH) {
            return Ok(Self::new(name, Vec::new(), narrowed(name, &values[..T::WIDTH])?));
        }
        let (mut shape, numbers) = match copy_of::<T::Number>(object) {
            Some(copy) => copy,
            None => {
                let (shape, values) = copy_of(object).map_or_else(|| through_numpy(name, object), Ok)?;
                (shape, narrowed(name, &values)?)
            }
        };
        if T::WIDTH > 1 && shape.pop_if(|last| *last == T::WIDTH).is_none() {
            // An empty list has no second axis to check.
            if shape != [0] {
                let (width, shape) = (T::WIDTH, tuple(&shape));
                return Err(invalid(format_args!("{name} must have shape ({width},) or (..., {width}), not {shape}")));
            }
        }
        Ok(Self::new(name, shape, numbers))
    }

    fn new(name: &'static str, shape: Vec<usize>, numbers: Vec<T::Number>) -> Self {
        Self { name, shape, items: bytemuck::cast_slice_box(numbers.into()) }
    }

    /// The shape of the batch, without a vector's own axis.
    pub fn shape(&self) -> &[usize] {
        &self.shape
    }

    pub fn items(&self) -> &[T] {
        &self.items
    }

    /// The values for a hot loop, which can keep them in registers.
    #[inline]
    pub fn values(&self) -> Values<'_, T> {
        Values(&self.items)
    }

    /// Repeats the values to fill `shape`. A single one is kept once.
    pub fn spread(self, shape: &[usize]) -> Result<Self> {
        if self.shape.is_empty() || self.shape == shape {
            return Ok(self);
        }
        let (name, own) = (self.name, ArrayViewD::from_shape(&self.shape[..], self.items()).map_err(invalid)?);
        let Some(spread) = own.broadcast(shape) else {
            let (own, shape) = (tuple(&self.shape), tuple(shape));
            return Err(invalid(format_args!("{name} is a batch of shape {own}, which does not broadcast to {shape}")));
        };
        let mut items = Vec::new();
        items.try_reserve_exact(spread.len()).map_err(|cause| PyMemoryError::new_err(cause.to_string()))?;
        spread.iter().for_each(|&item| items.push(item));
        Ok(Self { name, shape: shape.into(), items: items.into() })
    }
}

/// One value for all queries, or one for each.
#[derive(Clone, Copy)]
pub struct Values<'a, T>(&'a [T]);

impl<'a, T: Copy> Values<'a, T> {
    pub fn items(self) -> &'a [T] {
        self.0
    }

    /// The value for a query, by its row-major index in the shape that the column was spread to.
    #[inline(always)]
    pub fn at(self, index: usize) -> T {
        self.0[index.min(self.0.len().wrapping_sub(1))]
    }
}

/// The shape that these broadcast to, if they do. [`Column::spread`] names the one that does not.
pub fn common_shape(shapes: &[&[usize]]) -> Vec<usize> {
    let mut common = vec![1; shapes.iter().map(|shape| shape.len()).max().unwrap_or(0)];
    for shape in shapes {
        for (side, &own) in common.iter_mut().rev().zip(shape.iter().rev()).filter(|(side, _)| **side == 1) {
            *side = own;
        }
    }
    common
}

/// An argument that is one vector.
#[derive(Clone, Copy)]
pub struct Vector(pub Vec3);

impl FromPyObject<'_, '_> for Vector {
    type Error = PyErr;

    fn extract(object: Borrowed<PyAny>) -> PyResult<Self> {
        let values = plain_item(&object, 3).map_or_else(|| object.extract::<[f64; 3]>(), Ok);
        let values = values.map_err(|_| invalid(format_args!("expected three numbers, not {:?}", *object)))?;
        Ok(Self(values.map(f32::narrow).into()))
    }
}

/// One item as Python's own numbers, which NumPy would take a microsecond to convert.
fn plain_item(object: &Any, width: usize) -> Option<[f64; 3]> {
    let number =
        |it: &Any| (it.is_instance_of::<PyFloat>() || it.is_instance_of::<PyInt>()).then(|| it.extract().ok())?;
    if width == 1 {
        Some([number(object)?; 3])
    } else if let Ok(list) = object.cast::<PyList>() {
        (list.len() == 3).then(|| plain_item(&list.to_tuple(), width))?
    } else {
        let tuple = object.cast::<PyTuple>().ok().filter(|tuple| tuple.len() == 3)?;
        let component = |axis| number(&*tuple.get_borrowed_item(axis).ok()?);
        Some([component(0)?, component(1)?, component(2)?])
    }
}

/// The shape and the values of a row-major array of `N`.
fn copy_of<N: Element>(object: &Any) -> Option<(Vec<usize>, Vec<N>)> {
    let array = object.cast::<PyArrayDyn<N>>().ok().filter(|array| array.is_c_contiguous())?;
    Some((array.shape().into(), array.to_vec().ok()?))
}

fn through_numpy(name: &str, object: &Any) -> Result<(Vec<usize>, Vec<f64>)> {
    static AS_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = object.py();
    let array = AS_ARRAY.import(py, "numpy", "asarray")?.call1((object,));
    let array = array.map_err(|cause| invalid(format_args!("{name} is not an array: {}", cause.value(py))))?;
    let dtype = array.cast::<PyUntypedArray>().map_err(PyErr::from)?.dtype();
    if !b"biuf".contains(&dtype.kind()) {
        return Err(PyTypeError::new_err(format!("{name} must hold real numbers, not {dtype}")).into());
    }
    let array = array.call_method1(pyo3::intern!(py, "astype"), (f64::get_dtype(py), pyo3::intern!(py, "C")))?;
    copy_of(&array).ok_or_else(|| invalid(format_args!("{name} cannot be converted to float64")))
}

fn narrowed<N: Number>(name: &str, values: &[f64]) -> Result<Vec<N>> {
    if let Some([least, most]) = N::WHOLE
        && let Some(value) = values.iter().find(|&&value| value < least || value > most || value as i64 as f64 != value)
    {
        return Err(invalid(format_args!("{name} must be a whole number from {least} to {most}, not {value}")));
    }
    Ok(values.iter().map(|&value| N::narrow(value)).collect())
}

/// A shape as Python prints it.
pub fn tuple(shape: &[usize]) -> String {
    let sides: Vec<_> = shape.iter().map(usize::to_string).collect();
    format!("({}{})", sides.join(", "), if sides.len() == 1 { "," } else { "" })
}
