//! A sealed cube around the origin, in a palette of greys: every pixel of its pictures can be worked out by hand.

use std::array::from_fn;

use quake_formats::bsp::{
    Bsp, BspWriter, Child, ClipChild, Contents, Edge, Face, Leaf, Lump, MapPlane, Model, Node, SurfaceEdge, TexInfo,
    TextureAxis, Variant,
};
use quake_formats::palette::{Colormap, Palette};
use quake_formats::texture::MipTexture;
use quake_math::{Axes, Bounds, Plane, Vec3};
use quake_renderer_soft::{Frame, LIGHT_STYLES, Map, Options, Renderer, View};

use super::{Format, Shot};

/// Colours from this one up ignore light.
pub const FIRST_GLOWING: u8 = 64;
/// A colour that takes light, and the light that leaves it as it is.
pub const MATTE: u8 = 60;
pub const NORMAL_LIGHT: u8 = 127;
/// The usual colours of the walls and of the slab.
pub const WALL: u8 = 80;
pub const PROP: u8 = 200;
/// Where the pane crosses the x axis.
pub const PANE_X: f32 = 64.0;

pub fn palette() -> Palette {
    Palette(from_fn(|index| [index as u8; 3]))
}

pub fn renderer(options: Options) -> Renderer {
    let shade =
        |level: usize, index: usize| if index < FIRST_GLOWING.into() { index * (64 - level) / 32 } else { index };
    Renderer::new(&palette(), &Colormap(from_fn(|level| from_fn(|index| shade(level, index) as u8))), options)
}

pub fn shoot(options: Options, frame: &Frame, format: Format) -> Shot {
    Shot::take(&mut renderer(options), frame, format)
}

/// From the origin along x, at 160x120, with every style at exactly normal brightness.
pub fn frame(map: &Map) -> Frame<'_> {
    Frame { styles: &[256; LIGHT_STYLES], ..Frame::new(map, View::new(160, 120)) }
}

/// The direction of a pixel, one unit long along the view. `focal` is the pixels for a unit across at that distance.
pub fn ray(frame: &Frame, focal: f32, place: [u32; 2]) -> Vec3 {
    let [right, down] = [0, 1].map(|axis| (place[axis] as f32 + 0.5 - frame.view.screen[axis] as f32 / 2.0) / focal);
    let axes = Axes::from_angles(frame.angles);
    axes.forward + axes.right * right - axes.up * down
}

/// A texture as a map stores it.
#[derive(Clone)]
pub struct Texture(Vec<u8>);

impl Texture {
    /// `texel` is given a mip level and a place at full size.
    pub fn new(name: &str, [width, height]: [u32; 2], texel: impl Fn(u32, [u32; 2]) -> u8) -> Self {
        const HEADER_BYTES: usize = 40;
        let (mut fields, mut texels) = (vec![width, height], Vec::new());
        for mip in 0..4 {
            fields.push((HEADER_BYTES + texels.len()) as u32);
            for y in (0..height).step_by(1 << mip) {
                texels.extend((0..width).step_by(1 << mip).map(|x| texel(mip, [x, y])));
            }
        }
        Self([format!("{name:\0<16}").as_bytes(), bytemuck::cast_slice(&fields), &texels].concat())
    }

    pub fn plain(name: &str, color: u8) -> Self {
        Self::new(name, [64; 2], |_, _| color)
    }
}

#[derive(Clone)]
pub struct Room {
    /// From the origin to each wall.
    pub reach: f32,
    /// The texture of the wall at +x, and that of the other five. On a wall across axis `n`, s is axis `n + 1`.
    pub far_wall: Texture,
    pub walls: Texture,
    /// A face from wall to wall at [`PANE_X`], seen from the origin.
    pub pane: Option<Texture>,
    pub contents: Contents,
    /// The light at each point. The lighting lump has its mean.
    pub light: fn(Vec3) -> [u8; 3],
    pub has_bspx_colors: bool,
    /// Whether BSPX has the light every 4 units, beside the usual 16.
    pub has_fine_light: bool,
    pub entities: &'static str,
}

impl Default for Room {
    fn default() -> Self {
        Self::of(Texture::plain("wall", WALL))
    }
}

