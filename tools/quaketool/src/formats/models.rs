//! MDL and SPR.

use std::collections::HashMap;

use anyhow::Result;
use quake_formats::Animated;
use quake_formats::mdl::{self, Flags, Mdl};
use quake_formats::palette::Palette;
use quake_formats::spr::{self, Blend, PixelFormat, Sprite};

use super::{File, Format, Item, Items, Likeness, Report, Source};
use crate::gltf::{self, Gltf};
use crate::picture::{Colors, Picture};
use crate::terminal::{self, printable};

pub(super) const FORMATS: &[Format] = &[
    Format {
        name: "MDL",
        extensions: &["mdl"],
        likeness: |head, _| Likeness::signature(head, &[mdl::MAGIC]),
        inspect: inspect_model,
        items: Some(|source| {
            let skins = skins(&Mdl::parse(&source.input.bytes)?, source)?;
            Ok(Items::Series(skins.into_iter().map(|(name, skin)| Item::ready(name, skin)).collect()))
        }),
        scene: Some(model_scene),
        ..Format::NONE
    },
    Format {
        name: "SPR",
        extensions: &["spr", "spr32"],
        likeness: |head, _| Likeness::signature(head, &[spr::MAGIC]),
        inspect: inspect_sprite,
        items: Some(sprite_items),
        ..Format::NONE
    },
];

fn inspect_model(file: &File, report: &mut Report) -> Result<()> {
    let model = Mdl::parse(file.bytes)?;
    let properties = model.properties();
    report.fact("vertices", model.tex_coords().len()).fact("triangles", model.triangles().len());
    report.fact("frames", model.frames().len()).fact("poses", model.poses().count());
    report.fact("skins", model.skins().len());
    report.fact("skin_width", properties.skin_width).fact("skin_height", properties.skin_height);
    report.fact("flags", Vec::from_iter(properties.flags.iter_names().map(|(name, _)| name.to_lowercase())));
    report.bounds(model.bounds()).warnings(model.warnings());
    Ok(())
}

/// Each member with a name such as `skin2`, or `skin2-0` in a group.
fn numbered<'a, T>(stem: &'a str, all: &'a [Animated<T>]) -> impl Iterator<Item = (String, &'a T)> {
    all.iter().enumerate().flat_map(move |(index, animated)| {
        animated.members().iter().enumerate().map(move |(member, item)| match animated {
            Animated::Single(_) => (format!("{stem}{index}"), item),
            Animated::Group { .. } => (format!("{stem}{index}-{member}"), item),
        })
    })
}

fn skins<'a>(model: &Mdl<'a>, source: &Source) -> Result<Vec<(String, Picture<'a>)>> {
    let properties = model.properties();
    let transparent = if properties.flags.contains(Flags::CUT_OUT) { &[Palette::TRANSPARENT][..] } else { &[] };
    let colors = Colors::indexed(&source.palette()?, transparent);
    let picture = |pixels| Picture::new(properties.skin_width, properties.skin_height, pixels, colors.clone());
    Ok(numbered("skin", model.skins()).map(|(name, &pixels)| (name, picture(pixels))).collect())
}

fn model_scene(source: &Source) -> Result<Gltf> {
    let model = Mdl::parse(&source.input.bytes)?;
    let properties = model.properties();
    let skin_size = [properties.skin_width, properties.skin_height];

    // A vertex on the seam becomes two, one for each half of the skin.
    let (mut corners, mut numbers) = (Vec::new(), HashMap::new());
    let mut number = |vertex: usize, texel: [i32; 2]| {
        *numbers.entry((vertex, texel)).or_insert_with(|| {
            corners.push((vertex, [0, 1].map(|axis| (texel[axis] as f32 + 0.5) / skin_size[axis] as f32)));
            corners.len() as u32 - 1
        })
    };
    let triangles = model.triangles().iter().map(|triangle| {
        let (vertices, texels) = (triangle.indices(), model.corner_texels(triangle));
        [0, 2, 1].map(|corner| number(vertices[corner], texels[corner]))
    });
    let triangles = triangles.collect();

    let poses: Vec<_> = model.poses().collect();
    let skins = skins(&model, source).unwrap_or_else(|error| {
        terminal::warn(error.context("the model gets no skin"));
        Vec::new()
    });
    gltf::animated_model(&gltf::Model {
        name: &source.input.file_name,
        skins,
        tex_coords: corners.iter().map(|&(_, tex_coord)| tex_coord).collect(),
        triangles,
        pose_names: poses.iter().map(|pose| printable(pose.name)).collect(),
        vertex: &|pose, corner| {
            let vertex = poses[pose].vertices[corners[corner].0];
            (properties.unpack(vertex), vertex.normal_vector())
        },
    })
}

fn inspect_sprite(file: &File, report: &mut Report) -> Result<()> {
    let sprite = Sprite::parse(file.bytes)?;
    let properties = sprite.properties();
    report.fact("version", sprite.format().version()).fact("orientation", format!("{:?}", properties.orientation));
    if let PixelFormat::HalfLife { blend, .. } = sprite.format() {
        report.fact("blend", format!("{blend:?}"));
    }
    report.fact("width", properties.max_width).fact("height", properties.max_height);
    let pictures: usize = sprite.frames().iter().map(|frame| frame.members().len()).sum();
    report.fact("frames", sprite.frames().len()).fact("pictures", pictures).warnings(sprite.warnings());
    Ok(())
}

fn sprite_items(source: &Source) -> Result<Items<'_>> {
    let sprite = Sprite::parse(&source.input.bytes)?;
    let colors = match sprite.format() {
        PixelFormat::Indexed => Colors::indexed(&source.palette()?, &[Palette::TRANSPARENT]),
        PixelFormat::Rgba => Colors::Rgba,
        PixelFormat::HalfLife { blend, palette } => Colors::Indexed(half_life_colors(blend, palette).into()),
    };
    let pictures = numbered("frame", sprite.frames()).filter(|(_, picture)| !picture.pixels.is_empty());
    let items = pictures.map(|(name, picture)| {
        Item::ready(name, Picture::new(picture.width, picture.height, picture.pixels, colors.clone()))
    });
    Ok(Items::Series(items.collect()))
}

fn half_life_colors(blend: Blend, palette: &[[u8; 3]]) -> [[u8; 4]; 256] {
    std::array::from_fn(|index| {
        let (color, alpha) = match blend {
            Blend::IndexAlpha => (palette.last(), index as u8),
            Blend::AlphaTest if index == usize::from(Palette::TRANSPARENT) => (None, 0),
            _ => (palette.get(index), 255),
        };
        let [red, green, blue] = color.copied().unwrap_or_default();
        [red, green, blue, alpha]
    })
}
