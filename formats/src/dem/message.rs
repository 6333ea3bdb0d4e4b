//! What a server can say.

use alloc::vec::Vec;

use quake_math::Vec3;

use super::{ClientData, Effect, EntityState, EntityUpdate, Protocol, Sound, StaticSound};

/// A message from the server. Text is bytes, in which the high bit selects the other colour.
#[derive(Clone, Debug, PartialEq)]
pub enum Message<'a> {
    /// Nothing: it keeps the connection alive.
    Nop,
    /// The end of the game.
    Disconnect,
    /// One of the numbers on the status bar or the intermission screen.
    UpdateStat {
        /// Which one.
        stat: u8,
        /// Its value.
        value: i32,
    },
    /// A change of protocol, by number.
    Version(i32),
    /// The entity that the player sees from.
    SetView(u16),
    /// A sound starts.
    Sound(Sound),
    /// The server's clock, in seconds.
    Time(f32),
    /// Text for the console.
    Print(&'a [u8]),
    /// Commands for the client's console.
    StuffText(&'a [u8]),
    /// Turns the player's view.
    SetAngles(Vec3),
    /// A level starts.
    ServerInfo(ServerInfo<'a>),
    /// How a light style flickers.
    LightStyle {
        /// Which one.
        style: u8,
        /// A letter for each tenth of a second, from `a` (dark) to `z`.
        pattern: &'a [u8],
    },
    /// A player's name.
    UpdateName {
        /// The player, from 0.
        player: u8,
        /// The name.
        name: &'a [u8],
    },
    /// A player's score.
    UpdateFrags {
        /// The player, from 0.
        player: u8,
        /// The score.
        frags: i16,
    },
    /// The state of the player whose demo it is.
    ClientData(ClientData),
    /// A sound stops.
    StopSound {
        /// Whose sound, below 8192.
        entity: u16,
        /// Which of its channels, below 8.
        channel: u8,
    },
    /// A player's colours.
    UpdateColors {
        /// The player, from 0.
        player: u8,
        /// The shirt in the high four bits, and the trousers in the low.
        colors: u8,
    },
    /// A spray of particles.
    Particles {
        /// Where they start.
        origin: Vec3,
        /// Which way they go, in steps of a sixteenth.
        direction: Vec3,
        /// How many; 255 means an explosion.
        count: u8,
        /// A palette index.
        color: u8,
    },
    /// The player is hurt.
    Damage {
        /// Armour lost.
        armor: u8,
        /// Health lost.
        health: u8,
        /// Where the blow came from.
        from: Vec3,
    },
    /// An entity that never changes.
    SpawnStatic(EntityState),
    /// The state that an entity's updates are relative to.
    SpawnBaseline {
        /// Which entity.
        entity: u16,
        /// Its state.
        state: EntityState,
    },
    /// An explosion, impact or beam: id's "temporary entity".
    Effect(Effect),
    /// Whether the game is paused.
    SetPause(bool),
    /// The stage that connecting has reached.
    SignOn(u8),
    /// Text for the middle of the screen.
    CenterPrint(&'a [u8]),
    /// One more monster is dead.
    KilledMonster,
    /// One more secret is found.
    FoundSecret,
    /// A sound that loops for the whole level.
    SpawnStaticSound(StaticSound),
    /// The level's results are shown.
    Intermission,
    /// The text at the end of an episode.
    Finale(&'a [u8]),
    /// Music.
    CdTrack {
        /// What plays first.
        track: u8,
        /// What then repeats.
        loop_track: u8,
    },
    /// The shareware game's order screen.
    SellScreen,
    /// Text over a cut scene.
    Cutscene(&'a [u8]),
    /// The name of a sky box.
    Skybox(&'a [u8]),
    /// The flash of picking something up.
    BonusFlash,
    /// A change of fog.
    Fog {
        /// How thick, in 255ths.
        density: u8,
        /// Red, green and blue.
        color: [u8; 3],
        /// How long the change takes, in hundredths of a second.
        centiseconds: i16,
    },
    /// The name of an achievement, in the re-release.
    Achievement(&'a [u8]),
    /// A sound without a position, by number, in the re-release.
    LocalSound(u16),
    /// An entity that is in view.
    Update(EntityUpdate),
}

/// What a client needs to load a level.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ServerInfo<'a> {
    /// How the messages after this one are encoded.
    pub protocol: Protocol,
    /// The most players.
    pub max_clients: u8,
    /// 0 for single player and co-operation, 1 for deathmatch.
    pub game_type: u8,
    /// The level's title.
    pub title: &'a [u8],
    /// Files' names. Model 1 is the first, and is the map.
    pub models: Vec<&'a [u8]>,
    /// Names under `sound/`. Sound 1 is the first.
    pub sounds: Vec<&'a [u8]>,
}