impl Room {
    pub fn of(walls: Texture) -> Self {
        Self {
            reach: 128.0,
            far_wall: walls.clone(),
            walls,
            pane: None,
            contents: Contents::EMPTY,
            light: |_| [NORMAL_LIGHT; 3],
            has_bspx_colors: false,
            has_fine_light: false,
            entities: r#"{ "classname" "worldspawn" }"#,
        }
    }

    /// How many times `ray` reaches from `eye` to a wall, and the texture coordinates there.
    pub fn cast(&self, eye: Vec3, ray: Vec3) -> (f32, [f32; 2]) {
        let distance = |axis: usize| (self.reach.copysign(ray[axis]) - eye[axis]) / ray[axis];
        let axis = (0..3).min_by(|&a, &b| distance(a).total_cmp(&distance(b))).unwrap();
        let point = eye + ray * distance(axis);
        (distance(axis), [point[(axis + 1) % 3], point[(axis + 2) % 3]])
    }

    /// Its model 1 is a slab: a square of 32 units and of colour [`PROP`], which faces -x.
    pub fn map(&self) -> Map {
        Map::new(&Bsp::parse(&self.to_bytes()).unwrap())
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let squares = self.squares();
        let mut writer = BspWriter::new(Variant::Bsp29);
        let slab = Texture::plain("slab", PROP);
        let textures = [&self.walls, &self.far_wall, self.pane.as_ref().unwrap_or(&slab), &slab];
        writer.set_textures(&textures.map(|texture| Some(MipTexture::parse(&texture.0).unwrap()))).unwrap();
        writer.set_lump(Lump::Entities, self.entities.as_bytes());
        let light_offsets = self.write_light(&squares, &mut writer);
        write_faces(&squares, &light_offsets, &mut writer);
        self.write_tree(&squares, &mut writer);
        writer.to_bytes().unwrap()
    }

    /// The six walls, the pane and the slab.
    fn squares(&self) -> Vec<Square> {
        let wall = |number: usize| {
            let (axis, back) = (number / 2, number % 2 == 1);
            let place = if back { self.reach } else { -self.reach };
            Square { axis, place, back, reach: self.reach, texture: u32::from(number == 1) }
        };
        let pane = Square { place: PANE_X, texture: 2, ..wall(1) };
        (0..6).map(wall).chain([pane, Square { place: 0.0, reach: 16.0, texture: 3, ..pane }]).collect()
    }

    /// Returns where each face's usual lightmap starts.
    fn write_light(&self, squares: &[Square], writer: &mut BspWriter) -> Vec<u32> {
        let mut colors = Vec::new();
        let mut add_lightmaps = |spacing: usize| -> Vec<u32> {
            let add = |square: &Square| {
                let (first, steps) = (colors.len(), (-square.reach as i32..=square.reach as i32).step_by(spacing));
                for t in steps.clone() {
                    colors.extend(steps.clone().map(|s| (self.light)(square.point([s as f32, t as f32]))));
                }
                first as u32
            };
            squares.iter().map(add).collect()
        };
        let offsets = add_lightmaps(16);
        if self.has_fine_light {
            writer.set_bspx_lump("LMOFFSET", bytemuck::cast_slice(&add_lightmaps(4)).to_vec());
            writer.set_bspx_lump("LMSHIFT", vec![2; squares.len()]);
        }
        let mean = |color: &[u8; 3]| (color.map(u32::from).iter().sum::<u32>() / 3) as u8;
        writer.set_lump(Lump::Lighting, colors.iter().map(mean).collect::<Vec<_>>());
        if self.has_bspx_colors {
            writer.set_bspx_lump("RGBLIGHTING", colors.into_flattened());
        }
        offsets
    }

