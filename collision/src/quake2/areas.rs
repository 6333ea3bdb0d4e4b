//! Which areas are joined, as doors open and close the portals between them.

use alloc::vec;
use alloc::vec::Vec;

use super::Map;

/// A portal between two areas, neither of which is area 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub portal: u32,
    pub areas: [u32; 2],
}

/// The state of a map's area portals: one for each game that is played on it.
#[derive(Clone, Debug)]
pub struct Portals {
    links: Vec<Link>,
    open: Vec<bool>,
    /// For each area, the lowest area that it is joined to.
    groups: Vec<u32>,
}

impl Portals {
    /// Every portal closed.
    pub fn new(map: &Map) -> Self {
        let portals = map.links.iter().map(|link| link.portal as usize + 1).max().unwrap_or(0);
        Self { links: map.links.clone(), open: vec![false; portals], groups: (0..map.area_count() as u32).collect() }
    }

    /// The highest number of a portal that joins anything, plus 1. Saving a game takes the state of so many.
    pub fn portal_count(&self) -> usize {
        self.open.len()
    }

    /// Whether a portal is open.
    pub fn is_open(&self, portal: usize) -> bool {
        self.open.get(portal).is_some_and(|&open| open)
    }

    /// Opens or closes a portal. A number that the map does not use changes nothing.
    pub fn set_open(&mut self, portal: usize, open: bool) {
        match self.open.get_mut(portal) {
            Some(state) if *state != open => *state = open,
            _ => return,
        }
        self.groups.iter_mut().zip(0..).for_each(|(group, area)| *group = area);
        for link in self.links.iter().filter(|link| self.open[link.portal as usize]) {
            let [first, second] = link.areas.map(|area| leader(&mut self.groups, area));
            self.groups[first.max(second) as usize] = first.min(second);
        }
        // An area only ever points to a lower one, which is final by now.
        for area in 0..self.groups.len() {
            self.groups[area] = self.groups[self.groups[area] as usize];
        }
    }

    /// Whether open portals lead from one area to the other. An area that does not exist is joined to nothing.
    #[inline]
    pub fn connected(&self, from: usize, to: usize) -> bool {
        self.groups.get(from).is_some_and(|group| self.groups.get(to) == Some(group))
    }

    /// How many bytes [`Self::area_bits`] needs.
    pub fn area_bits_size(&self) -> usize {
        self.groups.len().div_ceil(8)
    }

    /// Fills `bits` with the areas that are joined to `area`: area `n` is bit `n % 8` of byte `n / 8`.
    pub fn area_bits(&self, area: usize, bits: &mut [u8]) {
        bits.fill(0);
        for other in 0..self.groups.len().min(bits.len().saturating_mul(8)) {
            // Quirk: from outside the level every area is drawn, although none is connected.
            bits[other / 8] |= u8::from(area == 0 || self.connected(area, other)) << (other % 8);
        }
    }
}

/// The lowest area known to be joined to `area`. Shortens the path there.
fn leader(groups: &mut [u32], mut area: u32) -> u32 {
    while groups[area as usize] != area {
        groups[area as usize] = groups[groups[area as usize] as usize];
        area = groups[area as usize];
    }
    area
}
