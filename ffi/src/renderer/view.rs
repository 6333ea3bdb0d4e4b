//! Where on the screen a frame goes.

use quake_renderer_soft::{Layout, MAX_SCREEN_SIZE, Rect, View, Warp, Window};

/// The greatest width or height of a picture, in pixels.
pub const QUAKE_MAX_SCREEN_SIZE: u32 = 8192;
const _: () = assert!(QUAKE_MAX_SCREEN_SIZE == MAX_SCREEN_SIZE);

/// A rectangle of pixels. The origin is the top left.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeRect {
    /// The first column.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

impl From<Rect> for QuakeRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<QuakeRect> for Rect {
    fn from(QuakeRect { x, y, width, height }: QuakeRect) -> Self {
        Self { x, y, width, height }
    }
}

/// Where on the screen a frame goes, and through what lens.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeView {
    /// The width and height of the whole screen, in pixels. id's sky is centred on it.
    pub screen: [u32; 2],
    /// The part of the screen to draw. Every pixel inside is written, and none outside is touched.
    pub rect: QuakeRect,
    /// The vertical scale over the horizontal one: 1 for square pixels, 5/6 for 320x200 on a 4:3 monitor.
    pub aspect: f32,
    /// The horizontal field of view, held to between 1 and 179 degrees. See QUAKE_FEATURE_WIDE_VIEW.
    pub fov_x: f32,
    /// The small picture that id draws under water and stretches over `rect`: its place on a screen of at most
    /// 320x200. With a width of 0 the view never warps, with or without QUAKE_FEATURE_FULL_SIZE_WARP.
    pub warp_rect: QuakeRect,
    /// As `aspect`, for `warp_rect`.
    pub warp_aspect: f32,
    /// Zeros, or the width and height in pixels of a larger picture of which `rect` shows a part: for tiled displays.
    pub projection: [u32; 2],
    /// The pixel of that larger picture that appears at the top left of `rect`.
    pub projection_offset: [u32; 2],
}

impl From<View> for QuakeView {
    fn from(View { screen, rect, aspect, fov_x, warp, window }: View) -> Self {
        let (warp_rect, warp_aspect) = warp.map(|warp| (warp.rect.into(), warp.aspect)).unwrap_or_default();
        let (projection, projection_offset) = window.map(|part| (part.projection, part.offset)).unwrap_or_default();
        Self { screen, rect: rect.into(), aspect, fov_x, warp_rect, warp_aspect, projection, projection_offset }
    }
}

impl From<QuakeView> for View {
    fn from(view: QuakeView) -> Self {
        let QuakeView { screen, rect, aspect, fov_x, warp_rect, warp_aspect, projection, projection_offset } = view;
        let warp = (warp_rect.width != 0).then_some(Warp { rect: warp_rect.into(), aspect: warp_aspect });
        let window = (projection != [0; 2]).then_some(Window { projection, offset: projection_offset });
        Self { screen, rect: rect.into(), aspect, fov_x, warp, window }
    }
}

/// A whole screen of square pixels, with a field of view of 90 degrees, that warps under water.
#[unsafe(no_mangle)]
pub extern "C" fn quake_view_default(width: u32, height: u32) -> QuakeView {
    View::new(width, height).into()
}

/// What id's rule for sizing the view starts from.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct QuakeLayout {
    /// The width and height of the screen, in pixels.
    pub screen: [u32; 2],
    /// The `viewsize` setting: the view's share of the screen's width and height, in per cent.
    pub view_size: f32,
    /// The rows at the bottom of the screen that the status bar keeps.
    pub status_bar: u32,
    /// As `QuakeView.aspect`.
    pub aspect: f32,
}

/// The view that id's sizing rule gives, with a field of view of 90 degrees: a multiple of 8 wide and of 2 high,
/// centred above the status bar.
#[unsafe(no_mangle)]
pub extern "C" fn quake_layout_view(layout: QuakeLayout) -> QuakeView {
    let QuakeLayout { screen, view_size, status_bar, aspect } = layout;
    View::from_layout(Layout { screen, view_size, status_bar, aspect }).into()
}
