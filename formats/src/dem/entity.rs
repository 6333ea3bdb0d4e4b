//! Entities' baselines and updates.

use quake_math::Vec3;

use super::Protocol;
use super::layout::UPDATE;
use super::wire::{Step, Wire, flags_of};

/// Everything that a client knows of an entity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntityState {
    /// The model's number, or 0 for none.
    pub model: u16,
    /// The model's frame.
    pub frame: u16,
    /// The player whose colours it wears, from 1, or 0.
    pub colormap: u8,
    /// The model's skin.
    pub skin: u8,
    /// Where it is.
    pub origin: Vec3,
    /// Pitch, yaw and roll in degrees.
    pub angles: Vec3,
    /// 0 for the default; otherwise from 1 (invisible) to 255 (opaque).
    pub alpha: u8,
    /// The size in sixteenths.
    pub scale: u8,
}

const NATURAL_SCALE: u8 = 16;

impl Default for EntityState {
    fn default() -> Self {
        let zero = Vec3::ZERO;
        Self { model: 0, frame: 0, colormap: 0, skin: 0, origin: zero, angles: zero, alpha: 0, scale: NATURAL_SCALE }
    }
}

impl EntityState {
    const WIDE_MODEL: u32 = 1;
    const WIDE_FRAME: u32 = 1 << 1;
    const ALPHA: u32 = 1 << 2;
    const SCALE: u32 = 1 << 3;

    /// The flags of what protocol 15 has no room for.
    pub(super) fn extensions(&self) -> u32 {
        flags_of([
            (Self::WIDE_MODEL, self.model > 255),
            (Self::WIDE_FRAME, self.frame > 255),
            (Self::ALPHA, self.alpha != 0),
            (Self::SCALE, self.scale != NATURAL_SCALE),
        ])
    }

    pub(super) fn transfer<'a>(&mut self, extended: bool, wire: &mut impl Wire<'a>) -> Step {
        let mut flags = self.extensions() as u8;
        wire.number_if(extended, &mut flags)?;
        let has = |flag| u32::from(flags) & flag != 0;
        wire.index(has(Self::WIDE_MODEL), &mut self.model)?;
        wire.index(has(Self::WIDE_FRAME), &mut self.frame)?;
        wire.number(&mut self.colormap)?;
        wire.number(&mut self.skin)?;
        for axis in 0..3 {
            wire.coord(&mut self.origin[axis])?;
            wire.angle(&mut self.angles[axis])?;
        }
        wire.number_if(has(Self::ALPHA), &mut self.alpha)?;
        wire.number_if(has(Self::SCALE), &mut self.scale)
    }
}

/// How an entity differs from its baseline in this frame. [`Self::apply`] gives its whole state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntityUpdate {
    /// Which entity.
    pub entity: u16,
    /// Whether it moves in steps, as monsters do, and should not be interpolated as others are.
    pub steps: bool,
    /// The low byte of the model's number. Sending it clears the high byte.
    pub model: Option<u8>,
    /// The high byte of the model's number; not in protocol 15.
    pub model_high: Option<u8>,
    /// The low byte of the frame. Sending it clears the high byte.
    pub frame: Option<u8>,
    /// The high byte of the frame; not in protocol 15.
    pub frame_high: Option<u8>,
    /// See [`EntityState::colormap`].
    pub colormap: Option<u8>,
    /// See [`EntityState::skin`].
    pub skin: Option<u8>,
    /// Flags for glows and flashes. Baselines have none.
    pub effects: Option<u8>,
    /// Each coordinate.
    pub origin: [Option<f32>; 3],
    /// Each angle.
    pub angles: [Option<f32>; 3],
    /// See [`EntityState::alpha`]; not in protocol 15.
    pub alpha: Option<u8>,
    /// See [`EntityState::scale`]; not in protocol 15.
    pub scale: Option<u8>,
    /// The time until its next frame, in 255ths of a second; not in protocol 15.
    pub frame_duration: Option<u8>,
    /// Only in protocol 15.
    pub nehahra: Option<NehahraAlpha>,
}

/// The transparency that the Nehahra mod added to protocol 15.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NehahraAlpha {
    /// Opacity up to 1, where 0 means the default.
    pub alpha: f32,
    /// Not zero if the entity ignores light.
    pub fullbright: Option<f32>,
}

const SECOND_BYTE: u32 = 1;
const ORIGIN: [u32; 3] = [1 << 1, 1 << 2, 1 << 3];
const ANGLES: [u32; 3] = [1 << 8, 1 << 4, 1 << 9];
const STEPS: u32 = 1 << 5;
const FRAME: u32 = 1 << 6;
const MODEL: u32 = 1 << 10;
const COLORMAP: u32 = 1 << 11;
const SKIN: u32 = 1 << 12;
const EFFECTS: u32 = 1 << 13;
const WIDE_ENTITY: u32 = 1 << 14;
/// Quirk: protocol 15 and the later ones give this bit different meanings.
const THIRD_BYTE_OR_NEHAHRA: u32 = 1 << 15;
const ALPHA: u32 = 1 << 16;
const FRAME_HIGH: u32 = 1 << 17;
const MODEL_HIGH: u32 = 1 << 18;
const FRAME_DURATION: u32 = 1 << 19;
const SCALE: u32 = 1 << 20;
const FOURTH_BYTE: u32 = 1 << 23;

