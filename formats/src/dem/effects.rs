//! Sounds, explosions, impacts and beams.

use quake_math::Vec3;

use super::wire::{Fault, Step, Wire, flags_of};

/// A sound that starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sound {
    /// Whose sound it is. Protocol 15 stops at 8191.
    pub entity: u16,
    /// Which of the entity's channels it takes over; 0 takes over none.
    pub channel: u8,
    /// The sound's number. Protocol 15 stops at 255.
    pub sound: u16,
    /// In 255ths.
    pub volume: u8,
    /// How fast it fades with distance, in 64ths.
    pub attenuation: u8,
    /// Where it is.
    pub origin: Vec3,
}

impl Default for Sound {
    fn default() -> Self {
        Self { entity: 0, channel: 0, sound: 0, volume: 255, attenuation: 64, origin: Vec3::ZERO }
    }
}

const VOLUME: u32 = 1;
const ATTENUATION: u32 = 1 << 1;
const WIDE_ENTITY: u32 = 1 << 3;
pub(super) const WIDE_SOUND: u32 = 1 << 4;

impl Sound {
    pub(super) fn transfer<'a>(&mut self, wire: &mut impl Wire<'a>) -> Step {
        let mut flags = flags_of([
            (VOLUME, self.volume != Self::default().volume),
            (ATTENUATION, self.attenuation != Self::default().attenuation),
            (WIDE_ENTITY, !fit_together(self.entity, self.channel)),
            (WIDE_SOUND, self.sound > 255),
        ]);
        wire.flag_byte_if(true, &mut flags, 0)?;
        let has = |flag| flags & flag != 0;
        wire.extension_if(has(WIDE_ENTITY | WIDE_SOUND))?;
        wire.number_if(has(VOLUME), &mut self.volume)?;
        wire.number_if(has(ATTENUATION), &mut self.attenuation)?;
        if has(WIDE_ENTITY) {
            wire.number(&mut self.entity)?;
            wire.number(&mut self.channel)?;
        } else {
            transfer_channel(&mut self.entity, &mut self.channel, wire)?;
        }
        wire.index(has(WIDE_SOUND), &mut self.sound)?;
        wire.point(&mut self.origin)
    }
}

fn fit_together(entity: u16, channel: u8) -> bool {
    entity < 1 << 13 && channel < 1 << 3
}

/// An entity and one of its channels, in one word.
pub(super) fn transfer_channel<'a, W: Wire<'a>>(entity: &mut u16, channel: &mut u8, wire: &mut W) -> Step {
    W::require(fit_together(*entity, *channel))?;
    let mut word = *entity << 3 | u16::from(*channel);
    wire.number(&mut word)?;
    (*entity, *channel) = (word >> 3, word as u8 & 7);
    Ok(())
}

/// A sound that loops for the whole level.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StaticSound {
    /// Where it is.
    pub origin: Vec3,
    /// The sound's number. Protocol 15 stops at 255.
    pub sound: u16,
    /// In 255ths.
    pub volume: u8,
    /// How fast it fades with distance, in 64ths.
    pub attenuation: u8,
}

impl StaticSound {
    pub(super) fn transfer<'a>(&mut self, extended: bool, wire: &mut impl Wire<'a>) -> Step {
        wire.point(&mut self.origin)?;
        wire.index(extended, &mut self.sound)?;
        wire.number(&mut self.volume)?;
        wire.number(&mut self.attenuation)
    }
}

/// Something that the client shows for a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Something that happens at a point.
    Point(PointEffect, Vec3),
    /// A beam, which replaces the last one of the same entity.
    Beam {
        /// What it looks like.
        kind: Beam,
        /// Whose it is.
        entity: u16,
        /// Where it starts.
        start: Vec3,
        /// Where it ends.
        end: Vec3,
    },
    /// An explosion in chosen colours.
    ColoredExplosion {
        /// Where it is.
        origin: Vec3,
        /// The first palette index.
        first_color: u8,
        /// How many indices it uses.
        colors: u8,
    },
}

/// The effects that need only a position. The values are the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointEffect {
    /// A nail hits a wall.
    Spike = 0,
    /// A larger nail does.
    SuperSpike = 1,
    /// A bullet does.
    Gunshot = 2,
    /// A rocket or grenade explodes.
    Explosion = 3,
    /// A spawn explodes.
    TarExplosion = 4,
    /// A scrag's missile hits a wall.
    WizardSpike = 7,
    /// A death knight's does.
    KnightSpike = 8,
    /// Chthon rises or sinks.
    LavaSplash = 10,
    /// Something teleports.
    Teleport = 11,
}

/// The kinds of beam. The values are the protocol's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Beam {
    /// `progs/bolt.mdl`: a shambler's.
    Lightning1 = 5,
    /// `progs/bolt2.mdl`: a player's.
    Lightning2 = 6,
    /// `progs/bolt3.mdl`: the one that kills Chthon.
    Lightning3 = 9,
    /// `progs/beam.mdl`: a grappling hook's.
    Grapple = 13,
}

impl Effect {
    pub(super) const BLANK: Self = Self::ColoredExplosion { origin: Vec3::ZERO, first_color: 0, colors: 0 };

    /// The protocol's number for this kind of effect.
    pub fn kind(&self) -> u8 {
        match *self {
            Self::Point(kind, _) => kind as u8,
            Self::Beam { kind, .. } => kind as u8,
            Self::ColoredExplosion { .. } => 12,
        }
    }

    fn blank(kind: u8) -> Option<Self> {
        use {Beam::*, PointEffect::*};
        let points =
            [Spike, SuperSpike, Gunshot, Explosion, TarExplosion, WizardSpike, KnightSpike, LavaSplash, Teleport];
        let beam = |kind| Self::Beam { kind, entity: 0, start: Vec3::ZERO, end: Vec3::ZERO };
        let beams = [Lightning1, Lightning2, Lightning3, Grapple].into_iter().map(beam);
        let points = points.into_iter().map(|kind| Self::Point(kind, Vec3::ZERO));
        points.chain(beams).chain([Self::BLANK]).find(|blank| blank.kind() == kind)
    }

    pub(super) fn transfer<'a>(&mut self, wire: &mut impl Wire<'a>) -> Step {
        let mut kind = self.kind();
        wire.number(&mut kind)?;
        if kind != self.kind() {
            *self = Self::blank(kind).ok_or(Fault::UnknownEffect(kind))?;
        }
        match self {
            Self::Point(_, origin) => wire.point(origin),
            Self::Beam { entity, start, end, .. } => {
                wire.number(entity)?;
                wire.point(start).and_then(|()| wire.point(end))
            }
            Self::ColoredExplosion { origin, first_color, colors } => {
                wire.point(origin)?;
                wire.number(first_color).and_then(|()| wire.number(colors))
            }
        }
    }
}
