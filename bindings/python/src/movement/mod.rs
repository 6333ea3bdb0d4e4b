//! Player movement. Players are records in an array of Python's, and a step changes them in place.

/// A game's settings by name, each with its place in the struct `$type`.
macro_rules! settings {
    ($type:ty { $($name:ident: $($place:ident).+,)+ }) => {
        fn read_settings(given: &Dict) -> Result<$type> {
            let mut settings = <$type>::default();
            for (name, value) in given {
                match name.extract::<&str>()? {
                    $(stringify!($name) => settings.$($place).+ = $crate::convert::named(stringify!($name), &value)?,)+
                    name => Err(pyo3::exceptions::PyTypeError::new_err(format!("there is no setting {name:?}")))?,
                }
            }
            Ok(settings)
        }

        fn list_settings<'py>(py: Python<'py>, settings: &$type) -> Result<Dict<'py>> {
            Ok(dict!(py, $($name = settings.$($place).+),+))
        }
    };
}

mod mvdsv;
mod netquake;
mod quake2;
mod quakeworld;

pub use mvdsv::Mvdsv;
pub use netquake::NetQuake;
pub use quake2::Quake2;
pub use quakeworld::QuakeWorld;

use bytemuck::Pod;
use numpy::Element;
use numpy::prelude::*;
use quake_math::Vec3;

use crate::convert::{Any, Array, Column, Result, check_index, fill_array, in_place, invalid, new_array, work};

/// The angles (or `None`), forward, side and up of a batch of commands.
type Moves<'py> = (Option<Any<'py>>, Any<'py>, Any<'py>, Any<'py>);

/// What every game's commands have.
struct Wishes {
    angles: Option<Column<Vec3>>,
    speeds: [Column<f32>; 3],
}

impl Wishes {
    fn read((angles, forward, side, up): &Moves, shape: &[usize]) -> Result<Self> {
        broadcast!(to shape; forward: f32, side: f32, up: f32);
        Ok(Self { angles: optional_angles("angles", angles.as_ref(), shape)?, speeds: [forward, side, up] })
    }

    /// Gives a player's angles and speeds, by the player's index and the angles that stay if none were given.
    #[inline]
    fn reader(&self) -> impl Fn(usize, Vec3) -> (Vec3, [f32; 3]) {
        let (angles, [forward, side, up]) =
            (self.angles.as_ref().map(Column::values), self.speeds.each_ref().map(Column::values));
        #[inline(always)]
        move |index, current| {
            (angles.map_or(current, |angles| angles.at(index)), [forward.at(index), side.at(index), up.at(index)])
        }
    }
}

fn optional_angles(name: &'static str, angles: Option<&Any>, shape: &[usize]) -> Result<Option<Column<Vec3>>> {
    angles.map(|angles| Column::read(name, angles)?.spread(shape)).transpose()
}

/// An array of `player(origin, angles)`.
fn spawn<'py, P: Element + Pod>(origin: &Any<'py>, angles: &Any, player: fn(Vec3, Vec3) -> P) -> Result<Array<'py, P>> {
    let py = origin.py();
    broadcast!(let shape; origin: Vec3, angles: Vec3);
    fill_array(py, &shape, |index| player(origin.at(index), angles.at(index)))
}

/// Moves players, and writes their outcomes.
trait Job<P, O>: Send + FnOnce(&mut [P], &mut [O]) -> Result<()> {}

impl<P, O, F: Send + FnOnce(&mut [P], &mut [O]) -> Result<()>> Job<P, O> for F {}

/// Gives `prepare` the players and their shape, to check them and read the commands. Then runs the job that it returns,
/// without the GIL, on the players and their outcomes. So a step that fails has moved nobody.
fn step_all<'py, P: Element, O: Element + Pod, J: Job<P, O>>(
    players: &Any<'py>,
    prepare: impl FnOnce(&[P], &[usize]) -> Result<J>,
) -> Result<Array<'py, O>> {
    let (py, mut array) = (players.py(), in_place::<P>("players", players)?);
    let shape = array.shape().to_vec();
    let players = array.as_slice_mut().map_err(invalid)?;
    let job = prepare(players, &shape)?;
    new_array(py, &shape, |outcomes| work(py, players.len(), || job(players, outcomes)))
}

/// A game's move types, in the order of the numbers that Python has for them.
struct MoveTypes<T: 'static>(&'static [T]);

impl<T: Copy + PartialEq> MoveTypes<T> {
    fn check(&self, numbers: impl Iterator<Item = u8>) -> Result<()> {
        check_index("move_type", numbers.fold(0, u8::max), self.0.len()).map(drop)
    }

    /// The type for a number that has been checked.
    #[inline]
    fn get(&self, number: u8) -> T {
        self.0[usize::from(number).min(self.0.len() - 1)]
    }
}
