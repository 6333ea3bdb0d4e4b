//! `quake2-point` files.

use std::hint::black_box;

use anyhow::Result;
use quake::quake2::trace::QuakeQ2Body;
use quake_collision::quake2::Sense;
use serde::Deserialize;

use super::api::Api;
use super::{BodyLine, Exact, Job, compare};
use crate::suite::Tally;
use crate::vectors::VectorFile;

#[derive(Debug, PartialEq, Deserialize)]
struct Counts {
    models: u32,
    leaves: u32,
    clusters: u32,
    areas: u32,
}

#[derive(Deserialize)]
struct Line {
    #[serde(flatten)]
    query: Query,
    expect: Answer,
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Query {
    Model { model: u32 },
    Point { point: [f32; 3] },
    Contents { body: BodyLine, point: [f32; 3] },
    Cloud { centre: [f32; 3], seed: u32 },
    Vis { cluster: i32 },
    Leaves { model: u32, mins: [f32; 3], maxs: [f32; 3], capacity: usize },
    Visible { node: i32, cluster: i32, row: Row },
    Portals { set: Vec<(u32, bool)> },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Row {
    Pvs,
    Phs,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged, deny_unknown_fields)]
enum Answer {
    Model { head: i32, mins: [Exact; 3], maxs: [Exact; 3], origin: [Exact; 3] },
    Point { leaf: u32, cluster: i32, area: u32, contents: u32 },
    Contents { contents: u32 },
    Cloud { leaves: u32, contents: u32 },
    Vis { pvs: u32, phs: u32 },
    Leaves { leaves: Vec<u32>, top: i32 },
    Visible { visible: bool },
    Portals { connected: Vec<String>, bits: Vec<String> },
}

fn cloud(centre: [f32; 3], mut seed: u32) -> [[f32; 3]; 64] {
    std::array::from_fn(|_| {
        std::array::from_fn(|axis| {
            seed ^= seed << 13;
            seed ^= seed >> 17;
            seed ^= seed << 5;
            centre[axis] + ((seed >> 20) as f32 - 2048.0) / [8.0, 8.0, 32.0][axis]
        })
    })
}

fn crc(words: impl Iterator<Item = Result<u32>>) -> Result<u32> {
    Ok(crc32fast::hash(words.map(|word| word.map(u32::to_le_bytes)).collect::<Result<Vec<_>>>()?.as_flattened()))
}

fn answer<A: Api>(map: &A, counts: &Counts, portals: &mut A::Portals, query: Query) -> Result<Answer> {
    let cluster_set = |cluster, row| {
        let mut set = vec![0; counts.clusters.div_ceil(8) as usize];
        let sense = if matches!(row, Row::Pvs) { Sense::Sight } else { Sense::Hearing };
        map.cluster_set(cluster, sense, &mut set).map(|()| set)
    };
    Ok(match query {
        Query::Model { model } => {
            let model = map.model(model)?;
            let [mins, maxs, origin] = [model.mins, model.maxs, model.origin].map(|vector| vector.map(Exact));
            Answer::Model { head: model.head, mins, maxs, origin }
        }
        Query::Point { point } => {
            let leaf = map.leaf_at(&point)?;
            let found = map.leaf(leaf)?;
            Answer::Point { leaf, cluster: found.cluster, area: found.area, contents: found.contents }
        }
        Query::Contents { body, point } => {
            Answer::Contents { contents: map.body_contents(&QuakeQ2Body::from(body).into(), &point)? }
        }
        Query::Cloud { centre, seed } => {
            let points = cloud(centre, seed);
            let leaves = crc(points.iter().map(|point| map.leaf_at(point)))?;
            Answer::Cloud { leaves, contents: crc(points.iter().map(|point| map.contents(point)))? }
        }
        Query::Vis { cluster } => Answer::Vis {
            pvs: crc32fast::hash(&cluster_set(cluster, Row::Pvs)?),
            phs: crc32fast::hash(&cluster_set(cluster, Row::Phs)?),
        },
        Query::Leaves { model, mins, maxs, capacity } => {
            let mut leaves = vec![0; capacity];
            let (count, top) = map.leaves_in_box(map.model(model)?.head, [mins, maxs], &mut leaves)?;
            leaves.truncate(count);
            Answer::Leaves { leaves, top }
        }
        Query::Visible { node, cluster, row } => {
            Answer::Visible { visible: map.any_leaf_in_set(node, &cluster_set(cluster, row)?)? }
        }
        Query::Portals { set } => {
            set.into_iter().try_for_each(|(portal, open)| A::set_open(portals, portal, open))?;
            let (mut connected, mut bits) = (Vec::new(), Vec::new());
            for area in 0..counts.areas {
                let joined =
                    (0..counts.areas).map(|other| Ok(if A::connected(portals, area, other)? { '1' } else { '0' }));
                connected.push(joined.collect::<Result<_>>()?);
                let mut bytes = vec![0; counts.areas.div_ceil(8) as usize];
                A::area_bits(portals, area, &mut bytes)?;
                bits.push(bytes.iter().map(|byte| format!("{byte:02x}")).collect());
            }
            Answer::Portals { connected, bits }
        }
    })
}

pub fn check<A: Api>(map: &A, file: &VectorFile) -> Result<Tally> {
    let (expected, info): (Counts, _) = (file.header()?, map.info()?);
    let counts = Counts {
        models: info.model_count,
        leaves: info.leaf_count,
        clusters: info.cluster_count,
        areas: info.area_count,
    };
    anyhow::ensure!(counts == expected, "the map has {counts:?}, not {expected:?}");
    let (mut tally, mut portals) = (Tally::default(), map.portals()?);
    for (Line { query, expect }, number) in file.lines()?.into_iter().zip(2..) {
        compare(&mut tally, number, &expect, &answer(map, &counts, &mut portals, query)?);
    }
    Ok(tally)
}

pub fn job<'a, A: Api>(map: &'a A, file: &VectorFile) -> Result<Job<'a>> {
    let clouds = file.lines()?.into_iter().filter_map(|line: Line| match line.query {
        Query::Cloud { centre, seed } => Some(cloud(centre, seed)),
        _ => None,
    });
    let points: Vec<_> = clouds.flatten().collect();
    let cases = points.len();
    let run = move || {
        for point in &points {
            black_box(map.contents(point)?);
        }
        Ok(())
    };
    Ok(Job { cases, run: Box::new(run) })
}
