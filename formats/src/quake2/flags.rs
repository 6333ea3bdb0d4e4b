//! What brushes are made of, and how their sides look and feel.

use bitflags::bitflags;

bitflags! {
    /// What fills a brush or a leaf. As a mask, what stops a trace. Bits without a name are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    #[repr(transparent)]
    pub struct Contents: u32 {
        /// A wall.
        const SOLID = 1;
        /// A wall that can be seen through.
        const WINDOW = 1 << 1;
        /// For a game's own use.
        const AUX = 1 << 2;
        /// Lava.
        const LAVA = 1 << 3;
        /// Slime.
        const SLIME = 1 << 4;
        /// Water.
        const WATER = 1 << 5;
        /// Seen, but not felt.
        const MIST = 1 << 6;
        /// The seal between two areas.
        const AREA_PORTAL = 1 << 15;
        /// An invisible wall for players.
        const PLAYER_CLIP = 1 << 16;
        /// An invisible wall for monsters.
        const MONSTER_CLIP = 1 << 17;
        /// A current or conveyor towards +x.
        const CURRENT_EAST = 1 << 18;
        /// A current or conveyor towards +y.
        const CURRENT_NORTH = 1 << 19;
        /// A current or conveyor towards -x.
        const CURRENT_WEST = 1 << 20;
        /// A current or conveyor towards -y.
        const CURRENT_SOUTH = 1 << 21;
        /// A current towards +z.
        const CURRENT_UP = 1 << 22;
        /// A current towards -z.
        const CURRENT_DOWN = 1 << 23;
        /// Marks a model's pivot in an editor.
        const ORIGIN = 1 << 24;
        /// A box body.
        const MONSTER = 1 << 25;
        /// A corpse.
        const DEAD_MONSTER = 1 << 26;
        /// Does not block visibility.
        const DETAIL = 1 << 27;
        /// Has a side that can be seen through.
        const TRANSLUCENT = 1 << 28;
        /// Can be climbed.
        const LADDER = 1 << 29;
        const _ = !0;
    }
}

impl Contents {
    /// What stops everything.
    pub const MASK_SOLID: Self = Self::SOLID.union(Self::WINDOW);
    /// What stops a dead player.
    pub const MASK_DEAD_PLAYER: Self = Self::MASK_SOLID.union(Self::PLAYER_CLIP);
    /// What stops a player.
    pub const MASK_PLAYER: Self = Self::MASK_DEAD_PLAYER.union(Self::MONSTER);
    /// What stops a monster.
    pub const MASK_MONSTER: Self = Self::MASK_SOLID.union(Self::MONSTER_CLIP).union(Self::MONSTER);
    /// What stops a shot.
    pub const MASK_SHOT: Self = Self::MASK_SOLID.union(Self::MONSTER).union(Self::DEAD_MONSTER);
    /// What blocks a line of sight.
    pub const MASK_OPAQUE: Self = Self::SOLID.union(Self::SLIME).union(Self::LAVA);
    /// What can be swum in.
    pub const MASK_LIQUID: Self = Self::WATER.union(Self::SLIME).union(Self::LAVA);
}

bitflags! {
    /// The properties of a textured surface. Bits without a name are kept.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[repr(transparent)]
    pub struct SurfaceFlags: u32 {
        /// Gives light, as strongly as its value says.
        const LIGHT = 1;
        /// Has no friction.
        const SLICK = 1 << 1;
        /// Shows the sky.
        const SKY = 1 << 2;
        /// Ripples like water.
        const WARP = 1 << 3;
        /// One third opaque.
        const TRANSLUCENT_33 = 1 << 4;
        /// Two thirds opaque.
        const TRANSLUCENT_66 = 1 << 5;
        /// Scrolls.
        const FLOWING = 1 << 6;
        /// Is not drawn.
        const NO_DRAW = 1 << 7;
        const _ = !0;
    }
}
