//! Where lit surfaces are kept. New ones are stacked; when the stack is full, the stale ones are squeezed out.

use alloc::vec::Vec;
use core::ops::Range;

use super::{Chore, Layout, Recipe, Wanted};
use crate::Map;
use crate::assets::MapIdentity;
use crate::pipeline::Scene;
use crate::pixel::Pixel;

const NONE: u32 = u32::MAX;

/// A surface that has not been drawn for this many passes goes first.
const STALE_AFTER: u32 = 64;

struct Entry {
    map: u32,
    wanted: Wanted,
    /// The next entry of the same face.
    next: u32,
    last_pass: u32,
    offset: u32,
    words: u32,
    recipe: Recipe,
}

/// Where a surface's pixels are, during one pass.
#[derive(Clone, Copy, Debug)]
pub struct Cached {
    pub layout: Layout,
    pub offset: usize,
}

/// A pass is a stretch of drawing for which every surface is in the cache at once. It is normally a whole frame.
#[derive(Default)]
pub struct SurfaceCache {
    words: Vec<u32>,
    /// The most words that a pass may book. `words` grows towards it when one needs that.
    budget: usize,
    /// In order of offset, with no gaps.
    entries: Vec<Entry>,
    /// The maps seen, each with the first entry of each of its faces.
    maps: Vec<(MapIdentity, Vec<u32>)>,
    pass: u32,
    /// The words that this pass's surfaces take, and those of them that are not in the cache yet.
    booked: usize,
    missing: usize,
    chores: Vec<Chore>,
}

impl SurfaceCache {
    /// Keeps at least `bytes.start`, and at most `bytes.end`.
    pub fn set_budget(&mut self, bytes: Range<usize>) {
        let [least, most] = [bytes.start, bytes.end].map(|bytes| (bytes / 4).min(1 << 28));
        if self.words.len() < least || (most != self.budget && self.words.len() > most) {
            self.clear();
            // Freed first, so that the two are never held at once.
            self.words = Vec::new();
            self.words = alloc::vec![0; least];
            self.entries.reserve(least / 128);
        }
        self.budget = most;
    }

    pub fn clear(&mut self) {
        self.maps.retain(|(identity, _)| identity.is_alive());
        self.entries.clear();
        self.relink();
    }

    pub fn words(&self) -> &[u32] {
        &self.words
    }

    pub fn begin_pass(&mut self) {
        if self.pass == u32::MAX || self.maps.iter().any(|(identity, _)| !identity.is_alive()) {
            self.clear();
            self.pass = 0;
        }
        (self.pass, self.booked, self.missing) = (self.pass + 1, 0, 0);
        self.chores.clear();
    }

    /// Books room for a surface in this pass, unless the pass is full. The first always fits.
    pub fn book<P: Pixel>(&mut self, map: &Map, wanted: Wanted, layout: &Layout) -> bool {
        let map = self.number_of(map);
        let (found, words) = (self.find(map, wanted), layout.words::<P>());
        if found.is_some_and(|index| self.entries[index].last_pass == self.pass) {
            return true;
        }
        if self.booked > 0 && self.booked + words > self.budget {
            return false;
        }
        self.booked += words;
        match found {
            Some(index) => self.entries[index].last_pass = self.pass,
            None => self.missing += words,
        }
        true
    }

    /// Frees room for everything booked. Call it between the last `book` and the first `take`.
    pub fn make_room(&mut self) {
        let room = self.words.len().min(self.budget);
        if self.top() + self.missing <= room {
            return;
        }
        // Keeping no more than half of what could be kept makes this rare.
        let (mut spare, mut top, pass) = (room.saturating_sub(self.booked) / 2, 0, self.pass);
        self.entries.retain_mut(|entry| {
            let (offset, words) = (entry.offset as usize, entry.words as usize);
            if entry.last_pass != pass {
                if pass - entry.last_pass > STALE_AFTER || words > spare {
                    return false;
                }
                spare -= words;
            }
            self.words.copy_within(offset..offset + words, top);
            entry.offset = top as u32;
            top += words;
            true
        });
        self.relink();
        if self.words.len() < self.booked {
            let len = (self.booked + self.booked / 8).min(self.budget).max(self.booked);
            self.words.reserve_exact(len - self.words.len());
            self.words.resize(len, 0);
        }
    }

    /// The place of a surface that was booked. If it is not up to date, a chore is noted.
    pub fn take<P: Pixel>(&mut self, scene: &Scene, owner: u32, map: &Map, wanted: Wanted, layout: Layout) -> Cached {
        let (recipe, map) = (Recipe::new(scene, map.data(), wanted), self.number_of(map));
        let (offset, old) = match self.find(map, wanted) {
            Some(index) => {
                let entry = &mut self.entries[index];
                (entry.offset as usize, Some(core::mem::replace(&mut entry.recipe, recipe)))
            }
            None => {
                let (offset, words) = (self.top() as u32, layout.words::<P>() as u32);
                let first = &mut self.maps[map as usize].1[wanted.face as usize];
                let next = core::mem::replace(first, self.entries.len() as u32);
                self.entries.push(Entry { map, wanted, next, last_pass: self.pass, offset, words, recipe });
                (offset as usize, None)
            }
        };
        if old != Some(recipe) || recipe.has_dynamic_light {
            let is_consistent = old.is_some_and(|old| old.texture == recipe.texture);
            self.chores.push(Chore { owner, wanted, recipe, layout, offset, is_consistent });
        }
        Cached { layout, offset }
    }

    /// The chores noted in this pass, each with its surface's words.
    pub fn chores<P: Pixel>(&mut self) -> impl ExactSizeIterator<Item = (&Chore, &mut [u32])> {
        // A face in several pieces is taken several times, and only the first knows what was there.
        self.chores.sort_unstable_by_key(|chore| (chore.offset, chore.is_consistent));
        self.chores.dedup_by_key(|chore| chore.offset);
        let (mut rest, mut passed) = (self.words.as_mut_slice(), 0);
        self.chores.iter().map(move |chore| {
            let (words, after) =
                core::mem::take(&mut rest)[chore.offset - passed..].split_at_mut(chore.layout.words::<P>());
            (rest, passed) = (after, chore.offset + words.len());
            (chore, words)
        })
    }

    fn top(&self) -> usize {
        self.entries.last().map_or(0, |entry| (entry.offset + entry.words) as usize)
    }

    fn number_of(&mut self, map: &Map) -> u32 {
        let known = self.maps.iter().position(|(identity, _)| identity.is(map));
        known.unwrap_or_else(|| {
            self.maps.push((map.identity(), alloc::vec![NONE; map.data().faces.len()]));
            self.maps.len() - 1
        }) as u32
    }

    fn find(&self, map: u32, wanted: Wanted) -> Option<usize> {
        let mut index = self.maps[map as usize].1[wanted.face as usize] as usize;
        while self.entries.get(index)?.wanted != wanted {
            index = self.entries[index].next as usize;
        }
        Some(index)
    }

    fn relink(&mut self) {
        for (_, firsts) in &mut self.maps {
            firsts.fill(NONE);
        }
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.next =
                core::mem::replace(&mut self.maps[entry.map as usize].1[entry.wanted.face as usize], index as u32);
        }
    }
}
