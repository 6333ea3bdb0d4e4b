//! `quakeworld` and `mvdsv`: one call for each command.

use std::fmt::Debug;
use std::hint::black_box;
use std::ptr::null;

use anyhow::{Context, Result};
use quake::collision::model::QuakeObstacle;
use quake::collision::types::QuakeBox;
use quake::pmove::mvdsv::{QuakeMvdsvState, quake_mvdsv_state_run};
use quake::pmove::quakeworld::{QuakeQwCommand, QuakeQwOutcome, QuakeQwSettings, QuakeQwState, quake_qw_state_run};
use quake::pmove::surroundings::QuakeQwScene;
use quake_collision::{Bounds, Obstacle};
use quake_pmove::mvdsv;
use quake_pmove::quakeworld::{self, Command, Obstacles, Outcome};

use super::Moved;
use super::quakeworld_lines::{BodyFields, Line, Results, StateFields};
use crate::collision::compare;
use crate::collision::maps::{CMap, Map, RustMap, c_output};
use crate::options::Options;
use crate::suite::{Tally, best_pass, timed};
use crate::vectors::VectorFile;

/// A map as the interface that it belongs to lists bodies on it.
pub trait Scenery: Map {
    type Obstacle<'a>
    where
        Self: 'a;
    type Settings: From<mvdsv::Settings>;
    type Command: From<Command>;
    type Outcome: Into<QuakeQwOutcome>;

    fn obstacle(&self, body: &BodyFields) -> Result<Self::Obstacle<'_>>;
}

impl Scenery for RustMap {
    type Obstacle<'a> = Obstacle<'a>;
    type Settings = mvdsv::Settings;
    type Command = Command;
    type Outcome = Outcome;

    fn obstacle(&self, &BodyFields { model, origin, mins, maxs }: &BodyFields) -> Result<Obstacle<'_>> {
        Ok(match model {
            Some(model) => {
                Obstacle::brush(self.0.models().get(model as usize).context("no such model")?, origin.into())
            }
            None => Obstacle::solid_box(Bounds::new(mins.into(), maxs.into()), origin.into()),
        })
    }
}

impl Scenery for CMap {
    type Obstacle<'a> = QuakeObstacle;
    type Settings = QuakeQwSettings;
    type Command = QuakeQwCommand;
    type Outcome = QuakeQwOutcome;

    fn obstacle(&self, &BodyFields { model, origin, mins, maxs }: &BodyFields) -> Result<QuakeObstacle> {
        let model = model.map_or(Ok(null()), |model| self.model(model))?;
        Ok(QuakeObstacle { model, origin, bounds: QuakeBox { mins, maxs } })
    }
}

/// What a command runs in. `bodies` starts with the map.
pub struct Scene<'a, M: Scenery> {
    map: &'a M,
    settings: M::Settings,
    bodies: Vec<M::Obstacle<'a>>,
}

impl Scene<'_, RustMap> {
    #[inline]
    fn obstacles(&self) -> Obstacles<'_> {
        Obstacles::new(self.map.0.world(), &self.bodies[1..])
    }
}

impl Scene<'_, CMap> {
    #[inline]
    fn for_c(&self) -> QuakeQwScene {
        let (map, others) = (self.bodies[0].model, &self.bodies[1..]);
        QuakeQwScene { map, obstacles: others.as_ptr(), obstacle_count: others.len(), host: null() }
    }
}

/// One game through one interface.
pub trait Game {
    type Map: Scenery;
    type State: Copy + Debug;

    fn state(fields: StateFields) -> Self::State;
    fn run(
        state: &mut Self::State,
        command: &<Self::Map as Scenery>::Command,
        scene: &Scene<Self::Map>,
    ) -> Result<<Self::Map as Scenery>::Outcome>;
}

pub struct RustQuakeWorld;
pub struct RustMvdsv;
pub struct CQuakeWorld;
pub struct CMvdsv;

impl Game for RustQuakeWorld {
    type Map = RustMap;
    type State = quakeworld::State;

    fn state(fields: StateFields) -> Self::State {
        fields.into()
    }

    #[inline]
    fn run(state: &mut Self::State, command: &Command, scene: &Scene<RustMap>) -> Result<Outcome> {
        Ok(quakeworld::run(state, command, &scene.settings.base, &scene.obstacles()))
    }
}

impl Game for RustMvdsv {
    type Map = RustMap;
    type State = mvdsv::State;

    fn state(fields: StateFields) -> Self::State {
        fields.into()
    }

    #[inline]
    fn run(state: &mut Self::State, command: &Command, scene: &Scene<RustMap>) -> Result<Outcome> {
        Ok(mvdsv::run(state, command, &scene.settings, &scene.obstacles()))
    }
}

impl Game for CQuakeWorld {
    type Map = CMap;
    type State = QuakeQwState;

