/// The host's colour buffer, from the screen's top left pixel on.
#[derive(Debug)]
pub enum Pixels<'a> {
    /// Palette indices: id's format, and the fastest.
    Indexed(&'a mut [u8]),
    /// Red, green, blue and 255, in that order in memory. Coloured light and fog need this or `Bgra`.
    Rgba(&'a mut [u32]),
    /// Blue, green, red and 255, in that order in memory.
    Bgra(&'a mut [u32]),
}

/// The buffers that a frame is drawn into. They need to reach only as far as the view's rectangle.
#[derive(Debug)]
pub struct Target<'a> {
    /// The colour of each pixel.
    pub color: Pixels<'a>,
    /// Pixels from one row of `color` to the next.
    pub color_stride: usize,
    /// 32768 divided by each pixel's distance along the view, read as an `i16`: larger is nearer, and negative is
    /// empty space. The view weapon's values are tripled. The underwater warp does not move them.
    pub depth: &'a mut [u16],
    /// Values from one row of `depth` to the next.
    pub depth_stride: usize,
}

impl<'a> Target<'a> {
    /// Buffers whose rows are both `width` long.
    pub fn new(color: Pixels<'a>, depth: &'a mut [u16], width: usize) -> Self {
        Self { color, color_stride: width, depth, depth_stride: width }
    }
}
