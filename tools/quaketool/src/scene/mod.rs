//! What `shot`, `bench` and `tour` draw: a level as it is when a game starts, or a model on its own.

mod classes;
mod level;
mod props;
mod studio;

use anyhow::{Context, Result, bail, ensure};
use quake_formats::bsp::{Bsp, Variant};
use quake_formats::mdl::{self, Flags};
use quake_formats::palette::{Colormap, Palette};
use quake_formats::{quake2, spr};
use quake_math::{Bounds, Vec3};
use quake_renderer_soft::{Entity, Map, Model, ModelKind, Skybox};

use crate::game::{Game, Input};
use props::Skill;

/// A map no larger than this on any side is an item, such as `maps/b_shell0.bsp`.
const LARGEST_ITEM: f32 = 128.0;
/// The degrees a second by which weapons and other pickups turn.
const SPIN: f64 = 100.0;

/// What is in the scene. Flatten it into a command's arguments.
#[derive(clap::Args)]
#[command(next_help_heading = "Scene")]
pub struct SceneArguments {
    /// Which of the map's monsters and items are there
    #[arg(long, value_enum, default_value_t = Skill::Normal)]
    skill: Skill,
    /// Leave out doors, lifts, items and monsters
    #[arg(long)]
    no_entities: bool,
    /// The skybox gfx/env/NAME*.tga, in place of the map's
    #[arg(long, value_name = "NAME")]
    pub sky: Option<String>,
    /// A model in the player's hands, such as progs/v_shot.mdl
    #[arg(long, value_name = "MODEL")]
    weapon: Option<String>,
    #[command(flatten)]
    pub pose: studio::Pose,
}

pub struct Scene {
    pub palette: Palette,
    pub colormap: Colormap,
    pub skybox: Option<Skybox>,
    pub weapon: Option<Model>,
    pub world: World,
}

/// A map and what stands in it.
pub struct World {
    pub map: Map,

    /// Where a player's eye may come to be.
    pub places: Vec<Vec3>,
    /// The box around a lone model, which the camera is to frame.
    pub subject: Option<Bounds>,
    props: Vec<Prop>,
}

/// An entity that owns its model.
type Prop = Entity<'static, Model>;

impl Scene {
    pub fn new(input: &Input, arguments: &SceneArguments) -> Result<Self> {
        let (game, bytes) = (&input.game, &input.bytes);
        let is_model = bytes.starts_with(&mdl::MAGIC) || bytes.starts_with(&spr::MAGIC);
        let is_quake2 = quake2::bsp::Format::of(bytes).is_some()
            || [quake2::md2::MAGIC, quake2::sp2::MAGIC].iter().any(|magic| bytes.starts_with(magic));
        ensure!(!is_quake2, "{} is Quake II's, and drawing its maps and models is not supported", input.label);
        let bsp = (!is_model).then(|| Bsp::parse(bytes)).transpose().context(input.label.clone())?;

        let has_own_colors = bsp.as_ref().is_some_and(|bsp| bsp.variant() == Variant::HalfLife);
        let (palette, colormap) = match game.palette() {
            Err(_) if has_own_colors => colors(&Game::built_in())?,
            _ => colors(game)?,
        };
        let world = match bsp.filter(|bsp| !is_item(bsp)) {
            Some(_) if arguments.pose.is_given() => bail!("{} is a map, which has no frames or skins", input.label),
            Some(bsp) => level::load(input, &bsp, &palette, arguments)?,
            None => studio::load(bytes, &arguments.pose).context(input.label.clone())?,
        };
        let skybox = match (&arguments.sky, world.map.skybox_name()) {
            (Some(name), _) => Some(level::skybox(game, name.as_bytes(), &palette)?),
            (None, Some(name)) => level::skybox(game, name, &palette).map_err(crate::terminal::warn).ok(),
            (None, None) => None,
        };
        let weapon = arguments.weapon.as_deref().map(|name| weapon(game, name)).transpose()?;
        Ok(Self { palette, colormap, skybox, weapon, world })
    }
}

impl World {
    /// What stands in the map at `time`.
    pub fn entities(&self, time: f64) -> Vec<Entity<'_>> {
        let entities = self.props.iter().map(|prop| {
            let Prop { origin, mut angles, frame, skin, previous_frame, blend, opacity, scale, .. } = *prop;
            if prop.model.flags().contains(Flags::ROTATE) && self.subject.is_none() {
                angles.y = (time * SPIN).rem_euclid(360.0) as f32;
            }
            Entity { angles, frame, skin, previous_frame, blend, opacity, scale, ..Entity::new(&prop.model, origin) }
        });
        entities.collect()
    }
}

fn is_item(bsp: &Bsp) -> bool {
    let bounds = bsp.world().bounds();
    let has_start = || bsp.entities().is_ok_and(|entities| entities.of_class("info_player_start").next().is_some());
    (bounds.max - bounds.min).to_array().iter().all(|&side| side <= LARGEST_ITEM) && !has_start()
}

fn colors(game: &Game) -> Result<(Palette, Colormap)> {
    const NAME: &str = "gfx/colormap.lmp";
    Ok((game.palette()?, Colormap::parse(&game.read(NAME)?).cloned().context(NAME)?))
}

fn weapon(game: &Game, name: &str) -> Result<Model> {
    let model = Model::load(&game.read(name)?).context(name.to_owned())?;
    ensure!(model.kind() == ModelKind::Alias, "{name} cannot be held: a weapon is an MDL file");
    Ok(model)
}
