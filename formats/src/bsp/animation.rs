//! Linking the frames of animated textures.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use super::Textures;
use crate::texture::AnimationFrame;

/// Textures that are shown in turn, five a second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    frames: [u32; AnimationFrame::MAX_FRAMES],
    len: u8,
}

impl Cycle {
    /// The textures' slots, in order. There is at least one.
    pub fn frames(&self) -> &[u32] {
        &self.frames[..usize::from(self.len)]
    }

    /// Closes up missing frames, at which id's engine stops with an error.
    fn from_sparse(sparse: &[Option<u32>; AnimationFrame::MAX_FRAMES]) -> Option<Self> {
        let mut cycle = Self { frames: [0; AnimationFrame::MAX_FRAMES], len: 0 };
        for &texture in sparse.iter().flatten() {
            cycle.frames[usize::from(cycle.len)] = texture;
            cycle.len += 1;
        }
        (cycle.len > 0).then_some(cycle)
    }
}

/// What is shown in place of an animated texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Animation {
    /// The cycle that the texture is part of.
    pub own: Cycle,
    /// The other cycle of the same name, shown on an entity whose frame is not 0.
    pub other: Option<Cycle>,
}

impl Textures<'_> {
    /// For each slot, its animation if it has one.
    pub fn animations(&self) -> Vec<Option<Animation>> {
        let frames = || self.iter().map(|texture| AnimationFrame::from_name(texture?.name()));
        let mut families = BTreeMap::<&[u8], [[Option<u32>; AnimationFrame::MAX_FRAMES]; 2]>::new();
        for (slot, frame) in (0..).zip(frames()) {
            if let Some(AnimationFrame { family, alternate, number }) = frame {
                families.entry(family).or_default()[usize::from(alternate)][usize::from(number)] = Some(slot);
            }
        }
        let animation = |frame: AnimationFrame<'_>| {
            let cycle = |alternate| Cycle::from_sparse(&families.get(frame.family)?[usize::from(alternate)]);
            Some(Animation { own: cycle(frame.alternate)?, other: cycle(!frame.alternate) })
        };
        frames().map(|frame| animation(frame?)).collect()
    }
}
