//! The game folder, embedded.

macro_rules! embed {
    ($($(#[$doc:meta])* $name:ident = $path:literal;)*) => {
        $(
            $(#[$doc])*
            #[doc = concat!("\n\nThe file `", $path, "`.")]
            pub const $name: &[u8] = include_bytes!(concat!("../game/", $path));
        )*

        /// Every file: its path in the game folder, and its bytes.
        pub const FILES: &[(&str, &[u8])] = &[$(($path, $name)),*];
    };
}

embed! {
    /// The level, as BSP29.
    MAP = "maps/sample.bsp";
    /// The level's light in colour.
    LIT = "maps/sample.lit";
    /// 256 colours, laid out as Quake's are.
    PALETTE = "gfx/palette.lmp";
    /// The light table: 64 rows of 256 colours, then one byte that counts the full-bright colours.
    COLORMAP = "gfx/colormap.lmp";
    /// An armillary sphere: a model with holes and two frames, whose gold takes a player's lower colour.
    MODEL = "progs/armillary.mdl";
    /// A wall torch: a model whose one frame is a group of six poses.
    TORCH = "progs/flame.mdl";
    /// A fire: a model whose frames, small and large, are each a group of six poses.
    FLAME = "progs/flame2.mdl";
    /// A will-o'-the-wisp: a sprite whose one frame is a group of six pictures.
    SPRITE = "progs/s_light.spr";
    /// The ambient sound of water. It loops. Like the other sounds it is mono, of 8 bits, at 11,025 Hz.
    WATER_SOUND = "sound/ambience/water1.wav";
    /// The ambient sound of the sky. It loops.
    WIND_SOUND = "sound/ambience/wind2.wav";
    /// The sound of a torch. It loops.
    FIRE_SOUND = "sound/ambience/fire1.wav";
    /// A player's jump. It plays once.
    JUMP_SOUND = "sound/player/plyrjmp8.wav";
    /// The skybox towards +x.
    SKY_RIGHT = "gfx/env/duskrt.tga";
    /// The skybox towards -x.
    SKY_LEFT = "gfx/env/dusklf.tga";
    /// The skybox towards +y.
    SKY_BACK = "gfx/env/duskbk.tga";
    /// The skybox towards -y.
    SKY_FRONT = "gfx/env/duskft.tga";
    /// The skybox overhead.
    SKY_UP = "gfx/env/duskup.tga";
    /// The skybox underfoot.
    SKY_DOWN = "gfx/env/duskdn.tga";
}

/// The bytes of the file at `path`, spelled as in [`FILES`].
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| *name == path).map(|&(_, bytes)| bytes)
}