impl EntityUpdate {
    /// The entity's state. What the update leaves out comes from the baseline, never from the frame before.
    pub fn apply(&self, baseline: &EntityState) -> EntityState {
        let join = |low: Option<u8>, high: Option<u8>, base: u16| {
            let value = low.map_or(base, u16::from);
            high.map_or(value, |high| u16::from_le_bytes([value as u8, high]))
        };
        let fill = |sent: [Option<f32>; 3], base: Vec3| [0, 1, 2].map(|axis| sent[axis].unwrap_or(base[axis])).into();
        EntityState {
            model: join(self.model, self.model_high, baseline.model),
            frame: join(self.frame, self.frame_high, baseline.frame),
            colormap: self.colormap.unwrap_or(baseline.colormap),
            skin: self.skin.unwrap_or(baseline.skin),
            origin: fill(self.origin, baseline.origin),
            angles: fill(self.angles, baseline.angles),
            alpha: self.alpha.or(self.nehahra.map(NehahraAlpha::byte)).unwrap_or(baseline.alpha),
            scale: self.scale.unwrap_or(baseline.scale),
        }
    }

    #[inline(always)]
    fn flags(&self) -> u32 {
        let flags = flags_of([
            (UPDATE.into(), true),
            (STEPS, self.steps),
            (WIDE_ENTITY, self.entity > 255),
            (MODEL, self.model.is_some()),
            (MODEL_HIGH, self.model_high.is_some()),
            (FRAME, self.frame.is_some()),
            (FRAME_HIGH, self.frame_high.is_some()),
            (COLORMAP, self.colormap.is_some()),
            (SKIN, self.skin.is_some()),
            (EFFECTS, self.effects.is_some()),
            (ALPHA, self.alpha.is_some()),
            (SCALE, self.scale.is_some()),
            (FRAME_DURATION, self.frame_duration.is_some()),
        ]) | flags_of([0, 1, 2].map(|axis| (ORIGIN[axis], self.origin[axis].is_some())))
            | flags_of([0, 1, 2].map(|axis| (ANGLES[axis], self.angles[axis].is_some())));
        let flags = flags | flags_of([(THIRD_BYTE_OR_NEHAHRA, flags > 0xffff || self.nehahra.is_some())]);
        flags | flags_of([(SECOND_BYTE, flags > 0xff)])
    }

    #[inline(always)]
    pub(super) fn transfer<'a, W: Wire<'a>>(&mut self, wire: &mut W) -> Step {
        let original = *wire.protocol() == Protocol::NetQuake;
        let mut flags = if W::ENCODES { self.flags() } else { 0 };
        W::require(if original { flags <= 0xffff } else { self.nehahra.is_none() })?;
        wire.flag_byte_if(true, &mut flags, 0)?;
        wire.flag_byte_if(flags & SECOND_BYTE != 0, &mut flags, 1)?;
        wire.flag_byte_if(flags & THIRD_BYTE_OR_NEHAHRA != 0 && !original, &mut flags, 2)?;
        wire.flag_byte_if(flags & FOURTH_BYTE != 0, &mut flags, 3)?;

        let has = |flag| flags & flag != 0;
        self.steps = has(STEPS);
        wire.index(has(WIDE_ENTITY), &mut self.entity)?;
        wire.optional(has(MODEL), &mut self.model, W::number)?;
        wire.optional(has(FRAME), &mut self.frame, W::number)?;
        wire.optional(has(COLORMAP), &mut self.colormap, W::number)?;
        wire.optional(has(SKIN), &mut self.skin, W::number)?;
        wire.optional(has(EFFECTS), &mut self.effects, W::number)?;
        for axis in 0..3 {
            wire.optional(has(ORIGIN[axis]), &mut self.origin[axis], W::coord)?;
            wire.optional(has(ANGLES[axis]), &mut self.angles[axis], W::angle)?;
        }
        wire.optional(has(ALPHA), &mut self.alpha, W::number)?;
        wire.optional(has(SCALE), &mut self.scale, W::number)?;
        wire.optional(has(FRAME_HIGH), &mut self.frame_high, W::number)?;
        wire.optional(has(MODEL_HIGH), &mut self.model_high, W::number)?;
        wire.optional(has(FRAME_DURATION), &mut self.frame_duration, W::number)?;
        wire.optional(has(THIRD_BYTE_OR_NEHAHRA) && original, &mut self.nehahra, |wire, alpha| alpha.transfer(wire))
    }
}

impl NehahraAlpha {
    /// The opacity as [`EntityState::alpha`] has it.
    pub fn byte(self) -> u8 {
        if self.alpha == 0.0 { 0 } else { libm::roundf((self.alpha * 254.0 + 1.0).clamp(1.0, 255.0)) as u8 }
    }

    fn transfer<'a, W: Wire<'a>>(&mut self, wire: &mut W) -> Step {
        let mut count: f32 = if self.fullbright.is_some() { 2.0 } else { 1.0 };
        wire.number(&mut count)?;
        wire.number(&mut self.alpha)?;
        wire.optional(count == 2.0, &mut self.fullbright, W::number)
    }
}
