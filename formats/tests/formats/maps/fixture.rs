//! A tiny map, packed byte by byte so that it shares no code with the reader or the writer.

use std::ops::{Index, IndexMut};

use quake_formats::bsp::{Bsp, Lump, Variant};

pub const VARIANTS: [Variant; 7] = {
    use Variant::*;
    [Bsp29, Bsp2, Rmq, Hexen2, Hexen2Bsp2, Hexen2Rmq, HalfLife]
};

pub fn ints(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn shorts(values: &[i32]) -> Vec<u8> {
    values.iter().flat_map(|&value| (value as u16).to_le_bytes()).collect()
}

pub fn floats(values: &[f32]) -> Vec<u8> {
    values.iter().flat_map(|value| value.to_le_bytes()).collect()
}

pub fn padded(name: &str, length: usize) -> Vec<u8> {
    name.bytes().chain(std::iter::repeat(0)).take(length).collect()
}

/// A texture whose mips are filled with 1, 2, 3 and 4.
pub fn texture(name: &str, width: i32, height: i32) -> Vec<u8> {
    let sizes = [0, 1, 2, 3].map(|level| (width >> level) * (height >> level));
    let offsets = [0, 1, 2, 3].map(|level| 40 + sizes[..level].iter().sum::<i32>());
    let pixels = (1..).zip(sizes).flat_map(|(fill, size)| vec![fill; size as usize]).collect();
    [padded(name, 16), ints(&[width, height]), ints(&offsets), pixels].concat()
}

/// A texture lump. An empty texture stands for the offset -1.
pub fn texture_lump(textures: &[Vec<u8>]) -> Vec<u8> {
    let mut table = vec![textures.len() as i32];
    let mut offset = 4 + 4 * textures.len() as i32;
    for texture in textures {
        table.push(if texture.is_empty() { -1 } else { offset });
        offset += texture.len() as i32;
    }
    [ints(&table), textures.concat()].concat()
}

/// A floor of 64x32 units at z = 0, with air above and solid below. Its lightmap is 5x3 samples that count from 0.
#[derive(Clone)]
pub struct Map {
    pub variant: Variant,
    lumps: [Vec<u8>; 15],
    pub bspx: Vec<(&'static str, Vec<u8>)>,
}

impl Default for Map {
    fn default() -> Self {
        Self::new(Variant::Bsp29)
    }
}

impl Map {
    pub fn new(variant: Variant) -> Self {
        let mut map = Self { variant, lumps: Default::default(), bspx: Vec::new() };
        map[Lump::Entities] = b"{\n\"classname\" \"worldspawn\"\n}\n\0".to_vec();
        map[Lump::Planes] = [floats(&[0.0, 0.0, 1.0, 0.0]), ints(&[2])].concat();
        map[Lump::Textures] = texture_lump(&[texture("floor", 32, 16)]);
        map[Lump::Vertices] = floats(&[0.0, 0.0, 0.0, 0.0, 32.0, 0.0, 64.0, 32.0, 0.0, 64.0, 0.0, 0.0]);
        map[Lump::Visibility] = vec![1];
        map[Lump::Nodes] = map.node([-2, -1], [0, 1]);
        map[Lump::TexInfos] = Self::texinfo(0, 0);
        map[Lump::Faces] = map.face([0, 4], [0, 255, 255, 255], 0);
        map[Lump::Lighting] = (0..15).flat_map(|sample| vec![sample; variant.light_channels()]).collect();
        map[Lump::ClipNodes] = map.clip_node([-1, -2]);
        map[Lump::Leaves] = [map.leaf(-2, -1, [0, 0]), map.leaf(-1, 0, [0, 1])].concat();
        map[Lump::LeafFaces] = map.indices(&[0]);
        map[Lump::Edges] = map.indices(&[0, 0, 0, 1, 1, 2, 3, 2, 3, 0]);
        map[Lump::SurfaceEdges] = ints(&[1, 2, -3, 4]);
        map[Lump::Models] = map.model(0, 1, [0, 1]);
        map
    }

    /// The BSP29 map with one lump replaced.
    pub fn with(lump: Lump, bytes: Vec<u8>) -> Self {
        let mut map = Self::default();
        map[lump] = bytes;
        map
    }

    pub fn indices(&self, values: &[i32]) -> Vec<u8> {
        let narrow = matches!(self.variant, Variant::Bsp29 | Variant::Hexen2 | Variant::HalfLife);
        if narrow { shorts(values) } else { ints(values) }
    }

    fn bounds(&self) -> Vec<u8> {
        let corners = [-8, -8, -8, 72, 40, 8];
        let wide = matches!(self.variant, Variant::Bsp2 | Variant::Hexen2Bsp2);
        if wide { floats(&corners.map(|value| value as f32)) } else { shorts(&corners) }
    }

    pub fn texinfo(texture: i32, flags: i32) -> Vec<u8> {
        [floats(&[1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0]), ints(&[texture, flags])].concat()
    }

    pub fn face(&self, [first_edge, edges]: [i32; 2], styles: [u8; 4], light: i32) -> Vec<u8> {
        [self.indices(&[0, 0]), ints(&[first_edge]), self.indices(&[edges, 0]), styles.into(), ints(&[light])].concat()
    }

    pub fn node(&self, children: [i32; 2], faces: [i32; 2]) -> Vec<u8> {
        [ints(&[0]), self.indices(&children), self.bounds(), self.indices(&faces)].concat()
    }

    pub fn clip_node(&self, children: [i32; 2]) -> Vec<u8> {
        [ints(&[0]), self.indices(&children)].concat()
    }

    pub fn leaf(&self, contents: i32, visibility: i32, leaf_faces: [i32; 2]) -> Vec<u8> {
        [ints(&[contents, visibility]), self.bounds(), self.indices(&leaf_faces), vec![1, 2, 3, 4]].concat()
    }

    pub fn model(&self, clip_root: i32, visible_leaves: i32, faces: [i32; 2]) -> Vec<u8> {
        let unused_hulls = vec![0; if self.variant.is_hexen2() { 5 } else { 1 }];
        let place = floats(&[1.0, 1.0, -7.0, 63.0, 31.0, 7.0, 0.0, 0.0, 0.0]);
        [place, ints(&[0, clip_root, clip_root]), ints(&unused_hulls), ints(&[visible_leaves]), ints(&faces)].concat()
    }

    /// The file. Lumps are not aligned, and lie in the opposite order to the directory's.
    pub fn bytes(&self) -> Vec<u8> {
        let mut file = match self.variant {
            Variant::Bsp29 | Variant::Hexen2 => ints(&[29]),
            Variant::HalfLife => ints(&[30]),
            Variant::Bsp2 | Variant::Hexen2Bsp2 => b"BSP2".to_vec(),
            Variant::Rmq | Variant::Hexen2Rmq => b"2PSB".to_vec(),
        };
        file.resize(125, 0);
        for (index, lump) in self.lumps.iter().enumerate().rev() {
            let span = ints(&[file.len() as i32, lump.len() as i32]);
            file[4 + 8 * index..][..8].copy_from_slice(&span);
            file.extend(lump);
        }
        if !self.bspx.is_empty() {
            file.resize(file.len().next_multiple_of(4), 0);
            file.extend([b"BSPX".to_vec(), ints(&[self.bspx.len() as i32])].concat());
            let mut offset = file.len() + 32 * self.bspx.len();
            for (name, lump) in &self.bspx {
                file.extend([padded(name, 24), ints(&[offset as i32, lump.len() as i32])].concat());
                offset += lump.len();
            }
            file.extend(self.bspx.iter().flat_map(|(_, lump)| lump));
        }
        file
    }

    pub fn parse(&self) -> Bsp<'static> {
        Bsp::parse(self.bytes().leak()).unwrap()
    }

    pub fn error(&self) -> String {
        Bsp::parse(&self.bytes()).unwrap_err().to_string()
    }
}

impl Index<Lump> for Map {
    type Output = Vec<u8>;

    fn index(&self, lump: Lump) -> &Vec<u8> {
        &self.lumps[lump as usize]
    }
}

impl IndexMut<Lump> for Map {
    fn index_mut(&mut self, lump: Lump) -> &mut Vec<u8> {
        &mut self.lumps[lump as usize]
    }
}

pub fn warnings(bsp: &Bsp<'_>) -> Vec<String> {
    bsp.warnings().iter().map(ToString::to_string).collect()
}