    fn state(fields: StateFields) -> Self::State {
        RustQuakeWorld::state(fields).into()
    }

    #[inline]
    fn run(state: &mut Self::State, command: &QuakeQwCommand, scene: &Scene<CMap>) -> Result<QuakeQwOutcome> {
        // SAFETY: these are references, and the scene's models are live.
        c_output(Default::default(), |out| unsafe {
            quake_qw_state_run(state, command, &scene.settings, &scene.for_c(), out)
        })
    }
}

impl Game for CMvdsv {
    type Map = CMap;
    type State = QuakeMvdsvState;

    fn state(fields: StateFields) -> Self::State {
        RustMvdsv::state(fields).into()
    }

    #[inline]
    fn run(state: &mut Self::State, command: &QuakeQwCommand, scene: &Scene<CMap>) -> Result<QuakeQwOutcome> {
        // SAFETY: these are references, and the scene's models are live.
        c_output(Default::default(), |out| unsafe {
            quake_mvdsv_state_run(state, command, &scene.settings, &scene.for_c(), out)
        })
    }
}

/// A file's commands, each with the state before it and the index of its scene.
struct Work<'a, G: Game> {
    scenes: Vec<Scene<'a, G::Map>>,
    cases: Vec<(G::State, <G::Map as Scenery>::Command, usize)>,
    starts: Vec<StateFields>,
}

impl<'a, G: Game> Work<'a, G> {
    fn new(map: &'a G::Map, lines: &[Line], steers_by_state: bool) -> Result<Self> {
        let mut work = Self { scenes: Vec::new(), cases: Vec::new(), starts: Vec::new() };
        let (mut vars, mut state) = (None, StateFields::default());
        let mut bodies = vec![BodyFields { model: Some(0), origin: [0.0; 3], mins: [0.0; 3], maxs: [0.0; 3] }];
        for line in lines {
            vars = line.vars.or(vars);
            if let Some(others) = &line.bodies {
                bodies.splice(1.., others.iter().copied());
            }
            for &Moved { body, origin } in &line.moved {
                bodies.get_mut(body as usize).context("no such body")?.origin = origin;
            }
            if work.scenes.is_empty() || line.vars.is_some() || line.bodies.is_some() || !line.moved.is_empty() {
                let settings = mvdsv::Settings::from(vars.context("the first line has no vars")?).into();
                let bodies = bodies.iter().map(|body| map.obstacle(body)).collect::<Result<_>>()?;
                work.scenes.push(Scene { map, settings, bodies });
            }
            state = line.state.unwrap_or(state);
            if steers_by_state {
                state.angles = line.view.unwrap_or(line.cmd.angles);
            }
            work.cases.push((G::state(state), Command::from(line.cmd).into(), work.scenes.len() - 1));
            work.starts.push(state);
            state = line.expect.state.continuing(&state);
        }
        Ok(work)
    }
}

pub fn check<G: Game>(file: &VectorFile, options: &Options) -> Result<Tally> {
    let (map, lines, is_id) = (G::Map::load(file, options)?, file.lines::<Line>()?, file.kind == "quakeworld");
    let work = Work::<G>::new(&map, &lines, is_id)?;
    let mut tally = Tally::default();
    for (index, ((mut state, command, scene), start)) in work.cases.into_iter().zip(work.starts).enumerate() {
        let outcome: QuakeQwOutcome = G::run(&mut state, &command, &work.scenes[scene])?.into();
        let results = Results {
            touches: outcome.touches[..outcome.touch_count as usize].into(),
            ground: outcome.ground.try_into().ok(),
            water_level: (!start.is_spectator()).then_some(outcome.water_level),
            water_type: (!start.is_spectator()).then_some(outcome.water_type),
            blocked: (!is_id).then_some(outcome.blocked),
        };
        let expected = &lines[index].expect;
        compare(
            &mut tally,
            index,
            &(state, &results),
            &(G::state(expected.state.continuing(&start)), &expected.results),
        );
    }
    Ok(tally)
}

pub fn time<G: Game>(files: &[VectorFile], options: &Options) -> Result<f64> {
    let maps = files.iter().map(|file| G::Map::load(file, options)).collect::<Result<Vec<_>>>()?;
    let works =
        maps.iter().zip(files).map(|(map, file)| Work::<G>::new(map, &file.lines()?, file.kind == "quakeworld"));
    let works = works.collect::<Result<Vec<_>>>()?;
    let pass = || {
        for work in &works {
            for &(mut state, ref command, scene) in &work.cases {
                black_box(&G::run(&mut state, command, &work.scenes[scene])?);
                black_box(&state);
            }
        }
        Ok(())
    };
    let cases: usize = works.iter().map(|work| work.cases.len()).sum();
    Ok(best_pass(|| timed(pass))?.as_secs_f64() * 1e9 / cases as f64)
}
