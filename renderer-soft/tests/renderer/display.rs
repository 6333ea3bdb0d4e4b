//! Flashes, gamma and the screen's formats.

use proptest::prelude::*;
use quake_renderer_soft::{DisplayPalette, DisplayPixels, Error, Flash, Pixels, Rect, SimdLevel};

use crate::support::{abbey, room, seeded};

const WATER: Flash = Flash { color: [130, 80, 50], strength: 128 };
const DAMAGE: Flash = Flash { color: [255, 0, 0], strength: 150 };

/// What a grey becomes.
fn shown(grey: u8, flashes: &[Flash], gamma: f32) -> [u8; 3] {
    DisplayPalette::new(&room::palette(), flashes, gamma).colors().rgb(grey)
}

#[test]
fn flashes_apply_in_order_and_round_down() {
    assert_eq!(DisplayPalette::new(abbey::palette(), &[], 1.0).colors(), abbey::palette());
    // Half of 29, -21 and -51.
    assert_eq!(shown(101, &[WATER], 1.0), [101 + 14, 101 - 11, 101 - 26]);
    assert_eq!(shown(101, &[WATER, DAMAGE], 1.0), [197, 37, 31]);
    assert_eq!(shown(101, &[DAMAGE, WATER], 1.0), [160, 60, 45]);
}

#[test]
fn gamma_follows_ids_curve_after_the_flashes() {
    let curve = |level: u8, gamma: f32| (255.0 * ((f64::from(level) + 0.5) / 255.5).powf(gamma.into())).round() as u8;
    for (grey, gamma) in (0..=255).step_by(5).flat_map(|grey| [0.5, 0.85, 2.0].map(|gamma| (grey, gamma))) {
        assert_eq!(shown(grey, &[WATER], gamma), shown(grey, &[WATER], 1.0).map(|level| curve(level, gamma)));
    }
    assert_eq!([f32::NAN, 0.0, -1.0, f32::INFINITY].map(|gamma| shown(101, &[], gamma)[0]), [101, 255, 255, 0]);
}

/// A buffer that ends with `rect`, in which each pixel is what `inside` says and the rest is `blank`.
fn buffer<T: Copy>(rect: Rect, padding: u32, blank: T, inside: impl Fn(u32, u32) -> T) -> Vec<T> {
    let stride = rect.right() + padding;
    let pixel = |(x, y)| if (rect.x..rect.right()).contains(&x) && y >= rect.y { inside(x, y) } else { blank };
    (0..rect.bottom() * stride - padding).map(|at| pixel((at % stride, at / stride))).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_level_converts_and_tints_the_rectangle_alone(
        [x, y, width, height] in [0..9u32, 0..3u32, 1..300u32, 1..5u32],
        [from_padding, to_padding] in [0..9u32, 0..9u32],
        seed in any::<u8>(),
    ) {
        let (rect, display) = (Rect { x, y, width, height }, DisplayPalette::new(abbey::palette(), &[WATER, DAMAGE], 0.8));
        let [from_stride, to_stride] = [from_padding, to_padding].map(|padding| (rect.right() + padding) as usize);
        let index = |x: u32, y: u32| (x * 37 + y * 101 + u32::from(seed)) as u8;
        let indexed = buffer(rect, from_padding, 0, index);
        let rgba = |[red, green, blue]: [u8; 3]| u32::from_le_bytes([red, green, blue, 255]);
        let bgra = |[red, green, blue]: [u8; 3]| rgba([blue, green, red]);
        let plain = |x, y| abbey::palette().rgb(index(x, y));
        let shown = |x, y| display.colors().rgb(index(x, y));

        for display in SimdLevel::available().map(|simd| display.clone().with_simd(simd)) {
            let [mut converted, mut tinted] = [buffer(rect, to_padding, 7, |_, _| 7), buffer(rect, to_padding, 7, |x, y| rgba(plain(x, y)))];
            display.convert(&indexed, from_stride, DisplayPixels::Rgba(&mut converted), to_stride, rect)?;
            display.tint(Pixels::Rgba(&mut tinted), to_stride, rect)?;
            prop_assert!(converted == tinted && tinted == buffer(rect, to_padding, 7, |x, y| rgba(shown(x, y))));

            let mut tinted = buffer(rect, to_padding, 7, |x, y| bgra(plain(x, y)));
            display.convert(&indexed, from_stride, DisplayPixels::Bgra(&mut converted), to_stride, rect)?;
            display.tint(Pixels::Bgra(&mut tinted), to_stride, rect)?;
            prop_assert!(converted == tinted && tinted == buffer(rect, to_padding, 7, |x, y| bgra(shown(x, y))));

            let mut narrow = buffer(rect, to_padding, 7, |_, _| 7);
            display.convert(&indexed, from_stride, DisplayPixels::Rgb565(&mut narrow), to_stride, rect)?;
            let rgb565 = |[red, green, blue]: [u16; 3]| red / 8 * 2048 + green / 4 * 32 + blue / 8;
            prop_assert!(narrow == buffer(rect, to_padding, 7, |x, y| rgb565(shown(x, y).map(u16::from))));
        }
    }
}

#[test]
fn a_buffer_that_is_too_small_is_an_error() {
    let (display, rect) = (DisplayPalette::new(abbey::palette(), &[DAMAGE], 1.0), Rect::new(1, 1, 3, 2));
    let error = |buffer, length, stride| Err(Error::Buffer { buffer, length, stride, rect });
    let mut screen = [0; 12];
    assert_eq!(display.convert(&[0; 11], 4, DisplayPixels::Rgba(&mut screen), 4, rect), error("indexed", 11, 4));
    assert_eq!(display.convert(&[0; 12], 4, DisplayPixels::Bgra(&mut screen), 3, rect), error("screen", 12, 3));
    assert_eq!(display.convert(&[0; 12], 4, DisplayPixels::Rgb565(&mut [0; 11]), 4, rect), error("screen", 11, 4));
    assert_eq!(display.tint(Pixels::Rgba(&mut screen), 5, rect), error("colour", 12, 5));
    assert_eq!(display.tint(Pixels::Indexed(&mut []), 4, rect), error("colour", 0, 4));
    assert_eq!(display.convert(&[], 0, DisplayPixels::Rgba(&mut screen), 0, Rect::default()), Ok(()));
    assert_eq!(screen, [0; 12]);
}
