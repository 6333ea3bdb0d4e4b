//! A drawn picture, the same in every format.

use quake_renderer_soft::{Frame, Jobs, OneThread, Outcome, Pixels, Rect, Renderer, Target};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Indexed,
    Rgba,
    Bgra,
}

impl Format {
    pub const ALL: [Self; 3] = [Self::Indexed, Self::Rgba, Self::Bgra];

    /// Lends `buffer` in this format. Indexed pixels are the low bytes.
    pub fn lend<T>(self, buffer: &mut [u32], borrower: impl FnOnce(Pixels) -> T) -> T {
        match self {
            Self::Rgba => borrower(Pixels::Rgba(buffer)),
            Self::Bgra => borrower(Pixels::Bgra(buffer)),
            Self::Indexed => {
                let mut bytes: Vec<u8> = buffer.iter().map(|&pixel| pixel as u8).collect();
                let result = borrower(Pixels::Indexed(&mut bytes));
                buffer.iter_mut().zip(bytes).for_each(|(pixel, byte)| *pixel = byte.into());
                result
            }
        }
    }
}

#[derive(Clone)]
pub struct Shot {
    pub size: [u32; 2],
    pub color: Vec<u32>,
    pub depth: Vec<u16>,
    pub outcome: Outcome,
}

impl Shot {
    pub fn take(renderer: &mut Renderer, frame: &Frame, format: Format) -> Self {
        Self::take_with(renderer, frame, format, &OneThread, 0)
    }

    /// The whole screen, whose buffers were first filled with `blank`.
    pub fn take_with(renderer: &mut Renderer, frame: &Frame, format: Format, jobs: &dyn Jobs, blank: u8) -> Self {
        let [width, height] = frame.view.screen.map(|side| side as usize);
        let (mut color, mut depth) = (vec![blank.into(); width * height], vec![blank.into(); width * height]);
        let outcome = format
            .lend(&mut color, |pixels| renderer.draw_with(frame, &mut Target::new(pixels, &mut depth, width), jobs));
        Self { size: frame.view.screen, color, depth, outcome: outcome.unwrap() }
    }

    /// Every pixel's column and row.
    pub fn places(&self) -> impl Iterator<Item = [u32; 2]> + use<> {
        let [width, height] = self.size;
        (0..height).flat_map(move |y| (0..width).map(move |x| [x, y]))
    }

    /// A pixel's colour and depth.
    pub fn at(&self, [x, y]: [u32; 2]) -> (u32, u16) {
        let index = (y * self.size[0] + x) as usize;
        (self.color[index], self.depth[index])
    }

    /// A pixel's first byte: its index, or with the grey palette its brightness in any format.
    pub fn level(&self, place: [u32; 2]) -> u8 {
        self.at(place).0 as u8
    }

    pub fn center(&self) -> [u8; 4] {
        self.at(self.size.map(|side| side / 2)).0.to_le_bytes()
    }

    /// The places that have this [`level`](Self::level).
    pub fn showing(&self, level: u8) -> Vec<[u32; 2]> {
        self.places().filter(|&place| self.level(place) == level).collect()
    }

    pub fn crop(&self, rect: Rect) -> Self {
        self.resampled([rect.width, rect.height], |[x, y]| [rect.x + x, rect.y + y])
    }

    /// A picture of `size`, each of whose pixels is taken from the place that `source` gives.
    pub fn resampled(&self, size: [u32; 2], source: impl Fn([u32; 2]) -> [u32; 2]) -> Self {
        let empty = Self { size, color: Vec::new(), depth: Vec::new(), outcome: self.outcome };
        let (color, depth) = empty.places().map(|place| self.at(source(place))).unzip();
        Self { color, depth, ..empty }
    }

    /// The share of the pixels that pass a test.
    pub fn share(&self, test: impl Fn([u32; 2]) -> bool) -> f32 {
        self.places().filter(|&place| test(place)).count() as f32 / self.color.len() as f32
    }

    /// The share of the pixels that have the same colour in both.
    pub fn likeness(&self, other: &Self) -> f32 {
        assert_eq!(self.size, other.size);
        self.share(|place| self.at(place).0 == other.at(place).0)
    }

    /// Asserts that every colour and depth is the same.
    #[track_caller]
    pub fn assert_same(&self, other: &Self, case: impl std::fmt::Debug) {
        assert_eq!(self.size, other.size, "{case:?}");
        let mut differences = self.places().filter(|&place| self.at(place) != other.at(place));
        if let Some(first) = differences.next() {
            let (count, ours, theirs) = (differences.count() + 1, self.at(first), other.at(first));
            panic!("{case:?}: {count} pixels differ, the first at {first:?}: {ours:x?} and {theirs:x?}");
        }
    }
}
