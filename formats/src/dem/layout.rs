//! Each message's code and the order of its fields.

use quake_math::Vec3;

use super::effects::{WIDE_SOUND, transfer_channel};
use super::wire::{Step, Wire};
use super::{ClientData, Effect, EntityState, EntityUpdate, Message, Protocol, ProtocolFlags, ServerInfo};

/// Any code with this bit starts an entity update, and the rest of it is flags.
pub(super) const UPDATE: u8 = 0x80;
const EXTENDED_BASELINE: u8 = 42;
const EXTENDED_STATIC: u8 = 43;
const EXTENDED_STATIC_SOUND: u8 = 44;

/// Makes `blank` and `kind` from one table of codes, each with its variant's empty fields.
macro_rules! codes {
    ($($code:literal $(| $other:pat)? => $variant:ident $(($blank:expr))? $({ $($field:ident: $value:expr),* })?,)*) => {
        impl Message<'_> {
            /// A message of the kind that starts with `code`, to be filled in.
            #[inline(always)]
            pub(super) fn blank(code: u8) -> Option<Self> {
                match code {
                    $($code $(| $other)? => Some(Self::$variant $(($blank))? $({ $($field: $value),* })?),)*
                    _ => None,
                }
            }

            /// id's number for this kind of message, whichever form it takes: 128 for every update.
            #[inline(always)]
            pub fn kind(&self) -> u8 {
                match self {
                    $(Self::$variant { .. } => $code,)*
                }
            }
        }
    };
}

codes! {
    1 => Nop,
    2 => Disconnect,
    3 => UpdateStat { stat: 0, value: 0 },
    4 => Version(0),
    5 => SetView(0),
    6 => Sound(super::Sound::default()),
    7 => Time(0.0),
    8 => Print(&[]),
    9 => StuffText(&[]),
    10 => SetAngles(Vec3::ZERO),
    11 => ServerInfo(ServerInfo::default()),
    12 => LightStyle { style: 0, pattern: &[] },
    13 => UpdateName { player: 0, name: &[] },
    14 => UpdateFrags { player: 0, frags: 0 },
    15 => ClientData(ClientData::default()),
    16 => StopSound { entity: 0, channel: 0 },
    17 => UpdateColors { player: 0, colors: 0 },
    18 => Particles { origin: Vec3::ZERO, direction: Vec3::ZERO, count: 0, color: 0 },
    19 => Damage { armor: 0, health: 0, from: Vec3::ZERO },
    20 | EXTENDED_STATIC => SpawnStatic(EntityState::default()),
    22 | EXTENDED_BASELINE => SpawnBaseline { entity: 0, state: EntityState::default() },
    23 => Effect(Effect::BLANK),
    24 => SetPause(false),
    25 => SignOn(0),
    26 => CenterPrint(&[]),
    27 => KilledMonster,
    28 => FoundSecret,
    29 | EXTENDED_STATIC_SOUND => SpawnStaticSound(super::StaticSound::default()),
    30 => Intermission,
    31 => Finale(&[]),
    32 => CdTrack { track: 0, loop_track: 0 },
    33 => SellScreen,
    34 => Cutscene(&[]),
    37 => Skybox(&[]),
    40 => BonusFlash,
    41 => Fog { density: 0, color: [0; 3], centiseconds: 0 },
    52 => Achievement(&[]),
    56 => LocalSound(0),
    128 | 129.. => Update(EntityUpdate::default()),
}

impl<'a> Message<'a> {
    /// The code of the message's shortest form.
    #[inline(always)]
    pub(super) fn code(&self) -> u8 {
        match self {
            Self::SpawnBaseline { state, .. } if state.extensions() != 0 => EXTENDED_BASELINE,
            Self::SpawnStatic(state) if state.extensions() != 0 => EXTENDED_STATIC,
            Self::SpawnStaticSound(sound) if sound.sound > 255 => EXTENDED_STATIC_SOUND,
            _ => self.kind(),
        }
    }

