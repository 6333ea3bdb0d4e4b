use crate::{MAX_SCREEN_SIZE, MAX_STRIDE, Rect};

/// Why something was not drawn. The target is untouched.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A screen, a window's projection or a warp's rectangle is larger than [`MAX_SCREEN_SIZE`].
    #[error("a picture of {width}x{height} is larger than {MAX_SCREEN_SIZE} on a side")]
    TooLarge {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
    },
    /// A rectangle is empty, or leaves the screen or projection that it is part of.
    #[error("the rectangle {rect} is empty or does not lie within {}x{}", .within[0], .within[1])]
    Rect {
        /// The rectangle.
        rect: Rect,
        /// The width and height of what should hold it.
        within: [u32; 2],
    },
    /// A buffer's rows are too short or too few for the rectangle to be written.
    #[error("the {buffer} buffer, of {length} elements in rows of {stride}, is too small for {rect}")]
    Buffer {
        /// Which buffer.
        buffer: &'static str,
        /// Its length.
        length: usize,
        /// Its stride.
        stride: usize,
        /// The rectangle.
        rect: Rect,
    },
    /// A buffer's rows are further apart than [`MAX_STRIDE`].
    #[error("the {buffer} buffer's stride of {stride} is more than {MAX_STRIDE}")]
    Stride {
        /// Which buffer.
        buffer: &'static str,
        /// Its stride.
        stride: usize,
    },
    /// The frame's statics were placed in another map than the frame's.
    #[error("the static entities belong to another map")]
    ForeignStatics,
    /// A picture's pixels are not as many as its size says.
    #[error("a picture of {width}x{height} cannot have {length} pixels")]
    PictureSize {
        /// In pixels.
        width: u32,
        /// In pixels.
        height: u32,
        /// The number of pixels given.
        length: usize,
    },
}
