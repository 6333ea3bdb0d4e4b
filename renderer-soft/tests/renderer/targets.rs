//! The host's buffers: what is written, what is left alone, and what is refused.

use proptest::prelude::*;
use quake_math::{Axes, Vec3};
use quake_renderer_soft::{Error, Frame, MAX_SCREEN_SIZE, Options, Rect, Statics, Target, View, Warp, Window};

use crate::support::abbey::{self, Scene};
use crate::support::room::{self, Room};
use crate::support::{Format, Reversed, Shot, presets, seeded};

const BLANK: u8 = 0x5A;

/// The least length of a buffer that holds `rect`.
fn length(rect: Rect, stride: usize) -> usize {
    (rect.bottom() as usize - 1) * stride + rect.right() as usize
}

/// What `buffer` should be if it holds `picture` in `rect` and is blank elsewhere.
fn framed<T: Copy + From<u8>>(picture: &[T], rect: Rect, stride: usize, length: usize) -> Vec<T> {
    let mut buffer = vec![BLANK.into(); length];
    for (y, row) in (rect.y as usize..).zip(picture.chunks(rect.width as usize)) {
        buffer[y * stride + rect.x as usize..][..row.len()].copy_from_slice(row);
    }
    buffer
}

#[test]
fn the_rectangle_is_filled_and_nothing_else_is_touched() {
    let scenes: Vec<_> = Scene::tour().collect();
    let renderer = std::cell::RefCell::new(abbey::renderer(Options::default()));
    let rects =
        (0..20u32, 0..20u32, 1..90u32, 1..70u32).prop_map(|(x, y, width, height)| Rect::new(x, y, width, height));
    proptest!(seeded(200), |(
        rect in rects,
        padding in [0..9usize, 0..9usize],
        tail in prop::sample::select(&[0, 300][..]),
        scene in 0..scenes.len(),
        preset in prop::sample::select(presets().to_vec()),
        format in prop::sample::select(&Format::ALL[..]),
        pixel_scale in 1..3u32,
    )| {
        let (renderer, frame) = (&mut *renderer.borrow_mut(), scenes[scene].frame(View { rect, ..View::new(110, 90) }));
        renderer.set_options(Options { pixel_scale, ..preset });
        let expected = Shot::take(renderer, &frame, format).crop(rect);

        let [color_stride, depth_stride] = padding.map(|padding| rect.right() as usize + padding);
        let mut color = vec![BLANK.into(); length(rect, color_stride) + tail];
        let mut depth = vec![BLANK.into(); length(rect, depth_stride) + tail];
        format.lend(&mut color, |color| {
            renderer.draw_with(&frame, &mut Target { color, color_stride, depth: &mut depth, depth_stride }, &Reversed(3))
        })?;
        prop_assert!(color == framed(&expected.color, rect, color_stride, color.len()));
        prop_assert!(depth == framed(&expected.depth, rect, depth_stride, depth.len()));
    });
}

/// Why `frame` cannot be drawn into buffers of these lengths and strides, which must be left as they were.
fn refusal(
    frame: &Frame,
    format: Format,
    [color_length, color_stride, depth_length, depth_stride]: [usize; 4],
) -> Error {
    let (mut color, mut depth) = (vec![BLANK.into(); color_length], vec![BLANK.into(); depth_length]);
    let result = format.lend(&mut color, |color| {
        room::renderer(Options::default())
            .draw(frame, &mut Target { color, color_stride, depth: &mut depth, depth_stride })
    });
    assert!(
        color.iter().all(|&pixel| pixel == u32::from(BLANK)) && depth.iter().all(|&value| value == u16::from(BLANK))
    );
    result.unwrap_err()
}

#[test]
fn a_buffer_that_is_too_small_is_an_error() {
    let (map, rect) = (Room::default().map(), Rect::new(3, 2, 20, 10));
    let (frame, enough) = (Frame::new(&map, View { rect, ..View::new(32, 32) }), length(rect, 25));
    for format in Format::ALL {
        for (length, stride) in [(enough - 1, 25), (0, 25), (1000, 22), (1000, 0)] {
            let error = |buffer| Error::Buffer { buffer, length, stride, rect };
            assert_eq!(refusal(&frame, format, [length, stride, enough, 25]), error("colour"));
            assert_eq!(refusal(&frame, format, [enough, 25, length, stride]), error("depth"));
        }
        let stride = usize::MAX;
        assert_eq!(refusal(&frame, format, [1000, stride, enough, 25]), Error::Stride { buffer: "colour", stride });
    }
}

#[test]
fn a_bad_view_is_an_error() {
    let (map, view) = (Room::default().map(), View::new(32, 32));
    let refuse = |view| refusal(&Frame::new(&map, view), Format::Indexed, [1024, 32, 1024, 32]);
    for rect in [[0, 0, 0, 8], [0, 0, 8, 0], [1, 0, 32, 32], [0, 1, 32, 32], [u32::MAX, 0, 2, 2], [0, 2, 2, u32::MAX]] {
        let rect = Rect::new(rect[0], rect[1], rect[2], rect[3]);
        assert_eq!(refuse(View { rect, ..view }), Error::Rect { rect, within: [32, 32] });
    }
    let (width, height) = (MAX_SCREEN_SIZE + 1, 32);
    assert_eq!(refuse(View { screen: [width, height], ..view }), Error::TooLarge { width, height });

    let window = |projection, offset| View { window: Some(Window { projection, offset }), ..view };
    assert_eq!(refuse(window([width, height], [0, 0])), Error::TooLarge { width, height });
    assert!(matches!(refuse(window([64, 64], [33, 0])), Error::Rect { .. }));
    assert!(matches!(
        refuse(View { warp: Some(Warp { rect: Rect::default(), aspect: 1.0 }), ..view }),
        Error::Rect { .. }
    ));
    for [width, height] in [[0, 0], [0, 500], [500, 0], [u32::MAX; 2]] {
        assert!(matches!(refuse(View::new(width, height)), Error::Rect { .. } | Error::TooLarge { .. }));
    }
}

#[test]
fn another_maps_statics_are_an_error() {
    let (map, statics) = (Room::default().map(), Statics::new(&abbey::MAP));
    let frame = Frame { statics: Some(&statics), ..Frame::new(&map, View::new(32, 32)) };
    assert_eq!(refusal(&frame, Format::Rgba, [1024, 32, 1024, 32]), Error::ForeignStatics);
}

#[test]
fn the_outcome_describes_the_frame() {
    let map = Room::default().map();
    let frame = Frame { origin: Vec3::new(-100.0, 0.0, 0.0), angles: Vec3::new(1.0, 2.0, 3.0), ..room::frame(&map) };
    let outcome = room::shoot(Options::default(), &frame, Format::Indexed).outcome;
    assert_eq!(outcome.axes, Axes::from_angles(frame.angles));
    assert_eq!((outcome.contents, outcome.warped, outcome.visible_faces, outcome.lit_faces), (-1, false, 5, 5));

    let pool = Scene::named("pool");
    let outcome =
        Shot::take(&mut abbey::renderer(Options::classic()), &pool.frame(frame.view), Format::Indexed).outcome;
    assert_eq!((outcome.contents, outcome.warped), (-3, true));
    assert!(outcome.models >= 3 && outcome.triangles > outcome.models && outcome.spans >= 120, "{outcome:?}");
}
