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
}

/// The bytes of the file at `path`, spelled as in [`FILES`].
pub fn file(path: &str) -> Option<&'static [u8]> {
    FILES.iter().find(|(name, _)| *name == path).map(|&(_, bytes)| bytes)
}
