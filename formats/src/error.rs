//! What is wrong with a file, and where.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use core::fmt;

/// The result of reading or writing a file.
pub type Result<T, E = Error> = core::result::Result<T, E>;

/// A fault in a file: the part that holds it, and its cause. Made by the methods of [`Part`].
///
/// ```
/// use quake_formats::Part;
///
/// let error = Part::new("face").at(12).out_of_range("plane", 900, 640);
/// assert_eq!(error.to_string(), "face 12: plane 900 is out of range (there are 640)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {}", self.part(), self.cause())]
pub struct Error(Box<(Part, Cause)>);

impl Error {
    /// Where the fault is.
    pub fn part(&self) -> Part {
        self.0.0
    }

    /// What the fault is.
    pub fn cause(&self) -> &Cause {
        &self.0.1
    }
}

/// What is wrong with a part of a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The data ends too soon.
    #[error("cut short: needs {needed} bytes, but there are {available}")]
    Truncated {
        /// How long the data would have to be.
        needed: u64,
        /// How long it is.
        available: u64,
    },
    /// An index names something that does not exist.
    #[error("{what} {index} is out of range (there are {count})")]
    OutOfRange {
        /// What is indexed.
        what: &'static str,
        /// The index in the file.
        index: i64,
        /// How many exist.
        count: u64,
    },
    /// A count, size or depth is beyond what this library or the format can hold.
    #[error("{what} is {value}, over the limit of {limit}")]
    OverLimit {
        /// What is limited.
        what: &'static str,
        /// Its value.
        value: u64,
        /// The greatest value allowed.
        limit: u64,
    },
    /// The data is of another format, or of a version that is not read.
    #[error("{0}")]
    Unsupported(Cow<'static, str>),
    /// Any other fault, in words.
    #[error("{0}")]
    Invalid(Cow<'static, str>),
}

/// A place in a file, such as "BSP header" or "face 12".
///
/// Text from a file that goes into a message must be escaped first, with `escape_ascii`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    /// The kind of part.
    pub name: &'static str,
    /// Which one, if there are several: counted from 0, but lines of text from 1.
    pub index: Option<usize>,
}

impl Part {
    /// A part that a file has one of.
    #[inline]
    pub const fn new(name: &'static str) -> Self {
        Self { name, index: None }
    }

    /// One of several such parts.
    #[inline]
    pub const fn at(self, index: usize) -> Self {
        Self { index: Some(index), ..self }
    }

    /// A fault in this part.
    #[cold]
    pub fn error(self, cause: Cause) -> Error {
        Error(Box::new((self, cause)))
    }

    /// See [`Cause::Truncated`].
    #[cold]
    pub fn truncated(self, needed: u64, available: usize) -> Error {
        self.error(Cause::Truncated { needed, available: available as u64 })
    }

    /// See [`Cause::OutOfRange`].
    #[cold]
    pub fn out_of_range(self, what: &'static str, index: impl Into<i64>, count: usize) -> Error {
        self.error(Cause::OutOfRange { what, index: index.into(), count: count as u64 })
    }

    /// See [`Cause::Unsupported`].
    #[cold]
    pub fn unsupported(self, message: impl Into<Cow<'static, str>>) -> Error {
        self.error(Cause::Unsupported(message.into()))
    }

    /// See [`Cause::Invalid`].
    #[cold]
    pub fn invalid(self, message: impl Into<Cow<'static, str>>) -> Error {
        self.error(Cause::Invalid(message.into()))
    }

    /// `index`, if it is one of `count`.
    #[inline]
    pub fn check_index(self, what: &'static str, index: impl Into<i64>, count: usize) -> Result<usize> {
        let index = index.into();
        usize::try_from(index).ok().filter(|&index| index < count).ok_or_else(|| self.out_of_range(what, index, count))
    }

    /// `value`, if it is from 0 to `limit`.
    #[inline]
    pub fn check_count(self, what: &'static str, value: impl Into<i64>, limit: usize) -> Result<usize> {
        let value = value.into();
        let value = u64::try_from(value).map_err(|_| self.invalid(alloc::format!("{what} is negative ({value})")))?;
        self.check_limit(what, value, limit as u64)?;
        Ok(value as usize)
    }

    /// Fails if `value` is over `limit`.
    #[inline]
    pub fn check_limit(self, what: &'static str, value: u64, limit: u64) -> Result<()> {
        if value > limit { Err(self.error(Cause::OverLimit { what, value, limit })) } else { Ok(()) }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.index {
            Some(index) => write!(formatter, "{} {index}", self.name),
            None => formatter.write_str(self.name),
        }
    }
}
