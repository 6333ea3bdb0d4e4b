//! A map's baked light, on grids that follow each face's texture.

use alloc::vec::Vec;

use quake_formats::bsp::{self, Bsp};
use quake_formats::lightmap::{Lightmap, Styles};
use quake_math::Vec3;

use super::{Face, FaceKind, Texturing};

const NO_STYLE: u8 = 255;
/// id's lightmaps have a sample every 2 to this power texels.
const USUAL_SPACING_BITS: u8 = 4;
/// The BSPX lumps that change where a face's samples are.
const LAYOUT_LUMPS: [&str; 5] = ["DECOUPLED_LM", "LMSHIFT", "LMOFFSET", "LMSTYLE", "LMSTYLE16"];

#[derive(Clone, Copy)]
pub struct FaceLight {
    /// The style of each grid, and then `NO_STYLE`.
    pub styles: [u8; 4],
    pub spacing_bits: u8,
    first: u32,
}

impl FaceLight {
    const DARK: Self = Self { styles: [NO_STYLE; 4], spacing_bits: USUAL_SPACING_BITS, first: 0 };

    pub fn grid_count(&self) -> usize {
        self.styles.iter().take_while(|&&style| style != NO_STYLE).count()
    }
}

pub struct Grid<'a> {
    pub samples: &'a [u8],
    pub columns: usize,
    pub spacing_bits: u32,
}

pub struct Lightmaps {
    /// A map without light is drawn at full brightness.
    pub is_lit: bool,
    pub faces: Vec<FaceLight>,
    grey: Vec<u8>,
    /// Red, green and blue. They are empty if the light is grey.
    channels: [Vec<u8>; 3],
    /// The samples that may still be added, so that a small file cannot ask for many.
    allowance: usize,
}

impl Lightmaps {
    /// A grid for each of a face's styles, of one channel or of grey.
    #[inline]
    pub fn grids(&self, face: usize, extent: [i32; 2], channel: Option<usize>) -> impl Iterator<Item = Grid<'_>> {
        let light = &self.faces[face];
        let [columns, rows] = grid_size(extent, light.spacing_bits);
        let plane =
            channel.map(|channel| &self.channels[channel]).filter(|plane| !plane.is_empty()).unwrap_or(&self.grey);
        let grids = plane[light.first as usize..].chunks(columns * rows).take(light.grid_count());
        grids.map(move |samples| Grid { samples, columns, spacing_bits: light.spacing_bits.into() })
    }

    /// What id's engine reads, with the colours of `light` if they are laid out alike.
    pub fn plain(bsp: &Bsp, light: &bsp::Lightmaps, faces: &[Face], texturing: &[Texturing]) -> Self {
        let (stored, bytes_a_sample) = (bsp.lighting(), bsp.variant().light_channels());
        let mut colors = colors_of(light);
        if colors.len() * bytes_a_sample != stored.len()
            || matches!(light.samples(), quake_formats::lightmap::Samples::Grey(_))
        {
            colors.clear();
        }
        let mut lightmaps = Self::new(stored.len());
        for ((stored_face, face), texturing) in bsp.faces().iter().zip(faces).zip(texturing) {
            let offset = stored_face.light_offset.filter(|_| takes_light(bsp, &stored_face, face));
            let styles = if offset.is_some() { Styles::from_bytes(&stored_face.styles) } else { Styles::default() };
            let [columns, rows] = bsp.face_extents(&stored_face).lightmap_size().map(u64::from);
            let first = u64::from(offset.unwrap_or(0)) / bytes_a_sample as u64;
            lightmaps.add_face(&styles, texturing.extent, USUAL_SPACING_BITS, |grid, [column, row]| {
                let [column, row] = [(column as u64).min(columns - 1), (row as u64).min(rows - 1)];
                let at = usize::try_from(first + (grid as u64 * rows + row) * columns + column).unwrap_or(usize::MAX);
                let color = (!colors.is_empty()).then(|| colors.get(at).copied().unwrap_or_default());
                let grey = if bytes_a_sample == 1 { stored.get(at).copied() } else { color.map(grey_of) };
                (grey.unwrap_or(0), color)
            });
        }
        lightmaps
    }

    /// The light of BSPX, resampled, unless it has the same layout as the plain one.
    pub fn scaled(bsp: &Bsp, light: &bsp::Lightmaps, faces: &[Face], texturing: &[Texturing]) -> Option<Self> {
        let has_own_layout =
            bsp.lighting().is_empty() || LAYOUT_LUMPS.iter().any(|&name| bsp.bspx().get(name).is_some());
        if light.samples().is_empty() || !has_own_layout {
            return None;
        }
        // A `.lit` file adds colours, and leaves the grey as the map has it.
        let (mut lightmaps, own_light) = (Self::new(light.samples().len()), bsp.lightmaps());
        let (mut colors, mut own_colors) = (Vec::new(), Vec::new());
        for (index, ((stored_face, face), texturing)) in bsp.faces().iter().zip(faces).zip(texturing).enumerate() {
            let Some(lightmap) =
                light.get(index).filter(|_| takes_light(bsp, &stored_face, face) && lightmaps.allowance > 0)
            else {
                lightmaps.faces.push(FaceLight::DARK);
                continue;
            };
            colors.resize(lightmap.samples().len(), [0; 3]);
            lightmap.samples().to_rgb(&mut colors);
            own_colors.clone_from(&colors);
            own_light.get(index).unwrap_or(lightmap).samples().to_rgb(&mut own_colors);
            lightmaps.allowance = lightmaps.allowance.saturating_sub(colors.len());
            let resampler = Resampler::new(&lightmap, face, texturing);
            let (spacing_bits, [columns, rows]) = (resampler.spacing_bits(), resampler.size);
            lightmaps.add_face(&lightmap.styles(), texturing.extent, spacing_bits, |grid, sample| {
                let (first, texel) = (grid * columns * rows, sample.map(|sample| (sample << spacing_bits) as f32));
                (
                    grey_of(resampler.sample(&own_colors[first..], texel)),
                    Some(resampler.sample(&colors[first..], texel)),
                )
            });
        }
        Some(lightmaps)
    }

    fn new(stored_samples: usize) -> Self {
        let allowance = stored_samples.saturating_mul(16).saturating_add(1 << 16).min(u32::MAX as usize);
        Self {
            is_lit: stored_samples > 0,
            faces: Vec::new(),
            grey: Vec::new(),
            channels: Default::default(),
            allowance,
        }
    }

    /// `sample` gives the grey and any colour at a column and row of a grid.
    fn add_face(
        &mut self,
        styles: &[u16],
        extent: [i32; 2],
        spacing_bits: u8,
        sample: impl Fn(usize, [usize; 2]) -> (u8, Option<[u8; 3]>),
    ) {
        let mut light = FaceLight { spacing_bits, first: self.grey.len() as u32, ..FaceLight::DARK };
        let [columns, rows] = grid_size(extent, spacing_bits);
        for (grid, (slot, &style)) in light.styles.iter_mut().zip(styles).enumerate() {
            let Some(allowance) = self.allowance.checked_sub(columns * rows).filter(|_| self.is_lit) else { break };
            (self.allowance, *slot) = (allowance, style.min(u16::from(NO_STYLE) - 1) as u8);
            for row in 0..rows {
                for column in 0..columns {
                    let (grey, color) = sample(grid, [column, row]);
                    self.grey.push(grey);
                    self.channels
                        .iter_mut()
                        .zip(color.into_iter().flatten())
                        .for_each(|(plane, value)| plane.push(value));
                }
            }
        }
        self.faces.push(light);
    }
}

