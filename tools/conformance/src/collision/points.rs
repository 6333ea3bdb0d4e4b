//! `point`: contents, leaves, visibility and checksums.

use std::hint::black_box;

use anyhow::{Result, bail, ensure};
use quake_collision::{Bounds, Vec3};
use serde::Deserialize;

use super::compare;
use super::maps::{Map, map_bytes};
use crate::options::Options;
use crate::suite::{Tally, best_pass, timed};
use crate::vectors::VectorFile;

#[derive(Deserialize)]
struct Header {
    checksum: u32,
    checksum2: u32,
}

#[derive(Deserialize)]
struct Line {
    model: u32,
    point: [f32; 3],
    #[serde(default)]
    box_min: [f32; 3],
    #[serde(default)]
    box_max: [f32; 3],
    expect: Answers,
}

#[derive(Debug, Default, Deserialize)]
#[allow(dead_code, reason = "it is compared as text")]
struct Answers {
    contents: [i32; 3],
    leaf: Option<u32>,
    ambient: Option<[u8; 4]>,
    pvs_crc: Option<u32>,
    fat_pvs_crc: Option<u32>,
    box_leaves: Option<Vec<u32>>,
}

impl Line {
    fn bounds(&self) -> Bounds {
        Bounds::new(self.box_min.into(), self.box_max.into())
    }
}

fn hulls<M: Map>(map: &M, model: u32) -> Result<[M::Hull<'_>; 3]> {
    Ok([map.hull(model, 0)?, map.hull(model, 1)?, map.hull(model, 2)?])
}

#[inline]
fn contents<M: Map>([point_hull, small, large]: [M::Hull<'_>; 3], point: &Vec3) -> Result<[i32; 3]> {
    Ok([M::contents(point_hull, point)?, M::contents(small, point)?, M::contents(large, point)?])
}

/// Wrong checksums fail every line.
pub fn check<M: Map>(file: &VectorFile, options: &Options) -> Result<Tally> {
    let (map, Header { checksum, checksum2 }) = (M::load(file, options)?, file.header()?);
    let checksums = M::checksums(&map_bytes(file, options)?)?;
    let (leaf_count, row_len) = map.sizes()?;
    let (mut leaves, mut row) = (vec![0; leaf_count], vec![0; row_len]);
    let mut tally = Tally::default();
    for (index, line) in file.lines::<Line>()?.iter().enumerate() {
        let point = line.point.into();
        let mut got = Answers { contents: contents::<M>(hulls(&map, line.model)?, &point)?, ..Answers::default() };
        if line.model == 0 {
            let leaf = *got.leaf.insert(map.leaf_at(&point)?);
            got.ambient = Some(map.ambient_levels(leaf)?);
            got.pvs_crc = Some(map.pvs(leaf, &mut row).map(|()| crc32fast::hash(&row))?);
            got.fat_pvs_crc = Some(map.fat_pvs(&point, &mut row).map(|()| crc32fast::hash(&row))?);
            let count = map.leaves_in_box(&line.bounds(), &mut leaves)?;
            got.box_leaves = leaves.get(..count).map(Vec::from);
        }
        compare(&mut tally, index, &(&got, checksums), &(&line.expect, [checksum, checksum2]));
    }
    Ok(tally)
}

const QUERIES: [&str; 5] = ["contents", "leaf", "pvs", "fat-pvs", "box-leaves"];

/// The query of a name, which may also be that of its field in the vectors.
fn query(name: &str) -> Result<&'static str> {
    let plain = name.replace(['_', ' '], "-").to_lowercase();
    let plain = match plain.trim_end_matches("-crc") {
        "fat" | "fatpvs" => "fat-pvs",
        "box" | "leaves" | "leaves-in-box" | "leaves-in-a-box" => "box-leaves",
        plain => plain,
    };
    match QUERIES.into_iter().find(|&query| query == plain) {
        Some(query) => Ok(query),
        None => bail!("there is no benchmark {name:?}: choose from {}", QUERIES.join(", ")),
    }
}

struct Work<M> {
    map: M,
    points: Vec<Vec3>,
    boxes: Vec<Bounds>,
    leaves: Vec<u32>,
}

impl<M: Map> Work<M> {
    fn new(file: &VectorFile, options: &Options) -> Result<Self> {
        let mut lines = file.lines::<Line>()?;
        lines.retain(|line| line.model == 0);
        Ok(Self {
            map: M::load(file, options)?,
            points: lines.iter().map(|line| line.point.into()).collect(),
            boxes: lines.iter().map(Line::bounds).collect(),
            leaves: lines.iter().filter_map(|line| line.expect.leaf).collect(),
        })
    }

    fn run(&self, query: &str) -> Result<()> {
        fn each<T, U>(inputs: &[T], mut ask: impl FnMut(&T) -> Result<U>) -> Result<()> {
            inputs.iter().try_for_each(|input| ask(input).map(|answer| drop(black_box(answer))))
        }
        let (map, hulls, (leaf_count, row_len)) = (&self.map, hulls(&self.map, 0)?, self.map.sizes()?);
        let (mut leaves, mut row) = (vec![0; leaf_count], vec![0; row_len]);
        match query {
            "contents" => each(&self.points, |point| contents::<M>(hulls, point)),
            "leaf" => each(&self.points, |point| map.leaf_at(point)),
            "pvs" => each(&self.leaves, |&leaf| map.pvs(leaf, black_box(&mut row))),
            "fat-pvs" => each(&self.points, |point| map.fat_pvs(point, black_box(&mut row))),
            _ => each(&self.boxes, |bounds| map.leaves_in_box(bounds, black_box(&mut leaves))),
        }
    }
}

/// Without `--bench`, a case is all five queries.
pub fn time<M: Map>(files: &[VectorFile], options: &Options) -> Result<f64> {
    let queries = match options.bench.as_deref() {
        None | Some("all" | "point") => QUERIES.to_vec(),
        Some(name) => vec![query(name)?],
    };
    let works = files.iter().map(|file| Work::<M>::new(file, options)).collect::<Result<Vec<_>>>()?;
    let cases: usize = works.iter().map(|work| work.points.len()).sum();
    ensure!(cases > 0, "no line is of model 0");
    let pass = || queries.iter().try_for_each(|query| works.iter().try_for_each(|work| work.run(query)));
    Ok(best_pass(|| timed(pass))?.as_secs_f64() * 1e9 / cases as f64)
}