    /// A chain of nodes, one for each wall and one for the pane, with a leaf on either side of that.
    fn write_tree(&self, squares: &[Square], writer: &mut BspWriter) {
        let bounds = Bounds::new(Vec3::splat(-self.reach), Vec3::splat(self.reach));
        let face_count = 6 + u32::from(self.pane.is_some());
        let node = |number: u32| {
            let (inwards, solid) = (Child::Node(number + 1), Child::Leaf(0));
            let children = match number {
                6 => [Child::Leaf(2), Child::Leaf(1)],
                _ if squares[number as usize].back => [solid, inwards],
                _ => [inwards, solid],
            };
            Node { plane: number, children, bounds, first_face: number, face_count: u32::from(number < face_count) }
        };
        let leaf = |(contents, leaf_face_count)| Leaf {
            contents,
            visibility_offset: None,
            bounds,
            first_leaf_face: 0,
            leaf_face_count,
            ambient: [0; 4],
        };
        let world = Model {
            stored_bounds: bounds,
            origin: Vec3::ZERO,
            root: Child::Node(0),
            clip_roots: [ClipChild::Contents(Contents::EMPTY); 7],
            visible_leaves: 2,
            first_face: 0,
            face_count,
        };
        let stored_bounds = Bounds::new(Vec3::new(0.0, -16.0, -16.0), Vec3::new(0.0, 16.0, 16.0));
        let slab = Model { stored_bounds, root: Child::Leaf(0), first_face: 7, face_count: 1, ..world };
        let inside = (self.contents, face_count);
        writer.set_records(&(0..7).map(node).collect::<Vec<_>>()).unwrap();
        writer.set_records(&[(Contents::SOLID, 0), inside, inside].map(leaf)).unwrap();
        writer.set_records(&(0..face_count).collect::<Vec<_>>()).unwrap();
        writer.set_records(&[world, slab]).unwrap();
    }
}

/// A face across an axis, centred on it.
#[derive(Clone, Copy)]
struct Square {
    axis: usize,
    place: f32,
    /// Whether it looks down the axis.
    back: bool,
    reach: f32,
    texture: u32,
}

impl Square {
    fn point(&self, [s, t]: [f32; 2]) -> Vec3 {
        self.direction(0) * self.place + self.direction(1) * s + self.direction(2) * t
    }

    /// Its own axis, then those of s and t.
    fn direction(&self, number: usize) -> Vec3 {
        from_fn(|axis| f32::from(axis == (self.axis + number) % 3)).into()
    }

    /// Clockwise.
    fn corners(&self) -> [Vec3; 4] {
        let mut corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        if !self.back {
            corners.reverse();
        }
        corners.map(|corner| self.point(corner.map(|side| side * self.reach)))
    }
}

fn write_faces(squares: &[Square], light_offsets: &[u32], writer: &mut BspWriter) {
    fn number_of<T: PartialEq>(list: &mut Vec<T>, item: T) -> u32 {
        list.iter().position(|known| *known == item).unwrap_or_else(|| {
            list.push(item);
            list.len() - 1
        }) as u32
    }
    let (mut vertices, mut edges, mut sides) = (Vec::new(), vec![Edge::default()], Vec::new());
    let (mut planes, mut texinfos, mut faces) = (Vec::new(), Vec::new(), Vec::new());
    for (number, square) in (0..).zip(squares) {
        let corners = square.corners().map(|corner| number_of(&mut vertices, corner));
        for (from, to) in (0..4).map(|side| (corners[side], corners[(side + 1) % 4])) {
            let edge = number_of(&mut edges, Edge { vertices: [from.min(to), from.max(to)] });
            sides.push(SurfaceEdge { edge, reversed: from > to });
        }
        let plane = Plane { normal: square.direction(0), dist: square.place };
        planes.push(MapPlane { plane, kind: square.axis as u32 });
        let axes = [1, 2].map(|number| TextureAxis { direction: square.direction(number), offset: 0.0 });
        texinfos.push(TexInfo { axes, texture: Some(square.texture), flags: 0 });
        faces.push(Face {
            plane: number,
            back: square.back,
            first_edge: 4 * number,
            edge_count: 4,
            texinfo: number,
            styles: [0, 255, 255, 255],
            light_offset: Some(light_offsets[number as usize]),
        });
    }
    writer.set_records(&vertices).unwrap().set_records(&edges).unwrap().set_records(&sides).unwrap();
    writer.set_records(&planes).unwrap().set_records(&texinfos).unwrap().set_records(&faces).unwrap();
}
