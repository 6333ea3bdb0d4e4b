//! What every subsystem's conversions are made of.

#[macro_use]
mod column;
#[macro_use]
mod record;
#[macro_use]
mod values;
mod array;
mod error;

pub use array::{Array, array_of, fill_array, in_place, new_array, work, write_array};
pub use column::{Column, Vector, common_shape, tuple};
pub use error::{FormatError, Result, check_index, invalid};
pub use record::{Field, Flag, Name, overwrite, padded, record_dtype, zeroed};
pub use values::{Any, Dict, Text, choose, messages, named, or_minus_one, triple, unpoisoned};
