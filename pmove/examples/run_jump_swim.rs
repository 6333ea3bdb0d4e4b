//! A scripted QuakeWorld player runs along the built-in level's terrace, jumps off it, dives in the pool and swims up.
//!
//! `cargo run -p quake-pmove --example run_jump_swim`

use quake_collision::{CollisionMap, Error, Vec3};
use quake_pmove::quakeworld::{self, BUTTON_JUMP, Command, Obstacles, Outcome, Settings, State};

/// What the player does, and until when.
struct Act {
    name: &'static str,
    command: Command,
    is_over: fn(&State, &Outcome) -> bool,
}

fn main() -> Result<(), Error> {
    let map = CollisionMap::load(quake_sample::MAP)?;
    let world = Obstacles::new(map.world(), &[]);
    let mut player = State { origin: quake_sample::START.into(), ..State::default() };

    let run = Command { msec: 13, forward: 400.0, ..Command::default() };
    let dive = Command { angles: Vec3::new(60.0, 0.0, 0.0), ..run };
    let jump = Command { buttons: BUTTON_JUMP, ..run };
    let script = [
        Act { name: "runs", command: run, is_over: |player, _| player.origin.x > -440.0 },
        Act { name: "jumps", command: jump, is_over: |player, _| player.velocity.z < 0.0 },
        Act { name: "dives", command: dive, is_over: |player, _| player.origin.z < -50.0 },
        Act { name: "swims up", command: Command { forward: 0.0, ..jump }, is_over: |_, found| found.water_level < 3 },
    ];

    let mut msec = 0;
    for Act { name, command, is_over } in script {
        let ended = (0..400).any(|_| {
            msec += u32::from(command.msec);
            player.angles = command.angles;
            let outcome = quakeworld::run(&mut player, &command, &Settings::default(), &world);
            is_over(&player, &outcome)
        });
        assert!(ended, "the player still {name} at {:?}", player.origin);
        let (Vec3 { x, y, z }, speed) = (player.origin, player.velocity.length());
        println!("{msec:5} ms  {name:8}  to ({x:7.2}, {y:5.2}, {z:6.2}) at {speed:3.0} units a second");
    }
    Ok(())
}
