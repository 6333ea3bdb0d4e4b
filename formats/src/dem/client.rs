//! The state of the player whose demo it is.

use super::wire::{Step, Wire, flags_of};

/// What the player's view and status bar need, sent whole in every frame. Protocol 15 has 8 bits for each `u16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientData {
    /// The height of the eye above the origin.
    pub view_height: i8,
    /// The pitch that the view drifts to on slopes, in degrees.
    pub ideal_pitch: i8,
    /// The view's kick, in degrees.
    pub punch: [i8; 3],
    /// The velocity, in steps of 16 units a second.
    pub velocity: [i8; 3],
    /// A bit for each thing carried.
    pub items: u32,
    /// Whether the player stands on something.
    pub on_ground: bool,
    /// Whether the player swims.
    pub in_water: bool,
    /// The frame of the weapon's model.
    pub weapon_frame: u16,
    /// Points of armour.
    pub armor: u16,
    /// The number of the weapon's model.
    pub weapon_model: u16,
    /// Points of health.
    pub health: i16,
    /// Ammunition for the weapon in hand.
    pub ammo: u16,
    /// Shells, nails, rockets and cells.
    pub stocks: [u16; 4],
    /// The weapon in hand: see [`Self::active_weapon_bit`].
    pub active_weapon: u8,
    /// The weapon's [`alpha`](super::EntityState::alpha); not in protocol 15.
    pub weapon_alpha: u8,
}

const STANDING_VIEW_HEIGHT: i8 = 22;

impl Default for ClientData {
    fn default() -> Self {
        Self {
            view_height: STANDING_VIEW_HEIGHT,
            ideal_pitch: 0,
            punch: [0; 3],
            velocity: [0; 3],
            items: 0,
            on_ground: false,
            in_water: false,
            weapon_frame: 0,
            armor: 0,
            weapon_model: 0,
            health: 0,
            ammo: 0,
            stocks: [0; 4],
            active_weapon: 0,
            weapon_alpha: 0,
        }
    }
}

const VIEW_HEIGHT: u32 = 1;
const IDEAL_PITCH: u32 = 1 << 1;
const FIRST_PUNCH: u32 = 1 << 2;
const FIRST_VELOCITY: u32 = 1 << 5;
const ITEMS: u32 = 1 << 9;
const ON_GROUND: u32 = 1 << 10;
const IN_WATER: u32 = 1 << 11;
const WEAPON_FRAME: u32 = 1 << 12;
const ARMOR: u32 = 1 << 13;
const WEAPON_MODEL: u32 = 1 << 14;
const THIRD_BYTE: u32 = 1 << 15;
/// The flag of each high byte, in the order of [`ClientData::wide_fields`].
const HIGH_BYTES: [u32; 8] = [1 << 16, 1 << 17, 1 << 18, 1 << 19, 1 << 20, 1 << 21, 1 << 22, 1 << 24];
const FOURTH_BYTE: u32 = 1 << 23;
const WEAPON_ALPHA: u32 = 1 << 25;

impl ClientData {
    /// The bit of [`Self::items`] for the weapon in hand. Quake sends the bit itself and the mission packs its
    /// number, and nothing in a demo says which.
    pub fn active_weapon_bit(&self, mission_pack: bool) -> u32 {
        if mission_pack { 1u32.unbounded_shl(self.active_weapon.into()) } else { self.active_weapon.into() }
    }

    fn wide_fields(&mut self) -> [&mut u16; 8] {
        let [shells, nails, rockets, cells] = self.stocks.each_mut();
        [&mut self.weapon_model, &mut self.armor, &mut self.ammo, shells, nails, rockets, cells, &mut self.weapon_frame]
    }

    fn flags(&mut self) -> u32 {
        let wide = self.wide_fields().map(|field| *field > 255);
        let flags = flags_of([
            (ITEMS | WEAPON_MODEL, true),
            (VIEW_HEIGHT, self.view_height != STANDING_VIEW_HEIGHT),
            (IDEAL_PITCH, self.ideal_pitch != 0),
            (ON_GROUND, self.on_ground),
            (IN_WATER, self.in_water),
            (WEAPON_FRAME, self.weapon_frame != 0),
            (ARMOR, self.armor != 0),
            (WEAPON_ALPHA, self.weapon_alpha != 0),
        ]) | flags_of([0, 1, 2].map(|axis| (FIRST_PUNCH << axis, self.punch[axis] != 0)))
            | flags_of([0, 1, 2].map(|axis| (FIRST_VELOCITY << axis, self.velocity[axis] != 0)))
            | flags_of::<8>(core::array::from_fn(|field| (HIGH_BYTES[field], wide[field])));
        flags | flags_of([(THIRD_BYTE, flags > 0xffff), (FOURTH_BYTE, flags > 0xff_ffff)])
    }

    pub(super) fn transfer<'a, W: Wire<'a>>(&mut self, wire: &mut W) -> Step {
        let mut flags = if W::ENCODES { self.flags() } else { 0 };
        wire.extension_if(flags & THIRD_BYTE != 0)?;
        wire.flag_byte_if(true, &mut flags, 0)?;
        wire.flag_byte_if(true, &mut flags, 1)?;
        wire.flag_byte_if(flags & THIRD_BYTE != 0, &mut flags, 2)?;
        wire.flag_byte_if(flags & FOURTH_BYTE != 0, &mut flags, 3)?;

        let has = |flag| flags & flag != 0;
        (self.on_ground, self.in_water) = (has(ON_GROUND), has(IN_WATER));
        wire.number_if(has(VIEW_HEIGHT), &mut self.view_height)?;
        wire.number_if(has(IDEAL_PITCH), &mut self.ideal_pitch)?;
        for axis in 0..3 {
            wire.number_if(has(FIRST_PUNCH << axis), &mut self.punch[axis])?;
            wire.number_if(has(FIRST_VELOCITY << axis), &mut self.velocity[axis])?;
        }
        // Quirk: the items are there whatever their flag says.
        wire.number(&mut self.items)?;
        wire.byte_if(has(WEAPON_FRAME), &mut self.weapon_frame, 0)?;
        wire.byte_if(has(ARMOR), &mut self.armor, 0)?;
        wire.byte_if(has(WEAPON_MODEL), &mut self.weapon_model, 0)?;
        wire.number(&mut self.health)?;
        wire.byte_if(true, &mut self.ammo, 0)?;
        self.stocks.iter_mut().try_for_each(|stock| wire.byte_if(true, stock, 0))?;
        wire.number(&mut self.active_weapon)?;
        for (flag, field) in HIGH_BYTES.into_iter().zip(self.wide_fields()) {
            wire.byte_if(has(flag), field, 1)?;
        }
        wire.number_if(has(WEAPON_ALPHA), &mut self.weapon_alpha)
    }
}
