//! Sorting a model's brushes into groups.

use alloc::vec::Vec;

use quake_formats::quake2::Contents;
use quake_math::{Bounds, Vec3};

use super::{Group, Item};

const BINS: usize = 16;
/// Boxes are judged as if they were this much larger, since most moves are of something about a player's size.
const MOVER_SIZE: f32 = 48.0;
/// Brushes that are open on a side are judged as if they ended here.
const FAR: f32 = 1e6;
/// From this level on, items are split in equal halves, which bounds the depth.
const LAST_FREE_LEVEL: u32 = 5;

const NOTHING: Item = Item {
    bounds: Bounds::new(Vec3::splat(f32::INFINITY), Vec3::splat(f32::NEG_INFINITY)),
    contents: Contents::empty(),
    child: 0,
};

fn join(one: Item, other: &Item) -> Item {
    let (min, max) = (one.bounds.min.zip(other.bounds.min, f32::min), one.bounds.max.zip(other.bounds.max, f32::max));
    Item { bounds: Bounds::new(min, max), contents: one.contents | other.contents, child: 0 }
}

/// One item that holds them all.
pub fn enclose(items: &[Item]) -> Item {
    items.iter().fold(NOTHING, join)
}

/// In proportion to the chance that a move meets the item.
fn exposure(item: Item) -> f32 {
    let size = (item.bounds.max - item.bounds.min).map(|length| length.clamp(0.0, FAR) + MOVER_SIZE);
    size.x * size.y + size.y * size.z + size.z * size.x
}

fn centre(item: &Item, axis: usize) -> f32 {
    item.bounds.min[axis].clamp(-FAR, FAR) + item.bounds.max[axis].clamp(-FAR, FAR)
}

/// Appends a hierarchy of `items` to `groups`, and returns the index of its top.
pub fn build_groups(items: &mut [Item], groups: &mut Vec<Group>) -> u32 {
    build_level(items, groups, 0)
}

fn build_level(items: &mut [Item], groups: &mut Vec<Group>, level: u32) -> u32 {
    let mut parts = Vec::with_capacity(Group::LANES);
    parts.push((enclose(items), items));
    // Parts too large for one group are split first, the most exposed first.
    while parts.len() < Group::LANES {
        let urgency = |(whole, items): &(Item, &mut [Item])| match level < LAST_FREE_LEVEL {
            true => exposure(*whole) * items.len() as f32,
            false => items.len() as f32,
        };
        let large = (0..parts.len()).filter(|&part| parts[part].1.len() > Group::LANES);
        let Some(part) = large.max_by(|&one, &other| urgency(&parts[one]).total_cmp(&urgency(&parts[other]))) else {
            break;
        };
        let (_, items) = parts.swap_remove(part);
        let middle = split(items, level < LAST_FREE_LEVEL);
        let (low, high) = items.split_at_mut(middle);
        parts.extend([low, high].map(|items| (enclose(items), items)));
    }

    let index = groups.len();
    groups.push(Group::default());
    parts.sort_by_key(|(_, items)| items.len());
    let (mut spare, mut lane) = (Group::LANES - parts.len(), 0);
    for (whole, items) in parts {
        // A part small enough for the spare lanes needs no group of its own.
        let entries = if items.len() <= spare + 1 {
            spare = spare + 1 - items.len();
            &*items
        } else {
            &[Item { child: build_level(items, groups, level + 1) as i32, ..whole }]
        };
        for &entry in entries {
            groups[index].set(lane, entry);
            lane += 1;
        }
    }
    index as u32
}

/// Reorders two or more items into two parts, neither empty, and returns the length of the first.
fn split(items: &mut [Item], freely: bool) -> usize {
    let cuts = (0..3).filter_map(|axis| Some((best_cut(items, axis)?, axis)));
    let best = cuts.min_by(|one, other| one.0.cost.total_cmp(&other.0.cost));
    let middle = best.filter(|_| freely).map_or(items.len() / 2, |(cut, _)| cut.below);
    let axis = best.map_or(0, |(_, axis)| axis);
    items.select_nth_unstable_by(middle, |one, other| centre(one, axis).total_cmp(&centre(other, axis)));
    middle
}

#[derive(Clone, Copy)]
struct Cut {
    /// How many items have their centres below it.
    below: usize,
    cost: f32,
}

/// The cut across `axis` that leaves a move the fewest groups to test.
fn best_cut(items: &[Item], axis: usize) -> Option<Cut> {
    let centres = items.iter().map(|item| centre(item, axis));
    let (least, greatest) =
        centres.fold((2.0 * FAR, -2.0 * FAR), |(least, greatest), x| (x.min(least), x.max(greatest)));
    let scale = BINS as f32 / (greatest - least + 1.0);
    let mut bins = [(NOTHING, 0); BINS];
    for item in items {
        let bin = &mut bins[(((centre(item, axis) - least) * scale) as usize).min(BINS - 1)];
        *bin = (join(bin.0, item), bin.1 + 1);
    }
    let merge = |(all, total): (Item, usize), (item, count): (Item, usize)| (join(all, &item), total + count);
    let cost = |(all, count): (Item, usize)| exposure(all) * count.div_ceil(Group::LANES) as f32;
    let mut above = bins;
    (0..BINS - 1).rev().for_each(|bin| above[bin] = merge(above[bin + 1], bins[bin]));
    let mut below = (NOTHING, 0);
    let cuts = (1..BINS).filter_map(|bin| {
        below = merge(below, bins[bin - 1]);
        (below.1 != 0 && above[bin].1 != 0).then(|| Cut { below: below.1, cost: cost(below) + cost(above[bin]) })
    });
    cuts.min_by(|one, other| one.cost.total_cmp(&other.cost))
}