fn grid_size(extent: [i32; 2], spacing_bits: u8) -> [usize; 2] {
    extent.map(|extent| (extent as usize >> spacing_bits) + 1)
}

fn colors_of(light: &bsp::Lightmaps) -> Vec<[u8; 3]> {
    let mut colors = alloc::vec![[0; 3]; light.samples().len()];
    light.samples().to_rgb(&mut colors);
    colors
}

fn grey_of(color: [u8; 3]) -> u8 {
    (color.iter().map(|&channel| u32::from(channel)).sum::<u32>() / 3) as u8
}

fn takes_light(bsp: &Bsp, stored: &bsp::Face, face: &Face) -> bool {
    match face.kind {
        FaceKind::Solid | FaceKind::Fence => true,
        FaceKind::Liquid(_) => !bsp.texinfos().at(stored.texinfo as usize).is_special(),
        FaceKind::Sky => false,
    }
}

/// From a face's texels to the samples of a lightmap that need not follow them.
struct Resampler {
    size: [usize; 2],
    /// For the column and for the row: its value at the face's corner, and its change for a texel of s and of t.
    axes: [[f32; 3]; 2],
}

impl Resampler {
    fn new(lightmap: &Lightmap, face: &Face, texturing: &Texturing) -> Self {
        let ([s, t], normal, grid) = (texturing.axes, face.plane.normal, lightmap.grid());
        let inverse_volume = 1.0 / s.direction.dot(t.direction.cross(normal));
        let [per_s, per_t, per_height]: [Vec3; 3] =
            [t.direction.cross(normal), normal.cross(s.direction), s.direction.cross(t.direction)]
                .map(|dual| dual * inverse_volume);
        let [first_s, first_t] = texturing.corner.map(|corner| corner as f32);
        let corner = per_s * (first_s - s.offset) + per_t * (first_t - t.offset) + per_height * face.plane.dist;
        Self {
            size: grid.size.map(|size| size as usize),
            axes: grid.axes.map(|axis| [axis.coordinate(corner), axis.direction.dot(per_s), axis.direction.dot(per_t)]),
        }
    }

    /// The spacing that comes nearest to the lightmap's own.
    fn spacing_bits(&self) -> u8 {
        let density = self.axes.iter().map(|&[_, per_s, per_t]| libm::hypotf(per_s, per_t)).fold(0.0, f32::max);
        (libm::roundf(-libm::log2f(density)) as u8).clamp(1, USUAL_SPACING_BITS)
    }

    /// The light at a texel, between the four samples around it.
    fn sample(&self, colors: &[[u8; 3]], [s, t]: [f32; 2]) -> [u8; 3] {
        let [across, down] = [0, 1].map(|axis| {
            let ([first, per_s, per_t], last) = (self.axes[axis], self.size[axis] - 1);
            let place = (first + s * per_s + t * per_t).max(0.0).min(last as f32);
            let fraction = place - place as usize as f32;
            [(place as usize, 1.0 - fraction), (last.min(place as usize + 1), fraction)]
        });
        core::array::from_fn(|channel| {
            let corners = down.iter().flat_map(|down| across.iter().map(move |across| (across, down)));
            let parts = corners.map(|(&(x, x_share), &(y, y_share))| {
                f32::from(colors[y * self.size[0] + x][channel]) * x_share * y_share
            });
            (parts.sum::<f32>() + 0.5) as u8
        })
    }
}
