//! Which fields each message fills.

use quake_formats::dem::{Baselines, Effect, Event, Message};
use quake_math::Vec3;

use super::message::QuakeDemoMessage;

impl QuakeDemoMessage {
    pub(super) fn new(event: &Event, baselines: &Baselines) -> Self {
        let mut out = Self {
            kind: event.message.kind().into(),
            block: event.block as u32,
            view_angles: event.view_angles.into(),
            ..Self::default()
        };
        out.fill(&event.message, baselines);
        out
    }

    fn values<const N: usize>(&mut self, values: [impl Into<i32>; N]) -> &mut Self {
        self.values[..N].copy_from_slice(&values.map(Into::into));
        self
    }

    fn points<const N: usize>(&mut self, points: [Vec3; N]) -> &mut Self {
        self.points[..N].copy_from_slice(&points.map(Into::into));
        self
    }

    fn entity(&mut self, entity: u16) -> &mut Self {
        self.entity = entity.into();
        self
    }

    fn fill(&mut self, message: &Message, baselines: &Baselines) {
        match *message {
            Message::Nop
            | Message::Disconnect
            | Message::KilledMonster
            | Message::FoundSecret
            | Message::Intermission
            | Message::SellScreen
            | Message::BonusFlash => {}
            Message::Print(text)
            | Message::StuffText(text)
            | Message::CenterPrint(text)
            | Message::Finale(text)
            | Message::Cutscene(text)
            | Message::Skybox(text)
            | Message::Achievement(text) => self.text = text.into(),
            Message::LightStyle { style: index, pattern: text } | Message::UpdateName { player: index, name: text } => {
                self.values([index]).text = text.into()
            }
            Message::UpdateStat { stat, value } => _ = self.values([stat.into(), value]),
            Message::Version(number) => _ = self.values([number]),
            Message::SetView(entity) => _ = self.entity(entity),
            Message::Time(seconds) => self.seconds = seconds,
            Message::SetAngles(angles) => _ = self.points([angles]),
            Message::UpdateFrags { player, frags } => _ = self.values([player.into(), frags]),
            Message::ClientData(data) => self.client = data.into(),
            Message::StopSound { entity, channel } => _ = self.entity(entity).values([channel]),
            Message::UpdateColors { player, colors } => _ = self.values([player, colors]),
            Message::Particles { origin, direction, count, color } => {
                _ = self.points([origin, direction]).values([count, color])
            }
            Message::Damage { armor, health, from } => _ = self.values([armor, health]).points([from]),
            Message::SpawnStatic(state) => self.state = state.into(),
            Message::SpawnBaseline { entity, state } => self.entity(entity).state = state.into(),
            Message::SetPause(paused) => _ = self.values([paused]),
            Message::SignOn(stage) => _ = self.values([stage]),
            Message::CdTrack { track, loop_track } => _ = self.values([track, loop_track]),
            Message::LocalSound(sound) => _ = self.values([sound]),
            Message::Fog { density, color: [red, green, blue], centiseconds } => {
                self.values([density, red, green, blue]).seconds = f32::from(centiseconds) / 100.0
            }
            Message::Sound(sound) => {
                let values = [sound.sound, sound.volume.into(), sound.attenuation.into(), sound.channel.into()];
                self.entity(sound.entity).points([sound.origin]).values(values);
            }
            Message::SpawnStaticSound(sound) => {
                self.points([sound.origin]).values([sound.sound, sound.volume.into(), sound.attenuation.into()]);
            }
            Message::ServerInfo(ref level) => {
                let (protocol, flags) = (level.protocol.number(), level.protocol.flags().bits().cast_signed());
                self.values([protocol, flags, level.max_clients.into(), level.game_type.into()]).text =
                    level.title.into();
            }
            Message::Update(update) => {
                let duration = update.frame_duration.map_or(-1, i32::from);
                self.values([update.effects.unwrap_or(0).into(), update.steps.into(), duration]);
                self.entity(update.entity).state = baselines.apply(&update).into();
            }
            Message::Effect(effect) => {
                match effect {
                    Effect::Point(_, origin) => self.points([origin]),
                    Effect::Beam { entity, start, end, .. } => self.entity(entity).points([start, end]),
                    Effect::ColoredExplosion { origin, first_color, colors } => {
                        self.points([origin]).values([0, first_color, colors])
                    }
                }
                .values([effect.kind()]);
            }
        }
    }
}
