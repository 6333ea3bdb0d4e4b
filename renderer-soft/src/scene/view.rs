use core::fmt;

use crate::Error;

/// The greatest width or height of a picture, in pixels.
pub const MAX_SCREEN_SIZE: u32 = 8192;

/// The most elements from one row of a buffer to the next.
pub const MAX_STRIDE: usize = 1 << 17;

/// id's screen for underwater scenes.
const WARP_SCREEN: [u32; 2] = [320, 200];

/// A rectangle of pixels. The origin is the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl Rect {
    /// A rectangle from its corner and size.
    pub const fn new(x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { x, y, width, height }
    }

    /// The column after the last.
    pub const fn right(self) -> u32 {
        self.x.saturating_add(self.width)
    }

    /// The row after the last.
    pub const fn bottom(self) -> u32 {
        self.y.saturating_add(self.height)
    }

    fn check_within(self, within: [u32; 2]) -> Result<(), Error> {
        let [width, height] = within;
        if width.max(height) > MAX_SCREEN_SIZE {
            return Err(Error::TooLarge { width, height });
        }
        if self.width == 0 || self.height == 0 || self.right() > width || self.bottom() > height {
            return Err(Error::Rect { rect: self, within });
        }
        Ok(())
    }

    /// Checks that a buffer of `length` elements, in rows of `stride`, holds this rectangle.
    pub(crate) fn check_buffer(self, buffer: &'static str, length: usize, stride: usize) -> Result<(), Error> {
        let (right, last_row) = (self.right() as usize, self.bottom().saturating_sub(1) as usize);
        if stride > MAX_STRIDE {
            return Err(Error::Stride { buffer, stride });
        }
        if stride < right || length < last_row.saturating_mul(stride).saturating_add(right) {
            return Err(Error::Buffer { buffer, length, stride, rect: self });
        }
        Ok(())
    }

    /// This rectangle's part of each of its rows in a buffer.
    pub(crate) fn rows<'a, T>(
        self,
        name: &'static str,
        buffer: &'a [T],
        stride: usize,
    ) -> Result<impl Iterator<Item = &'a [T]>, Error> {
        self.check_buffer(name, buffer.len(), stride)?;
        let rows = buffer.chunks(stride.max(1)).skip(self.y as usize).take(self.height as usize);
        Ok(rows.map(move |row| &row[self.x as usize..self.right() as usize]))
    }

    /// As [`rows`](Self::rows), for writing.
    pub(crate) fn rows_mut<'a, T>(
        self,
        name: &'static str,
        buffer: &'a mut [T],
        stride: usize,
    ) -> Result<impl Iterator<Item = &'a mut [T]>, Error> {
        self.check_buffer(name, buffer.len(), stride)?;
        let rows = buffer.chunks_mut(stride.max(1)).skip(self.y as usize).take(self.height as usize);
        Ok(rows.map(move |row| &mut row[self.x as usize..self.right() as usize]))
    }
}

impl fmt::Display for Rect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}

/// Where on the screen a frame goes, and through what lens.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    /// The width and height of the whole screen. id's sky is centred on it.
    pub screen: [u32; 2],
    /// The part of the screen to draw. Every pixel inside is written, and none outside is touched.
    pub rect: Rect,
    /// The vertical scale over the horizontal one: 1 for square pixels, 5/6 for 320x200 on a 4:3 monitor.
    pub aspect: f32,
    /// The horizontal field of view in degrees, held to 1..=179. See [`Features::WIDE_VIEW`](crate::Features).
    pub fov_x: f32,
    /// How the picture is warped when the eye is in a liquid. With `None` it never is.
    pub warp: Option<Warp>,
    /// Makes `rect` show a part of a larger picture.
    pub window: Option<Window>,
}

/// The small picture that id draws under water, and then stretches over the view.
/// [`Features::FULL_SIZE_WARP`](crate::Features) has no use for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Warp {
    /// Its place on a screen of at most 320x200.
    pub rect: Rect,
    /// As [`View::aspect`].
    pub aspect: f32,
}

/// A part of a larger projection, for tiled displays and posters. Its pixels equal those of the whole picture, and it
/// costs about as much as its rows of the whole picture do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// The width and height of the whole picture.
    pub projection: [u32; 2],
    /// The pixel of the whole picture that appears at the top left of [`View::rect`].
    pub offset: [u32; 2],
}

/// What id's rule for sizing the view starts from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The width and height of the screen.
    pub screen: [u32; 2],
    /// The `viewsize` setting: the view's share of the screen's width and height, in per cent.
    pub view_size: f32,
    /// The rows at the bottom of the screen that the status bar keeps.
    pub status_bar: u32,
    /// As [`View::aspect`].
    pub aspect: f32,
}

impl Layout {
    /// The view's rectangle: a multiple of 8 wide and of 2 high, centred above the status bar.
    pub fn rect(self) -> Rect {
        const NARROWEST: u32 = 96;
        let [screen_width, screen_height] = self.screen;
        let mut share = self.view_size.min(100.0) / 100.0;
        let mut width = (screen_width as f32 * share) as u32;
        if width < NARROWEST {
            (width, share) = (NARROWEST.min(screen_width), NARROWEST as f32 / screen_width as f32);
        }
        let room = screen_height.saturating_sub(self.status_bar);
        let width = width.min(screen_width) & !7;
        let height = ((screen_height as f32 * share) as u32).min(room) & !1;
        Rect::new((screen_width - width) / 2, (room - height) / 2, width, height)
    }

    /// The underwater picture that goes with [`rect`](Self::rect).
    pub fn warp(self) -> Warp {
        if self.screen[0] <= WARP_SCREEN[0] && self.screen[1] <= WARP_SCREEN[1] {
            return Warp { rect: self.rect(), aspect: self.aspect };
        }
        let [screen_width, screen_height] = self.screen.map(|side| side as f32);
        let width = screen_width.min(WARP_SCREEN[0] as f32);
        let height = (screen_height * (width / screen_width)).min(WARP_SCREEN[1] as f32);
        let status_bar = (self.status_bar as f32 * (height / screen_height)) as u32;
        Warp {
            rect: Self { screen: [width as u32, height as u32], status_bar, ..self }.rect(),
            aspect: self.aspect * (height / width) * (screen_width / screen_height),
        }
    }
}

impl View {
    /// A whole screen of square pixels, with a field of view of 90 degrees, that warps under water.
    pub fn new(width: u32, height: u32) -> Self {
        let layout = Layout { screen: [width, height], view_size: 100.0, status_bar: 0, aspect: 1.0 };
        Self { rect: Rect::new(0, 0, width, height), ..Self::from_layout(layout) }
    }

    /// The view that id's sizing rule gives, with a field of view of 90 degrees.
    pub fn from_layout(layout: Layout) -> Self {
        let warp = layout.warp();
        // The rule rounds down, to nothing on the smallest screens.
        let rect = Rect { width: warp.rect.width.max(1), height: warp.rect.height.max(1), ..warp.rect };
        let warp = Some(Warp { rect, ..warp });
        Self { screen: layout.screen, rect: layout.rect(), aspect: layout.aspect, fov_x: 90.0, warp, window: None }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.rect.check_within(self.screen)?;
        if let Some(Window { projection, offset: [x, y] }) = self.window {
            Rect { x, y, ..self.rect }.check_within(projection)?;
        }
        self.warp.map_or(Ok(()), |warp| warp.rect.check_within([MAX_SCREEN_SIZE; 2]))
    }
}
