//! A demo's messages as one C struct.

use quake_formats::dem::{ClientData, EntityState};

use crate::formats::bytes::QuakeBytes;

/// Nothing.
pub const QUAKE_DEMO_NOP: u32 = 1;
/// The end of the game.
pub const QUAKE_DEMO_DISCONNECT: u32 = 2;
/// `values`: which number of the status bar, and its value.
pub const QUAKE_DEMO_UPDATE_STAT: u32 = 3;
/// `values`: the protocol.
pub const QUAKE_DEMO_VERSION: u32 = 4;
/// `entity`: whose eyes the player has.
pub const QUAKE_DEMO_SET_VIEW: u32 = 5;
/// `entity`, `points[0]`; `values`: the sound's number, the volume in 255ths, the attenuation in 64ths, the channel.
pub const QUAKE_DEMO_SOUND: u32 = 6;
/// `seconds`: the server's clock.
pub const QUAKE_DEMO_TIME: u32 = 7;
/// `text`, for the console.
pub const QUAKE_DEMO_PRINT: u32 = 8;
/// `text`: console commands.
pub const QUAKE_DEMO_STUFF_TEXT: u32 = 9;
/// `points[0]`: the view's angles.
pub const QUAKE_DEMO_SET_ANGLES: u32 = 10;
/// `text`: the title; `values`: the protocol, its flags, the most players, the game type. See `quake_demo_model`.
pub const QUAKE_DEMO_SERVER_INFO: u32 = 11;
/// `values`: the style; `text`: its pattern.
pub const QUAKE_DEMO_LIGHT_STYLE: u32 = 12;
/// `values`: the player; `text`: the name.
pub const QUAKE_DEMO_UPDATE_NAME: u32 = 13;
/// `values`: the player and the score.
pub const QUAKE_DEMO_UPDATE_FRAGS: u32 = 14;
/// `client`.
pub const QUAKE_DEMO_CLIENT_DATA: u32 = 15;
/// `entity`; `values`: the channel.
pub const QUAKE_DEMO_STOP_SOUND: u32 = 16;
/// `values`: the player and the colours.
pub const QUAKE_DEMO_UPDATE_COLORS: u32 = 17;
/// `points`: the origin and the direction; `values`: the count and the colour.
pub const QUAKE_DEMO_PARTICLES: u32 = 18;
/// `values`: armour and health lost; `points[0]`: where the blow came from.
pub const QUAKE_DEMO_DAMAGE: u32 = 19;
/// `state`.
pub const QUAKE_DEMO_SPAWN_STATIC: u32 = 20;
/// `entity`, `state`.
pub const QUAKE_DEMO_SPAWN_BASELINE: u32 = 22;
/// `values`: id's `TE_*` number, and a coloured explosion's first colour and count; `points`, and a beam's `entity`.
pub const QUAKE_DEMO_EFFECT: u32 = 23;
/// `values`: a flag.
pub const QUAKE_DEMO_SET_PAUSE: u32 = 24;
/// `values`: the stage of connecting.
pub const QUAKE_DEMO_SIGN_ON: u32 = 25;
/// `text`, for the middle of the screen.
pub const QUAKE_DEMO_CENTER_PRINT: u32 = 26;
/// One more monster is dead.
pub const QUAKE_DEMO_KILLED_MONSTER: u32 = 27;
/// One more secret is found.
pub const QUAKE_DEMO_FOUND_SECRET: u32 = 28;
/// As `QUAKE_DEMO_SOUND`, without an entity or channel.
pub const QUAKE_DEMO_SPAWN_STATIC_SOUND: u32 = 29;
/// The level's results are shown.
pub const QUAKE_DEMO_INTERMISSION: u32 = 30;
/// `text`, at the end of an episode.
pub const QUAKE_DEMO_FINALE: u32 = 31;
/// `values`: the first track, and the one that repeats.
pub const QUAKE_DEMO_CD_TRACK: u32 = 32;
/// The order screen.
pub const QUAKE_DEMO_SELL_SCREEN: u32 = 33;
/// `text`, over a cut scene.
pub const QUAKE_DEMO_CUTSCENE: u32 = 34;
/// `text`: its name.
pub const QUAKE_DEMO_SKYBOX: u32 = 37;
/// The flash of picking something up.
pub const QUAKE_DEMO_BONUS_FLASH: u32 = 40;
/// `values`: density, red, green and blue in 255ths; `seconds`: how long the change takes.
pub const QUAKE_DEMO_FOG: u32 = 41;
/// `text`: its name.
pub const QUAKE_DEMO_ACHIEVEMENT: u32 = 52;
/// `values`: the sound's number.
pub const QUAKE_DEMO_LOCAL_SOUND: u32 = 56;
/// `entity`, and its whole `state`, filled in from its baseline; `values`: its effects, a flag for moving in steps, and
/// the time to its next frame in 255ths of a second or -1.
pub const QUAKE_DEMO_UPDATE: u32 = 128;