    #[inline(always)]
    pub(super) fn transfer<W: Wire<'a>>(&mut self, wire: &mut W) -> Step {
        let mut code = self.code();
        wire.number_if(code != UPDATE, &mut code)?;
        let extended = matches!(code, EXTENDED_BASELINE | EXTENDED_STATIC | EXTENDED_STATIC_SOUND);
        wire.extension_if(extended)?;
        match self {
            Self::Update(update) => update.transfer(wire),
            Self::ClientData(data) => data.transfer(wire),
            Self::Sound(sound) => sound.transfer(wire),
            Self::Effect(effect) => effect.transfer(wire),
            Self::ServerInfo(info) => info.transfer(wire),
            Self::SpawnStatic(state) => state.transfer(extended, wire),
            Self::SpawnStaticSound(sound) => sound.transfer(extended, wire),
            Self::SpawnBaseline { entity, state } => wire.number(entity).and_then(|()| state.transfer(extended, wire)),
            Self::Nop
            | Self::Disconnect
            | Self::KilledMonster
            | Self::FoundSecret
            | Self::Intermission
            | Self::SellScreen
            | Self::BonusFlash => Ok(()),
            Self::Print(text)
            | Self::StuffText(text)
            | Self::CenterPrint(text)
            | Self::Finale(text)
            | Self::Cutscene(text)
            | Self::Skybox(text)
            | Self::Achievement(text) => wire.text(text),
            Self::LightStyle { style: index, pattern: text } | Self::UpdateName { player: index, name: text } => {
                wire.number(index).and_then(|()| wire.text(text))
            }
            Self::UpdateColors { player: first, colors: second }
            | Self::CdTrack { track: first, loop_track: second } => {
                wire.number(first).and_then(|()| wire.number(second))
            }
            Self::UpdateStat { stat, value } => wire.number(stat).and_then(|()| wire.number(value)),
            Self::UpdateFrags { player, frags } => wire.number(player).and_then(|()| wire.number(frags)),
            Self::SetView(entity) => wire.number(entity),
            Self::Time(seconds) => wire.number(seconds),
            Self::SignOn(stage) => wire.number(stage),
            Self::SetAngles(angles) => (0..3).try_for_each(|axis| wire.angle(&mut angles[axis])),
            Self::StopSound { entity, channel } => transfer_channel(entity, channel, wire),
            Self::Version(number) => {
                wire.number(number)?;
                *wire.protocol() = wire.protocol().renumbered(*number)?;
                Ok(())
            }
            Self::SetPause(paused) => {
                let mut byte = u8::from(*paused);
                wire.number(&mut byte).map(|()| *paused = byte != 0)
            }
            Self::Particles { origin, direction, count, color } => {
                wire.point(origin)?;
                (0..3).try_for_each(|axis| wire.stepped::<i8>(&mut direction[axis], 1.0 / 16.0))?;
                wire.number(count).and_then(|()| wire.number(color))
            }
            Self::Damage { armor, health, from } => {
                wire.number(armor)?;
                wire.number(health).and_then(|()| wire.point(from))
            }
            Self::Fog { density, color, centiseconds } => {
                wire.number(density)?;
                wire.bytes(color).and_then(|()| wire.number(centiseconds))
            }
            Self::LocalSound(sound) => {
                let mut flags = if *sound > 255 { WIDE_SOUND as u8 } else { 0 };
                wire.number(&mut flags).and_then(|()| wire.index(u32::from(flags) & WIDE_SOUND != 0, sound))
            }
        }
    }
}

impl<'a> ServerInfo<'a> {
    fn transfer(&mut self, wire: &mut impl Wire<'a>) -> Step {
        let mut number = self.protocol.number();
        wire.number(&mut number)?;
        self.protocol = self.protocol.renumbered(number)?;
        if let Protocol::Rmq(flags) = &mut self.protocol {
            let mut bits = flags.bits();
            wire.number(&mut bits)?;
            *flags = ProtocolFlags::from_bits_retain(bits);
        }
        *wire.protocol() = self.protocol;
        wire.number(&mut self.max_clients)?;
        wire.number(&mut self.game_type)?;
        wire.text(&mut self.title)?;
        wire.names(&mut self.models)?;
        wire.names(&mut self.sounds)
    }
}
