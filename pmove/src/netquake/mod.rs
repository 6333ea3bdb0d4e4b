//! NetQuake's server physics: the player, tossed bodies, monsters and pushers.
//!
//! In NetQuake, game code runs in the middle of a move, and may change or remove the mover. So a move here is a
//! [`Motion`]: a plain value that returns at each [`Event`], and is resumed or just dropped. The library never calls
//! game code, and reads the world through [`Server`] alone.
//!
//! An engine without QuakeC calls [`Player::run`] for its players and [`finish`] for other motions. A port calls the
//! stages in id's order: [`Player::steer`], its own QuakeC (or [`Player::apply_rules`]),
//! [`Entity::limit_velocity`], [`Player::prepare`], and then [`Motion::resume`] until it is done.

mod chase;
mod entity;
mod input;
mod monster;
mod motion;
mod nearby;
mod player;
mod push;
mod toss;
mod walk;

pub use chase::{Chase, Dice, Goal};
pub use entity::{Entity, MoveType, Settings};
pub use motion::{Event, Motion, Server, finish};
pub use player::{Clock, Command, Player};
pub use push::{EntityTable, Moved, Push};
pub use toss::Toss;
pub use walk::PlayerMove;