/// The state of an entity.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeDemoEntity {
    /// Where it is.
    pub origin: [f32; 3],
    /// How it is turned.
    pub angles: [f32; 3],
    /// Its model's number, or 0.
    pub model: u16,
    /// The model's frame.
    pub frame: u16,
    /// The player whose colours it wears, from 1, or 0.
    pub colormap: u8,
    /// The model's skin.
    pub skin: u8,
    /// 0 for the default; otherwise from 1 (invisible) to 255 (opaque).
    pub alpha: u8,
    /// Its size in sixteenths.
    pub scale: u8,
}

/// The state of the player whose demo it is.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeDemoClient {
    /// A bit for each thing carried.
    pub items: u32,
    /// Points of health.
    pub health: i16,
    /// Points of armour.
    pub armor: u16,
    /// Ammunition for the weapon in hand.
    pub ammo: u16,
    /// Shells, nails, rockets and cells.
    pub stocks: [u16; 4],
    /// The number of the weapon's model.
    pub weapon_model: u16,
    /// Its frame.
    pub weapon_frame: u16,
    /// Its alpha, as an entity's.
    pub weapon_alpha: u8,
    /// The weapon's bit of `items`; in the mission packs, that bit's number.
    pub active_weapon: u8,
    /// The height of the eye above the origin.
    pub view_height: i8,
    /// The pitch that the view drifts to on slopes.
    pub ideal_pitch: i8,
    /// The view's kick.
    pub punch: [i8; 3],
    /// In steps of 16 units a second.
    pub velocity: [i8; 3],
    /// A flag.
    pub on_ground: u8,
    /// A flag.
    pub in_water: u8,
}

/// A message from the server. Each kind's comment names the fields that it uses; the others are zero.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct QuakeDemoMessage {
    /// Text, in the demo's bytes.
    pub text: QuakeBytes,
    /// One of `QUAKE_DEMO_*`.
    pub kind: u32,
    /// The number of the block that it came in.
    pub block: u32,
    /// Where the player was looking in that block.
    pub view_angles: [f32; 3],
    /// An entity's number.
    pub entity: u32,
    /// Whole numbers.
    pub values: [i32; 4],
    /// A time.
    pub seconds: f32,
    /// Positions, directions or angles.
    pub points: [[f32; 3]; 2],
    /// An entity's state.
    pub state: QuakeDemoEntity,
    /// The player's state.
    pub client: QuakeDemoClient,
}

impl From<EntityState> for QuakeDemoEntity {
    fn from(EntityState { model, frame, colormap, skin, origin, angles, alpha, scale }: EntityState) -> Self {
        Self { origin: origin.into(), angles: angles.into(), model, frame, colormap, skin, alpha, scale }
    }
}

impl From<ClientData> for QuakeDemoClient {
    fn from(data: ClientData) -> Self {
        Self {
            items: data.items,
            health: data.health,
            armor: data.armor,
            ammo: data.ammo,
            stocks: data.stocks,
            weapon_model: data.weapon_model,
            weapon_frame: data.weapon_frame,
            weapon_alpha: data.weapon_alpha,
            active_weapon: data.active_weapon,
            view_height: data.view_height,
            ideal_pitch: data.ideal_pitch,
            punch: data.punch,
            velocity: data.velocity,
            on_ground: data.on_ground.into(),
            in_water: data.in_water.into(),
        }
    }
}
