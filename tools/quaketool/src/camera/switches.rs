//! `--NAME` and `--no-NAME` for each of the renderer's features.

use clap::{Arg, ArgAction, ArgMatches, Command};
use quake_renderer_soft::Features;

macro_rules! switches {
    ($($feature:ident $name:literal $help:literal)*) => {
        &[$((Features::$feature, $name, concat!("no-", $name), $help)),*]
    };
}

const SWITCHES: &[(Features, &str, &str, &str)] = switches! {
    WIDE_VIEW "wide-view" "See more at the sides of a screen wider than 4:3"
    WEAPON_AT_ANY_FOV "weapon-at-any-fov" "Draw the weapon above a field of view of 90 too"
    SCALED_PARTICLES "scaled-particles" "Keep the size of particles at any resolution"
    FULL_SIZE_WARP "full-size-warp" "Draw under water at the picture's own resolution"
    PROJECTED_SKY "projected-sky" "See the sky through the same lens as the world"
    SMOOTH_SKY "smooth-sky" "Move the sky by fractions of a texel"
    HOLES "holes" "See through fences and models with holes"
    TRANSLUCENCY "translucency" "See through liquids, and entities with an alpha"
    ENTITY_SCALE "entity-scale" "Give entities their scale"
    LIT_LIQUIDS "lit-liquids" "Light liquids that have lightmaps"
    FITTED_TEXTURES "fitted-textures" "Show skies and liquids of any size whole"
    LIGHTMAP_SCALES "lightmap-scales" "Use BSPX lightmaps at their own scale"
    SKYBOX "skybox" "Show the skybox in place of the sky"
    FOG "fog" "Draw fog (32 bits only)"
    COLORED_LIGHT "colored-light" "Use the colours of .lit files and BSPX (32 bits only)"
    BLENDED_POSES "blended-poses" "Move models smoothly between poses"
    GLIDING_STYLES "gliding-styles" "Glide between the steps of flickering light"
    FLAME_FLICKER "flame-flicker" "Let flames cast a wavering light (off by default)"
    CLAMPED_DEPTH "clamped-depth" "Keep the depth of very near surfaces from overflowing"
};

/// The features that the user turned on and off. Of two switches for one feature, the later wins.
pub struct Switches {
    pub on: Features,
    pub off: Features,
}

impl clap::Args for Switches {
    fn augment_args(command: Command) -> Command {
        let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
        let command = command.next_help_heading("Features (turn one off with --no-NAME)");
        SWITCHES.iter().fold(command, |command, &(_, on, off, help)| {
            command.arg(switch(on).help(help)).arg(switch(off).overrides_with(on).hide(true))
        })
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for Switches {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut switches = Self { on: Features::empty(), off: Features::empty() };
        switches.update_from_arg_matches(matches).map(|()| switches)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for &(feature, on, off, _) in SWITCHES {
            self.on.set(feature, matches.get_flag(on));
            self.off.set(feature, matches.get_flag(off));
        }
        Ok(())
    }
}
